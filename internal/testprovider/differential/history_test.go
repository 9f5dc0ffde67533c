package differential

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
)

// A history is a schema and the configurations that one resource goes through. It
// depends on its seed and number alone, and more steps only extend it.
type history struct {
	seed   uint64
	number int
	// pin is the name of its file, if it was not drawn.
	pin    string
	schema *spec
	steps  []step
}

type step struct {
	config any
	// unknown and sensitive hold identities, so that a mark moves with its element.
	unknown, sensitive map[string]bool
	// ignored is ignore_changes. It holds addresses, or just ignoreAll.
	ignored []string
	// imports says that the resource is first taken out of state and imported.
	imports importKind
	// drifts happen at the API before the plan.
	drifts []drift
	edits  []string
}

// A drift is someone else's write. It sets a value, adds an element to a collection, or removes one.
type drift struct {
	Identity string
	Set, Add any  `json:",omitempty"`
	Remove   bool `json:",omitempty"`
}

const ignoreAll = simulator.IgnoreAll

type importKind int

const (
	noImport importKind = iota
	importByBlock
	importByCommand
)

func (h *history) name() string { return fmt.Sprintf("h%d_%d", h.seed, h.number) }

func (h *history) address() string { return "fake_" + h.name() + ".r" }

func (h *history) followerAddress() string { return "fake_follower." + h.name() }

// refreshes says whether a step's plan does. It is the same for all histories, which share their plans.
func refreshes(step int) bool { return step%3 != 2 }

// An edit changes the author's next step, and reports whether it found something to change.
type edit struct {
	name string
	// percent of the histories make such edits.
	percent int
	make    func(*author) bool
}

var edits = []edit{
	{"real edit", 85, (*author).change},
	{"unset", 50, (*author).unset},
	{"respelling", 70, (*author).respell},
	{"reorder", 70, (*author).reorder},
	{"insertion", 55, (*author).insert},
	{"removal", 40, (*author).remove},
	{"null against empty or default", 70, (*author).swapNull},
	{"new write-only value", 80, (*author).rotate},
	{"unknown", 50, (*author).makeUnknown},
	{"sensitivity", 25, (*author).toggleSensitive},
	{"import", 35, (*author).reimport},
	{"drift of a value", 35, (*author).driftValue},
	{"drift of elements", 25, (*author).driftElements},
	{"ignore_changes on an attribute", 20, func(a *author) bool { return a.toggleIgnored(false) }},
	{"ignore_changes by index or key", 30, func(a *author) bool { return a.toggleIgnored(true) }},
	{"ignore_changes = all", 7, (*author).toggleIgnoreAll},
}

// author draws the steps of a history.
type author struct {
	step
	r       *rand.Rand
	can     abilities
	schema  *spec
	secrets int
	// past holds the steps so far.
	past []step
}

func drawHistory(seed uint64, number, steps int, can abilities) *history {
	r := rand.New(rand.NewPCG(seed, uint64(number)))
	can.Supplies = number >= firstSupplied
	h := &history{seed: seed, number: number, schema: drawSchema(r, can)}
	a := author{r: r, can: can, schema: h.schema}
	a.unknown, a.sensitive, a.config = map[string]bool{}, map[string]bool{}, a.drawPresent(h.schema)
	habits := slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return !can.draws(r, e.name, e.percent) })
	for i := range steps {
		a.imports, a.drifts, a.edits = noImport, nil, nil
		a.unknown, a.sensitive = maps.Clone(a.unknown), maps.Clone(a.sensitive)
		if !oneIn(r, 4) {
			clear(a.unknown)
		}
		wanted := pick(r, 1, 2, 2, 3, 4)
		for _, j := range r.Perm(len(habits)) {
			e := habits[j]
			possible := i > 0 || (strings.HasPrefix(e.name, "ignore_changes") && oneIn(r, 2))
			if possible && len(a.edits) < wanted && e.make(&a) {
				a.edits = append(a.edits, e.name)
			}
		}
		a.step = a.withoutLateReplacement(h.schema, a.past)
		a.past = append(a.past, a.step)
	}
	h.steps = a.past
	return h
}

// withoutLateReplacement keeps a sibling known if a value under RequiresReplace reads it and it may have
// changed. The manual names that case: a plan cannot know whether to replace, and says so.
func (s step) withoutLateReplacement(root *spec, past []step) step {
	if len(past) == 0 {
		return s
	}
	disturbed := slices.ContainsFunc(append(slices.Clip(past), s), func(s step) bool { return len(s.ignored)+len(s.drifts) > 0 })
	before := root.at(past[len(past)-1].config).find(anywhere)
	s.unknown = maps.Clone(s.unknown)
	for _, at := range root.at(s.config).find(func(at place) bool { return at.isReadUnderReplace() }) {
		same := func(old place) bool {
			return old.address == at.address && old.identity == at.identity && at.label(old.value) == at.label(at.value)
		}
		if disturbed || at.has(supplied) || !slices.ContainsFunc(before, same) {
			delete(s.unknown, at.identity)
		}
	}
	return s
}

