package golden

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// The files in testdata/upgrade were written by the first release, for the
// configurations below. They hold digests that today's code would make otherwise.

// local is a resource that lives in state alone.
type local struct{ provider.Document }

func newLocal(kind string, modifier planmodifier.String) resource.Resource {
	text, secret := schema.StringAttribute{Optional: true}, schema.StringAttribute{Optional: true}
	secret.WriteOnly = strings.HasPrefix(kind, "secret")
	return local{provider.Document{Kind: kind, Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"text": text, "note": text, "password": secret, "key": secret, "digest": digest(modifier),
		"update_triggered_by": planmodifier.TriggersAttribute(),
	}}}}
}

func (local) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(planmodifier.FillDigests(ctx, req.Config, &req.Plan)...)
	resp.State.Raw = req.Plan.Raw
}

func (local) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(planmodifier.FillDigests(ctx, req.Config, &req.Plan)...)
	resp.State.Raw = req.Plan.Raw
}

func (local) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	planmodifier.RefreshDigests(ctx, req, resp)
}

// corrected has, for each rule, a value whose key is not the one that the first release gave it.
var corrected = map[string]struct {
	rule equiv.Rule
	text string
}{
	"url":      {equiv.URL(), "s3://b/a b"},
	"duration": {equiv.Duration(), "24:00:00"},
	"yaml":     {equiv.YAML(), "lr: 1e-3"},
	"xml":      {equiv.XML(), "<?xml version='1.1'?><a/>"}, // It had none.
}

var upgraded = harness.Provider{Name: "upgraded", Serve: func() error {
	of := func(name string) planmodifier.Source { return planmodifier.Attributes(path.MatchRoot(name)) }
	managed := []resource.Resource{
		newLocal("follower", planmodifier.Digest(of("text"))),
		newLocal("secret", planmodifier.UpdateTriggeredBy(of("password"), of("key"), of("text"))),
		newLocal("secret_file", planmodifier.UpdateTriggeredBy(of("password"), planmodifier.File(path.MatchRoot("text")))),
	}
	for name, c := range corrected {
		managed = append(managed, newLocal("digest_"+name, planmodifier.Digest(of("text").By(c.rule))),
			newLocal("trigger_"+name, planmodifier.UpdateTriggeredBy(of("text").By(c.rule))))
	}
	return provider.Fake{Managed: managed}.ServeStock()
}}

// open returns a workspace with the state that the first release wrote for hcl.
func open(t *testing.T, name, hcl string) *harness.Workspace {
	t.Parallel()
	w, file := harness.New(t, upgraded, fakeapi.New()), filepath.Join("testdata", "upgrade", name+".tfstate")
	w.WriteFile("source.txt", "hello\n")
	if w.Write(hcl); *add == name {
		w.Converge(hcl)
		require.NoError(t, os.WriteFile(file, []byte(w.StateFile()), 0o600))
	}
	state, err := os.ReadFile(file)
	require.NoError(t, err)
	w.WriteFile("terraform.tfstate", string(state))
	return w
}

func changed(outcome harness.Outcome) []string { return slices.Sorted(maps.Keys(outcome.Actions)) }

func TestCorrectedKeyCostsAtMostOneUpdate(t *testing.T) {
	hcl := func(note string) (text string) {
		for name, c := range corrected {
			text += fmt.Sprintf(`
resource "fake_digest_%[1]s" "a" {
  text = %[2]q
  note = %[3]q
}
resource "fake_follower" %[1]q { update_triggered_by = [fake_digest_%[1]s.a.digest] }
resource "fake_trigger_%[1]s" "a" { text = %[2]q }
`, name, c.text, note)
		}
		return text
	}
	each := func(format string) (addresses []string) {
		for _, name := range slices.Sorted(maps.Keys(corrected)) {
			addresses = append(addresses, fmt.Sprintf(format, name))
		}
		return addresses
	}
	w := open(t, "keys", hcl("first"))
	assert.Equal(t, each("fake_trigger_%s.a"), changed(w.Converge(hcl("first"))), "no Digest, and no follower of one")
	assert.Equal(t, append(each("fake_digest_%s.a"), each("fake_follower.%s")...), changed(w.Converge(hcl("second"))),
		"the next update brings each Digest up to date")
	assert.Equal(t, each("fake_digest_%s.a"), changed(w.Converge(hcl("third"))), "and only that one reaches followers")
}

func TestWriteOnlyDigestsOfVersion1(t *testing.T) {
	harness.Needs(t, harness.WriteOnly)
	hcl := func(ignored, key string) string {
		return fmt.Sprintf(`
resource "fake_secret" "text" {
  password = "1"
  text     = "a"
  lifecycle { ignore_changes = [%[1]s] }
}
resource "fake_secret" "key" {
  password = "1"
  key      = %[2]q
  lifecycle { ignore_changes = [%[1]s] }
}
resource "fake_secret_file" "a" {
  password = "1"
  text     = "source.txt"
  lifecycle { ignore_changes = [%[1]s] }
}`, ignored, key)
	}
	w := open(t, "write-only", hcl("", "1"))
	w.RequireEmptyPlan()
	unprovable := []string{"fake_secret.key", "fake_secret_file.a"}
	assert.Equal(t, unprovable, changed(w.Converge(hcl("password", "1"))),
		"one hash cannot show that a source outside state is unchanged, so that costs one update")
	w.WriteFile("source.txt", "changed\n")
	assert.Equal(t, unprovable, changed(w.Converge(hcl("password", "2"))))
}
