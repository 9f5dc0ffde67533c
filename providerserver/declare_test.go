package providerserver_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	declare = providerserver.Declare
	fold    = semequal.By(equiv.Fold())
)

func userAttributes() attributes {
	return attributes{
		"id":     schema.StringAttribute{Computed: true},
		"email":  text(),
		"login":  text(semequal.By(equiv.Trim())),
		"port":   schema.Int64Attribute{Optional: true},
		"groups": schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"owner":  schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"email": types.StringType}},
		"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"email": text(), "name": text()},
		}},
	}
}

// declaring has the resources x_user and x_other, and the data source x_other with its string "v".
func declaring(lines ...provider.ConfigValidator) checked {
	return checked{resources: []resource.Resource{thing{name: "user", attributes: userAttributes()}}, declared: lines}
}

// reach returns where the lines have put a declaration.
func reach(t *testing.T, p provider.Provider) (places []string) {
	t.Helper()
	assert.Empty(t, details(providerserver.Check(t.Context(), p)))
	for _, entry := range providerserver.Describe(t.Context(), p) {
		if entry.Origin != "" {
			places = append(places, strings.TrimPrefix(entry.Type+" "+entry.Path, "x_user "))
		}
	}
	return places
}

func TestDeclareReaches(t *testing.T) {
	for reason, c := range map[string]struct {
		line provider.ConfigValidator
		want []string
	}{
		"an exact path":             {declare("x_user", "rules[*].email", fold), []string{"rules[*].email"}},
		"inside an object type":     {declare("x_user", "owner.email", fold), []string{"owner.email"}},
		"a data source":             {declare("data.x_other", "v", fold), []string{"data.x_other v"}},
		"one name is the top level": {declare("*", "email", fold), []string{"email"}},
		"* crosses no element":      {declare("*", "*.email", fold), []string{"owner.email"}},
		"* before an element":       {declare("*", "*[*].email", fold), []string{"rules[*].email"}},
		"any depth, none included":  {declare("x_*", "**.email", fold), []string{"email", "owner.email", "rules[*].email"}},
		"a part of a name":          {declare("x_user", "rules[*].n*", fold), []string{"rules[*].name"}},
		"all data sources":          {declare("data.*", "**", fold), []string{"data.x_other v"}},
		"where it fits, once, and not over the attribute's own": {declare("*", "**", fold), []string{
			"email", "groups", "id", "owner.email", "rules[*].email", "rules[*].name", "data.x_other v",
		}},
		"only what is computed":  {declare("*", "**", computed.Stable()), []string{"id"}},
		"only sets":              {declare("*", "**", fastset.Linear()), []string{"groups"}},
		"the resource":           {declare("x_user", "", computed.ReadAfterWrite(time.Second)), []string{""}},
		"resources and no more":  {declare("*", "**", computed.ReadAfterWrite(time.Second)), []string{"x_other ", ""}},
		"an ordinary validator":  {declare("x_user", "rules.**", semequal.Parses(equiv.IP())), []string{"rules[*].email", "rules[*].name"}},
		"giving way is no error": {declare("*", "login", fold), nil},
		"nothing, as yet":        {declare("*", "**", semequal.KeysBy(equiv.Fold())), nil},
	} {
		assert.Equal(t, c.want, reach(t, declaring(c.line)), reason)
	}
}

func TestDeclaredRuleActsAsTheLineWould(t *testing.T) {
	rules := func(emails ...string) (list []any) {
		for _, email := range emails {
			list = append(list, providertest.Values{"email": email})
		}
		return list
	}
	providertest.Table{
		Provider: declaring(
			declare("*", "**", fold, computed.ReadAfterWrite(time.Hour)),
			declare("x_user", "email", semequal.By(equiv.Trim())),
			declare("x_user", "rules", semequal.Unordered()),
		),
		Resource: "x_user",
		Answers: []providertest.Answer{
			{Attribute: "rules", Wrote: rules("A", "B"), Got: rules("b", "a"), Kept: true},
			{Attribute: "rules", Wrote: rules("A", "B"), Got: rules("b", "c")},
			{Attribute: "email", Wrote: "a ", Got: "a", Kept: true},
			{Attribute: "email", Wrote: "A", Got: "a"}, // The exact line wins, although it is the later.
			{Attribute: "login", Wrote: "A", Got: "a"}, // So does the attribute's own.
		},
		Edits: []providertest.Edit{
			{Attribute: "rules", From: rules("A"), To: rules("a"), Plans: providertest.Nothing},
			{Attribute: "rules", From: rules("A"), To: rules("b"), Plans: providertest.Update},
		},
	}.Test(t)
}

