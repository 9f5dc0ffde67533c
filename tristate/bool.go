package tristate

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

// ErrUnknown is the error for an attempt to send a value that Terraform does
// not know yet. A resource's Create and Update never see one in an [Attribute].
var ErrUnknown = errors.New("tristate: the value is not known until apply, so it cannot be sent")

var _ basetypes.BoolValuable = Bool{}

// Bool is true, false or unset, and while planning it may be unknown. Unset is
// Terraform's null, and is the zero value. Bools can be compared with ==.
type Bool struct {
	basetypes.BoolValue
}

// True returns the Bool that is set to true.
func True() Bool { return Bool{basetypes.NewBoolValue(true)} }

// False returns the Bool that is set to false.
func False() Bool { return Bool{basetypes.NewBoolValue(false)} }

// Unset returns the Bool that is null.
func Unset() Bool { return Bool{} }

// Unknown returns the Bool that is not known until apply.
func Unknown() Bool { return Bool{basetypes.NewBoolUnknown()} }

// FromPointer returns unset for nil, and otherwise the value that p points to.
// It is all that is needed to read from an API that omits what is unset.
func FromPointer(p *bool) Bool { return Bool{basetypes.NewBoolPointerValue(p)} }

// Pointer returns a pointer to a copy of the value, or nil if b is unset or
// unknown.
func (b Bool) Pointer() *bool {
	if b.IsNull() || b.IsUnknown() {
		return nil
	}
	return ptr.To(b.ValueBool())
}

// Type returns [BoolType].
func (Bool) Type(context.Context) attr.Type { return BoolType{} }

// Equal reports whether other is a Bool in the same state. Unset is not false.
func (b Bool) Equal(other attr.Value) bool {
	o, ok := other.(Bool)
	return ok && b.BoolValue.Equal(o.BoolValue)
}

// IsZero reports whether b is unset, so that the JSON option omitzero leaves it
// out. The option omitempty does not: it would send null.
func (b Bool) IsZero() bool { return b.IsNull() }

// MarshalJSON writes true, false or null. It fails with [ErrUnknown] if b is
// unknown.
func (b Bool) MarshalJSON() ([]byte, error) {
	if b.IsUnknown() {
		return nil, ErrUnknown
	}
	return json.Marshal(b.Pointer())
}

// UnmarshalJSON reads true, false or null, and nothing else.
func (b *Bool) UnmarshalJSON(data []byte) error {
	var p *bool
	if err := json.Unmarshal(data, &p); err != nil {
		return err
	}
	*b = FromPointer(p)
	return nil
}
