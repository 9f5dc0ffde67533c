package differential

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// A result is what one step of one history did on one side.
type result struct {
	// action is the plan's. next and followerNext are those of the plan after the apply.
	action, next, followerNext string
	// errors end the history. failedIn names the command that gave them.
	errors                      harness.Messages
	failedIn                    string
	planWarnings, applyWarnings harness.Messages
	// hasUnknowns says that the plan has something "known after apply".
	hasUnknowns bool
	state       entries
	// before is the API as the plan found it.
	before remote
	remote
}

// A record holds a result for each step, up to the first that failed.
type record []result

func (r record) last() *result { return &r[len(r)-1] }

// A game is how histories are played on a real binary.
type game struct {
	on side
	// plansAgain is off where nothing yet depends on whether the side converges.
	plansAgain bool
}

// play plays histories all in one configuration.
func (g game) play(t *testing.T, histories []*history) map[*history]record {
	p := newPlayer(t, g, histories)
	for i := 0; p.retire(i) && !p.spoiled; i++ {
		p.step(i)
	}
	if strays := p.w.StrayFiles(); len(strays) > 0 {
		t.Errorf("the provider has created files: %q", strays)
	}
	if !p.spoiled {
		return p.records
	}
	t.Logf("an error names no resource, so the %d histories are played again in halves", len(histories))
	records := g.play(t, histories[:len(histories)/2])
	maps.Copy(records, g.play(t, histories[len(histories)/2:]))
	return records
}

type player struct {
	game
	w       *harness.Workspace
	alive   []*history
	remotes map[*history]*remote
	records map[*history]record
	// spoiled says that an error, such as a crash, could be that of any history.
	spoiled bool
}

func newPlayer(t *testing.T, g game, histories []*history) *player {
	p := &player{
		game: g, w: harness.New(t, g.on.provider(), fakeapi.New()), alive: slices.Clone(histories),
		remotes: map[*history]*remote{}, records: map[*history]record{},
	}
	p.w.Confine()
	p.w.API.Respell("tick", func(d fakeapi.Document) { d["zero"] = 0 })
	// Terraform parses and drops the framework's trace lines, which is most of a run's cost.
	p.w.Setenv("TF_LOG_SDK", "off")
	schemas := map[string]part{}
	for _, h := range histories {
		object := &remote{}
		p.remotes[h], schemas[h.name()] = object, h.schema.part()
		p.w.API.Handle("/objects/"+h.name(), func(r *http.Request, in fakeapi.Request) (any, error) {
			var body entries
			if r.Method == http.MethodPut {
				body = decode[entries]([]byte(in.Body))
			}
			return object.serve(g.on, h.schema, r.Method, body)
		})
	}
	p.w.WriteFile("schemas.json", string(must(json.Marshal(schemas))))
	p.w.Setenv(schemasVariable, filepath.Join(p.w.Dir, "schemas.json"))
	return p
}

// retire takes out the histories that have no step i, and reports whether any is left.
func (p *player) retire(i int) bool {
	p.remove(func(h *history) bool { return i >= len(h.steps) })
	return len(p.alive) > 0
}

