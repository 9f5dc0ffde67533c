package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

var (
	firstSeed = flag.Uint64("differential.seed", 1, "the first seed")
	seeds     = flag.Uint64("differential.seeds", 1, "how many seeds to run")
	histories = flag.Int("differential.histories", 120, "how many histories each seed has")
	steps     = flag.Int("differential.steps", 5, "how many applies each history has")
	favor     = flag.String("differential.favor", "^$", "a pattern for the traits and edits that every history may use")
	only      = flag.Int("differential.only", -1, "play just the history with this number, and print it")
)

// settableInSets is a version that finds a set's prior element whatever of it is computed.
const settableInSets harness.Feature = "1.11"

func TestMain(m *testing.M) { harness.Main(m, stock.provider(), declared.provider()) }

func TestNeverWorseThanStock(t *testing.T) {
	if *seeds < 1 || *histories < 1 || *steps < 1 {
		t.Fatal("-differential.seeds, .histories and .steps must be at least 1")
	}
	can := abilities{
		WriteOnly:      harness.Supports(t, harness.WriteOnly),
		ImportBlocks:   harness.Supports(t, harness.ImportBlocks),
		SettableInSets: harness.Supports(t, settableInSets),
		Favored:        regexp.MustCompile(*favor),
	}
	counts := totals{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { compare(t, seed, can, counts) })
	}
	for _, event := range sortedKeys(counts) {
		t.Logf("%6d %s", counts[event], event)
	}
	// A mistake that made stock fail everywhere would otherwise pass the test.
	if *only < 0 && counts["histories dropped"] > counts["histories"]/2 {
		t.Error("most histories were dropped, so the test shows little")
	}
}

func compare(t *testing.T, seed uint64, can abilities, counts totals) {
	var all []*history
	if *only >= 0 {
		all = append(all, drawHistory(seed, *only, *steps, can))
	}
	for number := 0; number < *histories && *only < 0; number++ {
		all = append(all, drawHistory(seed, number, *steps, can))
	}
	var onStock, onOurs map[*history]record
	played := t.Run("play", func(t *testing.T) {
		t.Run("stock", func(t *testing.T) { t.Parallel(); onStock = play(t, stock, can, all) })
		t.Run("declared", func(t *testing.T) { t.Parallel(); onOurs = play(t, declared, can, all) })
	})
	if !played {
		return
	}
	for _, h := range all {
		passed, v := judge(h, onStock[h], onOurs[h])
		counts.add(h, passed, v)
		switch {
		case v != nil && v.isFault:
			t.Error(report(t, h, min(passed+1, len(h.steps)), v, onStock[h], onOurs[h]))
		case *only >= 0:
			t.Log(report(t, h, min(passed+1, len(h.steps)), v, onStock[h], onOurs[h]))
		}
	}
}

// totals counts events by name.
type totals map[string]int

func (counts totals) add(h *history, passed int, v *verdict) {
	counts["histories"]++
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
		if !refreshes(h.seed, i) {
			counts["applies compared: with -refresh=false"]++
		}
		for _, name := range s.edits {
			counts["edits: "+name]++
		}
	}
}

// report tells the first count steps of a history.
func report(t *testing.T, h *history, count int, v *verdict, onStock, onOurs record) string {
	var b strings.Builder
	if v == nil {
		v = &verdict{kind: "passes"}
	}
	fmt.Fprintf(&b, "seed %d, history %d: %s\n%s\n", h.seed, h.number, v.kind, v.detail)
	fmt.Fprintf(&b, "To repeat on %s: -differential.seed=%d -differential.only=%d -differential.steps=%d "+
		"-differential.favor=%q\n", harness.Under(t).Path, h.seed, h.number, count, *favor)
	fmt.Fprintf(&b, "# The schema:\n%s", h.schema.describe("#   "))
	for i, s := range h.steps[:count] {
		notes := append([]string{fmt.Sprint("Step ", i+1)}, s.edits...)
		if s.imports == importByCommand {
			notes = append(notes, "after terraform import")
		}
		if !refreshes(h.seed, i) {
			notes = append(notes, "-refresh=false")
		}
		fmt.Fprintf(&b, "# %s\n%s", strings.Join(notes, "; "), h.hcl(i))
		fmt.Fprintf(&b, "#   stock plans %q, and ours %q\n", onStock[i].action, onOurs[i].action)
		for _, warning := range append(onOurs[i].planWarnings, onOurs[i].applyWarnings...) {
			fmt.Fprintf(&b, "#   warning: %s\n", errorSummary.FindStringSubmatch(warning)[1])
		}
		if i >= count-2 && onOurs[i].state != nil {
			fmt.Fprintf(&b, "#   our state: %s\n", must(json.Marshal(onOurs[i].state)))
			fmt.Fprintf(&b, "#   our API:   %s\n", must(json.Marshal(onOurs[i].stored)))
		}
	}
	return b.String()
}
