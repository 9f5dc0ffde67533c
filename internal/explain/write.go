package explain

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Write is one Create or Update, as whole objects. [Read] makes one of a refresh or an import.
type Write struct {
	// Prior is null, or the zero Value, in a Create. Planned may hold unknown values.
	Config, Prior, Planned, Result tftypes.Value
	// Same, if set, says whether the schema's rules already call two values the same.
	Same func(n *schematree.Node, wrote, got tftypes.Value) bool

	// read says that Result comes from Read, and so that no write is at fault.
	read bool
}

// Read returns what [Explain] needs to explain a refresh or an import. want is the configuration,
// or a state that equals it, and got is what was read. A Computed attribute that want leaves
// null may have any value, unless it has a Default.
func Read(root *schematree.Node, want, got tftypes.Value) Write {
	return Write{Config: want, Planned: asPlanned(root, want), Result: got, read: true}
}

// asPlanned returns a configuration as the framework plans it for a new object.
func asPlanned(n *schematree.Node, v tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(v.Type())
	case v.IsNull() && n.Computed:
		return defaultOf(n)
	case !n.Nested():
		return v
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return asPlanned(n.Below(slot), part), true
	})
	return v
}

// defaultOf returns the value of n's Default, or an unknown if it has none.
func defaultOf(n *schematree.Node) tftypes.Value {
	ask := n.Default()
	if ask == nil {
		return tfvalue.Unknown(n.Raw)
	}
	value := ask(background)
	if value == nil {
		return tfvalue.Unknown(n.Raw)
	}
	raw, err := value.ToTerraformValue(background)
	if err != nil {
		return tfvalue.Unknown(n.Raw)
	}
	return raw
}
