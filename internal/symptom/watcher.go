package symptom

import (
	"context"
	"os"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Variable is the environment variable that switches on the author's mode. It names the file for the findings.
const Variable = "TF_PROVIDER_EXPLAIN"

// Resource is a resource type.
type Resource struct {
	TypeName string
	// Root's types must be resolved.
	Root *schematree.Node
	// Version is that of the schema.
	Version int64
	// Warns is false under providerserver.NoExplanations.
	Warns bool
	// HooksPlans says that a declaration takes part in plans, and so may make a value unknown on purpose.
	HooksPlans bool
	// Settings gives those of the provider.
	Settings explain.Settings
}

// A Watcher sees one request of a resource type.
type Watcher struct {
	Resource
	refreshes *Refreshes
	// file is empty outside the author's mode.
	file string
	// defaults is set while findings are sought.
	defaults explain.Defaults
}

// Watch returns the watcher for a request, or nil if nobody wants its findings. refreshes belongs to the server.
func Watch(r Resource, refreshes *Refreshes) *Watcher {
	// A value from a file of settings may still have that file's line end, or its byte-order mark.
	file := strings.TrimFunc(os.Getenv(Variable), func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
	if !r.Warns && file == "" {
		return nil
	}
	return &Watcher{Resource: r, refreshes: refreshes, file: file}
}

func (w *Watcher) forAuthor() bool { return w.file != "" }

// A report is one finding, as a warning and as a line of the file.
type report struct {
	warning diag.Diagnostic
	line    string
}

func (w *Watcher) report(f explain.Finding, symptom explain.Symptom) report {
	return report{f.Warning(w.TypeName, symptom), f.Line(w.TypeName) + " This explains " + symptom.Seen + "."}
}

// deliver returns the warnings for what find reports, and writes its lines.
func (w *Watcher) deliver(ctx context.Context, find func() []report) (warnings diag.Diagnostics) {
	var reports []report
	w.defaults = explain.AskOnce(ctx)
	Unnoticed(ctx, func() { reports = find() })
	var lines []string
	for _, r := range reports {
		lines = append(lines, r.line)
		if w.Warns {
			warnings.Append(r.warning)
		}
	}
	if len(lines) == 0 || !w.forAuthor() {
		return warnings
	}
	if err := appendNew(ctx, w.file, lines); err != nil {
		// An acceptance test prints no warning, so the log has it too.
		tflog.Warn(ctx, "Cannot write to the file that "+Variable+" names", map[string]any{"error": err.Error()})
		warnings.AddWarning("Findings Not Written", "Cannot write to the file that "+Variable+" names: "+err.Error()+
			".\n\nName a file in a folder that exists, by its absolute path. Nothing else is affected.")
	}
	return warnings
}

// Unnoticed runs a step of explaining. Nobody has asked for that, so its panic is only logged.
func Unnoticed(ctx context.Context, step func()) {
	site, panicked := panics.Catch(step)
	if panicked {
		tflog.Debug(ctx, "Explaining a result panicked", map[string]any{"site": site})
	}
}
