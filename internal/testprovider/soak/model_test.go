package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

// A part is the oracle's model of one resource. Its moves say what they did, or
// return "" if they could do nothing.
type part interface {
	address() string
	hcl() string
	standing() *status

	edit(r *rand.Rand) string
	respell(r *rand.Rand) string
	drift(r *rand.Rand) string
	// veil makes an attribute unknown in the next plan.
	veil(r *rand.Rand) string
	// paths returns the API paths at which to inject a failure.
	paths(r *rand.Rand) []string

	// due returns the action that the API needs, and why, or "" if it holds what is meant.
	due() (action, why string)
	// excused reports whether an update that the API does not need may be planned.
	excused(actions map[string]string) bool
	// needlessWrites returns a test for the writes that nothing excuses, if no action is due.
	needlessWrites(actions map[string]string) func(fakeapi.Request) bool
	// untracked describes what exists and is not in state.
	untracked(state harness.Instance) []string
	// settle notes that an apply has succeeded.
	settle()
}

// status is what the driver knows about a part's state.
type status struct {
	// disturbed says that state may hold the API's spellings or lack a learned
	// default, after drift, an import or a failure. That may cost one update.
	disturbed bool
	// doubted says that the API may hold one of two meanings for which it gives the
	// same answer, such as unset and the default. No provider can see that.
	doubted bool
	// doomed says that the resource is tainted, or named by -replace.
	doomed bool
	// veiled names the attribute that is unknown in this step's plan.
	veiled string
}

func (s *status) standing() *status { return s }

// differs reports whether the API is bound to be told, given what it holds.
func (s *status) differs(fields record, stored, written object) bool {
	held, meant := fields.meaning(stored), fields.meaning(written)
	return !same(fields.answer(held, 0), fields.answer(meant, 0)) || (!s.doubted && !same(held, meant))
}

// veiled returns an expression that is unknown until the clock has been applied.
func veiled(expression string) string { return "[" + expression + "][fake_clock.now.zero]" }

// changes describes the way from one object to another.
func changes(from, to object) string {
	var found []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(keys(from), keys(to)...)))) {
		if !same(from[name], to[name]) {
			found = append(found, fmt.Sprintf("%s: %s -> %s", name, text(from[name]), text(to[name])))
		}
	}
	return strings.Join(found, "; ")
}

// respellSome respells a few attributes. Half the time it keeps to the respellings
// that must plan nothing, since any other would excuse an update.
func respellSome(r *rand.Rand, fields record, written object) object {
	freely := r.IntN(2) == 0
	for _, name := range keys(fields) {
		f := fields[name]
		value := f.respell(r, written[name])
		if freely == same(f.gist(value), f.gist(written[name])) || (r.IntN(2) == 0 && !freely) {
			written = with(written, name, value)
		}
	}
	return written
}

// single models a resource that manages one object.
type single struct {
	ref
	status
	world *world
	// fields is the kind's vocabulary, less what the CLI cannot send.
	fields record
	// immutable names the attributes that force a replacement.
	immutable []string
	// wiring is the HCL that never changes.
	wiring string
	// counted says that the resource comes and goes, by its count. A commit does
	// not follow a copy whose whole block is removed, as catalogsync documents.
	counted, absent bool

	written, settled object
}

func (s *single) address() string {
	if s.counted {
		return fmt.Sprintf("fake_%s.%s[0]", s.kind, s.id)
	}
	return fmt.Sprintf("fake_%s.%s", s.kind, s.id)
}

func (s *single) hcl() string {
	lines := []string{fmt.Sprintf("resource \"fake_%s\" %q {", s.kind, s.id), fmt.Sprintf("id = %q", s.id), s.wiring}
	if s.counted {
		lines = append(lines, fmt.Sprintf("count = %t ? 0 : 1", s.absent))
	}
	for _, name := range keys(s.written) {
		expression := text(s.written[name])
		switch name {
		case "script":
			continue
		case "catalog_id":
			expression = fmt.Sprintf("fake_item.%s.id", s.written[name])
		}
		if name == s.veiled {
			expression = veiled(expression)
		}
		lines = append(lines, name+" = "+expression)
	}
	return strings.Join(lines, "\n  ") + "\n}\n"
}

func (s *single) stored() object { return s.world.api.objects[s.ref] }

func (s *single) write(written object) string {
	defer func() { s.written = written }()
	return changes(s.written, written)
}

func (s *single) edit(r *rand.Rand) string {
	switch {
	case s.counted && (s.absent || r.IntN(8) == 0):
		s.absent = !s.absent
		return fmt.Sprint("absent: ", s.absent)
	case s.disturbed && s.stored() != nil && r.IntN(2) == 0:
		return s.write(s.fields.respell(r, s.stored()).(object)) // The user adopts what the API holds.
	}
	return s.write(s.fields.edit(r, s.written).(object))
}

