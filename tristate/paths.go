package tristate

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// schemaName names an attribute in a message. It leaves out the steps into
// collections, since a step into a set spells out an element, secrets included.
func schemaName(p path.Path) string {
	var names []string
	for _, step := range p.Steps() {
		if name, ok := step.(path.PathStepAttributeName); ok {
			names = append(names, string(name))
		}
	}
	return strings.Join(names, ".")
}

// frameworkPath converts p for a diagnostic, stopping at the first set.
func frameworkPath(p *tftypes.AttributePath) path.Path {
	out := path.Empty()
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			out = out.AtName(string(step))
		case tftypes.ElementKeyInt:
			out = out.AtListIndex(int(step))
		case tftypes.ElementKeyString:
			out = out.AtMapKey(string(step))
		default:
			return out
		}
	}
	return out
}

// isTristate reports whether the schema of s has a Bool at p.
func isTristate(ctx context.Context, s tfsdk.State, p *tftypes.AttributePath) bool {
	typ, err := s.Schema.TypeAtTerraformPath(ctx, p)
	return err == nil && BoolType{}.Equal(typ)
}

// boolAt returns the Bool at p. If whatever encloses it is absent, it returns
// unset and false.
func boolAt(root tftypes.Value, p *tftypes.AttributePath) (b Bool, enclosed bool) {
	value, ok := tfvalue.At(root, p)
	if !ok {
		return Unset(), false
	}
	b, err := fromTerraform(value)
	return b, err == nil
}
