package soak

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// defaultSeeds is half of the themes, so two runs with seeds of their own cover them all.
const defaultSeeds = 2

var (
	firstSeed = flag.Uint64("soak.seed", harness.FirstSeed(defaultSeeds), "the first seed")
	seeds     = flag.Uint64("soak.seeds", defaultSeeds, "how many seeds to run")
	steps     = flag.Int("soak.steps", 5, "how many applies to make with each seed")
)

func TestMain(m *testing.M) { harness.Main(m, everything) }

func TestSoak(t *testing.T) {
	if *seeds < 1 || *steps < 1 {
		t.Fatal("-soak.seeds and -soak.steps must be at least 1")
	}
	counts := map[string]int{}
	for i := range *seeds {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { soak(t, seed, counts) })
	}
	for _, event := range keys(counts) {
		t.Logf("%6d %s", counts[event], event)
	}
}

func soak(t *testing.T, seed uint64, counts map[string]int) {
	r := rand.New(rand.NewPCG(seed, 0))
	w := newWorld(r, themes[seed%uint64(len(themes))], seed%8 == 0 && harness.Supports(t, harness.WriteOnly))
	d := &driver{world: w, t: t, r: r, tf: harness.New(t, everything, w.api.Server), counts: counts}
	defer func() {
		if t.Failed() {
			hcl, _ := w.files()
			state := strings.Join(strings.Fields(d.tf.StateFile()), " ")
			t.Logf("To repeat on %s: -soak.seed=%d -soak.seeds=1 -soak.steps=%d\n%s\n\n"+
				"The last configuration:\n%s\nThe last state:\n%s",
				harness.Under(t).Path, seed, *steps, strings.Join(d.story, "\n"), hcl, state)
		}
	}()
	for n := 1; n <= *steps; n++ {
		d.step(n, n == *steps)
	}
	d.destroy()
}
