package migration

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Two releases of a provider, of which the second adds "tier". fake_plain_disk is the control.
var (
	beforeTier = harness.Provider{Name: "before-tier", Serve: provider.Fake{Managed: []resource.Resource{
		disk("disk", nil), disk("free_disk", nil), disk("plain_disk", nil),
	}}.ServeStock}
	withTier = harness.Provider{Name: "with-tier", Serve: provider.Fake{Managed: []resource.Resource{
		disk("disk", newTier()), disk("free_disk", freeTier()), disk("plain_disk", plainTier()),
	}}.Serve}
)

func newTier() schema.StringAttribute {
	return schema.StringAttribute{
		Optional:      true,
		Computed:      true,
		Default:       stringdefault.StaticString("standard"),
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		Validators:    []validator.String{semequal.DefaultsTo(types.StringValue("standard"))},
	}
}

// freeTier leaves an unset tier to the API.
func freeTier() schema.StringAttribute {
	tier := newTier()
	tier.Default, tier.Validators = nil, []validator.String{computed.Stable()}
	return tier
}

func plainTier() schema.StringAttribute {
	tier := newTier()
	tier.Validators = nil
	return tier
}

func disk(kind string, tier schema.Attribute) resource.Resource {
	attributes := map[string]schema.Attribute{
		"id": schema.StringAttribute{Required: true}, "note": schema.StringAttribute{Optional: true},
	}
	if tier != nil {
		attributes["tier"] = tier
	}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes}}
}

func TestANewAttributeWithADefault(t *testing.T) {
	t.Parallel()
	// quiet is an update that makes no call of the API.
	const nothing, quiet, update, replace = "", "quiet", "update", "replace"
	kinds := [...]string{"plain_disk", "disk", "free_disk"}
	disks := map[string]struct {
		// reported is the tier that the API gives for the old disk, and line what the user adds after the upgrade.
		reported, line string
		want           [len(kinds)]string
	}{
		"silent":   {want: [...]string{replace, quiet, nothing}},
		"standard": {reported: "standard", want: [...]string{nothing, nothing, nothing}},
		"other":    {reported: "premium", want: [...]string{replace, replace, nothing}},
		"edited":   {line: `note = "new"`, want: [...]string{replace, update, update}},
		"spelled":  {line: `tier = "standard"`, want: [...]string{replace, quiet, replace}},
		"changed":  {line: `tier = "premium"`, want: [...]string{replace, replace, replace}},
	}
	var before, after string
	for id, d := range disks {
		for _, kind := range kinds {
			head := fmt.Sprintf("resource \"fake_%s\" %q {\nid = %[2]q\n", kind, id)
			before += head + "}\n"
			after += head + d.line + "\n}\n"
		}
	}
	w := harness.New(t, beforeTier, fakeapi.New())
	w.Write(before)
	require.Empty(t, w.TryApply().Errors)
	for id, d := range disks {
		for _, kind := range kinds {
			if d.reported != "" {
				w.API.Drift(kind, id, func(stored fakeapi.Document) { stored["tier"] = d.reported })
			}
		}
	}

	w.Use(withTier)
	w.Write(after)
	unrefreshed := w.Plan(tfexec.Refresh(false)).Actions
	assert.Equal(t, replace, unrefreshed["fake_plain_disk.standard"], "without a refresh, Read cannot help")
	assert.Equal(t, update, unrefreshed["fake_disk.standard"])
	assert.Equal(t, nothing, unrefreshed["fake_free_disk.standard"])

	w.API.TakeWrites()
	actions := w.Converge(after).Actions
	written := map[string]bool{}
	for _, write := range w.API.TakeWrites() {
		written[write.Path] = true
	}
	for id, d := range disks {
		var got [len(kinds)]string
		for i, kind := range kinds {
			got[i] = actions["fake_"+kind+"."+id]
			if got[i] == update && !written[fakeapi.DocumentPath(kind, id)] {
				got[i] = quiet
			}
		}
		assert.Equal(t, d.want, got, id)
	}
}
