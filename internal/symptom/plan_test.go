package symptom_test

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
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

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

const fold, steadyID = "semequal.By(equiv.Fold())", "Needless Unknown of id: computed.Stable()"

var (
	optional   = schema.StringAttribute{Optional: true}
	assigned   = schema.StringAttribute{Computed: true}
	issued     = schema.StringAttribute{Computed: true, Sensitive: true}
	listed     = schema.ListAttribute{Computed: true, ElementType: types.StringType}
	replace    = stringplanmodifier.RequiresReplace()
	texts      = schema.ListAttribute{Optional: true, ElementType: types.StringType}
	defaulting = attributes{
		"uid": assigned, "via": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
	}
	member = attributes{"name": optional, "note": optional, "uid": assigned}
)

// modifying is a plan modifier that plans what it returns.
type modifying func(planmodifier.StringRequest) types.String

func (modifying) Description(context.Context) string         { return "" }
func (modifying) MarkdownDescription(context.Context) string { return "" }

func (m modifying) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.PlanValue = m(req)
}

var (
	suppressing = modifying(func(req planmodifier.StringRequest) types.String {
		if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
			return req.StateValue
		}
		return req.PlanValue
	})
	lowering = modifying(func(req planmodifier.StringRequest) types.String {
		return types.StringValue(strings.ToLower(req.PlanValue.ValueString()))
	})
	planningUnknown = planning(types.StringUnknown())
)

func planning(v types.String) modifying {
	return func(planmodifier.StringRequest) types.String { return v }
}

func with(a schema.StringAttribute, modifiers ...planmodifier.String) schema.StringAttribute {
	a.PlanModifiers = modifiers
	return a
}

// schemaOf has v, another argument w, and the computed id.
func schemaOf(v any) schema.Schema {
	s := schema.Schema{Attributes: attributes{"id": assigned, "w": optional}}
	if block, isBlock := v.(schema.Block); isBlock {
		s.Blocks = map[string]schema.Block{"v": block}
	} else {
		s.Attributes["v"] = v.(schema.Attribute)
	}
	return s
}

func setOf(parts attributes, validators ...validator.Set) schema.SetNestedBlock {
	return schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: parts}, Validators: validators}
}

// A history ends in a plan. Its values are those of v. Those that must stay secret hold "hunter".
type history struct {
	v any
	// state is config unless it is given, and answer is state. The state "import" stands for one.
	config, state, answer string
	// warned is the default warning's summary. found is that in the author's mode, if there is none by default.
	warned, found string
}

func (h history) play(t *testing.T) *driver {
	d, state := drive(t, schemaOf(h.v)), cmp.Or(h.state, h.config)
	answer := `"id":"1","v":` + cmp.Or(h.answer, state)
	if state == "import" {
		d.plan(d.importing(answer), `"v":`+h.config)
	} else {
		d.plan(d.refresh(`"id":"1","v":`+state, answer), `"v":`+h.config)
	}
	return d
}

