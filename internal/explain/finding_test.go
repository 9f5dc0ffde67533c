package explain

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A story is one write to a resource whose attribute v has some declarations. Each side is JSON, as for [object].
type story struct {
	v                           schema.Attribute
	prior, config, planned, got string
}

func text(declared ...validator.String) schema.Attribute {
	return schema.StringAttribute{Optional: true, Validators: declared}
}

func (s story) root() *schematree.Node {
	return compiled(schema.Schema{Attributes: map[string]schema.Attribute{
		"v": cmp.Or(s.v, text()), "data": text(), "edited": schema.StringAttribute{Computed: true},
	}})
}

func (s story) write(t *testing.T, root *schematree.Node) Write {
	return Write{
		Prior: object(t, root, s.prior), Config: object(t, root, cmp.Or(s.config, s.planned)),
		Planned: object(t, root, s.planned), Result: object(t, root, s.got),
	}
}

func (s story) finding(t *testing.T) Finding {
	t.Helper()
	root := s.root()
	findings := Explain(root, s.write(t, root))
	require.Len(t, findings, 1)
	return findings[0]
}

func respelling(v schema.Attribute, wrote, got string) story {
	return story{v: v, planned: `"v":` + wrote, got: `"v":` + got}
}

// accepts reports whether the engine, with a finding's proposals, takes another story's answer.
func accepts(t *testing.T, f Finding, s story) bool {
	t.Helper()
	root := rootOf(f.Node)
	hooks, bound := newAnswer(Write{}).bind(root, []Finding{f})
	require.True(t, bound)
	write := s.write(t, root)
	state, _ := run(root, hooks, write)
	return Accepted(root, write.Planned, state)
}

var (
	number = schema.NumberAttribute{Optional: true}
	texts  = schema.ListAttribute{Optional: true, ElementType: types.StringType}
	modes  = schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{"name": text(), "mode": text()},
	}}
)

