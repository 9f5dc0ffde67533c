package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// createOnly makes a value matter only when its object is made.
type createOnly struct {
	selfContained
	keyless
}

// CreateOnly makes a value matter only when its object is made.
func CreateOnly(_ context.Context, n *node) error {
	if n.dataSource {
		return errors.New("is about creating, which a data source never does. Use semequal.NotReturned")
	}
	return n.ignore(func(attribute *node) { attribute.add(createOnly{}) })
}

func (createOnly) String() string   { return "CreateOnly" }
func (createOnly) turn() turn       { return first }
func (createOnly) excuses() excuses { return ignored }

func (r createOnly) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if !allowed.covers(ignored) {
		return soFar
	}
	return s.keep(soFar, r.String(), ignored, s.completed(allowed))
}

// ignoredWhen makes a value mean nothing while one of its conditions holds.
type ignoredWhen struct {
	keyless
	conditions []condition
}

// A condition holds while the other attribute has one of the values.
type condition struct {
	other  reference
	values []tftypes.Value
}

// IgnoredWhen makes a value mean nothing while another attribute has one of some values.
func IgnoredWhen(expression path.Expression, values []attr.Value) Installer {
	return func(ctx context.Context, n *node) error {
		other, err := n.refer(expression)
		switch {
		case err != nil:
			return err
		case other.node != other.target:
			return fmt.Errorf("has the path %s, which runs over a collection. Name one attribute", expression)
		case slices.Contains(other.node.Lineage(), n.Node) || slices.Contains(n.Lineage(), other.node.Node):
			return fmt.Errorf("has the path %s, which lies inside the attribute or around it. Name another", expression)
		case len(values) == 0:
			return hook.Refusal(errors.New("names no value. Give each value under which the API ignores the attribute"))
		}
		when := condition{other: *other}
		for _, value := range values {
			raw, err := other.node.literal(ctx, value)
			if err != nil {
				return err
			}
			when.values = append(when.values, raw)
		}
		mark := func(below *node) {
			own := when
			own.other.up += len(below.Lineage()) - len(n.Lineage())
			if !has[*ignoredWhen](below) {
				below.add(&ignoredWhen{})
			}
			r, _ := ruleOf[*ignoredWhen](below)
			r.conditions = append(r.conditions, own)
		}
		// The API may also drop the blocks that it ignores, or add some.
		for below := range n.All() {
			if below.Kind == schematree.Block {
				mark(n.tree[below])
			}
		}
		return n.ignore(mark)
	}
}

func (*ignoredWhen) String() string   { return "IgnoredWhen" }
func (*ignoredWhen) turn() turn       { return first }
func (*ignoredWhen) excuses() excuses { return ignored | beside }

// compare needs a condition to hold on both sides. If it begins or ends with this edit, the value still
// counts.
func (r *ignoredWhen) compare(s *spot, soFar verdict, allowed excuses) verdict {
	// Where both sides have as many blocks, their attributes decide.
	if !allowed.covers(ignored) || (s.Kind == schematree.Block && tfvalue.Size(s.want) == tfvalue.Size(s.have)) {
		return soFar
	}
	found := r.evaluate(s)
	if by := ignored | found.needs; found.inHave && found.inWant == yes && allowed.covers(by) {
		return s.keep(soFar, r.String(), by, s.completed(allowed))
	}
	return soFar
}

// shift looks for a condition that ends. The API has never seen the stored value, so it must be sent.
func (r *ignoredWhen) shift(s *spot, _ tftypes.Value) shift {
	switch found := r.evaluate(s); {
	case !found.inHave:
		return shift{lapses: found.inWant != no}
	case found.inWant != yes && s.Kind != schematree.Block:
		return shift{cause: found.cause, instead: s.unlike(s.want)}
	}
	return shift{}
}

// A certainty is the answer to a question about values that may be unknown.
type certainty int

const (
	no certainty = iota
	maybe
	yes
)

// An evaluation says on which sides a condition holds.
type evaluation struct {
	inHave bool
	inWant certainty
	needs  excuses
	// cause is the attribute that has made a condition end, or may.
	cause *reading
}

// evaluate judges each other attribute under its own rules. None of those ignores a value there,
// so two conditions cannot rest on each other.
func (r *ignoredWhen) evaluate(s *spot) (found evaluation) {
	for _, when := range r.conditions {
		other := s.read(&when.other)
		listed := func(side tftypes.Value) certainty {
			switch {
			case !side.IsFullyKnown():
				return maybe
			case slices.ContainsFunc(when.values, func(v tftypes.Value) bool { return s.means(other.node, v, side) }):
				return yes
			}
			return no
		}
		inHave, inWant := listed(other.have) == yes, listed(other.want)
		if inWant > found.inWant || (inHave && found.inWant == no) {
			found.cause = &other
		}
		found.inHave, found.inWant, found.needs = found.inHave || inHave, max(found.inWant, inWant), found.needs|other.needs
	}
	return found
}

// ignore calls mark for n or, in a block or element, for each attribute inside: a plan must have
// the configured blocks and elements.
func (n *node) ignore(mark func(attribute *node)) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case n.onlyComputed():
		return errors.New("needs an attribute that can be configured. " +
			"For one that is only Computed, use computed.Stable")
	case n.Kind != schematree.Block && n.Kind != schematree.Object:
		mark(n)
		return nil
	}
	for _, child := range n.children() {
		if !child.onlyComputed() && !child.WriteOnly {
			if err := child.ignore(mark); err != nil {
				return err
			}
		}
	}
	return nil
}
