package document

import (
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// A tape is an index of a JSON text that jsontext has found valid: one token for
// each value and each name, in order. It holds no pointers into the heap but its
// own slices, and is reused, so a comparison need not allocate.
type tape struct {
	text   string
	tokens []token
	// scratch holds the text for jsontext, which takes bytes, and later one unescaped string.
	scratch []byte
	// members is a stack for the objects being compared.
	members []uint64
}

type token struct {
	kind    Kind
	escaped bool
	// A scalar is text[start:end], a string with its quotes. For an array or an
	// object, end is the index of the first token after it.
	start, end uint32
}

var tapes = sync.Pool{New: func() any { return new(tape) }}

func newTape() *tape { return tapes.Get().(*tape) }

func (t *tape) release() {
	t.text = ""
	tapes.Put(t)
}

// Duplicate names are found later, when members are sorted anyway.
var allowDuplicates = jsontext.AllowDuplicateNames(true)

func (t *tape) load(text string) error {
	if len(text) > source.MaxSize {
		return source.ErrTooLarge
	}
	t.text = source.TrimBOM(text)
	t.scratch = append(t.scratch[:0], t.text...)
	if !jsontext.Value(t.scratch).IsValid(allowDuplicates) {
		return t.syntaxError()
	}
	return t.index()
}

func (t *tape) index() error {
	text, tokens := t.text, t.tokens[:0]
	// Until a container closes, its end holds the index of its parent.
	var parent, depth uint32
	for i := 0; i < len(text); {
		c := text[i]
		if c <= ' ' || c == ',' || c == ':' {
			i++
			continue
		}
		next := token{start: uint32(i)}
		switch c {
		case '"':
			next.kind = String
			i, next.escaped = stringEnd(text, i)
			next.end = uint32(i)
		case '{', '[':
			if depth++; depth > source.MaxDepth {
				return source.AtOffset(text, i, source.ErrTooDeep)
			}
			next.kind, next.end, parent = kindOf[c], parent, uint32(len(tokens))
			i++
		case '}', ']':
			closed := &tokens[parent]
			parent, closed.end = closed.end, uint32(len(tokens))
			depth--
			i++
			continue
		default:
			i = scalarEnd(text, i)
			next.kind, next.end = kindOf[c], uint32(i)
		}
		tokens = append(tokens, next)
	}
	t.tokens = tokens
	return nil
}

// kindOf gives the kind of a value by its first byte.
var kindOf = [256]Kind{
	'n': Null, 't': Bool, 'f': Bool, '[': Array, '{': Object, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number,
	'5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

func stringEnd(text string, start int) (end int, escaped bool) {
	for i := start + 1; ; i++ {
		switch text[i] {
		case '"':
			return i + 1, escaped
		case '\\':
			escaped = true
			i++
		}
	}
}

func scalarEnd(text string, i int) int {
	for i < len(text) && text[i] > ' ' && text[i] != ',' && text[i] != ']' && text[i] != '}' {
		i++
	}
	return i
}

// after returns the index of the token that follows the value at i.
func (t *tape) after(i uint32) uint32 {
	if t.tokens[i].kind >= Array {
		return t.tokens[i].end
	}
	return i + 1
}

func (t *tape) raw(i uint32) string { return t.text[t.tokens[i].start:t.tokens[i].end] }

// unescaped returns the content of the string at i, valid until the next call.
func (t *tape) unescaped(i uint32) []byte {
	t.scratch, _ = jsontext.AppendUnquote(t.scratch[:0], t.raw(i)) // The text is valid.
	return t.scratch
}

// content returns the content of the string at i.
func (t *tape) content(i uint32) string {
	if t.tokens[i].escaped {
		return string(t.unescaped(i))
	}
	return t.text[t.tokens[i].start+1 : t.tokens[i].end-1]
}
