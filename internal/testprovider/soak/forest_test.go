package soak

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// forest models the resource that holds all teams. No key or name is used twice.
type forest struct {
	status
	api              *api
	written, settled map[string]object
	serial           int
}

func (f *forest) address() string { return "fake_teams.all" }

func (f *forest) hcl() string {
	var out strings.Builder
	for _, key := range keys(f.written) {
		var pairs []string
		for _, name := range keys(f.written[key]) {
			expression := text(f.written[key][name])
			if f.veiled == key+"."+name {
				expression = veiled(expression)
			}
			pairs = append(pairs, name+" = "+expression)
		}
		fmt.Fprintf(&out, "    %s = { %s }\n", key, strings.Join(pairs, ", "))
	}
	return "resource \"fake_teams\" \"all\" {\n  teams = {\n" + out.String() + "  }\n}\n"
}

func (f *forest) fresh(prefix string) string {
	f.serial++
	return fmt.Sprint(prefix, f.serial)
}

func (f *forest) write(key string, team object) string {
	changed := changes(f.written[key], team)
	if f.written[key] = team; changed == "" {
		return ""
	}
	return key + ": " + changed
}

// parentFor returns a parent that makes no cycle, or nil.
func parentFor(r *rand.Rand, teams map[string]object, child string) any {
	candidates := []any{nil}
	for _, key := range keys(teams) {
		if !descends(teams, key, child) {
			candidates = append(candidates, key)
		}
	}
	return pick(r, candidates)
}

func (f *forest) add(r *rand.Rand) string {
	key, team := f.fresh("k"), teamFields.edit(r, nil).(object)
	return f.write(key, with(with(team, "name", f.fresh("n")), "parent", parentFor(r, f.written, key)))
}

// retire takes a key out of the map, and points its children at heir.
func (f *forest) retire(key string, heir any) {
	delete(f.written, key)
	for child, team := range f.written {
		if team["parent"] == key {
			f.written[child] = with(team, "parent", heir)
		}
	}
}

func (f *forest) edit(r *rand.Rand) string {
	key := pick(r, keys(f.written))
	team := f.written[key]
	switch how := r.IntN(10); {
	case how == 0 && len(f.written) < 7:
		return f.add(r)
	case how == 1 && len(f.written) > 2:
		f.retire(key, team["parent"])
		return "removed " + key
	case how == 2:
		return f.write(key, with(team, "name", f.fresh("n")))
	case how == 3:
		heir := f.fresh("k")
		f.retire(key, heir)
		f.written[heir] = team
		return "moved " + key + " to " + heir
	case how == 4 && team["parent"] != nil:
		parent := team["parent"].(string)
		return f.write(key, with(team, "parent", f.written[parent]["parent"])) + "; " +
			f.write(parent, with(f.written[parent], "parent", key))
	case how == 5:
		return f.write(key, with(team, "parent", parentFor(r, f.written, key)))
	}
	return f.write(key, teamFields.edit(r, team).(object))
}

func (f *forest) respell(r *rand.Rand) string {
	key := pick(r, keys(f.written))
	return f.write(key, respellSome(r, teamFields, f.written[key]))
}

func (f *forest) drift(r *rand.Rand) string {
	teams := f.api.teams
	if len(teams) == 0 {
		return ""
	}
	f.disturbed, f.doubted = true, true
	id := pick(r, keys(teams))
	old := teams[id]
	switch r.IntN(4) {
	case 0:
		delete(teams, id)
		return "deleted " + id
	case 1:
		teams[id] = with(old, "parent", parentFor(r, teams, id))
	default:
		name := pick(r, keys(teamFields))
		teams[id] = with(old, name, teamFields[name].meaning(teamFields[name].edit(r, old[name])))
	}
	return id + ": " + changes(old, teams[id])
}

func (f *forest) veil(r *rand.Rand) string {
	key := pick(r, keys(f.written))
	f.veiled = key + "." + pick(r, keys(f.written[key]))
	return f.veiled
}

// paths names teams, since a pattern would meet whichever parallel call came first.
func (f *forest) paths(r *rand.Rand) (paths []string) {
	targets := keys(f.api.teams)
	for _, key := range keys(f.written) {
		targets = append(targets, f.written[key]["name"].(string))
	}
	for _, target := range targets {
		if r.IntN(2) == 0 {
			paths = append(paths, "/teams/"+target)
		}
	}
	return paths
}

func (f *forest) remote(key any) string {
	name, _ := key.(string)
	return f.api.teamWith("name", f.written[name]["name"])
}

func (f *forest) due() (action, why string) {
	switch {
	case f.doomed:
		return "replace", "it is tainted"
	case len(f.api.teams) != len(f.written):
		return "update", fmt.Sprintf("%d teams exist, and %d are configured", len(f.api.teams), len(f.written))
	}
	for _, key := range keys(f.written) {
		team, stored := f.written[key], f.api.teams[f.remote(key)]
		parent, _ := stored["parent"].(string)
		if stored == nil || parent != f.remote(team["parent"]) || f.differs(teamFields, stored, team) {
			return "update", key + ": " + changes(stored, team)
		}
	}
	return "", ""
}

func (f *forest) excused(map[string]string) bool {
	return f.disturbed || f.veiled != "" || !maps.EqualFunc(f.settled, f.written, func(a, b object) bool {
		return same(teamFields.gist(a), teamFields.gist(b))
	})
}

func (f *forest) needlessWrites(map[string]string) func(fakeapi.Request) bool {
	// A team under a new key is updated.
	excused := f.disturbed || f.doubted || !slices.Equal(keys(f.settled), keys(f.written))
	return func(write fakeapi.Request) bool { return !excused && strings.HasPrefix(write.Path, "/teams/") }
}

func teamsIn(instance harness.Instance) map[string]object {
	byID := map[string]object{}
	teams, _ := instance.Attributes["teams"].(object)
	for key, team := range teams {
		byID[team.(object)["id"].(string)] = with(team.(object), "key", key)
	}
	return byID
}

// keepers returns the ids of the teams that the next apply has no cause to delete.
func (f *forest) keepers(state harness.Instance) (ids []string) {
	for id, held := range teamsIn(state) {
		stored := f.api.teams[id]
		for key, team := range f.written {
			moved := team["name"] == stored["name"]
			if stored != nil && !f.doomed && (key == held["key"] || moved) &&
				same(teamImmutables.meaning(team), teamImmutables.meaning(stored)) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func (f *forest) untracked(state harness.Instance) (problems []string) {
	tracked := teamsIn(state)
	for _, id := range keys(f.api.teams) {
		if tracked[id] == nil {
			problems = append(problems, id+" exists and is not in state")
		}
	}
	return problems
}

func (f *forest) settle() {
	f.settled, f.status = maps.Clone(f.written), status{}
	for key, team := range f.written {
		f.doubted = f.doubted || !same(teamFields.meaning(f.api.teams[f.remote(key)]), teamFields.meaning(team))
	}
}
