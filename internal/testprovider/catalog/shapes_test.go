package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// These resources have the schemas that existing providers bring, on plain
// documents. All belong to the kind "item".

func document(kind string, sets ...attributes) provider.Document {
	all := attributes{"id": schema.StringAttribute{Required: true}, "label": schema.StringAttribute{Optional: true}}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: all}}
}

func publishing(content ...path.Expression) attributes {
	return attributes{
		"id": schema.StringAttribute{
			Required: true, Validators: []validator.String{catalogsync.Publishes("item", content...)},
		},
	}
}

func following(options ...catalogsync.Option) attributes {
	return attributes{
		"item": schema.StringAttribute{
			Optional: true, Validators: []validator.String{catalogsync.Follows("item", options...)},
		},
		"stale": schema.BoolAttribute{Computed: true},
	}
}

// expiring is replaced by its own ModifyPlan once its status is "expired".
type expiring struct{ provider.Document }

func (expiring) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var status types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("status"), &status)...)
	if status.ValueString() == "expired" && !req.Plan.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("status"), types.StringUnknown())...)
		resp.RequiresReplace.Append(path.Root("status"))
	}
}

// derived plans its digest from its data, so it must see that a sync refreshes that.
type derived struct{ provider.Document }

func (derived) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !req.Plan.Raw.IsNull() {
		var content types.String
		resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("data"), &content)...)
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("digest"), content)...)
	}
}

// bare has only a Computed id, which it never sets again. It has an identity,
// and its Update insists on the private state that Create and ModifyPlan wrote.
type bare struct{ provider.Document }

func (bare) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"id": identityschema.StringAttribute{RequiredForImport: true},
	}
}

func (bare) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "planned", []byte("2"))...)
}

func (b bare) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("id"), "a")...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "a")...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "created", []byte("1"))...)
	b.Document.Create(ctx, req, resp)
}

func (b bare) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "a")...)
	b.Document.Read(ctx, req, resp)
}

func (b bare) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	created, _ := req.Private.GetKey(ctx, "created")
	planned, _ := req.Private.GetKey(ctx, "planned")
	if string(created)+string(planned) != "12" {
		resp.Diagnostics.AddError("Private state is lost", "")
	}
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "a")...)
	b.Document.Update(ctx, req, resp)
}

var (
	data     = path.MatchRoot("data")
	partData = path.MatchRoot("parts").AtAnyListIndex().AtName("data")
	optional = schema.StringAttribute{Optional: true}
	kept     = schema.StringAttribute{Computed: true, PlanModifiers: keep}

	shapeResources = provider.Fake{Managed: append(slices.Concat(besideOthers(), inSets(), withQuietUpdates()),
		document("gate", attributes{"data": made()}),
		document("item", publishing(data), attributes{"data": optional}),
		document("defaulted_item", publishing(data), attributes{
			"data": schema.StringAttribute{
				Optional: true, Computed: true, Default: stringdefault.StaticString("default"),
			},
		}),
		document("rendered_item", publishing(data), attributes{"data": schema.StringAttribute{Computed: true}}),
		document("secret_item", publishing(data),
			attributes{"data": schema.StringAttribute{Optional: true, WriteOnly: true}}),
		document("numbered_item", attributes{"data": optional, "number": schema.Int64Attribute{
			Required: true, Validators: []validator.Int64{catalogsync.Publishes("item", data)},
		}}),
		document("serial_item", attributes{"data": optional, "serial": schema.StringAttribute{
			Computed: true, Validators: []validator.String{catalogsync.Publishes("item", data)},
		}}),

		document("copy", following(staleWhen)),
		document("relay", following(staleWhen), publishing()),
		document("numbered_copy", following(), attributes{"item": schema.NumberAttribute{
			Required: true, Validators: []validator.Number{catalogsync.Follows("item", staleWhen)},
		}}),
		document("kept_flag", following(staleWhen), attributes{
			"stale": schema.BoolAttribute{
				Computed: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.UseStateForUnknown()},
			},
		}),
		document("defaulted_flag", following(staleWhen), attributes{
			"stale": schema.BoolAttribute{Computed: true, Default: booldefault.StaticBool(false)},
			"etag":  schema.StringAttribute{Computed: true},
		}),
		document("pair", following(staleWhen), attributes{
			"other": schema.StringAttribute{Required: true, Validators: []validator.String{catalogsync.Follows("item",
				catalogsync.When(path.Root("sync")), catalogsync.StaleWhen(path.Root("other_stale")))}},
			"sync":        schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
			"other_stale": schema.BoolAttribute{Computed: true},
		}),
		document("fragile", following(staleWhen, catalogsync.Refreshes(data, partData)), attributes{
			"zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replace},
			"data": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{
				stringplanmodifier.RequiresReplace(), stringplanmodifier.UseStateForUnknown(),
			}},
			"parts": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: attributes{
					"data": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: keep},
				},
			}},
		}),
		derived{document("digested", following(staleWhen, catalogsync.Refreshes(data)), attributes{
			"label": schema.StringAttribute{
				Required: true, PlanModifiers: replace,
				Validators: []validator.String{semequal.By(equiv.Fold())},
			},
			"data":   kept,
			"digest": schema.StringAttribute{Computed: true},
		})},
		expiring{document("expiring", following(staleWhen), attributes{"status": kept})},
		document("pinned", following(), attributes{"item": schema.StringAttribute{
			Required: true, PlanModifiers: replace, Validators: []validator.String{
				catalogsync.Follows("item", staleWhen),
			},
		}}),
		document("inert", following(), attributes{"stale": schema.BoolAttribute{Optional: true, Computed: true}}),
		bare{document("bare", following(), attributes{"id": kept, "stale": optional})},
		document("orphan", attributes{"item": schema.StringAttribute{
			Optional: true, Validators: []validator.String{catalogsync.Follows("itme", staleWhen)},
		},
			"stale": schema.BoolAttribute{Computed: true}}),
	)}

	shapes        = harness.Ours("catalog-shapes", shapeResources.New)
	shapesOnStock = harness.Stock("catalog-shapes-stock", shapeResources.New)
)
