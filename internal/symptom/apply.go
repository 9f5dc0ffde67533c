package symptom

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

var timedOut = explain.Symptom{Name: "Unconfirmed Value", Seen: `the error "Write Not Confirmed"`}

// Applied returns the warnings for an apply. asked is the request before any hook has changed it,
// which is what Terraform compares with. reported has the framework's own diagnostics.
func (w *Watcher) Applied(ctx context.Context, asked hook.Request, call *hook.Call, reported diag.Diagnostics) diag.Diagnostics {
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
		if w.forAuthor() {
			origins.set(w.key(encoded(x.Result)), appliedWith(x.Config))
		}
		return append(w.leftUnknown(x), w.inconsistent(x)...)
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
func (w *Watcher) inconsistent(x Exchange) (reports []report) {
	planned, result := encoded(x.Planned), encoded(x.Result)
	if planned == nil || result == nil || explain.AcceptedEncoded(w.Root, planned, result) {
		return nil
	}
	for _, f := range explain.Explain(w.Root, x.write()) {
		reports = append(reports, w.report(w.orFastSet(f, x.Planned.Get()), explain.InconsistentResult))
	}
	return reports
}

// unconfirmed returns the reports for the last read of a computed.ReadAfterWrite that has timed out.
func (w *Watcher) unconfirmed(x Exchange) (reports []report) {
	for _, f := range w.explained(x.write(), x.Verdicts, anyAttribute) {
		reports = append(reports, w.report(f, timedOut))
	}
	return reports
}
