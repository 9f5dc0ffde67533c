package providerserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// send asks the framework, in whichever protocol it speaks.
type send func(context.Context, hook.Request) (hook.Response, error)

// read takes one read of a resource or data source through the hooks and the framework.
func (b binding) read(ctx context.Context, call *hook.Call, framework send) (err error) {
	call.Importing = call.PriorPrivate.Get(hook.ImportMark) != nil
	call.Refreshed = func(prior, got tftypes.Value) tftypes.Value { return b.refreshed(ctx, prior, got) }
	finish := begin(ctx, call, diag.NewErrorDiagnostic, b.hooks, readHook)
	if call.Response, err = framework(call.Context(ctx), call.Request); err == nil {
		finish()
	}
	return err
}

func (b binding) refreshed(ctx context.Context, prior, got tftypes.Value) tftypes.Value {
	trial := b.newCall(nil, nil, nil, nil)
	trial.Prior.Set(prior)
	trial.State, trial.Result = trial.Prior, trial.Prior
	finish := begin(ctx, trial, diag.NewErrorDiagnostic, b.respellers, readHook)
	trial.Result.Set(got)
	finish()
	return trial.Result.Get()
}

// apply takes one apply through the hooks and the framework. A panic in a hook is
// only a warning here, since an error would taint a new object.
func (b binding) apply(ctx context.Context, call *hook.Call, framework send) (err error) {
	finish := begin(ctx, call, diag.NewWarningDiagnostic, b.hooks, applyHook)
	request := call.Request
	if call.UnknownAsNull && !request.Planned.Get().IsFullyKnown() {
		request.Planned.Set(tfvalue.WithoutUnknowns(request.Planned.Get()))
	}
	if call.Skip {
		call.Response = hook.Response{Result: call.Prior, Private: call.PriorPrivate}
	} else if call.Response, err = framework(call.Context(ctx), request); err != nil {
		return err
	}
	finish()
	call.Record()
	return nil
}

// A wrapper runs before the framework, and returns what is to run after it.
type wrapper = func(context.Context, *hook.Call) func()

func readHook(hooks hook.Hooks) wrapper  { return hooks.Read }
func applyHook(hooks hook.Hooks) wrapper { return hooks.Apply }

// begin runs one wrapper of each feature, and returns a func that runs what they returned.
func begin[D diag.Diagnostic](
	ctx context.Context, call *hook.Call, severity func(string, string) D,
	features []hook.Hooks, pick func(hook.Hooks) wrapper,
) (finish func()) {
	var afters []func()
	for _, hooks := range features {
		if before := pick(hooks); before != nil {
			guard(call, severity, func() { afters = append(afters, before(ctx, call)) })
		}
	}
	return func() {
		for _, after := range afters {
			guard(call, severity, after)
		}
		guard(call, severity, call.Last)
	}
}

// guard runs a step of a hook, if there is one, and reports its panic.
func guard[D diag.Diagnostic](call *hook.Call, severity func(summary, detail string) D, step func()) {
	if step == nil {
		return
	}
	if site, panicked := panics.Catch(step); panicked {
		call.Diagnostics.Append(severity("Schema Declaration Panicked",
			fmt.Sprintf("Running what the schema declares panicked in %s.\n\n%s", site, panics.Advice)))
	}
}