func TestProposalMendsTheAnswerAndHidesNoNearMiss(t *testing.T) {
	const second = `"2030-01-01T00:00:00`
	micro := text(semequal.By(equiv.Time(equiv.TruncateTo(time.Microsecond))))
	hourly := text(semequal.By(equiv.Time(equiv.TruncateTo(time.Hour))))
	anyLayout := by(`Time(<its options>, equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly))`)
	for name, c := range map[string]struct {
		v                schema.Attribute
		wrote, got, want string
		// nearMiss is another answer, which must still differ. firstHabit must still be accepted.
		nearMiss   string
		firstHabit [2]string
	}{
		"a short name": {wrote: `"north-1/3f2b"`, got: `"3f2b"`, want: by("ResourceName()"), nearMiss: `"3f2c"`},
		"a word for nothing": {
			wrote: `"none"`, got: `""`, want: by(`Aliases(map[string]string{"<written>": "<answered>"})`), nearMiss: "null",
		},
		"stock elements": {
			v: modes, wrote: `[{"name":"a"}]`, got: `[{"name":"a"},{"name":"b","mode":"stock"}]`, want: adds("Object"),
			nearMiss: `[{"name":"a"},{"name":"b"}]`,
		},
		"a padded list": {v: texts, wrote: `["a"]`, got: `["a","",""]`, want: adds("String"), nearMiss: `["a","b"]`},
		"a sorted list": {
			v: texts, wrote: `["10.1.2.0/24","10.1.10.0/24"]`, got: `["10.1.10.0/24","10.1.2.0/24"]`, want: "semequal.Unordered()",
			nearMiss: `["10.1.10.0/24","10.1.3.0/24"]`,
		},
		"a third": {
			v: number, wrote: "0." + strings.Repeat("3", 150), got: "0.3333333333333333", want: "semequal.Float64Precision()",
			nearMiss: "0.333333333333",
		},
		"whole seconds": {
			v: number, wrote: "31536000.1", got: "31536000", want: "semequal.Tolerance(<the largest error>)", nearMiss: "31536001",
		},
		"cut to microseconds": {
			wrote: second + `.123456789Z"`, got: second + `.123456Z"`, want: by("Time(equiv.TruncateTo(time.Microsecond))"),
			nearMiss: second + `.123457Z"`,
		},
		"cut where rounding would give the same": {
			wrote: second + `.123456123Z"`, got: second + `.123456Z"`, want: by("Time(equiv.TruncateTo(time.Microsecond))"),
			nearMiss: second + `.123Z"`,
		},
		"one path of a document": {
			wrote: `"{\"a\":[2,1],\"b\":[2,1]}"`, got: `"{\"a\":[1,2],\"b\":[2,1]}"`, want: jsonAt("UnorderedArrays"),
			nearMiss: `"{\"a\":[2,1],\"b\":[1,2]}"`,
		},
		"a second option": {
			v: micro, wrote: `"2030-01-01"`, got: second + `Z"`, nearMiss: second + `.001Z"`,
			want:       by(`Time(<its options>, equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly))`),
			firstHabit: [2]string{second + `.123456789Z"`, second + `.123456Z"`},
		},
		"beside a precision that no candidate has": {
			v: hourly, wrote: `"2030-01-01"`, got: second + `Z"`, nearMiss: `"2030-01-01T17:00:00Z"`, want: anyLayout,
			firstHabit: [2]string{`"2030-01-01T00:20:00Z"`, second + `Z"`},
		},
		"both habits in one answer": {
			v: hourly, wrote: `"2030-01-01 00:20:00"`, got: second + `Z"`, nearMiss: `"2030-01-01T01:00:00Z"`, want: anyLayout,
		},
		"beside the author's layout": {
			v:     text(semequal.By(equiv.Time(equiv.Layouts("02/01/2006")))),
			wrote: second + `.123456789Z"`, got: second + `.123456Z"`, nearMiss: second + `.123Z"`,
			want: by("Time(<its options>, equiv.TruncateTo(time.Microsecond))"), firstHabit: [2]string{`"01/01/2030"`, second + `Z"`},
		},
		"beside the author's unit": {
			v: text(semequal.By(equiv.Duration(equiv.DefaultUnit(time.Microsecond)))), wrote: `"365d"`, got: `"1y"`, nearMiss: `"2y"`,
			want: by(`Duration(<its options>, equiv.NamedUnit("y", 365 * 24 * time.Hour))`), firstHabit: [2]string{`"1ms"`, `"1000"`},
		},
		"a second rule": {
			v: text(semequal.By(equiv.Trim())), wrote: `"Jo"`, got: `"jo"`, want: by("Chain(equiv.Trim(), equiv.Fold())"),
			nearMiss: `"j o"`, firstHabit: [2]string{`" jo"`, `"jo"`},
		},
		"a rule before one that parses": {
			v: text(semequal.By(equiv.IP())), wrote: `"::1"`, got: `"****"`, nearMiss: `"::2"`, firstHabit: [2]string{`"::0:1"`, `"::1"`},
			want: by("Chain(equiv.Masked(), <its rule>)"),
		},
		"a step before a rule with options": {
			v: micro, wrote: second + `+00:00"`, got: second + `&#43;00:00"`, nearMiss: second + `&#43;01:00"`,
			want:       by("Chain(equiv.HTMLEscaped(), <its rule>)"),
			firstHabit: [2]string{second + `.123456789Z"`, second + `.123456Z"`},
		},
		"a rule with the author's argument": {
			v: text(semequal.By(equiv.IgnorePrefix("x-"))), wrote: `"Jo"`, got: `"jo"`, want: by("Chain(<its rule>, equiv.Fold())"),
			nearMiss: `"y-jo"`, firstHabit: [2]string{`"jo"`, `"x-jo"`},
		},
		"a second option of a document": {
			v:     text(semequal.By(equiv.JSON(equiv.ServerAddsKeys("/id")))),
			wrote: `"[2,1]"`, got: `"[1,2]"`, want: by(`JSON(<its options>, equiv.UnorderedArrays("<path>"))`),
			nearMiss: `"[1,3]"`, firstHabit: [2]string{`"{}"`, `"{\"id\":1}"`},
		},
		"beside a rule of another kind": {
			v: text(semequal.EmptyIsNull()), wrote: `"Jo"`, got: `"jo"`, want: by("Fold()"),
			nearMiss: `""`, firstHabit: [2]string{`""`, "null"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			seen := respelling(c.v, c.wrote, c.got)
			f := seen.finding(t)
			require.Equal(t, []string{c.want}, f.Declarations, f.Advice)
			assert.True(t, accepts(t, f, seen))
			assert.False(t, accepts(t, f, respelling(c.v, c.wrote, c.nearMiss)))
			if c.firstHabit[0] != "" {
				assert.True(t, accepts(t, f, respelling(c.v, c.firstHabit[0], c.firstHabit[1])))
			}
		})
	}
}

