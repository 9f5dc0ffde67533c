// Package wrappertypes tests semequal's wrapper types on the framework's own server.
package wrappertypes

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func policyDocument(kind string, policy schema.StringAttribute) provider.Document {
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id":     schema.StringAttribute{Required: true},
		"policy": policy,
	}}}
}

var (
	plainPolicy   = policyDocument("plain_policy", schema.StringAttribute{Required: true})
	wrappedPolicy = modelledPolicy{policyDocument("policy", schema.StringAttribute{
		Required:   true,
		CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())},
	})}
)

// modelledPolicy creates through a model, with a value that carries no func.
type modelledPolicy struct{ provider.Document }

func (p modelledPolicy) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var model struct {
		ID     string          `tfsdk:"id"`
		Policy semequal.String `tfsdk:"policy"`
	}
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &model)...); resp.Diagnostics.HasError() {
		return
	}
	var out struct{ Policy string }
	in := fakeapi.Document{"policy": model.Policy.ValueString()}
	if provider.Report(&resp.Diagnostics,
		fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath(p.Kind, model.ID), in, &out)) {
		return
	}
	model.Policy = semequal.NewStringValue(out.Policy)
	resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
}

// policyAPI stores policies minified, with sorted keys.
func policyAPI() *fakeapi.Server {
	api := fakeapi.New()
	for _, kind := range []string{plainPolicy.Kind, wrappedPolicy.Kind} {
		api.Respell(kind, func(d fakeapi.Document) {
			var policy any
			if text, _ := d["policy"].(string); json.Unmarshal([]byte(text), &policy) == nil {
				minified, _ := json.Marshal(policy) // What was just decoded encodes.
				d["policy"] = string(minified)
			}
		})
	}
	return api
}
