package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var (
	keep    = []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	replace = []planmodifier.String{stringplanmodifier.RequiresReplace()}

	// blueprintParts write to a blueprint, and declare nothing themselves.
	blueprintParts = []string{"virtual_network", "routing_zone"}
	editions       = []edition{{}, {plain: true}}
)

// edition tells a resource with the library from its control, "fake_plain_*".
type edition struct{ plain bool }

func (e edition) kind(kind string) string {
	if e.plain {
		return "plain_" + kind
	}
	return kind
}

func (e edition) typeName(kind string) string { return "fake_" + e.kind(kind) }

func (e edition) declare(declaration catalogsync.Declaration) []validator.String {
	if e.plain {
		return nil
	}
	return []validator.String{declaration}
}

func resources() (all []resource.Resource) {
	for _, e := range editions {
		all = append(all,
			itemResource{e, propertySet}, itemResource{e, configlet},
			copyResource{e, propertySet}, copyResource{e, configlet},
			commitResource{edition: e, flagless: true})
	}
	for _, kind := range append([]string{"blueprint_note"}, blueprintParts...) {
		all = append(all, provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes{
			"id":           schema.StringAttribute{Required: true},
			"blueprint_id": schema.StringAttribute{Required: true},
			"label":        schema.StringAttribute{Optional: true},
		}}})
	}
	return append(all, commitResource{})
}

// apstraProvider says once that whatever has a blueprint_id writes to that blueprint.
type apstraProvider struct{ provider.Fake }

func (apstraProvider) ConfigValidators(context.Context) []frameworkprovider.ConfigValidator {
	controls := catalogsync.Except("fake_plain_property_set_copy", "fake_plain_configlet_copy", "fake_plain_deployment")
	return []frameworkprovider.ConfigValidator{
		catalogsync.AllPublish("blueprint", "blueprint_id", catalogsync.Except("fake_blueprint_note"), controls),
	}
}

var apstra = harness.Ours("catalog", func() frameworkprovider.Provider {
	return apstraProvider{provider.Fake{Managed: slices.Concat(resources(), editions[0].designs(), editions[1].designs())}}
})

// source is a plan or a state.
type source interface {
	Get(context.Context, any) diag.Diagnostics
}

// step reads a model, hands it to call, and stores it unless call fails.
func step[M any](ctx context.Context, from source, to *tfsdk.State, diags *diag.Diagnostics, call func(*M) error) {
	var model M
	if diags.Append(from.Get(ctx, &model)...); !diags.HasError() && !provider.Report(diags, call(&model)) {
		diags.Append(to.Set(ctx, model)...)
	}
}

// refresh is step for Read, where an object that is gone leaves the state.
func refresh[M any](ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse, call func(*M) error) {
	var gone bool
	step(ctx, req.State, &resp.State, &resp.Diagnostics, func(model *M) error {
		err := call(model)
		if gone = errors.Is(err, fakeapi.ErrNotFound); gone {
			return nil
		}
		return err
	})
	if gone {
		resp.State.RemoveResource(ctx)
	}
}