func TestPatternGivesWayToADeclarationElsewhereThatItWouldBreak(t *testing.T) {
	p := declaring(declare("x_user", "rules", semequal.Unordered("name")), declare("x_user", "rules[*].*", semequal.NotReturned()))
	assert.Equal(t, []string{"rules", "rules[*].email"}, reach(t, p), "a key must be returned")
}

func TestPatternMayNeedALaterOne(t *testing.T) {
	keys := schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: attributes{"name": text(), "role": text(), "token": schema.StringAttribute{Computed: true}},
	}}
	p := checked{resources: []resource.Resource{thing{name: "user", attributes: attributes{"keys": keys}}}}
	p.declared = []provider.ConfigValidator{
		declare("*", "**.token", semequal.NotReturned()), declare("*", "keys", semequal.Unordered("name")),
	}
	assert.Equal(t, []string{"keys", "keys[*].token"}, reach(t, p))
}

func TestFollowerAndPublisherByPattern(t *testing.T) {
	p := declaring(declare("*", "email", catalogsync.Follows("user")), declare("*", "id", catalogsync.Publishes("user")))
	assert.Equal(t, []string{"email", "id"}, reach(t, p))
}

// opaque hides its validators from fastset.
type opaque struct{ *schema.StringAttribute }

func TestLinearByPatternPassesOverASchemaThatItWouldRefuse(t *testing.T) {
	set := schema.SetAttribute{Optional: true, ElementType: types.StringType}
	odd := opaque{&schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.Parses(equiv.IP())}}}
	p := declaring(declare("*", "**", fastset.Linear()))
	p.resources = append(p.resources, thing{name: "odd", attributes: attributes{"a": set, "b": set, "odd": odd}})
	assert.Equal(t, []string{"groups"}, reach(t, p))

	p.declared = []provider.ConfigValidator{declare("x_odd", "a", fastset.Linear())}
	assert.Contains(t, strings.Join(details(providerserver.Check(t.Context(), p)), ""), "cannot serve this schema")
}

// Allocations stand for the work, and do not depend on the machine.
func TestSetUnderAPatternIsLinear(t *testing.T) {
	work := func(size int, lines ...provider.ConfigValidator) float64 {
		var members []string
		for i := range size {
			members = append(members, fmt.Sprintf(`{"name": "n%d"}`, i))
		}
		set := schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{"name": text()}}}
		p := checked{resources: []resource.Resource{thing{name: "user", attributes: attributes{"members": set}}}, declared: lines}
		server, config := providerserver.NewProtocol6(p)(), `{"members": [`+strings.Join(members, ",")+"]}"
		return testing.AllocsPerRun(1, func() { assert.Empty(t, validate(t, server, config)) })
	}
	line := declare("*", "**", fastset.Linear())
	assert.Less(t, work(80, line), 5*work(20, line))
	assert.Greater(t, work(80), 8*work(20), "the control")
}

// validate does what terraform validate does for one x_user, where the provider has no block.
func validate(t *testing.T, server tfprotov6.ProviderServer, config string) (text string) {
	t.Helper()
	schemas, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)
	resp, err := server.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{
		TypeName: "x_user", Config: &tfprotov6.DynamicValue{JSON: []byte(config)},
	})
	require.NoError(t, err)
	for _, d := range append(schemas.Diagnostics, resp.Diagnostics...) {
		text += fmt.Sprintln(d.Severity, d.Attribute, d.Detail)
	}
	return text
}

