package differential

import (
	"iter"
	"maps"
	"slices"
)

// shrink takes from a history all that it can while fails still holds.
func shrink(h *history, fails func(*history) bool) *history {
	for shrunk := true; shrunk; {
		shrunk = false
		// The candidates before a success have just failed, so the search goes on from there.
		for skip, more := 0, true; more; {
			more = false
			seen := 0
			for candidate := range h.smaller() {
				if seen++; seen > skip && candidate.couldBeDrawn() && fails(candidate) {
					h, skip, more, shrunk = candidate, seen-1, true, true
					break
				}
			}
		}
	}
	return h
}

func (h *history) couldBeDrawn() bool {
	for i, s := range h.steps {
		late := len(s.withoutLateReplacement(h.schema, h.steps[:i]).unknown) < len(s.unknown)
		if late || (len(s.drifts) > 0 && (i == 0 || !refreshes(i))) || (i == 0 && s.imports != noImport) {
			return false
		}
	}
	return len(h.steps) > 0 && h.schema.couldBeDrawn(everything)
}

// clone returns a copy whose schema and list of steps may be changed. It has no names of edits, which may not hold for it.
func (h *history) clone() *history {
	c := *h
	c.schema, c.steps = h.schema.part().spec(nil), slices.Clone(h.steps)
	for i := range c.steps {
		c.steps[i].edits = nil
	}
	return &c
}

// smaller yields the histories that lack one thing, the largest things first.
func (h *history) smaller() iter.Seq[*history] {
	return func(yield func(*history) bool) {
		for _, cut := range slices.Concat(h.stepCuts(), h.schemaCuts(), h.markCuts(), h.valueCuts()) {
			c := h.clone()
			if cut(c); !yield(c) {
				return
			}
		}
	}
}

func (h *history) stepCuts() (cuts []func(*history)) {
	for i := range slices.Backward(h.steps) {
		cuts = append(cuts, func(c *history) { c.steps = slices.Delete(c.steps, i, i+1) })
	}
	return cuts
}

func (h *history) schemaCuts() (cuts []func(*history)) {
	var traitCuts []func(*history)
	for i, s := range h.schema.all() {
		if s.name != "" && s.name != nameAttribute && len(s.parent.children) > 1 {
			cuts = append(cuts, func(c *history) { c.cutPart(c.schema.all()[i]) })
		}
		for j, t := range s.traits {
			if t.has(numeric) { // Its words would not be numbers.
				continue
			}
			traitCuts = append(traitCuts, func(c *history) {
				part := c.schema.all()[i]
				part.traits = slices.Delete(part.traits, j, j+1)
			})
		}
	}
	return append(cuts, traitCuts...)
}

func (h *history) cutPart(cut *spec) {
	for i, s := range h.steps {
		inside := func(address string) bool {
			return slices.ContainsFunc(h.steps, func(other step) bool {
				return len(h.schema.at(other.config).find(func(at place) bool {
					return at.address == address && slices.Contains(cut.all(), at.spec)
				})) > 0
			})
		}
		h.steps[i].ignored = slices.DeleteFunc(slices.Clone(s.ignored), inside)
	}
	cut.parent.children = slices.DeleteFunc(cut.parent.children, func(s *spec) bool { return s == cut })
	for i, s := range h.steps {
		h.steps[i].config = h.schema.at(s.config).rewrite(func(at place) any {
			if at.spec != cut.parent {
				return at.value
			}
			return editEntries(at.value, func(m entries) { delete(m, cut.name) })
		})
	}
}

func (h *history) markCuts() (cuts []func(*history)) {
	for i, s := range h.steps {
		add := func(cut func(*step)) { cuts = append(cuts, func(c *history) { cut(&c.steps[i]) }) }
		if s.imports != noImport {
			add(func(s *step) { s.imports = noImport })
		}
		if len(s.sensitive) > 0 {
			add(func(s *step) { s.sensitive = nil })
		}
		for j := range s.drifts {
			add(func(s *step) { s.drifts = slices.Delete(slices.Clone(s.drifts), j, j+1) })
		}
		for j := range s.ignored {
			add(func(s *step) { s.ignored = slices.Delete(slices.Clone(s.ignored), j, j+1) })
		}
		for _, identity := range sortedKeys(s.unknown) {
			add(func(s *step) {
				s.unknown = maps.Clone(s.unknown)
				delete(s.unknown, identity)
			})
		}
	}
	return cuts
}

// valueCuts take an element or an attribute's value out of every step.
func (h *history) valueCuts() (cuts []func(*history)) {
	identities := entries{}
	for _, s := range h.steps {
		maps.Copy(identities, h.schema.at(s.config).byIdentity(func(at place) bool {
			return !at.isRoot() && at.name != nameAttribute
		}))
	}
	for _, identity := range sortedKeys(identities) {
		cuts = append(cuts, func(c *history) {
			for i, s := range c.steps {
				c.steps[i].config = c.schema.at(s.config).rewrite(func(at place) any {
					if at.identity == identity && at.name != "" {
						return nil
					}
					return at.withoutMember(identity)
				})
			}
		})
	}
	return cuts
}
