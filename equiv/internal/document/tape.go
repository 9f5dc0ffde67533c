package document

import (
	"sync"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// A tape is an index of a valid JSON text: one token for each value and each name,
// in order. It holds no pointers into the heap but its own slices, and is reused, so
// a comparison need not allocate.
type tape struct {
	text   string
	tokens []token
	// scratch holds one unescaped string.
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

func (t *tape) load(text string) error {
	if len(text) > source.MaxSize {
		return source.ErrTooLarge
	}
	t.text = source.TrimBOM(text)
	return t.scan()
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
	t.scratch = appendContent(t.scratch[:0], t.raw(i))
	return t.scratch
}

// content returns the content of the string at i.
func (t *tape) content(i uint32) string {
	if t.tokens[i].escaped {
		return string(t.unescaped(i))
	}
	return t.text[t.tokens[i].start+1 : t.tokens[i].end-1]
}
