package rules_test

import (
	goflag "flag"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/randomschema"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// spec is a random schema. It has its own slow and obvious idea of what a value means.
type spec struct {
	kind                                string
	fold, emptyIsNull, unordered, keyed bool
	children                            []spec
}

var odds = randomschema.Odds{
	Depth: 3, Fewest: 2, Most: 2,
	Flat:   []randomschema.Shape{randomschema.Scalar, randomschema.Scalar, randomschema.List},
	Nested: []randomschema.Shape{randomschema.Object, randomschema.List, randomschema.Set, randomschema.Map},
}

// shrinking lets rapid shrink a schema.
type shrinking struct{ *rapid.T }

func (t shrinking) IntN(n int) int { return rapid.IntRange(0, n-1).Draw(t.T, "choice") }

// drawSpec gives a part, and all inside it, random rules.
func drawSpec(t *rapid.T, p *randomschema.Part) spec {
	s := spec{kind: string(p.Shape)}
	if p.Parts == nil {
		s.kind = map[randomschema.Shape]string{randomschema.Scalar: "text", randomschema.List: "strings"}[p.Shape]
	}
	for _, option := range []*bool{&s.fold, &s.emptyIsNull, &s.unordered, &s.keyed} {
		*option = rapid.Bool().Draw(t, "option")
	}
	for _, inner := range p.Parts {
		s.children = append(s.children, drawSpec(t, inner))
	}
	add := func(condition bool, rule semequal.Rule) {
		if condition {
			p.Validators = append(p.Validators, rule)
		}
	}
	var keys []string
	if s.keyed && p.Parts != nil {
		keys = []string{"c0"}
	}
	p.Optional = true
	add(s.emptyIsNull, semequal.EmptyIsNull())
	add(s.fold && p.Parts == nil, fold)
	add(s.fold && s.kind == "map", semequal.KeysBy(equiv.Fold()))
	add(s.reorders(), semequal.Unordered(keys...))
	return s
}

func (s spec) reorders() bool {
	return s.kind == "set" || s.unordered && (s.kind == "list" || s.kind == "strings")
}

func (s spec) element() spec {
	if s.kind == "strings" {
		return spec{kind: "text", fold: s.fold}
	}
	return spec{kind: "object", children: s.children}
}

func (s spec) part(name string) spec {
	if s.kind == "map" {
		return s.element()
	}
	return s.children[name[1]-'0']
}

func (s spec) meaning(v tftypes.Value) string {
	if v.IsNull() {
		return "null"
	}
	var parts []string
	for _, element := range tfvalue.Elements(v) {
		parts = append(parts, s.element().meaning(element))
	}
	for name, entry := range tfvalue.Entries(v) {
		if meaning := s.part(name).meaning(entry); meaning != "null" {
			parts = append(parts, s.word(name)+"="+meaning)
		}
	}
	if word := tfvalue.String(v); word != "" {
		parts = append(parts, s.word(word))
	}
	if s.reorders() || s.kind == "map" || s.kind == "object" {
		slices.Sort(parts)
	}
	if len(parts) == 0 && s.emptyIsNull {
		return "null"
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func (s spec) word(word string) string {
	if s.fold {
		return strings.ToLower(word)
	}
	return word
}

// draw returns a value. With few words, values often mean the same or nearly.
func (s spec) draw(t *rapid.T, typ tftypes.Type, nullable bool) tftypes.Value {
	if nullable && rapid.IntRange(0, 4).Draw(t, "null") == 4 {
		return tfvalue.Null(typ)
	}
	switch typ := typ.(type) {
	case tftypes.Object:
		entries := map[string]tftypes.Value{}
		for _, name := range []string{"c0", "c1"} {
			entries[name] = s.part(name).draw(t, typ.AttributeTypes[name], true)
		}
		return tftypes.NewValue(typ, entries)
	case tftypes.Map:
		entries := map[string]tftypes.Value{}
		for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"k", "l", "m"}), 0, 3, rapid.ID).Draw(t, "keys") {
			entries[key] = s.element().draw(t, typ.ElementType, false)
		}
		return tftypes.NewValue(typ, entries)
	case tftypes.List:
		return s.drawElements(t, typ, typ.ElementType)
	case tftypes.Set:
		return s.drawElements(t, typ, typ.ElementType)
	}
	return tftypes.NewValue(typ, rapid.SampledFrom([]string{"a", "A", "b", ""}).Draw(t, "word"))
}

