package corerules

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var cases = flag.Int("corerules.cases", 200, "the number of resources in each configuration")

// todaysRules is the version from which package core holds in full. Terraform 1.3 proposes
// otherwise inside sets and Computed nested attributes, and crashes on some invalid plans.
const todaysRules harness.Feature = "1.4"

// A stage is one command of one test.
type stage string

const (
	// proposing plans an update as the configuration says, and asks for some replacements.
	proposing stage = "proposing"
	// erring plans an update that is often invalid.
	erring stage = "erring"
	// promising plans a create, which keeping then plans again and applies.
	promising, keeping stage = "promising", "keeping"
)

// A script is one case at one stage.
type script struct {
	name                           string
	root                           *schematree.Node
	prior, config, planned, result tftypes.Value
	replace                        []*tftypes.AttributePath
}

func newScript(number int, at stage) script {
	d := newDrawer(number)
	s := script{name: typePrefix + strconv.Itoa(number), root: d.root, prior: d.value(d.root)}
	s.config = d.asConfiguration(d.changed(s.prior, 10))
	switch at {
	case proposing:
		s.config = d.hidden(s.config, 20)
		s.planned = s.config
		s.replace = []*tftypes.AttributePath{d.pathInto(s.prior)}
	case erring:
		s.config = d.hidden(s.config, 20)
		s.planned = edited(s.root, d.leftOpen(s.config), func(at *schematree.Node, _ tftypes.Value) (tftypes.Value, bool) {
			candidates := []tftypes.Value{d.value(at), tfvalue.Unknown(at.Raw)}
			// A map's entries come in any order, and the provider's process must draw the same.
			inOrder := func(a, b tftypes.Value) int { return strings.Compare(tfvalue.Key(a), tfvalue.Key(b)) }
			for _, stored := range slices.SortedFunc(at.Values(s.prior), inOrder) {
				candidates = append(candidates, stored, stored)
			}
			return candidates[d.IntN(len(candidates))], d.oneIn(5)
		})
	default:
		s.prior, s.planned = tfvalue.Null(s.root.Raw), d.leftOpen(s.config)
		if at == keeping && d.oneIn(3) {
			s.planned = d.leftOpen(s.config)
		}
		s.result = d.changed(d.resolved(s.planned), 8)
	}
	return s
}

// pathInto draws the path of an attribute or block that v has.
func (d *drawer) pathInto(v tftypes.Value) *tftypes.AttributePath {
	n, p := d.root, tftypes.NewAttributePath()
	for n.Name == "" || (n.Nested() && tfvalue.Size(v) > 0 && !v.Type().Is(tftypes.Set{}) && !d.oneIn(3)) {
		slot := tfvalue.Slots(v)[d.IntN(tfvalue.Size(v))]
		switch v.Type().(type) {
		case tftypes.Object:
			p = p.WithAttributeName(slot.Name)
		case tftypes.Map:
			p = p.WithElementKeyString(slot.Name)
		default:
			p = p.WithElementKeyInt(slot.Index)
		}
		n, v = n.Below(slot), tfvalue.Part(v, slot)
	}
	return p
}

func (s script) address() string { return s.name + ".it" }

func (s script) String() string {
	var schema []string
	for n := range s.root.All() {
		if n.Name != "" && (n.Computed || n.Nested()) {
			schema = append(schema, fmt.Sprintf("%s %T computed=%t", n, n.Definition, n.Computed))
		}
	}
	return fmt.Sprintf("%s: %s\nprior:   %s\nconfig:  %s\nplanned: %s", s.name, strings.Join(schema, "; "),
		expression(s.prior), expression(s.config), expression(s.planned))
}

// A run is a workspace with every case in its configuration and state.
type run struct {
	*harness.Workspace
	scripts []script
	records string
}

