package differential

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Values are what encoding/json decodes to, in the configuration, in state and in
// the API alike, but with numbers as text. None is changed in place.

type entries = map[string]any

// place is one value in a resource.
type place struct {
	*spec
	value any
	// address is as HCL writes it, with indexes and keys as they stand.
	address string
	// identity is like address, but survives a reorder and a respelling.
	identity string
	// around is the object that holds an attribute.
	around entries
}

func (s *spec) at(value any) place { return place{spec: s, value: value} }

func (at place) child(child *spec) place {
	dot := "."
	if at.address == "" {
		dot = ""
	}
	value := at.value.(entries)[child.name]
	return place{child, value, at.address + dot + child.name, at.identity + dot + child.name, at.value.(entries)}
}

// leaderPlace returns the sibling that a rule on the place reads.
func (at place) leaderPlace() place { return at.parent.at(at.around).child(at.leader()) }

// read returns what the API takes the leader to say, which is nothing for null.
func (at place) read() string {
	leader := at.leaderPlace()
	switch {
	case leader.has(copies):
		return cmp.Or(leader.read(), "p")
	case leader.has(settable, defaulted):
		return leader.label(orDefault(leader))
	}
	return leader.label(leader.value)
}

// topLevel returns the name of the resource's attribute or block that an address or identity starts with.
func topLevel(address string) string {
	if i := strings.IndexAny(address, ".["); i >= 0 {
		return address[:i]
	}
	return address
}

// members returns the elements of a collection; those of a map in the order of their keys.
func (at place) members() (members []place) {
	add := func(value any, index, label string) {
		address, identity := at.address+"["+index+"]", at.identity+"["+label+"]"
		members = append(members, place{at.element, value, address, identity, nil})
	}
	switch value := at.value.(type) {
	case []any:
		for i, element := range value {
			add(element, fmt.Sprint(i), at.element.label(element))
		}
	case entries:
		for _, key := range sortedKeys(value) {
			add(value[key], fmt.Sprintf("%q", compose(key)), at.keySpelling().meaning(key))
		}
	}
	return members
}

// without returns a collection without one of its members.
func (at place) without(i int) any {
	if elements, ok := at.value.([]any); ok {
		return slices.Delete(slices.Clone(elements), i, i+1)
	}
	return editEntries(at.value, func(m entries) { delete(m, sortedKeys(m)[i]) })
}

// withoutMember returns the value without the element of that identity, if it has one.
func (at place) withoutMember(identity string) any {
	if at.element == nil {
		return at.value
	}
	if i := slices.IndexFunc(at.members(), func(member place) bool { return member.identity == identity }); i >= 0 {
		return at.without(i)
	}
	return at.value
}

// label says which element of a list or set a value is.
func (s *spec) label(value any) string {
	if attributes, ok := value.(entries); ok {
		return s.children[0].label(attributes[nameAttribute])
	}
	word, ok := value.(string)
	if !ok {
		return ""
	}
	return s.spelling().meaning(word)
}

// rewrite returns a copy of the value in which edit has replaced each part, outermost first.
func (at place) rewrite(edit func(place) any) any {
	at.value = edit(at)
	switch value := at.value.(type) {
	case []any:
		elements := make([]any, len(value))
		for i, member := range at.members() {
			elements[i] = member.rewrite(edit)
		}
		return elements
	case entries:
		parts := entries{}
		maps.Copy(parts, value)
		for _, child := range at.children {
			parts[child.name] = at.child(child).rewrite(edit)
		}
		if at.shape == mapping {
			keys := sortedKeys(value)
			for i, member := range at.members() {
				parts[keys[i]] = member.rewrite(edit)
			}
		}
		return parts
	}
	return at.value
}

// find returns the places in the value, itself included, that match.
func (at place) find(match func(place) bool) (found []place) {
	at.rewrite(func(part place) any {
		if match(part) {
			found = append(found, part)
		}
		return part.value
	})
	return found
}

