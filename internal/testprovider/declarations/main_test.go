package declarations

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

var providers []harness.Provider

func TestMain(m *testing.M) { harness.Main(m, providers...) }

type attributes = map[string]schema.Attribute

var (
	declare  = providerserver.Declare
	text     = schema.StringAttribute{Optional: true}
	fromAPI  = schema.StringAttribute{Computed: true}
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}
)

// subject is one provider with its lines on our server, and without on the framework's.
type subject struct{ ruled, control harness.Provider }

func serve(name string, fake provider.Fake, lines ...framework.ConfigValidator) subject {
	fake.Managed = append(fake.Managed, document("tick", attributes{"n": text, "blank": fromAPI}))
	declaring := fake
	declaring.Declared = lines
	s := subject{
		ruled:   harness.Ours(name, declaring.New),
		control: harness.Stock(name+" control", fake.New),
	}
	providers = append(providers, s.ruled, s.control)
	return s
}

func managing(resources ...resource.Resource) provider.Fake { return provider.Fake{Managed: resources} }

// controlPlan plans w's configuration against w's state without the library.
func (s subject) controlPlan(w *harness.Workspace) *harness.Plan {
	w.Use(s.control)
	defer w.Use(s.ruled)
	return w.Plan()
}

func document(kind string, own attributes) provider.Document {
	all := attributes{"id": schema.StringAttribute{Required: true}}
	maps.Copy(all, own)
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: all}}
}

// block is a resource whose id is its name.
func block(kind, name string, lines ...string) string {
	return fmt.Sprintf("resource \"fake_%s\" %q {\nid = %[2]q\n%s\n}\n", kind, name, strings.Join(lines, "\n"))
}

// tick is a resource that makes every [later] unknown in a plan that changes n.
func tick(n int) string { return block("tick", "t", fmt.Sprintf("n = %d", n)) }

func later(text string) string { return `"${fake_tick.t.blank}` + text + `"` }

func newAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("tick", merging(`{"blank": ""}`))
	return api
}

// merging returns an edit that sets the keys of a JSON object.
func merging(object string) func(fakeapi.Document) {
	return func(d fakeapi.Document) {
		var parts fakeapi.Document
		if err := (fakeapi.Request{Body: object}).Decode(&parts); err != nil {
			panic(fmt.Errorf("%s: %w", object, err))
		}
		maps.Copy(d, parts)
	}
}

func assertJSON(t *testing.T, want string, got any, reason ...any) {
	t.Helper()
	encoded, err := json.Marshal(got)
	require.NoError(t, err)
	assert.JSONEq(t, want, string(encoded), reason...)
}
