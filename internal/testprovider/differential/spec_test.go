package differential

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
)

type shape string

const (
	text    shape = "string" // or a number, which the model holds as text
	object  shape = "object"
	list    shape = "list"
	set     shape = "set"
	mapping shape = "map"
)

// nameAttribute tells the objects of a list or set apart. No edit changes its meaning.
const nameAttribute = "name"

// spec is one part of a random schema: the resource, an attribute, a block, or
// the elements of a collection, which have no name.
type spec struct {
	name   string
	shape  shape
	block  bool
	traits []*trait

	parent, element *spec
	children        []*spec
}

func (s *spec) isRoot() bool { return s.parent == nil }

func (s *spec) isTopLevel() bool { return !s.isRoot() && s.parent.isRoot() }

func (s *spec) isAttribute() bool { return s.name != "" && !s.block }

// isFlat reports whether s is a string or a collection of strings.
func (s *spec) isFlat() bool { return s.shape == text || (s.element != nil && s.element.shape == text) }

// isUnordered reports whether the order of s's elements means nothing.
func (s *spec) isUnordered() bool { return s.shape == set || s.has(unordered) }

// has reports whether s has a trait of any of the tags.
func (s *spec) has(tags ...tag) bool {
	return slices.ContainsFunc(s.traits, func(t *trait) bool { return t.has(tags...) })
}

// within reports whether s, or something around it, has one of the tags.
func (s *spec) within(tags ...tag) bool {
	return s != nil && (s.has(tags...) || s.parent.within(tags...))
}

// holds reports whether s, or something inside it, has one of the tags.
func (s *spec) holds(tags ...tag) bool {
	return s.has(tags...) || slices.ContainsFunc(s.parts(), func(part *spec) bool { return part.holds(tags...) })
}

func (s *spec) parts() []*spec {
	if s.element != nil {
		return []*spec{s.element}
	}
	return s.children
}

// leader returns the sibling that a rule on s reads, which is the one before it, or nil if there is none.
func (s *spec) leader() *spec {
	if s.name == "" {
		return nil
	}
	i := slices.Index(s.parent.children, s)
	if i == 0 || s.parent.children[i-1].name == nameAttribute {
		return nil
	}
	return s.parent.children[i-1]
}

func (s *spec) toLeader() path.Expression {
	return path.MatchRelative().AtParent().AtName(s.leader().name)
}

// setsAround counts the sets that s lies in.
func (s *spec) setsAround() (count int) {
	for outer := s.parent; outer != nil; outer = outer.parent {
		if outer.shape == set {
			count++
		}
	}
	return count
}

// inCollection reports whether s is, or lies in, an element.
func (s *spec) inCollection() bool { return !s.isRoot() && (s.name == "" || s.parent.inCollection()) }

// lacksKeys reports whether a collection around s matches and has no keys.
func (s *spec) lacksKeys(match func(*spec) bool) bool {
	return !s.isRoot() && ((match(s.parent) && !s.parent.has(keyed)) || s.parent.lacksKeys(match))
}

// all returns s and all that is inside it, outermost first.
func (s *spec) all() []*spec {
	all := []*spec{s}
	for _, part := range s.parts() {
		all = append(all, part.all()...)
	}
	return all
}

// admits reports whether t may be the next trait of s.
func (s *spec) admits(t *trait, can abilities) bool {
	clashes := func(earlier *trait) bool { return earlier.has(t.excludes...) && !earlier.has(t.beside...) }
	return !slices.ContainsFunc(s.traits, clashes) && t.fits(s, can)
}

// couldBeDrawn reports whether each trait in the schema fits where it stands.
func (s *spec) couldBeDrawn(can abilities) bool {
	for _, part := range s.all() {
		own, fits := part.traits, true
		for i, t := range own {
			part.traits = own[:i]
			fits = fits && part.admits(t, can)
		}
		if part.traits = own; !fits {
			return false
		}
	}
	return true
}

