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
// # Types and paths
//
// typeName is a resource type, or "data." and a data source. path is written as this library's
// messages print it, as in "rules[*].email", where [*] is each element of a list, set or map. It can
// lead into the type of a list or object attribute.
//
// In both, the wildcard * stands for a name or a part of one, so the type "*" includes data sources.
// It does not cross [*], which is no wildcard itself. In a path, ** stands for any depth, elements and
// none included, so "**" alone also matches the resource. A command applies wildcards only to the
// types that it uses.
//
// # Conflicts
//
// Two declarations conflict if they could not stand in one list of validators, as two semequal.By
// rules cannot. The order of the calls does not matter.
//
// Without a wildcard, it is a mistake if a declaration does not fit its attribute, or conflicts with
// one that is in the schema or also has no wildcard.
//
// With a wildcard in the type or the path, a declaration passes over what it does not fit, as
// fastset.Linear does over a schema that it refuses. It gives way to a conflicting one that is in the
// schema or has no wildcard. If two with wildcards conflict, the error names both: settle it with a
// call that has none. [Describe] lists what a wildcard has reached.
//
// # Mistakes
//
// An error names the call and, for a name that matches nothing, the nearest real one. [Check] finds
// every mistake. Terraform finds them as follows:
//
//   - A type that does not exist fails the validation of the provider, and of any resource or data source.
//   - A path that the named type lacks, a misfit, a conflict or a bad argument fails the validation of that type.
//   - A path that none of a wildcard's types has fails every command, as the provider's schemas are loaded.
//   - A spelled-out name that the declaration fits nowhere, such as semequal.By on "port", fails the
//     validation of that type. With a wildcard in the type, only Check reports it.
//
// A call with "*" and "**" is no mistake while nothing fits it.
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
