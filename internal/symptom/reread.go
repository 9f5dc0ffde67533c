package symptom

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The answer to a write may be stale, partial or encrypted, and then looks like any other habit of an API.
// Only a read tells them apart. That is a call which nobody has asked for, so only an author's run makes it.

// readAgain returns what takes the place of the guesses about a rejected result, if a read has done better
// than that result. It returns nil if the read shows no more, or has failed.
func (w *Watcher) readAgain(ctx context.Context, x Exchange, guesses []explain.Finding, read Reread) []report {
	if !w.forAuthor() || hook.ReadAfterWrite.On(w.Root) {
		return nil
	}
	answer := hook.Response{Failed: true}
	// ReadAfterWrite would give Read this very state. A Read that only keeps what it is given then proves nothing.
	Unnoticed(ctx, func() { answer, _ = read(tfvalue.WithoutUnknowns(x.Result.Get())) })
	if answer.Failed || answer.Deferred || answer.Result.IsNull() {
		return nil
	}
	x.Result = answer.Result
	left := w.explained(x.write(), x.Verdicts)
	var mended []*schematree.Node
	for _, f := range guesses {
		if !among(left, f) {
			mended = append(mended, f.Node)
		}
	}
	// The wait would time out on a read that has a new fault which no rule mends.
	worse := slices.ContainsFunc(left, func(f explain.Finding) bool {
		return !among(guesses, f) && (proposesNothing(f) || f.Proposals[0].OnResource)
	})
	if len(mended) == 0 || worse {
		return nil
	}
	first := fmt.Sprintf("The write's result differs from the plan in %s, and a read right after it does not.", named(mended))
	if len(left) > 0 {
		first = fmt.Sprintf("A read right after the write has a better answer for %s. The other findings are about that read.", named(mended))
	}
	reports := []report{w.onResource("Read Is Right After the Write", explain.InconsistentResult.Seen,
		first+" Check first that Create and Update copy the answer as Read does.", explain.ReadAfterWrite(explain.IfEchoDiffers, 0))}
	return append(reports, w.rejections(x, left)...)
}

// among reports whether some finding says what f does.
func among(findings []explain.Finding, f explain.Finding) bool {
	return slices.ContainsFunc(findings, func(other explain.Finding) bool {
		return other.Node == f.Node && other.Verdict == f.Verdict && slices.Equal(other.Declarations, f.Declarations)
	})
}