func lastingDiffs() map[string]history {
	folding := schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.By(equiv.Fold())}}
	either := schema.StringAttribute{Optional: true, Computed: true}
	members := history{
		config: `[{"name":"Hunter A"},{"name":"Hunter B"}]`, state: `[{"name":"Hunter A","uid":"1"},{"name":"Hunter B","uid":"2"}]`,
		answer: `[{"name":"hunter b","uid":"2"},{"name":"hunter a","uid":"3"}]`, warned: "Lasting Diff of v[*].name: " + fold,
	}
	in := func(v any) history {
		h := members
		h.v = v
		return h
	}
	return map[string]history{
		"a respelling":          {v: optional, config: `"Hunter"`, answer: `"hunter"`, warned: "Lasting Diff of v: " + fold},
		"under RequiresReplace": {v: with(optional, replace), config: `"Hunter"`, answer: `"hunter"`, warned: "Lasting Replacement of v: " + fold},
		"Optional and Computed": {
			v: with(either, stringplanmodifier.UseStateForUnknown()), config: `"Hunter"`, answer: `"hunter"`, warned: "Lasting Diff of v: " + fold,
		},
		"of a Default": {
			v:      schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("hunter")},
			config: "null", state: `"hunter"`, answer: `"HUNTER"`, warned: "Lasting Diff of v: " + fold,
		},
		"of a plan modifier's default": {
			v:      with(either, planning(types.StringValue("hunter"))),
			config: "null", state: `"hunter"`, answer: `"HUNTER"`, warned: "Lasting Diff of v: " + fold,
		},
		"a new order":    {v: texts, config: `["hunter2","hunter1"]`, answer: `["hunter1","hunter2"]`, warned: "Lasting Diff of v: semequal.Unordered()"},
		"empty for null": {v: texts, config: "null", answer: "[]", warned: "Lasting Diff of v: semequal.EmptyIsNull()"},
		"a key": {
			v:      schema.MapAttribute{Optional: true, ElementType: types.StringType},
			config: `{"Hunter":"a"}`, answer: `{"hunter":"a"}`, warned: "Lasting Diff of v: semequal.KeysBy(equiv.Fold())",
		},
		"in a set":      in(setOf(member)),
		"in a fast set": in(setOf(member, fastset.Linear())),
		"beside a rule": {
			v: setOf(attributes{"name": folding, "note": optional}), config: `[{"name":"Hunter"}]`, answer: `[{"name":"hunter","note":""}]`,
			warned: "Lasting Diff of v[*].note: semequal.EmptyIsNull()",
		},
		"beside a part that a plan modifier keeps": {
			v:      schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"name": with(optional, suppressing), "note": optional}},
			config: `{"name":"Hunter"}`, answer: `{"name":"hunter","note":""}`, warned: "Lasting Diff of v.note: semequal.EmptyIsNull()",
		},
		"a Default in a set": {
			v: setOf(defaulting), config: `[{"via":"hunter"}]`, state: `[{"via":"hunter","uid":"1"}]`, warned: "Lasting Diff of v: fastset.Linear()",
		},
		"a Default in a fast set": {v: setOf(defaulting, fastset.Linear()), config: `[{"via":"hunter"}]`, state: `[{"via":"hunter","uid":"1"}]`},
		"with its rule":           {v: folding, config: `"Hunter"`, answer: `"hunter"`},
	}
}

func changesAndHealth() map[string]history {
	return map[string]history{
		"nothing changes":              {v: optional, config: `"hunter"`},
		"a computed value changes":     {v: assigned, config: "null", state: `"Hunter"`, answer: `"hunter"`},
		"drift":                        {v: optional, config: `"hunter1"`, answer: `"hunter2"`},
		"drift in a list":              {v: texts, config: `["hunter1","hunter2"]`, answer: `["hunter2","hunter3"]`},
		"an edit":                      {v: with(optional, replace), config: `"hunter2"`, state: `"hunter1"`},
		"an edit after a respelling":   {v: optional, config: `"Hunter2"`, state: `"Hunter1"`, answer: `"hunter1"`},
		"an attribute is added":        {v: optional, config: `"hunter"`, state: "null", found: steadyID},
		"a computed value is cleared":  {v: assigned, config: "null", state: `"hunter"`, answer: "null"},
		"a computed secret is renewed": {v: issued, config: "null", state: `"hunter1"`, answer: `"hunter2"`},
		"a computed list changes":      {v: listed, config: "null", state: `["hunter1","hunter2"]`, answer: `["hunter2","hunter3"]`},
		"one part is removed and one edited": {
			v:      schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"name": optional, "mode": optional}},
			config: `{"name":"hunter2"}`, state: `{"name":"hunter1","mode":"hunter"}`, found: steadyID,
		},
		"a return to a Default": {v: setOf(defaulting), config: "[{}]", state: `[{"via":"hunter","uid":"1"}]`, found: steadyID},
		"an unknown":            {v: optional, config: `"?"`, state: `"Hunter"`, answer: `"hunter"`},
		"ignore_changes":        {v: optional, config: `"hunter"`, state: `"Hunter"`, answer: `"hunter"`},
		"an import":             {v: optional, config: `"hunter"`, state: "import", answer: `"hunter"`},
		"an import under a rule": {
			v:      schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered()}},
			config: `["hunter2","hunter1"]`, state: "import", answer: `["hunter1","hunter2"]`,
		},
	}
}

