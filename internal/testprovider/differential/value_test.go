package differential

import (
	"fmt"
	"maps"
	"slices"
)

// Values are what encoding/json decodes to, in the configuration, in state and in
// the API alike. None is changed in place.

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

// label says which element of a list or set a value is.
func (s *spec) label(value any) string {
	if attributes, ok := value.(entries); ok {
		return s.children[0].label(attributes[nameAttribute])
	}
	word, _ := value.(string)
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
	facts := map[string]string{}
	at.value = value
	at.rewrite(func(part place) any {
		skipped := skip != nil && skip(part)
		if skipped || part.has(computed, writeOnly) {
			return nil
		}
		for _, t := range part.traits {
			if t.mean != nil {
				part.value = t.mean(part)
			}
		}
		noBlocks := part.block && part.element != nil && len(part.members()) == 0
		if part.value != nil && !noBlocks {
			facts[part.identity] = part.fact()
		}
		return part.value
	})
	return facts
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

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
