package symptom

import (
	"bytes"
	"hash/maphash"
	"io"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// Every read and plan passes through this file, so it works on the encoded object. Decoding
// one would cost a good part of what the framework spends on an empty plan.

// hashedText is how many bytes of a string count.
const hashedText = 64

var seed = maphash.MakeSeed()

// encoded returns an object in MessagePack, which is all that Terraform and the framework send.
func encoded(v hook.Value) []byte {
	wire, _ := v.Wire() // If this fails, the server reports it.
	if wire == nil {
		return nil
	}
	return wire.MsgPack
}

// fingerprint returns a hash that an object keeps on its way through Terraform, which sorts sets
// and maps, composes text, and picks its own width for numbers. So it is the sum of the hashes of
// all strings, numbers and bools, wherever they are. Objects that share it have yet to be compared.
func fingerprint(object []byte) uint64 {
	sum, _ := skim(object)
	return sum
}

func holdsUnknown(object []byte) bool {
	_, unknown := skim(object)
	return unknown
}

// skim stops at the end of an object, or where that is malformed.
func skim(object []byte) (sum uint64, unknown bool) {
	rest := bytes.NewReader(object)
	decoder := msgpack.GetDecoder() // It has no buffer of its own, so rest shows where it is.
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(rest)
	for err := error(nil); err == nil && rest.Len() > 0; {
		switch code := object[len(object)-rest.Len()]; {
		case msgpcode.IsFixedMap(code), code == msgpcode.Map16, code == msgpcode.Map32:
			_, err = decoder.DecodeMapLen()
		case msgpcode.IsFixedArray(code), code == msgpcode.Array16, code == msgpcode.Array32:
			_, err = decoder.DecodeArrayLen()
		case msgpcode.IsString(code):
			var length int
			length, err = decoder.DecodeBytesLen()
			text := object[len(object)-rest.Len():]
			text = text[:max(0, min(length, len(text)))]
			sum += maphash.Bytes(seed, composedStart(text))
			_, _ = rest.Seek(int64(len(text)), io.SeekCurrent) // That lies within the object.
		case msgpcode.IsFixedNum(code), msgpcode.Float <= code && code <= msgpcode.Int64:
			var number float64
			number, err = decoder.DecodeFloat64()
			sum += maphash.Comparable(seed, number)
		case code == msgpcode.True:
			sum++
			err = decoder.Skip()
		default:
			unknown = unknown || msgpcode.IsExt(code) // Only an unknown value is encoded as an extension.
			err = decoder.Skip()
		}
	}
	return sum, unknown
}

// composedStart returns the start of a text in Unicode's form C.
func composedStart(text []byte) []byte {
	for _, b := range text[:min(len(text), hashedText+1)] { // A mark that follows would change the last letter.
		if b >= utf8.RuneSelf {
			text = norm.NFC.Bytes(text[:min(len(text), 8*hashedText)])
			break
		}
	}
	return text[:min(len(text), hashedText)]
}
