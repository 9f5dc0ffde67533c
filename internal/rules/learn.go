package rules

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/serverdefault"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// beginLearning prepares for the merge after a successful write. From here on the
// lessons are about the plan's places, each starting from that of its origin.
func (c comparer) beginLearning(root *node, planned tftypes.Value, sent func(attribute string) bool) {
	m := c.memory
	m.lessons, m.learning = map[string]lesson{}, true
	c.visitDefaults(placeOf(root), planned, func(at *place, v tftypes.Value) {
		// Under ignore_changes the write repeats what state held, which makes it no more the user's.
		if from, existed := m.origins[at.label]; !existed || from.seen || v.IsNull() || sent(at.top().Name) {
			m.lessons[at.label] = lesson{Unset: v.IsNull(), Default: from.Default}
		}
	})
}

// rememberConfigured notes the values that a failed write has left in state as the user set them.
func (c comparer) rememberConfigured(root *node, planned, result tftypes.Value) {
	stored := map[string]tftypes.Value{}
	c.visitDefaults(placeOf(root), result, func(at *place, v tftypes.Value) { stored[at.label] = v })
	c.visitDefaults(placeOf(root), planned, func(at *place, v tftypes.Value) {
		if !v.IsNull() && tfvalue.Equal(v, stored[at.label]) {
			c.memory.lessons[at.label] = lesson{Default: c.memory.lessons[at.label].Default}
		}
	})
}

// isServerDefault reports whether got is to be read as null.
func (c comparer) isServerDefault(at *place, wrote, got tftypes.Value) bool {
	if !at.serverDefault || at.label == "" || got.IsNull() {
		return false
	}
	switch {
	case c.mode == aligning && c.lenient && wrote.IsNull():
		from, existed := c.memory.origins[at.label]
		// Without a write, an element may not be traced, since state has the API's spelling of its key.
		if _, written := c.memory.defaults[at.node]; !from.seen && (existed || !written) {
			c.doubt(at, maybeTheAPIs)
			return true
		}
		return from.Unset && c.isLearned(at, from.lesson, got)
	case c.mode != accepting:
		return false
	case !c.memory.learning:
		known := c.memory.lessons[at.label]
		return (wrote.IsNull() || known.Unset) && c.isLearned(at, known, got)
	case wrote.IsNull():
		// Terraform accepts no other result. What is not learned shows as drift at the next read.
		c.learn(at, got)
		return true
	}
	return false
}

func (c comparer) isLearned(at *place, l lesson, v tftypes.Value) bool {
	learned, ok := decodeDefault(at.node, l.Default)
	return ok && c.strictly().agree(at, learned, v)
}

// learn decides whether the API's answer to a write that sent no value is its default.
// It is not if it may be a leftover, which an API that patches has kept.
func (c comparer) learn(at *place, echo tftypes.Value) {
	m, key := c.memory, c.key(at.node, echo, nil)
	from, existed := m.origins[at.label]
	existed = existed && !from.guessed
	write := serverdefault.Write[string]{Echo: key, Fresh: !existed}
	if existed && !from.value.IsNull() {
		write.Prior = new(c.key(at.node, from.value, nil))
	}
	removed := c.removedAs(at.node, echo)
	_, writtenBefore := m.defaults[at.node]

	learned := lesson{Unset: true, Default: encodeDefault(at.node, echo)}
	switch adopted := existed && !from.seen; {
	case at.writesReset, c.isLearned(at, from.lesson, echo):
	case !existed && c.learnedElsewhere(at.node, key) && !m.unaccounted[at.node] && m.unpaired[at.node]:
		// Without keys, it may be an edit of the element that has taught this default.
	case removed == fromWrite, !adopted && !write.TeachesDefault():
		learned = c.refuse(at, from.lesson)
	case write.TeachesDefault() && removed == 0 && !m.unaccounted[at.node]:
	case c.learnedElsewhere(at.node, key):
	case adopted || !writtenBefore:
		// The object was imported, or is older than the rule. Without this it could never converge.
		c.report.warn(at, "Remote Value Taken as the Default", "The update sent no value for %s, "+
			"and the API holds one that it may have held before. That value is read as null from now on.\n\n"+
			"If it is not the API's default, set the attribute to the value that you want.")
	default:
		learned = c.refuse(at, from.lesson)
	}
	m.lessons[at.label] = learned
}

func (c comparer) refuse(at *place, old lesson) lesson {
	c.report.warn(at, "Attribute May Not Have Been Unset", "The update sent no value for %s, and the API "+
		"answered with one that is not known to be its default, so the next plan shows it as a difference.\n\n"+
		"Set the attribute to the value that you want, or replace the resource.")
	return lesson{Unset: true, Refused: true, Default: old.Default}
}

// learnedElsewhere reports whether an earlier write has taught a value as the default at this position.
func (c comparer) learnedElsewhere(n *node, key string) bool {
	m := c.memory
	if m.defaultKeys == nil {
		m.defaultKeys = map[valueAt]bool{}
		for position, defaults := range m.defaults {
			for _, encoded := range defaults {
				if value, ok := decodeDefault(position, encoded); ok {
					m.defaultKeys[valueAt{position, c.key(position, value, nil)}] = true
				}
			}
		}
	}
	return m.defaultKeys[valueAt{n, key}]
}

// holdsRemoved reports whether an answer still has a value that the write has removed.
func (c comparer) holdsRemoved(root *node, got tftypes.Value) (found bool) {
	if root.learns {
		c.visitDefaults(placeOf(root), got, func(at *place, v tftypes.Value) {
			found = found || c.removedAs(at.node, v) == fromWrite
		})
	}
	return found
}
