package providertest

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// A line is one call of providerserver.Declare, with the faults that it is to mend.
type line struct {
	explain.Finding
	faults []*fault
	// doubt says why it is not proved, or is empty. remark is for one that is.
	doubt, remark string
}

func declare(typeName string, f explain.Finding) provider.ConfigValidator {
	var declarations []validator.Describer
	for _, p := range f.Proposals {
		declarations = append(declarations, p.Declaration)
	}
	return providerserver.Declare(typeName, f.Path(), declarations...)
}

func (l *line) has(kind hook.Kind) bool {
	return slices.ContainsFunc(l.Proposals, func(p explain.Proposal) bool {
		declaration, _ := hook.DeclarationOf(p.Declaration)
		return declaration.Kind == kind
	})
}

// rival reports whether a proved line of l's attribute has a declaration of the same kind. Each might take
// the place of the attribute's own, but the author cannot paste both.
func (x *explorer) rival(l *line) bool {
	return slices.ContainsFunc(x.lines, func(earlier *line) bool {
		return earlier.doubt == "" && earlier.Node == l.Node && slices.ContainsFunc(l.Proposals, func(p explain.Proposal) bool {
			declaration, _ := hook.DeclarationOf(p.Declaration)
			return p.Replaces != "" && earlier.has(declaration.Kind)
		})
	})
}

// linesFor returns l after the proved lines of its attribute, beside which the author will paste it.
func (x *explorer) linesFor(l *line) (declared []provider.ConfigValidator) {
	if l.faults[0].outcome == cannotHoldUnknown && x.assumed != nil {
		return nil // It is in force already.
	}
	for _, earlier := range x.lines {
		if earlier.doubt == "" && earlier.Node == l.Node && l.Path() != "" {
			declared = append(declared, declare(x.subject.typeName, earlier.Finding))
		}
	}
	return append(declared, declare(x.subject.typeName, l.Finding))
}

// explain returns the finding at n for some writes together. It is empty if there is none.
func (x *explorer) explain(n *schematree.Node, writes ...explain.Write) explain.Finding {
	for _, e := range explain.Explain(x.subject.root, writes...) {
		if e.Node == n {
			return e
		}
	}
	return explain.Finding{Node: n}
}

// propose gives each fault that has a proposal a line, and proves those.
func (x *explorer) propose() {
	for i, f := range x.faults {
		if f.line != nil || !f.mendable() {
			continue
		}
		l := x.unite(x.faults[i:])
		for _, f := range l.faults {
			f.line = l
		}
		if l.doubt == "" {
			l.doubt = x.rerun(l)
		}
		x.lines = append(x.lines, l)
	}
}

const notReached = "the explorer has stopped before its proof"

// unite returns a line for the first fault, and for as many others of its attribute as it can mend without
// becoming too wide. Alone, an address in upper case would ask for Fold, and not for IP.
func (x *explorer) unite(faults []*fault) *line {
	l := x.measured(faults[0].explained, faults[:1])
	measured := 1
	for _, f := range faults[1:] {
		// A resource can have each declaration once, whatever has shown the need for it.
		sameCure := f.node == nil && slices.Equal(f.explained.Declarations, l.Declarations)
		if f.line != nil || !f.mendable() || (f.trait != faults[0].trait && !sameCure) {
			continue
		}
		group, joint := append(slices.Clone(l.faults), f), l.Finding
		if f.node != nil {
			var writes []explain.Write
			for _, member := range group {
				writes = append(writes, member.write)
			}
			joint = x.explain(f.node, writes...)
		}
		unchanged := slices.Equal(joint.Declarations, l.Declarations)
		switch {
		case len(joint.Proposals) == 0:
		// A line in doubt may be too wide, so a fault with a narrower one keeps that. The doubt about
		// NotReturned is another: it covers each answer without a value, and a second line would add nothing.
		case unchanged && (l.doubt == "" || l.has(hook.NotReturned) || slices.Equal(f.explained.Declarations, joint.Declarations)):
			l.Finding, l.faults = joint, group
		default:
			if wider := x.measured(joint, group); wider.doubt == "" || wider.doubt == notReached {
				l, measured = wider, len(group)
			}
		}
	}
	// The same text may stand for a wider rule by now, such as a larger Tolerance.
	if measured < len(l.faults) {
		return x.measured(l.Finding, l.faults)
	}
	return l
}

func (x *explorer) measured(f explain.Finding, faults []*fault) *line {
	l := &line{Finding: f, faults: slices.Clone(faults)}
	if x.stopped == nil {
		l.doubt, l.remark = x.measure(l)
	}
	if x.stopped != nil { // It may have stopped in the middle.
		l.doubt, l.remark = notReached, ""
	}
	return l
}

// rerun applies the variants of a line again, with the line declared. It returns why that proves nothing, or "".
func (x *explorer) rerun(l *line) (doubt string) {
	x.declared, x.pristine = x.linesFor(l), false
	defer func() { x.declared, x.pristine = nil, false }()
	for _, mended := range l.faults {
		v := mended.variant
		// The variant's other faults have their own lines, or none.
		excused := func(f *fault) bool {
			other := slices.ContainsFunc(x.faults, func(known *fault) bool {
				return known.trait == f.trait && known.variant.name == v.name && (known.variant.node == v.node || v.how == asWritten)
			})
			return f.trait != mended.trait && (other || slices.Contains(x.standing, f.trait))
		}
		var o observation
		done := x.proceed(func() (err error) {
			x.progress("proving %s", v)
			o, err = x.observe(v, excused)
			return err
		})
		switch {
		case !done:
			return notReached
		case o.refusal != "":
			return fmt.Sprintf("with it, the variant %q cannot be applied: %s", v, o.refusal)
		case len(o.faults) > 0:
			return fmt.Sprintf("with it, the variant %q still fails: %s", v, o.faults[0].outcome)
		}
	}
	return ""
}
