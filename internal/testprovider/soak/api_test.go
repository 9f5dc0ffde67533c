package soak

import (
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// ref names an object of the API, and the resource that manages it.
type ref struct{ kind, id string }

func (r ref) path() string { return "/objects/" + r.kind + "/" + r.id }

// inputs are the attributes that a job reads from each object that it follows.
var inputs = map[ref]map[ref][]string{
	{"job", "a"}: {{"service", "a"}: {"config", "timeout"}, {"item", "a"}: {"data"}},
	{"job", "b"}: {{"job", "a"}: {"command", "script", "saw"}},
}

// sees returns a job's inputs, given a way to look at objects.
func sees(job ref, look func(ref) object) object {
	saw := object{}
	for source, attributes := range inputs[job] {
		for _, name := range attributes {
			saw[source.kind+"."+name] = look(source)[name]
		}
	}
	return saw
}

// api stores meanings, and answers in a dialect that may change at any time.
// The driver touches its fields only through Do.
type api struct {
	*fakeapi.Server
	objects     map[ref]object
	teams       map[string]object
	made        map[string]int
	uncommitted bool
	dialect     int
	revision    int
}

func newAPI() *api {
	a := &api{Server: fakeapi.New(), objects: map[ref]object{}, teams: map[string]object{}, made: map[string]int{}}
	a.Handle("/objects/{kind}/{id}", func(r *http.Request, in fakeapi.Request) (any, error) {
		return a.serveObject(ref{r.PathValue("kind"), r.PathValue("id")}, in)
	})
	a.Handle("GET /access/{id}", func(r *http.Request, _ fakeapi.Request) (any, error) {
		return a.access(r.PathValue("id")), nil
	})
	a.Handle("GET /teams", func(*http.Request, fakeapi.Request) (any, error) {
		var all []object
		for id := range a.teams {
			all = append(all, a.answerTeam(id))
		}
		return all, nil
	})
	a.Handle("/teams/{id}", func(r *http.Request, in fakeapi.Request) (any, error) {
		return a.serveTeam(r.PathValue("id"), in)
	})
	return a
}

func (a *api) serveObject(at ref, in fakeapi.Request) (any, error) {
	old, exists := a.objects[at]
	body := object{}
	switch {
	case !exists && in.Method != http.MethodPut:
		return nil, fakeapi.ErrNotFound
	case in.Method == http.MethodGet:
		return a.answer(at), nil
	case in.Method == http.MethodDelete:
		a.remove(at)
		return nil, nil
	case in.Method == http.MethodPatch:
		body = maps.Clone(old)
	}
	if err := in.Decode(&body); err != nil {
		return nil, err
	}
	a.revision++
	stored := with(vocabulary[at.kind].meaning(body).(object), "revision", a.revision)
	switch at.kind {
	case "job":
		stored["saw"] = sees(at, func(source ref) object { return a.objects[source] })
	case "commit":
		a.uncommitted = false
	case "copy":
		if a.uncommitted, stored["data"] = true, old["data"]; !exists || stored["sync"] == true {
			stored["data"] = a.original(stored)
		}
	}
	a.objects[at] = stored
	return a.answer(at), nil
}

func (a *api) remove(at ref) {
	delete(a.objects, at)
	a.uncommitted = a.uncommitted || at.kind == "copy"
}

func (a *api) original(copied object) any {
	return a.objects[ref{"item", copied["catalog_id"].(string)}]["data"]
}

// answer holds the computed attributes of every kind; each schema takes its own.
func (a *api) answer(at ref) object {
	stored := a.objects[at]
	out := vocabulary[at.kind].answer(stored, a.dialect).(object)
	out["id"], out["revision"], out["uncommitted"], out["zero"] = at.id, stored["revision"], a.uncommitted, 0
	switch at.kind {
	case "vault":
		describeVault(stored, out)
	case "copy":
		original := a.original(stored)
		out["data"], out["stale"] = stored["data"], original != nil && original != stored["data"]
	}
	return out
}

// access lists a dataset's one managed grant among near misses.
func (a *api) access(id string) []any {
	entries := []any{
		object{"member": "jo@example.com", "role": "READER"}, object{"member": "joe@example.com", "role": "READER"},
		object{"member": "jo@example.org", "role": "OWNER"}, object{"member": "jo@example.org", "role": "WRITER"},
	}
	if stored, ok := a.objects[ref{"grant", id}]; ok {
		entries = append(entries, vocabulary["grant"].answer(stored, a.dialect))
	}
	return sorted(entries)
}

// serveTeam takes POST at a team's name, and never gives an id twice.
func (a *api) serveTeam(id string, in fakeapi.Request) (any, error) {
	switch {
	case in.Method == http.MethodPost:
		a.made[id]++
		id = fmt.Sprintf("%s-%d", id, a.made[id])
	case a.teams[id] == nil:
		return nil, fakeapi.ErrNotFound
	case in.Method == http.MethodGet:
		return a.answerTeam(id), nil
	case in.Method == http.MethodDelete:
		if a.teamWith("parent", id) != "" {
			return nil, errors.New("the team has children")
		}
		delete(a.teams, id)
		return nil, nil
	}
	var body object
	if err := in.Decode(&body); err != nil {
		return nil, err
	}
	a.revision++
	stored := teamFields.meaning(body).(object)
	stored["name"], stored["parent"], stored["revision"] = body["name"], body["parent"], a.revision
	if err := a.refuseTeam(id, stored); err != nil {
		return nil, err
	}
	a.teams[id] = stored
	return a.answerTeam(id), nil
}

func (a *api) refuseTeam(id string, team object) error {
	parent, _ := team["parent"].(string)
	switch namesake := a.teamWith("name", team["name"]); {
	case namesake != "" && namesake != id:
		return errors.New("the name is taken")
	case a.teams[id] != nil && !same(teamImmutables.meaning(a.teams[id]), teamImmutables.meaning(team)):
		return errors.New("the kind and the sites cannot change")
	case parent != "" && a.teams[parent] == nil:
		return errors.New("the parent does not exist")
	case descends(a.teams, parent, id):
		return errors.New("the parents form a cycle")
	}
	return nil
}

// descends reports whether team is ancestor or lies below it.
func descends(teams map[string]object, team, ancestor string) bool {
	for team != "" && team != ancestor {
		team, _ = teams[team]["parent"].(string)
	}
	return team != ""
}

func (a *api) teamWith(attribute string, value any) string {
	for _, id := range keys(a.teams) {
		if a.teams[id][attribute] == value {
			return id
		}
	}
	return ""
}

func (a *api) answerTeam(id string) object {
	stored := a.teams[id]
	out := teamFields.answer(stored, a.dialect).(object)
	out["id"], out["name"], out["parent"], out["revision"] = id, stored["name"], stored["parent"], stored["revision"]
	return out
}
