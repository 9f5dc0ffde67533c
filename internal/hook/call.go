package hook

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Call is one request on its way to the framework and back. [Stage] says which
// fields are set when.
type Call struct {
	Config, Prior, Planned *Value
	// Result is the state that the framework planned, applied or read.
	Result *Value
	// Replace has the paths whose change makes the plan a replacement.
	Replace []*tftypes.AttributePath
	// Replan has the framework plan again, from Config, Prior and Planned as they
	// now stand. Its answer takes the place of the earlier one.
	Replan func()
	// Verdicts, if set before the framework runs, reaches the resource through [SameIn] and [Stored].
	Verdicts Verdicts
	// Private is the request's before the framework runs, and the response's after.
	Private Private
	// Failed says that the framework answered with an error.
	Failed, Deferred bool
	// Importing says that this is the read that follows an import.
	Importing   bool
	Diagnostics diag.Diagnostics
}

// Wire is the DynamicValue of either protocol.
type Wire interface {
	~struct{ MsgPack, JSON []byte }
}

// Value is a whole resource object in a request or response, decoded on first use.
type Value struct {
	typ     tftypes.Type
	wire    tfprotov6.DynamicValue
	store   func(tfprotov6.DynamicValue)
	decoded *tftypes.Value
}

// NewValue returns the value in a field of a request or response, which
// [Value.Set] overwrites.
func NewValue[W Wire](field **W, typ tftypes.Type) *Value {
	v := &Value{typ: typ, store: func(wire tfprotov6.DynamicValue) { *field = new(W(wire)) }}
	if *field != nil {
		v.wire = tfprotov6.DynamicValue(**field)
	}
	return v
}

// Get returns the object. One that is missing or malformed is null here, and
// the framework reports it.
func (v *Value) Get() tftypes.Value {
	if v.decoded == nil {
		decoded, err := v.wire.Unmarshal(v.typ)
		if err != nil {
			decoded = tfvalue.Null(v.typ)
		}
		v.decoded = &decoded
	}
	return *v.decoded
}

// Set replaces the object. It panics on one of another type, which is our bug;
// the server reports that and leaves the field alone.
func (v *Value) Set(object tftypes.Value) {
	wire, err := tfprotov6.NewDynamicValue(v.typ, object)
	if err != nil {
		panic(err)
	}
	v.wire, v.decoded = wire, &object
	v.store(wire)
}

// Copy replaces the object with other's, without encoding it again.
func (v *Value) Copy(other *Value) {
	v.wire, v.decoded = other.wire, other.decoded
	v.store(v.wire)
}

// SameBytes reports, without decoding, that v and other are surely equal.
func (v *Value) SameBytes(other *Value) bool {
	return string(v.wire.MsgPack) == string(other.wire.MsgPack) && string(v.wire.JSON) == string(other.wire.JSON)
}

// Private is a resource's private state, as the framework stores it: each key's
// JSON is wrapped in base64, inside one JSON object. If any entry is not, the
// framework drops them all without a word.
type Private struct {
	// Field is the field of a request or response that holds it.
	Field *[]byte
}

// Get returns the JSON under key, or nil.
func (p Private) Get(key string) []byte { return p.entries()[key] }

// Set stores JSON under key and keeps the other entries.
func (p Private) Set(key string, value []byte) {
	entries := p.entries()
	entries[key] = value
	*p.Field, _ = json.Marshal(entries) // A map of bytes always encodes.
}

// Delete removes key and keeps the other entries.
func (p Private) Delete(key string) {
	if entries := p.entries(); entries[key] != nil {
		delete(entries, key)
		*p.Field, _ = json.Marshal(entries)
	}
}

func (p Private) entries() map[string][]byte {
	var entries map[string][]byte
	if p.Field == nil || json.Unmarshal(*p.Field, &entries) != nil || entries == nil {
		return map[string][]byte{} // It is empty, or SDKv2's, which the framework drops too.
	}
	return entries
}
