package triggers

import (
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// serveTrees changes, on every write, each computed value that it is free to.
func serveTrees(api *fakeapi.Server) {
	writes := 0
	var stamp func(any)
	stamp = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, element := range value {
				stamp(element)
			}
		case fakeapi.Document:
			for _, member := range value {
				stamp(member)
			}
			if name, ok := value["name"]; ok {
				value["revision"], value["uid"] = writes, fmt.Sprint("uid-", name)
			}
		}
	}
	api.Respell("tree", func(tree fakeapi.Document) {
		writes++
		stamp(tree)
		text := fmt.Sprint("write ", writes)
		maps.Copy(tree, fakeapi.Document{
			"zone": "north", "a_bool": writes%2 == 0, "a_string": text,
			"a_float32": writes, "a_float64": writes, "an_int32": writes, "an_int64": writes, "a_number": writes,
			"a_list": []any{text}, "a_set": []any{text}, "a_map": fakeapi.Document{"k": text}, "an_object": fakeapi.Document{"k": text},
			"a_nested": fakeapi.Document{"k": text}, "a_dynamic": fakeapi.Document{"type": "string", "value": text},
		})
		if writes%2 == 0 {
			tree["a_dynamic"] = fakeapi.Document{"type": "bool", "value": true}
		}
	})
}

// leaf returns the attributes that every level of a tree has.
func leaf(more map[string]schema.Attribute) map[string]schema.Attribute {
	sibling := path.MatchRelative().AtParent().AtName
	attributes := map[string]schema.Attribute{
		"name":        schema.StringAttribute{Required: true},
		"file":        schema.StringAttribute{Optional: true},
		"revision":    schema.Int64Attribute{Computed: true},
		"uid":         computedString(stringplanmodifier.UseNonNullStateForUnknown()),
		"name_digest": computedString(planmodifier.Digest(planmodifier.Attributes(sibling("name")))),
		"file_digest": computedString(planmodifier.UpdateTriggeredBy(planmodifier.File(sibling("file")))),
	}
	maps.Copy(attributes, more)
	return attributes
}

func tree(name string) wired {
	// Beside a default in a set, the framework fails to create a computed value, so sets have none.
	tier := map[string]schema.Attribute{
		"tier": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("basic")},
	}
	inner := schema.NestedAttributeObject{Attributes: leaf(tier)}
	w := newWired(name, "tree", leaf(map[string]schema.Attribute{
		"tier": tier["tier"], "zone": zone(),
		"note":      schema.StringAttribute{Optional: true},
		"a_bool":    schema.BoolAttribute{Computed: true},
		"a_string":  schema.StringAttribute{Computed: true, Optional: true},
		"a_float32": schema.Float32Attribute{Computed: true},
		"a_float64": schema.Float64Attribute{Computed: true},
		"an_int32":  schema.Int32Attribute{Computed: true},
		"an_int64":  schema.Int64Attribute{Computed: true},
		"a_number":  schema.NumberAttribute{Computed: true},
		"a_dynamic": schema.DynamicAttribute{Computed: true},
		"a_list":    schema.ListAttribute{Computed: true, ElementType: types.StringType},
		"a_set":     schema.SetAttribute{Computed: true, ElementType: types.StringType},
		"a_map":     schema.MapAttribute{Computed: true, ElementType: types.StringType},
		"an_object": schema.ObjectAttribute{Computed: true, AttributeTypes: map[string]attr.Type{"k": types.StringType}},
		"a_nested":  schema.SingleNestedAttribute{Computed: true, Attributes: map[string]schema.Attribute{"k": computedString()}},
		"single":    schema.SingleNestedAttribute{Optional: true, Attributes: leaf(tier)},
		"set":       schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: leaf(nil)}},
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: leaf(map[string]schema.Attribute{"map": schema.MapNestedAttribute{Optional: true, NestedObject: inner}}),
		}},
	}))
	w.Definition.Blocks = map[string]schema.Block{
		"single_block": schema.SingleNestedBlock{Attributes: leaf(tier)},
		"set_block": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
			Attributes: leaf(nil),
			Blocks:     map[string]schema.Block{"list_block": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: leaf(nil)}}},
		}},
	}
	w.modifyPlan = planmodifier.MarkComputedUnknown
	return w
}

func trees() []resource.Resource { return []resource.Resource{tree("tree")} }
