package wrappertypes

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func (on library) caseless() basetypes.StringTypable {
	if on {
		return semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	}
	return types.StringType
}

func (on library) nested() provider.Document {
	children := map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true, CustomType: on.caseless()}}
	object, block := schema.NestedAttributeObject{Attributes: children}, schema.NestedBlockObject{Attributes: children}
	withDefault := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"v": children["v"],
		"d": schema.StringAttribute{
			Optional:   true,
			Computed:   true,
			CustomType: on.caseless(),
			Default:    stringdefault.StaticString("Default"),
		},
	}}

	// These containers have funcs of their own, and plain children.
	plain := map[string]schema.Attribute{"v": schema.StringAttribute{Optional: true}}
	plainType := types.ObjectType{AttrTypes: map[string]attr.Type{"v": types.StringType}}
	objectType := use[basetypes.ObjectTypable](on,
		semequal.ObjectType{AttrTypes: plainType.AttrTypes, SemanticEqualityFunc: lowerCased[basetypes.ObjectValuable]})
	listType := use[basetypes.ListTypable](on,
		semequal.ListType{ElemType: plainType, SemanticEqualityFunc: lowerCased[basetypes.ListValuable]})
	setType := use[basetypes.SetTypable](on,
		semequal.SetType{ElemType: plainType, SemanticEqualityFunc: lowerCased[basetypes.SetValuable]})
	mapType := use[basetypes.MapTypable](on,
		semequal.MapType{ElemType: plainType, SemanticEqualityFunc: lowerCased[basetypes.MapValuable]})
	plainObject := schema.NestedAttributeObject{Attributes: plain}
	plainBlock := schema.NestedBlockObject{Attributes: plain}

	return provider.Document{Kind: "nested", Definition: schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":      schema.StringAttribute{Required: true},
			"list_of": schema.ListAttribute{Optional: true, ElementType: on.caseless()},
			"set_of":  schema.SetAttribute{Optional: true, ElementType: on.caseless()},
			"map_of":  schema.MapAttribute{Optional: true, ElementType: on.caseless()},
			"object_of": schema.ObjectAttribute{
				Optional:       true,
				AttributeTypes: map[string]attr.Type{"v": on.caseless()},
			},
			"in_single":  schema.SingleNestedAttribute{Optional: true, Attributes: children},
			"in_list":    schema.ListNestedAttribute{Optional: true, NestedObject: withDefault},
			"in_set":     schema.SetNestedAttribute{Optional: true, NestedObject: object},
			"in_map":     schema.MapNestedAttribute{Optional: true, NestedObject: withDefault},
			"own_single": schema.SingleNestedAttribute{Optional: true, Attributes: plain, CustomType: objectType},
			"own_list":   schema.ListNestedAttribute{Optional: true, NestedObject: plainObject, CustomType: listType},
			"own_set":    schema.SetNestedAttribute{Optional: true, NestedObject: plainObject, CustomType: setType},
			"own_map":    schema.MapNestedAttribute{Optional: true, NestedObject: plainObject, CustomType: mapType},
			"own_element": schema.ListNestedAttribute{
				Optional:     true,
				NestedObject: schema.NestedAttributeObject{Attributes: plain, CustomType: objectType},
			},
		},
		Blocks: map[string]schema.Block{
			"in_single_block":  schema.SingleNestedBlock{Attributes: children},
			"in_list_block":    schema.ListNestedBlock{NestedObject: block},
			"in_set_block":     schema.SetNestedBlock{NestedObject: block},
			"own_single_block": schema.SingleNestedBlock{Attributes: plain, CustomType: objectType},
			"own_list_block":   schema.ListNestedBlock{NestedObject: plainBlock, CustomType: listType},
			"own_set_block":    schema.SetNestedBlock{NestedObject: plainBlock, CustomType: setType},
		},
	}}
}

