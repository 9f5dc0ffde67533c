package symptom

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

var timedOut = explain.Symptom{Name: "Unconfirmed Value", Seen: `the error "Write Not Confirmed"`}

// A Reread calls the resource's Read on a state, and changes nothing in the apply.
type Reread = func(state tftypes.Value) (hook.Response, diag.Diagnostics)

// Applied returns the warnings for an apply. asked is the request before any hook has changed it,
// which is what Terraform compares with. reported has the framework's own diagnostics.
func (w *Watcher) Applied(
	ctx context.Context, asked hook.Request, call *hook.Call, reported diag.Diagnostics, read Reread,
) diag.Diagnostics {
	x := Exchange{Request: asked, Response: call.Response, Verdicts: call.Verdicts}
	return w.deliver(ctx, func() []report {
		switch {
		case asked.Planned.IsNull(): // Terraform does not judge the result of a delete.
			return nil
		case reported.HasError():
			return w.failed(x, reported, call.UnknownAsNull)
		case call.Unconfirmed != nil:
			x.Result = *call.Unconfirmed
			return w.unconfirmed(x)
		case call.Failed || call.Diagnostics.HasError() || x.Result.IsNull():
			return nil
		}
		reports := append(w.leftUnknown(x), w.inconsistent(ctx, x, read)...)
		if !w.forAuthor() {
			return reports
		}
		origins.set(w.key(encoded(x.Result)), w.appliedIn(x))
		if len(reports) == 0 && !x.Prior.IsNull() {
			return w.cameBackUnchanged(x)
		}
		return reports
	})
}

func (x Exchange) write() explain.Write {
	write := explain.Write{Config: x.Config.Get(), Prior: x.Prior.Get(), Planned: x.Planned.Get(), Result: x.Result.Get()}
	if x.Verdicts != nil {
		write.Same = x.Verdicts.Accepts
	}
	return write
}

// inconsistent returns the reports for a result that Terraform is about to reject.
func (w *Watcher) inconsistent(ctx context.Context, x Exchange, read Reread) []report {
	planned, result := encoded(x.Planned), encoded(x.Result)
	if planned == nil || result == nil || explain.AcceptedEncoded(w.Root, planned, result) {
		return nil
	}
	write := x.write()
	write.Settings, write.Defaults = w.Settings, w.defaults
	guesses := explain.Explain(w.Root, write)
	if len(guesses) == 0 {
		return nil
	}
	proved := w.readAgain(ctx, x, guesses, read)
	if proved != nil {
		return proved
	}
	return w.rejections(x, guesses)
}

func (w *Watcher) rejections(x Exchange, findings []explain.Finding) (reports []report) {
	for _, f := range findings {
		reports = append(reports, w.report(w.orFastSet(f, x.Planned.Get()), explain.InconsistentResult))
	}
	return reports
}

// unconfirmed returns the reports for the last read of a computed.ReadAfterWrite that has timed out.
func (w *Watcher) unconfirmed(x Exchange) (reports []report) {
	for _, f := range w.explained(x.write(), x.Verdicts) {
		reports = append(reports, w.report(f, timedOut))
	}
	return reports
}
