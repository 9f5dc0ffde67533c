package catalog

import (
	_ "embed"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// releasedState was written by the released commit, f7a94fc, in the run that the test repeats.
// Its copies published blueprint_id themselves, which the provider now does for them.
//
//go:embed testdata/released.tfstate
var releasedState string

func TestReleasedStatePlansOnlyTheSyncsThatItOwes(t *testing.T) {
	harness.Table(t)
	s := start(t, chain("idle", "")+chain("skipped", "")+chain("failed", "deployment"))
	s.edit("skipped = 1", "skipped = 2", "failed = 1", "failed = 2")
	s.fail([][2]string{
		{http.MethodPut, "/blueprints/skipped/property_set/skipped"},
		{http.MethodPost, "/blueprints/failed/commit"},
	})
	s.WriteFile("terraform.tfstate", releasedState)

	// Without Read, only the mark in private state can plan the deployment.
	s.converge("update property_set_copy.skipped, update commit.skipped, update deployment.failed", noRefresh)
	for address, instance := range s.State() {
		assert.NotContains(t, string(instance.Private), "catalogsync", address)
	}
}
