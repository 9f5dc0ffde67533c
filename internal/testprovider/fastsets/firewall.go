// Package fastsets tries package fastset on a real terraform or tofu.
package fastsets

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// firewall is a resource as authors write them, with a model, Get and Set.
type firewall struct {
	provider.Document
	// plain leaves out the library, for a control.
	plain bool
}

func newFirewall(kind string, plain bool) firewall {
	rules := schema.SetNestedAttribute{
		Required:   true,
		Validators: []validator.Set{fastset.Linear()},
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"name":     schema.StringAttribute{Required: true},
			"port":     schema.Int64Attribute{Required: true},
			"source":   schema.StringAttribute{Required: true},
			"protocol": schema.StringAttribute{Optional: true},
			"id":       schema.StringAttribute{Computed: true},
		}},
	}
	if plain {
		rules.Validators = nil
	}
	attributes := map[string]schema.Attribute{"id": schema.StringAttribute{Required: true}, "rules": rules}
	return firewall{provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes}}, plain}
}

type firewallModel struct {
	ID    string    `tfsdk:"id"`
	Rules types.Set `tfsdk:"rules"`
}

type rule struct {
	Name     string  `tfsdk:"name" json:"name"`
	Port     int64   `tfsdk:"port" json:"port"`
	Source   string  `tfsdk:"source" json:"source"`
	Protocol *string `tfsdk:"protocol" json:"protocol"`
	ID       *string `tfsdk:"id" json:"id"`
}

type firewallBody struct {
	Rules []rule `json:"rules"`
}

func (f firewall) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = f.write(ctx, req.Config, &resp.State)
}

func (f firewall) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = f.write(ctx, req.Config, &resp.State)
}

func (f firewall) write(ctx context.Context, config tfsdk.Config, state *tfsdk.State) diag.Diagnostics {
	var model firewallModel
	var body firewallBody
	diags := config.Get(ctx, &model)
	if diags.Append(model.Rules.ElementsAs(ctx, &body.Rules, false)...); diags.HasError() {
		return diags
	}
	return f.call(ctx, http.MethodPut, body, model, state)
}

func (f firewall) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model firewallModel
	if resp.Diagnostics = req.State.Get(ctx, &model); !resp.Diagnostics.HasError() {
		resp.Diagnostics = f.call(ctx, http.MethodGet, nil, model, &resp.State)
	}
}

func (f firewall) call(
	ctx context.Context, method string, body any, model firewallModel, state *tfsdk.State,
) (diags diag.Diagnostics) {
	var answer firewallBody
	if provider.Report(&diags, fakeapi.Call(ctx, method, fakeapi.DocumentPath(f.Kind, model.ID), body, &answer)) {
		return diags
	}
	ruleType := model.Rules.ElementType(ctx)
	if f.plain {
		model.Rules, diags = types.SetValueFrom(ctx, ruleType, answer.Rules)
	} else {
		model.Rules, diags = fastset.ValueFrom(ctx, ruleType, answer.Rules)
	}
	return append(diags, state.Set(ctx, model)...)
}

// newAPI returns an API that gives each rule an id, and lists the rules of a firewall backwards.
func newAPI() *fakeapi.Server {
	api := fakeapi.New()
	for _, kind := range []string{"firewall", "plain_firewall"} {
		api.Respell(kind, func(d fakeapi.Document) {
			for _, r := range objects(d, "rules") {
				r["id"] = fmt.Sprint("rule-", r["name"])
			}
			slices.Reverse(d["rules"].([]any))
		})
	}
	return api
}

// objects returns the objects in one array of a document.
func objects(d fakeapi.Document, key string) (found []fakeapi.Document) {
	items, _ := d[key].([]any)
	for _, item := range items {
		found = append(found, item.(fakeapi.Document))
	}
	return found
}

// firewallOf returns the configuration of a firewall with many rules. HCL's range stops at 1,024.
func firewallOf(resourceType string, hundreds int) string {
	return fmt.Sprintf(`
resource %q "edge" {
  id    = "edge"
  rules = [for pair in setproduct(range(%d), range(100)) : {
    name     = "r${pair[0]}-${pair[1]}"
    port     = 1000 + pair[1]
    source   = "10.${pair[0]}.${pair[1]}.0/24"
    protocol = "tcp"
  }]
}`, resourceType, hundreds)
}
