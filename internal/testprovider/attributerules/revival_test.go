package attributerules

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// sparing updates by sending only what differs between state and plan.
type sparing struct {
	provider.Document
	// storesPlan takes only the unknown values from the answer to a write. The control always must.
	storesPlan bool
}

func (s sparing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	s.Document.Create(ctx, req, resp)
	provider.Report(&resp.Diagnostics, s.store(req.Plan, &resp.State))
}

func (s sparing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	typ := req.Plan.Raw.Type()
	prior := provider.ToJSON(req.State.Raw, typ).(fakeapi.Document)
	patch := provider.ToJSON(req.Plan.Raw, typ).(fakeapi.Document)
	maps.DeleteFunc(patch, func(name string, v any) bool { return reflect.DeepEqual(v, prior[name]) })
	var answer json.RawMessage
	err := fakeapi.Call(ctx, http.MethodPatch, fakeapi.DocumentPath(s.Kind, prior["id"].(string)), patch, &answer)
	if err == nil {
		resp.State.Raw, err = provider.FromJSON(answer, typ)
	}
	provider.Report(&resp.Diagnostics, cmp.Or(err, s.store(req.Plan, &resp.State)))
}

func (s sparing) store(plan tfsdk.Plan, state *tfsdk.State) (err error) {
	answer := state.Raw
	if s.storesPlan {
		state.Raw, err = tftypes.Transform(plan.Raw, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			if v.IsKnown() {
				return v, nil
			}
			got, _, err := tftypes.WalkAttributePath(answer, at)
			value, _ := got.(tftypes.Value)
			return value, err
		})
	}
	return err
}

var revivals = subject{
	ruled:   serveCollating("revivals", ruled, 6, ruled.revivals),
	control: serveCollating("revivals control", plain, 6, plain.revivals),
}

func (k kit) revivals() provider.Fake {
	fixedList := func(rules ...semequal.Rule) schema.Attribute {
		list := k.listOf(types.StringType, rules...)
		list.PlanModifiers = []planmodifier.List{listplanmodifier.RequiresReplace()}
		return list
	}
	build := func(kind string, storesPlan bool, read schema.Attribute) sparing {
		return sparing{document(kind, attributes{
			"project": read, "billing": read, "folder": k.text(), "plan": k.text(), "format": k.text(),
			"network": k.text(aNetwork), "capacity": k.number(whenFree), "body": k.text(byFormat),
			"home": k.fixed(aNetwork), "class": k.fixed(whenFree), "script": k.fixed(byFormat),
			"table": k.fixed(byCollation),
			"peers": fixedList(aNetwork), "routes": fixedList(aNetwork, semequal.Unordered()),
			"link":  k.output(computed.ChangesWith(path.MatchRoot("network"))),
			"price": k.output(computed.ChangesWith(path.MatchRoot("capacity"))),
		}, nil), storesPlan || k == plain}
	}
	return managing(build("answer", false, k.text()), build("plan", true, k.text()), build("derived", false, fromAPI))
}

// revivalsAPI keeps only what it makes of a value. A folder and a plan decide the project and the billing.
func revivalsAPI() *fakeapi.Server {
	api := newAPI()
	for _, kind := range []string{"answer", "plan", "derived"} {
		api.Respell(kind, func(d fakeapi.Document) {
			d["project"], d["billing"] = cmp.Or(d["folder"], d["project"]), cmp.Or(d["plan"], d["billing"])
			qualifyNames(d)
			for name, ignored := range map[string]any{"capacity": 0, "class": "none"} {
				if d["billing"] == "free" && d[name] != nil {
					d[name] = ignored
				}
			}
			for _, name := range []string{"body", "script"} {
				if text, ok := d[name].(string); ok && d["format"] == "json" {
					d[name] = strings.ReplaceAll(text, " ", "")
				}
			}
			d["link"], d["price"] = fmt.Sprint("to ", d["network"]), fmt.Sprint("for ", d["capacity"])
		})
	}
	return api
}

func qualifyNames(d fakeapi.Document) {
	whole := func(name any) any {
		if name == nil || strings.Contains(name.(string), "/") {
			return name
		}
		return fmt.Sprint("projects/", d["project"], "/networks/", name)
	}
	d["network"], d["home"] = whole(d["network"]), whole(d["home"])
	for _, list := range []string{"peers", "routes"} {
		names, _ := d[list].([]any)
		for i, name := range names {
			names[i] = whole(name)
		}
	}
}

const inP, inQ = `project = "p"; `, `project = "q"; `

// In each case only what a rule reads has changed, or the value is respelled beside that.
var comingToCount = map[string]contextCase{
	"capacity": {freeTier + `capacity = 5`, paidTier + `capacity = 5`, update, "capacity:5"},
	"body":     {`format = "json"; body = "[ 1 ]"`, `format = "text"; body = "[ 1 ]"`, update, "body:[ 1 ]"},
	"network":  {inP + `network = "a"`, inQ + `network = "a"`, update, "network:projects/q/networks/a"},
	"class":    {freeTier + `class = "a"`, paidTier + `class = "a"`, replace, "class:a"},
	"script":   {`format = "json"; script = "[ 1 ]"`, `format = "text"; script = "[ 1 ]"`, replace, "script:[ 1 ]"},
	"home":     {inP + `home = "a"`, inQ + `home = "a"`, replace, "home:projects/q/networks/a"},
	"peers": {
		inP + `peers = ["a", "b"]`, inQ + `peers = ["a", "projects/p/networks/b"]`, replace,
		"[projects/q/networks/a projects/p/networks/b]",
	},
	"routes": {
		inP + `routes = ["a", "b"]`, inQ + `routes = ["b", "a"]`, replace,
		"[projects/q/networks/b projects/q/networks/a]",
	},
	"unknown_billing": {freeTier + `capacity = 5`, `billing = <paid>; capacity = 5`, update, "capacity:5"},
	"unknown_project": {inP + `network = "a"`, `project = <q>; network = "a"`, update, "network:projects/q/"},
}

