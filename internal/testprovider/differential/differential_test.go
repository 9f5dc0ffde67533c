package differential

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

var (
	firstSeed = flag.Uint64("differential.seed", harness.FirstSeed(1), "the first seed")
	seeds     = flag.Uint64("differential.seeds", 1, "how many seeds to run")
	histories = flag.Int("differential.histories", 0, "how many histories each seed has; each test has its own default")
	steps     = flag.Int("differential.steps", 5, "how many applies each history has")
	favor     = flag.String("differential.favor", "^$", "a pattern for the traits and edits that every history may use")
	only      = flag.String("differential.only", "", "play just the history with this number or pinned name, and print it")
	pin       = flag.String("differential.pin", "", "save the history of -differential.only under this name, shrunk if it can be")
	fast      = flag.Bool("differential.fast", false, "simulate the stock side, and play it only for histories that then end early")
	examples  = flag.Int("differential.examples", 2, "how many failures of each kind to shrink and print")
)

// everything is what the simulator can do.
var everything = abilities{WriteOnly: true, ImportBlocks: true, SettableInSets: true, Supplies: true}

// settableInSets is a version that finds a set's prior element whatever of it is computed.
const settableInSets harness.Feature = "1.11"

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // The framework makes much garbage, and little stays.
	harness.Main(m, stock.provider(), declared.provider())
}

func TestNeverWorseThanStock(t *testing.T) {
	can := abilities{
		WriteOnly:      harness.Supports(t, harness.WriteOnly),
		ImportBlocks:   harness.Supports(t, harness.ImportBlocks),
		SettableInSets: harness.Supports(t, settableInSets),
	}
	counts, failures := totals{}, shortlist{}
	for batch := range slices.Chunk(chosenHistories(can, 40), *batchSize) {
		onStock, onOurs := playBoth(t, batch)
		for _, h := range batch {
			passed, v := judge(h, onStock[h], onOurs[h])
			counts.add(h, passed, v)
			if v != nil && v.isFault || *only != "" {
				t.Log(report(h.upTo(passed), v, onStock[h], onOurs[h]))
			}
			if v != nil && v.isFault {
				t.Run(h.name(), func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) { failures.add(t, h.upTo(passed), v, judgeSimulated) })
				})
			}
		}
	}
	counts.log(t)
	counts.holdToCeilings(t)
}

// The simulator plays many more histories than a binary can, and needs none.
func TestNeverWorseThanStockInProcess(t *testing.T) {
	harness.Once(t)
	synctest.Test(t, func(t *testing.T) {
		counts, failures := totals{}, shortlist{}
		for _, h := range chosenHistories(everything, 100) {
			onStock, onOurs := stock.simulate(h), declared.simulate(h)
			passed, v := judge(h, onStock, onOurs)
			counts.add(h, passed, v)
			if v != nil && v.isFault {
				failures.add(t, h.upTo(passed), v, judgeSimulated)
			} else if *only != "" {
				t.Log(report(h.upTo(passed), v, onStock, onOurs))
			}
		}
		counts.log(t)
		counts.holdToCeilings(t)
	})
}

func judgeSimulated(h *history) *verdict {
	_, v := judge(h, stock.simulate(h), declared.simulate(h))
	return v
}

// chosenHistories returns what the flags ask for, after the pinned histories.
func chosenHistories(can abilities, perSeed int) []*history {
	can.Supplies = true // For pinned histories. A drawn one goes by its number.
	can.Favored = regexp.MustCompile(*favor)
	all := pinnedHistories(can)
	if number, err := strconv.Atoi(*only); err == nil {
		return []*history{drawHistory(*firstSeed, number, *steps, can)}
	}
	if *only != "" {
		return slices.DeleteFunc(all, func(h *history) bool { return !strings.HasPrefix(h.pin, *only) })
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		for number := range cmp.Or(*histories, perSeed) {
			if all = append(all, drawHistory(seed, number, *steps, can)); number%5 == 0 {
				all = append(all, drawSupplied(seed, number/5, can))
			}
		}
	}
	return all
}

// batchSize is how many histories share a configuration. Terraform's start is shared, but
// it writes all of state after each resource.
var batchSize = flag.Int("differential.batch", 120, "how many histories share a configuration")

// playBoth first lets stock skip its next plans, or simulates it. Whatever then ends early is played on stock in full.
func playBoth(t *testing.T, batch []*history) (onStock, onOurs map[*history]record) {
	onStock = map[*history]record{}
	t.Run("play", func(t *testing.T) {
		t.Run("declared", func(t *testing.T) { t.Parallel(); onOurs = game{declared, true}.play(t, batch) })
		t.Run("stock", func(t *testing.T) {
			t.Parallel()
			if !*fast {
				onStock = game{stock, false}.play(t, batch)
				return
			}
			for _, h := range batch {
				onStock[h] = stock.simulate(h)
			}
		})
	})
	if len(onStock) < len(batch) || len(onOurs) < len(batch) {
		t.FailNow()
	}
	again := slices.DeleteFunc(slices.Clone(batch), func(h *history) bool {
		passed, v := judge(h, onStock[h], onOurs[h])
		return v == nil || (!*fast && onOurs[h][passed].next == "")
	})
	if len(again) > 0 {
		maps.Copy(onStock, game{stock, true}.play(t, again))
	}
	return onStock, onOurs
}

