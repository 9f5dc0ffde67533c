package differential

import (
	"context"
	"encoding/json"
	"maps"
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
	state                       entries
	remote
}

// A record holds a result for each step, up to the first that failed.
type record []result

func (r record) last() *result { return &r[len(r)-1] }

// play plays histories of one seed on one side, all in one configuration.
func play(t *testing.T, on side, can abilities, histories []*history) map[*history]record {
	p := newPlayer(t, on, can, histories)
	for i := 0; i < len(histories[0].steps) && len(p.alive) > 0 && !p.spoiled; i++ {
		p.step(i)
	}
	if !p.spoiled {
		return p.records
	}
	t.Logf("an error names no resource, so the %d histories are played again in halves", len(histories))
	records := play(t, on, can, histories[:len(histories)/2])
	maps.Copy(records, play(t, on, can, histories[len(histories)/2:]))
	return records
}

type player struct {
	w       *harness.Workspace
	seed    uint64
	alive   []*history
	remotes map[*history]*remote
	records map[*history]record
	// spoiled says that an error, such as a crash, could be that of any history.
	spoiled bool
}

func newPlayer(t *testing.T, on side, can abilities, histories []*history) *player {
	p := &player{
		w: harness.New(t, on.provider(), fakeapi.New()), seed: histories[0].seed, alive: slices.Clone(histories),
		remotes: map[*history]*remote{}, records: map[*history]record{},
	}
	p.w.API.Respell("tick", func(d fakeapi.Document) { d["zero"] = 0 })
	// Terraform parses and drops the framework's trace lines, which is most of a run's cost.
	p.w.Setenv("TF_LOG_SDK", "off")
	o := order{Seed: p.seed, Can: can}
	for _, h := range histories {
		object := &remote{}
		p.remotes[h], o.Numbers = object, append(o.Numbers, h.number)
		p.w.API.Respell(h.name(), func(d fakeapi.Document) { object.accept(on, h.schema, d) })
	}
	p.w.Setenv(orderVariable, string(must(json.Marshal(o))))
	return p
}

func (p *player) step(i int) {
	var imported []string
	for _, h := range p.alive {
		p.records[h] = append(p.records[h], result{})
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

	plan := p.plan(i, "plan", tfexec.Refresh(refreshes(p.seed, i)))
	if plan == nil {
		return
	}
	applied := plan.TryApply()
	state := p.w.State()
	for _, h := range p.alive {
		r := p.records[h].last()
		r.action, r.state = plan.Actions[h.address()], state[h.address()].Attributes
		r.planWarnings, r.applyWarnings = plan.Warnings.About(h.address()), applied.Warnings.About(h.address())
		p.w.API.Do(func() { r.remote = *p.remotes[h] })
	}
	p.blame(i, "apply", applied.Errors)

	if next := p.plan(i, "next plan"); next != nil {
		for _, h := range p.alive {
			r := p.records[h].last()
			r.next, r.followerNext = next.Actions[h.address()], next.Actions[h.followerAddress()]
		}
	}
	p.w.API.TakeRequests() // Nothing reads them, and a long run makes many.
}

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
	historyName = regexp.MustCompile(`fake_(?:follower\.)?(h\d+)\b`)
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
	var gone []string
	p.alive = slices.DeleteFunc(p.alive, func(h *history) bool {
		failed := len(p.records[h].last().errors) > 0
		if failed {
			gone = append(gone, h.address(), h.followerAddress())
		}
		return failed
	})
	p.forget(gone...)
	p.configure(i)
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
