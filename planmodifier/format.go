package planmodifier

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"strings"
)

// The forms of a stored digest, which docs/planmodifier.md specifies. Those for
// files say so in words because, if a file changes after planning, Terraform
// reports it by quoting the two digests and gives a provider no say.
const (
	version      = "v1:"
	plainPrefix  = version + "sha256:"
	filePrefix   = version + "file-content:"
	filesPrefix  = version + "files-content:"
	saltedPrefix = version + "pbkdf2-sha256:"

	// Fixed by the version, so that state cannot make planning slow or a hash weak.
	iterations = 600_000
	saltSize   = 16
)

// plain returns the unsalted digest of a complete reading.
func (r reading) plain() string {
	if r.files == 1 && r.encoded[0] == tagFile && len(r.encoded) == len("f64:")+2*sha256.Size {
		return filePrefix + string(r.encoded[len("f64:"):])
	}
	prefix := plainPrefix
	if r.files > 0 {
		prefix = filesPrefix
	}
	return fmt.Sprintf("%s%x", prefix, sha256.Sum256(r.encoded))
}

// salted returns a digest of a complete reading under a new salt.
func (r reading) salted() (string, error) {
	salt := make([]byte, saltSize)
	rand.Read(salt)
	return stretch(r.plain(), salt)
}

// matches reports whether stored is a digest of the reading, salted or not. It
// is false for anything that this version cannot have written.
func (r reading) matches(stored string) bool {
	rest, ok := strings.CutPrefix(stored, saltedPrefix)
	if !ok {
		return stored == r.plain()
	}
	saltText, _, _ := strings.Cut(rest, ":")
	salt, err := hex.DecodeString(saltText)
	if err != nil || len(salt) != saltSize {
		return false
	}
	want, err := stretch(r.plain(), salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(stored), []byte(want)) == 1
}

func stretch(plain string, salt []byte) (string, error) {
	key, err := pbkdf2.Key(sha256.New, plain, salt, iterations, sha256.Size)
	return fmt.Sprintf("%s%x:%x", saltedPrefix, salt, key), err
}

func isSalted(stored string) bool { return strings.HasPrefix(stored, saltedPrefix) }