func (s *spec) isReadUnderReplace() bool {
	return s.name != "" && slices.ContainsFunc(s.parent.children, func(reader *spec) bool {
		return reader.has(reads) && reader.within(replaces) && reader.leader() == s
	})
}

func (a *author) draw(s *spec) any {
	switch {
	case s.has(computed, made), s.has(supplied) && !oneIn(a.r, 4), oneIn(a.r, 8), s.has(nullRule) && !s.has(writeOnly) && oneIn(a.r, 3):
		return nil
	case s.has(emptyIsNull) && oneIn(a.r, 5):
		return s.empty()
	}
	return a.drawPresent(s)
}

func (a *author) drawPresent(s *spec) any {
	switch {
	case s.has(writeOnly):
		a.secrets++
		return fmt.Sprint("secret", a.secrets)
	case s.shape == text:
		return pick(a.r, s.spelling().words...)
	case s.shape == object:
		attributes := entries{}
		for _, child := range s.children {
			attributes[child.name] = a.draw(child)
		}
		return attributes
	}
	collection := s.at(s.empty())
	for range pick(a.r, 0, 1, 1, 2, 2, 2, 2, 3) {
		collection.value = a.withNewElement(collection)
	}
	return collection.value
}

// withNewElement returns a collection with one more element, unless no name is left.
func (a *author) withNewElement(at place) any {
	names := at.keySpelling()
	switch {
	case at.shape == mapping:
	case at.isFlat():
		names = at.element.spelling()
	default:
		names = at.element.children[0].spelling()
	}
	free := slices.DeleteFunc(slices.Clone(names.words), func(word string) bool {
		return slices.Contains(at.labels(), "["+names.meaning(word)+"]")
	})
	if len(free) == 0 {
		return at.value
	}
	name, element := pick(a.r, free...), a.drawPresent(at.element)
	switch {
	case at.shape == mapping:
		return editEntries(orEmpty(at), func(m entries) { m[name] = element })
	case at.isFlat():
		element = name
	default:
		element.(entries)[nameAttribute] = name
	}
	elements := slices.Clone(orEmpty(at).([]any))
	return slices.Insert(elements, a.r.IntN(len(elements)+1), element)
}

// choose returns a random place that matches and that the user can set.
func (a *author) choose(match func(place) bool) (place, bool) {
	found := a.schema.at(a.config).find(func(at place) bool { return !at.isRoot() && !at.has(computed, made) && match(at) })
	if len(found) == 0 {
		return place{}, false
	}
	return pick(a.r, found...), true
}

// replace gives a random place that matches a new value.
func (a *author) replace(match func(place) bool, with func(place) any) bool {
	chosen, ok := a.choose(match)
	return ok && a.rewrite(func(at place) any {
		if at.address == chosen.address {
			return with(at)
		}
		return at.value
	})
}

func (a *author) rewrite(edit func(place) any) bool {
	before := fmt.Sprintf("%#v", a.config)
	a.config = a.schema.at(a.config).rewrite(edit)
	return fmt.Sprintf("%#v", a.config) != before
}

func (a *author) change() bool {
	return a.replace(func(at place) bool {
		isLabel := at.name == nameAttribute || (at.name == "" && at.parent.shape != mapping)
		return !isLabel && (at.shape == text || at.value == nil)
	}, func(at place) any { return a.drawPresent(at.spec) })
}

func (a *author) unset() bool {
	return a.replace(func(at place) bool {
		return at.name != "" && at.name != nameAttribute && at.value != nil && (at.isFlat() || oneIn(a.r, 3))
	}, func(place) any { return nil })
}

func (a *author) rotate() bool {
	return a.replace(having(writeOnly), func(at place) any { return a.drawPresent(at.spec) })
}

func (a *author) respell() bool {
	return a.rewrite(func(at place) any {
		if word, ok := at.value.(string); ok && word != "" {
			return at.spelling().vary(a.r, word)
		}
		if at.shape == mapping {
			return mapKeys(at.value, func(key string) string { return at.keySpelling().vary(a.r, key) })
		}
		return at.value
	})
}

func (a *author) reorder() bool {
	return a.replace(func(at place) bool { return at.shape == list && len(at.members()) > 1 }, func(at place) any {
		elements := at.value.([]any)
		cut := 1 + a.r.IntN(len(elements)-1)
		return slices.Concat(elements[cut:], elements[:cut])
	})
}

func (a *author) insert() bool {
	return a.replace(func(at place) bool { return at.element != nil }, a.withNewElement)
}

func (a *author) remove() bool {
	return a.replace(func(at place) bool { return at.element != nil && len(at.members()) > 0 }, func(at place) any {
		return at.without(a.r.IntN(len(at.members())))
	})
}

// swapNull spells out what null stands for, or the reverse.
func (a *author) swapNull() bool {
	return a.replace(func(at place) bool { return at.has(nullRule) && !at.has(writeOnly) }, func(at place) any {
		standIn := at.fallback()
		if at.has(emptyIsNull) && (!at.has(defaultsTo, lenient) || oneIn(a.r, 2)) {
			standIn = at.empty()
		}
		if at.value == nil {
			return standIn
		}
		return nullFor(at, standIn)
	})
}

