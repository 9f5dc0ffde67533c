package document

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// UnquoteJSON returns the content of a text that is one JSON string and nothing else.
func UnquoteJSON(text string) (string, error) {
	if strings.HasPrefix(text, `"`) {
		if end, _, ok := scanString(text, 0); ok && end == len(text) {
			return string(appendContent(nil, text)), nil
		}
	}
	return "", errors.New("not a JSON string")
}

// plain has the bytes that stand for themselves in a string, and need no closer look.
var plain = func() (is [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		is[c] = c != '"' && c != '\\'
	}
	return is
}()

// scanString returns the end of the string whose opening quote is at start, and whether it has
// an escape. If it is not valid, end is where it goes wrong. Unlike encoding/json, it refuses
// bad UTF-8 and lone surrogates: replacing them would make different texts equal.
func scanString(text string, start int) (end int, escaped, ok bool) {
	for end = start + 1; ; {
		for end < len(text) && plain[text[end]] {
			end++
		}
		var size int
		switch {
		case end == len(text):
		case text[end] == '"':
			return end + 1, escaped, true
		case text[end] == '\\':
			_, size = unescape(text[end:])
			escaped = true
		default:
			// One byte is a control character here, or no UTF-8.
			if _, n := utf8.DecodeRuneInString(text[end:]); n > 1 {
				size = n
			}
		}
		if size == 0 {
			return end, escaped, false
		}
		end += size
	}
}

// appendContent appends what a valid string, with its quotes, stands for.
func appendContent(to []byte, quoted string) []byte {
	rest := quoted[1 : len(quoted)-1]
	for {
		i := strings.IndexByte(rest, '\\')
		if i < 0 {
			return append(to, rest...)
		}
		r, size := unescape(rest[i:])
		to = utf8.AppendRune(append(to, rest[:i]...), r)
		rest = rest[i+size:]
	}
}

// shortEscapes gives a character by the one that follows the backslash.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

const unitSize = len(`\u0000`)

// unescape reads the escape at the start of text. Its size is 0 if it is not valid.
func unescape(text string) (r rune, size int) {
	if len(text) > 1 && shortEscapes[text[1]] != 0 {
		return rune(shortEscapes[text[1]]), 2
	}
	first, ok := codeUnit(text)
	switch {
	case !ok:
		return 0, 0
	case !utf16.IsSurrogate(first):
		return first, unitSize
	}
	second, ok := codeUnit(text[unitSize:])
	r = utf16.DecodeRune(first, second)
	if !ok || r == utf8.RuneError {
		return 0, 0
	}
	return r, 2 * unitSize
}

// codeUnit reads an escape of the form \u0000 at the start of text.
func codeUnit(text string) (unit rune, ok bool) {
	if len(text) < unitSize || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[2:unitSize], 16, 16)
	return rune(n), err == nil
}
