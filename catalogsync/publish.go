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
func (p publication) planned(call *hook.Call) {
	if call.Failed || call.Deferred {
		return
	}
	if replaces(p.id.Parent, call) || p.changed(call) {
		p.publish(call)
	}
}

// applied publishes what no plan in this process has shown: the id that Create
// or Update returned, and a Delete, which is not planned again.
func (p publication) applied(call *hook.Call) {
	if call.Failed || p.changed(call) {
		p.publish(call)
	}
}

func (p publication) publish(call *hook.Call) {
	p.record.add(p.kind, child(call.Prior.Get(), p.id.Name), child(call.Result.Get(), p.id.Name))
}

func (p publication) changed(call *hook.Call) bool {
	prior, result := call.Prior.Get(), call.Result.Get()
	if tfvalue.Equal(prior, result) {
		return false
	}
	if len(p.content) == 0 || prior.IsNull() || result.IsNull() {
		return true
	}
	// An id without UseStateForUnknown is unknown in every update, so that alone
	// means nothing. If it does change, the result of the apply shows it.
	if id := child(result, p.id.Name); id.IsKnown() && !tfvalue.Equal(id, child(prior, p.id.Name)) {
		return true
	}
	differs := func(steps path.ExpressionSteps) bool { return !tfvalue.Equal(pick(prior, steps), pick(result, steps)) }
	sent := func(node *schematree.Node) bool {
		return slices.ContainsFunc(valuesAt(call.Config.Get(), node), func(v tftypes.Value) bool { return !v.IsNull() })
	}
	return slices.ContainsFunc(p.content, differs) || slices.ContainsFunc(p.writeOnly, sent)
}