// makeUnknown takes a value from another resource. The step's other edits decide
// whether it turns out unchanged, respelled or changed.
func (a *author) makeUnknown() bool {
	at, ok := a.choose(func(at place) bool {
		isWord := at.shape == text && at.value != nil
		return at.canBeUnknown() && (isWord || oneIn(a.r, 4))
	})
	if ok {
		a.unknown[at.identity] = true
	}
	return ok
}

// driftTarget returns a place of the last configuration at which a refresh can see a drift.
func (a *author) driftTarget(match func(place) bool) (place, bool) {
	if !refreshes(len(a.past)) || a.schema.holds(replacedBy) {
		return place{}, false
	}
	found := a.schema.at(a.past[len(a.past)-1].config).find(func(at place) bool {
		if at.has(merged) {
			at.value = defaultLabels(len(a.past) - 1)
		}
		leftToTheAPI := at.within(onlyConfigured) && (at.value == nil || at.shape == mapping || (at.block && len(at.members()) == 0))
		unseen := at.has(computed, writeOnly, notReturned, createOnly) || at.mergedInto() != nil
		return at.name != "" && !unseen && !leftToTheAPI && match(at)
	})
	if len(found) == 0 {
		return place{}, false
	}
	return pick(a.r, found...), true
}

func (a *author) driftValue() bool {
	at, ok := a.driftTarget(func(at place) bool { return at.shape == text && at.name != nameAttribute })
	if ok {
		a.drifts = append(a.drifts, drift{Identity: at.identity, Set: at.spelling().stray})
	}
	return ok
}

// driftElements removes an element, adds a stranger, or swaps one for the other.
func (a *author) driftElements() bool {
	at, ok := a.driftTarget(func(at place) bool { return at.element != nil })
	if !ok {
		return false
	}
	removes := len(at.members()) > 0 && !oneIn(a.r, 3)
	if removes {
		a.drifts = append(a.drifts, drift{Identity: pick(a.r, at.members()...).identity, Remove: true})
	}
	if !removes || oneIn(a.r, 2) {
		a.drifts = append(a.drifts, drift{Identity: at.identity, Add: a.drawPresent(at.element)})
	}
	return true
}

func (a *author) toggleSensitive() bool {
	if len(a.sensitive) > 0 && oneIn(a.r, 3) {
		clear(a.sensitive)
		return true
	}
	at, ok := a.choose(func(at place) bool { return !at.block && at.value != nil })
	if ok {
		a.sensitive[at.identity] = !a.sensitive[at.identity]
	}
	return ok
}

// reimport mostly uses a block, since each command is a process of its own.
func (a *author) reimport() bool {
	switch {
	case a.schema.holds(replacedBy): // A digest replaces for no drift and after no import, unlike RequiresReplace.
	case oneIn(a.r, 12):
		a.imports = importByCommand
	case a.can.ImportBlocks:
		a.imports = importByBlock
	}
	return a.imports != noImport
}

// toggleIgnored ignores an attribute, perhaps in each element of its collection, or
// stops ignoring. It never ignores a name, which would make two elements the same one.
func (a *author) toggleIgnored(indexed bool) bool {
	if slices.Contains(a.ignored, ignoreAll) || (len(a.ignored) > 0 && oneIn(a.r, 2)) {
		a.ignored = nil
		return true
	}
	chosen, ok := a.choose(func(at place) bool {
		holdsName := at.name == "" && at.shape == object && at.parent.shape == list
		addressable := at.setsAround() == 0 && at.name != nameAttribute && !holdsName
		return addressable && strings.Contains(at.address, "[") == indexed
	})
	if !ok {
		return false
	}
	inEach := chosen.name != "" && oneIn(a.r, 2)
	a.ignored = slices.Clone(a.ignored)
	for _, at := range a.schema.at(a.config).find(func(at place) bool { return at.spec == chosen.spec }) {
		if (inEach || at.address == chosen.address) && !slices.Contains(a.ignored, at.address) {
			a.ignored = append(a.ignored, at.address)
		}
	}
	return true
}

func (a *author) toggleIgnoreAll() bool {
	if slices.Contains(a.ignored, ignoreAll) {
		a.ignored = nil
	} else {
		a.ignored = []string{ignoreAll}
	}
	return true
}

// ignores reports whether ignore_changes names the place itself.
func (s step) ignores(at place) bool {
	if at.isRoot() {
		return slices.Contains(s.ignored, ignoreAll)
	}
	return slices.Contains(s.ignored, at.address)
}

// leadsToIgnored reports whether ignore_changes names something inside the place.
func (s step) leadsToIgnored(at place) bool {
	inside := func(address string) bool { return address != at.address && strings.HasPrefix(address, at.address) }
	return slices.ContainsFunc(s.ignored, inside)
}
