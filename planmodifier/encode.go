package planmodifier

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The encoding below is version 1 of a stored format, which
// docs/planmodifier.md specifies. Any change to it needs a new version.
const (
	tagNull   = '~'
	tagString = 's'
	tagKey    = 'k' // what a rule made of a string
	tagNumber = 'n'
	tagBool   = 'b'
	tagFile   = 'f'
)

// A reading is what a digest's sources held at one moment.
type reading struct {
	encoded []byte
	unknown bool // encoded is incomplete
	present bool // some source is not null
	files   int
	missing diag.Diagnostic // for a file that does not exist
	diags   diag.Diagnostics
}

func (r reading) same(other reading) bool {
	return !r.unknown && !other.unknown && bytes.Equal(r.encoded, other.encoded)
}

// An encoder takes a reading.
type encoder struct {
	reading
	digest cursor
	config tfsdk.Config
	// settle, while planning, returns what a place's own modifiers make of it.
	settle func(cursor) tftypes.Value
	source Source
}

func (e encoder) read(ctx context.Context, sources []Source) reading {
	if site, panicked := panics.Catch(func() { e.encodeSources(ctx, sources) }); panicked {
		e.diags.Append(failure(e.digest, "A function or rule that the digest depends on panicked in "+site+"."))
	}
	e.unknown = e.unknown || e.diags.HasError()
	return e.reading
}

func (e *encoder) encodeSources(ctx context.Context, sources []Source) {
	for _, e.source = range sources {
		for _, expression := range e.source.expressions {
			start, steps := e.start(expression)
			e.encode(ctx, start, steps)
		}
		for _, value := range e.source.values {
			e.encodeValue(ctx, value)
		}
		if e.source.fn != nil {
			value, diags := e.source.fn(ctx, SourceRequest{Path: e.digest.path, Config: e.config})
			if e.diags.Append(diags...); !diags.HasError() {
				e.encodeValue(ctx, value)
			}
		}
	}
}

// start returns the digest's nearest ancestor on the way to a source, and the
// steps left from there. Inside a set nothing else identifies the element.
func (e *encoder) start(expression path.Expression) (cursor, path.ExpressionSteps) {
	steps, own, lineage := resolve(e.digest, expression), e.digest.path.Expression().Steps(), e.digest.lineage()
	i := 0
	for i < min(len(steps), len(own)) && steps[i].Equal(own[i]) && lineage[i].value.IsKnown() {
		i++
	}
	return lineage[i], steps[i:]
}

func (e *encoder) encodeValue(ctx context.Context, value attr.Value) {
	if value == nil {
		e.diags.Append(failure(e.digest, "A source gave nil in place of a value."))
		return
	}
	c, err := valueCursor(ctx, value)
	if err != nil {
		e.diags.Append(failure(e.digest, "A source gave a value that does not match its own type."))
		return
	}
	e.encode(ctx, c, nil)
}

// encode appends what steps select below c. A wildcard gives a collection of
// the same kind as the one that it runs over.
func (e *encoder) encode(ctx context.Context, c cursor, steps path.ExpressionSteps) {
	c.value = e.current(c, len(steps) == 0)
	switch {
	case !c.value.IsKnown():
		e.unknown = true
	case c.value.IsNull(), repeatedBlock(c.node) && len(tfvalue.Elements(c.value)) == 0:
		e.encoded = append(e.encoded, tagNull)
	case len(steps) > 0:
		e.encodeStep(ctx, c, steps[0], steps[1:])
	default:
		e.present = true
		e.encodeWhole(ctx, c)
	}
}

// current returns the value that counts at c, which is chosen or only on the way.
func (e *encoder) current(c cursor, chosen bool) tftypes.Value {
	switch {
	case c.node == e.digest.node:
		return tfvalue.Null(c.node.Raw)
	case c.node.WriteOnly:
		return c.config
	case e.settle != nil && (chosen || !c.value.IsKnown()):
		return e.settle(c)
	}
	return c.value
}

