package catalog

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The networks depend on the commit. That makes certain the order which a missing
// depends_on gives only at times.
const backwards = `
resource "fake_commit" "a" {
  blueprint_id = "secret-a"
}
resource "fake_virtual_network" "a" {
  count        = 2
  id           = "n${count.index}"
  blueprint_id = "secret-a"
  label        = "v1"
  depends_on   = [fake_commit.a]
}
resource "fake_blueprint_note" "a" {
  id           = "note"
  blueprint_id = "secret-a"
  label        = "w1"
  depends_on   = [fake_commit.a]
}`

const lateNetwork = "fake_commit Does Not Wait for fake_virtual_network"

func TestAPublisherThatComesTooLateWarns(t *testing.T) {
	s := open(t, apstra)
	s.hcl = backwards
	s.Write(s.hcl)

	t.Log("One command plans and applies, and both of its runs see the wrong order.")
	applied := s.TryApply()
	require.Empty(t, applied.Errors)
	require.NotEmpty(t, applied.Warnings)
	assert.Contains(t, applied.Warnings[0], lateNetwork)
	assert.Contains(t, applied.Warnings[0], "Add this fake_virtual_network to the depends_on of that fake_commit.")
	assert.NotContains(t, applied.Warnings.String()+applied.Quoted.String(), "secret")
	s.lags("uncommitted secret-a")

	t.Log("A type that AllPublish excepts does not warn.")
	s.edit("w1", "w2")
	s.converge("update commit.a, update blueprint_note.a")

	t.Log("Only the plan sees a follower that does not change.")
	s.edit("v1", "v2")
	plan := s.Plan()
	assert.Len(t, plan.Warnings.About(lateNetwork), 1)
	assert.Empty(t, plan.Apply().Warnings)
	s.lags("uncommitted secret-a")

	t.Log("Two commands each give the warning.")
	s.edit("v2", "v3")
	plan = s.Plan()
	assert.Len(t, plan.Warnings.About(lateNetwork), 1)
	assert.Len(t, plan.Apply().Warnings.About(lateNetwork), 1)

	t.Log("A delete is no change that could come late, and a destroy has only deletes.")
	s.edit("count        = 2", "count = 1")
	assert.Empty(t, s.TryApply().Warnings)
	s.edit("v3", "v4")
	var output bytes.Buffer
	s.Exec.SetStdout(&output)
	require.NoError(t, s.Exec.Destroy(context.Background()))
	assert.Contains(t, output.String(), "Destroy complete")
	assert.NotContains(t, output.String(), "Does Not Wait")
}

func TestOnlyTheApplyKnowsANewID(t *testing.T) {
	s := open(t, apstra)
	s.Write(`
resource "fake_commit" "a" {
  blueprint_id = "a"
}
resource "fake_routing_zone" "a" {
  id           = "red"
  blueprint_id = fake_commit.a.revision > 0 ? "a" : "none"
}`)
	plan := s.Plan()
	assert.Empty(t, plan.Warnings)
	assert.Len(t, plan.Apply().Warnings.About("fake_commit Does Not Wait for fake_routing_zone"), 1)
}

func TestReplacementsInTheRightOrderDoNotWarn(t *testing.T) {
	early := strings.Replace(chain("b", ""), `name = "b"`, `name = "b"`+"\nlifecycle { create_before_destroy = true }",
		1)
	s := start(t, chain("a", "")+early)
	var all []tfexec.PlanOption
	var want []string
	for _, address := range list("property_set.a, property_set_copy.a, commit.a, property_set.b, commit.b") {
		all, want = append(all, tfexec.Replace("fake_"+address)), append(want, "replace "+address)
	}
	s.converge(strings.Join(want, ",")+", update property_set_copy.b", all...)
}
