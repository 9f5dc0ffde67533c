package attributerules

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var providers []harness.Provider

func TestMain(m *testing.M) {
	for _, scenario := range Scenarios() {
		providers = append(providers, scenario.Provider)
	}
	harness.Main(m, providers...)
}

// subject is one provider, with its rules on our server, and without on the framework's.
type subject struct{ ruled, control harness.Provider }

func serve(name string, build func(kit) provider.Fake) subject {
	s := subject{
		ruled:   harness.Ours(name, func() provider.Fake { return withTick(build(ruled)) }),
		control: harness.Stock(name+" control", func() provider.Fake { return withTick(build(plain)) }),
	}
	providers = append(providers, s.ruled, s.control)
	return s
}

// controlPlan plans w's configuration against w's state without the library, and
// without a refresh, so that only the plan differs.
func (s subject) controlPlan(w *harness.Workspace) *harness.Plan {
	w.Use(s.control)
	defer w.Use(s.ruled)
	return w.Plan(noRefresh)
}

func withTick(f provider.Fake) provider.Fake {
	f.Managed = append(f.Managed, document("tick", attributes{"n": plain.text(), "blank": fromAPI}, nil))
	return f
}

// tick is a resource that makes every [later] unknown in a plan that changes n.
func tick(n int) string { return block("tick", "t", fmt.Sprintf("n = %d", n)) }

func later(text string) string { return `"${fake_tick.t.blank}` + text + `"` }

func newAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("tick", func(d fakeapi.Document) { d["blank"] = "" })
	return api
}

// block is a resource whose id is its name.
func block(kind, name string, lines ...string) string {
	return fmt.Sprintf("resource \"fake_%s\" %q {\nid = %[2]q\n%s\n}\n", kind, name, strings.Join(lines, "\n"))
}

// merging returns an edit that sets the keys of a JSON object, and removes the null ones.
func merging(object string) func(fakeapi.Document) {
	return func(d fakeapi.Document) {
		var parts fakeapi.Document
		if err := (fakeapi.Request{Body: object}).Decode(&parts); err != nil {
			panic(fmt.Errorf("%s: %w", object, err))
		}
		for name, part := range parts {
			if d[name] = part; part == nil {
				delete(d, name)
			}
		}
	}
}

func assertJSON(t *testing.T, want string, got any, reason ...any) {
	t.Helper()
	encoded, err := json.Marshal(got)
	require.NoError(t, err)
	assert.JSONEq(t, want, string(encoded), reason...)
}

type actions = map[string]string

var noRefresh = tfexec.Refresh(false)

var (
	fold   = semequal.By(equiv.Fold())
	empty  = semequal.EmptyIsNull()
	byName = semequal.Unordered("name")

	foldType = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	// touchy replaces its resource in any plan that changes something else.
	touchy   = schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replaces}
	stableID = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
)

func (k kit) flag(rules ...semequal.Rule) schema.Attribute {
	return schema.BoolAttribute{Optional: true, Validators: on[validator.Bool](k, rules...)}
}

func (k kit) number(rules ...semequal.Rule) schema.Attribute {
	return schema.NumberAttribute{Optional: true, Validators: on[validator.Number](k, rules...)}
}

func (k kit) dynamic(rules ...semequal.Rule) schema.Attribute {
	return schema.DynamicAttribute{Optional: true, Validators: on[validator.Dynamic](k, rules...)}
}

func (k kit) listOf(element attr.Type, rules ...semequal.Rule) schema.ListAttribute {
	return schema.ListAttribute{Optional: true, ElementType: element, Validators: on[validator.List](k, rules...)}
}

func (k kit) setOf(element attr.Type, rules ...semequal.Rule) schema.Attribute {
	return schema.SetAttribute{Optional: true, ElementType: element, Validators: on[validator.Set](k, rules...)}
}

func (k kit) mapOf(element attr.Type, rules ...semequal.Rule) schema.MapAttribute {
	return schema.MapAttribute{Optional: true, ElementType: element, Validators: on[validator.Map](k, rules...)}
}

func (k kit) object(children attributes, rules ...semequal.Rule) schema.SingleNestedAttribute {
	return schema.SingleNestedAttribute{Optional: true, Attributes: children, Validators: on[validator.Object](k, rules...)}
}

func (k kit) objectSet(children attributes, rules ...semequal.Rule) schema.Attribute {
	return schema.SetNestedAttribute{
		Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: on[validator.Set](k, rules...),
	}
}

func (k kit) objectMap(children attributes) schema.Attribute {
	return schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}}
}

func (k kit) blockList(children attributes, inner blocks, rules ...semequal.Rule) schema.Block {
	return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: children, Blocks: inner}, Validators: on[validator.List](k, rules...)}
}

func (k kit) blockSet(children attributes, inner blocks, rules ...semequal.Rule) schema.Block {
	return schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: children, Blocks: inner}, Validators: on[validator.Set](k, rules...)}
}

func (k kit) blockOne(children attributes, inner blocks, rules ...semequal.Rule) schema.Block {
	return schema.SingleNestedBlock{Attributes: children, Blocks: inner, Validators: on[validator.Object](k, rules...)}
}
