package tristates

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

const (
	allTrue  = `"omitted":true,"falsy":true,"known":true,"learned":true,"word":"on"`
	allFalse = `"omitted":false,"falsy":false,"known":false,"learned":false,"word":"off"`
	allNull  = `"omitted":null,"falsy":null,"known":null,"learned":null,"word":"default"`
	noneSent = `"word":"default"`
)

func everywhere(flags string) string {
	return fmt.Sprintf(`{%[1]s,"single":{%[1]s},"listed":{%[1]s}}`, flags)
}

var wantPut = map[setting]string{
	on:     everywhere(allTrue),
	off:    everywhere(allFalse),
	unset:  everywhere(noneSent),
	absent: "{" + noneSent + "}",
}

type transition struct{ from, to setting }

func (t transition) name() string { return string(t.from + "_to_" + t.to) }

var wantPatch = map[transition]string{
	{unset, on}:  everywhere(allTrue),
	{unset, off}: everywhere(allFalse),
	{on, off}:    everywhere(allFalse),
	{off, on}:    everywhere(allTrue),
	{on, unset}:  everywhere(allNull),
	{off, unset}: everywhere(allNull),

	{absent, on}:    everywhere(allTrue),
	{absent, off}:   everywhere(allFalse),
	{absent, unset}: `{"single":{},"listed":{}}`,
	{on, absent}:    "{" + allNull + `,"single":null,"listed":null}`,
	{off, absent}:   "{" + allNull + `,"single":null,"listed":null}`,
	{unset, absent}: `{"single":null,"listed":null}`,
}

// Each panel makes one transition and then its reverse, so blocks also return
// after they have gone.
func TestEveryTransitionSendsItsOwnRequest(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	configure := func(side func(transition) setting) {
		var hcl strings.Builder
		for tr := range wantPatch {
			hcl.WriteString(side(tr).hcl("put", tr.name()) + side(tr).hcl("merge", tr.name()))
		}
		assert.Empty(t, w.Converge(hcl.String()).Warnings)
		api.Do(func() {
			for tr := range wantPatch {
				assert.Equal(t, side(tr).stored(), api.panels["put/"+tr.name()])
				assert.Equal(t, side(tr).stored(), api.panels["merge/"+tr.name()])
			}
		})
	}
	created, there, back := map[string]string{}, map[string]string{}, map[string]string{}
	for tr := range wantPatch {
		put, merge := "put/"+tr.name(), "merge/"+tr.name()
		created[put], created[merge] = "PUT "+wantPut[tr.from], "PUT "+wantPut[tr.from]
		there[put], there[merge] = "PUT "+wantPut[tr.to], "PATCH "+wantPatch[tr]
		back[put], back[merge] = "PUT "+wantPut[tr.from], "PATCH "+wantPatch[transition{tr.to, tr.from}]
	}

	configure(func(tr transition) setting { return tr.from })
	assert.Equal(t, created, api.bodies())
	configure(func(tr transition) setting { return tr.to })
	assert.Equal(t, there, api.bodies())
	configure(func(tr transition) setting { return tr.from })
	assert.Equal(t, back, api.bodies())
}

func TestAValueUnknownAtPlanTimeMayTurnOutUnset(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	w.Converge(panelHCL("merge", "a", "omitted = true\nlearned = false"))
	api.TakeWrites()

	w.Converge(`resource "fake_computed" "upstream" { id = "upstream" }` + "\n" +
		panelHCL("merge", "a", "omitted = fake_computed.upstream.learned\nlearned = fake_computed.upstream.learned"))
	assert.Equal(t, `PATCH {"omitted":null,"learned":null}`, api.bodies()["merge/a"])
}
