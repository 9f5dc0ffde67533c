package attributerules

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var leftToTheAPI = serve("left to the API", func(k kit) provider.Fake {
	access := func(declaration validator.Describer, parts attributes) schema.Attribute {
		parts["allow"] = k.text()
		return schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: parts, Validators: with[validator.Object](k, declaration)}
	}
	door := func(kind string, access schema.Attribute) provider.Document {
		element := attributes{"name": k.text(), "access": access}
		return document(kind, attributes{
			"note": k.text(), "access": access, "list": k.objectList(element, byName), "set": k.objectSet(element),
		}, blocks{"part": k.blockList(element, nil)})
	}
	number := schema.StringAttribute{Optional: true, Computed: true, Validators: with[validator.String](k, computed.Stable())}
	if k == plain {
		number.PlanModifiers = []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()}
	}
	ports := func(declarations ...validator.Describer) schema.Attribute {
		return schema.SetNestedAttribute{
			Optional: true, Validators: with[validator.Set](k, declarations...),
			NestedObject: schema.NestedAttributeObject{Attributes: attributes{"name": k.text(), "number": number}},
		}
	}
	grant := attributes{"name": k.text(), "role": k.text(), "level": k.text(semequal.ServerDefault())}
	return managing(
		door("kept", access(computed.KeepWhenUnset(), attributes{"revision": fromAPI})),
		door("stable", access(computed.Stable(), attributes{})),
		document("hosts", attributes{"list": k.objectList(attributes{
			"name": k.text(), "plain": ports(), "keyed": ports(byName), "linear": ports(fastset.Linear()),
		}, byName)}, nil),
		document("grants", attributes{"set": k.objectSet(grant), "list": k.objectList(grant, semequal.Unordered())}, nil),
	)
})

// documentsIn returns the elements of some lists in a document.
func documentsIn(d fakeapi.Document, lists ...string) (found []fakeapi.Document) {
	for _, name := range lists {
		elements, _ := d[name].([]any)
		for _, element := range elements {
			found = append(found, element.(fakeapi.Document))
		}
	}
	return found
}

func fillingAPI() *fakeapi.Server {
	api, writes := newAPI(), 0
	for _, kind := range []string{"kept", "stable"} {
		api.Respell(kind, func(d fakeapi.Document) {
			writes++
			for _, owner := range append(documentsIn(d, "list", "set", "part"), d) {
				access, _ := owner["access"].(fakeapi.Document)
				owner["access"] = fakeapi.Document{"allow": cmp.Or(access["allow"], "nobody"), "revision": fmt.Sprint(writes)}
			}
		})
	}
	api.Respell("hosts", func(d fakeapi.Document) {
		for _, host := range documentsIn(d, "list") {
			for _, port := range documentsIn(host, "plain", "keyed", "linear") {
				port["number"] = cmp.Or(port["number"], host["name"])
			}
		}
	})
	api.Respell("grants", func(d fakeapi.Document) {
		for _, grant := range documentsIn(d, "list", "set") {
			grant["level"] = cmp.Or(grant["level"], "read")
		}
	})
	return api
}

// seesRemovals is the first version that takes the removal of a Computed nested attribute for an edit.
const seesRemovals harness.Feature = "1.4"

func TestValuesThatTheAPIFillsInFollowRemovalsAndShifts(t *testing.T) {
	harness.Table(t)
	config := func(n int, access string, hosts ...string) string {
		var hcl, list string
		for _, kind := range []string{"kept", "stable"} {
			hcl += block(kind, "top", "access = "+access) + block(kind, "unset", fmt.Sprintf("note = %d", n)) +
				block(kind, "list", `list = [{name = "a", access = `+access+`}, {name = "b"}]`) +
				block(kind, "set", `set = [{name = "a", access = `+access+`}, {name = "b"}]`) +
				block(kind, "block", "part {\naccess = "+access+"\n}") +
				block(kind, "ignored", "access = "+access, "lifecycle { ignore_changes = [access] }")
		}
		for _, host := range hosts {
			list += fmt.Sprintf(`{name = %q, plain = %[2]s, keyed = %[2]s, linear = %[2]s},`, host, `[{name = "http"}]`)
		}
		grants := fmt.Sprintf(`[{name = "a", role = %d, level = "read"}, {name = "b", role = %[1]d}]`, n)
		return hcl + block("hosts", "h", "list = ["+list+"]") + block("grants", "g", "set = "+grants, "list = "+grants)
	}
	w := harness.New(t, leftToTheAPI.ruled, fillingAPI())
	unsetPlans := "update"
	if !harness.Supports(t, seesRemovals) {
		unsetPlans = "" // Terraform 1.3 hides the removal from the control.
	}
	ownNumbers := func() {
		for _, host := range documentsIn(w.API.Document("hosts", "h"), "list") {
			for _, port := range documentsIn(host, "plain", "keyed", "linear") {
				assert.Equal(t, host["name"], port["number"])
			}
		}
	}
	w.Converge(config(1, `{allow = "everybody"}`, "a", "b"))

	w.Write(config(2, "null", "c", "a", "b"))
	control := leftToTheAPI.controlPlan(w)
	assert.Equal(t, unsetPlans, control.Actions["fake_kept.top"])
	first := control.Change("fake_hosts.h").After.(map[string]any)["list"].([]any)[0].(map[string]any)
	assertJSON(t, `[{"name":"http","number":"a"}]`, first["plain"], "the control gives c the number of a")

	applied := w.Converge(config(2, "null", "c", "a", "b"))
	assert.Empty(t, applied.Warnings)
	ownNumbers()
	for _, kind := range []string{"kept", "stable"} {
		for _, id := range []string{"top", "list", "set", "block"} {
			assert.NotContains(t, fmt.Sprint(w.API.Document(kind, id)), "everybody", "%s %s", kind, id)
		}
		assert.NotContains(t, applied.Actions, "fake_"+kind+".ignored")
	}
	assert.Equal(t, unsetPlans, leftToTheAPI.controlPlan(w).Actions["fake_kept.top"], "the control never converges")

	w.Write(config(2, "null", "b"))
	require.Empty(t, w.TryApply(noRefresh).Errors)
	ownNumbers()
}
