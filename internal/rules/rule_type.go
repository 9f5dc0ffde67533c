package rules

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// byType compares by the semantic equality of a custom type. What that says in one direction only
// holds for an answer, as in the framework, and never in a plan: there it may be a real edit.
type byType struct {
	selfContained
	keyless
}

// ByType compares a value by its own type, and by those of its elements and of its type's parts.
func ByType(ctx context.Context, n *node) error {
	typed := n.withOwnEquality(ctx)
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case len(typed) == 0:
		return errors.New("needs a custom type that has a semantic equality, or a collection of one. " +
			"For any other type, use semequal.By or semequal.EqualWhen")
	case has[byType](typed[0]) && (n.Kind == schematree.Inner || n.Kind == schematree.Object):
		return errTwice // That of the attribute reaches here.
	}
	for _, at := range typed {
		_ = addOnce(at, byType{}) // A second one says nothing else.
	}
	return nil
}

// withOwnEquality returns n and its parts, short of other attributes, whose custom types have a semantic equality.
func (n *node) withOwnEquality(ctx context.Context) (found mask) {
	if n.Type == nil {
		return nil
	}
	switch value := n.Type.ValueType(ctx); value.(type) {
	case basetypes.Float32Value, basetypes.Float64Value: // These have one too, and are not custom.
	default:
		if customtype.EqualsOf(value) != nil {
			found = mask{n}
		}
	}
	for _, child := range n.children() {
		if child.Kind == schematree.Inner || child.Kind == schematree.Object {
			found = append(found, child.withOwnEquality(ctx)...)
		}
	}
	return found
}

func (byType) String() string   { return "ByType" }
func (byType) turn() turn       { return authors }
func (byType) excuses() excuses { return spelling | answered }

func (r byType) compare(s *spot, soFar verdict, allowed excuses) verdict {
	return s.compareBy(r.String(), byCustomType, answered, soFar, allowed)
}
