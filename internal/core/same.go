package core

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Same is how Terraform compares values while it plans. It is [tfvalue.Equal], except
// that an unknown value matches another.
func Same(a, b tftypes.Value) bool {
	if !tfvalue.Present(a) || !tfvalue.Present(b) || !a.Type().Equal(b.Type()) {
		return tfvalue.Identical(a, b)
	}
	switch a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return maps.EqualFunc(tfvalue.Entries(a), tfvalue.Entries(b), Same)
	case tftypes.List, tftypes.Tuple:
		return slices.EqualFunc(tfvalue.Elements(a), tfvalue.Elements(b), Same)
	case tftypes.Set:
		return tfvalue.Identical(a, b) || tfvalue.Key(a) == tfvalue.Key(b)
	}
	return tfvalue.Equal(a, b)
}
