package wrappertypes

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func (on library) text() provider.Document {
	return document("text", map[string]schema.Attribute{
		"name": schema.StringAttribute{Optional: true, CustomType: use(on, caselessChild.CustomType)},
		"set": schema.SetAttribute{
			Optional: true, ElementType: types.StringType,
			CustomType: use[basetypes.SetTypable](on, semequal.SetType{ElemType: caselessChild.CustomType}),
		},
		"map": schema.MapAttribute{
			Optional: true, ElementType: types.StringType,
			CustomType: use[basetypes.MapTypable](on, semequal.MapType{ElemType: caselessChild.CustomType}),
		},
	})
}

func TestAnswerInDecomposedUnicode(t *testing.T) {
	harness.Table(t)
	const hcl = `
	resource "fake_text" "name" {
	  id   = "name"
	  name = "Caf\u00e9"
	}
	resource "fake_text" "set" {
	  id  = "set"
	  set = ["Caf\u00e9", "Th\u00e9"]
	}
	resource "fake_text" "map" {
	  id  = "map"
	  map = { "caf\u00e9" = "Noir" }
	}`
	api := fakeapi.New()
	api.Respell("text", func(d fakeapi.Document) {
		text, err := json.Marshal(respell(d))
		assert.NoError(t, err)
		clear(d)
		assert.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(string(text), "\u00e9", "e\u0301")), &d))
	})
	w := harness.New(t, control, api)
	w.Write(hcl)
	errs := w.Plan().TryApply().Errors.About(inconsistent)
	for _, name := range []string{"name", "set", "map"} {
		assert.NotEmpty(t, errs.About("fake_text."+name))
	}

	w.Use(wrapped)
	w.Converge(hcl)
	w.API.Drift("text", "name", func(d fakeapi.Document) { d["name"] = "cafe\u0300" })
	assert.Equal(t, map[string]string{"fake_text.name": "update"}, w.Plan().Actions)
}
