package rules

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// serverDefault reads as null the value that the API fills in. What that is, earlier writes have shown.
type serverDefault struct {
	selfContained
	keyless
	// writesReset says that a write resets all that it leaves out, so that no answer is a leftover.
	writesReset bool
}

// ServerDefault learns the value that stands for null.
func ServerDefault(writesReset bool) Installer {
	return func(_ context.Context, n *node) error {
		collectionBlock := n.Kind == schematree.Block && len(n.attributes) == 0
		switch {
		case n.dataSource:
			return errors.New("learns from writes, which a data source never makes. Use semequal.DefaultsTo")
		case n.Computed || n.Name == "" || collectionBlock || n.required():
			return errors.New("needs an attribute that is Optional and not Computed")
		}
		return addOnce(n, serverDefault{writesReset: writesReset})
	}
}

func (serverDefault) String() string   { return "ServerDefault" }
func (serverDefault) turn() turn       { return first }
func (serverDefault) excuses() excuses { return learned | doubted | slight }

// compare leaves the question to the sides, since a write, a read and a plan each know something else.
func (r serverDefault) compare(s *spot, soFar verdict, allowed excuses) verdict {
	if s.defaults == nil || !s.want.IsKnown() || !s.have.IsKnown() {
		return soFar
	}
	by := s.defaults.excuse(s)
	if by == 0 || !allowed.covers(by) {
		return soFar
	}
	if s.leavesOut(s.want) || s.have.IsNull() {
		return s.keep(soFar, r.String(), by, s.want)
	}
	v := s.keep(soFar, r.String(), by, tfvalue.Null(s.Raw))
	v.same = false // A value that had drifted is back at the default.
	return v
}

// leavesOut reports whether a write of v sends no value.
func (n *node) leavesOut(v tftypes.Value) bool {
	return v.IsNull() || (has[emptyIsNull](n) && isEmpty(v))
}

// defaultsKnown says under which excuse a value at a spot is the API's default, or none.
type defaultsKnown interface{ excuse(*spot) excuses }

// defaultsToLearn is for the answer to a write. Terraform accepts no other result than the planned
// null, so any answer will do. What is then not learned shows as drift at the next read.
type defaultsToLearn struct{}

func (defaultsToLearn) excuse(s *spot) excuses {
	return onlyIf(s.leavesOut(s.want) && !s.leavesOut(s.have) && s.label(wantSide) != "", learned)
}

// defaultsRemembered is for the answer to a read.
type defaultsRemembered struct{ *memory }

func (d defaultsRemembered) excuse(s *spot) excuses {
	l := d.Lessons[s.label(wantSide)]
	return onlyIf((s.leavesOut(s.want) || l.Unset) && !s.have.IsNull() && s.isLearned(l, s.have), learned)
}

// defaultsInState is for the prior state in a plan.
type defaultsInState struct{ *memory }

func (d defaultsInState) excuse(s *spot) excuses {
	l, seen := d.Lessons[s.label(haveSide)]
	switch {
	case s.have.IsNull():
		// The configuration spells out the default, which then no longer follows the API's.
		return onlyIf(l.Unset && !l.Refused && s.isLearned(l, s.want), learned|slight)
	case !s.leavesOut(s.want):
		return 0
	case !seen:
		return learned | doubted // We have never written here, so this may be the default.
	}
	return onlyIf(l.Unset && s.isLearned(l, s.have), learned)
}

func onlyIf(condition bool, by excuses) excuses {
	if condition {
		return by
	}
	return 0
}

// isLearned reports whether v is a lesson's default, under the other rules at s.
func (s *spot) isLearned(l lesson, v tftypes.Value) bool {
	known, found := decodeDefault(s.node, l.Default)
	if !found {
		return false
	}
	again := s.with(known, v)
	again.standsIn = true
	return again.agrees(equalValues, nil)
}
