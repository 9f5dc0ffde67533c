package explanations

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

const inconsistent = "inconsistent result after apply"

var (
	undeclared = provider.Fake{Managed: pasted(false).resources()}
	protocol6  = harness.Provider{Name: "protocol6", Serve: undeclared.Serve}
	protocol5  = serve("protocol5", 5, undeclared)
	off        = serve("off", 6, unexplained{undeclared})
	declared   = serve("declared", 6, provider.Fake{Managed: pasted(true).resources()})

	name    = attributes{"v": pasted(false).secret()}
	several = serve("several", 6, provider.Fake{Managed: []resource.Resource{
		document("loud", name, nil),
		configured{document("quiet", name, nil), []resource.ConfigValidator{providerserver.NoExplanations()}},
		failing{document("failing", name, nil)},
	}})
)

func TestMain(m *testing.M) {
	harness.Main(m, protocol6, protocol5, off, declared, several, judged, Scenarios()[0].Provider, Scenarios()[1].Provider,
		lasting6, lasting5, lastingOff, lastingMended, failures, failuresStock, failuresMended)
}

func serve(name string, protocol int, p framework.Provider) harness.Provider {
	return harness.Provider{Name: name, Serve: func() error {
		options := providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: protocol}
		return providerserver.Serve(context.Background(), func() framework.Provider { return p }, options)
	}}
}

type unexplained struct{ provider.Fake }

func (unexplained) ConfigValidators(context.Context) []framework.ConfigValidator {
	return []framework.ConfigValidator{providerserver.NoExplanations()}
}

// failing stores the API's answer, and then reports an error.
type failing struct{ provider.Document }

func (f failing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	f.Document.Create(ctx, req, resp)
	resp.Diagnostics.AddError("Not Ready", "The object never came up.")
}

func block(kind, id, arguments string) string {
	return fmt.Sprintf("resource \"fake_%s\" %q {\nid = %[2]q\n%s\n}\n", kind, id, arguments)
}

// applyFaults makes the objects that are to be updated, and then applies every fault.
func applyFaults(t *testing.T, served harness.Provider) (*harness.Workspace, harness.Outcome) {
	w := harness.New(t, served, fakeapi.New())
	var before, hcl strings.Builder
	for kind, f := range pasted(false).faults() {
		w.API.Respell(kind, f.quirk)
		if hcl.WriteString(block(kind, "r", f.hcl)); f.before != "" {
			before.WriteString(block(kind, "r", f.before))
		}
	}
	w.Write(before.String())
	assert.Empty(t, w.Plan().Apply().Warnings)
	w.Write(hcl.String())
	return w, w.Plan().TryApply()
}

var (
	subject  = regexp.MustCompile(`Unexpected Value of (\S+) in fake_`)
	proposed = regexp.MustCompile("If this API .*, declare `([^`]+)`")
)

// proposals returns what the warnings propose for each attribute.
func proposals(warnings harness.Messages) map[string][]string {
	found := map[string][]string{}
	for _, warning := range warnings {
		var lines []string
		for _, match := range proposed.FindAllStringSubmatch(warning, -1) {
			lines = append(lines, match[1])
		}
		found[subject.FindStringSubmatch(warning)[1]] = lines
	}
	return found
}

func TestEachRejectedResultIsExplained(t *testing.T) {
	for _, served := range []harness.Provider{protocol6, protocol5} {
		t.Run(served.Name, func(t *testing.T) {
			w, applied := applyFaults(t, served)
			state := w.State()
			for kind, f := range pasted(false).faults() {
				address := "fake_" + kind + ".r"
				assert.Contains(t, applied.Errors.About(address).String(), inconsistent, kind)
				assert.Equal(t, f.want, proposals(applied.Warnings.About(address)), kind)
				assert.Contains(t, state, address)
			}
			assert.NotRegexp(t, "(?i)hunter", applied.Warnings.String()+applied.Quoted.String())
		})
	}
}

func TestEachProposedLineMendsItsFault(t *testing.T) {
	w, applied := applyFaults(t, declared)
	assert.Empty(t, applied.Errors)
	assert.Empty(t, applied.Warnings)
	w.RequireEmptyPlan()
}

func TestProviderCanSwitchExplanationsOff(t *testing.T) {
	_, applied := applyFaults(t, off)
	for kind := range pasted(false).faults() {
		assert.Contains(t, applied.Errors.About("fake_"+kind+".r").String(), inconsistent, kind)
	}
	assert.Empty(t, applied.Warnings)
}

func TestWhatGetsNoProposal(t *testing.T) {
	w := harness.New(t, several, fakeapi.New())
	for _, kind := range []string{"loud", "quiet", "failing"} {
		w.API.Respell(kind, answering(`"v":"hunter2"`))
	}
	w.Write(block("loud", "respelled", `v = "Hunter2"`) + block("loud", "changed", `v = "hunter1"`) +
		block("quiet", "respelled", `v = "Hunter2"`) + block("failing", "respelled", `v = "Hunter2"`))
	plan := w.Plan()
	var applied harness.Outcome
	log := w.ProviderLog(func() { applied = plan.TryApply() })

	assert.Len(t, applied.Errors.About(inconsistent), 3)
	assert.Len(t, applied.Warnings, 2, "none for the resource with the switch, nor for the write that failed")
	assert.Contains(t, applied.Warnings.About("fake_loud.respelled").String(),
		"If this API ignores letter case in `v`, declare `semequal.By(equiv.Fold())`.")
	changed := applied.Warnings.About("fake_loud.changed").String()
	assert.Contains(t, changed, "No rule fits `v`")
	assert.NotContains(t, changed, "semequal")
	assert.NotRegexp(t, "(?i)hunter", log+applied.Warnings.String()+applied.Quoted.String())
}
