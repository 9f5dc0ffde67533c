package providerserver

import (
	"bytes"

	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform compares fractions by their shortest decimal, so a configured 0.1, which it holds in
// 512 bits, equals the float64 0.1 of an API's answer. The framework compares the bits, in a
// number attribute and in a dynamic value, and so would plan an update for ever.

// float64Code starts a float64 in MessagePack.
const float64Code = 0xcb

// widenFractions gives each fraction in the objects of a plan request 512 bits, and reports whether any had fewer.
func (e *engine) widenFractions(typeName string, objects wires) (found bool) {
	for i, object := range objects {
		if object == nil || bytes.IndexByte(object.MsgPack, float64Code) < 0 || e.resources[typeName] == nil {
			continue
		}
		root := e.resources[typeName].withTypes
		if root == nil || !root.Holds(comparesBits) {
			break
		}
		value := hook.Received(root.Raw, object)
		if widened, changed := tfvalue.Widened(value.Get()); changed {
			value.Set(widened)
			if wire, err := value.Wire(); err == nil {
				objects[i], found = wire, true
			}
		}
	}
	return found
}

func comparesBits(n *schematree.Node) bool {
	_, isNumber := n.Type.(basetypes.NumberTypable)
	return isNumber || n.Raw.Is(tftypes.DynamicPseudoType) || len(n.Tuple) > 0
}
