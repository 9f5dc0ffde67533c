package supply

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// checkResult says whether a func whose result type has this zero value can serve n. The zero
// value of a collection has no element type, and that of an interface no type at all.
func checkResult(ctx context.Context, zero attr.Value, n *node) (err error) {
	panics.Catch(func() {
		result := tfvalue.Null(zero.Type(ctx).TerraformType(ctx))
		if !n.Raw.Is(tfvalue.DynamicType) && !tfvalue.SameKind(result, tfvalue.Null(n.Raw)) {
			err = fmt.Errorf("has a func that returns %T. Return the attribute's type, %T", zero, n.Type.ValueType(ctx))
		}
	})
	return err
}

// resultOf calls a func of the author's, and returns its value as Terraform would send it for n.
func resultOf(ctx context.Context, n *node, f func() attr.Value) (raw tftypes.Value, err error) {
	site, panicked := panics.Catch(func() {
		switch value := f(); {
		case value == nil || value.IsNull():
			raw = tfvalue.Null(n.Raw)
		case value.IsUnknown():
			raw = tfvalue.Unknown(n.Raw)
		default:
			raw, err = value.ToTerraformValue(ctx)
			if err != nil || !raw.Type().UsableAs(n.Raw) { // The error's text may quote the value.
				err = errors.New("has a func whose result does not have the attribute's type, " + n.Type.String())
			}
		}
	})
	if panicked {
		err = fmt.Errorf("has a func that panicked in %s", site)
	}
	if err != nil {
		return tfvalue.Unknown(n.Raw), err
	}
	return asTerraformHolds(raw), nil
}

// asTerraformHolds spares a value a difference from its own stored self.
func asTerraformHolds(v tftypes.Value) tftypes.Value {
	v, _ = tfvalue.Composed(v)
	v, _ = tfvalue.Widened(v)
	return v
}
