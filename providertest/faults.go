package providertest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A trait tells one fault from another: by its attribute, or where none is to blame by what happens.
type trait struct {
	node    *schematree.Node
	unnamed string
}

// A fault is one way in which a variant does not end in an empty plan.
type fault struct {
	trait
	variant variant
	outcome string
	// write is the evidence, and explained what follows from it alone. Either may be zero.
	write     explain.Write
	explained explain.Finding
	// line mends it, along with others.
	line *line
}

func (f *fault) mendable() bool { return len(f.explained.Proposals) > 0 }

// Outcomes that a later step must recognise.
const (
	notFound          = "Read does not find the object"
	planFails         = "the next plan fails"
	cannotHoldUnknown = "the model cannot hold an unknown value"
)

// An observation is what the apply of a variant and the next plan have shown.
type observation struct {
	faults []*fault
	// refusal says why the variant could not be applied, and err has Terraform's words for that.
	refusal string
	err     error
	// write has the configuration, and as its Result the API's last answer.
	write explain.Write
}

func (o observation) answered() bool { return tfvalue.Present(o.write.Result) }

// observe applies a variant and plans again. It leaves out the faults that are excused, and looks behind them.
func (x *explorer) observe(v variant, excused func(*fault) bool) (o observation, err error) {
	if v.how == byUpdate || v.how == byImport {
		if err := x.restore(); err != nil {
			return o, err
		}
	}
	if v.how == byImport {
		return x.observeImport(v, excused), nil
	}
	if err := x.configure(v); err != nil {
		return o, err
	}
	apply := x.create
	if v.how == byUpdate {
		apply = x.update
	}
	out := x.applied(apply())
	o.write, o.err = out.written, out.err
	switch blamed := blame(out); {
	case out.err == nil && !out.reached && v.how != byUpdate: // There is no such resource.
		return observation{}, nil
	case out.err == nil:
	case out.deleteFailed, len(out.summaries) == 0:
		return o, out.err
	case blamed == "" && out.reached:
		return observation{refusal: "the API refuses it", err: out.err}, nil
	case blamed == "":
		return observation{refusal: "validation or the plan refuses it", err: out.err}, nil
	default:
		o.faults = x.sift(x.faultsIn(v, blamed, out.written), excused)
		if len(o.faults) > 0 || !o.answered() {
			return o, nil
		}
		x.untaint() // A Create that has failed leaves a taint, for which every plan would replace.
	}
	o.faults = x.observePlan(v, &o.write, excused)
	return o, nil
}

// observePlan returns the faults of the plan that follows a write, and notes the refreshed state in that.
func (x *explorer) observePlan(v variant, write *explain.Write, excused func(*fault) bool) []*fault {
	var late []*fault
	out := x.plan(stateFile)
	if out.action == "create" && x.await(tfvalue.Present) {
		late = []*fault{x.lagging(v, "Read finds the object only after a while")}
		out = x.plan(stateFile)
	}
	if tfvalue.Present(out.planned.Result) {
		write.Config, write.Result = out.planned.Config, out.planned.Result
	}
	return x.sift(append(late, x.faultsOfPlan(v, out)...), excused)
}

// sift drops the faults that are excused, and finds out about the others whether the API lags.
func (x *explorer) sift(faults []*fault, excused func(*fault) bool) []*fault {
	faults = slices.DeleteFunc(faults, excused)
	for i, f := range faults {
		faults[i] = x.secondLook(f)
	}
	return slices.DeleteFunc(faults, excused)
}

// applied notes what an apply has done to the resource, and returns its outcome.
func (x *explorer) applied(out outcome) outcome {
	x.pristine = false
	if tfvalue.Present(out.written.Result) {
		x.latest = out.record
	}
	const look = "so what it had made by then is in no state: look for that, and delete it by hand"
	switch {
	case out.unsaved:
		x.lost = fmt.Errorf("a Create of %s panicked, %s", x.address, look)
	case slices.Contains(out.summaries, "Missing Resource State After Create"):
		x.lost = fmt.Errorf("a Create of %s returned no state, %s", x.address, look)
	}
	return out
}

// providersFault matches the errors with which Terraform, the framework and ReadAfterWrite blame a provider.
var providersFault = regexp.MustCompile(
	`^(Provider (produced|returned)|Value Conversion Error|Missing Resource State|Write Not Confirmed)`)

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
	case out.reached && strings.Contains(out.err.Error(), "target type cannot handle unknown values"):
		return cannotHoldUnknown
	}
	return strings.ToLower(strings.TrimPrefix(out.summaries[i], "Provider produced "))
}

func (x *explorer) faultsOfPlan(v variant, out outcome) []*fault {
	switch {
	case out.err != nil:
		return x.faultsIn(v, cmp.Or(blame(out), planFails), explain.Write{})
	case out.action == "update":
		return x.faultsIn(v, "the next plan has "+string(Update), out.planned)
	case out.action == "replace":
		return x.faultsOfReplacement(v, out)
	case out.action == "create":
		return x.faultsIn(v, notFound, explain.Write{})
	}
	return nil
}

// faultsOfReplacement blames the replacement on the attributes that force it. The others would only be updated.
func (x *explorer) faultsOfReplacement(v variant, out outcome) []*fault {
	faults := x.faultsIn(v, "the next plan has "+string(Replace), out.planned)
	forces := func(f *fault) bool {
		return f.node != nil && symptom.ReplacedBy(x.subject.root, f.node, out.planned.Result, out.planned.Planned, out.replacing)
	}
	// If none does, a value that any change makes unknown is the reason, and so each leads to it.
	if !slices.ContainsFunc(faults, forces) {
		return faults
	}
	for _, f := range faults {
		if !forces(f) {
			f.outcome = "the next plan has " + string(Update)
		}
	}
	return faults
}

// faultsIn returns a fault for each attribute in which a write's result is not what was planned, or else one without a name.
func (x *explorer) faultsIn(v variant, outcome string, write explain.Write) (faults []*fault) {
	unnamed := &fault{trait: trait{unnamed: outcome}, variant: v, outcome: outcome}
	switch {
	case outcome == cannotHoldUnknown:
		unnamed.explained = x.onResource(explain.UnknownAsNull())
	case !tfvalue.Present(write.Result):
	case !write.Result.IsFullyKnown():
		unnamed.explained = x.onResource(explain.ReadAfterWrite(explain.IfOnlyRead, x.maxLag))
	default:
		for _, e := range explain.Explain(x.subject.root, write) {
			faults = append(faults, &fault{trait: trait{node: e.Node}, variant: v, outcome: outcome, write: write, explained: e})
		}
	}
	if faults == nil {
		return []*fault{unnamed}
	}
	return faults
}

// onResource returns the finding that a proposal about the whole resource mends.
func (x *explorer) onResource(p explain.Proposal) explain.Finding {
	return explain.Proposing(x.subject.root, "", p)
}
