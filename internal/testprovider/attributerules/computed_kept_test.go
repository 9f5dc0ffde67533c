package attributerules

import (
	"cmp"
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// resetting makes its settings unknown, or only their tier, or sets their mode, as its note says.
type resetting struct{ provider.Document }

func (resetting) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	var before, note types.String
	var settings types.Object
	at := path.Root("settings")
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("note"), &before)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("note"), &note)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, at, &settings)...)
	switch {
	case note.Equal(before):
	case note.ValueString() == "all":
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, at, types.ObjectUnknown(settings.AttributeTypes(ctx)))...)
	case note.ValueString() == "tier":
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, at.AtName("tier"), types.StringUnknown())...)
	case note.ValueString() == "mode":
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, at.AtName("mode"), "manual")...)
	}
}

var keepers = serve("keepers", func(k kit) provider.Fake {
	// The API leaves "unused" and "mode" null.
	settings := func(declaration validator.Describer) schema.SingleNestedAttribute {
		return schema.SingleNestedAttribute{
			Optional: true, Computed: true, Validators: with[validator.Object](k, declaration),
			Attributes: attributes{
				"tier": schema.StringAttribute{Optional: true, Computed: true}, "label": k.text(),
				"unused": fromAPI, "mode": withDefault(k.text(), "auto"),
			},
		}
	}
	holding := func(kind, name string, attribute schema.Attribute) provider.Document {
		return document(kind, attributes{"note": k.text(), "release": k.text(), "etag": fromAPI, name: attribute}, nil)
	}
	kept, output := settings(computed.KeepWhenUnset()), settings(stable)
	output.Optional = false
	inElement := kept
	inElement.Attributes = attributes{"tier": k.text(), "unused": fromAPI}
	element := attributes{"name": k.text(), "settings": inElement}
	return managing(
		resetting{holding("kept", "settings", kept)}, resetting{holding("output", "settings", output)},
		holding("follower", "settings", settings(computed.ChangesWith(path.MatchRoot("release")))),
		holding("list", "v", k.objectList(element)), holding("set", "v", k.objectSet(element)),
	)
})

func keepersAPI() *fakeapi.Server {
	api := newAPI()
	for _, kind := range []string{"kept", "output", "follower"} {
		api.Respell(kind, func(d fakeapi.Document) {
			settings, _ := d["settings"].(fakeapi.Document)
			if d["etag"] = "e"; settings["tier"] == nil {
				d["settings"] = fakeapi.Document{"tier": cmp.Or(d["release"], d["note"], "basic"), "label": "l"}
			}
		})
	}
	for _, kind := range []string{"list", "set"} {
		api.Respell(kind, func(d fakeapi.Document) {
			d["etag"] = "e"
			eachElement(d["v"], func(e fakeapi.Document) { e["settings"] = fakeapi.Document{"tier": e["name"]} })
		})
	}
	return api
}

func TestKeptValuesWithNullPartsAndInElements(t *testing.T) {
	harness.Table(t)
	const two, three = `v = [{ name = "b" }, { name = "c" }]`, `v = [{ name = "a" }, { name = "b" }, { name = "c" }]`
	cases := map[string]outlook{
		"kept.unedited":   {"", "", "", ""},
		"kept.noted":      {"", `note = "x"`, update, "etag settings.unused"},
		"kept.configured": {"", `settings = { tier = "basic", label = "l" }`, update, "etag settings.unused"},
		"kept.reset":      {"", `note = "all"`, update, "etag settings"},
		"kept.retiered":   {"", `note = "tier"`, update, "etag settings.tier settings.unused"},
		"output.unedited": {"", "", "", ""},
		"output.noted":    {"", `note = "x"`, update, "etag"},
		"output.retiered": {"", `note = "tier"`, update, "etag settings.tier"},
		"output.manual":   {"", `note = "mode"`, update, "etag"},
		"follower.noted":  {`release = "1"`, "release = \"1\"\nnote = \"x\"", update, "etag"},
		"follower.moved":  {`release = "1"`, `release = "2"`, update, "etag settings"},
		"follower.veiled": {`release = "1"`, "release = " + later("2"), update, "etag release settings"},
		"list.unedited":   {two, two, "", ""},
		"list.shifted":    {two, three, update, "etag v.0.settings v.1.settings.unused v.2.settings.unused"},
		"set.unedited":    {two, two, "", ""},
		"set.grown":       {two, three, update, "etag v.0.settings v.1.settings.unused v.2.settings.unused"},
	}
	w := harness.New(t, keepers.ruled, keepersAPI())
	before, after := beforeAndAfter(cases)
	setUp(t, w, before)
	w.Write(after)
	applyAsPlanned(t, w, cases)
	assertJSON(t, `{"label":"l","mode":"manual","tier":"basic"}`, w.API.Document("output", "manual")["settings"])
}
