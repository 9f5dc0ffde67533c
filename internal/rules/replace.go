package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Aligning hides from RequiresReplace what surely means nothing. Three things are left:
//
//   - A difference that may mean nothing, such as the API's own spelling after an import. It
//     is sent if it can be, and replaces nothing.
//   - Elements that have moved. An edit replaces only if it does in the stored order too, since
//     that is all the first plan can go by while an element is unknown.
//   - A value that comes to count. Terraform ignores a path whose value stays the same, so it
//     is given that of the attribute which the rule reads.
//
// We cannot see into an author's modifiers, so we ask the framework what it would plan.

// replacing returns an answer that asks for a replacement only if one is needed, and its request.
func (p *plan) replacing(request hook.Request, answer hook.Response) (hook.Request, hook.Response) {
	forcing := p.nodesOf(answer.Replace)
	if causes := p.shiftsThatReplace(forcing); len(causes) > 0 {
		answer.Replace = causes
		return request, answer
	}
	// A path stays a suspect only while each further question fails to clear it.
	suspects := p.realChanges(p.aligned.value, answer)
	if len(suspects) > 0 && p.aligned.changed {
		suspects = p.alsoAsStored(request, answer, suspects)
	}
	// The framework alone would have replaced, if it asked for that or was shown other values.
	spared := len(answer.Replace) > 0 || p.aligned.changed || request.Config != p.original.Config
	answer.Replace = nil
	if len(suspects) > 0 {
		request, answer = p.doubting(request, answer, suspects)
	}
	if len(answer.Replace) == 0 && spared {
		answer.Replace = p.hiddenByUnknown(request)
	}
	if len(answer.Replace) == 0 && (spared || p.unknowns != nil) && !answer.Result.Same(request.Prior) {
		answer = p.openingNewElements(answer)
	}
	if len(answer.Replace) == 0 {
		p.notes = append(p.notes, p.warningsOfShifts(forcing)...)
	}
	return request, answer
}

// doubting asks whether suspects would force a replacement if state held the API's own spelling.
// If they would not and nothing else is to be sent, the update is quiet.
func (p *plan) doubting(
	request hook.Request, answer hook.Response, suspects []*tftypes.AttributePath,
) (hook.Request, hook.Response) {
	doubtful := p.withDoubts(answer)
	trialRequest := p.withPrior(request, doubtful.value)
	trial := p.call.WhatIf(trialRequest)
	if trial.Failed || trial.Deferred || len(p.realChanges(doubtful.value, trial)) > 0 {
		answer.Replace = suspects
		return request, answer
	}
	doubts := slices.DeleteFunc(doubtful.excused(), func(n note) bool { return (nothingToSend | learned).covers(n.by) })
	forcing := p.nodesOf(suspects)
	decisive := slices.DeleteFunc(slices.Clone(doubts), func(n note) bool { return !forcing.touches(n.at) })
	// A doubt about an attribute that can change in place is put right by sending it.
	sent := len(decisive) < len(doubts)
	if len(decisive) == 0 {
		decisive = doubts // They reached RequiresReplace through another attribute.
	}
	p.notes = slices.Concat(p.notes, warningsOfDoubts(decisive), warningsOfUnread(doubts))
	if !sent && trial.Result.Same(trialRequest.Prior) {
		p.aligned.verdict, p.aligned.prior, trial.Replace = doubtful, doubtful.value, nil
		return trialRequest, trial
	}
	// Update does not expect a computed attribute that it cannot change to be unknown.
	for _, suspect := range suspects {
		_, at := p.schema.follow(suspect)
		planned, _ := tfvalue.At(answer.Result.Get(), at)
		config, _ := tfvalue.At(request.Config.Get(), at)
		if known, found := tfvalue.At(trial.Result.Get(), at); found && !planned.IsKnown() && config.IsNull() {
			answer.Result.Set(tfvalue.Put(answer.Result.Get(), at.Steps(), known))
		}
	}
	return request, answer
}

// withDoubts compares state with the framework's answer, and gives each doubt its benefit.
func (p *plan) withDoubts(answer hook.Response) verdict {
	s, state := p.as(configAndStateForReplacing, perhapsNoEdit), p.call.State.Get()
	s.defaults = defaultsInState{recall(p.schema, p.call.PriorPrivate, p.call.State)}
	return s.root(p.schema, answer.Result.Get(), state).compare(perhapsNoEdit)
}

// shiftsThatReplace returns the paths of the attributes whose change makes a value count that
// forces a replacement.
func (p *plan) shiftsThatReplace(forcing nodeSet) (causes []*tftypes.AttributePath) {
	for _, found := range p.aligned.shifts {
		at := tftypes.NewAttributePath().WithAttributeName(found.cause.topName())
		if found.cause.want.IsFullyKnown() && forcing.touches(found.at) && !slices.ContainsFunc(causes, at.Equal) {
			causes = append(causes, at)
		}
	}
	return causes
}

