package providertest

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A sample is a value of a top-level attribute, and the API's answer to it without any proposed line.
type sample struct {
	// name says how it differs from the base at node.
	name       string
	node       *schematree.Node
	wrote, got tftypes.Value
}

func sampleOf(name string, n *schematree.Node, write explain.Write) sample {
	top := n.Top().Name
	return sample{name, n, tfvalue.Child(write.Config, top), tfvalue.Child(write.Result, top)}
}

// ask returns the API's answer to a value, if it takes that. It creates the resource only for one that is new.
func (x *explorer) ask(name string, n *schematree.Node, value tftypes.Value) (s sample, taken bool) {
	i := slices.IndexFunc(x.samples, func(s sample) bool { return s.node.Top() == n.Top() && tfvalue.Equal(s.wrote, value) })
	if i >= 0 {
		return x.samples[i], true
	}
	x.proceed(func() error {
		x.progress("asking the API about %s: %s", n, name)
		o, err := x.observe(variant{node: n, name: name, value: value}, func(*fault) bool { return false })
		if taken = err == nil && o.answered(); taken {
			s = sampleOf(name, n, o.write)
			x.samples = append(x.samples, s)
		}
		return err
	})
	return s, taken
}

// alike reports whether two answers for n are the same, but for ids and all else that differs from object to object.
func (x *explorer) alike(n *schematree.Node, a, b tftypes.Value) bool {
	return tfvalue.Equal(x.settable(n, a), x.settable(n, b))
}

// settable returns v without the nested values that the base leaves to the API.
func (x *explorer) settable(n *schematree.Node, v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		below := n.Below(slot)
		if below != n && below.Computed && !isSet(below, x.base.Config) {
			return tfvalue.Null(below.Raw), true
		}
		return x.settable(below, part), true
	})
	return v
}

// isSet reports whether a whole object has a value at n, in any element.
func isSet(n *schematree.Node, object tftypes.Value) bool {
	return slices.ContainsFunc(slices.Collect(n.Values(object)), tfvalue.Present)
}
