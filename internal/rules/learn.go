package rules

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/serverdefault"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// learn returns the memory after a successful write. Its lessons are about the plan's places, each
// starting from that of its origin. notes has the answers that were taken for defaults.
func (h history) learn(
	root *node, planned tftypes.Value, notes []note, sent func(attribute string) bool, quiet bool,
) (_ *memory, warnings []note) {
	next := &memory{Lessons: map[string]lesson{}, Defaults: h.Defaults, Complete: true}
	root.eachDefault("$", planned, func(n *node, label string, v tftypes.Value) {
		// Under ignore_changes the write repeats what state held, which makes it no more the user's.
		if from, existed := h.origins[label]; !existed || from.seen || n.leavesOut(v) || sent(n.topName()) {
			unset := n.leavesOut(v)
			next.Lessons[label] = lesson{Unset: unset, Refused: quiet && unset && from.Refused, Default: from.Default}
		}
	})
	for _, answer := range notes {
		if answer.by != learned {
			continue
		}
		at := answer.at
		label := at.label(wantSide)
		switch h.teaching(at, h.origins[label]) {
		case refuses:
			next.Lessons[label] = lesson{Unset: true, Refused: true, Default: h.origins[label].Default}
			warnings = append(warnings, at.warning("Attribute May Not Have Been Unset", "The update sent no value for "+
				"%s, and the API answered with one that is not known to be its default, so the next plan shows it as a "+
				"difference.\n\nSet the attribute to the value that you want, or replace the resource."))
		case adopts:
			warnings = append(warnings, at.warning("Remote Value Taken as the Default", "The update sent no value for "+
				"%s, and the API holds one that it may have held before. That value is read as null from now on.\n\n"+
				"If it is not the API's default, set the attribute to the value that you want."))
			fallthrough
		default:
			next.Lessons[label] = lesson{Unset: true, Default: encodeDefault(at.node, at.have)}
		}
	}
	return next, warnings
}

// A teaching is what to make of the API's answer to a write that sent no value.
type teaching int

const (
	teaches teaching = iota
	// refuses is for an answer that may be a leftover, which an API that patches has kept.
	refuses
	// adopts is for such an answer about an object that was imported, or is older than the rule.
	// That could otherwise never converge.
	adopts
)

// teaching judges one answer. An API that patches keeps a value that a write leaves out, and to learn that one
// as the default would hide it for ever. So an answer teaches only if it cannot be such a leftover.
func (h history) teaching(at *spot, from origin) teaching {
	n, key := at.node, at.node.key(at.have)
	existed := from.value.Type() != nil && !from.guessed
	write := serverdefault.Write[string]{Echo: key, Fresh: !existed}
	if existed && !from.value.IsNull() {
		write.Prior = ptr.To(n.key(from.value))
	}
	declared, _ := ruleOf[serverDefault](n)
	removed, adopted, elsewhere := h.removedAs(at, at.have), existed && !from.seen, h.known[valueAt{n, key}]
	_, writtenBefore := h.Defaults[n.position]
	switch {
	case declared.writesReset, at.isLearned(from.lesson, at.have):
		return teaches
	case !existed && elsewhere && h.unpaired[n] && !h.unaccounted[n]:
		return teaches // Without keys, it may be an edit of the element that has taught this default.
	case removed == fromWrite, !adopted && !write.TeachesDefault():
		return refuses
	case elsewhere, write.TeachesDefault() && removed == 0 && !h.unaccounted[n]:
		return teaches
	case adopted || !writtenBefore:
		return adopts
	}
	return refuses
}

// withConfigured returns the memory with the values that a failed write has left in state as the user set them.
func withConfigured(m *memory, root *node, planned, result tftypes.Value) *memory {
	if m == nil {
		return nil
	}
	next, stored := &memory{Lessons: maps.Clone(m.Lessons), Defaults: m.Defaults}, map[string]tftypes.Value{}
	root.eachDefault("$", result, func(_ *node, label string, v tftypes.Value) { stored[label] = v })
	root.eachDefault("$", planned, func(n *node, label string, v tftypes.Value) {
		if !n.leavesOut(v) && tfvalue.Equal(v, stored[label]) {
			next.Lessons[label] = lesson{Default: m.Lessons[label].Default}
		}
	})
	return next
}

// holdsRemoved reports whether an answer still has a value that the write has removed.
func (h history) holdsRemoved(s *sides, root *node, got tftypes.Value) (found bool) {
	root.eachDefault("$", got, func(n *node, _ string, v tftypes.Value) {
		found = found || h.removedAs(s.root(n, v, v), v) == fromWrite
	})
	return found
}
