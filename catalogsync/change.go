package catalogsync

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// change says how sure a plan is that something changes.
type change int

const (
	unchanged change = iota
	// possible rests on unknown values, which may turn out to be the old ones.
	possible
	certain
)

// compare returns the change from prior to result.
func compare(prior, result tftypes.Value) change {
	switch {
	case tfvalue.Equal(prior, result):
		return unchanged
	case result.IsFullyKnown():
		return certain
	}
	return possible
}

// compareAttributes is compare for objects, in which one attribute that certainly
// changes outweighs any unknown one.
func compareAttributes(prior, result tftypes.Value) (c change) {
	for name, value := range tfvalue.Entries(result) {
		c = max(c, compare(tfvalue.Child(prior, name), value))
	}
	return c
}