func ambiguities() map[string]history {
	const dropped, filled = "semequal.NotReturned()", "semequal.DefaultsTo(types.StringValue(<default>))"
	required := with(schema.StringAttribute{Required: true}, replace)
	return map[string]history{
		"a dropped value":  {v: optional, config: `"hunter"`, answer: "null", found: "Lasting Diff of v: " + dropped},
		"a filled default": {v: optional, config: "null", answer: `"hunter"`, found: "Lasting Diff of v: " + filled},
		"a spelling beyond the attribute's rule": {
			v:      schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.By(equiv.Trim())}},
			config: `"Hunter"`, answer: `"hunter"`, found: "Lasting Diff of v: semequal.By(equiv.Chain(equiv.Trim(), equiv.Fold()))",
		},
		"letter case inside JSON": {
			v: optional, config: `"[\"Hunter\"]"`, answer: `"[\"hunter\"]"`,
			found: `Lasting Diff of v: semequal.By(equiv.JSON(equiv.RuleAt("<path>", equiv.Fold())))`,
		},
		"only state has a value":               {v: optional, config: "null", state: `"hunter"`, found: "Doubtful Diff of v: " + filled},
		"only state has a value that replaces": {v: with(optional, replace), config: "null", state: `"hunter"`, found: "Doubtful Diff of v: " + filled},
		"only state has a block": {
			v: setOf(attributes{"name": optional}), config: "[]", state: `[{"name":"hunter"}]`, found: "Doubtful Diff of v: semequal.OnlyConfigured()",
		},
		"state lacks a Default": {v: defaulting["via"], config: "null", found: "Doubtful Diff of v: " + filled},
		"state lacks a secret": {
			v: schema.StringAttribute{Optional: true, Sensitive: true}, config: `"hunter"`, state: "null", found: "Doubtful Diff of v: " + dropped,
		},
		"a secret that only Create gives": {v: issued, config: "null", state: `"hunter"`, answer: `""`, found: "Change on Refresh of v: " + dropped},
		"a secret that Read masks": {
			v: issued, config: "null", state: `"hunter"`, answer: `"******"`, found: "Change on Refresh of v: semequal.By(equiv.Masked())",
		},
		"a computed list in a new order": {
			v: listed, config: "null", state: `["hunter1","hunter2"]`, answer: `["hunter2","hunter1"]`,
			found: "Change on Refresh of v: semequal.Unordered()",
		},
		"a mask": {v: optional, config: `"hunter"`, answer: `"******"`, found: "Lasting Diff of v: semequal.By(equiv.Masked())"},
		"an added key": {
			v:      schema.MapAttribute{Optional: true, ElementType: types.StringType},
			config: `{"a":"1"}`, answer: `{"a":"1","hunter":"2"}`, found: `Lasting Diff of v: semequal.ServerAddsKeys("<key pattern>")`,
		},
		"an empty block":                 {v: setOf(attributes{"name": optional}), config: "[]", answer: "[{}]", found: "Lasting Diff of v: semequal.EmptyIsNull()"},
		"an import block lacks a value":  {v: required, config: `"hunter"`, state: "import", answer: "null", found: "Diff After Import of v: " + dropped},
		"an import block has a spelling": {v: optional, config: `"Hunter"`, state: "import", answer: `"hunter"`, found: "Diff After Import of v: " + fold},
		"an import block has an empty":   {v: texts, config: "null", state: "import", answer: "[]", found: "Diff After Import of v: semequal.EmptyIsNull()"},
		"an earlier import lacked one":   {v: required, config: `"hunter"`, state: "null", found: "Doubtful Diff of v: " + dropped},
		"state has another spelling":     {v: optional, config: `"Hunter"`, state: `"hunter"`, found: "Doubtful Diff of v: " + fold},
		"a plan modifier hides the diff": {v: with(optional, suppressing), config: `"Hunter"`, answer: `"hunter"`, found: "Plan of Only Unknowns of v: " + fold},
		"the API fills in an object": {
			v:      schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: member},
			config: "null", state: `{"name":"hunter"}`, found: "Plan of Only Unknowns of v: computed.KeepWhenUnset()",
		},
		"a set's elements hold computed sets": {
			v: schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"in": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
					"name": optional, "uid": with(assigned, stringplanmodifier.UseStateForUnknown()),
				}}},
			}}},
			config: `[{"in":[{"name":"hunter"}]}]`, state: `[{"in":[{"name":"hunter","uid":"1"}]}]`,
			found: "Plan of Only Unknowns of id: computed.Stable()",
		},
		"a plan modifier makes an unknown": {
			v: with(assigned, planningUnknown), config: "null", state: `"hunter"`,
			found: "Plan of Only Unknowns of v: Check the Plan Modifiers",
		},
		"a plan modifier respells": {v: with(optional, lowering), config: `"Hunter"`, state: `"x"`, found: "Invalid Plan of v: " + fold},
		"a plan modifier fills in": {v: with(optional, planning(types.StringValue("hunter"))), config: "null", found: "Invalid Plan of v: " + filled},
		"a plan modifier overrules": {
			v: with(optional, planning(types.StringValue("hunter1"))), config: `"hunter2"`, found: "Invalid Plan of v: Check the Plan Modifiers",
		},
	}
}