func TestNoOptionOfTheAuthorsIsOverridden(t *testing.T) {
	for _, c := range []struct {
		declared   equiv.Rule
		wrote, got string
	}{
		{equiv.Time(equiv.TruncateTo(time.Hour)), `"2030-01-01T17:00:00Z"`, `"2030-01-01T00:00:00Z"`},
		{equiv.Time(equiv.UnixTime(time.Microsecond)), `"2030-01-01T00:00:00Z"`, `"1893456000"`},
		{equiv.Duration(equiv.DefaultUnit(time.Microsecond)), `"1h"`, `"3600"`},
		{equiv.URL(equiv.DefaultScheme("http")), `"a.example"`, `"https://a.example"`},
		{equiv.Separated(",", equiv.EachItem(equiv.Fold())), `"b,a"`, `"a,b"`},
	} {
		f := respelling(text(semequal.By(c.declared)), c.wrote, c.got).finding(t)
		assert.Equal(t, "Extend Its Declarations", f.Verdict, f.Advice)
	}
}

func TestWhatIsSaidFirst(t *testing.T) {
	update := func(v schema.Attribute, prior, planned string) story {
		return story{v: v, prior: `"v":` + prior, planned: `"v":` + planned, got: `"v":` + prior}
	}
	flag := schema.BoolAttribute{Optional: true}
	for name, c := range map[string]struct {
		story
		// outcome is the declaration or the verdict, and first a part of the first paragraph.
		outcome, first string
	}{
		"an empty value that never arrives": {update(nil, `"old"`, `""`), "Update Does Not Clear It", "Update is at fault"},
		"a removal that never arrives":      {update(nil, `"old"`, "null"), "Update Does Not Clear It", "Send the empty value"},
		"false that never arrives":          {update(flag, "true", "false"), "Update Does Not Clear It", "omitempty"},
		"an old answer": {
			update(nil, `"old"`, `"new"`), "computed.ReadAfterWrite(time.Minute)", "check first that Update sends the change",
		},
		"a value that is never sent": {respelling(nil, `"x"`, "null"), "semequal.NotReturned()", "Check first that the resource sends `v`"},
		"a default": {
			respelling(schema.Int64Attribute{Optional: true}, "null", "1"), "semequal.DefaultsTo(types.Int64Value(<default>))",
			"Optional and Computed, with a Default",
		},
		"a stamp": {
			story{
				prior: `"data":"a","edited":"x"`, config: `"data":"b"`, planned: `"data":"b","edited":"x"`, got: `"data":"b","edited":"y"`,
			},
			"Do Not Plan the Stored Value", "Remove its UseStateForUnknown",
		},
		"a time that is stamped": {
			story{
				v:     schema.StringAttribute{Computed: true},
				prior: `"data":"a","v":"2030-01-01T00:00:00Z"`, config: `"data":"b"`,
				planned: `"data":"b","v":"2030-01-01T00:00:00Z"`, got: `"data":"b","v":"2030-01-02T10:00:00Z"`,
			},
			"Do Not Plan the Stored Value", "Remove its UseStateForUnknown",
		},
		"quotes from String": {respelling(nil, `"1:1"`, `"\"1:1\""`), by("TXT()"), "calls ValueString"},
		"a fraction":         {respelling(number, "1.5", "2"), "semequal.Tolerance(<the largest error>)", "Int64Attribute"},
		"false on creation":  {respelling(flag, "false", "true"), "No Rule Fits", "omitempty"},
		"a missing bool":     {respelling(flag, "true", "false"), "No Rule Fits", "store null for it"},
		"repeats":            {respelling(texts, `["a","b","a"]`, `["a","b"]`), "No Rule Fits", "make the attribute a set"},
		"a lost entry": {
			respelling(schema.MapAttribute{Optional: true, ElementType: types.StringType}, `{"a":"1","b":"2"}`, `{"a":"1"}`),
			"No Rule Fits", "lacks an entry",
		},
		"two words": {respelling(nil, `"small"`, `"s1"`), "No Rule Fits", "equiv.Aliases"},
		"another Default": {
			story{
				v:      schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")},
				config: `"v":null`, planned: `"v":"a"`, got: `"v":"b"`,
			},
			"No Rule Fits", "correct the Default",
		},
		"a pattern that is too narrow": {
			respelling(schema.MapAttribute{
				Optional: true, ElementType: types.StringType, Validators: []validator.Map{semequal.ServerAddsKeys("sys.*")},
			}, `{"a":"1"}`, `{"a":"1","b":"2"}`),
			"Extend Its Declarations", "ServerAddsKeys",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := c.finding(t)
			warning := f.Warning("x_y", InconsistentResult)
			assert.Equal(t, "Unexpected Value of "+f.Node.String()+" in x_y: "+c.outcome, warning.Summary())
			first, _, _ := strings.Cut(warning.Detail(), "\n\n")
			assert.Contains(t, first, c.first)
			assert.Contains(t, f.Line("x_y"), c.first)
			assert.NotContains(t, f.Line("x_y"), "\n")
		})
	}
}