// placements gives each attribute and block of fake_nested the text "Hello".
var placements = []string{
	`list_of = ["Hello"]`,
	`set_of = ["Hello", "Other"]`,
	`map_of = { k = "Hello" }`,
	`object_of = { v = "Hello" }`,
	`in_single = { v = "Hello" }`,
	`in_list = [{ v = "Hello" }]`,
	`in_set = [{ v = "Hello" }, { v = "Other" }]`,
	`in_map = { k = { v = "Hello" } }`,
	`own_single = { v = "Hello" }`,
	`own_list = [{ v = "Hello" }]`,
	`own_set = [{ v = "Hello" }]`,
	`own_map = { k = { v = "Hello" } }`,
	`own_element = [{ v = "Hello" }]`,
	`in_single_block { v = "Hello" }`,
	`in_list_block { v = "Hello" }`,
	`in_set_block { v = "Hello" }`,
	`own_single_block { v = "Hello" }`,
	`own_list_block { v = "Hello" }`,
	`own_set_block { v = "Hello" }`,
}

// eachPlacement declares a resource for each placement, and maps each to an update.
func eachPlacement(text string) (hcl string, updates map[string]string) {
	var all strings.Builder
	updates = map[string]string{}
	for _, placement := range placements {
		name, _, _ := strings.Cut(placement, " ")
		fmt.Fprintf(&all, "resource \"fake_nested\" %q {\n id = %[1]q\n %s\n}\n", name,
			strings.Replace(placement, "Hello", text, 1))
		updates["fake_nested."+name] = "update"
	}
	return all.String(), updates
}

func TestControlFailsForEachPlacement(t *testing.T) {
	w := harness.New(t, control, respellingAPI("nested"))
	hcl, addresses := eachPlacement("Hello")
	w.Write(hcl)
	errs := w.Plan().TryApply().Errors.About(inconsistent)
	for address := range addresses {
		assert.NotEmpty(t, errs.About(address+","), address)
	}
}

func TestEachPlacementConvergesAndShowsChangeAndDrift(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, wrapped, respellingAPI("nested"))
	hello, updates := eachPlacement("Hello")
	assert.Empty(t, w.Converge(hello).Warnings)
	stored := map[string]any{}
	for _, id := range w.API.IDs("nested") {
		stored[id] = w.API.Document("nested", id)[id]
	}

	bye, _ := eachPlacement("Bye")
	assert.Equal(t, updates, w.Converge(bye).Actions)

	for id, value := range stored {
		w.API.Drift("nested", id, func(d fakeapi.Document) { d[id] = value })
	}
	assert.Equal(t, updates, w.Plan().Actions)
}

func (on library) nestedSource() provider.DocumentSource {
	children := map[string]datasourceschema.Attribute{
		"v": datasourceschema.StringAttribute{Optional: true, CustomType: on.caseless()},
	}
	return provider.DocumentSource{Kind: "nested", Definition: datasourceschema.Schema{
		Attributes: map[string]datasourceschema.Attribute{
			"id":      datasourceschema.StringAttribute{Required: true},
			"same":    children["v"],
			"other":   children["v"],
			"found":   datasourceschema.StringAttribute{Computed: true, CustomType: on.caseless()},
			"list_of": datasourceschema.ListAttribute{Optional: true, ElementType: on.caseless()},
			"single":  datasourceschema.SingleNestedAttribute{Optional: true, Attributes: children},
		},
		Blocks: map[string]datasourceschema.Block{
			"block": datasourceschema.ListNestedBlock{
				NestedObject: datasourceschema.NestedBlockObject{Attributes: children},
			},
		},
	}}
}

func TestDataSourceKeepsTheConfiguredSpelling(t *testing.T) {
	document := func(text string) fakeapi.Document {
		object := fakeapi.Document{"v": text}
		return fakeapi.Document{
			"id":      "a",
			"same":    text,
			"other":   "bye",
			"found":   "x",
			"list_of": []any{text},
			"single":  object,
			"block":   []any{object},
		}
	}
	for on, want := range map[library]string{true: "Hello", false: "hello"} {
		w := harness.New(t, on.provider(), fakeapi.New())
		w.API.Drift("nested", "a", func(d fakeapi.Document) { maps.Copy(d, document("hello")) })
		w.Write(`data "fake_nested" "a" {
		  id      = "a"
		  same    = "Hello"
		  other   = "Hello"
		  list_of = ["Hello"]
		  single  = { v = "Hello" }
		  block { v = "Hello" }
		}`)
		w.Plan().Apply()
		assert.Equal(t, document(want), w.State()["data.fake_nested.a"].Attributes)
	}
}
