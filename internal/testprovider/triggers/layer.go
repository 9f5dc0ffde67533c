package triggers

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// serveLayers builds a layer's content, whenever it is written, from its own
// data and the content that its base has at that moment.
func serveLayers(api *fakeapi.Server) {
	contents := map[any]string{}
	api.Respell("layer", func(layer fakeapi.Document) {
		data, _ := layer["data"].(string)
		contents[layer["id"]] = contents[layer["base"]] + data
		layer["content"] = contents[layer["id"]]
		layer["uid"] = fmt.Sprint("uid-", layer["id"])
		layer["zone"] = "north"
	})
}

func plainLayer(name string) wired {
	return newWired(name, "layer", map[string]schema.Attribute{
		"data":    schema.StringAttribute{Optional: true},
		"weight":  schema.Float64Attribute{Optional: true},
		"tags":    schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"note":    schema.StringAttribute{Optional: true},
		"base":    schema.StringAttribute{Optional: true},
		"content": computedString(),
		"uid":     computedString(stringplanmodifier.UseStateForUnknown()),
	})
}

func layer(name string) wired {
	w := plainLayer(name)
	w.Definition.Attributes["update_triggered_by"] = planmodifier.TriggersAttribute()
	w.Definition.Attributes["digest"] = computedString(planmodifier.Digest(
		planmodifier.Attributes(path.MatchRoot("data")).By(equiv.JSON()),
		planmodifier.Attributes(path.MatchRoot("weight"), path.MatchRoot("tags"), path.MatchRoot("update_triggered_by")),
	))
	return w
}

func layers() []resource.Resource {
	refreshed := layer("layer_refreshed")
	refreshed.afterRead = planmodifier.RefreshDigests

	hasty, careful := layer("layer_hasty"), layer("layer_careful")
	hasty.savesEarly, careful.savesEarly = true, true
	careful.deferred = planmodifier.KeepTriggersOnError

	zoned := layer("layer_zoned")
	zoned.Definition.Attributes["zone"] = zone()

	// The API decides content, and uid is known from state.
	built, named := layer("layer_built"), layer("layer_named")
	built.Definition.Attributes["digest"] = computedString(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("content"))))
	named.Definition.Attributes["digest"] = computedString(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("uid"))))
	built.fillsState, named.fillsState = true, true

	return []resource.Resource{plainLayer("layer_plain"), layer("layer"), refreshed, hasty, careful, zoned, built, named}
}

// zone lacks the UseStateForUnknown that it should have.
func zone() schema.Attribute {
	return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
}

type layerSource struct{ provider.DocumentSource }

func newLayerSource() layerSource {
	return layerSource{provider.DocumentSource{Kind: "layer", Definition: datasourceschema.Schema{
		Attributes: map[string]datasourceschema.Attribute{
			"id":     datasourceschema.StringAttribute{Required: true},
			"data":   datasourceschema.StringAttribute{Computed: true},
			"weight": datasourceschema.Float64Attribute{Computed: true},
			"tags":   datasourceschema.SetAttribute{Computed: true, ElementType: types.StringType},
			"digest": datasourceschema.StringAttribute{Computed: true},
		},
	}}}
}

func (s layerSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	s.DocumentSource.Read(ctx, req, resp)
	var model struct {
		ID     types.String `tfsdk:"id"`
		Data   types.String `tfsdk:"data"`
		Weight *float64     `tfsdk:"weight"`
		Tags   types.Set    `tfsdk:"tags"`
		Digest types.String `tfsdk:"digest"`
	}
	resp.Diagnostics.Append(resp.State.Get(ctx, &model)...)
	digest, diags := planmodifier.DigestOf(ctx,
		planmodifier.Values(model.Data).By(equiv.JSON()),
		planmodifier.Values(types.Float64PointerValue(model.Weight), model.Tags, types.ListNull(types.StringType)),
	)
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("digest"), digest)...)
}
