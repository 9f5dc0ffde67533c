package rules

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// sides says what the two values of a tree of spots are. The walks go by it, and no rule does.
type sides struct {
	ctx      context.Context
	provider hook.Provider
	kind     sidesKind
	// pairBy is what may differ between two elements that are paired as meaning the same.
	pairBy excuses
	// defaults says what ServerDefault knows. Without it, that rule says nothing.
	defaults defaultsKnown

	// phase is the call that has just answered, if have is an answer.
	phase Phase

	// written has the nodes at which state holds the user's own spelling.
	written positions
	// unknowns is set in a plan whose configuration has unknown values.
	unknowns *unknowns
	// outlook is set once the framework has shown what it plans for computed attributes.
	outlook *outlook
}

// A sidesKind decides what a null or an unknown in want stands for. [sides.leavesOpen] has that in one place.
type sidesKind int

const (
	// twoValues are compared as they are. Nothing is left open, and an unknown is like nothing else.
	twoValues sidesKind = iota
	// wantAndAnswer has the API's answer as have. An unknown in want stands for any value.
	wantAndAnswer
	// configAndResult has a configuration as want, and as have something that came from it. An
	// unknown stands for any value, and so does a computed attribute that is left out.
	configAndResult
	// configAndState has the prior state as have, and a configuration or a plan as want. A computed
	// attribute that is left out stands for its Default, or for any value. So does a computed unknown.
	configAndState
	// configAndStateForReplacing also pairs the elements that are left by what could force a replacement.
	configAndStateForReplacing
)

func (k sidesKind) plans() bool { return k >= configAndState }

// as returns sides of another kind for the same call.
func (s sides) as(kind sidesKind, pairBy excuses) *sides {
	s.kind, s.pairBy, s.defaults = kind, pairBy, nil
	if !kind.plans() {
		s.written = nil
	}
	return &s
}

// answering returns the sides on which have is the API's answer.
func (s sides) answering(phase Phase, defaults defaultsKnown) *sides {
	answer := s.as(wantAndAnswer, anAnswer)
	answer.phase, answer.defaults = phase, defaults
	if phase == AfterImport {
		// The user has written nothing yet, so nothing can be said to be ignored or added.
		answer.pairBy &^= ignored | added
	}
	return answer
}

// root returns the tree of two values at a node.
func (s *sides) root(n *node, want, have tftypes.Value) *spot {
	root := &spot{node: n, sides: s, slot: tfvalue.Named(n.Name), from: tfvalue.Named(n.Name)}
	return root.holding(want, have)
}

// means reports whether two values at a node are equal, whatever lies around them.
func (s *sides) means(n *node, want, have tftypes.Value) bool {
	return s.as(twoValues, equalValues).root(n, want, have).agrees(equalValues, nil)
}

// leavesOpen reports whether want says nothing about the value at n, so that any value will do.
func (s *sides) leavesOpen(n *node, want tftypes.Value) bool {
	switch {
	case n.WriteOnly:
		return true
	case s.kind == wantAndAnswer:
		return !want.IsKnown() || (n.Computed && want.IsNull() && (s.phase == AfterImport || s.phase == AfterDataRead))
	case s.kind == configAndResult && !want.IsKnown():
		return true
	case s.kind == twoValues || !n.Computed:
		return false
	case !want.IsKnown():
		return !s.unknowns.at(n)
	}
	return want.IsNull() && (n.fallback == nil || !s.kind.plans())
}

// openNodes adds to found each node that want leaves open somewhere. With unknownToo, an unknown
// argument counts as open.
func (s *sides) openNodes(found mask, n *node, want tftypes.Value, unknownToo bool) mask {
	switch {
	case found.has(n):
	case s.leavesOpen(n, want), unknownToo && !want.IsKnown(), s.pairBy.covers(added) && n.leftOut(want):
		found = append(found, n)
	case !n.primitive():
		for slot, part := range tfvalue.Parts(want) {
			found = s.openNodes(found, n.child(slot), part, unknownToo)
		}
	}
	return found
}

// Phase says which call has just returned.
type Phase int

// The phases. Plan time has none.
const (
	AfterCreate Phase = iota + 1
	AfterUpdate
	AfterRead
	AfterImport
	AfterDataRead
)

func (p Phase) wrote() bool { return p == AfterCreate || p == AfterUpdate }

// names returns what a message calls want and have.
func (s *sides) names() [2]string {
	if s.kind == wantAndAnswer {
		return [2]string{"the value that was planned or stored", "the value that the API returned"}
	}
	return [2]string{"the configured value", "the value in state"}
}
