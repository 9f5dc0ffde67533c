package document

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"
)

// slowCanonical is the reference for the JSON paths: encoding/json's tokens, maps
// and big.Rat. It is false for text that is not valid or repeats a key.
func slowCanonical(text string) (string, bool) {
	text = strings.TrimPrefix(text, "\uFEFF")
	if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
		return "", false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return slowValue(decoder)
}

func slowValue(decoder *json.Decoder) (string, bool) {
	token, _ := decoder.Token()
	if number, ok := token.(json.Number); ok {
		r, _ := new(big.Rat).SetString(string(number))
		return r.String(), true
	}
	if _, ok := token.(json.Delim); !ok {
		return fmt.Sprintf("%#v", token), true
	}
	children := map[string]string{}
	for decoder.More() {
		name := fmt.Sprint(len(children))
		if token == json.Delim('{') {
			name, _ = slowValue(decoder)
		}
		value, ok := slowValue(decoder)
		if _, repeated := children[name]; repeated || !ok {
			return "", false
		}
		children[name] = value
	}
	_, _ = decoder.Token()
	return fmt.Sprint(token, children), true // fmt sorts a map's keys.
}

// beyondSlow matches what the reference cannot judge: it replaces lone
// surrogates, is slow on large exponents, and has another limit on depth.
var beyondSlow = regexp.MustCompile(`(?i)\\ud[89a-f]|e[-+]?\d{4}|^(?s:.{1000})`)
