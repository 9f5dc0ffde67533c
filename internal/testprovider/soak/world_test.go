package soak

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// world is the model of the whole configuration, and the API that it manages.
type world struct {
	api     *api
	parts   []part
	singles map[ref]*single
	forest  *forest
	theme   []string
	tick    int
}

// newWorld draws a configuration. Only job "a" can have a token, which is slow to hash.
func newWorld(r *rand.Rand, theme []string, token bool) *world {
	w := &world{api: newAPI(), theme: theme, singles: map[ref]*single{}}
	const inBlueprint = `blueprint_id = "main"`
	for _, s := range []*single{
		{ref: ref{"service", "a"}, immutable: []string{"region"}},
		{ref: ref{"service", "b"}, immutable: []string{"region"}, counted: true},
		{ref: ref{"panel", "a"}, counted: true},
		{ref: ref{"grant", "a"}, immutable: []string{"member", "role"}, counted: true},
		{ref: ref{"vault", "a"}, immutable: []string{"zone"}},
		{ref: ref{"item", "a"}},
		{ref: ref{"item", "b"}},
		{ref: ref{"copy", "a"}, wiring: inBlueprint},
		{ref: ref{"copy", "b"}, wiring: inBlueprint, counted: true},
		{ref: ref{"commit", "main"}, wiring: "depends_on = [fake_copy.a, fake_copy.b]"},
		{ref: ref{"job", "a"}, immutable: []string{"queue"}, wiring: "file = \"a.sh\"\n" +
			"  update_triggered_by = [fake_service.a.digest, fake_item.a.digest]"},
		{ref: ref{"job", "b"}, immutable: []string{"queue"}, wiring: "file = \"b.sh\"\n" +
			"  update_triggered_by = [fake_job.a.digest]"},
	} {
		s.world, s.fields = w, maps.Clone(vocabulary[s.kind])
		if !token || s.id != "a" {
			delete(s.fields, "token_wo")
		}
		s.written = s.fields.edit(r, nil).(object)
		w.singles[s.ref], w.parts = s, append(w.parts, s)
	}
	w.singles[ref{"copy", "a"}].written["sync"] = true
	w.forest = &forest{api: w.api, written: map[string]object{}}
	for range 5 {
		w.forest.add(r)
	}
	w.parts = append(w.parts, w.forest)
	return w
}

// files returns the configuration and the jobs' scripts.
func (w *world) files() (hcl string, scripts map[string]string) {
	blocks := []string{fmt.Sprintf("resource \"fake_clock\" \"now\" {\n  id = \"now\"\n  tick = %d\n}\n", w.tick)}
	for _, p := range w.parts {
		blocks = append(blocks, p.hcl())
	}
	scripts = map[string]string{}
	for job := range inputs {
		scripts[job.id+".sh"] = w.singles[job].written["script"].(string)
	}
	return strings.Join(blocks, ""), scripts
}

// themes are the groups of resources that act on each other. Each seed spends half
// of its moves on one, since most faults take several moves in one place.
var themes = [][]string{
	{"fake_job.", "fake_service.a", "fake_item.a"},
	{"fake_teams.", "fake_vault."},
	{"fake_item.", "fake_copy.", "fake_commit."},
	{"fake_service.", "fake_panel."},
}

func (w *world) choose(r *rand.Rand) part {
	for themed := r.IntN(2) == 0; ; {
		p := pick(r, w.parts)
		begins := func(prefix string) bool { return strings.HasPrefix(p.address(), prefix) }
		if !themed || slices.ContainsFunc(w.theme, begins) {
			return p
		}
	}
}
