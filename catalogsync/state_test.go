package catalogsync_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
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
