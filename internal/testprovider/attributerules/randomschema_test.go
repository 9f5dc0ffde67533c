package attributerules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/randomschema"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type shape string

const (
	text, textList, textSet, textMap            shape = "text", "texts", "text-set", "text-map"
	serverSet, settable, defaulted, learned     shape = "computed", "optional+computed", "default", "server-default"
	oneObject, objectList, objectSet, objectMap shape = "object", "list", "set", "map"
)

// spec is one part of a random schema. Each object's first child is "name",
// which tells the elements of a collection apart.
type spec struct {
	name  string
	shape shape
	drawn randomschema.Shape

	block, fold, emptyIsNull, unordered, keyed, replaces bool

	children []*spec
}

// room says what may stand at a place. Without any rules, Terraform and the
// framework already fail on a computed attribute in a set within a set, and on a
// default that shares a set with anything else that is computed. An old
// Terraform also fails on what is optional and computed in a set.
type room struct {
	inSet, computed, defaults, old bool
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

var odds = randomschema.Odds{
	Depth: 2, Fewest: 3, Most: 3, Blocks: true,
	Flat: append(slices.Repeat([]randomschema.Shape{randomschema.Scalar}, 6), randomschema.List, randomschema.Set, randomschema.Map),
	Nested: slices.Repeat([]randomschema.Shape{
		randomschema.Object, randomschema.List, randomschema.List, randomschema.Set, randomschema.Map,
	}, 2),
}

var flatShapes = map[randomschema.Shape]shape{randomschema.List: textList, randomschema.Set: textSet, randomschema.Map: textMap}

func randomSpecs(seed uint64, count int, old bool) []*spec {
	r, specs := rand.New(rand.NewPCG(seed, 0)), make([]*spec, count)
	for i := range specs {
		specs[i] = &spec{name: fmt.Sprint("random", i), shape: oneObject, block: true, drawn: randomschema.Object}
		specs[i].addChildren(r, randomschema.Draw(r, odds), room{computed: true, defaults: true, old: old})
	}
	return specs
}

func (in room) scalar(r *rand.Rand) shape {
	shapes := []shape{text, text, learned}
	if in.computed {
		shapes = append(shapes, serverSet)
	}
	if in.computed && (!in.old || !in.inSet) {
		shapes = append(shapes, settable)
	}
	if in.defaults {
		shapes = append(shapes, defaulted)
	}
	return pick(r, shapes...)
}

func randomSpec(r *rand.Rand, name string, p *randomschema.Part, in room) *spec {
	s := &spec{
		name: name, shape: shape(p.Shape), drawn: p.Shape, block: p.Block,
		fold: !oneIn(r, 4), emptyIsNull: oneIn(r, 3), unordered: !oneIn(r, 4), keyed: oneIn(r, 2), replaces: oneIn(r, 6),
	}
	switch {
	case p.Parts != nil:
		s.emptyIsNull = s.emptyIsNull && !s.block && s.shape != oneObject
		s.addChildren(r, p, in)
	case p.Shape != randomschema.Scalar:
		s.shape = flatShapes[p.Shape]
	default:
		s.shape = in.scalar(r)
		s.emptyIsNull, s.replaces = s.emptyIsNull && s.shape == text, s.replaces && s.shape == text
	}
	return s
}

func (s *spec) addChildren(r *rand.Rand, p *randomschema.Part, in room) {
	s.children = []*spec{{name: "name", shape: text, drawn: randomschema.Scalar, fold: s.fold, replaces: s.replaces}}
	if s.shape == objectSet {
		in.computed = in.computed && !in.inSet
		if in.computed && in.defaults && oneIn(r, 3) {
			s.children = append(s.children, &spec{name: "d", shape: defaulted, drawn: randomschema.Scalar, fold: true})
			in.computed = false
		}
		in.inSet, in.defaults = true, false
	}
	for i, name := range []string{"a", "b"} {
		s.children = append(s.children, randomSpec(r, name, p.Parts[i+1], in))
	}
}

func (s *spec) isList() bool { return s.shape == textList || s.shape == objectList }

func (s *spec) isMap() bool { return s.shape == textMap || s.shape == objectMap }

// reorders reports whether the order of s's elements means nothing.
func (s *spec) reorders() bool {
	return s.shape == textSet || s.shape == objectSet || s.isList() && s.unordered
}

func (s *spec) rules() (rules []semequal.Rule) {
	add := func(condition bool, rule semequal.Rule) {
		if condition {
			rules = append(rules, rule)
		}
	}
	keyed := s.keyed && s.children != nil
	add(s.fold && s.children == nil, fold)
	add(s.emptyIsNull, empty)
	add(s.shape == learned, semequal.ServerDefaultOnPut())
	add(s.reorders() && keyed, byName)
	add(s.reorders() && !keyed, semequal.Unordered())
	add(s.isMap() && s.fold, semequal.KeysBy(equiv.Fold()))
	return rules
}

func (s *spec) resource(k kit) provider.Document {
	own := s.part(k).Schema()
	own.Attributes["etag"] = fromAPI
	return document(s.name, own.Attributes, own.Blocks)
}

func (s *spec) part(k kit) *randomschema.Part {
	p := &randomschema.Part{
		Name: s.name, Shape: s.drawn, Block: s.block,
		Optional: s.shape != serverSet, Computed: s.shape == serverSet || s.shape == settable || s.shape == defaulted,
	}
	for _, rule := range s.rules() {
		if k == ruled {
			p.Validators = append(p.Validators, rule)
		}
	}
	if s.shape == defaulted {
		p.Default = stringdefault.StaticString(theDefault)
	}
	if s.replaces && s.shape == text {
		p.Modifiers = []any{randomschema.RequiresReplace}
	}
	for _, child := range s.children {
		p.Parts = append(p.Parts, child.part(k))
	}
	return p
}

// String describes the schema, for a failure's message.
func (s *spec) String() string {
	words := []string{s.name + ":", string(s.shape)}
	if s.block {
		words = append(words, "block")
	}
	if s.replaces && s.shape == text {
		words = append(words, "replaces")
	}
	for _, rule := range s.rules() {
		declaration, _ := hook.DeclarationOf(rule)
		words = append(words, strings.TrimPrefix(declaration.Name, "semequal."))
	}
	if s.keyed && s.reorders() && s.children != nil {
		words = append(words, "keyed")
	}
	return fmt.Sprint("(", strings.Join(words, " "), s.children, ")")
}
