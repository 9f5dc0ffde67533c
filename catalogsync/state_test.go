package catalogsync_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// Private state as released: {"version":1} under our key, beside the provider's own.
const (
	ownEntry = `{"own":"MQ=="}`
	owed     = `{"catalogsync.owed":"eyJ2ZXJzaW9uIjoxfQ==","own":"MQ=="}`
)

func (s server) read(t *testing.T, name, private string) string {
	resp := must(s.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{
		TypeName: name, CurrentState: wire(`{"item":"a"}`), Private: []byte(private),
	}))
	assert.Empty(t, resp.Diagnostics)
	return string(resp.Private)
}

func TestReadNotesASyncThatIsOwed(t *testing.T) {
	s := servePair()
	assert.JSONEq(t, ownEntry, s.read(t, "copy", ownEntry))
	s.editItem("a", `"one":null`, `"one":{}`)
	assert.JSONEq(t, owed, s.read(t, "copy", ownEntry))

	s.configure()
	assert.Equal(t, "update", s.planFollower("copy", "a", []byte(owed)...))
	assert.Equal(t, "no-op", s.planFollower("copy", "a", []byte(ownEntry)...))
	assert.JSONEq(t, ownEntry, s.read(t, "copy", owed), "a flag knows better")
	assert.JSONEq(t, owed, s.read(t, "commit", owed), "without a flag, only a sync settles it")
}

func TestAFailedUpdateThatReturnsNoStateStaysDue(t *testing.T) {
	s := servePair()
	update := func(name string) *tfprotov6.ApplyResourceChangeResponse {
		object := wire(`{"item":"a"}`)
		return must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
			TypeName: name, Config: object, PriorState: object, PlannedState: object, PlannedPrivate: []byte(ownEntry),
		}))
	}
	assert.Equal(t, s.decode("copy", wire(`{"item":"a","stale":true}`)).String(),
		s.decode("copy", update("copy").NewState).String())
	private := update("commit").Private
	assert.JSONEq(t, owed, string(private))
	s.configure()
	assert.Equal(t, "update", s.planFollower("commit", "a", private...))
}

func TestFlagOutlastsAnUpdateThatGetsItAsNull(t *testing.T) {
	s := serve(map[string]attributes{
		"item": {"id": id(catalogsync.Publishes("item"))},
		"storing": {
			"item":  id(follows(catalogsync.StaleWhen(path.Root("stale")), catalogsync.When(path.Root("sync")))),
			"stale": schema.BoolAttribute{Computed: true}, "sync": schema.BoolAttribute{Optional: true},
		},
	}, providerserver.Declare("storing", "", computed.UnknownAsNull()))
	planned := tfvalue.With(s.decode("storing", wire(`{"item":"a"}`)), "stale", tfvalue.Unknown(tftypes.Bool))
	resp := must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "storing", Config: wire(`{"item":"a"}`), PriorState: wire(`{"item":"a","stale":true}`),
		PlannedState: ptr.To(must(tfprotov6.NewDynamicValue(planned.Type(), planned))),
	}))
	assert.True(t, tfvalue.Bool(tfvalue.Child(s.decode("storing", resp.NewState), "stale")), "syncing is off")
}
