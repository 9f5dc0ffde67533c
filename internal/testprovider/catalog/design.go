package catalog

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// Designs are built from several items at once. A rack type names logical devices and
// tags, and a template names a logical device and rack types. At each write the API embeds
// what the ids then stand for, as the design's "data".

type attributes = map[string]schema.Attribute

var staleWhen = catalogsync.StaleWhen(path.Root("stale"))

func (e edition) designs() []resource.Resource {
	device := schema.StringAttribute{
		Required: true, Validators: e.declare(catalogsync.Follows("logical_device", staleWhen)),
	}
	tags := schema.SetAttribute{Optional: true, ElementType: types.StringType}
	racks := schema.MapNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
		Attributes: attributes{"count": schema.Int64Attribute{Required: true}},
	}}
	if !e.plain {
		tags.Validators = []validator.Set{catalogsync.Follows("tag", staleWhen)}
		racks.Validators = []validator.Map{catalogsync.Follows("rack_type", staleWhen)}
	}
	system := attributes{"logical_device_id": device, "tag_ids": tags}

	rackType := e.design("rack_type", attributes{"leaf_switches": schema.MapNestedAttribute{
		Required: true, NestedObject: schema.NestedAttributeObject{Attributes: system},
	}})
	rackType.Definition.Blocks = map[string]schema.Block{
		"generic_system": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
			Attributes: attributes{"logical_device_id": device},
			Blocks: map[string]schema.Block{
				"link": schema.SetNestedBlock{
					NestedObject: schema.NestedBlockObject{Attributes: attributes{"tag_ids": tags}},
				},
			},
		}},
	}
	template := e.design("template", attributes{
		"spine": schema.SingleNestedAttribute{Required: true, Attributes: system}, "rack_infos": racks,
	})
	return []resource.Resource{
		e.item("logical_device"), e.item("tag"), designResource{rackType, e}, designResource{template, e},
	}
}

func (e edition) item(kind string) provider.Document {
	return provider.Document{Kind: e.kind(kind), Definition: schema.Schema{Attributes: attributes{
		"id":   schema.StringAttribute{Required: true, Validators: e.declare(catalogsync.Publishes(kind))},
		"data": schema.StringAttribute{Required: true},
	}}}
}

func (e edition) design(kind string, own attributes) provider.Document {
	d := e.item(kind)
	maps.Copy(d.Definition.Attributes, own)
	d.Definition.Attributes["data"] = schema.StringAttribute{Computed: true}
	d.Definition.Attributes["stale"] = schema.BoolAttribute{Computed: true}
	return d
}

// designResource is fake_rack_type or fake_template.
type designResource struct {
	provider.Document
	edition
}

func (r designResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if r.Document.Read(ctx, req, resp); resp.State.Raw.IsNull() {
		return
	}
	var id string
	var stale bool
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	provider.Report(&resp.Diagnostics, fakeapi.Call(ctx, http.MethodGet, "/stale/"+r.Kind+"/"+id, nil, &stale))
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("stale"), stale)...)
}

// ModifyPlan gives the control an update once Read has found the design stale.
func (r designResource) ModifyPlan(
	ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse,
) {
	var stale types.Bool
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("stale"), &stale)...)
	if r.plain && stale.ValueBool() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("stale"), types.BoolUnknown())...)
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("data"), types.StringUnknown())...)
	}
}

// serveDesigns has the API keep each written item and design, and embed what a design names.
func (a *api) serveDesigns() {
	for _, e := range editions {
		for _, kind := range []string{"logical_device", "tag", "rack_type", "template"} {
			a.Respell(e.kind(kind), func(d fakeapi.Document) {
				if kind == "rack_type" || kind == "template" {
					d["data"], d["stale"] = fmt.Sprint(a.embedded(d)), false
				}
				a.designs[key{kind: kind, id: d["id"].(string)}] = maps.Clone(d)
			})
			a.route("/stale/"+e.kind(kind)+"/{id}", func(k key, _ fakeapi.Request) (any, error) {
				return a.staleDesign(key{kind: kind, id: k.id}), nil
			})
		}
	}
}

func (a *api) staleDesign(k key) bool {
	design := a.designs[k]
	return design["stale"] != nil && design["data"] != fmt.Sprint(a.embedded(design))
}

// embedded returns the data of all that a part of a design names, sorted.
func (a *api) embedded(part any) (found []string) {
	add := func(kind string, id any) {
		found = append(found, fmt.Sprint(a.designs[key{kind: kind, id: id.(string)}]["data"]))
	}
	elements, _ := part.([]any)
	for _, element := range elements {
		found = append(found, a.embedded(element)...)
	}
	fields, _ := part.(fakeapi.Document)
	for name, value := range fields {
		switch ids, _ := value.([]any); name {
		case "logical_device_id":
			add("logical_device", value)
		case "tag_ids":
			for _, id := range ids {
				add("tag", id)
			}
		case "rack_infos":
			for id := range value.(fakeapi.Document) {
				add("rack_type", id)
			}
		default:
			found = append(found, a.embedded(value)...)
		}
	}
	slices.Sort(found)
	return found
}