func newRun(t *testing.T, at stage) run {
	t.Parallel()
	r := run{Workspace: harness.New(t, served, &fakeapi.Server{}), records: t.TempDir()}
	r.Setenv(casesVariable, strconv.Itoa(*cases))
	r.Setenv(stageVariable, string(at))
	r.Setenv(recordsVariable, r.records)
	var config, state []string
	for number := range *cases {
		s := newScript(number, at)
		r.scripts = append(r.scripts, s)
		config = append(config, fmt.Sprintf("resource %q \"it\" {\n%s}\n", s.name, body(s.root, s.config)))
		if !s.prior.IsNull() {
			state = append(state, fmt.Sprintf(`{"mode": "managed", "type": %q, "name": "it", "provider": %q,
				"instances": [{"attributes": %s}]}`, s.name, `provider["`+provider.Address+`"]`, expression(s.prior)))
		}
	}
	r.Write(strings.Join(config, ""))
	r.WriteFile("terraform.tfstate", `{"version": 4, "resources": [`+strings.Join(state, ",")+"]}")
	return r
}

func (r run) recorded(t *testing.T, s script, what string) tftypes.Value {
	encoded, err := os.ReadFile(filepath.Join(r.records, s.name+"."+what))
	require.NoError(t, err)
	v, err := tfprotov6.DynamicValue{MsgPack: encoded}.Unmarshal(s.root.Raw)
	require.NoError(t, err)
	return v
}

// requireVariety fails if the cases have not shown each outcome often, and so prove little.
func requireVariety[K comparable](t *testing.T, seen map[K]int, outcomes ...K) {
	t.Log(seen)
	for _, outcome := range outcomes {
		require.Greater(t, seen[outcome], *cases/40, outcome)
	}
}

func TestProposalOrderAndReplacementAreTerraforms(t *testing.T) {
	r := newRun(t, proposing)
	plan := r.Plan()
	seen := map[string]int{}
	for _, s := range r.scripts {
		assert.Equal(t, expression(r.recorded(t, s, "config")), expression(s.config), "the order of sets in %s", s)

		proposed := core.Sorted(core.Proposed(s.root, s.prior, s.config))
		if harness.Supports(t, todaysRules) {
			assert.Equal(t, expression(r.recorded(t, s, "proposed")), expression(proposed), "the proposal for %s", s)
		}
		if !tfvalue.Identical(proposed, s.config) {
			seen["filled"]++
		}

		action := plan.Actions[s.address()]
		assert.Equal(t, action == "replace", core.Replaces(s.root, s.prior, s.planned, s.replace), "%s in %s", s.replace, s)
		seen[action]++
	}
	requireVariety(t, seen, "filled", "update", "replace")
}

func TestInvalidPlansAreThoseThatTerraformRefuses(t *testing.T) {
	harness.Needs(t, todaysRules)
	r := newRun(t, erring)
	errors := r.TryPlan().Errors
	require.Len(t, errors.About("Provider produced invalid plan"), len(errors), errors)
	seen := map[bool]int{}
	for _, s := range r.scripts {
		refusals, invalid := errors.About(s.address()), core.Invalid(s.root, s.prior, s.config, s.planned) != nil
		assert.Equal(t, len(refusals) > 0, invalid, "%s\n%s", s, refusals)
		seen[invalid]++
	}
	requireVariety(t, seen, true, false)
}

func TestIncompatiblePlansAndResultsAreThoseThatTerraformRefuses(t *testing.T) {
	const secondPlan, result = "inconsistent final plan", "inconsistent result after apply"
	r := newRun(t, promising)
	plan := r.Plan()
	r.Setenv(stageVariable, string(keeping))
	errors := plan.TryApply().Errors
	seen := map[string]int{}
	for number, first := range r.scripts {
		second, want := newScript(number, keeping), ""
		switch {
		case !core.Compatible(first.root, first.planned, second.planned):
			want = secondPlan
		case !core.Compatible(first.root, second.planned, second.result):
			want = result
		}
		refusals := errors.About(first.address())
		story := fmt.Sprintf("%s\nthen:    %s\nresult:  %s\n%s", first, expression(second.planned), expression(second.result), refusals)
		assert.Equal(t, len(refusals) > 0, want != "", story)
		assert.Contains(t, refusals.String(), want, story)
		seen[want]++
	}
	requireVariety(t, seen, "", secondPlan, result)
}
