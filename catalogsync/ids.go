package catalogsync

import (
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// object is something that resources publish and follow.
type object struct{ kind, id string }

// ids is where a resource keeps the ids of one kind.
type ids struct {
	kind string
	// node is a string or a number, or a map whose keys are the ids.
	node *schematree.Node
}

func isID(n *schematree.Node) bool {
	return n.Raw.Is(tfvalue.StringType) || n.Raw.Is(tfvalue.NumberType)
}

func isMap(n *schematree.Node) bool { return n.Raw.Is(tftypes.Map{}) }

// spellings returns the two forms of a planned resource in which to look for ids. Attribute
// rules may keep the stored spelling of an id in the plan, such as the API's after an import,
// while the other side has the configured one.
func spellings(call *hook.Call) []tftypes.Value {
	if call.Config.SurelySame(call.Configured) {
		return []tftypes.Value{call.Result.Get()}
	}
	return []tftypes.Value{call.Result.Get(), call.Configured.Get()}
}

// present reports whether a resource holds any id, or may once its values are known.
func (i ids) present(resource tftypes.Value) bool {
	for v := range i.node.Values(resource) {
		if !v.IsKnown() || len(tfvalue.Entries(v)) > 0 || (!v.IsNull() && !isMap(i.node)) {
			return true
		}
	}
	return false
}

// objects yields what the known ids in some states of a resource name, perhaps more than once.
func (i ids) objects(states ...tftypes.Value) iter.Seq[object] {
	return func(yield func(object) bool) {
		for _, state := range states {
			for v := range i.node.Values(state) {
				if tfvalue.Present(v) && !i.yieldFrom(v, yield) {
					return
				}
			}
		}
	}
}

func (i ids) yieldFrom(v tftypes.Value, yield func(object) bool) bool {
	switch {
	case v.Type().Is(tfvalue.StringType):
		return yield(object{i.kind, tfvalue.String(v)})
	case v.Type().Is(tfvalue.NumberType):
		// This is how Terraform converts a number, so the id 7 and the id "7" are one object.
		return yield(object{i.kind, tfvalue.Number(v).Text('f', -1)})
	}
	for key := range tfvalue.Entries(v) {
		if !yield(object{i.kind, key}) {
			return false
		}
	}
	return true
}
