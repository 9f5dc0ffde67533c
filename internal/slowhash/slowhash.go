// Package slowhash has the slow hash that keeps a secret from being guessed from its digest.
package slowhash

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
)

// Iterations is fixed by the version of the digests, so that state cannot make planning slow
// or a hash weak. Only a test that makes hundreds of digests, and reads no stored one, lowers it.
var Iterations = 600_000

// Key returns the PBKDF2 key of a text, in hexadecimal.
func Key(text string, salt []byte) (string, error) {
	key, err := pbkdf2.Key(sha256.New, text, salt, Iterations, sha256.Size)
	return hex.EncodeToString(key), err
}
