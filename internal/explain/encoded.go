package explain

import (
	"bytes"
	"io"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// AcceptedEncoded is [Accepted] for two objects in MessagePack, and says no if either is
// malformed. After most writes the result is the plan with its unknown values filled in,
// which the bytes show. It decodes only the attributes that differ otherwise, since for a
// resource with long strings decoding all would cost more than the framework's own work.
func AcceptedEncoded(root *schematree.Node, planned, result []byte) bool {
	wrote, plannedErr := scan(planned)
	got, resultErr := scan(result)
	// Both objects have the schema's attributes, and scan has sorted them by name.
	return plannedErr == nil && resultErr == nil && slices.EqualFunc(wrote.parts, got.parts, func(a, b item) bool {
		if a.filledBy(b) {
			return true
		}
		var name string
		err := msgpack.Unmarshal(a.key, &name)
		n := root.Attribute(name)
		if err != nil || n == nil || !bytes.Equal(a.key, b.key) {
			return false
		}
		return Accepted(n, a.decode(n.Raw), b.decode(n.Raw))
	})
}

// item is one encoded value. It points into the message, and copies no text.
type item struct {
	// key is set for the entry of a map or an object.
	key []byte
	// own is the whole of a primitive value, and the header of a collection.
	own, whole []byte
	parts      []item
}

// filledBy reports whether got is the same wherever i is known.
func (i item) filledBy(got item) bool {
	unknown := msgpcode.IsExt(i.own[0]) // Terraform encodes an unknown value, and nothing else, as an extension.
	return bytes.Equal(i.key, got.key) &&
		(unknown || (bytes.Equal(i.own, got.own) && slices.EqualFunc(i.parts, got.parts, item.filledBy)))
}

// decode returns the value as Terraform will hold it, with its text normalized.
func (i item) decode(typ tftypes.Type) tftypes.Value {
	return hook.Received(typ, &tfprotov6.DynamicValue{MsgPack: i.whole}).Get()
}

// A scanner splits a message into items. The decoder has no buffer of its own, so rest shows where it is.
type scanner struct {
	message []byte
	rest    *bytes.Reader
	*msgpack.Decoder
}

// scan returns the one value that a message holds.
func scan(message []byte) (item, error) {
	rest := bytes.NewReader(message)
	decoder := msgpack.GetDecoder()
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(rest)
	return scanner{message, rest, decoder}.item()
}

// item reads the next value with all its parts.
func (s scanner) item() (found item, err error) {
	start := len(s.message) - s.rest.Len()
	count, keyed, err := s.header()
	if err != nil || count > s.rest.Len() { // Each part takes a byte at least, which bounds the allocation.
		return item{}, io.ErrUnexpectedEOF
	}
	found = item{own: s.since(start), parts: make([]item, count)}
	for i := range found.parts {
		found.parts[i], err = s.part(keyed)
		if err != nil {
			return item{}, err
		}
	}
	if keyed { // A provider encodes a map's entries in any order.
		slices.SortFunc(found.parts, func(a, b item) int { return bytes.Compare(a.key, b.key) })
	}
	found.whole = s.since(start)
	return found, nil
}

// part reads an element, or a key and its value.
func (s scanner) part(keyed bool) (item, error) {
	if !keyed {
		return s.item()
	}
	key, err := s.item()
	if err != nil {
		return item{}, err
	}
	value, err := s.item()
	value.key = key.own
	return value, err
}

// since returns the bytes that have been read from start on.
func (s scanner) since(start int) []byte { return s.message[start : len(s.message)-s.rest.Len()] }

// header moves past a primitive value, or past the start of a collection.
func (s scanner) header() (parts int, keyed bool, err error) {
	code, _ := s.PeekCode() // If this fails, so does the next step.
	switch {
	case msgpcode.IsFixedMap(code), code == msgpcode.Map16, code == msgpcode.Map32:
		parts, err = s.DecodeMapLen()
		return parts, true, err
	case msgpcode.IsFixedArray(code), code == msgpcode.Array16, code == msgpcode.Array32:
		parts, err = s.DecodeArrayLen()
		return parts, false, err
	// Skip would copy the text, which for a long one is most of the cost.
	case msgpcode.IsString(code):
		length, err := s.DecodeBytesLen()
		if err != nil || length > s.rest.Len() {
			return 0, false, io.ErrUnexpectedEOF
		}
		_, err = s.rest.Seek(int64(length), io.SeekCurrent)
		return 0, false, err
	}
	return 0, false, s.Skip()
}
