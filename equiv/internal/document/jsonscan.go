package document

import (
	"errors"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// This file checks a text against the grammar of RFC 8259, and writes its tape in the same pass.
// Each method starts at an offset in the text, and returns the offset after what it has read.
// Duplicate names are found later, when members are sorted anyway.

func (t *tape) scan() error {
	t.tokens = t.tokens[:0]
	start := t.skipSpace(0)
	if start == len(t.text) {
		return errors.New("there is no value")
	}
	end, err := t.scanValue(start, 0)
	if err != nil {
		return err
	}
	if rest := t.skipSpace(end); rest < len(t.text) {
		return source.AtOffset(t.text, rest, errors.New("more text follows the value"))
	}
	return nil
}

// at returns the byte at i, or past the end 0, which is valid nowhere.
func (t *tape) at(i int) byte {
	if i < len(t.text) {
		return t.text[i]
	}
	return 0
}

var space = [256]bool{' ': true, '\t': true, '\n': true, '\r': true}

func (t *tape) skipSpace(i int) int {
	text := t.text
	for i < len(text) && space[text[i]] {
		i++
	}
	return i
}

// scanValue reads a value that has depth arrays and objects around it.
func (t *tape) scanValue(start, depth int) (end int, err error) {
	next := token{start: uint32(start)}
	var ok bool
	switch t.at(start) {
	case '{':
		return t.scanContainer(start, depth, Object, '}')
	case '[':
		return t.scanContainer(start, depth, Array, ']')
	case '"':
		next.kind = String
		end, next.escaped, ok = scanString(t.text, start)
	case 'n':
		next.kind = Null
		end, ok = t.scanWord(start, "null")
	case 't':
		next.kind = Bool
		end, ok = t.scanWord(start, "true")
	case 'f':
		next.kind = Bool
		end, ok = t.scanWord(start, "false")
	default:
		next.kind = Number
		end, ok = t.scanNumber(start)
	}
	if !ok {
		return 0, t.syntaxError(end)
	}
	next.end = uint32(end)
	t.tokens = append(t.tokens, next)
	return end, nil
}

func (t *tape) scanContainer(start, depth int, kind Kind, closer byte) (end int, err error) {
	if depth == source.MaxDepth {
		return 0, source.AtOffset(t.text, start, source.ErrTooDeep)
	}
	own := len(t.tokens)
	t.tokens = append(t.tokens, token{kind: kind, start: uint32(start)})
	i := t.skipSpace(start + 1)
	for t.at(i) != closer {
		if kind == Object {
			if i, err = t.scanName(i); err != nil {
				return 0, err
			}
		}
		if i, err = t.scanValue(i, depth+1); err != nil {
			return 0, err
		}
		after := t.skipSpace(i)
		if t.at(after) == closer {
			i = after
			break
		}
		i = t.skipSpace(after + 1)
		if t.at(after) != ',' || t.at(i) == closer {
			return 0, t.syntaxError(after)
		}
	}
	t.tokens[own].end = uint32(len(t.tokens))
	return i + 1, nil
}

// scanName reads a member up to its value.
func (t *tape) scanName(start int) (end int, err error) {
	if t.at(start) != '"' {
		return 0, t.syntaxError(start)
	}
	end, escaped, ok := scanString(t.text, start)
	if !ok {
		return 0, t.syntaxError(end)
	}
	t.tokens = append(t.tokens, token{kind: String, escaped: escaped, start: uint32(start), end: uint32(end)})
	colon := t.skipSpace(end)
	if t.at(colon) != ':' {
		return 0, t.syntaxError(colon)
	}
	return t.skipSpace(colon + 1), nil
}

// scanWord, like the two methods after it, returns where the text goes wrong if it is not ok.
func (t *tape) scanWord(start int, word string) (end int, ok bool) {
	for i := range len(word) {
		if t.at(start+i) != word[i] {
			return start + i, false
		}
	}
	return start + len(word), true
}

func (t *tape) scanNumber(start int) (end int, ok bool) {
	if t.at(start) == '-' {
		start++
	}
	// A digit after a leading zero is no part of the number, and so is the caller's error.
	if t.at(start) == '0' {
		end, ok = start+1, true
	} else {
		end, ok = t.scanDigits(start)
	}
	if ok && t.at(end) == '.' {
		end, ok = t.scanDigits(end + 1)
	}
	if ok && (t.at(end) == 'e' || t.at(end) == 'E') {
		if sign := t.at(end + 1); sign == '+' || sign == '-' {
			end++
		}
		end, ok = t.scanDigits(end + 1)
	}
	return end, ok
}

func (t *tape) scanDigits(start int) (end int, ok bool) {
	end = start
	for '0' <= t.at(end) && t.at(end) <= '9' {
		end++
	}
	return end, end > start
}
