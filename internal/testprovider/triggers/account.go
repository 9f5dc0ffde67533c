package triggers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func plainAccount(name string) wired {
	w := newWired(name, "account", map[string]schema.Attribute{
		"note":        schema.StringAttribute{Optional: true},
		"pin":         schema.StringAttribute{Optional: true, Sensitive: true},
		"password_wo": schema.StringAttribute{Optional: true, WriteOnly: true},
		"users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"name":     schema.StringAttribute{Required: true},
				"token_wo": schema.StringAttribute{Optional: true, WriteOnly: true},
			},
		}},
	})
	// Under a key that the schema lacks, so that it never comes back into state.
	w.extend = func(_ context.Context, config tfsdk.Config, _ tfsdk.Plan, document fakeapi.Document) error {
		document["configured"] = provider.ToJSON(config.Raw, config.Raw.Type())
		return nil
	}
	return w
}

func account(name string, digest planmodifier.String) wired {
	w := plainAccount(name)
	w.Definition.Attributes["password_digest"] = computedString(digest)
	w.modifyPlan, w.fillsPlan = planmodifier.MarkComputedUnknown, true
	return w
}

var warnsOfPin = planmodifier.Func(func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
	return types.StringValue(""), diag.Diagnostics{diag.NewAttributeWarningDiagnostic(path.Root("pin"), "Short PIN", "")}
})

func accounts() []resource.Resource {
	pin := planmodifier.Attributes(path.MatchRoot("pin"))
	return []resource.Resource{
		plainAccount("account_plain"),
		account("account", planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("password_wo"), path.MatchRoot("users")))),
		account("account_warned", planmodifier.UpdateTriggeredBy(warnsOfPin)),
		account("account_exposed", planmodifier.Digest(pin)),
		account("account_pinned", planmodifier.Digest(pin.Secret())),
	}
}
