package providerserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

// NoExplanations switches off the warnings that explain a failed apply, or a diff in
// every plan. It goes into what the ConfigValidators method of a provider returns, or
// of one resource. It rejects no configuration.
//
// The file that TF_PROVIDER_EXPLAIN names is still written, since only an author sets that.
func NoExplanations() interface {
	provider.ConfigValidator
	resource.ConfigValidator
} {
	return noExplanations{}
}

type noExplanations struct{}

func (noExplanations) Description(context.Context) string {
	return "failed applies and lasting diffs are not explained"
}

func (n noExplanations) MarkdownDescription(ctx context.Context) string { return n.Description(ctx) }

func (noExplanations) ValidateProvider(
	context.Context, provider.ValidateConfigRequest, *provider.ValidateConfigResponse,
) {
}

func (noExplanations) ValidateResource(
	context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse,
) {
}

func switchedOff(root *schematree.Node) bool {
	return slices.Contains(root.Validators, validator.Describer(noExplanations{}))
}

// watch returns the watcher for one request of a resource type, whether or not that declares anything. It may be nil.
func (e *engine) watch(ctx context.Context, typeName string) *symptom.Watcher {
	b := e.resource(ctx, typeName)
	found := e.resources[typeName]
	if found == nil || found.withTypes == nil || symptom.IsRehearsal(ctx) {
		return nil
	}
	return symptom.Watch(symptom.Resource{
		TypeName: typeName, Root: found.withTypes, Version: found.version,
		Warns: !switchedOff(e.root) && !switchedOff(b.root), HooksPlans: b.plans,
		Settings: func() (*schematree.Node, tftypes.Value) {
			_, config := view{engine: e}.Config(ctx)
			return view{engine: e}.Settings(ctx), config
		},
	}, &e.refreshes)
}
