package explanations

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	lasting6      = serve("lasting6", 6, pasted(false).planStoring())
	lasting5      = serve("lasting5", 5, without(pasted(false).planStoring(), "unset"))
	lastingOff    = serve("lastingOff", 6, unexplained{pasted(false).planStoring()})
	lastingMended = serve("lastingMended", 6, pasted(true).planStoring())
)

// warnedByDefault has the kinds of [pasted.lastingFaults] that only respell.
var warnedByDefault = strings.Fields("sensitive json two_causes empty order_and_case in_a_type beside_rules replaced fast encoded overruled")

// lastingFaults has the faults that show as a diff in every plan, if a write stores its plan.
func (p pasted) lastingFaults() map[string]fault {
	faults := p.faults()
	maps.DeleteFunc(faults, func(kind string, f fault) bool { return f.before != "" || kind == "in_a_set" })
	fold, folded := semequal.By(equiv.Fold()), []string{"semequal.By(equiv.Fold())"}
	replacing := p.text(fold)
	replacing.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	// ServerDefault learns from the answer to a write, which these never store.
	defaults := faults["defaults"]
	defaults.blocks = setOfBlocks(attributes{"name": p.text(), "zone": p.text(semequal.OnlyConfigured())})
	defaults.want = map[string][]string{"v[*].zone": {"semequal.OnlyConfigured()"}}
	faults["defaults"] = defaults
	faults["replaced"] = fault{
		attributes: attributes{"v": replacing}, hcl: `v = "Hunter"`, quirk: answering(`"v":"hunter"`), want: map[string][]string{"v": folded},
	}
	faults["fast"] = fault{
		blocks: map[string]schema.Block{"v": schema.SetNestedBlock{
			NestedObject: schema.NestedBlockObject{Attributes: attributes{"name": p.text(fold), "uid": schema.StringAttribute{Computed: true}}},
			Validators:   []validator.Set{fastset.Linear()},
		}},
		hcl:   `v { name = "Hunter A" }` + "\n" + `v { name = "Hunter B" }`,
		quirk: answering(`"v":[{"uid":"2","name":"hunter b"},{"uid":"1","name":"hunter a"}]`),
		want:  map[string][]string{"v[*].name": folded},
	}
	// Terraform encodes these otherwise than the provider, and the plan must still find its read.
	faults["encoded"] = fault{
		attributes: attributes{
			"v": p.text(fold), "text": schema.StringAttribute{Computed: true}, "any": schema.DynamicAttribute{Computed: true},
			"numbers": schema.SetAttribute{Computed: true, ElementType: types.NumberType},
			"floats":  schema.MapAttribute{Computed: true, ElementType: types.Float64Type},
		},
		blocks: map[string]schema.Block{"none": schema.ListNestedBlock{}},
		hcl:    `v = "Hunter"`,
		quirk: answering(`"v":"hunter","text":"e\u0301","numbers":[300,0.1,-1,0.5,1e30,9007199254740993],` +
			`"floats":{"e\u0301":0.1,"a":2.0},"any":{"type":["object",{"b":"bool","a":"number"}],"value":{"b":true,"a":1.5}}`),
		want: map[string][]string{"v": folded},
	}
	faults["overruled"] = fault{
		blocks: map[string]schema.Block{"v": schema.SetNestedBlock{
			NestedObject: schema.NestedBlockObject{Attributes: attributes{
				"uid": schema.StringAttribute{Computed: true},
				"via": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
			}},
			Validators: when[validator.Set](p, fastset.Linear()),
		}},
		hcl: `v { via = "hunter" }`, quirk: answering(`"v":[{"uid":"1","via":"hunter"}]`), want: map[string][]string{"v": {"fastset.Linear()"}},
	}
	faults["unset"] = fault{
		attributes: attributes{"v": schema.SingleNestedAttribute{
			Optional: true, Computed: true, Attributes: attributes{"name": p.text()},
			Validators: when[validator.Object](p, computed.KeepWhenUnset()),
		}},
		quirk: answering(`"v":{"name":"hunter"}`), want: map[string][]string{"v": {"computed.KeepWhenUnset()"}},
	}
	return faults
}

func (p pasted) planStoring() (served provider.Fake) {
	for kind, f := range p.lastingFaults() {
		served.Managed = append(served.Managed, planStoring{document(kind, f.attributes, f.blocks)})
	}
	offer := schema.StringAttribute{
		Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		Validators: when[validator.String](p, semequal.NotReturned()),
	}
	served.Managed = append(served.Managed,
		planStoring{document("plain", attributes{"v": pasted(false).text()}, nil)},
		planStoring{document("offered", attributes{"offer": offer}, nil)})
	return served
}

// without leaves out a kind, as protocol 5 has no nested attributes.
func without(p provider.Fake, kind string) provider.Fake {
	p.Managed = slices.DeleteFunc(p.Managed, func(r resource.Resource) bool { return r.(planStoring).Kind == kind })
	return p
}