func only(summary string) []string {
	if summary == "" {
		return nil
	}
	return []string{summary}
}

func TestWhichPlansAreExplained(t *testing.T) {
	all := lastingDiffs()
	maps.Copy(all, changesAndHealth())
	maps.Copy(all, ambiguities())
	for why, h := range all {
		t.Run(why, func(t *testing.T) {
			assert.Equal(t, only(h.warned), h.play(t).summaries, "by default")

			file, want := asAuthor(t), only(h.warned+h.found)
			d := h.play(t)
			assert.Equal(t, want, d.summaries, "in the author's mode")
			assert.Equal(t, len(want), strings.Count(file(), "\n"), file())
			assert.NotRegexp(t, "(?i)hunter", d.text+file())
		})
	}
}

func TestLineIsACallOfDeclare(t *testing.T) {
	file := asAuthor(t)
	d := lastingDiffs()["in a set"].play(t)
	assert.Regexp(t, `^providerserver\.Declare\("`+d.name+`", "v\[\*\]\.name", semequal\.By\(equiv\.Fold\(\)\)\), // `+
		`.*If this API ignores letter case in .* This explains a change that shows in every plan\.\n$`, file())
}

func TestEditThatRespellsGetsNoWarning(t *testing.T) {
	assert.Empty(t, history{v: optional, config: `"JO"`, state: `"Jo"`, answer: `"jo"`}.play(t).summaries)
}

func TestEditOfAnotherAttributeHidesNoLastingDiff(t *testing.T) {
	d := drive(t, schemaOf(optional))
	d.plan(d.refresh(`"v":"Jo","w":"a"`, `"v":"jo","w":"a"`), `"v":"Jo","w":"?"`)
	assert.Equal(t, only("Lasting Diff of v: "+fold), d.summaries)
}

