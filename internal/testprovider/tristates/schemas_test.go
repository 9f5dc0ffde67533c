package tristates

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/boolvalidator"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

func computedLater() schema.BoolAttribute {
	a := tristate.Attribute(schema.BoolAttribute{})
	a.Computed = true
	return a
}

var schemas = harness.Stock("tristate-schemas", provider.Fake{
	Managed: []resource.Resource{
		control("computed", "flag", tristate.Attribute(schema.BoolAttribute{Computed: true})),
		control("computed_later", "flag", computedLater()),
		control("default", "flag", tristate.Attribute(schema.BoolAttribute{Default: booldefault.StaticBool(true)})),
		provider.Document{Kind: "stock", Definition: schema.Schema{Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Required: true},
			"fixed": tristate.Attribute(
				schema.BoolAttribute{PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()}}),
			"rival": tristate.Attribute(schema.BoolAttribute{Validators: []validator.Bool{
				boolvalidator.ConflictsWith(path.MatchRoot("fixed")), boolvalidator.Equals(true),
			}}),
			"rules": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{"flag": tristate.Attribute(schema.BoolAttribute{})},
			}},
		}}},
	},
	Data: []datasource.DataSource{provider.DocumentSource{Kind: "stock", Definition: datasourceschema.Schema{
		Attributes: map[string]datasourceschema.Attribute{
			"id":    datasourceschema.StringAttribute{Required: true},
			"fixed": datasourceschema.BoolAttribute{Computed: true, CustomType: tristate.BoolType{}},
			"rival": datasourceschema.BoolAttribute{Computed: true, CustomType: tristate.BoolType{}},
		},
	}}},
}.New)

func TestValidateReportsMistakesAndRunsStockValidators(t *testing.T) {
	w, _ := start(t, schemas)
	for hcl, want := range map[string][]string{
		`resource "fake_computed" "a" { id = "a" }`:       {"The tristate attribute flag is Computed"},
		`resource "fake_computed_later" "a" { id = "a" }`: {"The tristate attribute flag is Computed"},
		`resource "fake_default" "a" { id = "a" }`:        {"The tristate attribute flag has a Default"},
		`resource "fake_stock" "a" {
		  id    = "a"
		  fixed = false
		  rival = false
		}`: {`"fixed" cannot be specified when "rival" is specified`, `must be "true"`},
	} {
		w.Write(hcl)
		errors := w.Validate().Errors
		assert.Len(t, errors, len(want), errors)
		for _, text := range want {
			assert.Contains(t, errors.String(), text)
		}
	}
}

func TestStockPlanModifiersSetsAndDataSourcesTellUnsetFromFalse(t *testing.T) {
	w, _ := start(t, schemas)
	config := func(fixed string) string {
		return `
resource "fake_stock" "a" {
  id    = "a"
  fixed = ` + fixed + `
  rules = [{ flag = true }, { flag = false }, {}]
}
data "fake_stock" "a" { id = fake_stock.a.id }`
	}
	w.Converge(config("null"))
	assert.Equal(t, map[string]string{"fake_stock.a": "replace"}, w.Converge(config("false")).Actions)

	state := w.State()
	assert.Len(t, state["fake_stock.a"].Attributes["rules"], 3)
	assert.Equal(t, map[string]any{"id": "a", "fixed": false, "rival": nil}, state["data.fake_stock.a"].Attributes)
}
