package providertest

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placement"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// api stands in for the remote side of one object.
type api struct {
	holds   tftypes.Value
	updated bool
}

// standInProvider is the author's provider, in which one resource never calls the API.
type standInProvider struct {
	provider.Provider
	subject subject
	api     *api
}

func (p standInProvider) Resources(ctx context.Context) []func() resource.Resource {
	factories := slices.Clone(p.Provider.Resources(ctx))
	factories[p.subject.index] = func() resource.Resource { return standIn{p.subject.factory(), p.api} }
	return factories
}

func (p standInProvider) ConfigValidators(ctx context.Context) []provider.ConfigValidator {
	own, ok := p.Provider.(provider.ProviderWithConfigValidators)
	if !ok {
		return nil
	}
	validators := slices.Clone(own.ConfigValidators(ctx))
	for i, v := range validators {
		declaration, _ := hook.DeclarationOf(v)
		if line, ok := placement.LineOf(declaration); ok {
			validators[i] = line.Without(waits).Validator()
		}
	}
	return validators
}

// waits reports whether v waits for another answer. Ours never changes, so that would only use up the timeout.
func waits[V validator.Describer](v V) bool {
	declaration, _ := hook.DeclarationOf(v)
	return declaration.Kind == hook.ReadAfterWrite
}

// standIn has the author's schema, validation and planning. Its Create and Read store
// the answer, its Update stores the plan, and a table never deletes.
type standIn struct {
	resource.Resource
	api *api
}

func (r standIn) Create(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = r.api.holds
}

func (r standIn) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.api.holds
}

func (r standIn) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.api.updated = true
	resp.State.Raw = tfvalue.WithoutUnknowns(req.Plan.Raw)
}

func (r standIn) Configure(ctx context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	if own, ok := r.Resource.(resource.ResourceWithConfigure); ok && req.ProviderData != nil {
		own.Configure(ctx, req, resp)
	}
}

func (r standIn) ConfigValidators(ctx context.Context) []resource.ConfigValidator {
	own, ok := r.Resource.(resource.ResourceWithConfigValidators)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(own.ConfigValidators(ctx)), waits)
}

func (r standIn) ValidateConfig(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	if own, ok := r.Resource.(resource.ResourceWithValidateConfig); ok {
		own.ValidateConfig(ctx, req, resp)
	}
}

func (r standIn) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if own, ok := r.Resource.(resource.ResourceWithModifyPlan); ok {
		own.ModifyPlan(ctx, req, resp)
	}
}
