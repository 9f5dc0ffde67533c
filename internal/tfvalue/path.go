package tfvalue

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Path converts p as far as the first set element, and reports whether that is all of it.
func Path(p path.Path) (converted *tftypes.AttributePath, whole bool) {
	converted = tftypes.NewAttributePath()
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			converted = converted.WithAttributeName(string(step))
		case path.PathStepElementKeyInt:
			converted = converted.WithElementKeyInt(int(step))
		case path.PathStepElementKeyString:
			converted = converted.WithElementKeyString(string(step))
		default:
			return converted, false
		}
	}
	return converted, true
}

// At returns the value at p, or false if whatever would enclose it is absent.
func At(root tftypes.Value, p *tftypes.AttributePath) (tftypes.Value, bool) {
	found, _, err := tftypes.WalkAttributePath(root, p)
	value, ok := found.(tftypes.Value)
	return value, ok && err == nil
}
