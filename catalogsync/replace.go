package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// replaces reports whether Terraform will turn the plan into a replacement. It
// ignores a path whose value stays the same, unless that is write-only.
func replaces(root *schematree.Node, call *hook.Call) bool {
	return slices.ContainsFunc(call.Replace, func(p *tftypes.AttributePath) bool {
		node := nodeAt(root, p)
		return node != nil && node.WriteOnly || !tfvalue.Equal(valueAt(call.Prior.Get(), p), valueAt(call.Result.Get(), p))
	})
}

// cancelReplacement takes back a replacement that only a sync caused, by making
// attributes unknown. An argument among them cannot change in place, so it keeps
// the value that it has in the plan without the sync.
func cancelReplacement(root *schematree.Node, call *hook.Call, unsynced tftypes.Value) {
	if len(call.Replace) == 0 {
		return
	}
	restored, err := tftypes.Transform(call.Result.Get(), func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() || !slices.ContainsFunc(call.Replace, p.Equal) {
			return v, nil
		}
		if node := nodeAt(root, p); node != nil && node.Optional {
			if kept := valueAt(unsynced, p); kept.Type().UsableAs(node.Raw) {
				return kept, nil
			}
		}
		return v, nil
	})
	if err == nil {
		call.Result.Set(restored)
	}
	call.Replace = nil
}

func nodeAt(node *schematree.Node, p *tftypes.AttributePath) *schematree.Node {
	for _, step := range p.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok {
			node = node.Attribute(string(name))
		} else {
			node = node.Element
		}
		if node == nil {
			break
		}
	}
	return node
}

func valueAt(v tftypes.Value, p *tftypes.AttributePath) tftypes.Value {
	for _, step := range p.Steps() {
		if !v.IsKnown() {
			break
		}
		next, err := v.ApplyTerraform5AttributePathStep(step)
		if err != nil {
			return absent
		}
		v = next.(tftypes.Value)
	}
	return v
}
