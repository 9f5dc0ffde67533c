package symptom

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// explained returns the findings in the write's suspects, which are all attributes if it names none. verdicts
// is nil if the resource declares no rule. Otherwise what its rules accept needs no explaining.
func (w *Watcher) explained(write explain.Write, verdicts hook.Verdicts) []explain.Finding {
	write.Settings, write.Defaults = w.Settings, w.defaults
	if verdicts != nil {
		write.Same = verdicts.Accepts
	}
	suspects := map[*schematree.Node]bool{}
	for _, n := range w.Root.Attributes {
		wrote, got := at(write.Planned, n), at(write.Result, n)
		named := write.Suspects == nil || write.Suspects[n]
		if named && !explain.Accepted(n, wrote, got) && (verdicts == nil || !verdicts.Accepts(n, wrote, got)) {
			suspects[n] = true
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	write.Suspects = suspects
	return explain.Explain(w.Root, write)
}

// read returns [explain.Read] for a plan. Only an author waits for a thorough search.
func (p plan) read(want, got tftypes.Value, suspect func(*schematree.Node) bool) explain.Write {
	write := explain.Read(p.Root, want, got, p.defaults, suspect)
	write.Brief = !p.forAuthor()
	return write
}

// advising returns a finding that no declaration mends.
func advising(n *schematree.Node, verdict, advice string) explain.Finding {
	return explain.Finding{Node: n, Verdict: verdict, First: advice, Advice: advice}
}

// startingWith returns f with some sentences before all else that it says.
func startingWith(first string, f explain.Finding) explain.Finding {
	f.First, f.Advice = strings.TrimSpace(first+" "+f.First), strings.TrimSpace(first+"\n\n"+f.Advice)
	return f
}

func proposesNothing(f explain.Finding) bool { return len(f.Proposals) == 0 }

// namesNoDeclaration is false also for a declaration that cannot be pasted as it is.
func namesNoDeclaration(f explain.Finding) bool { return proposesNothing(f) && !f.Supplied }

// at returns what an object has for a top-level attribute.
func at(object tftypes.Value, n *schematree.Node) tftypes.Value { return tfvalue.Child(object, n.Name) }

// has reports whether an object has a value at n that passes test, in any element.
func has(object tftypes.Value, n *schematree.Node, test func(tftypes.Value) bool) bool {
	return slices.ContainsFunc(slices.Collect(n.Values(object)), test)
}

func named(nodes []*schematree.Node) string {
	var names []string
	for _, n := range nodes {
		names = append(names, "`"+n.String()+"`")
	}
	return strings.Join(names, ", ")
}
