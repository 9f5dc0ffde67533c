package equiv

import (
	"encoding/base64"
	"errors"
	"strings"
)

// Base64 returns the rule for base64, in the standard or the URL-safe alphabet,
// with or without padding and line ends. Its key is the decoded bytes, so
// Chain(Base64(), JSON()) compares encoded documents. Text with other white space or
// a byte-order mark, which decoders refuse, equals only itself.
func Base64() Rule {
	return Rule{name: "Base64", key: explained("base64", decodeBase64)}.doubting(func(s string) bool {
		return !isASCII(s) || strings.ContainsAny(s, " \t\v\f")
	})
}

func decodeBase64(s string) (string, error) {
	s = strings.Join(strings.Fields(trim(s)), "")
	encoding := base64.StdEncoding
	if strings.ContainsAny(s, "-_") {
		encoding = base64.URLEncoding
	}
	if !strings.HasSuffix(s, "=") {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	data, err := encoding.Strict().DecodeString(s)
	if err != nil {
		return "", errors.New("a character is outside the alphabet, or the data ends wrongly")
	}
	return string(data), nil
}
