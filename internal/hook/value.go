package hook

import (
	"bytes"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Value is a whole resource object in a request or response. It is decoded when
// first read, and encoded only when sent. Setting one leaves its copies as they were.
type Value struct{ *content }

// content has one form of an object or both. It never changes its meaning.
type content struct {
	typ     tftypes.Type
	wire    *tfprotov6.DynamicValue
	decoded *tftypes.Value
}

// Received returns the object that came over the wire, which may be nil.
func Received(typ tftypes.Type, wire *tfprotov6.DynamicValue) Value {
	if wire == nil {
		wire = &tfprotov6.DynamicValue{}
	}
	return Value{&content{typ: typ, wire: wire}}
}

// Get returns the object, with its text as Terraform will hold it: in Unicode
// normalization form C. An object that is missing or malformed is null here, and
// the framework reports it.
func (v Value) Get() tftypes.Value {
	if v.decoded != nil {
		return *v.decoded
	}
	decoded, err := v.wire.Unmarshal(v.typ)
	if err != nil {
		decoded = tfvalue.Null(v.typ)
	} else if v.wire.JSON != nil || !norm.NFC.IsNormal(v.wire.MsgPack) { // MessagePack holds text as it is.
		decoded, _ = tfvalue.Composed(decoded)
	}
	v.decoded = &decoded
	return decoded
}

// IsNull reports whether there is no object. It seldom has to decode one to tell.
func (v Value) IsNull() bool {
	if v.decoded == nil && v.wire.MsgPack != nil {
		return len(v.wire.MsgPack) == 0 || v.wire.MsgPack[0] == msgpcode.Nil
	}
	return v.Get().IsNull()
}

// Set replaces the object. It panics on one of another type, which is our bug; the
// server reports that.
func (v *Value) Set(object tftypes.Value) {
	if err := tftypes.ValidateValue(v.typ, tfvalue.Entries(object)); err != nil && !object.IsNull() {
		panic(err)
	}
	v.content = &content{typ: v.typ, decoded: &object}
}

// Wire returns the object encoded, or nil if it is missing.
func (v Value) Wire() (*tfprotov6.DynamicValue, error) {
	if v.wire == nil {
		wire, err := tfprotov6.NewDynamicValue(v.typ, *v.decoded)
		if err != nil {
			return nil, err
		}
		v.wire = &wire
	}
	if v.wire.MsgPack == nil && v.wire.JSON == nil {
		return nil, nil
	}
	return v.wire, nil
}

// SurelySame reports, without decoding, that v and other are the same. Where it
// says no, they may still be.
func (v Value) SurelySame(other Value) bool {
	if v.wire == nil || other.wire == nil {
		return v == other
	}
	return bytes.Equal(v.wire.MsgPack, other.wire.MsgPack) && bytes.Equal(v.wire.JSON, other.wire.JSON)
}

// Same reports whether v and other are the same object, with the same parts unknown.
func (v Value) Same(other Value) bool {
	return v.SurelySame(other) || tfvalue.Identical(v.Get(), other.Get()) || tfvalue.Key(v.Get()) == tfvalue.Key(other.Get())
}
