package attributerules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

func catalogue(k kit) map[string]entry {
	all := scalarEntries(k)
	maps.Copy(all, collectionEntries(k))
	maps.Copy(all, nestedEntries(k))
	return all
}

// Each entry is a resource, with siblings that any planned change disturbs, and a data source.
var catalogued = serve("catalogue", func(k kit) (f provider.Fake) {
	for kind, e := range catalogue(k) {
		own, ownBlocks := attributes{"note": k.text(), "etag": fromAPI}, blocks{}
		source := datasourceschema.Schema{Attributes: map[string]datasourceschema.Attribute{"id": datasourceschema.StringAttribute{Required: true}}}
		if e.block != nil {
			ownBlocks["v"], source.Blocks = e.block, map[string]datasourceschema.Block{"v": e.block}
		} else {
			own["v"], source.Attributes["v"] = e.attribute, e.attribute
		}
		f.Managed = append(f.Managed, document(kind, own, ownBlocks))
		if !e.learns {
			f.Data = append(f.Data, provider.DocumentSource{Kind: kind, Definition: source})
		}
	}
	return f
})

func (e entry) hcl(value string) string {
	if e.block != nil {
		return value
	}
	return "v = " + value
}

func forEachEntry(hcl func(kind string, e entry) string) (all string) {
	for kind, e := range catalogue(ruled) {
		all += hcl(kind, e)
	}
	return all
}

func configured(value func(entry) string, lines ...string) string {
	return forEachEntry(func(kind string, e entry) string { return block(kind, "r", append(lines, e.hcl(value(e)))...) })
}

func asWritten(e entry) string   { return e.wrote }
func asRespelled(e entry) string { return cmp.Or(e.respelled, e.wrote) }

func expected(action func(entry) string) actions {
	want := actions{}
	for kind, e := range catalogue(ruled) {
		if action(e) != "" {
			want["fake_"+kind+".r"] = action(e)
		}
	}
	return want
}

// catalogueAPI holds each entry's answer, and gives it to every write.
func catalogueAPI() *fakeapi.Server {
	api := newAPI()
	for kind, e := range catalogue(ruled) {
		answer := merging(`{"etag":"1","v":` + e.got + "}")
		api.Respell(kind, answer)
		api.Drift(kind, "r", answer)
	}
	return api
}

func TestControlFailsForEveryEntry(t *testing.T) {
	w := harness.New(t, catalogued.control, catalogueAPI())
	w.Write(configured(asWritten))
	errors := w.Plan().TryApply().Errors
	for kind := range catalogue(plain) {
		assert.Contains(t, errors.About("fake_"+kind+".r").String(), "Provider produced inconsistent result after apply", kind)
	}
	assert.Contains(t, errors.About("fake_custom_pairs.r").String(), "does not correlate with any element")
}

func TestEveryEntryThroughItsLife(t *testing.T) {
	w := harness.New(t, catalogued.ruled, catalogueAPI())
	assert.Empty(t, w.Converge(configured(asWritten)).Warnings)

	w.Write(configured(asRespelled))
	control := catalogued.controlPlan(w).Actions
	assert.Len(t, control, len(expected(func(e entry) string { return e.respelled })), "the control")
	assert.Equal(t, "replace", control["fake_by.r"], "the control")
	created := w.StateFile()
	r := playOut(t, w, configured(asRespelled))
	for kind, e := range catalogue(ruled) {
		r.converged(t, "fake_"+kind+".r", e.respelling)
	}
	assert.Empty(t, r.planned.Warnings)
	w.WriteFile("terraform.tfstate", created)

	w.Write(configured(func(e entry) string { return e.edited }))
	assert.Len(t, w.Plan().Actions, len(catalogue(ruled)), "every near miss is an edit")

	updated := w.Converge(configured(asRespelled, `note = "new"`))
	assert.Equal(t, expected(func(entry) string { return update }), updated.Actions, "a respelling beside a real edit")
	assert.Empty(t, updated.Warnings)

	for kind, e := range catalogue(ruled) {
		w.API.Drift(kind, "r", merging(`{"v":`+e.drifted+"}"))
	}
	assert.Len(t, w.Plan().Actions, len(catalogue(ruled)), "every near miss is drift")
}

func TestEveryEntryImported(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.ImportBlocks)
	w := harness.New(t, catalogued.ruled, catalogueAPI())
	imports := forEachEntry(func(kind string, _ entry) string { return importBlock(kind, "r") })
	r := playOut(t, w, configured(asWritten)+imports)
	for kind, e := range catalogue(ruled) {
		r.converged(t, "fake_"+kind+".r", e.importing)
	}
	warnings := r.applied.Warnings
	assert.Len(t, warnings, 1)
	assert.Contains(t, warnings.String(), "fake_learned.r: Remote Value Taken as the Default")

	control := harness.New(t, catalogued.control, catalogueAPI())
	control.Write(block("by", "r", `v = "Tcp"`) + "import {\nto = fake_by.r\nid = \"r\"\n}")
	assert.Equal(t, actions{"fake_by.r": "replace"}, control.Plan().Actions)
}

func TestEveryEntryMovedAndIgnored(t *testing.T) {
	w := harness.New(t, catalogued.ruled, catalogueAPI())
	w.Write(configured(asWritten))
	w.Plan().Apply()
	moved := func(hcl string) string {
		return strings.ReplaceAll(hcl, `"r" {`, `"s" {`) + forEachEntry(func(kind string, _ entry) string {
			return fmt.Sprintf("moved {\nfrom = fake_%s.r\nto = fake_%[1]s.s\n}\n", kind)
		})
	}
	w.Write(moved(configured(asRespelled)))
	assert.Len(t, w.Plan().Actions, len(expected(func(e entry) string { return e.respelling })), "a move costs nothing more")

	edited := func(e entry) string { return e.edited }
	w.Write(moved(configured(edited, "lifecycle { ignore_changes = all }")))
	w.RequireEmptyPlan()
	applied := w.Converge(moved(configured(edited, `note = "new"`, "lifecycle { ignore_changes = [v] }")))
	assert.Len(t, applied.Actions, len(catalogue(ruled)))
	assert.NotContains(t, fmt.Sprint(applied.Actions), "replace")
}

func TestEveryEntryAsADataSource(t *testing.T) {
	w := harness.New(t, catalogued.ruled, catalogueAPI())
	w.Write(configured(asWritten) + forEachEntry(func(kind string, e entry) string {
		if e.learns {
			return ""
		}
		w.API.Drift(kind, "miss", merging(`{"v":`+e.drifted+"}"))
		return strings.ReplaceAll(block(kind, "r", e.hcl(e.wrote))+block(kind, "miss", e.hcl(e.wrote)), "resource ", "data ")
	}))
	w.Plan().Apply()
	state := w.State()
	w.Use(catalogued.control)
	require.NoError(t, w.Exec.Refresh(context.Background()))
	control := w.State()
	for kind, e := range catalogue(ruled) {
		if address := "fake_" + kind; !e.learns {
			written := state[address+".r"].Attributes["v"]
			assert.Equal(t, written, state["data."+address+".r"].Attributes["v"], kind)
			assert.NotEqual(t, written, state["data."+address+".miss"].Attributes["v"], "the near miss of %s", kind)
			assert.NotEqual(t, written, control["data."+address+".r"].Attributes["v"], "the control of %s", kind)
		}
	}
}