func (s *single) respell(r *rand.Rand) string { return s.write(respellSome(r, s.fields, s.written)) }

func (s *single) drift(r *rand.Rand) string {
	stored := s.stored()
	if stored == nil {
		return ""
	}
	s.disturbed, s.doubted = true, true
	// A grant with another member or role would be another grant.
	if s.kind == "grant" || r.IntN(6) == 0 {
		s.world.api.remove(s.ref)
		return "deleted"
	}
	for {
		name := pick(r, keys(s.fields))
		f := s.fields[name]
		if value := f.meaning(f.edit(r, stored[name])); !same(f.answer(value, 0), f.answer(stored[name], 0)) {
			s.world.api.objects[s.ref] = with(stored, name, value)
			return changes(stored, s.stored())
		}
	}
}

// An unknown in an immutable attribute is cause for a replacement, so none is veiled.
func (s *single) veil(r *rand.Rand) string {
	if name := pick(r, keys(s.written)); name != "script" && !slices.Contains(s.immutable, name) {
		s.veiled = name
	}
	return s.veiled
}

func (s *single) paths(*rand.Rand) []string { return []string{s.path()} }

// meant returns what the API should hold, with what follows from other resources.
func (s *single) meant() object {
	meant := s.fields.meaning(s.written).(object)
	switch {
	case s.kind == "job":
		meant["saw"] = sees(s.ref, func(source ref) object { return s.world.singles[source].meant() })
	case s.kind == "copy" && meant["sync"] == true:
		meant["data"] = s.original().meant()["data"]
	}
	return meant
}

func (s *single) original() *single {
	return s.world.singles[ref{"item", s.written["catalog_id"].(string)}]
}

func (s *single) due() (action, why string) {
	stored, meant := s.stored(), s.meant()
	if s.kind == "vault" && stored != nil {
		stored = with(stored, "seed", s.written["seed"]) // Once the vault exists, no seed needs sending.
	}
	other := func(name string) bool { return meant[name] != nil && !same(stored[name], meant[name]) }
	switch {
	case s.absent && stored == nil:
		return "", ""
	case s.absent:
		return "delete", "it exists and is not configured"
	case stored == nil:
		return "create", "it does not exist"
	case s.doomed:
		return "replace", "it is tainted"
	case slices.ContainsFunc(s.immutable, other):
		return "replace", changes(stored, meant)
	case s.differs(s.fields, stored, s.written), other("saw"), other("data"):
		return "update", changes(stored, meant)
	case s.kind == "commit" && s.world.api.uncommitted:
		return "update", "the blueprint is uncommitted"
	}
	return "", ""
}

func (s *single) excused(actions map[string]string) bool {
	switch {
	case s.absent:
		return false
	case s.disturbed, s.veiled != "", !same(s.fields.gist(s.settled), s.fields.gist(s.written)):
		return true
	case s.kind == "job":
		return s.awaitsUnknown()
	}
	return s.follows(actions)
}

// needlessWrites excuses less than excused does: an edit that means nothing must not reach the API.
func (s *single) needlessWrites(actions map[string]string) func(fakeapi.Request) bool {
	excused := s.disturbed || s.doubted || s.follows(actions)
	for name, f := range s.fields {
		if w, isWord := f.(words); isWord && w.literal && s.settled[name] != s.written[name] {
			excused = true
		}
	}
	return func(write fakeapi.Request) bool { return !excused && write.Path == s.path() }
}

// follows reports whether the resource may be synced with one that changes.
func (s *single) follows(actions map[string]string) bool {
	switch {
	case s.kind == "copy" && s.written["sync"] == true:
		item := s.original()
		return item.doomed || item.veiled == "data" || item.stored()["data"] != item.meant()["data"]
	case s.kind == "commit":
		return strings.Contains(strings.Join(keys(actions), " "), "fake_copy.")
	}
	return false
}

// awaitsUnknown reports whether one of a job's inputs is unknown in the plan.
func (s *single) awaitsUnknown() bool {
	for source, attributes := range inputs[s.ref] {
		upstream := s.world.singles[source]
		if slices.Contains(attributes, upstream.veiled) || upstream.awaitsUnknown() {
			return true
		}
	}
	return false
}

func (s *single) untracked(state harness.Instance) []string {
	if s.stored() != nil && state.Attributes == nil {
		return []string{"it exists and is not in state"}
	}
	return nil
}

func (s *single) settle() {
	s.settled = s.written
	s.status = status{doubted: s.stored() != nil && !same(s.fields.meaning(s.stored()), s.fields.meaning(s.written))}
}
