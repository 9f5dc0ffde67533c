package planmodifier

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The encoding below is version 1 of a stored format, which docs/compatibility.md
// specifies. Any change to it needs a new version.
const (
	tagNull      = '~'
	tagString    = 's'
	tagKey       = 'k' // what a rule made of a string
	tagNumber    = 'n'
	tagBool      = 'b'
	tagFile      = 'f'
	tagDirectory = 'd'
)

// A reading is what a digest's sources held at one moment.
type reading struct {
	encoded []byte
	unknown bool            // encoded is incomplete
	present bool            // some source is not null
	files   int             // and directories
	md5     string          // of the only file, if the stored digest is an MD5
	missing diag.Diagnostic // for a file that does not exist
	diags   diag.Diagnostics
	// guessable says that a source may hold a secret which is not declared as one: a func has
	// had secrets to read, or a trigger list has something other than digests.
	guessable bool
}

func (r reading) same(other reading) bool {
	return !r.unknown && !other.unknown && bytes.Equal(r.encoded, other.encoded)
}

// read returns what the sources hold.
func (d digest) read(ctx context.Context) reading { return (&encoder{digest: d}).read(ctx) }

// An encoder takes one reading.
type encoder struct {
	reading
	digest digest
	source Source // the one being read

	// accepts makes a string count as its prior value if the source's rule accepts it for that.
	accepts bool
	// splits moves write-only values to secrets, each behind the place at which it was found.
	splits  bool
	place   []byte
	secrets [][]byte
	// collect, if set, gets each string in place of the encoding.
	collect func(string)
}

// strings returns the strings that expressions select, and whether those are all known.
func (d digest) strings(ctx context.Context, expressions []path.Expression) (found []string, known bool) {
	d.sources, d.storedAt = []Source{Attributes(expressions...)}, nil
	e := encoder{digest: d, collect: func(text string) { found = append(found, text) }}
	known = !e.read(ctx).unknown
	return found, known
}

func (e *encoder) read(ctx context.Context) reading {
	if site, panicked := panics.Catch(func() { e.encodeSources(ctx) }); panicked {
		e.diags.Append(failure(e.digest.at, "A function or rule that the digest depends on panicked in "+site+"."))
	}
	e.unknown = e.unknown || e.diags.HasError()
	return e.reading
}

func (e *encoder) encodeSources(ctx context.Context) {
	own := e.digest
	for i, source := range own.sources {
		e.digest, e.source, e.place = own, source, fmt.Appendf(nil, "%d/", i)
		if own.storedAt != nil && !source.file && source.fn == nil {
			e.digest.at, e.digest.settle = *own.storedAt, nil
		}
		for j, expression := range source.expressions {
			e.place = fmt.Appendf(nil, "%d.%d/", i, j)
			start, steps := e.digest.at.towards(expression)
			if e.accepts && !source.rule.Symmetric() {
				start.value, _ = acceptance(source.accepts).keep(ctx, start.node, start.prior, start.value)
			}
			e.encode(ctx, start, steps)
		}
		for _, value := range source.values {
			e.encodeValue(ctx, value)
		}
		switch {
		case source.fn == nil:
		case e.splits:
			e.splitFunc(ctx)
		default:
			e.guessable = e.guessable || e.digest.at.root().node.Holds(isSecret)
			value, diags := source.fn(ctx, SourceRequest{Path: e.digest.at.path, Config: e.digest.config})
			if relay(e.digest.at, &e.diags, diags); !diags.HasError() {
				e.encodeValue(ctx, value)
			}
		}
	}
}

// towards returns c's nearest ancestor on the way to an expression, and the steps left
// from there. Inside a set nothing else identifies c's own element.
func (c cursor) towards(expression path.Expression) (cursor, path.ExpressionSteps) {
	own, lineage := c.path.Expression(), c.lineage()
	steps, ownSteps := own.Merge(expression).Resolve().Steps(), own.Steps()
	i := 0
	for i < min(len(steps), len(ownSteps)) && steps[i].Equal(ownSteps[i]) && lineage[i].value.IsKnown() {
		i++
	}
	return lineage[i], steps[i:]
}

func (e *encoder) encodeValue(ctx context.Context, value attr.Value) {
	if value == nil {
		e.diags.Append(failure(e.digest.at, "A source gave nil in place of a value."))
		return
	}
	c, err := valueCursor(ctx, value)
	if err != nil {
		e.diags.Append(failure(e.digest.at, "A source gave a value that does not match its own type."))
		return
	}
	e.encode(ctx, c, nil)
}

