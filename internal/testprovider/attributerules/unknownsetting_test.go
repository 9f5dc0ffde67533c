package attributerules

import (
	"context"
	"fmt"
	"strings"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// withCaseSetting is a provider whose setting "case" says whether names are folded.
type withCaseSetting struct{ provider.Fake }

func (withCaseSetting) Schema(_ context.Context, _ framework.SchemaRequest, resp *framework.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"case": providerschema.StringAttribute{Optional: true}}
}

var caseBySetting = func() subject {
	build := func(k kit) func() framework.Provider {
		name := k.text(semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
			return map[string]equiv.Rule{"fold": equiv.Fold()}[semequal.ProviderAttribute[types.String](around, "case").ValueString()]
		}))
		name.PlanModifiers = replaces
		return func() framework.Provider {
			return withCaseSetting{withTick(managing(document("table", attributes{"name": name}, nil)))}
		}
	}
	ctx, options := context.Background(), stock.ServeOpts{Address: provider.Address}
	s := subject{
		ruled:   harness.Provider{Name: "case by setting", Serve: func() error { return providerserver.Serve(ctx, build(ruled), options) }},
		control: harness.Provider{Name: "case by setting control", Serve: func() error { return stock.Serve(ctx, build(plain), options) }},
	}
	providers = append(providers, s.ruled, s.control)
	return s
}()

func TestUnknownSettingThatTurnsOutUnchangedReplacesNothing(t *testing.T) {
	config := func(n int, name string) string {
		return tick(n) + fmt.Sprintf("provider \"fake\" {\nalias = \"db\"\ncase = %s\n}\n", later("fold")) +
			block("table", "edited", "provider = fake.db", "name = "+name) +
			block("table", "created", "provider = fake.db", `name = "Jobs"`) +
			block("table", "drifted", "provider = fake.db", `name = "Logs"`)
	}
	api := newAPI()
	api.Respell("table", func(d fakeapi.Document) { d["name"] = strings.ToLower(d["name"].(string)) })
	w := harness.New(t, caseBySetting.ruled, api)
	for _, name := range []string{`"users"`, `"Users"`} {
		w.Write(config(1, name))
		assert.Empty(t, w.TryApply().Errors)
	}
	api.Drift("table", "drifted", merging(`{"name":"other"}`))

	w.Write(config(2, `"Users"`))
	plan := w.Plan()
	assert.Equal(t, actions{"fake_tick.t": "update", "fake_table.drifted": "replace"}, plan.Actions)
	plan.ApplyElsewhere()

	w.Use(caseBySetting.control)
	assert.Equal(t, "replace", w.Plan().Actions["fake_table.edited"], "the control replaces for the API's spelling")
}