// byIdentity returns the values of the places that match, unless they are null.
func (at place) byIdentity(match func(place) bool) entries {
	values := entries{}
	for _, part := range at.find(match) {
		if part.value != nil {
			values[part.identity] = part.value
		}
	}
	return values
}

func anywhere(place) bool { return true }

func having(tags ...tag) func(place) bool { return func(at place) bool { return at.has(tags...) } }

// facts returns, by identity, all that a value at this place says. Two values mean
// the same if their facts are equal. It leaves out what skip matches, what only the
// API sets, and write-only values.
func (at place) facts(value any, skip func(place) bool) map[string]string {
	return at.gather(value, skip, false)
}

// sureFacts is facts as a plan can know them. It keeps the differences that only the API
// could call meaningless, which must therefore be sent.
func (at place) sureFacts(value any) map[string]string { return at.gather(value, nil, true) }

func (at place) gather(value any, skip func(place) bool, surely bool) map[string]string {
	facts := map[string]string{}
	at.value = value
	at.rewrite(func(part place) any {
		skipped := skip != nil && skip(part)
		if skipped || part.has(computed, writeOnly) || part.mergedInto() != nil {
			return nil
		}
		for _, t := range part.traits {
			if t.mean != nil && (!surely || !t.has(lenient)) {
				part.value = t.mean(part)
			}
		}
		noBlocks := part.block && part.element != nil && len(part.members()) == 0
		if part.value != nil && !noBlocks {
			facts[part.identity] = part.fact()
		}
		if word, ok := part.value.(string); ok && surely && part.isDoubtful() {
			facts[part.identity] += part.spelling().sure(compose(word))
		}
		return part.value
	})
	return facts
}

// isDoubtful reports whether a plan knows less of a word than the API. A single number under Tolerance
// keeps its stored value, but in a collection small steps would add up.
func (s *spec) isDoubtful() bool {
	return s.spelling().sure != nil && (s.spelling() != &roughNumbers || s.inCollection())
}

func (at place) fact() string {
	switch at.shape {
	case text:
		return fmt.Sprintf("%q", at.label(at.value))
	case object:
		return "an object"
	}
	labels := at.labels()
	if at.isUnordered() || at.shape == mapping {
		slices.Sort(labels)
	}
	if at.shape == set && at.isFlat() {
		labels = slices.Compact(labels)
	}
	return fmt.Sprint(labels)
}

func (at place) labels() (labels []string) {
	for _, member := range at.members() {
		labels = append(labels, member.identity[len(at.identity):])
	}
	return labels
}

func (s *spec) empty() any {
	switch s.shape {
	case text:
		return ""
	case list, set:
		return []any{}
	}
	return entries{}
}

// fallback is the default, be it the schema's or the API's.
func (s *spec) fallback() any {
	switch {
	case s.shape == text:
		return s.spelling().words[0]
	case !s.isFlat():
		return s.empty()
	case s.shape == mapping:
		return entries{s.keySpelling().words[0]: s.element.fallback()}
	}
	return []any{s.element.fallback()}
}

// editEntries returns an edited copy of a map, or null for null.
func editEntries(value any, edit func(entries)) any {
	original, ok := value.(entries)
	if !ok {
		return value
	}
	edited := maps.Clone(original)
	edit(edited)
	return edited
}

func mapKeys(value any, to func(string) string) any {
	return editEntries(value, func(edited entries) {
		clear(edited)
		for _, key := range sortedKeys(value.(entries)) {
			edited[to(key)] = value.(entries)[key]
		}
	})
}

// asWords returns a decoded value with its numbers as text.
func asWords(value any) any {
	switch value := value.(type) {
	case json.Number:
		return value.String()
	case float64:
		return formatNumber(value)
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = asWords(element)
		}
		return elements
	case entries:
		return editEntries(value, func(m entries) {
			for key, part := range m {
				m[key] = asWords(part)
			}
		})
	}
	return value
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
