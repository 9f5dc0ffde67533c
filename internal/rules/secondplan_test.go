package rules_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/plannote"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "rules")
	if err != nil || os.Setenv("TF_DATA_DIR", dir) != nil {
		panic("no folder for the notes")
	}
	defer os.RemoveAll(dir)
	m.Run()
}

// restart begins another plan or apply, as a new provider process does.
func (d *driver) restart() {
	_, err := d.server.ConfigureProvider(d.ctx, &tfprotov6.ConfigureProviderRequest{})
	require.NoError(d.t, err)
}

func notesIn(t *testing.T) []string {
	names, err := filepath.Glob(filepath.Join(os.Getenv("TF_DATA_DIR"), plannote.Folder, "*"))
	require.NoError(t, err)
	return names
}

func TestSecondPlanSettlesOnlyWhereTheFirstDid(t *testing.T) {
	t.Setenv("TF_DATA_DIR", t.TempDir())
	d := driveOne(t, objectMap(attributes{"tags": listOf(types.StringType, fold), "id": id}))
	prior := d.v(`{"x":{"tags":["a","b"],"id":"1"},"y":{"tags":["c"],"id":"2"}}`)
	first, _ := d.plan(prior, d.v(`{"x":{"tags":["A","?"]},"y":{"tags":["C"]}}`))
	d.same(d.v(`{"x":{"tags":["A","?"],"id":"?"},"y":{"tags":["c"],"id":"?"}}`), first, "the first plan")
	assert.Empty(t, d.diags)
	require.Len(t, notesIn(t), 1)
	note, err := os.ReadFile(notesIn(t)[0])
	require.NoError(t, err)
	assert.JSONEq(t, `{"version":1,"settled":{"v":["v.1.tags"]}}`, string(note))

	d.restart()
	known := d.v(`{"x":{"tags":["A","b"]},"y":{"tags":["C"]}}`)
	second, _ := d.plan(prior, known)
	d.same(d.v(`{"x":{"tags":["A","b"],"id":"?"},"y":{"tags":["c"],"id":"?"}}`), second, "the second plan")
	d.apply(prior, second, prior)
	assert.Empty(t, notesIn(t))

	again, _ := d.plan(prior, known)
	d.same(second, again, "a resource with the same state still finds the note in this run")
	d.restart()
	again, _ = d.plan(prior, known)
	d.same(prior, again, "and no longer in the next")
}

func TestNoteIsNamedWithoutSensitiveValues(t *testing.T) {
	t.Setenv("TF_DATA_DIR", t.TempDir())
	d := drive(t, schema.Schema{Attributes: attributes{
		"v": listOf(types.StringType, fold), "name": text(), "secret": schema.StringAttribute{Optional: true, Sensitive: true},
	}})
	for i, rest := range []string{`"secret":"1"`, `"secret":"2"`, `"name":"other"`} {
		d.plan(d.object(`{"v":["a","b"],`+rest+`}`), d.object(`{"v":["A","?"],`+rest+`}`))
		assert.Len(t, notesIn(t), max(i, 1), rest)
	}
}

func TestPlanWarnsIfItNeedsANoteAndCannotLeaveOne(t *testing.T) {
	t.Setenv(plannote.Switch, " OFF\n")
	d := driveOne(t, listOf(types.StringType, fold))
	d.plan(d.v(`["a","b"]`), d.v(`["A","?"]`))
	assert.Contains(t, d.messages(), "WARNING Apply May Need Repeating: v is partly unknown")
	for _, config := range []string{`["c","?"]`, `["a","?"]`} {
		d.plan(d.v(`["a","b"]`), d.v(config))
		assert.Empty(t, d.diags, config)
	}
}
