package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// A Table says how one resource type must treat answers of the API and edits by the user.
//
// Each row runs through the resource's schema, validators, plan modifiers and ModifyPlan,
// on this library's server. Its Create, Read, Update and Delete are never called: the
// row stands in for them. So neither the helpers that they call nor computed.ReadAfterWrite
// run. A table has no unknown values, imports or data sources.
//
// A row fails, whatever it expects, if validation refuses it or Terraform would call its plan invalid. That is
// so when a plan modifier respells a configured value, drops an element of a set, or plans another value each
// time. A row that proves nothing fails too: an answer that differs only because Got leaves out a Default,
// or a configuration that has no empty plan even when the API echoes it.
type Table struct {
	Provider provider.Provider
	// Resource is the type's name, such as "example_user".
	Resource string
	// Base is the configuration that each row starts from. It needs every Required
	// attribute that a row does not set.
	Base Values
	// ProviderConfig, if it is not nil, is given to the provider's Configure. It is for values
	// that the provider supplies, for rules that read it, and for a ModifyPlan that needs its data.
	ProviderConfig Values

	Answers []Answer
	Edits   []Edit
}

// An Answer is a row in which the user wrote one value, and the API answers with another.
type Answer struct {
	// Attribute is an attribute or block, or a path to a nested one as warnings print it, such
	// as rules[*].port. [Values] says what a path does. To give several, leave Attribute
	// empty and make Wrote and Got Values.
	Attribute string
	// Wrote and Got are plain Go values, as in [Values]. Got is all that Create and Read would
	// store there, with any nested ids and defaults. The rest comes back as it was planned,
	// with null for unknown. The order of a set does not count, and a fraction in Got is a
	// float64, if that can hold its digits.
	Wrote, Got any
	// Kept says that Terraform must accept the apply, and that the next plan must be
	// empty. False says that the answer must count as a different value, and not
	// merely because Got leaves out a nested attribute that has a Default.
	Kept bool
}

// An Edit is a row in which the user applies one value, and then writes another.
type Edit struct {
	// Attribute is as in [Answer].
	Attribute string
	// From and To are plain Go values, as in [Values]. Nil leaves the attribute out.
	From, To any
	// Plans is what Terraform must then plan.
	Plans Action
	// ProviderTo, if it is not nil, edits the provider's block at the same time. Its
	// attributes take the place of those in the table's ProviderConfig.
	ProviderTo Values
}

// An Action is what Terraform plans for a resource that exists.
type Action string

// The actions.
const (
	Nothing Action = "nothing"
	// QuietUpdate only stores the new spelling: the resource's Update is not called.
	QuietUpdate Action = "a quiet update"
	// Update is an update in place that reaches the resource's Update.
	Update  Action = "an update"
	Replace Action = "a replacement"
)

// Test fails t for each row that does not hold.
func (table Table) Test(t testing.TB) {
	t.Helper()
	if err := table.Run(t.Context()); err != nil {
		t.Error(err)
	}
}

// Run returns an error that names each row that does not hold, or nil. A row that validation
// refuses, or whose plan Terraform would call invalid, is such a row, whatever it expects.
func (table Table) Run(ctx context.Context) error {
	s, err := findSubject(ctx, table.Provider, table.Resource)
	if err != nil {
		return err
	}
	if len(table.Answers)+len(table.Edits) == 0 {
		return errors.New("the table has no Answers and no Edits")
	}
	failed := failedRows{firstStopped: map[string]int{}, alsoStopped: map[int][]string{}}
	row := func(field string, i int, attribute string, check func(*rehearsal) error) {
		var obstacle, verdict error
		site, panicked := panics.Catch(func() {
			r := rehearse(ctx, table.Provider, s, table.ProviderConfig)
			verdict = check(r)
			obstacle = r.err
		})
		if panicked {
			obstacle = fmt.Errorf("the provider panicked in %s. If that code needs its client, set ProviderConfig", site)
		}
		failed.add(fmt.Sprintf("%s[%d]", field, i), strings.TrimSuffix(table.Resource+"."+attribute, "."), obstacle, verdict)
	}
	for i, answer := range table.Answers {
		row("Answers", i, answer.Attribute, func(r *rehearsal) error { return answer.check(r, table.Base) })
	}
	for i, edit := range table.Edits {
		row("Edits", i, edit.Attribute, func(r *rehearsal) error { return edit.check(r, table.Base) })
	}
	return failed.err()
}

// failedRows has the errors of a table. What stops several rows from running is said once.
type failedRows struct {
	errs []error
	// firstStopped has the index in errs for the text of each obstacle, and alsoStopped the later rows for that index.
	firstStopped map[string]int
	alsoStopped  map[int][]string
}

