package placement

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
)

// A trial asks the features whether declarations fit a schema. One binding judges many
// entries, so that a pattern costs a few bindings, and not one for each attribute.
type trial struct {
	schema hook.Schema
	bind   func(hook.Schema) diag.Diagnostics
}

// admitAll returns the entries that stay. Each group is one declaration of one line.
//
// A group is tried beside what is own or exact, and gives way to that. It does not give way to
// another group: which of two patterns is meant is the author's to say, so the real binding reports both.
func (t trial) admitAll(groups [][]entry) []entry {
	if len(groups) == 0 {
		return nil
	}
	var admitted, refused []entry
	known := t.run(nil, nil).mistakes
	for _, group := range groups {
		fitting, others := t.admit(nil, known, group)
		admitted, refused = append(admitted, fitting...), append(refused, others...)
	}
	if len(groups) == 1 || len(admitted) == 0 || len(refused) == 0 {
		return admitted
	}
	// What another line has placed, such as a list's keys, may make room for more.
	late, _ := t.admit(admitted, t.run(admitted, nil).mistakes, refused)
	return append(admitted, late...)
}

// admit divides entries into those that add no error to the known ones, and the others.
func (t trial) admit(beside []entry, known diag.Diagnostics, entries []entry) (fitting, refused []entry) {
	for len(entries) > 0 {
		result := t.run(beside, entries)
		if i := slices.Index(result.verdicts, hook.Unusable); i >= 0 {
			return entries[i : i+1], refused // The real binding reports it, once.
		}
		if slices.Contains(result.verdicts, hook.Misfit) {
			var rest []entry
			for i, e := range entries {
				if result.verdicts[i] == hook.Misfit {
					refused = append(refused, e)
				} else {
					rest = append(rest, e)
				}
			}
			entries = rest
			continue
		}
		if !slices.ContainsFunc(result.mistakes, func(d diag.Diagnostic) bool { return !known.Contains(d) }) {
			return entries, refused
		}
		fitting, others := t.bisect(beside, known, entries)
		return fitting, append(refused, others...)
	}
	return nil, refused
}

// bisect is admit for entries that cause an error which names none of them.
func (t trial) bisect(beside []entry, known diag.Diagnostics, entries []entry) (fitting, refused []entry) {
	if len(entries) == 1 {
		return nil, entries
	}
	half := len(entries) / 2
	fitting, refused = t.admit(beside, known, entries[:half])
	moreFitting, moreRefused := t.admit(slices.Concat(beside, fitting), known, entries[half:])
	return slices.Concat(fitting, moreFitting), slices.Concat(refused, moreRefused)
}

type result struct {
	// verdicts has one for each entry that was tried.
	verdicts []hook.Fit
	mistakes diag.Diagnostics
}

// run binds the schema with more declarations, and leaves its tree as it was.
func (t trial) run(beside, tried []entry) result {
	r := result{verdicts: make([]hook.Fit, len(tried))}
	all := slices.Concat(beside, tried)
	for i, e := range all {
		declaration := e.declared()
		if i >= len(beside) {
			declaration = declaration.OnTrial(&r.verdicts[i-len(beside)])
		}
		e.node.Validators = append(e.node.Validators, hook.Declare(declaration))
	}
	r.mistakes = t.errorsWith(hook.Sites(t.schema.Root))
	for _, e := range all {
		e.node.Validators = e.node.Validators[:len(e.node.Validators)-1]
	}
	return r
}

func (t trial) errorsWith(sites []hook.Site) (mistakes diag.Diagnostics) {
	schema := t.schema
	schema.Sites, schema.OnTrial = sites, true
	site, panicked := panics.Catch(func() { mistakes = t.bind(schema).Errors() })
	if panicked {
		mistakes.AddError("Schema Declaration Panicked", "Binding it panicked in "+site+".")
	}
	return mistakes
}

// refusal says why no entry of a group fits even where nothing else is declared, or is empty if one does.
func (t trial) refusal(group []entry) (reason string) {
	for _, e := range group {
		declaration, _ := hook.DeclarationOf(e.Describer)
		mistakes := t.errorsWith([]hook.Site{{Node: e.node, Declaration: declaration}})
		if len(mistakes) == 0 {
			return ""
		}
		if reason == "" {
			reason, _, _ = strings.Cut(mistakes[0].Detail(), ".\n")
		}
	}
	return reason
}