func TestMistakeNamesThePatternAndTheNearestName(t *testing.T) {
	for reason, c := range map[string]struct {
		typeName, path string
		declaration    validator.Describer
		want           string
	}{
		"type":                {"x_usre", "email", fold, `The nearest is "x_user"`},
		"no such data source": {"data.x_othr", "v", fold, `The nearest is "data.x_other"`},
		"pattern of types":    {"y_u*", "email", fold, `The nearest is "x_user"`},
		"name":                {"x_user", "rules[*].emial", fold, `The nearest is "rules[*].email"`},
		"no element":          {"x_user", "rules.name", fold, `The nearest is "rules[*].name"`},
		"one element":         {"x_user", "rules[0].name", fold, `The nearest is "rules[*].name"`},
		"name in any type":    {"*", "lgoin", fold, `The nearest is "login"`},
		"name at any depth":   {"*", "**.naem", fold, `The nearest is "rules[*].name"`},
		"misfit":              {"x_user", "port", fold, "on port needs a string"},
		"misfit everywhere":   {"x_user", "**.port", fold, "fits nothing that it matches: semequal.By(Fold) on port needs a string"},
		"conflict":            {"x_user", "login", fold, "second rule"},
		"on the resource":     {"x_user", "", fold, "Give the path of an attribute"},
		"on an attribute":     {"x_user", "id", computed.ReadAfterWrite(time.Second), `Give the path ""`},
		"validator's type":    {"x_user", "port", semequal.Parses(equiv.IP()), "is no validator for the type of port"},
		"unpublished kind":    {"*", "email", catalogsync.Follows("nothing"), "no resource of this provider publishes"},
		"bad argument":        {"*", "**", semequal.By(equiv.ByteSize(7)), "has a rule that is not valid"},
		"plain type":          {"x_user", "email", semequal.ByType(), "needs a custom type"},
		"zero":                {"*", "**", semequal.Rule{}, "zero value"},
		"nil":                 {"*", "**", nil, "is nil"},
	} {
		p := declaring(declare(c.typeName, c.path, c.declaration))
		for _, found := range []string{
			validate(t, providerserver.NewProtocol6(p)(), "{}"), strings.Join(details(providerserver.Check(t.Context(), p)), "\n"),
		} {
			assert.Regexp(t, "^(ERROR|Error) ", found, reason)
			assert.Contains(t, found, fmt.Sprintf("providerserver.Declare(%q, %q)", c.typeName, c.path), reason)
			assert.Contains(t, found, c.want, reason)
		}
	}
}

func TestDeclarationInsideAnotherValidatorIsAMistakeHereToo(t *testing.T) {
	p := declaring(declare("x_user", "email", all{fold}))
	assert.Contains(t, validate(t, providerserver.NewProtocol6(p)(), "{}"), "stands inside another validator")
}

// shouting answers a create in capitals.
type shouting struct{ thing }

func (shouting) Create(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("v"), "A")...)
}

func TestExplanationsAreSwitchedOffForOneType(t *testing.T) {
	p := checked{declared: []provider.ConfigValidator{declare("x_quiet", "", providerserver.NoExplanations())}}
	for name, warnings := range map[string]int{"quiet": 0, "loud": 1} {
		p.resources = []resource.Resource{shouting{thing{name: name, attributes: attributes{"v": text()}}}}
		planned := &tfprotov6.DynamicValue{MsgPack: []byte("\x81\xa1v\xa1a")}
		resp, err := providerserver.NewProtocol6(p)().ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
			TypeName: "x_" + name, Config: planned, PlannedState: planned,
		})
		require.NoError(t, err)
		assert.Len(t, resp.Diagnostics, warnings, name)
	}
}

func TestCheckFindsANameThatFitsInNoType(t *testing.T) {
	found := details(providerserver.Check(t.Context(), declaring(declare("*", "port", fold))))
	require.Len(t, found, 1)
	assert.Contains(t, found[0], `Declare("*", "port") fits nothing that it matches`)
}

func TestTwoPatternsThatConflictAreBothNamed(t *testing.T) {
	lines := []provider.ConfigValidator{declare("*", "email", fold), declare("x_user", "e*", semequal.By(equiv.Trim()))}
	found := validate(t, providerserver.NewProtocol6(declaring(lines...))(), "{}")
	assert.Contains(t, found, `semequal.By(Fold) comes from providerserver.Declare("*", "email")`)
	assert.Contains(t, found, `semequal.By(Trim) comes from providerserver.Declare("x_user", "e*")`)

	assert.Equal(t, []string{"email"}, reach(t, declaring(append(lines, declare("x_user", "email", fold))...)))
}

func TestProvidersValidationReportsATypeAndTheFrameworksServer(t *testing.T) {
	p := declaring(declare("x_usre", "email", fold))
	req := &tfprotov5.PrepareProviderConfigRequest{Config: &tfprotov5.DynamicValue{JSON: []byte("{}")}}
	for want, server := range map[string]tfprotov5.ProviderServer{
		`The nearest is "x_user"`: providerserver.NewProtocol5(p)(), "has no effect on the framework's own": framework.NewProtocol5(p)(),
	} {
		resp, err := server.PrepareProviderConfig(t.Context(), req)
		require.NoError(t, err)
		require.Len(t, resp.Diagnostics, 1)
		assert.Contains(t, resp.Diagnostics[0].Detail, want)
	}
}

// needsEmail is an ordinary validator of a whole resource.
type needsEmail struct{ resource.ConfigValidator }

func (needsEmail) Description(context.Context) string { return "needs an email" }