// encode appends what steps select below c. A wildcard gives a collection of
// the same kind as the one that it runs over.
func (e *encoder) encode(ctx context.Context, c cursor, steps path.ExpressionSteps) {
	if e.splits && c.node.WriteOnly {
		e.setAside(func() { e.encode(ctx, c, steps) })
		return
	}
	c.value = e.current(c, len(steps) == 0)
	repeatedBlock := c.node.Kind == schematree.Block && c.node.Element != nil
	switch {
	case !c.value.IsKnown():
		e.unknown = true
	case c.value.IsNull(), repeatedBlock && len(tfvalue.Elements(c.value)) == 0:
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
	case c.node == e.digest.at.node:
		return tfvalue.Null(c.node.Raw)
	case c.node.WriteOnly:
		return c.config
	case e.digest.settle != nil && (chosen || !c.value.IsKnown()):
		return e.digest.settle(c)
	}
	return c.value
}

func (e *encoder) encodeStep(ctx context.Context, c cursor, step path.ExpressionStep, rest path.ExpressionSteps) {
	switch step := step.(type) {
	case path.ExpressionStepAttributeNameExact:
		e.encode(ctx, c.child(tfvalue.Named(string(step))), rest)
	case path.ExpressionStepElementKeyStringExact:
		e.encode(ctx, c.child(tfvalue.Named(string(step))), rest)
	case path.ExpressionStepElementKeyIntExact:
		e.encode(ctx, c.child(tfvalue.Nth(int(step))), rest)
	case path.ExpressionStepElementKeyValueExact:
		wanted, err := step.ToTerraformValue(ctx)
		isWanted := func(element tftypes.Value) bool { return err == nil && tfvalue.Equal(element, wanted) }
		if i := slices.IndexFunc(tfvalue.Elements(c.value), isWanted); i >= 0 {
			e.encode(ctx, c.children(ctx)(tfvalue.Nth(i)), rest)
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
	switch {
	case e.collect != nil:
		e.collect(text)
	case e.source.directory:
		e.encodeDirectory(ctx, c, text)
	case e.source.file:
		e.encodeFile(ctx, c, text)
	default:
		inTriggers := c.node.Parent != nil && isTriggerList(c.node.Parent)
		e.guessable = e.guessable || (inTriggers && !looksLikeDigest(text))
		e.encodeText(text)
	}
}

func (e *encoder) encodeText(text string) {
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
	withMD5 := e.digest.doubted != "" || (isMD5(e.digest.stored().ValueString()) && e.digest.isOfOneFile())
	content, err := hashFile(ctx, name, withMD5)
	e.md5 = content.md5
	e.encodeContent(c, tagFile, content.sha256, err)
}

func (e *encoder) encodeDirectory(ctx context.Context, c cursor, name string) {
	patterns, _ := parsePatterns(e.source.exclude) // inspect has checked these.
	for _, expression := range e.source.excludeFrom {
		texts, known := e.digest.strings(ctx, []path.Expression{expression})
		if !known {
			e.unknown = true
			return
		}
		more, err := parsePatterns(texts)
		if err != nil {
			e.diags.Append(badPattern(e.digest.at, expression, err))
			return
		}
		patterns = append(patterns, more...)
	}
	sum, err := (&walker{exclude: patterns, followsOutside: e.source.followsOutside}).hash(ctx, name)
	e.encodeContent(c, tagDirectory, sum, err)
}

// encodeContent appends the hash of the file or directory that c names.
func (e *encoder) encodeContent(c cursor, tag byte, sum string, err error) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		e.unknown, e.missing = true, unreadable(c, e.source, err)
	case err != nil:
		e.diags.Append(unreadable(c, e.source, err))
	}
	e.files++
	e.atom(tag, sum)
}

func (e *encoder) encodeChildren(ctx context.Context, c cursor, steps path.ExpressionSteps) {
	keyed := isObject(c.value.Type()) || c.value.Type().Is(tftypes.Map{})
	outer, place, child := e.encoded, e.place, c.children(ctx)
	var parts [][]byte
	for slot := range tfvalue.Parts(c.value) {
		e.encoded = nil
		if keyed {
			e.atom(tagString, norm.NFC.String(slot.Name))
			e.place = append(place, e.encoded...) //nolint:gocritic // place is e.place, set aside
		} else if e.splits {
			e.place = appendAtom(place, tagNumber, strconv.Itoa(slot.Index))
		}
		start := len(e.encoded)
		e.encode(ctx, child(slot), steps)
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
