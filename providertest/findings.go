package providertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// report puts what the explorer has found into words. left has the addresses that are still in state.
func (x *explorer) report(left []string) Report {
	r := Report{Address: x.address, Skipped: x.skipped, Tried: x.tried, Untried: x.untried, Left: left}
	if x.lost != nil && !slices.Contains(left, x.address) {
		r.Left = append(r.Left, x.address)
	}
	for _, f := range x.faults {
		found := f.variant.finding(cmp.Or(f.node, f.variant.node), f.outcome)
		switch {
		case f.line != nil:
			found.Declarations, found.Proved = f.line.Declarations, f.line.doubt == ""
		case f.mendable():
			found.Declarations = f.explained.Declarations
		default:
			found.Advice = f.explained.First
		}
		r.Findings = append(r.Findings, found)
	}
	for _, findings := range [][]Finding{r.Findings, r.Skipped} {
		slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Attribute, b.Attribute) })
	}
	for _, l := range x.lines {
		made := Line{Attribute: l.Path(), Go: l.Line(x.subject.typeName), Proved: l.doubt == "", Remark: l.remark}
		if !made.Proved {
			made.Remark = strings.ToUpper(l.doubt[:1]) + l.doubt[1:] + "."
		}
		r.Lines = append(r.Lines, made)
	}
	slices.SortStableFunc(r.Lines, func(a, b Line) int { return strings.Compare(a.Attribute, b.Attribute) })
	return r
}

// finding returns what v has done to the attribute at n, which may be another or nil.
func (v variant) finding(n *schematree.Node, outcome string) Finding {
	f := Finding{Variant: v.name, Outcome: outcome}
	if n != nil {
		f.Attribute = n.String()
	}
	if v.node != nil && v.node != n {
		f.Variant = fmt.Sprintf("`%s`: %s", v.node, v.name)
	}
	return f
}
