package wrappertypes

import (
	"context"
	"fmt"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func document(kind string, attributes map[string]schema.Attribute) provider.Document {
	attributes["id"] = schema.StringAttribute{Required: true}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes}}
}

var caselessChild = schema.StringAttribute{Optional: true, CustomType: library(true).caseless()}

// ports has case-insensitive values in both providers. Only the set's type differs.
func (on library) ports() provider.Document {
	set := func(extra map[string]schema.Attribute) schema.Attribute {
		port := schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"val":  caselessChild,
			},
		}
		maps.Copy(port.Attributes, extra)
		return schema.SetNestedAttribute{
			Optional:     true,
			NestedObject: port,
			CustomType:   use[basetypes.SetTypable](on, semequal.SetType{ElemType: port.Type()}),
		}
	}
	return document("ports", map[string]schema.Attribute{
		"known": set(nil),
		"within": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"names": schema.SetAttribute{
				Optional:    true,
				ElementType: caselessChild.CustomType,
				CustomType:  use[basetypes.SetTypable](on, semequal.SetType{ElemType: caselessChild.CustomType}),
			},
		}},
		"computed": set(map[string]schema.Attribute{"serial": schema.StringAttribute{Computed: true}}),
	})
}

func portsHCL(attribute string) string {
	return fmt.Sprintf(`resource "fake_ports" %q {
	  id = %[1]q
	  %[1]s = [{ name = "a", val = "tcp" }, { name = "b", val = "TCP" }]
	}
	`, attribute)
}

func TestSetElementsThatShareAValue(t *testing.T) {
	const uncorrelated = "does not correlate with any element"

	t.Run("the framework's set fails on an echo", func(t *testing.T) {
		w := harness.New(t, control, fakeapi.New())
		w.Write(portsHCL("known"))
		assert.Contains(t, w.Plan().TryApply().Errors.String(), uncorrelated)
	})
	t.Run("SetType converges", func(t *testing.T) {
		w := harness.New(t, wrapped, fakeapi.New())
		w.Converge(portsHCL("known"))
		w.API.Drift("ports", "known", func(d fakeapi.Document) { respell(d) })
		w.RequireEmptyPlan()
		w.API.Drift("ports", "known",
			func(d fakeapi.Document) { d["known"].([]any)[1].(map[string]any)["val"] = "udp" })
		assert.Equal(t, map[string]string{"fake_ports.known": "update"}, w.Converge(portsHCL("known")).Actions)
	})
	t.Run("but not while an element holds an unknown", func(t *testing.T) {
		w := harness.New(t, wrapped, fakeapi.New())
		w.Write(portsHCL("computed"))
		assert.Contains(t, w.Plan().TryApply().Errors.String(), uncorrelated)
	})
}

func TestAnAddedSpellingIsNotHidden(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, control, fakeapi.New())
	w.Converge(`resource "fake_ports" "a" {
	  id     = "a"
	  within = { names = ["a", "b"] }
	}`)
	drift := func(names ...string) {
		w.API.Drift("ports", "a", func(d fakeapi.Document) { d["within"] = fakeapi.Document{"names": names} })
	}
	drift("a", "A", "B")
	assert.Empty(t, w.Plan().Actions, "the framework's set hides the third element")

	w.Use(wrapped)
	assert.Equal(t, map[string]string{"fake_ports.a": "update"}, w.Plan().Actions)
	drift("a", "B")
	w.RequireEmptyPlan()
}

var nonEmpty = semequal.StringType{
	ValidateFunc: func(_ context.Context, v basetypes.StringValuable) (diags diag.Diagnostics) {
		if v.(semequal.String).ValueString() == "" {
			diags.AddError("Empty element", "Write something.")
		}
		return diags
	},
}

var limits = []resource.Resource{document("limits", map[string]schema.Attribute{
	"overridden": schema.SingleNestedAttribute{
		Optional:   true,
		Attributes: map[string]schema.Attribute{"v": caselessChild},
		CustomType: semequal.ObjectType{AttrTypes: map[string]attr.Type{"v": semequal.StringType{}}},
	},
	"generous": schema.SingleNestedAttribute{
		Optional:   true,
		Attributes: map[string]schema.Attribute{"v": caselessChild, "serial": schema.StringAttribute{Computed: true}},
		CustomType: semequal.ObjectType{
			AttrTypes: map[string]attr.Type{"v": caselessChild.CustomType, "serial": types.StringType},
			SemanticEqualityFunc: func(
				context.Context, basetypes.ObjectValuable, basetypes.ObjectValuable,
			) (bool, diag.Diagnostics) {
				return true, nil
			},
		},
	},
	"checked":   schema.ListAttribute{Optional: true, CustomType: semequal.ListType{ElemType: nonEmpty}},
	"unchecked": schema.ListAttribute{Optional: true, ElementType: nonEmpty},
})}

func TestParentTypes(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, wrapped, fakeapi.New())
	w.API.Respell("limits", func(d fakeapi.Document) {
		respell(d)
		if generous, ok := d["generous"].(map[string]any); ok {
			generous["serial"] = "1"
		}
	})
	w.Write(`
	resource "fake_limits" "overridden" {
	  id         = "overridden"
	  overridden = { v = "Hello" }
	}
	resource "fake_limits" "generous" {
	  id       = "generous"
	  generous = { v = "Hello" }
	}`)
	errs := w.Plan().TryApply().Errors
	assert.Len(t, errs, 1)
	assert.Contains(t, errs.About("fake_limits.overridden").String(), inconsistent,
		"the parent's AttrTypes replace the child's func")
	assert.Equal(t, map[string]any{"v": "Hello", "serial": "1"},
		w.State()["fake_limits.generous"].Attributes["generous"],
		"the parent's func is not asked while the plan holds an unknown, and the child's is")
}

func TestValidateFuncRunsInTerraformValidate(t *testing.T) {
	w := harness.New(t, wrapped, fakeapi.New())
	w.Write(`resource "fake_limits" "a" {
	  id        = "a"
	  checked   = ["fine", null, timestamp(), ""]
	  unchecked = [""] # The framework does not look inside a plain list.
	}`)
	assert.Equal(t, harness.Messages{"Empty element: Write something."}, w.Validate().Errors)
}
