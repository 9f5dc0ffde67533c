package providerserver

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placement"
)

// Declare puts declarations into schemas that are generated, or too many to edit. It goes into what
// the provider's ConfigValidators method returns. Each declaration acts as it would in the attribute's
// Validators, or with the path "" in the resource's ConfigValidators. Any other validator does too.
//
// typeName is a resource type, or "data." and a data source. path is written as this library's
// messages print it, as in "rules[*].email", where [*] is each element of a list, set or map. In both,
// * stands for a name or a part of one, so the type "*" includes data sources. In a path, ** stands for
// any depth, elements and none included.
//
// With a wildcard, a declaration goes only where it fits, and gives way to a conflicting one that is in the
// schema or is declared without a wildcard. Two patterns that conflict are a mistake. So are a type or path
// that matches nothing, and a misfit without a wildcard. [Check] finds them all, and [Describe]
// lists what a pattern has reached.
func Declare(typeName, path string, declarations ...validator.Describer) provider.ConfigValidator {
	return placement.NewLine(typeName, path, declarations).Validator()
}

// try returns the mistakes that the features find in a schema on trial.
func (e *engine) try(ctx context.Context, schema hook.Schema) (diags diag.Diagnostics) {
	schema = schema.WithImplied()
	for _, feature := range featuresOf(schema) {
		own, _ := declaring(schema, feature)
		_, found := feature.Start(loneView{view{e, feature}}).Bind(ctx, own)
		diags = append(diags, found...)
	}
	return diags
}

// loneView shows no other schema, since compiling one would try its declarations in turn.
type loneView struct{ view }

func (loneView) Resources(context.Context) iter.Seq[hook.Schema] {
	return func(func(hook.Schema) bool) {}
}

// unmatched returns the errors for paths that none of a pattern's types has. Only the request for all
// schemas can tell that without making a command pay for types that it does not use.
func unmatched[S interface{ ValueType() tftypes.Type }](
	ctx context.Context, e *engine, resources, dataSources map[string]S,
) diag.Diagnostics {
	if e.list(ctx); len(e.lines) == 0 {
		return nil
	}
	return placement.TypesOf(resources, dataSources).Unmatched(e.lines, S.ValueType)
}

// idle returns the errors for patterns that fit nothing. All schemas must have been compiled.
func (e *engine) idle() diag.Diagnostics {
	var placed []placement.Placed
	all := placement.TypesOf(e.resources, e.dataSources)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		placed = append(placed, all[name].placed)
	}
	return e.lines.Idle(placed)
}

// validate runs the ordinary validators that [Declare] has put into a schema that is bound.
func (e *entry) validate(ctx context.Context, config *tfprotov6.DynamicValue, writeOnly bool) diag.Diagnostics {
	if e == nil || !e.placed.Validates() || e.binding.mistakes.HasError() {
		return nil
	}
	configured := e.config
	configured.Raw = hook.Received(e.schema.Root.Raw, config).Get()
	return e.placed.Validate(ctx, configured, e.schema.DataSource, writeOnly)
}
