package differential

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
)

// choicesPerStep is how many choices of unknown parts are tried on one state and configuration.
const choicesPerStep = 6

// Terraform plans again during the apply, in another process, and demands that the first plan still holds.
// The states are those that a history goes through.
func TestFirstPlanHoldsWhateverIsUnknown(t *testing.T) {
	harness.Once(t)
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
	ours := newSimulation(declared, h)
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
func (s *simulation) advance(st step) error {
	config := s.config(st, nowhere)
	c, err := s.Plan(context.Background(), s.state, config, st.ignored)
	if err != nil || c.Action == "" {
		return err
	}
	if c.Action == simulator.Replace {
		s.state = s.Absent()
		s.api.stored, s.api.shown = nil, nil
	}
	return s.write(c.Object, config)
}

// judgePlans judges the last step of a history.
func judgePlans(h *history) *verdict {
	ours, last := newSimulation(declared, h), len(h.steps)-1
	for i, st := range h.steps[:last] {
		if ours.prepare(i) != nil || ours.advance(st) != nil {
			return nil
		}
	}
	if ours.prepare(last) != nil || ours.Validate(context.Background(), ours.config(h.steps[last], nowhere)) != nil {
		return nil
	}
	return (&planCase{ours: ours}).judge(h.steps[last])
}

// A planCase is a state and a configuration.
type planCase struct {
	ours *simulation
	// second holds our second plans, which do not depend on what was unknown, by the action of the first.
	second map[string]simulator.Change
}

// judge blames us for a broken property, unless the framework breaks it on the same inputs.
func (c *planCase) judge(st step) *verdict {
	broken, detail := c.twoPlans(c.ours, st)
	if broken == "" {
		return nil
	}
	plain := newSimulation(stock, c.ours.history)
	plain.state, plain.current = c.ours.state, c.ours.current
	if same, _ := (&planCase{}).twoPlans(plain, st); same == broken {
		return dropped(stockFails)
	}
	return fault(broken, "%s\n  prior state: %s\n  private:     %s", detail, simulator.Show(c.ours.state.Value), privateKeys(c.ours.state.Private))
}

// twoPlans returns the property that a side breaks, or nothing.
func (c *planCase) twoPlans(s *simulation, st step) (broken, detail string) {
	first, err := s.Plan(context.Background(), s.state, s.config(st, st.hides), st.ignored)
	if err != nil {
		return "the first plan is not valid", err.Error()
	}
	if first.Action == "" { // Terraform does not plan again.
		return "", ""
	}
	second, known := c.second[first.Action]
	if !known {
		if second, err = s.PlanAgain(context.Background(), first.Action, s.state, s.config(st, nowhere), st.ignored); err != nil {
			return "the second plan is not valid", err.Error()
		}
		if c.second == nil {
			c.second = map[string]simulator.Change{}
		}
		c.second[first.Action] = second
	}
	if err = s.Contradiction(first, second); err == nil {
		return "", ""
	}
	detail = fmt.Sprintf("%v\n  first plan:  %s %s\n  second plan: %s %s",
		err, first.Action, simulator.Show(first.Value), second.Action, simulator.Show(second.Value))
	if second.Action == simulator.Replace {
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
