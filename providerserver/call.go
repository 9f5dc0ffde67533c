package providerserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// beginChange runs the hooks that precede a plan or an apply, on the fields of
// its request.
func beginChange[W hook.Wire](ctx context.Context, b binding, stage hook.Stage, config, prior, planned **W, private *[]byte) *hook.Call {
	call := &hook.Call{
		Config:  hook.NewValue(config, b.root.Raw),
		Prior:   hook.NewValue(prior, b.root.Raw),
		Planned: hook.NewValue(planned, b.root.Raw),
		Private: hook.Private{Field: private},
	}
	b.run(ctx, stage, call)
	return call
}

// importMark is what the framework keeps in private state between an import and
// the read that follows it.
const importMark = ".import_before_read"

func beginRead[W hook.Wire](ctx context.Context, b binding, prior *W, private []byte) *hook.Call {
	call := &hook.Call{
		Private:   hook.Private{Field: &private},
		Prior:     hook.NewValue(&prior, b.root.Raw),
		Importing: hook.Private{Field: &private}.Get(importMark) != nil,
	}
	b.run(ctx, hook.BeforeRead, call)
	return call
}

// finish runs the hooks that follow the framework, on the fields of its
// response, and returns the diagnostics of the whole call.
func finish[W hook.Wire](ctx context.Context, b binding, stage hook.Stage, call *hook.Call, result **W, private *[]byte) diag.Diagnostics {
	call.Result, call.Private = hook.NewValue(result, b.root.Raw), hook.Private{Field: private}
	b.run(ctx, stage, call)
	return call.Diagnostics
}

func (b binding) run(ctx context.Context, stage hook.Stage, call *hook.Call) {
	replan := call.Replan
	for i, hooks := range b.hooks {
		if hooks[stage] == nil {
			continue
		}
		if stage == hook.AfterPlan {
			call.Replan = b.replanning(ctx, call, replan, i)
		}
		site, panicked := panics.Catch(func() { hooks[stage](ctx, call) })
		if !panicked {
			continue
		}
		const summary = "Schema Declaration Panicked"
		detail := fmt.Sprintf("Running what the schema declares panicked in %s.\n\n%s", site, panics.Advice)
		if stage == hook.BeforeApply || stage == hook.AfterApply {
			call.Diagnostics.AddWarning(summary, detail) // An error would taint a new object.
		} else {
			call.Diagnostics.AddError(summary, detail)
		}
	}
}

// replanning returns the Replan of the feature at index i, which must get the
// new plan as the features before it leave it.
func (b binding) replanning(ctx context.Context, call *hook.Call, replan func(), i int) func() {
	return func() {
		own := call.Replan
		replan()
		call.Replan = replan
		binding{root: b.root, hooks: b.hooks[:i]}.run(ctx, hook.AfterPlan, call)
		call.Replan = own
	}
}
