package declarations

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	fold      = semequal.By(equiv.Fold())
	directory = provider.Fake{
		Managed: []resource.Resource{document("user", attributes{
			"email":    schema.StringAttribute{Optional: true, PlanModifiers: replaces},
			"password": schema.StringAttribute{Optional: true, Sensitive: true},
			"address":  text,
			"serial":   fromAPI,
			"contacts": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: attributes{"email": text},
			}},
		})},
		Data: []datasource.DataSource{provider.DocumentSource{Kind: "user", Definition: dataschema.Schema{
			Attributes: map[string]dataschema.Attribute{
				"id": dataschema.StringAttribute{Required: true}, "email": dataschema.StringAttribute{Optional: true},
			},
		}}},
	}
	users = serve("users", directory,
		declare("*", "**.email", fold),
		declare("*", "**", fastset.Linear()),
		declare("fake_user", "serial", computed.Stable()),
		declare("fake_user", "address", semequal.Parses(equiv.IP())),
		declare("fake_user", "password", semequal.By(equiv.Hashed(sha256.New))),
	)
	misspeltType = serve("misspelt type", directory, declare("fake_usre", "email", fold))
	misspeltPath = serve("misspelt path", directory, declare("*", "**.emial", fold))
)

func hashOf(password any) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, password))) }

func directoryAPI() *fakeapi.Server {
	api := newAPI()
	api.Respell("user", func(d fakeapi.Document) {
		contacts, _ := d["contacts"].([]any)
		for _, holder := range append(slices.Clone(contacts), d) {
			holder := holder.(fakeapi.Document)
			holder["email"] = strings.ToLower(holder["email"].(string))
		}
		d["serial"], d["password"] = "7", hashOf(d["password"])
	})
	return api
}

func user(name, email, password string) string {
	return block("user", name, `email = "`+email+`"`, "password = "+password, `contacts = [{ email = "Al@x" }, { email = "Bo@x" }]`)
}

func TestPatternsServeAWholeProvider(t *testing.T) {
	control := harness.New(t, users.control, directoryAPI())
	control.Write(user("jo", "Jo@x", `"one"`))
	for _, attribute := range []string{".email", ".password", ".contacts"} {
		assert.NotEmpty(t, control.TryApply().Errors.About(attribute), "the control fails for "+attribute)
	}

	w := harness.New(t, users.ruled, directoryAPI())
	const lookup = `
data "fake_user" "jo" {
  id    = fake_user.jo.id
  email = "JO@x"
}
resource "fake_tick" "found" {
  id = "found"
  n  = data.fake_user.jo.email
}
`
	w.Converge(tick(1) + user("jo", "Jo@x", `"one"`) + lookup)
	assert.Equal(t, "JO@x", w.State()["fake_tick.found"].Attributes["n"], "the data source keeps its spelling too")

	w.Write(tick(1) + user("jo", "JO@X", `"one"`) + lookup)
	w.RequireEmptyPlan()
	assert.Equal(t, "replace", users.controlPlan(w).Actions["fake_user.jo"], "the control")

	w.API.Drift("user", "jo", merging(fmt.Sprintf(`{"password": %q}`, hashOf("other"))))
	assert.Equal(t, "update", w.Plan().Actions["fake_user.jo"], "the hash of another password is drift")

	// An import has only the hash, which cannot say what the user will write.
	w.API.Drift("user", "old", merging(fmt.Sprintf(`{"email": "old@x", "serial": "7", "password": %q}`, hashOf("one"))))
	edited := tick(2) + user("jo", "Jo@x", later("two")) + user("old", "Old@x", `"one"`)
	w.Write(edited)
	w.Import("fake_user.old", "old")
	plan := w.Plan()
	assert.Equal(t, []string{"update", "update"}, []string{plan.Actions["fake_user.jo"], plan.Actions["fake_user.old"]})
	assert.Equal(t, "7", plan.Change("fake_user.jo").After.(map[string]any)["serial"])
	plan.ApplyElsewhere()
	w.RequireEmptyPlan()
	assert.Equal(t, hashOf("two"), w.API.Document("user", "jo")["password"])
}

func TestMistakesFailValidation(t *testing.T) {
	w := harness.New(t, users.ruled, newAPI())
	w.Write(block("user", "jo", `address = "nowhere"`))
	assert.Contains(t, w.Validate().Errors.String(), "not an IP address")
	for served, want := range map[*subject][]string{
		&misspeltType: {`Declare("fake_usre", "email")`, `nearest is "fake_user"`},
		&misspeltPath: {`Declare("*", "**.emial")`, `nearest is "email"`},
	} {
		w.Use(served.ruled)
		found := strings.Join(strings.Fields(w.Validate().Errors.String()), " ")
		assert.Contains(t, found, want[0])
		assert.Contains(t, found, want[1])
	}
}
