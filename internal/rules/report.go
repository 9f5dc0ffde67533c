package rules

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// report collects the warnings and log lines of one call. Nothing in it holds a value.
type report struct {
	diags  *diag.Diagnostics
	warned map[topic]bool
	kept   []keeping
	// These are about aligning. moved says that an element has changed its position.
	doubts    []doubt
	undecided []undecidedAt
	moved     bool
}

// A doubt is a difference that replaces nothing, and yet is sent if it can be.
type doubt struct {
	at   *place
	kind doubtKind
}

type doubtKind int

const (
	// maybeTheAPIs is a stored value that may be the API's own spelling, or its default.
	maybeTheAPIs doubtKind = iota
	// neverRead is a value under NotReturned that state lacks.
	neverRead
	// slight is a difference that the API should still be told of: a step under Tolerance,
	// since steps add up, or a value that pins a default.
	slight
)

// topic makes one message serve all the elements of a collection.
type topic struct {
	node *node
	what string
}

type keeping struct {
	at   *place
	rule string
}

// warn adds a warning whose format starts with a %s for the place. It attaches no
// path: Terraform would print that line of the configuration, which may hold a secret.
func (r *report) warn(at *place, summary, format string, args ...any) {
	if r.warned[topic{at.node, summary}] {
		return
	}
	if r.warned == nil {
		r.warned = map[topic]bool{}
	}
	r.warned[topic{at.node, summary}] = true
	r.diags.AddWarning(summary, fmt.Sprintf(format, append([]any{at}, args...)...))
}

// guard runs the provider's own code, and reports whether it returned.
func (r *report) guard(at *place, f func()) bool {
	site, panicked := panics.Catch(f)
	if panicked {
		r.warn(at, "Attribute Rule Panicked", "Comparing two values of %s panicked in %s, "+
			"so they are treated as different.\n\n%s", site, panics.Advice)
	}
	return !panicked
}

// relay passes on the diagnostics of the provider's own code, and reports
// whether they are free of errors. An error would taint a new object, so it
// becomes a warning.
func (r *report) relay(at *place, diags diag.Diagnostics) bool {
	for _, d := range diags {
		if d.Severity() == diag.SeverityError {
			r.warn(at, d.Summary(), "Comparing two values of %s failed, so they are treated as different: %s",
				d.Detail())
		} else {
			r.warn(at, d.Summary(), "While comparing two values of %s: %s", d.Detail())
		}
	}
	return !diags.HasError()
}

// log writes one line for each rule and schema position that kept something.
func (r *report) log(ctx context.Context) {
	counts := map[topic]int{}
	for _, k := range r.kept {
		counts[topic{k.at.node, k.rule}]++
	}
	for _, k := range r.kept {
		if t := (topic{k.at.node, k.rule}); counts[t] > 0 {
			tflog.Debug(ctx, "Attribute rule kept the prior value",
				map[string]any{"rule": k.rule, "path": k.at.String(), "count": counts[t]})
			delete(counts, t)
		}
	}
}
