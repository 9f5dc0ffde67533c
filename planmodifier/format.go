package planmodifier

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/slowhash"
)

// The forms of a stored digest, which docs/compatibility.md specifies. Those for files
// say so in words because, if a file changes after planning, Terraform reports it by
// quoting the two digests and gives a provider no say.
const (
	version1     = "v1:"
	plainPrefix  = version1 + "sha256:"
	filePrefix   = version1 + "file-content:"
	filesPrefix  = version1 + "files-content:"
	saltedPrefix = version1 + "pbkdf2-sha256:"
	// partsPrefix starts a salted digest that has more keys than the one for the whole.
	partsPrefix = "v2:pbkdf2-sha256-parts:"
	// These two are for a remote file of which only the API's MD5 is known.
	md5Prefix       = "v2:file-md5:"
	saltedMD5Prefix = "v2:pbkdf2-sha256-md5:"

	// slowPrefix starts a digest that may hide a secret, and must yet be known in the plan.
	slowPrefix = "v2:pbkdf2-sha256-fixed:"

	saltSize = 16
)

// isOurs reports whether stored is in a format that this release knows.
func isOurs(stored string) bool {
	return strings.HasPrefix(stored, version1) || strings.HasPrefix(stored, slowPrefix) || isSalted(stored)
}

var unsaltedForm = regexp.MustCompile("^(" +
	"(" + plainPrefix + "|" + filePrefix + "|" + filesPrefix + "|" + slowPrefix + ")[0-9a-f]{64}|" +
	md5Prefix + "[0-9a-f]{32})$")

// looksLikeDigest reports whether text has the whole form of a digest, and so is no secret of a user's.
func looksLikeDigest(text string) bool {
	return text == noSources || unsaltedForm.MatchString(text) || isSalted(text)
}

func isSalted(stored string) bool { return len(parseSalted(stored)) > 0 }

// isMD5 reports whether it takes a file's MD5 to check stored.
func isMD5(stored string) bool {
	return strings.HasPrefix(stored, md5Prefix) || strings.HasPrefix(stored, saltedMD5Prefix)
}

// unsalted returns the digest to store for a complete reading, unless it is to be salted.
func (r reading) unsalted() (string, error) {
	if r.guessable {
		return slowDigest(r.plain())
	}
	return r.plain(), nil
}

// slowDigest makes each guess at plain as costly as a salted digest does. Its salt is fixed,
// since both plans must come to the same digest.
func slowDigest(plain string) (string, error) {
	slowDigests.Lock()
	compute, ok := slowDigests.of[plain]
	if !ok {
		if len(slowDigests.of) >= maxSlowDigests {
			clear(slowDigests.of)
		}
		compute = sync.OnceValues(func() (string, error) {
			key, err := slowhash.Key(plain, []byte(slowPrefix))
			return slowPrefix + key, err
		})
		slowDigests.of[plain] = compute
	}
	slowDigests.Unlock()
	return compute()
}

// slowDigests has the latest results, because one plan asks for a digest several times.
var slowDigests = struct {
	sync.Mutex
	of map[string]func() (string, error)
}{of: map[string]func() (string, error){}}

const maxSlowDigests = 4096

// plain returns the quick, unsalted digest of a complete reading.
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

// matches reports whether stored is a digest of the reading, salted or not. It
// is false for anything that this release cannot have written.
func (r reading) matches(stored string) bool {
	if isMD5(stored) {
		return r.md5 != "" && isDigestOf(stored, md5Prefix+r.md5)
	}
	if strings.HasPrefix(stored, slowPrefix) {
		text, err := slowDigest(r.plain())
		return err == nil && text == stored
	}
	return isDigestOf(stored, r.plain())
}

// isDigestOf reports whether stored is the unsalted digest plain, or that with a salt.
func isDigestOf(stored, plain string) bool {
	return stored == plain || slices.ContainsFunc(parseSalted(stored), func(s salted) bool {
		return salted{salt: s.salt, keys: s.keys[:1]}.holds(plain)
	})
}

// salted is the slow hashes, or keys, of some texts under one salt. The first text
// is the unsalted digest.
type salted struct {
	salt  []byte
	keys  []string
	ofMD5 bool
}

// stretch hashes texts under a new salt.
func stretch(texts ...string) (salted, error) {
	s := salted{salt: make([]byte, saltSize)}
	rand.Read(s.salt)
	var err error
	s.keys, err = s.keysOf(texts)
	return s, err
}

func (s salted) keysOf(texts []string) ([]string, error) {
	keys, errs := make([]string, len(texts)), make([]error, len(texts))
	var hashing sync.WaitGroup
	for i, text := range texts {
		hashing.Go(func() {
			keys[i], errs[i] = slowhash.Key(text, s.salt)
		})
	}
	hashing.Wait()
	return keys, errors.Join(errs...)
}

// holds reports whether s has a key for each of texts.
func (s salted) holds(texts ...string) bool {
	wanted, err := s.keysOf(texts)
	return err == nil && !slices.ContainsFunc(wanted, func(want string) bool {
		return !slices.ContainsFunc(s.keys, func(key string) bool {
			return subtle.ConstantTimeCompare([]byte(key), []byte(want)) == 1
		})
	})
}

// formatSalted writes one digest, which stands for any of its alternatives.
func formatSalted(alternatives ...salted) string {
	var texts []string
	for _, s := range alternatives {
		texts = append(texts, fmt.Sprintf("%x:%s", s.salt, strings.Join(s.keys, ":")))
	}
	switch {
	case len(alternatives) > 1 || len(alternatives[0].keys) > 1:
		return partsPrefix + strings.Join(texts, ",")
	case alternatives[0].ofMD5:
		return saltedMD5Prefix + texts[0]
	}
	return saltedPrefix + texts[0]
}

// parseSalted returns nil unless formatSalted could have written stored.
func parseSalted(stored string) (alternatives []salted) {
	body, ofMD5 := strings.CutPrefix(stored, saltedMD5Prefix)
	body = strings.TrimPrefix(strings.TrimPrefix(body, saltedPrefix), partsPrefix)
	for _, text := range strings.SplitN(body, ",", 2) {
		fields := strings.Split(text, ":")
		salt, err := hex.DecodeString(fields[0])
		if err != nil || len(salt) != saltSize || len(fields) == 1 {
			return nil
		}
		alternatives = append(alternatives, salted{salt, fields[1:], ofMD5})
	}
	if formatSalted(alternatives...) != stored {
		return nil
	}
	return alternatives
}
