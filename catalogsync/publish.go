package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// publication is one [Publishes], bound to its schema.
type publication struct {
	record *record
	kind   string
	id     *schematree.Node
	// content is empty if every change counts.
	content   []path.ExpressionSteps
	writeOnly []*schematree.Node
}

// planned judges the final plan, with its defaults and modifiers. Terraform plans
// again just before it applies, so this also fills the record of the apply.
// synced is what became of the resource's own follows.
func (p publication) planned(call *hook.Call, synced change) {
	if call.Failed || call.Deferred {
		return
	}
	c := p.change(call)
	if call.Replaces(p.id.Parent) {
		c = certain
	} else if len(p.content) == 0 {
		c = max(c, synced)
	}
	p.publish(call, c)
}

// applied publishes what no plan in this process has shown: the id that Create
// or Update returned, and a Delete, which is not planned again.
func (p publication) applied(call *hook.Call) {
	p.publish(call, p.change(call))
}

func (p publication) publish(call *hook.Call, c change) {
	p.record.add(c, p.kind, tfvalue.Child(call.Prior.Get(), p.id.Name), tfvalue.Child(call.Result.Get(), p.id.Name))
}

func (p publication) change(call *hook.Call) (c change) {
	prior, result := call.Prior.Get(), call.Result.Get()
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
	if compare(tfvalue.Child(prior, p.id.Name), tfvalue.Child(result, p.id.Name)) == certain {
		return certain
	}
	if p.sendsWriteOnly(call.Config.Get()) {
		c = possible
	}
	for _, steps := range p.content {
		c = max(c, compare(pick(prior, steps), pick(result, steps)))
	}
	return c
}

func (p publication) sendsWriteOnly(config tftypes.Value) bool {
	return slices.ContainsFunc(p.writeOnly, func(node *schematree.Node) bool {
		return slices.ContainsFunc(valuesAt(config, node), func(v tftypes.Value) bool { return !v.IsNull() })
	})
}
