package attributerules

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var warned = serve("warned", func(k kit) provider.Fake {
	asJSON := semequal.By(equiv.JSON())
	text, panicking := k.text(asJSON), k.text(semequal.By(equiv.New(func(s string) (string, error) { panic(s) })))
	list, parent, password := k.listOf(types.StringType, asJSON), k.object(attributes{"json": k.text(asJSON)}), k.text()
	text.Sensitive, panicking.Sensitive, list.Sensitive = true, true, true
	parent.Sensitive, password.Sensitive = true, true
	return managing(document("warned", attributes{
		"text": text, "panicking": panicking, "list": list, "parent": parent,
		"child":   k.objectList(attributes{"json": text}),
		"sibling": k.object(attributes{"json": k.text(asJSON), "password": password}),
	}, nil))
})

// Terraform prints the line of HCL that a diagnostic's path points to.
func TestWarningPrintsNoSensitiveValue(t *testing.T) {
	arguments := map[string]string{
		"text":      `text = "{ hunter2 EDITION"`,
		"panicking": `panicking = "hunter2 EDITION"`,
		"list":      `list = ["{ hunter2 EDITION"]`,
		"parent":    `parent = { json = "{ hunter2 EDITION" }`,
		"child":     `child = [{ json = "{ hunter2 EDITION" }]`,
		"sibling":   `sibling = { json = "{ EDITION", password = "hunter2" }`,
	}
	edition := func(n string) string {
		return blocksOf("warned", arguments, func(line string) string { return strings.ReplaceAll(line, "EDITION", n) })
	}
	w := harness.New(t, warned.ruled, newAPI())
	setUp(t, w, edition("1"))
	r := playOut(t, w, edition("2"))

	w.API.Respell("warned", merging(`{"text":"{ hunter2 from the API"}`))
	w.Write(edition("2") + block("warned", "answered", `text = "{ hunter2"`))
	answered := w.TryApply()
	assert.NotEmpty(t, concerning(answered.Warnings, "fake_warned.answered"))
	assert.NotContains(t, slices.Concat(answered.Warnings, answered.Errors, answered.Quoted).String(), "hunter2")

	printed := slices.Concat(r.planned.Warnings, r.planned.Quoted, r.applied.Warnings, r.applied.Quoted)
	forEachCase(t, arguments, func(t *testing.T, name, _ string) {
		address := "fake_warned." + name
		r.converged(t, address, update)
		assert.NotEmpty(t, r.warnings(address), "the user still learns that the rule could not be used")
		assert.NotContains(t, concerning(printed, address), "hunter2")
	})
}