// add notes the end of a row. Its verdict means nothing if there was an obstacle.
func (f *failedRows) add(row, subject string, obstacle, verdict error) {
	if obstacle != nil {
		first, seen := f.firstStopped[obstacle.Error()]
		if seen {
			f.alsoStopped[first] = append(f.alsoStopped[first], row)
			return
		}
		f.firstStopped[obstacle.Error()] = len(f.errs)
	}
	if err := cmp.Or(obstacle, verdict); err != nil {
		f.errs = append(f.errs, fmt.Errorf("%s, %s: %w", row, subject, err))
	}
}

func (f *failedRows) err() error {
	errs := slices.Clone(f.errs)
	for i, rows := range f.alsoStopped {
		errs[i] = fmt.Errorf("%w\n\tThe same stops %s", errs[i], strings.Join(rows, ", "))
	}
	return errors.Join(errs...)
}

func (a Answer) check(r *rehearsal, base Values) error {
	wrote, got := r.object(r.root, base, r.side(a.Attribute, a.Wrote)), r.side(a.Attribute, a.Got)
	switch lost := r.whyNotKept(wrote, got, converter{}); {
	case a.Kept:
		return lost
	case lost == nil:
		return errors.New("what was written is kept, so this change by the API would never show in a plan")
	}
	// The answer must differ by what the row shows, and not for a reason that any answer would share.
	if lost := r.whyNotKept(wrote, nil, converter{}); lost != nil {
		return fmt.Errorf("the row proves nothing, since not even the planned value would be kept: %w", lost)
	}
	var filled []string
	withDefaults := converter{leftOut: func(n *schematree.Node) (tftypes.Value, bool) {
		if !n.HasDefault() {
			return tftypes.Value{}, false
		}
		value, err := n.Default()(r.ctx).ToTerraformValue(r.ctx)
		filled = append(filled, n.String())
		return value, err == nil
	}}
	if r.whyNotKept(wrote, got, withDefaults) == nil {
		slices.Sort(filled)
		return fmt.Errorf("what was written is kept, but for the Default of %s, which Got leaves out. "+
			"If the API answers with null there, give it as nil", strings.Join(slices.Compact(filled), ", "))
	}
	return nil
}

// whyNotKept returns nil if an answer passes the apply, and the next plan is empty.
func (r *rehearsal) whyNotKept(wrote tftypes.Value, got Values, c converter) error {
	findings := r.create(wrote, got, c)
	next := r.plan(wrote)
	switch {
	case findings != nil:
		return fmt.Errorf("the answer fails the apply as an inconsistent result.%s", advice(findings))
	case next.action != Nothing:
		return fmt.Errorf("the apply succeeds, but the next plan has %s.%s",
			next.action, advice(r.rejected(next, r.state)))
	}
	return nil
}

func (e Edit) check(r *rehearsal, base Values) error {
	if !slices.Contains([]Action{Nothing, QuietUpdate, Update, Replace}, e.Plans) {
		return errors.New("set Plans to providertest.Nothing, QuietUpdate, Update or Replace")
	}
	from := r.object(r.root, base, r.side(e.Attribute, e.From))
	if findings := r.create(from, nil, converter{}); findings != nil {
		return fmt.Errorf("the apply of From fails as an inconsistent result.%s", advice(findings))
	}
	if action := r.plan(from).action; action != Nothing && e.Plans == action {
		return fmt.Errorf("the row proves nothing, since From plans %s without any edit", action)
	}
	if e.ProviderTo != nil {
		r.start(e.ProviderTo)
	}
	p := r.plan(r.object(r.root, base, r.side(e.Attribute, e.To)))
	if p.action == Update && r.isQuiet(p) {
		p.action = QuietUpdate
	}
	if p.action != e.Plans {
		return fmt.Errorf("the edit plans %s, want %s", p.action, e.Plans)
	}
	return nil
}

// side returns one side of a row as Values.
func (r *rehearsal) side(attribute string, side any) Values {
	if attribute != "" {
		return Values{attribute: side}
	}
	switch side := side.(type) {
	case nil:
	case Values:
		return side
	case map[string]any:
		return side
	default:
		r.err = cmp.Or(r.err, errors.New("name an Attribute, or give providertest.Values"))
	}
	return nil
}

func advice(findings []explain.Finding) (text string) {
	for _, finding := range findings {
		text += "\n\t" + strings.ReplaceAll(finding.Advice, "\n\n", "\n\t")
	}
	return text
}
