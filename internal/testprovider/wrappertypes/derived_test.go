package wrappertypes

import (
	"context"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// objectOf and listOf stand for the generic types of large providers, which take the
// type of each attribute from the zero value of a model's field.
func objectOf[Model any]() types.ObjectType {
	members := map[string]attr.Type{}
	for field := range reflect.TypeFor[Model]().Fields() {
		members[field.Tag.Get("tfsdk")] = reflect.Zero(field.Type).Interface().(attr.Value).Type(context.Background())
	}
	return types.ObjectType{AttrTypes: members}
}

func listOf[Model any]() basetypes.ListTypable { return types.ListType{ElemType: objectOf[Model]()} }

type caseless struct{}

func (caseless) Rule() equiv.Rule { return equiv.Fold() }

type contact struct {
	Email semequal.StringOf[caseless] `tfsdk:"email"`
}

// funcless is the control's model. Its field's zero value has no func.
type funcless struct {
	Email semequal.String `tfsdk:"email"`
}

func (on library) derived() provider.Document {
	contacts := schema.ListNestedAttribute{
		Optional:   true,
		CustomType: listOf[contact](),
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"email": schema.StringAttribute{Required: true, CustomType: semequal.StringTypeOf[caseless]{}},
		}},
	}
	if !on {
		contacts.CustomType = listOf[funcless]()
		contacts.NestedObject.Attributes["email"] = caselessChild
	}
	return document("derived", map[string]schema.Attribute{"contacts": contacts})
}

func TestStringOfSurvivesAParentDerivedFromTheModel(t *testing.T) {
	harness.Table(t)
	const hcl = `resource "fake_derived" "a" {
	  id       = "a"
	  contacts = [{ email = "Jo@Example.com" }]
	}`
	w := harness.New(t, control, respellingAPI("derived"))
	w.Write(hcl)
	assert.Contains(t, w.Plan().TryApply().Errors.String(), inconsistent, "a String loses its func")

	w.Use(wrapped)
	w.Converge(hcl)
	w.API.Drift("derived", "a",
		func(d fakeapi.Document) { d["contacts"] = []any{fakeapi.Document{"email": "al@example.com"}} })
	assert.Equal(t, map[string]string{"fake_derived.a": "update"}, w.Plan().Actions)
}

// watched has both forms of the resource, on this library's server.
var watched = harness.Ours("watched", provider.Fake{Managed: []resource.Resource{
	provider.Document{Kind: "derived", Definition: library(false).derived().Definition},
	provider.Document{Kind: "carried", Definition: library(true).derived().Definition},
}}.New)

func TestOurServerRefusesADroppedFunc(t *testing.T) {
	w := harness.New(t, control, fakeapi.New())
	w.Write(`resource "fake_derived" "a" { id = "a" }`)
	assert.Empty(t, w.Validate().Errors, "the framework's server says nothing")

	w.Use(watched)
	w.Write(`resource "fake_derived" "a" { id = "a" }
	resource "fake_carried" "b" { id = "b" }`)
	outcome := w.Validate()
	if assert.Len(t, outcome.Errors, 1) {
		assert.Regexp(t, `contacts\[\*\].email loses its SemanticEqualityFunc`, outcome.Errors[0])
		assert.Contains(t, outcome.Quoted.String(), `"fake_derived" "a"`)
	}
}
