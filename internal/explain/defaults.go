package explain

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A Default is the author's code, and may be slow or count its calls. The plan cannot stand in for it: a plan
// modifier may have changed the value since, and in a set the framework may have put it in the wrong element.

// Defaults returns the value of a node's Default, or an unknown if it has none.
type Defaults func(*schematree.Node) tftypes.Value

// AskOnce returns the Defaults for one request. They call each Default when it is first needed, and never again.
func AskOnce(ctx context.Context) Defaults {
	var known map[*schematree.Node]tftypes.Value
	return func(n *schematree.Node) tftypes.Value {
		if known == nil {
			known = map[*schematree.Node]tftypes.Value{}
		}
		value, asked := known[n]
		if !asked {
			value = askDefault(ctx, n)
			known[n] = value
		}
		return value
	}
}

func askDefault(ctx context.Context, n *schematree.Node) tftypes.Value {
	ask := n.DefaultFunc()
	if ask == nil {
		return tfvalue.Unknown(n.Raw)
	}
	value, diags := ask(ctx, somePath(ctx, n))
	if value == nil || diags.HasError() {
		return tfvalue.Unknown(n.Raw)
	}
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return tfvalue.Unknown(n.Raw)
	}
	return raw
}

// somePath returns a path to n. One call serves all elements, so it has a blank index, key or value for them.
func somePath(ctx context.Context, n *schematree.Node) (at path.Path) {
	at = path.Empty()
	for _, step := range n.Lineage() {
		switch {
		case step.Name != "":
			at = at.AtName(step.Name)
		case step.Parent.Raw.Is(tftypes.List{}):
			at = at.AtListIndex(0)
		case step.Parent.Raw.Is(tftypes.Map{}):
			at = at.AtMapKey("")
		default:
			at = at.AtSetValue(step.Type.ValueType(ctx))
		}
	}
	return at
}

// Planned returns what is configured at n as the framework plans it for a new object.
func (d Defaults) Planned(n *schematree.Node, v tftypes.Value) tftypes.Value {
	switch {
	// A write-only value is in the configuration alone. No plan and no state has it.
	case n.WriteOnly:
		return tfvalue.Null(v.Type())
	case v.IsNull() && n.Computed:
		return d(n)
	// Nothing inside an attribute's type is Computed.
	case !n.Nested():
		return v
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return d.Planned(n.Below(slot), part), true
	})
	return v
}
