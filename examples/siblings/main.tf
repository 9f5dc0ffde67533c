variable "parents" {
  description = "Each team, and the team above it."
  type        = map(string)
  default = {
    engineering = null
    platform    = "engineering"
    oncall      = "platform"
  }
}

resource "example_teams" "all" {
  teams = { for name, parent in var.parents : name => { name = name, parent = parent } }
}

output "ids" {
  value = { for key, team in example_teams.all.teams : key => team.id }
}