func (needsEmail) ValidateResource(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var email types.String
	if resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("email"), &email)...); email.IsNull() {
		resp.Diagnostics.AddError("No Email", "There is no email.")
	}
}

func TestOrdinaryValidatorsRun(t *testing.T) {
	address := semequal.Parses(equiv.IP())
	server := providerserver.NewProtocol6(declaring(
		declare("*", "rules[*].name", address), declare("x_user", "groups[*]", address), declare("x_user", "", needsEmail{}),
	))()
	assert.Empty(t, validate(t, server, `{"email": "a", "groups": ["::1"], "rules": [{"name": "::1"}, {}]}`))
	found := validate(t, server, `{"groups": ["b"], "rules": [{"name": "::1"}, {"name": "a"}]}`)
	assert.Equal(t, 3, strings.Count(found, "ERROR"), found)
	assert.Contains(t, found, "rules[1].name")
	assert.Contains(t, found, "groups[*]")
	assert.Contains(t, found, "There is no email.")
}

// counted counts how often its schema is read.
type counted struct {
	thing
	reads *atomic.Int64
}

func (c counted) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	c.reads.Add(1)
	resp.Schema.Attributes = userAttributes()
	for i := range 40 {
		resp.Schema.Attributes[fmt.Sprint("setting_", i)] = text()
	}
	resp.Schema.Attributes["only_in_"+c.name] = text()
}

func manyTypes(count int, reads *atomic.Int64, lines ...provider.ConfigValidator) checked {
	p := checked{declared: lines}
	for i := range count {
		p.resources = append(p.resources, counted{thing{name: fmt.Sprint("t", i)}, reads})
	}
	return p
}

func tenPatterns(types int) []provider.ConfigValidator {
	return []provider.ConfigValidator{
		declare("*", "**", semequal.ByType(), semequal.EmptyIsNull()),
		declare("*", "**", fastset.Linear()),
		declare("*", "**", semequal.Float32Precision()),
		declare("*", "id", computed.Stable()),
		declare("*", "**.email", fold),
		declare("*", "rules", semequal.Unordered("name")),
		declare("x_t*", "rules[*].name", fold),
		declare("*", "setting_1*", semequal.By(equiv.JSON())),
		declare("*", "port", semequal.ServerDefault()),
		declare("*", fmt.Sprint("only_in_t", types-1), fold),
	}
}

// use is what a command asks about a type that it uses, in a process of its own.
func use(tb testing.TB, p provider.Provider, typeNames ...string) {
	server, config := providerserver.NewProtocol6(p)(), &tfprotov6.DynamicValue{JSON: []byte("{}")}
	resp, err := server.ValidateProviderConfig(tb.Context(), &tfprotov6.ValidateProviderConfigRequest{Config: config})
	require.NoError(tb, err)
	require.Empty(tb, resp.Diagnostics)
	for _, name := range typeNames {
		resp, err := server.ValidateResourceConfig(tb.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: name, Config: config})
		require.NoError(tb, err)
		require.Empty(tb, resp.Diagnostics)
	}
}

func TestPatternsReadNoSchemaThatACommandDoesNotUse(t *testing.T) {
	var few, many, stock, ours atomic.Int64
	use(t, manyTypes(2, &few, tenPatterns(2)...), "x_t0")
	use(t, manyTypes(1000, &many, tenPatterns(1000)...), "x_t0")
	assert.Equal(t, few.Load(), many.Load())

	for _, server := range []tfprotov6.ProviderServer{
		framework.NewProtocol6(manyTypes(20, &stock))(), providerserver.NewProtocol6(manyTypes(20, &ours, tenPatterns(20)...))(),
	} {
		resp, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		require.NoError(t, err)
		require.Empty(t, resp.Diagnostics)
	}
	assert.Equal(t, stock.Load(), ours.Load())
}

func BenchmarkDeclare(b *testing.B) {
	for _, c := range []struct{ types, patterns, used int }{
		{10, 0, 1}, {10, 10, 1}, {1000, 0, 1}, {1000, 10, 0}, {1000, 10, 1}, {1000, 10, 10},
	} {
		b.Run(fmt.Sprintf("types=%d/patterns=%d/used=%d", c.types, c.patterns, c.used), func(b *testing.B) {
			var reads atomic.Int64
			var used []string
			for i := range c.used {
				used = append(used, fmt.Sprint("x_t", i))
			}
			p := manyTypes(c.types, &reads, tenPatterns(c.types)[:c.patterns]...)
			for b.Loop() {
				use(b, p, used...)
			}
			b.ReportMetric(float64(reads.Load())/float64(b.N), "schemas/op")
		})
	}
}
