package catalogsync

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// publication is one [Publishes], bound to its schema.
type publication struct {
	ids
	// follower is the resource type that publishes.
	follower
	// content is empty if every change counts.
	content   []path.ExpressionSteps
	writeOnly []*schematree.Node
}

// planned judges the final plan, with its defaults and modifiers. Terraform plans
// again just before it applies, so this also fills the record of the apply.
// synced is what became of the resource's own follows.
func (p publication) planned(ctx context.Context, call *hook.Call, plan tftypes.Value, synced change) {
	if call.Failed || call.Deferred {
		return
	}
	c, replaced := p.change(call, plan), call.Replaces(p.root)
	if replaced {
		c = certain
	} else if len(p.content) == 0 {
		c = max(c, synced)
	}
	p.log(ctx, c)
	if c != unchanged {
		p.publish(call, c, replaced, spellings(call)...)
	}
}

// applied publishes what no plan in this process has shown: the id that Create
// or Update returned, and a Delete, which is not planned again.
func (p publication) applied(call *hook.Call) {
	if c := p.change(call, call.Result.Get()); c != unchanged {
		p.publish(call, c, false, call.Result.Get())
	}
}

// publish records a change to what the prior state and the new ones name.
func (p publication) publish(call *hook.Call, c change, replaced bool, states ...tftypes.Value) {
	withPrior := append([]tftypes.Value{call.State.Get()}, states...)
	p.record.publish(p.objects(withPrior...), news{c, p.typeName})
	switch {
	case call.Result.IsNull():
	case replaced:
		p.checkOrder(call, p.objects(states...)) // It leaves its old id by a delete.
	default:
		p.checkOrder(call, p.objects(withPrior...))
	}
}

func (p publication) change(call *hook.Call, result tftypes.Value) (c change) {
	prior := call.Prior.Get()
	switch {
	case tfvalue.Equal(prior, result):
		return unchanged
	case prior.IsNull() || result.IsNull():
		return certain
	case len(p.content) == 0:
		return compareAttributes(prior, result)
	}
	// An id without UseStateForUnknown is unknown in every update, so that alone
	// means nothing. If it does change, the result of the apply shows it.
	if compare(tfvalue.Child(prior, p.node.Name), tfvalue.Child(result, p.node.Name)) == certain {
		return certain
	}
	if p.sendsWriteOnly(call.Config.Get()) {
		c = possible
	}
	for _, steps := range p.content {
		c = max(c, compare(tfvalue.Pick(prior, steps), tfvalue.Pick(result, steps)))
	}
	return c
}

func (p publication) sendsWriteOnly(config tftypes.Value) bool {
	return slices.ContainsFunc(p.writeOnly, func(node *schematree.Node) bool {
		return holds(node, config, func(v tftypes.Value) bool { return !v.IsNull() })
	})
}