func (p *player) step(i int) {
	var imported []string
	for _, h := range p.alive {
		p.w.API.Do(func() {
			p.remotes[h].suffer(p.on, h.schema, h.steps[i].drifts)
			p.records[h] = append(p.records[h], result{before: *p.remotes[h]})
		})
		if h.steps[i].imports != noImport {
			imported = append(imported, h.address())
		}
	}
	p.forget(imported...)
	p.configure(i)
	for _, h := range slices.Clone(p.alive) {
		if h.steps[i].imports != importByCommand {
			continue
		}
		if err := p.w.Exec.Import(context.Background(), h.address(), "r"); err != nil {
			p.blame(i, "import", harness.Messages{err.Error()})
		}
	}

	plan := p.plan(i, "plan", tfexec.Refresh(refreshes(i)))
	if plan == nil {
		return
	}
	applied := plan.TryApplyElsewhere(tfexec.Parallelism(parallelism))
	state := p.w.State()
	for _, h := range p.alive {
		r := p.records[h].last()
		r.action, r.state = plan.Actions[h.address()], asWords(state[h.address()].Attributes).(entries)
		r.planWarnings, r.applyWarnings = plan.Warnings.About(h.address()), applied.Warnings.About(h.address())
		p.w.API.Do(func() { p.remotes[h].lagging, r.remote = false, *p.remotes[h] })
		if p.on == declared && r.action == "update" && r.writes == r.before.writes {
			r.hasUnknowns = bytes.Contains(must(json.Marshal(plan.Change(h.address()).AfterUnknown)), []byte("true"))
		}
	}
	p.blame(i, "apply", applied.Errors)
	p.w.API.TakeRequests() // Nothing reads them, and a long run makes many.

	if !p.plansAgain {
		return
	}
	if next := p.plan(i, "next plan"); next != nil {
		for _, h := range p.alive {
			r := p.records[h].last()
			r.next, r.followerNext = next.Actions[h.address()], next.Actions[h.followerAddress()]
		}
	}
}

// parallelism lets the pauses of ReadAfterWrite overlap.
const parallelism = 30

func (p *player) configure(i int) {
	blocks := []string{tick(i)}
	for _, h := range p.alive {
		blocks = append(blocks, h.hcl(i))
	}
	p.w.Write(strings.Join(blocks, ""))
}

// plan plans until the histories that fail are out of the way. It returns nil if none is left.
func (p *player) plan(i int, command string, options ...tfexec.PlanOption) *harness.Plan {
	for len(p.alive) > 0 && !p.spoiled {
		plan := p.w.TryPlan(options...)
		if len(plan.Errors) == 0 {
			return plan
		}
		p.blame(i, command, plan.Errors)
	}
	return nil
}

var (
	historyName = regexp.MustCompile(`fake_(?:follower\.)?(h\d+_\d+)\b`)
	// crash matches what each resource that was under way reports if a process dies.
	crash = regexp.MustCompile(`Plugin did not respond|Request cancelled|Plugin error|goroutine \d`)
)

// blame ends the histories that errors are about, and takes them out of the workspace.
func (p *player) blame(i int, command string, errors harness.Messages) {
	for _, message := range errors {
		name := historyName.FindStringSubmatch(message)
		culprit := slices.IndexFunc(p.alive, func(h *history) bool { return name != nil && h.name() == name[1] })
		if len(p.remotes) == 1 {
			culprit = 0
		} else if culprit < 0 || crash.MatchString(message) {
			p.spoiled = true
			return
		}
		r := p.records[p.alive[culprit]].last()
		r.errors, r.failedIn = append(r.errors, message), command
	}
	p.remove(func(h *history) bool { return len(p.records[h].last().errors) > 0 })
	p.configure(i)
}

func (p *player) remove(ended func(*history) bool) {
	var gone []string
	for _, h := range p.alive {
		if ended(h) {
			gone = append(gone, h.address(), h.followerAddress())
		}
	}
	p.alive = slices.DeleteFunc(p.alive, ended)
	p.forget(gone...)
}

// forget does what terraform state rm does, without a process for each address.
func (p *player) forget(addresses ...string) {
	text := p.w.StateFile()
	if len(addresses) == 0 || text == "" {
		return
	}
	state := decode[map[string]json.RawMessage]([]byte(text))
	kept := slices.DeleteFunc(decode[[]json.RawMessage](state["resources"]), func(raw json.RawMessage) bool {
		resource := decode[struct{ Type, Name string }](raw)
		return slices.Contains(addresses, resource.Type+"."+resource.Name)
	})
	state["resources"] = must(json.Marshal(kept))
	p.w.WriteFile("terraform.tfstate", string(must(json.Marshal(state))))
}

func decode[T any](data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	return must(value, err)
}
