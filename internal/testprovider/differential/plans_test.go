package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/zclconf/go-cty/cty"
)

// choicesPerStep is how many choices of unknown parts are tried on one state and configuration.
const choicesPerStep = 6

// Terraform plans again during the apply, in another process, and demands that the first plan still holds.
// The states are those that a history goes through.
func TestFirstPlanHoldsWhateverIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counts, failures := totals{}, shortlist{}
		can := everything
		can.Small = true
		for _, h := range chosenHistories(can, 130) {
			if broken, v := tryUnknowns(h, counts); v != nil {
				counts["cases failed: "+v.kind]++
				failures.add(t, broken, v, judgePlans)
			}
		}
		counts.log(t)
		if counts["cases that stock breaks too"] > 2+counts["cases"]/50 {
			t.Error("stock breaks too many cases, so the test shows little")
		}
	})
}

// tryUnknowns returns the first case that fails, as a history whose last step has the unknowns.
func tryUnknowns(h *history, counts totals) (*history, *verdict) {
	r := rand.New(rand.NewPCG(h.seed, ^uint64(h.number)))
	ours := newSimulator(declared, h)
	for i, st := range h.steps {
		if ours.prepare(i) != nil {
			break
		}
		c := planCase{ours: ours}
		for _, choice := range h.unknownChoices(r, i) {
			counts["cases"]++
			switch v := c.judge(choice); {
			case v == nil:
			case v.isFault:
				broken := h.clone()
				broken.steps = append(broken.steps[:i], choice)
				return broken, v
			default:
				counts["cases that stock breaks too"]++
			}
		}
		if ours.advance(st) != nil {
			break
		}
	}
	return nil, nil
}

// unknownChoices returns a step as it was drawn, and with other parts unknown: mostly one or two.
func (h *history) unknownChoices(r *rand.Rand, i int) []step {
	st := h.steps[i]
	choices := []step{st}
	parts := h.schema.at(st.config).find(func(at place) bool { return !at.isRoot() && at.canBeUnknown() })
	for n := 1; n < choicesPerStep && len(parts) > 0 && (i > 0 || n < 2); n++ {
		st.unknown = map[string]bool{}
		for range pick(r, 1, 1, 1, 2, 2, 3, len(parts)/2+1) {
			st.unknown[pick(r, parts...).identity] = true
		}
		st = st.withoutLateReplacement(h.schema, h.steps[:i])
		if !slices.ContainsFunc(choices, func(other step) bool { return slices.Equal(marked(other.unknown), marked(st.unknown)) }) {
			choices = append(choices, st)
		}
	}
	return choices
}

// advance applies a prepared step with nothing unknown.
func (s *simulator) advance(st step) error {
	config := s.config(st, nowhere)
	c, err := s.plan(s.state, s.private, config, st.ignored)
	if err != nil || c.action == "" {
		return err
	}
	if c.action == "replace" {
		s.store(cty.NullVal(s.typ), nil)
		s.api.stored, s.api.shown = nil, nil
	}
	return s.write(c, config)
}

// judgePlans judges the last step of a history.
func judgePlans(h *history) *verdict {
	ours, last := newSimulator(declared, h), len(h.steps)-1
	for i, st := range h.steps[:last] {
		if ours.prepare(i) != nil || ours.advance(st) != nil {
			return nil
		}
	}
	if ours.prepare(last) != nil || ours.validate(ours.config(h.steps[last], nowhere)) != nil {
		return nil
	}
	return (&planCase{ours: ours}).judge(h.steps[last])
}

// A planCase is a state and a configuration.
type planCase struct {
	ours *simulator
	// second holds our second plans, which do not depend on what was unknown, by the action of the first.
	second map[string]change
}

// judge blames us for a broken property, unless the framework breaks it on the same inputs.
func (c *planCase) judge(st step) *verdict {
	broken, detail := c.twoPlans(c.ours, st)
	if broken == "" {
		return nil
	}
	plain := newSimulator(stock, c.ours.history)
	plain.state, plain.private, plain.current = c.ours.state, c.ours.private, c.ours.current
	if same, _ := (&planCase{}).twoPlans(plain, st); same == broken {
		return dropped(stockFails)
	}
	return fault(broken, "%s\n  prior state: %s\n  private:     %s", detail, show(c.ours.state), privateKeys(c.ours.private))
}

// twoPlans returns the property that a side breaks, or nothing.
func (c *planCase) twoPlans(s *simulator, st step) (broken, detail string) {
	first, err := s.plan(s.state, s.private, s.config(st, st.hides), st.ignored)
	if err != nil {
		return "the first plan is not valid", err.Error()
	}
	if first.action == "" { // Terraform does not plan again.
		return "", ""
	}
	second, known := c.second[first.action]
	if !known {
		if second, err = s.planAgain(first.action, s.config(st, nowhere), st.ignored); err != nil {
			return "the second plan is not valid", err.Error()
		}
		if c.second == nil {
			c.second = map[string]change{}
		}
		c.second[first.action] = second
	}
	if err = s.contradiction(first, second); err == nil {
		return "", ""
	}
	detail = fmt.Sprintf("%v\n  first plan:  %s %s\n  second plan: %s %s",
		err, first.action, show(first.planned), second.action, show(second.planned))
	if second.action == "replace" {
		return "an update becomes a replacement", detail
	}
	return "the second plan contradicts the first", detail
}

// privateKeys prints the library's private state, whose values the framework keeps in base64.
func privateKeys(private []byte) string {
	if len(private) == 0 {
		return "none"
	}
	return fmt.Sprintf("%s", decode[map[string][]byte](private))
}