// upTo returns the history without the steps after step i.
func (h *history) upTo(i int) *history {
	short := *h
	short.steps = h.steps[:min(i+1, len(h.steps))]
	return &short
}

// A shortlist counts the failures of each kind, so that only the first few are shrunk.
type shortlist map[string]int

// add fails the test. It prints the smallest history on which verdictOn finds the same, if it does on this one.
func (seen shortlist) add(t *testing.T, h *history, v *verdict, verdictOn func(*history) *verdict) {
	t.Helper()
	t.Errorf("%s: %s. To repeat: %s", h.title(), v.kind, h.flags(t))
	if seen[v.kind]++; seen[v.kind] > *examples {
		return
	}
	fails := func(h *history) bool {
		found := verdictOn(h)
		return found != nil && found.kind == v.kind
	}
	if fails(h) {
		h = shrink(h, fails)
		t.Logf("The smallest case, in process:\n%s", report(h, verdictOn(h), stock.simulate(h), declared.simulate(h)))
	}
	if *pin != "" {
		require.NoError(t, h.pinAs(strings.ReplaceAll(*pin, "*", h.name())))
	}
}

func (h *history) title() string {
	return cmp.Or(h.pin, fmt.Sprintf("seed %d, history %d", h.seed, h.number))
}

func (h *history) flags(t *testing.T) string {
	test, _, _ := strings.Cut(t.Name(), "/")
	if h.pin != "" {
		return fmt.Sprintf("-run '%s$' -differential.only=%s", test, h.pin)
	}
	return fmt.Sprintf("-run '%s$' -differential.seed=%d -differential.only=%d -differential.steps=%d -differential.favor='%s'",
		test, h.seed, h.number, len(h.steps), *favor)
}

// totals counts events by name.
type totals map[string]int

func (counts totals) log(t *testing.T) {
	for _, event := range sortedKeys(counts) {
		t.Logf("%6d %s", counts[event], event)
	}
}

func (counts totals) add(h *history, passed int, v *verdict) {
	counts["histories"]++
	for _, s := range h.schema.all() {
		for _, t := range s.traits {
			if t.has(supplied, resets, replacedBy) {
				counts["attributes under "+t.name]++
			}
		}
	}
	switch {
	case v == nil:
	case v.isFault:
		passed++
		counts["histories failed"]++
		counts["histories failed: "+v.kind]++
	default:
		counts["histories dropped"]++
		counts["histories dropped: "+v.kind]++
	}
	for i, s := range h.steps[:passed] {
		counts["applies compared"]++
		if !refreshes(i) {
			counts["applies compared: with -refresh=false"]++
		}
		for _, name := range s.edits {
			counts["edits: "+name]++
		}
	}
}

// report tells a history.
func report(h *history, v *verdict, onStock, onOurs record) string {
	var b strings.Builder
	if v == nil {
		v = &verdict{kind: "passes"}
	}
	fmt.Fprintf(&b, "%s: %s\n%s\n", h.title(), v.kind, v.detail)
	fmt.Fprintf(&b, "# The schema:\n%s", h.schema.describe("#   "))
	for i, s := range h.steps {
		notes := append([]string{fmt.Sprint("Step ", i+1)}, s.edits...)
		if s.imports == importByCommand {
			notes = append(notes, "after terraform import")
		}
		if !refreshes(i) {
			notes = append(notes, "-refresh=false")
		}
		for _, d := range s.drifts {
			notes = append(notes, fmt.Sprintf("after the drift %s", must(json.Marshal(d))))
		}
		fmt.Fprintf(&b, "# %s\n%s", strings.Join(notes, "; "), h.hcl(i))
		if i >= len(onStock) || i >= len(onOurs) {
			continue
		}
		fmt.Fprintf(&b, "#   stock plans %q, and ours %q\n", onStock[i].action, onOurs[i].action)
		for _, warning := range append(onOurs[i].planWarnings, onOurs[i].applyWarnings...) {
			fmt.Fprintf(&b, "#   warning: %s\n", errorSummary.FindStringSubmatch(warning)[1])
		}
		if i >= len(h.steps)-2 && onOurs[i].state != nil {
			fmt.Fprintf(&b, "#   our state: %s\n", must(json.Marshal(onOurs[i].state)))
			fmt.Fprintf(&b, "#   our API:   %s\n", must(json.Marshal(onOurs[i].stored)))
		}
	}
	return b.String()
}