func (s spec) drawElements(t *rapid.T, typ, element tftypes.Type) tftypes.Value {
	elements := []tftypes.Value{}
	for range rapid.IntRange(0, 3).Draw(t, "length") {
		if more := append(slices.Clone(elements), s.element().draw(t, element, false)); s.kind != "set" || tfvalue.Distinct(more) {
			elements = more
		}
	}
	return tftypes.NewValue(typ, elements)
}

// vary respells and reorders v as the rules allow, and now and then as they do not.
func (s spec) vary(t *rapid.T, v tftypes.Value) tftypes.Value {
	rarely := func() bool { return rapid.IntRange(0, 9).Draw(t, "rarely") == 5 }
	switch {
	case rarely():
		return s.draw(t, v.Type(), s.emptyIsNull)
	case v.IsNull() || s.meaning(v) == "null" && rapid.Bool().Draw(t, "unset"):
		return tfvalue.Null(v.Type())
	case s.kind == "text" && (s.fold || rarely()):
		return tftypes.NewValue(v.Type(), strings.ToUpper(tfvalue.String(v)))
	case s.kind == "text":
		return v
	case s.kind == "object" || s.kind == "map":
		return s.varyEntries(t, v, s.kind == "map" && (s.fold || rarely()))
	}
	elements := []tftypes.Value{}
	for _, element := range tfvalue.Elements(v) {
		elements = append(elements, s.element().vary(t, element))
	}
	if s.reorders() || rarely() {
		elements = append([]tftypes.Value{}, rapid.Permutation(elements).Draw(t, "order")...)
	}
	if s.kind == "set" && !tfvalue.Distinct(elements) {
		return v
	}
	return tftypes.NewValue(v.Type(), elements)
}

func (s spec) varyEntries(t *rapid.T, v tftypes.Value, respellKeys bool) tftypes.Value {
	entries := map[string]tftypes.Value{}
	for _, name := range []string{"c0", "c1", "k", "l", "m"} {
		if entry, ok := tfvalue.Entries(v)[name]; ok && respellKeys {
			entries[strings.ToUpper(name)] = s.part(name).vary(t, entry)
		} else if ok {
			entries[name] = s.part(name).vary(t, entry)
		}
	}
	return tftypes.NewValue(v.Type(), entries)
}

func TestValueThatDiffersIsNeverKept(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1500"} {
		if f := goflag.Lookup(name); f.Value.String() == f.DefValue {
			require.NoError(t, f.Value.Set(value))
		}
	}
	var same, different int
	rapid.Check(t, func(t *rapid.T) {
		part := randomschema.Draw(shrinking{t}, odds).Parts[1] // The first is always flat.
		s := drawSpec(t, part)
		d := drive(t, schema.Schema{Attributes: attributes{"v": part.Attribute()}})
		resource := func(v tftypes.Value) tftypes.Value { return tftypes.NewValue(d.typ, map[string]tftypes.Value{"v": v}) }
		wrote := s.draw(t, d.typ.(tftypes.Object).AttributeTypes["v"], true)
		got := s.vary(t, wrote)

		state := tfvalue.Entries(d.read(resource(wrote), resource(got)))["v"]
		require.Empty(t, d.diags)
		require.Equal(t, s.meaning(got), s.meaning(state), "state must mean what the API holds")
		plan, _ := d.plan(resource(wrote), resource(got))
		planned := tfvalue.Entries(plan)["v"]
		require.Equal(t, s.meaning(got), s.meaning(planned), "the plan must mean what is configured")
		if s.meaning(wrote) != s.meaning(got) {
			different++
			require.False(t, d.quiet, "a real edit must be sent")
			return
		}
		same++
		d.same(wrote, state, "the user's spelling")
		require.True(t, d.quiet || tfvalue.Equal(wrote, planned), "an empty plan or a quiet update")
	})
	t.Logf("%d pairs meant the same, and %d did not", same, different)
	require.Positive(t, min(same, different))
}
