package rules

import (
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// A plan that spares a resource on a doubt says so, and what to do if the user meant the edit.

const ifReplacing = "run Terraform with -replace and this resource's address."

// warningsOfDoubts tells where an edit may have been taken for the API's spelling.
func warningsOfDoubts(doubts []note) (warnings []note) {
	for _, d := range doubts {
		if d.by.any(oneWay|added) || d.by.covers(learned|doubted) || d.by.covers(unread|doubted) {
			warnings = append(warnings, d.at.warning("Update Planned Instead of a Replacement", "State holds a value "+
				"for %s that may be the API's own spelling of the configured one, or its default, as it is after an import "+
				"or an upgrade of the provider. So the resource is updated in place, although a change there replaces "+
				"it.\n\nIf you did change it, "+ifReplacing))
		}
	}
	return warnings
}

// warningsOfGiven tells of each value under NotReturned that state lacks and an answer gives.
func (p *plan) warningsOfGiven(answer hook.Response) []note {
	lacked := func(n *node) bool { return !p.written.has(n) && p.schema.count(p.call.State.Get(), n, isEmpty) > 0 }
	if !slices.ContainsFunc(p.schema.needing(unread), lacked) {
		return nil
	}
	return warningsOfUnread(p.withDoubts(answer).notes)
}

// warningsOfUnread tells where a configured value is taken on trust, since no read can show it.
func warningsOfUnread(doubts []note) (warnings []note) {
	for _, d := range doubts {
		if d.by == unread {
			warnings = append(warnings, d.at.warning("Value Could Not Be Imported", "The API never returns %s, so state "+
				"lacks it after an import, an upgrade of the provider or a drift, and it cannot be compared with the "+
				"configuration. This plan takes the configured value, and replaces nothing for it.\n\nIf the remote "+
				"object has another, and a change needs a new object, "+ifReplacing))
		}
	}
	return warnings
}

// warningsOfShifts tells of each value that forces a replacement if it comes to count. No plan can
// be right both if it does and if it does not, and a needless replacement loses more.
func (p *plan) warningsOfShifts(forcing nodeSet) (warnings []note) {
	for _, found := range p.aligned.shifts {
		if forcing.touches(found.at) && p.unknowns.at(found.cause.node) {
			warnings = append(warnings, found.at.warning("Replacement Depends on an Unknown Value", "What %s means "+
				"depends on %s, which is not known yet. This plan takes it to stay the same. If it changes, the resource "+
				"must be replaced, and Terraform stops with an inconsistent final plan before it touches the "+
				"resource.\n\nIf you expect it to change, "+ifReplacing, found.cause.node))
		}
	}
	return warnings
}
