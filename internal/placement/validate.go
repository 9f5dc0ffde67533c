package placement

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Validates reports whether [Placed.Validate] has anything to run.
func (p Placed) Validates() bool { return len(p.validators) > 0 }

// Validate runs the ordinary validators that the lines have placed, as the framework would: on each
// value whose parent is configured and known.
func (p Placed) Validate(ctx context.Context, config tfsdk.Config, dataSource, writeOnly bool) (diags diag.Diagnostics) {
	for _, e := range p.validators {
		switch {
		case e.node.Parent != nil:
			req := validator.StringRequest{Config: config, Path: path.Empty()}
			req.ClientCapabilities.WriteOnlyAttributesAllowed = writeOnly
			validate := schemacall.ValidatorFor(e.node.Type, e.Describer)
			visit(ctx, e.node.Lineage(), req.Path, config.Raw, func(at path.Path, v tftypes.Value) {
				req.Path = at
				diags.Append(validate(ctx, req, e.node.Type, v)...)
			})
		case dataSource:
			var resp datasource.ValidateConfigResponse
			e.Describer.(datasource.ConfigValidator).ValidateDataSource(ctx, datasource.ValidateConfigRequest{Config: config}, &resp)
			diags.Append(resp.Diagnostics...)
		default:
			req, resp := resource.ValidateConfigRequest{Config: config}, resource.ValidateConfigResponse{}
			req.ClientCapabilities.WriteOnlyAttributesAllowed = writeOnly
			e.Describer.(resource.ConfigValidator).ValidateResource(ctx, req, &resp)
			diags.Append(resp.Diagnostics...)
		}
	}
	return diags
}

// visit calls each with every value that lies at the end of way, from v on.
func visit(ctx context.Context, way []*schematree.Node, at path.Path, v tftypes.Value, each func(path.Path, tftypes.Value)) {
	if len(way) == 0 {
		each(at, v)
		return
	}
	n := way[0]
	if n != n.Parent.Element {
		if tfvalue.Present(v) {
			visit(ctx, way[1:], at.AtName(n.Name), tfvalue.Child(v, n.Name), each)
		}
		return
	}
	for slot, part := range tfvalue.Parts(v) {
		switch v.Type().(type) {
		case tftypes.Map:
			visit(ctx, way[1:], at.AtMapKey(slot.Name), part, each)
		case tftypes.List:
			visit(ctx, way[1:], at.AtListIndex(slot.Index), part, each)
		default:
			if element, err := n.Type.ValueFromTerraform(ctx, part); err == nil { // The framework reports any other.
				visit(ctx, way[1:], at.AtSetValue(element), part, each)
			}
		}
	}
}

// Describe calls add for each of the validators that [Placed.Validate] runs.
func (p Placed) Describe(ctx context.Context, add func(n *schematree.Node, meaning, origin string)) {
	for _, e := range p.validators {
		add(e.node, e.Description(ctx), e.line.String())
	}
}
