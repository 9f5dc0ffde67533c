package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// explorer is one run of an [Exploration].
type explorer struct {
	workspace
	maxRuns  int
	importID string
	skip     []*schematree.Node
	say      func(string)

	// adopted has the API's spelling for each top-level attribute that fails as it is written.
	// Otherwise every variant would fail for that reason.
	adopted map[string]tftypes.Value

	faults         []fault
	skipped        []Finding
	tried, untried int
	// refused says that the latest variant was skipped.
	refused bool
	// lost is set once an object may exist that no state holds.
	lost error
}

// A fault is a finding with its evidence, if it has any.
type fault struct {
	Finding
	node   *schematree.Node
	write  explain.Write
	united bool
}

func (x *explorer) progress(format string, args ...any) {
	if x.say != nil {
		x.say(fmt.Sprintf(format, args...))
	}
}

func (x *explorer) explore(ctx context.Context) error {
	if err := mustStop(ctx, 0); err != nil {
		return err
	}
	start := time.Now()
	base, err := x.establish()
	if err != nil {
		return err
	}
	slowest := time.Since(start)

	type trial struct {
		name string
		run  func() error
	}
	var steps []trial
	if _, imports := x.subject.factory().(resource.ResourceWithImportState); imports {
		steps = append(steps, trial{"import", func() error { return x.tryImport(base.Result) }})
	}
	for _, v := range variantsOf(x.subject.root, base.Config, x.skip) {
		steps = append(steps, trial{v.node.String() + ": " + v.name, func() error { return x.try(v) }})
	}
	x.untried, steps = len(steps), steps[:min(len(steps), x.maxRuns)]
	for _, s := range steps {
		if err := mustStop(ctx, slowest); err != nil {
			return err
		}
		x.tried, x.untried, start = x.tried+1, x.untried-1, time.Now()
		x.progress("%d/%d %s", x.tried, len(steps), s.name)
		if err := s.run(); err != nil {
			return fmt.Errorf("stopped at %s: %w", s.name, err)
		}
		slowest = max(slowest, time.Since(start))
	}
	// If the API is down, or takes each name only once, its refusals say nothing about the variants.
	if x.refused {
		x.progress("making sure that the API still takes the Config")
		return x.restore()
	}
	return nil
}

// restore creates the resource anew, as [explorer.establish] has left it.
func (x *explorer) restore() error {
	if err := x.configure(nil); err != nil {
		return err
	}
	out := x.create()
	if x.noteLoss(out); out.err != nil {
		return fmt.Errorf("the Config cannot be applied again, so variants may have been skipped in error: %w", out.err)
	}
	return nil
}

func (x *explorer) noteLoss(out outcome) {
	if out.unsaved {
		x.lost = fmt.Errorf("a Create of %s panicked, so what it had made by then is in no state: "+
			"look for that, and delete it by hand", x.address)
	}
}

// establish creates the resource such that the plan is empty, and returns that write.
func (x *explorer) establish() (explain.Write, error) {
	x.adopted = map[string]tftypes.Value{}
	for {
		known, adopted := len(x.faults), len(x.adopted)
		out := x.create()
		if !out.reached || (out.err != nil && blame(out) == "") {
			missing := fmt.Errorf("it has no resource %s without count and for_each", x.address)
			if adopted > 0 {
				return out.written, errUnsettled
			}
			return out.written, fmt.Errorf("the Config cannot be applied: %w", cmp.Or(out.err, missing))
		}
		if err := x.judge(variant{name: "as written"}, out); err != nil || len(x.faults) == known {
			return out.written, err
		}
		for _, f := range x.faults[known:] {
			if f.node == nil {
				continue
			}
			top := f.node.Lineage()[0]
			if configurable(top) && !top.Holds(func(n *schematree.Node) bool { return slices.Contains(x.skip, n) }) {
				x.adopted[top.Name] = tfvalue.Child(f.write.Result, top.Name)
			}
		}
		if len(x.adopted) == adopted {
			return out.written, errUnsettled
		}
		x.progress("it does not end in an empty plan as written; going on with the API's answers")
		if err := x.configure(nil); err != nil {
			return out.written, err
		}
	}
}

var errUnsettled = errors.New("no variant was tried, since the Config does not end in an empty plan " +
	"even with the API's answers in it. Mend the findings, and explore again")

// configure writes the variant, or none, into the configuration.
func (x *explorer) configure(v *variant) error {
	values := maps.Clone(x.adopted)
	if v != nil {
		values[v.node.Lineage()[0].Name] = v.value
	}
	return x.write(variantFile, override(x.subject.root, x.address, values))
}

func (x *explorer) try(v variant) error {
	apply := x.create
	if v.byUpdate {
		if err := x.restore(); err != nil {
			return err
		}
		apply = x.update
	}
	if err := x.configure(&v); err != nil {
		return err
	}
	return x.judge(v, apply())
}