func TestOnlyThePlanAfterTheRefreshWarns(t *testing.T) {
	d := drive(t, schemaOf(optional))
	state := d.refresh(`"v":"Jo"`, `"v":"jo"`)
	d.configure() // Another alias of the provider, on the same server.
	d.plan(state, `"v":"Jo"`)
	assert.Len(t, d.summaries, 1)
	d.plan(state, `"v":"Jo"`) // During the apply, or with -refresh=false.
	assert.Len(t, d.summaries, 1)
}

func TestInstancesWithEqualStateEachGetTheirWarning(t *testing.T) {
	d := drive(t, schemaOf(optional))
	for _, before := range []string{"jo", "Jo", "Jo", "JO"} {
		d.refresh(`"v":"`+before+`"`, `"v":"jo"`)
	}
	for i, config := range []string{"jo", "JO", "Jo", "Jo"} {
		d.plan(d.object(`"v":"jo"`), `"v":"`+config+`"`)
		assert.Len(t, d.summaries, i)
	}
}

func TestStateThatOnlySharesAFingerprintIsAnother(t *testing.T) {
	d := drive(t, schemaOf(texts))
	d.refresh(`"v":["a","b"]`, `"v":["a","b"]`)
	d.plan(d.refresh(`"v":["b","a"]`, `"v":["b","a"]`), `"v":["a","b"]`)
	assert.Empty(t, d.summaries)
}

func TestNoExplanationsLeavesOnlyTheFile(t *testing.T) {
	ofProvider, ofResource := drive(t, schemaOf(optional), providerserver.NoExplanations()), drive(t, schemaOf(optional))
	ofResource.validators = []resource.ConfigValidator{providerserver.NoExplanations()}
	for _, d := range []*driver{ofProvider, ofResource} {
		t.Setenv(symptom.Variable, "")
		d.plan(d.refresh(`"v":"Jo"`, `"v":"jo"`), `"v":"Jo"`)
		file := asAuthor(t)
		d.plan(d.refresh(`"v":"Jo"`, `"v":"jo"`), `"v":"Jo"`)
		assert.Empty(t, d.summaries)
		assert.Contains(t, file(), fold)
	}
}

func TestFileThatCannotBeWrittenFailsNoPlan(t *testing.T) {
	for _, name := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing", "findings.txt")} {
		t.Setenv(symptom.Variable, name)
		d := drive(t, schemaOf(optional))
		planned := d.plan(d.refresh(`"v":"Jo"`, `"v":"jo"`), `"v":"Jo"`)
		assert.Equal(t, []string{"Lasting Diff of v: " + fold, "Findings Not Written"}, d.summaries)
		assert.Equal(t, d.object(`"id":"?","v":"Jo"`), planned)
	}
}

func TestEditsOfATestGetNoFinding(t *testing.T) {
	file, d := asAuthor(t), drive(t, schema.Schema{Attributes: attributes{"id": optional, "v": with(optional, replace), "w": optional}})
	const applied = `"id":"1","v":null,"w":"Jo"`
	d.apply("null", applied)
	d.importing(applied) // No plan follows ImportStateVerify.
	for _, config := range []string{`"id":"1","w":"jo"`, `"id":"1","v":"a","w":"Jo"`, `"id":"1"`} {
		d.configure()
		d.plan(d.upgrade(applied, applied), config)
	}
	assert.Empty(t, file())
}

func TestAuthorNeedsNoRefreshInThePlansOwnCommand(t *testing.T) {
	file, d := asAuthor(t), drive(t, schema.Schema{Attributes: attributes{"v": optional, "w": optional}})
	d.apply("null", `"v":"a","w":"b"`)
	state := d.refresh(`"v":"a","w":"b"`, `"w":"b"`)
	d.server = providerserver.NewProtocol6(oneResource{thing: d.thing})()
	d.plan(state, `"v":"a","w":"b"`)
	assert.Contains(t, file(), "semequal.NotReturned()")
}

