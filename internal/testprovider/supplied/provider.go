// Package supplied tests the values that a provider supplies, on a real terraform or tofu.
package supplied

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// cloud is the provider "fake" with a region and default labels.
type cloud struct{ provider.Fake }

type settings struct {
	Region types.String `tfsdk:"region"`
	Labels types.Map    `tfsdk:"default_labels"`
}

func (cloud) Schema(_ context.Context, _ framework.SchemaRequest, resp *framework.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"region":         providerschema.StringAttribute{Optional: true},
		"default_labels": providerschema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

func (cloud) Configure(ctx context.Context, req framework.ConfigureRequest, resp *framework.ConfigureResponse) {
	data := new(settings)
	resp.Diagnostics.Append(req.Config.Get(ctx, data)...)
	resp.ResourceData = data
}

func (c cloud) new() framework.Provider { return c }

func served(protocol int, resources ...resource.Resource) harness.Provider {
	return harness.Provider{Name: fmt.Sprint("supplied", protocol), Serve: func() error {
		opts := providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: protocol}
		return providerserver.Serve(context.Background(), cloud{provider.Fake{Managed: resources}}.new, opts)
	}}
}

func settable(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, Validators: declarations}
}

func document(kind string, attributes map[string]schema.Attribute) provider.Document {
	attributes["id"], attributes["note"] = schema.StringAttribute{Required: true}, schema.StringAttribute{Optional: true}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes}}
}

func labelled(declarations ...validator.Map) map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"labels":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"labels_all": schema.MapAttribute{Computed: true, ElementType: types.StringType, Validators: declarations},
	}
}

func bucket() provider.Document {
	sibling := path.MatchRelative().AtParent().AtName
	merged := computed.Merged(computed.FromProvider("default_labels"), sibling("labels"))
	region := settable(computed.FromProvider("region"), semequal.By(equiv.Fold()))
	region.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	d := document("bucket", labelled(merged, semequal.ServerAddsKeys("sys:*")))
	d.Definition.Attributes["region"] = region
	d.Definition.Attributes["host"] = schema.StringAttribute{Computed: true, Validators: []validator.String{
		computed.From(func(_ context.Context, sources []attr.Value) (types.String, diag.Diagnostics) {
			return types.StringValue(sources[0].(types.String).ValueString() + ".example.com"), nil
		}, sibling("id")),
	}}
	d.Definition.Attributes["tier"] = settable(computed.ResetOnRemoval())
	mirror := labelled(merged)
	mirror["name"] = schema.StringAttribute{Required: true}
	mirror["region"] = settable(computed.FromProviderData(func(s *settings) types.String { return s.Region }))
	d.Definition.Blocks = map[string]schema.Block{
		"mirror": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: mirror}},
	}
	return d
}

// plainBucket is the control. It adds the default labels when it writes, and has no plan code.
type plainBucket struct {
	provider.Document
	settings *settings
}

func (r *plainBucket) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.settings, _ = req.ProviderData.(*settings)
}

func (r *plainBucket) merge(ctx context.Context, plan *tfsdk.Plan) diag.Diagnostics {
	var own types.Map
	diags, all := plan.GetAttribute(ctx, path.Root("labels"), &own), r.settings.Labels.Elements()
	maps.Copy(all, own.Elements())
	return append(diags, plan.SetAttribute(ctx, path.Root("labels_all"), types.MapValueMust(types.StringType, all))...)
}

func (r *plainBucket) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.merge(ctx, &req.Plan)...)
	r.Document.Create(ctx, req, resp)
}

func (r *plainBucket) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.merge(ctx, &req.Plan)...)
	r.Document.Update(ctx, req, resp)
}

// seed gives values that are unknown until it is applied.
func seed() provider.Document {
	return document("seed", map[string]schema.Attribute{"out": schema.StringAttribute{Computed: true}})
}

var protocol6 = served(6, bucket(), seed(), &plainBucket{Document: document("plain_bucket", labelled())},
	document("plain_tier", map[string]schema.Attribute{"tier": settable()}))

// newAPI serves buckets that know only the merged labels, add one of their own, and shout their region.
func newAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("seed", func(d fakeapi.Document) { d["out"] = d["note"] })
	api.Respell("bucket", func(d fakeapi.Document) {
		delete(d, "labels")
		all, _ := d["labels_all"].(fakeapi.Document)
		d["labels_all"] = fakeapi.Document{"sys:owner": "api"}
		maps.Copy(d["labels_all"].(fakeapi.Document), all)
		d["region"] = strings.ToUpper(fmt.Sprint(d["region"]))
		if d["tier"] == nil {
			d["tier"] = "standard"
		}
		mirrors, _ := d["mirror"].([]any)
		for _, mirror := range mirrors {
			delete(mirror.(fakeapi.Document), "labels")
		}
	})
	return api
}