func TestNoSecondWaitIsProposed(t *testing.T) {
	old := story{prior: `"v":"a"`, planned: `"v":"b"`, got: `"v":"a"`}
	root := old.root()
	root.Validators = append(root.Validators, computed.ReadAfterWrite(time.Second))
	assert.Equal(t, "Update Does Not Change It", Explain(root, old.write(t, root))[0].Verdict)
}

func TestWhatTheEngineRefusesIsNotProposed(t *testing.T) {
	tags := schema.MapAttribute{Optional: true, ElementType: types.StringType}
	mended := respelling(tags, `{"Ab":"1"}`, `{"ab":"1"}`)
	root := mended.root()
	s, a := newSearch(thorough), newAnswer(mended.write(t, root))
	causes := s.causesOf(root, a)
	right := s.finding(causes[0].node, causes)
	wrong := Finding{Node: right.Node, Proposals: []Proposal{{Declaration: semequal.KeysBy(equiv.Trim())}}}
	check := func(f Finding) Finding {
		return s.checked(root, []Finding{f}, []*answer{a}, map[*schematree.Node][]cause{f.Node: causes})[0]
	}
	assert.Len(t, check(right).Proposals, 1)
	assert.Equal(t, "No Rule Fits", check(wrong).Verdict)

	// A dynamic value has no rule for null inside it, although it has one for null as a whole.
	inside := respelling(schema.DynamicAttribute{Optional: true},
		`{"type":["object",{"a":"string","b":"bool"}],"value":{"a":"x","b":true}}`,
		`{"type":["object",{"a":"string","b":"bool"}],"value":{"a":null,"b":true}}`)
	assert.Empty(t, inside.finding(t).Proposals)
}

func TestSupersedingDeclarationTakesThePlaceOfTheOld(t *testing.T) {
	f := respelling(text(semequal.By(equiv.Trim()), semequal.EmptyIsNull()), `"Jo"`, `"jo"`).finding(t)
	assert.Equal(t, "semequal.By(Trim)", f.Proposals[0].Replaces)
	f.Node.Validators = append(f.Node.Validators, f.Proposals[0].Declaration) // As providerserver.Declare does.
	var names []string
	for _, site := range hook.Sites(rootOf(f.Node)) {
		names = append(names, site.Name)
	}
	assert.Equal(t, []string{"semequal.EmptyIsNull", "semequal.By(Chain(Trim, Fold))"}, names)
}

func readOf(root *schematree.Node, want, got tftypes.Value) Write {
	return Read(root, want, got, AskOnce(background), func(*schematree.Node) bool { return true })
}

func TestRead(t *testing.T) {
	explain := func(v schema.Attribute, want, got string) []string {
		root := story{v: v}.root()
		return summary(Explain(root, readOf(root, object(t, root, want), object(t, root, got))))
	}
	assert.Equal(t, []string{"v: " + by("Fold()")}, explain(nil, `"v":"Jo"`, `"v":"jo","edited":"1"`))
	assert.Equal(t, []string{"v: semequal.NotReturned()"}, explain(schema.StringAttribute{Required: true}, `"v":"a"`, `"v":null`))
	assert.Empty(t, explain(nil, `"v":"a"`, `"v":"a","edited":"1"`))
	assert.Equal(t, []string{"v[*].mode: semequal.OnlyConfigured()"},
		explain(modes, `"v":[{"name":"a"},{"name":"b"}]`, `"v":[{"name":"a","mode":"x"},{"name":"b","mode":"y"}]`),
		"ServerDefault would learn nothing from a write that has stored the plan")
}

func TestLine(t *testing.T) {
	assert.Equal(t, `providerserver.Declare("x_y", "v", semequal.Unordered(), semequal.By(equiv.Fold())), `+
		"// If this API ignores the order of `v`, and this API ignores letter case in `v`.",
		respelling(texts, `["B","A"]`, `["a","b"]`).finding(t).Line("x_y"))
	assert.Regexp(t, `^providerserver.Declare\("x_y", "", computed.ReadAfterWrite\(time.Minute\)\), // `,
		story{prior: `"v":"a"`, planned: `"v":"b"`, got: `"v":"a"`}.finding(t).Line("x_y"))
	assert.Regexp(t, "^// x_y, v: No rule fits", respelling(nil, `"a b"`, `"c"`).finding(t).Line("x_y"))
}

func TestWide(t *testing.T) {
	for got, wide := range map[string]bool{`"jo.doe"`: false, `"****"`: true, "null": true, `"x:Jo.Doe"`: true} {
		assert.Equal(t, wide, respelling(nil, `"Jo.Doe"`, got).finding(t).Wide(), got)
	}
}