// abilities say what may be drawn.
type abilities struct {
	// The oldest supported Terraform lacks these.
	WriteOnly, ImportBlocks, SettableInSets bool
	// Small asks for smaller schemas: the framework's time grows much faster than they do.
	Small bool
	// Supplies allows the traits of supplied_test.go.
	Supplies bool
	// Favored matches the names of traits and edits that every history may use.
	Favored *regexp.Regexp
}

// draws decides whether a history may use a trait or an edit.
func (can abilities) draws(r *rand.Rand, name string, percent int) bool {
	return r.IntN(100) < percent || can.Favored.MatchString(name)
}

// designer draws one schema. It uses only some of the traits, and those often, so
// that they meet.
type designer struct {
	r       *rand.Rand
	can     abilities
	palette []*trait
	budget  int
}

func drawSchema(r *rand.Rand, can abilities) *spec {
	d := designer{r: r, can: can, budget: pick(r, 2, 3, 4, 6, 9, 12)}
	if can.Small {
		d.budget = pick(r, 2, 3, 3, 4, 4, 5)
	}
	for i := range traits {
		if !can.Supplies && traits[i].has(supplied, resets, replacedBy) {
			continue
		}
		if can.draws(r, traits[i].name, traits[i].percent) {
			d.palette = append(d.palette, &traits[i])
		}
	}
	root := &spec{shape: object, block: true}
	d.addTraits(root)
	d.addChildren(root, 3)
	return root
}

func (d *designer) addTraits(s *spec) {
	for _, t := range d.paletteFor(s) {
		if s.admits(t, d.can) && (s.isRoot() || d.r.IntN(100) < t.density) {
			s.traits = append(s.traits, t)
		}
	}
}

func (d *designer) addChildren(s *spec, depth int) {
	inSequence := s.name == "" && !s.isRoot() && s.parent.shape != mapping
	if inSequence {
		name := &spec{name: nameAttribute, shape: text, parent: s}
		s.children = append(s.children, name)
		d.addTraits(name)
	}
	for i := range pick(d.r, 2, 3, 3) {
		if i == 0 || d.budget > 0 {
			d.addChild(s, string(rune('a'+i)), depth)
		}
	}
}

func (d *designer) addChild(parent *spec, name string, depth int) {
	d.budget--
	s := &spec{name: name, shape: pick(d.r, text, text, text, text, list, set, mapping), parent: parent}
	parent.children = append(parent.children, s)
	nests := depth > 0 && d.budget > 0 && !parent.has(emptyIsNull) && d.r.IntN(6) < depth
	if nests {
		s.shape = pick(d.r, object, list, list, list, set, mapping)
		s.block = parent.block && s.shape != mapping && oneIn(d.r, 3)
	}
	if leader := s.leader(); d.can.Supplies && !nests && leader != nil && leader.isPlainMap() {
		s.shape = mapping
	}
	inner := s
	if s.shape != text && s.shape != object {
		s.element = &spec{shape: text, block: s.block, parent: s}
		inner = s.element
	}
	if nests {
		inner.shape = object
	}
	d.addTraits(s)
	if nests {
		d.addChildren(inner, depth-1)
	}
}

// describe returns one line for s, and one for each attribute or block inside it.
func (s *spec) describe(indent string) string {
	words, inner := []string{string(s.shape)}, s
	if s.element != nil {
		words[0], inner = fmt.Sprintf("%s(%s)", s.shape, s.element.shape), s.element
	}
	if s.has(numeric) {
		words[0] = strings.Replace(words[0], string(text), "number", 1)
	}
	if s.block && !s.isRoot() {
		words[0] += " block"
	}
	for _, t := range s.traits {
		words = append(words, t.name)
	}
	var lines strings.Builder
	fmt.Fprintf(&lines, "%s%s\n", indent, strings.TrimPrefix(s.name+": ", ": ")+strings.Join(words, "; "))
	for _, child := range inner.children {
		lines.WriteString(child.describe(indent + "  "))
	}
	return lines.String()
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }
