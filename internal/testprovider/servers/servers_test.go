package servers

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	acceptance "github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	fold  = semequal.By(equiv.Fold())
	ruled = newEverything(fold)

	ours = []harness.Provider{
		{Name: "protocol 6", Serve: func() error { return serve(6) }},
		{Name: "protocol 5", Serve: func() error { return serve(5) }},
		{Name: "mux 6", Serve: serveMux6},
		{Name: "mux 5", Serve: serveMux5},
	}
	control = harness.Provider{Name: "control", Serve: func() error {
		return stock.Serve(context.Background(), newEverything().New, stock.ServeOpts{Address: provider.Address})
	}}
	notServed = harness.Provider{Name: "not served", Serve: ruled.ServeStock}
	hiding    = harness.Provider{Name: "hiding", Serve: provider.Fake{Managed: []resource.Resource{
		provider.Document{Kind: "hiding", Definition: schema.Schema{Attributes: map[string]schema.Attribute{
			"all":  schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.All(fold)}},
			"any":  schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.Any(stringvalidator.LengthAtLeast(0), fold)}},
			"each": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{listvalidator.ValueStringsAre(fold)}},
			"key":  schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered("name")}},
		}}},
	}}.Serve}
)

func TestMain(m *testing.M) { harness.Main(m, append(ours, control, notServed, hiding)...) }

func serve(protocol int) error {
	return providerserver.Serve(context.Background(), ruled.New, providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: protocol})
}

func sdkServer() tfprotov5.ProviderServer { return sdk.NewGRPCProviderServer(&sdk.Provider{}) }

func serveMux5() error {
	mux, err := tf5muxserver.NewMuxServer(context.Background(), providerserver.NewProtocol5(ruled), sdkServer)
	if err != nil {
		return err
	}
	return tf5server.Serve(provider.Address, mux.ProviderServer)
}

func serveMux6() error {
	upgraded, err := tf5to6server.UpgradeServer(context.Background(), sdkServer)
	if err != nil {
		return err
	}
	mux, err := tf6muxserver.NewMuxServer(context.Background(), providerserver.NewProtocol6(ruled), func() tfprotov6.ProviderServer { return upgraded })
	if err != nil {
		return err
	}
	return tf6server.Serve(provider.Address, mux.ProviderServer)
}

func lowerCasingAPI() *fakeapi.Server {
	api := fakeapi.New()
	for _, kind := range []string{"user", "old_user"} {
		api.Respell(kind, func(d fakeapi.Document) { d["name"] = strings.ToLower(d["name"].(string)) })
	}
	return api
}

func userNamed(name string) string {
	return fmt.Sprintf(`
resource "fake_user" "a" {
  id   = "a"
  name = %q
}
data "fake_user" "a" {
  id   = fake_user.a.id
  name = "aNN"
}
`, name)
}

func TestStockServerFailsOnTheRespelling(t *testing.T) {
	t.Parallel()
	w := harness.New(t, control, lowerCasingAPI())
	w.Write(userNamed("Ann"))
	assert.Contains(t, w.Plan().TryApply().Errors.String(), "inconsistent result after apply")
}

func TestRulesHoldOnEveryServer(t *testing.T) {
	t.Parallel()
	for _, served := range ours {
		t.Run(served.Name, func(t *testing.T) {
			t.Parallel()
			w := harness.New(t, served, lowerCasingAPI())
			w.Converge(userNamed("Ann"))
			assert.Equal(t, "aNN", w.State()["data.fake_user.a"].Attributes["name"])
			w.Write(userNamed("ANN"))
			w.RequireEmptyPlan()
			w.Write(userNamed("Anne"))
			assert.Equal(t, map[string]string{"fake_user.a": "update"}, w.Plan().Actions)
		})
	}
}

// The same story on the framework's server and on ours, where the resource has a rule.
func TestAllElseBehavesAsOnTheStockServer(t *testing.T) {
	t.Parallel()
	harness.Needs(t, harness.Actions)
	for _, served := range []harness.Provider{control, ours[0], ours[1], ours[2]} {
		t.Run(served.Name, func(t *testing.T) {
			t.Parallel()
			w := harness.New(t, served, lowerCasingAPI())
			for _, id := range []string{"moved", "imported", "upgraded"} {
				w.API.Drift("user", id, func(d fakeapi.Document) { d["name"] = "ann" })
			}
			w.WriteFile("terraform.tfstate", olderState)
			applied := w.Converge(allElse)
			assert.Equal(t, map[string]string{"fake_user.new": "create"}, applied.Actions)
			assert.Equal(t, "upgraded", w.State()["fake_user.upgraded"].Attributes["id"])
			assert.Equal(t, "moved", w.State()["fake_user.moved"].Attributes["id"])
			assert.Equal(t, []string{"ping", "token"}, w.API.IDs("event"))
			assert.Regexp(t, `"identity":\s*{\s*"id":\s*"NEW"`, w.StateFile())

			w.WriteFile("users.tfquery.hcl", `list "fake_user" "all" { provider = fake }`)
			messages, err := w.Exec.QueryJSON(t.Context())
			require.NoError(t, err)
			var listed strings.Builder
			for next := range messages {
				require.NoError(t, next.Err)
				if next.Msg == nil {
					break
				}
				fmt.Fprint(&listed, next.Msg)
			}
			assert.Contains(t, listed.String(), "the listed user")
		})
	}
}

const olderState = `{"version": 4, "serial": 1, "lineage": "x", "resources": [
  {"mode": "managed", "type": "fake_user", "name": "upgraded", "provider": "provider[\"example.com/test/fake\"]",
   "instances": [{"schema_version": 0, "attributes": {}}]},
  {"mode": "managed", "type": "fake_old_user", "name": "moved", "provider": "provider[\"example.com/test/fake\"]",
   "instances": [{"schema_version": 0, "attributes": {"id": "moved", "name": "ann"}}]}
]}`

const allElse = `
ephemeral "fake_token" "t" {}
action "fake_ping" "p" {}

resource "fake_user" "new" {
  id   = provider::fake::shout("new")
  name = "ann"
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.fake_ping.p]
    }
  }
}

resource "fake_user" "others" {
  for_each = toset(["imported"])
  id       = each.key
  name     = "ann"
}
import {
  to       = fake_user.others["imported"]
  identity = { id = "imported" }
}

resource "fake_user" "moved" {
  id   = "moved"
  name = "ann"
}
moved {
  from = fake_old_user.moved
  to   = fake_user.moved
}

resource "fake_user" "upgraded" {
  id   = "upgraded"
  name = "ann"
}
`

// Released versions of Terraform cannot plan with deferrals, so this calls the servers.
func TestDeferralsAreAsOnTheStockServer(t *testing.T) {
	t.Parallel()
	state := &tfprotov6.DynamicValue{JSON: []byte(`{"id":"deferred","name":"Ann"}`)}
	theirs, mine := stock.NewProtocol6(ruled)(), providerserver.NewProtocol6(ruled)()

	read := &tfprotov6.ReadResourceRequest{TypeName: "fake_user", CurrentState: state, ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{DeferralAllowed: true}}
	wantRead, _ := theirs.ReadResource(t.Context(), read)
	gotRead, _ := mine.ReadResource(t.Context(), read)
	require.NotNil(t, wantRead.Deferred)
	assert.Equal(t, wantRead, gotRead)

	plan := &tfprotov6.PlanResourceChangeRequest{
		TypeName: "fake_user", PriorState: state, Config: state, ProposedNewState: state,
		ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{DeferralAllowed: true},
	}
	wantPlan, _ := theirs.PlanResourceChange(t.Context(), plan)
	gotPlan, _ := mine.PlanResourceChange(t.Context(), plan)
	require.NotNil(t, wantPlan.Deferred)
	assert.Equal(t, wantPlan, gotPlan)
}

func TestMisuseFailsTerraformValidate(t *testing.T) {
	t.Parallel()
	w := harness.New(t, notServed, fakeapi.New())
	w.Write(strings.ReplaceAll(userNamed("Ann"), "fake_user.a.id", `"a"`))
	assert.Len(t, w.Validate().Errors.About(`Import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"`), 2, "the resource and the data source")

	w.Use(hiding)
	w.Write(`resource "fake_hiding" "a" {}`)
	errors := w.Validate().Errors
	for _, name := range []string{"all", "any", "each"} {
		assert.Len(t, errors.About("semequal.By(Fold) on "+name+" stands inside another validator"), 1)
	}
	assert.Len(t, errors.About(`has the key "name", which is no attribute`), 1)
}

func TestUnderTerraformPluginTesting(t *testing.T) {
	api := httptest.NewServer(lowerCasingAPI())
	defer api.Close()
	t.Setenv(fakeapi.URLVariable, api.URL)
	t.Setenv(harness.CLIVariable, harness.Under(t).Path)
	t.Setenv("TF_ACC_PROVIDER_HOST", "example.com")
	t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "test")
	const required = `
terraform {
  required_providers {
    fake = { source = "` + provider.Address + `" }
  }
}`
	steps := []acceptance.TestStep{{Config: required + userNamed("Ann")}, {Config: required + userNamed("ANN"), PlanOnly: true}}
	acceptance.UnitTest(t, acceptance.TestCase{
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){"fake": providerserver.NewProtocol5WithError(ruled)},
		Steps:                    steps,
	})
	acceptance.UnitTest(t, acceptance.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"fake": providerserver.NewProtocol6WithError(ruled)},
		Steps:                    steps,
	})
}
