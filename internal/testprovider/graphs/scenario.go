package graphs

import (
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

const parents = `
locals {
  parents = { eng = null, platform = "eng", oncall = "platform" }
}
`

const oneTeamEach = parents + `
resource "fake_team" "each" {
  for_each  = local.parents
  id        = each.key
  parent_id = each.value == null ? null : fake_team.each[each.value].id
}
`

const allTeams = parents + `
resource "fake_teams" "all" {
  teams = { for name, parent in local.parents : name => { name = name, parent = parent } }
}
`

// Scenarios returns this folder's part of the demo.
func Scenarios() []demo.Scenario {
	return []demo.Scenario{{
		Title:    "Teams that name their parent team",
		Fix:      `siblings.Resource[team]{Attribute: "teams", Refs: []string{"parent"}, API: r.api}`,
		Provider: served,
		API:      func() *fakeapi.Server { return newStore().Server },
		Without: func(s *demo.Stage) {
			s.Write(oneTeamEach)
			s.Apply()
		},
		With: func(s *demo.Stage) {
			s.Say("A new resource holds all the teams, and each names its parent by key.")
			s.Write(allTeams)
			s.Apply()
			for _, request := range s.Workspace.API.TakeWrites() {
				s.Say("The API got %s %s", request.Method, request.Path)
			}
			s.ExpectEmptyPlan()
		},
	}}
}
