// Package randomschema makes schemas for tests. [Draw] chooses what lies inside what. A test
// then fills in the fields of each [Part] that it is about, and [Part.Schema] builds the result.
package randomschema

import (
	"fmt"
	"iter"

	"github.com/hashicorp/terraform-plugin-framework/attr"
)

// A Shape says how many values a part holds.
type Shape string

// The shapes.
const (
	Scalar Shape = "scalar"
	Object Shape = "object"
	List   Shape = "list"
	Set    Shape = "set"
	Map    Shape = "map"
)

// A Part is a resource, an attribute or a block.
type Part struct {
	Name  string
	Shape Shape
	Block bool
	// Parts are those of the object, or of each element. A part without any is flat.
	Parts []*Part

	// Leaf is the type of a scalar, or of a flat collection's elements. It may be that of an
	// int64, a number or any string, and nil is the plain string.
	Leaf attr.Type
	// Default is a scalar's, of the framework's type for that.
	Default any

	Required, Optional, Computed, Sensitive, WriteOnly bool
	Deprecation                                        string

	// Each of these is of the framework's type for the part, or else a [Modifier].
	Validators, Modifiers []any
	// These are for each object in a nested collection.
	ElementValidators, ElementModifiers []any
}

// All yields the parts inside p, outermost first.
func (p *Part) All() iter.Seq[*Part] {
	return func(yield func(*Part) bool) { p.visit(yield) }
}

func (p *Part) visit(yield func(*Part) bool) bool {
	for _, inner := range p.Parts {
		if !yield(inner) || !inner.visit(yield) {
			return false
		}
	}
	return true
}

// Odds say what may be drawn. A shape that is listed twice comes twice as often.
type Odds struct {
	// Depth is how many levels of objects may lie below the resource.
	Depth int
	// Each object has from Fewest to Most parts.
	Fewest, Most int
	Flat, Nested []Shape
	// Blocks makes half of the nested parts blocks, where they can be.
	Blocks bool
}

// A Source is a *rand.Rand, or a library that can shrink what it has drawn.
type Source interface{ IntN(n int) int }

// Draw returns a resource. The parts of each object are named c0, c1 and so on, and the first is flat.
func Draw(r Source, odds Odds) *Part {
	root := &Part{Shape: Object, Block: true}
	odds.fill(r, root, odds.Depth)
	return root
}

func (odds Odds) fill(r Source, parent *Part, depth int) {
	for i := range odds.Fewest + r.IntN(odds.Most-odds.Fewest+1) {
		p := &Part{Name: fmt.Sprint("c", i)}
		parent.Parts = append(parent.Parts, p)
		choices := len(odds.Flat)
		if i > 0 && depth > 0 {
			choices += len(odds.Nested)
		}
		choice := r.IntN(choices)
		if choice < len(odds.Flat) {
			p.Shape = odds.Flat[choice]
			continue
		}
		p.Shape = odds.Nested[choice-len(odds.Flat)]
		// The framework has no map of blocks, and no block inside an attribute.
		p.Block = odds.Blocks && parent.Block && p.Shape != Map && r.IntN(2) == 0
		odds.fill(r, p, depth-1)
	}
}
