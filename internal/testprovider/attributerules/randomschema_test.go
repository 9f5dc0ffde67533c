package attributerules

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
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

	block, fold, emptyIsNull, unordered, keyed, replaces bool

	children []*spec
}

// room says what may stand at a place. Without any rules, Terraform and the
// framework already fail on a computed attribute in a set within a set, and on a
// default that shares a set with anything else that is computed. An old
// Terraform also fails on what is optional and computed in a set.
type room struct {
	depth                                  int
	blocks, inSet, computed, defaults, old bool
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

func randomSpecs(seed uint64, count int, old bool) []*spec {
	r, specs := rand.New(rand.NewPCG(seed, 0)), make([]*spec, count)
	for i := range specs {
		specs[i] = &spec{name: fmt.Sprint("random", i), shape: oneObject, block: true}
		specs[i].addChildren(r, room{depth: 3, blocks: true, computed: true, defaults: true, old: old})
	}
	return specs
}

func randomSpec(r *rand.Rand, name string, in room) *spec {
	shapes := []shape{text, text, learned, textList, textSet, textMap}
	if in.computed {
		shapes = append(shapes, serverSet)
	}
	if in.computed && (!in.old || !in.inSet) {
		shapes = append(shapes, settable)
	}
	if in.defaults {
		shapes = append(shapes, defaulted)
	}
	for range in.depth {
		shapes = append(shapes, oneObject, objectList, objectList, objectSet, objectMap)
	}
	s := &spec{
		name: name, shape: pick(r, shapes...),
		fold: !oneIn(r, 4), emptyIsNull: oneIn(r, 3), unordered: !oneIn(r, 4), keyed: oneIn(r, 2), replaces: oneIn(r, 6),
	}
	switch s.shape {
	case oneObject, objectList, objectSet, objectMap:
		s.block = in.blocks && s.shape != objectMap && oneIn(r, 2)
		s.emptyIsNull = s.emptyIsNull && !s.block && s.shape != oneObject
		s.addChildren(r, in)
	case serverSet, settable, defaulted, learned:
		s.emptyIsNull, s.replaces = false, false
	}
	return s
}

func (s *spec) addChildren(r *rand.Rand, in room) {
	in.depth, in.blocks = in.depth-1, s.block
	s.children = []*spec{{name: "name", shape: text, fold: s.fold, replaces: s.replaces}}
	if s.shape == objectSet {
		if in.computed = in.computed && !in.inSet; in.computed && in.defaults && oneIn(r, 3) {
			s.children, in.computed = append(s.children, &spec{name: "d", shape: defaulted, fold: true}), false
		}
		in.inSet, in.defaults = true, false
	}
	for _, name := range []string{"a", "b"} {
		s.children = append(s.children, randomSpec(r, name, in))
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
	own, ownBlocks := s.parts(k)
	own["etag"] = fromAPI
	return document(s.name, own, ownBlocks)
}

func (s *spec) parts(k kit) (attributes, blocks) {
	own, ownBlocks := attributes{}, blocks{}
	for _, child := range s.children {
		inner, innerBlocks := child.parts(k)
		name, rules := child.name, child.rules()
		switch {
		case child.block && child.shape == objectList:
			ownBlocks[name] = k.blockList(inner, innerBlocks, rules...)
		case child.block && child.shape == objectSet:
			ownBlocks[name] = k.blockSet(inner, innerBlocks, rules...)
		case child.block:
			ownBlocks[name] = k.blockOne(inner, innerBlocks, rules...)
		default:
			own[name] = child.attribute(k, inner)
		}
	}
	return own, ownBlocks
}

func (s *spec) attribute(k kit, inner attributes) schema.Attribute {
	switch rules := s.rules(); s.shape {
	case oneObject:
		return k.object(inner, rules...)
	case objectList:
		return k.objectList(inner, rules...)
	case objectSet:
		return k.objectSet(inner, rules...)
	case objectMap:
		return k.objectMap(inner, rules...)
	case textList:
		return k.listOf(types.StringType, rules...)
	case textSet:
		return k.setOf(types.StringType, rules...)
	case textMap:
		return k.mapOf(types.StringType, rules...)
	}
	attribute := k.text(s.rules()...)
	attribute.Optional, attribute.Computed = s.shape != serverSet, s.shape != text && s.shape != learned
	if s.shape == defaulted {
		attribute.Default = stringdefault.StaticString(theDefault)
	}
	if s.replaces {
		attribute.PlanModifiers = replaces
	}
	return attribute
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
