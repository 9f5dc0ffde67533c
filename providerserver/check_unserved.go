package providerserver

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// unserved checks the schemas in which no attribute may declare anything.
func (c checker) unserved(e *engine) {
	c.within("provider", func() diag.Diagnostics {
		var resp provider.SchemaResponse
		e.provider.Schema(c.ctx, provider.SchemaRequest{}, &resp)
		_, hidden := hook.Scan(c.ctx, e.root)
		return slices.Concat(hidden, c.placed(e.root, e.root), c.bare(schematree.Of(c.ctx, resp.Schema)))
	})
	providerName := c.providerName(e)
	if p, ok := e.provider.(provider.ProviderWithEphemeralResources); ok {
		for _, factory := range p.EphemeralResources(c.ctx) {
			r, metadata, resp := factory(), ephemeral.MetadataResponse{}, ephemeral.SchemaResponse{}
			r.Metadata(c.ctx, ephemeral.MetadataRequest{ProviderTypeName: providerName}, &metadata)
			c.within("ephemeral resource "+metadata.TypeName, func() diag.Diagnostics {
				r.Schema(c.ctx, ephemeral.SchemaRequest{}, &resp)
				return c.bare(schematree.Of(c.ctx, resp.Schema))
			})
		}
	}
	if p, ok := e.provider.(provider.ProviderWithListResources); ok {
		for _, factory := range p.ListResources(c.ctx) {
			r, metadata, resp := factory(), resource.MetadataResponse{}, list.ListResourceSchemaResponse{}
			r.Metadata(c.ctx, resource.MetadataRequest{ProviderTypeName: providerName}, &metadata)
			c.within("list resource "+metadata.TypeName, func() diag.Diagnostics {
				r.ListResourceConfigSchema(c.ctx, list.ListResourceSchemaRequest{}, &resp)
				return c.bare(schematree.Of(c.ctx, resp.Schema))
			})
		}
	}
	if p, ok := e.provider.(provider.ProviderWithActions); ok {
		for _, factory := range p.Actions(c.ctx) {
			a, metadata, resp := factory(), action.MetadataResponse{}, action.SchemaResponse{}
			a.Metadata(c.ctx, action.MetadataRequest{ProviderTypeName: providerName}, &metadata)
			c.within("action "+metadata.TypeName, func() diag.Diagnostics {
				a.Schema(c.ctx, action.SchemaRequest{}, &resp)
				return c.bare(schematree.Of(c.ctx, resp.Schema))
			})
		}
	}
}

func (c checker) bare(root *schematree.Node) diag.Diagnostics {
	_, hidden := hook.Scan(c.ctx, root)
	return slices.Concat(hidden, c.placed(root, nil), c.unhooked(root, nil))
}
