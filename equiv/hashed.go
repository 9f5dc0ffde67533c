package equiv

import (
	"encoding/hex"
	"errors"
	"hash"
)

// Hashed returns a one-way rule for an API that answers with the hash of what it was sent, as in
// Hashed(sha256.New). The hash may be in hexadecimal, as [Hex] reads it, or in base64, as [Base64]
// does.
//
// A hash is never equal to anything else, so an edit still plans. Unlike behind a mask, drift shows.
//
// A salted hash is not accepted.
func Hashed(newHash func() hash.Hash) Rule {
	if newHash == nil {
		return badRule("Hashed", errors.New("the function is nil"))
	}
	inHex := Hex().withoutDoubts()
	return Rule{name: "Hashed", oneWay: func(wrote, got string) bool {
		h := newHash()
		h.Write([]byte(wrote))
		sum := h.Sum(nil)
		if digits, err := inHex.Key(got); err == nil && digits == hex.EncodeToString(sum) {
			return true
		}
		decoded, err := decodeBase64(got)
		return err == nil && decoded == string(sum)
	}}
}