// Here what the rule reads is "known after apply".
var besideAComputedChange = map[string]contextCase{
	"derived.edited":   {`plan = "free"; capacity = 5`, `plan = "paid"; capacity = 6`, update, "capacity:6"},
	"derived.unedited": {`plan = "free"; capacity = 5`, `plan = "paid"; capacity = 5`, update, "capacity:5"},
	"derived.pinned": {
		`folder = "p"; network = "a"`, `folder = "q"; network = "projects/p/networks/a"`, update,
		"network:projects/p/networks/a",
	},
}

func TestValueThatComesToCountReachesTheAPI(t *testing.T) {
	harness.Table(t)
	cases := maps.Clone(besideAComputedChange)
	for name, c := range comingToCount {
		cases["answer."+name], cases["plan."+name] = c, c
	}
	revivals.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, revivalsAPI())
		setUp(t, w, contextHCL(cases, false))
		r := playOut(t, w, contextHCL(cases, true))
		assert.Empty(t, slices.Concat(r.planned.Warnings, r.applied.Warnings, r.applied.Errors))
		forEachCase(t, cases, func(t *testing.T, address string, c contextCase) {
			kind, name, _ := strings.Cut(address, ".")
			assert.Equal(t, c.action, r.planned.Actions["fake_"+address])
			assert.Contains(t, fmt.Sprint(w.API.Document(kind, name)), c.sent)
		})
		assert.Contains(t, unknownPaths(r.plan, "fake_answer.network"), "link")
		assert.Contains(t, unknownPaths(r.plan, "fake_answer.capacity"), "price")
		state := w.State()
		assert.Equal(t, "to projects/q/networks/a", state["fake_answer.network"].Attributes["link"])
		assert.Equal(t, "for 5", state["fake_answer.capacity"].Attributes["price"])
		if served.Name == revivals.ruled.Name { // The control never settles on a short name.
			assert.Empty(t, r.left)
			assert.Equal(t, "link", unknownPaths(r.plan, "fake_answer.network"), "and nothing else")
		}
	})
}

func TestUnknownThatARuleReadsReplacesNothingIfItStays(t *testing.T) {
	const whole = "projects/p/networks/a"
	hcl := func(n int, home, table string) string {
		return tick(n) + "provider \"fake\" {\nalias = \"late\"\ncollation = " + later("caseless") + "\n}\n" +
			block("answer", "imported", "project = "+later("p"), fmt.Sprintf("home = %q", home)) +
			block("answer", "respelled", "provider = fake.late", fmt.Sprintf("table = %q", table))
	}
	story := func(t *testing.T, served harness.Provider, home, table string) {
		w := harness.New(t, served, revivalsAPI())
		setUp(t, w, hcl(0, whole, "orders"))
		assert.NoError(t, w.Exec.StateRm(t.Context(), "fake_answer.imported"))
		w.Import("fake_answer.imported", "imported")
		setUp(t, w, hcl(0, home, table))

		r := playOut(t, w, hcl(1, home, table))
		r.converged(t, "fake_answer.imported", unsent)
		r.converged(t, "fake_answer.respelled", "", unsent)
	}
	t.Run("ruled", func(t *testing.T) { story(t, revivals.ruled, "a", "Orders") })
	t.Run("stock", func(t *testing.T) { story(t, revivals.control, whole, "orders") })
}

// The first plan cannot tell this from the test above, and Terraform lets no update become a replacement.
func TestUnknownThatARuleReadsStopsTheApplyIfItForcesAReplacement(t *testing.T) {
	cases := map[string]contextCase{
		"answer.home":   {inP + `home = "a"`, `project = <q>; home = "a"`, replace, "home:projects/q/networks/a"},
		"answer.class":  {freeTier + `class = "a"`, `billing = <paid>; class = "a"`, replace, "class:a"},
		"answer.script": {`format = "json"; script = "[ 1 ]"`, `format = <text>; script = "[ 1 ]"`, replace, "[ 1 ]"},
	}
	w := harness.New(t, revivals.ruled, revivalsAPI())
	setUp(t, w, contextHCL(cases, false))
	before := w.State()

	w.Use(revivals.control)
	control := w.Plan().Actions
	w.Use(revivals.ruled)
	stopped := playOut(t, w, contextHCL(cases, true))
	after := w.State()
	again := playOut(t, w, contextHCL(cases, true))
	forEachCase(t, cases, func(t *testing.T, address string, c contextCase) {
		kind, name, _ := strings.Cut(address, ".")
		address = "fake_" + address
		assert.Equal(t, replace, control[address], "the control replaces in every plan, with no edit")
		assert.Equal(t, update, stopped.planned.Actions[address])
		assert.Regexp(t, `(?s)Replacement Depends on an Unknown Value.*-replace`, concerning(stopped.planned.Warnings, address))
		assert.Contains(t, concerning(stopped.applied.Errors, address), "inconsistent final plan")
		assert.Empty(t, stopped.writesTo(address))
		assert.Equal(t, before[address], after[address])

		again.converged(t, address, c.action)
		assert.Contains(t, fmt.Sprint(w.API.Document(kind, name)), c.sent)
	})
}
