package rules

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/plannote"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform plans again during the apply, with the unknown values filled in, and fails
// if a value that the first plan knew has changed. A collection that is partly unknown
// cannot be settled in the first plan, so it must not be in the second, although it may
// then equal the stored one. Nothing in the protocol tells the two plans apart. So the
// first leaves a note of where it settled, and the second settles nowhere else.
//
// The first plan is the same with a note as without. Losing one therefore breaks only
// the applies that need it.

// note is what one plan tells the next. It holds no value.
type note struct {
	Version int `json:"version"`
	// Settled has, for each attribute that was partly unknown, the addresses at which it was settled.
	Settled map[string][]string `json:"settled"`
	// Unshifted names the partly unknown attributes in which plan modifiers' values stand (shift.go).
	Unshifted []string `json:"unshifted,omitempty"`
}

// notes is the store of one plan or apply.
type notes struct {
	plannote.Store
	// refreshed says that a resource has been read, which never happens during an apply.
	refreshed atomic.Bool
}

// noteName returns the name of the note about a resource, from its prior state.
func (r resource) noteName(prior tftypes.Value) string {
	identity := tfvalue.Join(r.typeName, tfvalue.Key(r.root.withoutSecrets(prior)))
	return fmt.Sprintf("%x.json", sha256.Sum256([]byte(identity)))
}

func (n *node) withoutSecrets(v tftypes.Value) tftypes.Value {
	switch {
	case n.Sensitive:
		return tfvalue.Null(v.Type())
	case !n.Nested():
		return v
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withoutSecrets(part), true
	})
	return v
}

// followNote binds the plan to the note about its resource, if this may be a second plan.
func (p *plan) followNote() {
	if p.notes.Empty() {
		return
	}
	name := p.noteName(p.prior)
	if p.notes.refreshed.Load() || !p.argumentsKnown {
		p.notes.Remove(name) // This is a first plan, so the note is of one that was never applied.
		return
	}
	var found note
	if json.Unmarshal(p.notes.Load(name), &found) != nil || found.Version != 1 {
		return
	}
	p.ledger.bound, p.leftAlone = map[string]map[string]bool{}, found.Unshifted
	for attribute, addresses := range found.Settled {
		p.ledger.bound[attribute] = map[string]bool{}
		for _, address := range addresses {
			p.ledger.bound[attribute][address] = true
		}
	}
}

// leaveNote tells the second plan where this one has settled, if that could differ.
// A replacement needs no note, since it is planned again without a prior state.
func (p *plan) leaveNote() {
	if p.ledger.bound != nil && tfvalue.Equal(p.prior, p.call.Result.Get()) {
		p.notes.Remove(p.noteName(p.prior)) // No apply will follow that could remove it.
	}
	left := note{Version: 1, Settled: map[string][]string{}}
	var undecided []*node
	for _, attribute := range p.root.attributes {
		prior, settled := tfvalue.Child(p.prior, attribute.Name), tfvalue.Child(p.settled, attribute.Name)
		if slices.Contains(p.ledger.blind, attribute.Node) ||
			p.quietly().in(foreseeing).undecided(attribute, prior, settled) {
			left.Settled[attribute.Name], undecided = []string{}, append(undecided, attribute)
		}
	}
	for _, attribute := range p.unshifted {
		left.Unshifted, undecided = append(left.Unshifted, attribute.Name), append(undecided, attribute)
	}
	if len(undecided) == 0 || p.call.Replaces(p.root.Node) {
		return
	}
	for _, m := range p.ledger.moves {
		if addresses, ok := left.Settled[m.at.top().Name]; ok {
			left.Settled[m.at.top().Name] = append(addresses, p.ledger.address(m.at))
		}
	}
	if encoded, _ := json.Marshal(left); p.notes.Save(p.noteName(p.prior), encoded) { // Strings always encode.
		return
	}
	for _, attribute := range undecided {
		p.report.warn(placeOf(attribute), "Apply May Need Repeating", "%s is partly unknown, or depends on something "+
			"unknown, and the rest is written otherwise than in state. The provider cannot leave itself a note of that, "+
			"since %s is off or Terraform's data directory cannot be written. If the whole turns out to mean the same, "+
			"Terraform reports an inconsistent final plan and leaves this resource as it is.\n\nIf it does, apply again.",
			plannote.Switch)
	}
}

// undecided reports whether a known part of settled might yet be settled otherwise, once
// the unknown parts are known. It errs towards yes, which costs only a file.
func (c comparer) undecided(n *node, prior, settled tftypes.Value) bool {
	if !n.active || n.WriteOnly || !tfvalue.Present(prior) || !tfvalue.Present(settled) || settled.IsFullyKnown() {
		return false
	}
	// Nothing in such an element is settled until it is known which stored one it is.
	unidentified := n.remembers && n.Name == "" && n.Parent.Raw.Is(tftypes.List{})
	if matched := n.unordered || n.isSet(); matched && n.defaults {
		return true // Which element a Default is compared with is still open.
	} else if (matched || n.whole || unidentified) && !c.agreeLiterally(n, settled, prior) {
		// Sets can shrink, types can change and funcs can say anything, so those cannot be foreseen.
		unforeseeable := func(below *node) bool {
			return below.isSet() || below.dynamic() || below.looksAround || len(below.equalities) > 0
		}
		if matched || unforeseeable(n) || len(n.find(unforeseeable)) > 0 || c.agree(placeOf(n), settled, prior) {
			return true
		}
	}
	if !n.Nested() || n.isSet() {
		return false
	}
	for slot, part := range tfvalue.Parts(settled) {
		if c.undecided(n.child(slot), tfvalue.Part(prior, slot), part) {
			return true
		}
	}
	return false
}