func TestChangeAfterAnEmptyPlanIsTakenForDrift(t *testing.T) {
	for answer, want := range map[string]string{`"v":null`: "Most Likely Drift", `"v":"jo"`: fold} {
		file, d := asAuthor(t), drive(t, schema.Schema{Attributes: attributes{"v": optional}})
		d.apply("null", `"v":"Jo"`)
		d.plan(d.refresh(`"v":"Jo"`, `"v":"Jo"`), `"v":"Jo"`)
		d.plan(d.refresh(`"v":"Jo"`, answer), `"v":"Jo"`)
		assert.Equal(t, only("Lasting Diff of v: "+want), d.summaries)
		assert.Equal(t, want == fold, strings.Contains(file(), "providerserver.Declare"))
	}
}

func TestReadThatUndoesAnUpdate(t *testing.T) {
	asAuthor(t)
	for _, c := range []struct{ config, answer, want string }{
		{`"v":"new"`, `"v":"old"`, "Lasting Diff of v: " + readAfterWrite},
		{`"v":"new"`, `"v":"other"`, ""},
		{`"v":null`, `"v":"old"`, "Lasting Diff of v: Update Does Not Clear It"},
		{`"v":null`, `"v":"other"`, "Lasting Diff of v: semequal.DefaultsTo(types.StringValue(<default>))"},
	} {
		d := drive(t, schema.Schema{Attributes: attributes{"v": optional}})
		d.apply("null", `"v":"old"`)
		d.apply(`"v":"old"`, c.config)
		d.plan(d.object(c.config), c.config) // A plan without a refresh shows nothing of the API.
		d.plan(d.refresh(c.config, c.answer), c.config)
		assert.Equal(t, only(c.want), d.summaries, c)
	}
}

func TestDiffAfterAnUpgrade(t *testing.T) {
	asAuthor(t)
	added := drive(t, schemaOf(schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")}))
	added.plan(added.upgrade(`"id":"1","w":null`, `"id":"1"`), "")
	assert.Equal(t, only("Diff After Upgrade of v: semequal.DefaultsTo(types.StringValue(<default>))"), added.summaries)

	for private, want := range map[string]string{
		"null": "Diff After Upgrade", `{"schema_version":"0"}`: "Diff After Upgrade", `{"own":"e30="}`: "Doubtful Diff", "": "Doubtful Diff",
	} {
		d := drive(t, schemaOf(schema.BoolAttribute{Optional: true}))
		d.plan(d.read(d.wire(d.object(`"v":false`)), []byte(private), `"v":false`), "")
		name, _, _ := strings.Cut(strings.Join(d.summaries, ""), " of v: semequal.DefaultsTo")
		assert.Equal(t, want, name, private)
	}

	harmless := drive(t, schemaOf(optional))
	harmless.plan(harmless.upgrade(`"id":"1","w":"a"`, `"id":"1","w":"a"`), `"w":"a"`)
	harmless.plan(harmless.upgrade(`"id":"1","v":null,"w":"a"`, `"id":"1","w":"a"`), "")
	assert.Equal(t, only(steadyID), harmless.summaries, "an edit after an upgrade that planned nothing")
}

func TestReplacementThatAnUnknownForces(t *testing.T) {
	asAuthor(t)
	zone := with(schema.StringAttribute{Optional: true, Computed: true}, replace)
	edit := func(v schema.StringAttribute, config string) []string {
		d := drive(t, schemaOf(v))
		d.plan(d.object(`"id":"1","v":"a","w":"1"`), config)
		return d.summaries
	}
	assert.Equal(t, only("Needless Replacement of v: computed.Stable()"), edit(zone, `"w":"2"`))
	assert.Empty(t, edit(zone, `"v":"?","w":"2"`))
	assert.Empty(t, edit(zone, `"v":"b","w":"2"`))
	zone.Validators = []validator.String{computed.Stable()}
	assert.Empty(t, edit(zone, `"w":"2"`))
}
