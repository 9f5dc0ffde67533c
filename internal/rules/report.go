package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// A note says that a rule has excused a difference at a spot, or else is a warning. It holds no value.
type note struct {
	at   *spot
	rule string
	by   excuses

	summary, detail string
	// ifDifferent says that the warning is void once another rule calls the values the same.
	ifDifferent bool
}

// warning returns a note whose format starts with a %s for the spot.
func (s *spot) warning(summary, format string, args ...any) note {
	return note{at: s, summary: summary, detail: fmt.Sprintf(format, append([]any{s}, args...)...)}
}

// with returns v with more notes. v may be kept in a spot, so its own stay as they are.
func (v verdict) with(notes ...note) verdict {
	v.notes = append(slices.Clip(v.notes), notes...)
	return v
}

// guard runs the provider's own code, and returns a warning if that panics.
func (s *spot) guard(f func()) []note {
	site, panicked := panics.Catch(f)
	if !panicked {
		return nil
	}
	return []note{s.warning("Attribute Rule Panicked", "Comparing two values of %s panicked in %s, "+
		"so they are treated as different.\n\n%s", site, panics.Advice)}
}

// relay turns the diagnostics of the provider's own code into warnings. An error would taint a new object.
func (s *spot) relay(diags diag.Diagnostics) (warnings []note) {
	for _, d := range diags {
		format := "While comparing two values of %s: %s"
		if d.Severity() == diag.SeverityError {
			format = "Comparing two values of %s failed, so they are treated as different: %s"
		}
		warnings = append(warnings, s.warning(d.Summary(), format, d.Detail()))
	}
	return warnings
}

// report gives a call one warning, or the log one line, for each kind of note at each node. It
// attaches no path: Terraform would print that line of the configuration, which may hold a secret.
func report(ctx context.Context, call *hook.Call, notes []note) {
	type topic struct {
		node          *node
		rule, summary string
	}
	counts := map[topic]int{}
	for _, n := range notes {
		counts[topic{n.at.node, n.rule, n.summary}]++
	}
	for _, n := range notes {
		t := topic{n.at.node, n.rule, n.summary}
		switch {
		case counts[t] == 0:
		case n.rule == "":
			call.Diagnostics.AddWarning(n.summary, n.detail)
		default:
			tflog.Debug(ctx, "Attribute rule kept the prior value",
				map[string]any{"rule": n.rule, "path": n.at.String(), "count": counts[t]})
		}
		delete(counts, t)
	}
}

// excused returns the notes that are no warnings.
func (v verdict) excused() []note {
	return slices.DeleteFunc(slices.Clone(v.notes), func(n note) bool { return n.rule == "" })
}