// declarationsIn returns the calls in a file of findings, without their comments.
func declarationsIn(t *testing.T, name string) (calls []string) {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.NotRegexp(t, "(?i)hunter", string(text))
	for line := range strings.Lines(string(text)) {
		call, _, _ := strings.Cut(line, ", // ")
		calls = append(calls, call)
	}
	return calls
}

func declare(kind, path string, lines ...string) string {
	return `providerserver.Declare("fake_` + kind + `", "` + path + `", ` + strings.Join(lines, ", ") + ")"
}

var frameworkLine = regexp.MustCompile(`.*@module=sdk\.framework.*`)

var lastingSummary = regexp.MustCompile(`Lasting (?:Diff|Replacement) of (\S+) in fake_\w+: (.*?\)): `)

// shows reports whether the binary has a kind of fault. Terraform 1.3 proposes a new state by older rules.
func shows(t *testing.T, kind string) bool {
	return (kind != "overruled" && kind != "unset") || harness.Supports(t, harness.Feature("1.4"))
}

func requireWarnedByDefault(t *testing.T, plan *harness.Plan) {
	count := 0
	for _, kind := range warnedByDefault {
		if !shows(t, kind) {
			continue
		}
		found := map[string][]string{}
		for _, match := range lastingSummary.FindAllStringSubmatch(plan.Warnings.About("fake_"+kind+".r").String(), -1) {
			found[match[1]] = []string{match[2]}
		}
		want := pasted(false).lastingFaults()[kind].want
		for path, lines := range want {
			want[path] = []string{strings.Join(lines, ", ")}
		}
		assert.Equal(t, want, found, kind)
		count += len(want)
	}
	require.Len(t, plan.Warnings, count, "none for what is wide, nor for drift, an edit or a healthy resource")
	assert.Contains(t, plan.Warnings.About("fake_replaced.r").String(), "Lasting Replacement")
	assert.NotRegexp(t, "(?i)hunter", plan.Warnings.String()+plan.Quoted.String())
}

func TestDiffInEveryPlan(t *testing.T) {
	w := harness.New(t, lasting5, fakeapi.New())
	var faulty, unset string
	var lines []string
	for kind, f := range pasted(false).lastingFaults() {
		if !shows(t, kind) {
			continue
		}
		w.API.Respell(kind, f.quirk)
		if kind == "unset" {
			unset = block(kind, "r", f.hcl)
		} else {
			faulty += block(kind, "r", f.hcl)
		}
		for path, declarations := range f.want {
			lines = append(lines, declare(kind, path, declarations...))
		}
	}
	others := func(edited string) string {
		return block("plain", "healthy", `v = "Hunter"`) + block("plain", "drifted", `v = "hunter1"`) + block("plain", "edited", edited) +
			block("sensitive", "ignored", "v = \"Hunter\"\nlifecycle { ignore_changes = [v] }")
	}
	w.Write(faulty + others(`v = "hunter1"`))
	assert.Empty(t, w.TryApply().Warnings)
	w.API.Drift("plain", "drifted", answering(`"v":"hunter2"`))
	w.Write(faulty + others(`v = "hunter2"`))
	requireWarnedByDefault(t, w.Plan())

	w.Use(lasting6)
	w.Write(faulty + others(`v = "hunter2"`) + unset)
	explained := w.Plan()
	requireWarnedByDefault(t, explained)
	w.Use(lastingOff)
	control := w.Plan()
	assert.Empty(t, control.Warnings)
	assert.Equal(t, control.Actions, explained.Actions)
	w.Use(lasting6)
	assert.Empty(t, explained.Apply().Warnings.About("semequal"), "no refresh comes before the plan during the apply")
	for address, instance := range w.State() {
		if !strings.Contains(address, "beside_rules") {
			assert.Empty(t, instance.Private, address)
		}
	}
	assert.Empty(t, w.StrayFiles())

	findings := filepath.Join(t.TempDir(), "findings.txt")
	w.Setenv(explainVariable, findings)
	w.API.Respell("offered", answering(`"offer":null`))
	w.API.Drift("offered", "r", answering(`"id":"r"`))
	w.Write(faulty + others(`v = "hunter2"`) + unset + block("offered", "r", `offer = "hunter"`))
	w.Import("fake_offered.r", "r")
	log := w.ProviderLog(func() { assert.Equal(t, "replace", w.Plan().Actions["fake_offered.r"]) })
	// The framework's own debug lines name an element of a set by its value, as they do without the library.
	assert.NotRegexp(t, "(?i)hunter", frameworkLine.ReplaceAllString(log, ""))
	lines = append(lines, declare("offered", "offer", "semequal.NotReturned()"))
	assert.ElementsMatch(t, lines, declarationsIn(t, findings))

	w.Use(lastingMended)
	assert.Empty(t, w.TryApply().Errors)
	assert.Empty(t, w.RequireEmptyPlan().Warnings)
}