type nodeSet map[*schematree.Node]bool

// touches reports whether one of the nodes lies at, above or below a spot.
func (s nodeSet) touches(at *spot) bool {
	return at.Touches(func(n *schematree.Node) bool { return s[n] })
}

// nodesOf returns the nodes that paths lead to, or the sets that they lead into.
func (p *plan) nodesOf(paths []*tftypes.AttributePath) nodeSet {
	nodes := nodeSet{}
	for _, at := range paths {
		if n, _ := p.schema.follow(at); n != nil {
			nodes[n.Node] = true
		}
	}
	return nodes
}

// alsoAsStored returns the paths that force a replacement against the prior state as it is
// stored, in the top-level attributes that suspects lead into.
func (p *plan) alsoAsStored(
	request hook.Request, answer hook.Response, suspects []*tftypes.AttributePath,
) []*tftypes.AttributePath {
	state := p.call.State.Get()
	answer.Replace = suspects
	if p.aligned.used.any(order) {
		answer = p.call.WhatIf(p.withPrior(request, state))
	}
	if answer.Failed || answer.Deferred {
		return suspects
	}
	top := func(at *tftypes.AttributePath) tfvalue.Slot { return append(slotsOf(at), tfvalue.Slot{})[0] }
	suspected := map[tfvalue.Slot]bool{}
	for _, at := range suspects {
		suspected[top(at)] = true
	}
	return slices.DeleteFunc(p.realChanges(state, answer), func(at *tftypes.AttributePath) bool {
		return !suspected[top(at)]
	})
}

// hiddenByUnknown makes up for a fault of the framework, which runs no plan modifier inside an
// unknown value. If one there asks for a replacement in the second plan, the apply fails. Where
// the framework alone would replace for some respelling, and so escape that, we replace too.
func (p *plan) hiddenByUnknown(request hook.Request) (paths []*tftypes.AttributePath) {
	if p.unknowns == nil {
		return nil
	}
	opened, changed := p.schema.withOpened(request.Prior.Get(), request.Config.Get())
	if !changed || !p.frameworkReplaces() {
		return nil
	}
	for _, at := range p.realChanges(p.aligned.value, p.call.WhatIf(p.withConfig(request, opened))) {
		if len(at.Steps()) > 0 {
			paths = append(paths, tftypes.NewAttributePathWithSteps(at.Steps()[:1]))
		}
	}
	return paths
}

// frameworkReplaces reports whether the resource would be replaced without the rules.
func (p *plan) frameworkReplaces() bool {
	stock := p.call.WhatIf(p.original)
	return core.Replaces(p.schema.Node, p.call.State.Get(), stock.Result.Get(), stock.Replace)
}

// withOpened returns config with parts in each unknown value that has plan modifiers inside:
// those that prior has, all unknown.
func (n *node) withOpened(prior, config tftypes.Value) (tftypes.Value, bool) {
	if !n.Nested() || !slices.ContainsFunc(n.children(), func(c *node) bool { return c.Holds(guarded) }) {
		return config, false
	}
	whole := config
	switch {
	case config.IsKnown():
	case len(n.attributes) > 0:
		whole = objectOf(n.Raw, tfvalue.Unknown)
	case tfvalue.Size(prior) > 0:
		whole, _ = tfvalue.Rewrite(prior, func(tfvalue.Slot, tftypes.Value) (tftypes.Value, bool) {
			return tfvalue.Unknown(n.element.Raw), true
		})
	case n.isMap():
		whole = tftypes.NewValue(n.Raw, map[string]tftypes.Value{"": tfvalue.Unknown(n.element.Raw)})
	default:
		whole = tftypes.NewValue(n.Raw, []tftypes.Value{tfvalue.Unknown(n.element.Raw)})
	}
	whole, below := tfvalue.Rewrite(whole, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return n.child(slot).withOpened(tfvalue.Part(prior, slot), part)
	})
	return whole, below || !config.IsKnown()
}

// realChanges returns an answer's paths that force a replacement, less those at which the
// plan means what a prior state does.
func (p *plan) realChanges(prior tftypes.Value, answer hook.Response) []*tftypes.AttributePath {
	if len(answer.Replace) == 0 {
		return nil
	}
	tree := p.as(twoValues, noRealEdit).root(p.schema, answer.Result.Get(), prior)
	verdicts := map[string]bool{} // Every path into a set comes to the same question.
	return slices.DeleteFunc(slices.Clone(answer.Replace), func(at *tftypes.AttributePath) bool {
		n, at := p.schema.follow(at)
		unchanged, judged := verdicts[at.String()]
		if !judged && n != nil && n != p.schema && !n.WriteOnly {
			_, inPrior := tfvalue.At(tree.have, at)
			_, inPlan := tfvalue.At(tree.want, at)
			target := tree.at(slotsOf(at)...)
			unchanged = tfvalue.Equal(target.want, target.have) || (inPrior && inPlan && target.agrees(noRealEdit, nil))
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