func (e *encoder) encodeStep(ctx context.Context, c cursor, step path.ExpressionStep, rest path.ExpressionSteps) {
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		e.encode(ctx, c.member(string(step)), rest)
	case path.ExpressionStepElementKeyStringExact:
		e.encode(ctx, c.member(string(step)), rest)
	case path.ExpressionStepElementKeyIntExact:
		e.encode(ctx, c.index(int(step)), rest)
	case path.ExpressionStepElementKeyValueExact:
		wanted, err := step.ToTerraformValue(ctx)
		children := c.children(ctx)
		if i := slices.IndexFunc(children, func(child cursor) bool { return err == nil && tfvalue.Equal(child.value, wanted) }); i >= 0 {
			e.encode(ctx, children[i], rest)
			return
		}
		e.unknown = e.unknown || !c.value.IsFullyKnown()
		e.encoded = append(e.encoded, tagNull)
	default:
		e.encodeChildren(ctx, c, rest)
	}
}

func (e *encoder) encodeWhole(ctx context.Context, c cursor) {
	switch typ := c.value.Type(); {
	case typ.Is(tftypes.String):
		e.encodeString(ctx, c, tfvalue.String(c.value))
	case typ.Is(tftypes.Number):
		e.atom(tagNumber, decimal(tfvalue.Number(c.value)))
	case typ.Is(tftypes.Bool):
		e.atom(tagBool, strconv.FormatBool(tfvalue.Bool(c.value)))
	default:
		e.encodeChildren(ctx, c, nil)
	}
}

func (e *encoder) encodeString(ctx context.Context, c cursor, text string) {
	if e.source.file {
		e.encodeFile(ctx, c, text)
		return
	}
	// Terraform normalizes every string, which an API's answer has yet to undergo.
	text = norm.NFC.String(text)
	if e.source.hasRule {
		if key, err := e.source.rule.Key(text); err == nil {
			e.atom(tagKey, key)
			return
		}
	}
	e.atom(tagString, text)
}

func (e *encoder) encodeFile(ctx context.Context, c cursor, name string) {
	sum, err := hashFile(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		e.unknown, e.missing = true, unreadable(c, err)
	case err != nil:
		e.diags.Append(unreadable(c, err))
	}
	e.files++
	e.atom(tagFile, sum)
}

func (e *encoder) encodeChildren(ctx context.Context, c cursor, steps path.ExpressionSteps) {
	keyed, outer := isKeyed(c.value.Type()), e.encoded
	var parts [][]byte
	for _, child := range c.children(ctx) {
		e.encoded = nil
		if keyed {
			e.atom(tagString, norm.NFC.String(child.key))
		}
		start := len(e.encoded)
		e.encode(ctx, child, steps)
		// An attribute that a later schema adds is null, and must change nothing.
		if !isObject(c.node.Raw) || string(e.encoded[start:]) != string(tagNull) {
			parts = append(parts, e.encoded)
		}
	}
	brackets := "[]"
	if keyed {
		brackets = "{}"
	} else if isSet(c.value.Type()) {
		brackets = "<>"
	}
	if brackets != "[]" {
		slices.SortFunc(parts, bytes.Compare)
	}
	e.encoded = append(outer, brackets[0]) //nolint:gocritic // outer is e.encoded, set aside
	for _, part := range parts {
		e.encoded = append(e.encoded, part...)
	}
	e.encoded = append(e.encoded, brackets[1])
}

func (e *encoder) atom(tag byte, text string) {
	e.encoded = appendAtom(e.encoded, tag, text)
}

func appendAtom(b []byte, tag byte, text string) []byte {
	b = strconv.AppendInt(append(b, tag), int64(len(text)), 10)
	return append(append(b, ':'), text...)
}

// decimal writes a number as Terraform keeps it in state: in full, with the
// fewest digits that identify it. So the float64 0.1 of an API agrees with the
// 512-bit 0.1 of a configuration, and no two integers agree.
func decimal(number *big.Float) string {
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('f', -1)
}