// judge notes how the apply of a variant has ended, and plans again if it has succeeded.
func (x *explorer) judge(v variant, out outcome) error {
	x.noteLoss(out)
	x.refused = false
	switch blamed := blame(out); {
	case out.err == nil:
		x.judgePlan(v, x.plan(stateFile))
	case out.deleteFailed, len(out.summaries) == 0:
		return out.err
	case blamed != "":
		x.found(v, blamed, out.written)
	default:
		why := "validation or the plan refuses it"
		if out.reached {
			why = "the API refuses it"
		}
		x.skipped, x.refused = append(x.skipped, v.finding(v.node, why)), true
	}
	return nil
}

// providersFault matches the errors with which Terraform and the framework blame a provider.
var providersFault = regexp.MustCompile(`^(Provider (produced|returned)|Value Conversion Error)`)

// blame says what the provider has done wrong in a command, or "" if it has at most refused something.
func blame(out outcome) string {
	if out.panicked != "" {
		return "the provider panics in " + out.panicked
	}
	i := slices.IndexFunc(out.summaries, providersFault.MatchString)
	switch {
	case i < 0:
		return ""
	case strings.Contains(out.summaries[i], "inconsistent result"):
		return "inconsistent result after apply"
	}
	return strings.ToLower(strings.TrimPrefix(out.summaries[i], "Provider produced "))
}

func (x *explorer) judgePlan(v variant, out outcome) {
	switch {
	case out.err != nil:
		x.found(v, cmp.Or(blame(out), "the next plan fails"), explain.Write{})
	case out.action == "update":
		x.found(v, "the next plan has "+string(Update), out.planned)
	case out.action == "replace":
		x.found(v, "the next plan has "+string(Replace), out.planned)
	case out.action == "create":
		x.found(v, "Read does not find the object", explain.Write{})
	}
}

func (x *explorer) tryImport(state tftypes.Value) error {
	v, complete := variant{name: "import"}, true
	id := placeholder.ReplaceAllStringFunc(x.importID, func(name string) string {
		value := tfvalue.Child(state, strings.Trim(name, "{}"))
		if number := tfvalue.Number(value); number != nil {
			return number.Text('f', -1)
		}
		complete = complete && tfvalue.String(value) != ""
		return tfvalue.String(value)
	})
	if !complete {
		x.skipped = append(x.skipped, v.finding(nil, "there is no id: set ImportID"))
		return nil
	}
	switch out := x.reimport(id); {
	case out.panicked != "":
		x.found(v, blame(out), explain.Write{})
	case out.err != nil:
		x.skipped = append(x.skipped, v.finding(nil, "the import fails: check ImportID"))
	default:
		x.judgePlan(v, x.plan(importedFile))
	}
	return nil
}

// found notes a fault for each attribute in which a write's result is not what was planned.
func (x *explorer) found(v variant, outcome string, write explain.Write) {
	var explained []explain.Finding
	if tfvalue.Present(write.Result) {
		explained = explain.Explain(x.subject.root, write)
	}
	if explained == nil {
		x.faults = append(x.faults, fault{Finding: v.finding(v.node, outcome)})
	}
	for _, e := range explained {
		f := fault{Finding: v.finding(e.Node, outcome), node: e.Node, write: write}
		f.Declarations = e.Declarations
		x.faults = append(x.faults, f)
	}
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

func (x *explorer) report(left []string) Report {
	r := Report{Address: x.address, Skipped: x.skipped, Tried: x.tried, Untried: x.untried, Left: left}
	if x.lost != nil && !slices.Contains(left, x.address) {
		r.Left = append(r.Left, x.address)
	}
	for i := range x.faults {
		x.unite(x.faults[i:])
		r.Findings = append(r.Findings, x.faults[i].Finding)
	}
	for _, findings := range [][]Finding{r.Findings, r.Skipped} {
		slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Attribute, b.Attribute) })
	}
	return r
}

// unite gives the first fault, and as many others of its attribute as it can, declarations
// that mend them together. Alone, an address in upper case would ask for Fold, and not for IP.
func (x *explorer) unite(faults []fault) {
	var (
		group  []*fault
		writes []explain.Write
		joint  []string
	)
	for i := range faults {
		f := &faults[i]
		if f.united || f.Declarations == nil || f.node != faults[0].node {
			continue
		}
		for _, e := range explain.Explain(x.subject.root, append(writes, f.write)...) {
			if e.Node == f.node && e.Declarations != nil {
				group, writes, joint = append(group, f), append(writes, f.write), e.Declarations
			}
		}
	}
	for _, f := range group {
		f.Declarations, f.united = joint, true
	}
}
