package rules_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// history carries one object's state and private state from step to step, as Terraform does.
// All values are JSON, as for [driver.object].
type history struct {
	*driver
	api   *carrier
	root  *schematree.Node
	state tftypes.Value
	// planned and plannedPrivate are those of the last plan.
	planned        tftypes.Value
	plannedPrivate []byte
}

// carrier is a replica whose Read leaves some attributes as they are in the state that it is given.
type carrier struct {
	replica
	carries []string
}

func (c *carrier) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	c.replica.Read(ctx, req, resp)
	for _, name := range c.carries {
		resp.State.Raw = tfvalue.With(resp.State.Raw, name, tfvalue.Child(req.State.Raw, name))
	}
}

// begin has ReadAfterWrite if it is given a timeout.
func begin(t *testing.T, own attributes, timeout ...time.Duration) *history {
	return beginWith(t, schema.Schema{Attributes: own}, timeout...)
}

func beginWith(t *testing.T, s schema.Schema, timeout ...time.Duration) *history {
	d := drive(t, s)
	h := &history{driver: d, root: schematree.Of(d.ctx, s), state: d.none()}
	h.api = &carrier{replica: replica{thing: d.thing, d: d, timeouts: timeout}}
	d.server = providerserver.NewProtocol6(oneResource{h.api})()
	require.Empty(t, d.validate(d.object(`{}`)))
	return h
}

// plans returns "nothing", "quiet", "update" or "replace".
func (h *history) plans(text string) string {
	config := h.object(text)
	resp, err := h.server.PlanResourceChange(h.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_thing", PriorState: h.wire(h.state), Config: h.wire(config), PriorPrivate: h.private,
		ProposedNewState: h.wire(core.Proposed(h.root, h.state, config)),
	})
	require.NoError(h.t, err)
	h.planned, h.plannedPrivate = h.result(resp.PlannedState, resp.Diagnostics), resp.PlannedPrivate
	require.NotContains(h.t, h.messages(), "ERROR")
	switch {
	case !h.state.IsNull() && core.Replaces(h.root, h.state, h.planned, resp.RequiresReplace):
		return "replace"
	case tfvalue.Equal(h.state, h.planned):
		return "nothing"
	case hook.Private(resp.PlannedPrivate).Get("semequal.quiet") != nil:
		return quiet
	}
	return "update"
}

// applies plans and applies a create or an update. The write gives answer, and the reads after it give reads.
func (h *history) applies(text, answer string, reads ...string) *history {
	require.NotContains(h.t, []string{"nothing", "replace"}, h.plans(text), text)
	h.thing.answer, h.api.script, h.api.reads = h.object(answer), append(reads, answer)[:max(1, len(reads))], 0
	resp, err := h.server.ApplyResourceChange(h.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_thing", PriorState: h.wire(h.state), PlannedState: h.wire(h.planned), Config: h.wire(h.object(text)),
		PlannedPrivate: h.plannedPrivate,
	})
	require.NoError(h.t, err)
	h.state, h.private = h.result(resp.NewState, resp.Diagnostics), resp.Private
	if !slices.ContainsFunc(resp.Diagnostics, func(d *tfprotov6.Diagnostic) bool { return d.Severity == tfprotov6.DiagnosticSeverityError }) {
		write := explain.Write{Config: h.object(text), Planned: h.planned, Result: h.state}
		assert.Empty(h.t, explain.Explain(h.root, write), "planned %s\ngot %s", h.planned, h.state)
	}
	return h
}

func (h *history) refreshes(got string) *history {
	h.api.script = []string{got}
	h.state = h.read(h.state, h.object(got))
	return h
}

func (h *history) imports(got string) *history {
	h.api.script = []string{got}
	h.state = h.imported(h.object(got))
	return h
}

func (h *history) holds(want, reason string) { h.same(h.object(want), h.state, reason) }
