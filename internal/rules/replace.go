package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Some differences mean nothing, and yet cannot be settled: null against empty, a new
// order, or the API's own spelling in state after an import. The framework sees an edit,
// and may plan a replacement. The edit can reach RequiresReplace in many ways: directly,
// by shifting a list's elements, or by making a computed sibling unknown. Nor can we see
// into an author's modifiers. So we ask the framework a second question, the trial:
//
//	"If state already held these spellings, what would you plan?"
//
// If that needs no replacement, the first plan goes to Terraform as an update in place.
// If it is empty, the update has nothing to send, and the resource's Update is skipped.

// replacement is what a plan keeps between its first answer and the trial's.
type replacement struct {
	tried   bool
	request hook.Request
	answer  hook.Response
	// suspects are the first answer's paths that force a replacement and do not mean what state does.
	suspects []*tftypes.AttributePath
	// doubts are the places at which the trial takes state for the API's own spelling.
	doubts []*place
	// idle is the plan, if it turned out to have nothing to send.
	idle *hook.Value
}

// askWithoutSpellings sets up the trial, if the framework has planned a replacement, or if
// elements have shifted under its plan modifiers.
func (p *plan) askWithoutSpellings() bool {
	call := p.call
	if !p.findShifts() && !call.Replaces(p.root.Node) {
		return false
	}
	p.request, p.answer, p.suspects = call.Request, call.Response, p.realChanges()

	prior := call.Prior.Get()
	var aligned outcome
	if aligned, p.doubts = p.align(); aligned.changed {
		call.Prior.Set(aligned.value)
		p.proposeAgain(prior, aligned.value)
	}
	p.tried = true
	return true
}

// align returns the prior state in the plan's spelling and order, and the places at which
// that rests on a doubt.
func (p *plan) align() (outcome, []*place) {
	c, private := p.quietly().in(aligning), p.call.PriorPrivate
	prior, planned := p.call.Prior.Get(), p.call.Result.Get()
	c.written, c.imported = recallPositions(private.Get(writtenKey)), recallPositions(private.Get(importedKey))
	if p.root.learns {
		c.memory = c.recall(p.root, private, prior)
		c.trace(p.root, prior, planned)
	}
	aligned := c.mergeObject(placeOf(p.root), planned, prior)
	return aligned, c.report.doubts
}

// reconsiderReplacement reads the trial's answer, and goes back to the first plan.
func (p *plan) reconsiderReplacement() {
	call := p.call
	trial, empty := call.Result.Get(), call.Updating() && tfvalue.Equal(call.Prior.Get(), call.Result.Get())
	// Without suspects the trial has no say. It matches elements as far as they are known,
	// and so might say otherwise in the second plan, where an update must stay one.
	needed := len(p.suspects) > 0 && (!call.Updating() || len(p.realChanges()) > 0)
	answered := call.Updating()

	call.Request, call.Response = p.request, p.answer
	if needed {
		call.Replace = p.suspects
		return
	}
	replaced := call.Replaces(p.root.Node)
	if answered {
		p.mendShifts(trial)
	}
	// Update does not expect an attribute that it cannot change to be unknown.
	for _, suspect := range p.suspects {
		_, at := p.root.follow(suspect)
		planned, _ := tfvalue.At(call.Result.Get(), at)
		config, _ := tfvalue.At(call.Config.Get(), at)
		if known, found := tfvalue.At(trial, at); found && !planned.IsKnown() && config.IsNull() {
			call.Result.Set(tfvalue.Put(call.Result.Get(), at.Steps(), known))
		}
	}
	// A doubt about an attribute that can change in place is put right by sending it.
	if sent := p.warnOfDoubts(); replaced && empty && !sent {
		// Nothing computed will change, and an unknown would replace whatever refers to it.
		call.Result.Set(p.root.completed(call.Result.Get(), trial))
		p.idle = new(call.Result)
	}
	call.Replace = nil
}

// warnOfDoubts tells the user where an edit may have been taken for the API's spelling.
// It reports whether any doubt is about an attribute that forced no replacement.
func (p *plan) warnOfDoubts() (changeable bool) {
	forcing := map[*schematree.Node]bool{}
	for _, suspect := range p.suspects {
		if n, _ := p.root.follow(suspect); n != nil {
			forcing[n.Node] = true
		}
	}
	decisive := slices.DeleteFunc(slices.Clone(p.doubts), func(at *place) bool {
		return !at.Touches(func(n *schematree.Node) bool { return forcing[n] })
	})
	changeable = len(decisive) < len(p.doubts)
	if len(decisive) == 0 && len(p.suspects) > 0 {
		decisive = p.doubts // They reached RequiresReplace through another attribute.
	}
	p.warnOfGiven(p.doubts)
	for _, at := range decisive {
		if p.notImported(at) {
			continue
		}
		p.report.warn(at, "Update Planned Instead of a Replacement", "State holds a value for %s that may be the "+
			"API's own spelling of the configured one, or its default, as it is after an import or an upgrade of the "+
			"provider. So the resource is updated in place, although a change there replaces it.\n\n"+
			"If you did change it, run Terraform with -replace and this resource's address.")
	}
	return changeable
}

// standsIn reports whether the final plan is still the one that had nothing to send.
func (p *plan) standsIn() bool { return p.idle != nil && p.idle.Same(p.call.Result) }

// realChanges returns the call's paths that force a replacement, less those at which
// the plan means what the prior state does.
func (p *plan) realChanges() []*tftypes.AttributePath {
	c, root := p.quietly().in(judging), placeOf(p.root)
	root.wrote, root.got = p.call.Prior.Get(), p.call.Result.Get()
	verdicts := map[string]bool{} // Every path into a set comes to the same question.
	return slices.DeleteFunc(slices.Clone(p.call.Replace), func(at *tftypes.AttributePath) bool {
		n, at := p.root.follow(at)
		unchanged, judged := verdicts[at.String()]
		if !judged && n != nil && n != p.root && !n.WriteOnly {
			_, inPrior := tfvalue.At(root.wrote, at)
			_, inPlan := tfvalue.At(root.got, at)
			target := root.down(slotsOf(at))
			unchanged = inPrior && inPlan && c.agree(target, target.wrote, target.got)
			verdicts[at.String()] = unchanged
		}
		return unchanged
	})
}

// slotsOf returns the slots of a path that leads into no set.
func slotsOf(p *tftypes.AttributePath) (slots []tfvalue.Slot) {
	for _, step := range p.Steps() {
		slots = append(slots, tfvalue.SlotOf(tftypes.Value{}, step))
	}
	return slots
}

// follow goes along p up to the first set or write-only attribute, and returns
// where that is. The node is nil if p leaves the schema.
func (n *node) follow(p *tftypes.AttributePath) (*node, *tftypes.AttributePath) {
	for i, step := range p.Steps() {
		if n == nil || n.WriteOnly || n.isSet() {
			return n, tftypes.NewAttributePathWithSteps(p.Steps()[:i])
		}
		name, _ := step.(tftypes.AttributeName)
		n = n.child(tfvalue.Named(string(name)))
	}
	return n, p
}
