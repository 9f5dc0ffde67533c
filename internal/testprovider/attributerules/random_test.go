package attributerules

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var (
	firstSeed = flag.Uint64("random.seed", harness.FirstSeed(1), "the first seed of TestRandomSchemas")
	seeds     = flag.Uint64("random.seeds", 1, "how many seeds it tries")
)

const (
	seedVariable    = "RANDOM_SCHEMA_SEED"
	oldVariable     = "RANDOM_SCHEMA_OLD"
	schemas, rounds = 20, 5

	// computedInSets is a version that finds a set's prior element whatever of it is computed.
	computedInSets harness.Feature = "1.11"
)

var random = serve("random", func(k kit) (f provider.Fake) {
	seed, _ := strconv.ParseUint(os.Getenv(seedVariable), 10, 64)
	for _, s := range randomSpecs(seed, schemas, os.Getenv(oldVariable) == "true") {
		f.Managed = append(f.Managed, s.resource(k))
	}
	return f
})

// specimen is one resource of a random schema.
type specimen struct {
	*spec
	value      any
	hcl, story string
	// cosmetic says that the last edit changed no meaning, and left nothing unknown.
	cosmetic bool
}

func (s *specimen) address() string { return "fake_" + s.name + ".r" }

// Terraform accepts every plan and result, an edit that means nothing neither
// replaces nor writes, the API ends up meaning what is configured, and the next plan is empty.
func TestRandomSchemas(t *testing.T) {
	harness.Table(t)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r, w := rand.New(rand.NewPCG(seed, 1)), harness.New(t, random.ruled, newAPI())
			w.Setenv(seedVariable, fmt.Sprint(seed))
			old := !harness.Supports(t, computedInSets)
			w.Setenv(oldVariable, fmt.Sprint(old))
			var specimens []*specimen
			for _, s := range randomSpecs(seed, schemas, old) {
				w.API.Respell(s.name, func(d fakeapi.Document) { maps.Copy(d, s.rewrite(d, answer).(entries)); d["etag"] = "1" })
				specimens = append(specimens, &specimen{spec: s})
			}
			for round := 0; round < rounds && !t.Failed(); round++ {
				blocks := []string{tick(round)}
				for _, s := range specimens {
					blocks = append(blocks, s.edit(r, w.API))
				}
				w.Write(strings.Join(blocks, ""))
				playRound(t, w, specimens)
			}
		})
	}
}

// edit changes the configuration, and now and then the API, and returns the HCL.
func (s *specimen) edit(r *rand.Rand, api *fakeapi.Server) string {
	created, edited, drifted, unknown := s.value != nil, oneIn(r, 3), oneIn(r, 6), oneIn(r, 4)
	if !created {
		s.value = s.drawNamed(r, "x")
	}
	if s.value = s.rewrite(s.value, respell(r)); edited {
		s.value = s.rewrite(s.value, redraw(r))
	}
	if created && drifted {
		api.Drift(s.name, "r", func(d fakeapi.Document) { maps.Copy(d, s.rewrite(s.rewrite(d, redraw(r)), answer).(entries)) })
	}
	s.cosmetic = created && !edited && !drifted && !unknown
	before := s.hcl
	s.hcl = block(s.name, "r", s.body(s.value.(entries), func() bool { return unknown && oneIn(r, 6) }))
	s.story = fmt.Sprintf("%s\nthe API held %v\nbefore: %s\nnow: %s", s.spec, api.Document(s.name, "r"), oneLine(before), oneLine(s.hcl))
	return s.hcl
}

func oneLine(hcl string) string { return strings.ReplaceAll(hcl, "\n", " ") }

func playRound(t *testing.T, w *harness.Workspace, specimens []*specimen) {
	plan := w.Plan()
	w.API.TakeRequests()
	applied := plan.TryApplyElsewhere()
	r := round{writes: w.API.TakeWrites()}
	for _, s := range specimens {
		if s.cosmetic {
			assert.NotEqual(t, "replace", plan.Actions[s.address()], s.story)
			assert.Empty(t, r.writesTo(s.address()), s.story)
		}
		assert.Empty(t, applied.Errors.About(s.address()).String(), s.story)
	}
	assert.Empty(t, applied.Errors)
	if t.Failed() {
		return
	}
	next := w.Plan()
	for _, s := range specimens {
		assert.Equal(t, s.meaning(s.value), s.meaning(w.API.Document(s.name, "r")), s.story)
		if next.Actions[s.address()] != "" {
			change := next.Change(s.address())
			t.Errorf("the plan is not empty: %s\nstate: %v\n plan: %v", s.story, change.Before, change.After)
		}
	}
	t.Logf("%d of %d resources changed", len(plan.Actions)-1, len(specimens))
}
