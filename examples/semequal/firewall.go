package main

import (
	"context"
	"errors"
	"io/fs"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type firewallResource struct {
	api client
}

func (firewallResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall"
}

// Schema is the only place that knows of the API's habits.
func (firewallResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"host": schema.StringAttribute{
			Required:      true,
			Validators:    []validator.String{semequal.By(equiv.DNSName())},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"settings": schema.StringAttribute{
			Required:   true,
			Validators: []validator.String{semequal.By(equiv.JSON())},
		},
		"description": schema.StringAttribute{
			Optional:   true,
			Validators: []validator.String{semequal.EmptyIsNull()},
		},
		"timeout": schema.StringAttribute{
			Optional: true,
			Validators: []validator.String{
				semequal.By(equiv.Duration()),
				semequal.DefaultsTo(types.StringValue("30s")),
			},
		},
		"rules": schema.ListNestedAttribute{
			Optional:   true,
			Validators: []validator.List{semequal.Unordered("name"), semequal.EmptyIsNull()},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"protocol": schema.StringAttribute{
					Required:   true,
					Validators: []validator.String{semequal.By(equiv.Fold())},
				},
			}},
		},
		"revision": schema.Int64Attribute{Computed: true},
	}
}

type firewall struct {
	Host        types.String `tfsdk:"host"`
	Settings    types.String `tfsdk:"settings"`
	Description types.String `tfsdk:"description"`
	Timeout     types.String `tfsdk:"timeout"`
	Rules       []rule       `tfsdk:"rules"`
	Revision    types.Int64  `tfsdk:"revision"`
}

type rule struct {
	Name     string `tfsdk:"name"`
	Protocol string `tfsdk:"protocol"`
}

func (f firewall) toAPI() apiFirewall {
	body := apiFirewall{
		Host:        f.Host.ValueString(),
		Settings:    []byte(f.Settings.ValueString()),
		Description: f.Description.ValueString(),
		Timeout:     f.Timeout.ValueString(),
	}
	for _, r := range f.Rules {
		body.Rules = append(body.Rules, apiRule(r))
	}
	return body
}

// fromAPI copies the answer as it is. The rules put back the user's spelling.
func fromAPI(out apiFirewall) firewall {
	f := firewall{
		Host:        types.StringValue(out.Host),
		Settings:    types.StringValue(string(out.Settings)),
		Description: types.StringValue(out.Description),
		Timeout:     types.StringValue(out.Timeout),
		Revision:    types.Int64Value(out.Revision),
	}
	for _, r := range out.Rules {
		f.Rules = append(f.Rules, rule(r))
	}
	return f
}

func (r firewallResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

func (r firewallResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.write(ctx, req.Plan, &resp.State)...)
}

func (r firewallResource) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var planned firewall
	if diags := plan.Get(ctx, &planned); diags.HasError() {
		return diags
	}
	out, err := r.api.put(planned.toAPI())
	if err != nil {
		return diag.Diagnostics{diag.NewErrorDiagnostic("Writing the firewall failed", err.Error())}
	}
	return state.Set(ctx, fromAPI(out))
}

func (r firewallResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var host string
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("host"), &host)...); resp.Diagnostics.HasError() {
		return
	}
	switch out, err := r.api.get(host); {
	case errors.Is(err, fs.ErrNotExist):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Reading the firewall failed", err.Error())
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, fromAPI(out))...)
	}
}

func (r firewallResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var host string
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("host"), &host)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.delete(host); err != nil && !errors.Is(err, fs.ErrNotExist) {
		resp.Diagnostics.AddError("Deleting the firewall failed", err.Error())
	}
}

func (firewallResource) ImportState(
	ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse,
) {
	resource.ImportStatePassthroughID(ctx, path.Root("host"), req, resp)
}
