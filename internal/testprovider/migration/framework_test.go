package migration

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	withRules    = harness.Provider{Name: "rules", Serve: library(true).provider().Serve}
	withoutRules = harness.Provider{Name: "control", Serve: library(false).provider().ServeStock}
)

// library says whether a schema has its declarations, or is the control.
type library bool

func declared[V validator.Describer](on library, validators ...V) []V {
	if !on {
		return nil
	}
	return validators
}

func (on library) text(validators ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: declared(on, validators...)}
}

func (on library) by(rule equiv.Rule) schema.StringAttribute { return on.text(semequal.By(rule)) }

func replacing(attribute schema.StringAttribute) schema.StringAttribute {
	attribute.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return attribute
}

func byFormat(_ context.Context, around semequal.Surroundings) equiv.Rule {
	return map[string]equiv.Rule{"json": equiv.JSON()}[semequal.Sibling[types.String](around, "format").ValueString()]
}

func (on library) provider() provider.Fake {
	return provider.Fake{Managed: []resource.Resource{on.service()}}
}

// service is the resource after its move.
func (on library) service() provider.Document {
	stays := []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	onDemand := semequal.IgnoredWhen(path.MatchRoot("billing"), types.StringValue("on-demand"))
	window := on.text(computed.KeepWhenUnset())
	window.Computed = bool(on)
	definition := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       schema.StringAttribute{Computed: true, PlanModifiers: stays},
		"project":  schema.StringAttribute{Optional: true, Computed: true},
		"name":     schema.StringAttribute{Required: true},
		"billing":  on.text(),
		"format":   on.text(),
		"host":     on.by(equiv.Fold()),
		"owner":    replacing(on.by(equiv.Fold())),
		"script":   on.by(equiv.Trim()),
		"folder":   on.by(equiv.IgnorePrefix("folders/")),
		"protocol": on.by(equiv.Aliases(map[string]string{"6": "tcp", "17": "udp"})),
		"network":  replacing(on.text(semequal.Qualified("projects/{project}/networks/{}"))),
		"dsn":      on.by(equiv.Pairs(";", "=")),
		"query":    on.by(equiv.SQL()),
		"table":    on.by(equiv.Identifier(equiv.UnquotedUpper())),
		"timeout":  on.by(equiv.Duration()),
		"settings": on.by(equiv.JSON()),
		"body":     on.text(semequal.ByFunc(byFormat)),
		"seed":     replacing(on.text(semequal.CreateOnly())),
		"window":   window,
		"tier":     replacing(on.text(semequal.DefaultsTo(types.StringValue("standard")))),
		"engine":   replacing(on.by(equiv.VersionPrefix())),
		"token":    on.by(equiv.Masked()),
		"capacity": schema.Int64Attribute{Optional: true, Validators: declared[validator.Int64](on, onDemand)},
		"ratio": schema.Float64Attribute{
			Optional: true, Validators: declared[validator.Float64](on, semequal.Tolerance(1e-6)),
		},
		"zones": schema.ListAttribute{
			Optional: true, ElementType: types.StringType,
			Validators: declared[validator.List](on, semequal.Unordered()),
		},
		"labels": schema.MapAttribute{
			Optional: true, ElementType: types.StringType,
			Validators: declared[validator.Map](on, semequal.ServerAddsKeys("sys-*")),
		},
	}, Blocks: map[string]schema.Block{"logging": schema.ListNestedBlock{
		NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"bucket": on.text()}},
		Validators:   declared[validator.List](on, semequal.EmptyIsNull()),
	}}}
	return provider.Document{Kind: "service", Definition: definition}
}
