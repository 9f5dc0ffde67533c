package attributerules

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Values are what encoding/json decodes to, in the configuration and in the API alike.

type entries = map[string]any

// theDefault is both the schema's default and the API's.
const theDefault = "auto"

// element returns the spec of s's elements, or of its entries.
func (s *spec) element() *spec {
	if s.children == nil {
		return &spec{shape: text, fold: s.fold}
	}
	return &spec{shape: oneObject, block: s.block, children: s.children}
}

// draw returns a configured value.
func (s *spec) draw(r *rand.Rand) any {
	omitted := s.shape == serverSet || oneIn(r, 5) || s.shape == defaulted && oneIn(r, 2)
	switch {
	case omitted:
		return nil
	case s.shape == defaulted && oneIn(r, 2):
		return theDefault
	case s.emptyIsNull && oneIn(r, 5):
		return s.zero()
	}
	return s.drawNamed(r, pick(r, "x", "y", "z"))
}

func (s *spec) drawNamed(r *rand.Rand, name string) any {
	switch s.shape {
	case text, settable, defaulted, learned:
		return name
	case oneObject:
		object := entries{"name": name}
		for _, child := range s.children[1:] {
			object[child.name] = child.draw(r)
		}
		return object
	}
	elements, byKey := []any{}, entries{}
	for _, i := range r.Perm(4)[:pick(r, 0, 1, 2, 2, 3)] {
		name := "pqrs"[i : i+1]
		byKey[name] = s.element().drawNamed(r, name)
		elements = append(elements, byKey[name])
	}
	if s.isMap() {
		return byKey
	}
	return elements
}

func (s *spec) zero() any {
	switch {
	case s.shape == text:
		return ""
	case s.isMap():
		return entries{}
	}
	return []any{}
}

// rewrite returns a copy of v in which edit has replaced each part, innermost first.
func (s *spec) rewrite(v any, edit func(*spec, any) any) any {
	switch v := v.(type) {
	case []any:
		elements := make([]any, len(v))
		for i, element := range v {
			elements[i] = s.element().rewrite(element, edit)
		}
		return edit(s, elements)
	case entries:
		parts := maps.Clone(v)
		if s.isMap() {
			for _, key := range slices.Sorted(maps.Keys(v)) {
				parts[key] = s.element().rewrite(v[key], edit)
			}
			return edit(s, parts)
		}
		for _, child := range s.children {
			parts[child.name] = child.rewrite(v[child.name], edit)
		}
		return edit(s, parts)
	}
	return edit(s, v)
}

// recase changes the letter case of a string or of a map's keys, if it means nothing.
func (s *spec) recase(v any, to func(string) string) any {
	if word, ok := v.(string); ok && s.fold {
		return to(word)
	}
	if parts, ok := v.(entries); ok && s.fold && s.isMap() {
		recased := entries{}
		for key, part := range parts {
			recased[to(key)] = part
		}
		return recased
	}
	return v
}

func (s *spec) isZero(v any) bool { return s.emptyIsNull && fmt.Sprint(v) == fmt.Sprint(s.zero()) }

// answer is what the API makes of a part. Its ids are taken from the element's name.
func answer(s *spec, v any) any {
	switch {
	case v == nil && (s.shape == settable || s.shape == learned):
		v = theDefault
	case v == nil && s.emptyIsNull:
		return s.zero()
	case s.isZero(v):
		return nil
	}
	if elements, ok := v.([]any); ok && s.reorders() {
		slices.Reverse(elements)
	}
	for _, child := range s.children {
		if object, ok := v.(entries); ok && s.shape == oneObject && child.shape == serverSet {
			object[child.name] = strings.ToLower(fmt.Sprint("id-", object["name"]))
		}
	}
	return s.recase(v, strings.ToUpper)
}

// respell returns an edit that leaves the meaning alone.
func respell(r *rand.Rand) func(*spec, any) any {
	order, nulls := oneIn(r, 2), oneIn(r, 3)
	return func(s *spec, v any) any {
		if elements, ok := v.([]any); ok && s.reorders() && order {
			r.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
		}
		if nulls && s.emptyIsNull && (v == nil || s.isZero(v)) {
			return pick(r, nil, s.zero())
		}
		return s.recase(v, pick(r, strings.ToUpper, strings.ToLower))
	}
}

// redraw returns an edit that now and then changes an attribute. It never unsets
// one that is optional and computed, which asks for no change.
func redraw(r *rand.Rand) func(*spec, any) any {
	return func(s *spec, v any) any {
		if s.name != "a" && s.name != "b" && s.name != "d" || s.shape == serverSet || !oneIn(r, 8) {
			return v
		}
		return s.draw(r)
	}
}

// meaning is the slow and obvious form that values share when they mean the same.
// It leaves out what is optional and computed, whose removal asks for nothing.
func (s *spec) meaning(v any) string {
	return fmt.Sprint(s.rewrite(v, func(s *spec, v any) any {
		switch {
		case s.shape == serverSet, s.shape == settable, s.isZero(v), s.block && fmt.Sprint(v) == "[]":
			return nil
		case v == nil && (s.shape == defaulted || s.shape == learned):
			return theDefault
		}
		if elements, ok := v.([]any); ok && s.reorders() {
			slices.SortFunc(elements, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		}
		if object, ok := v.(entries); ok {
			delete(object, "id")
			delete(object, "etag")
		}
		return s.recase(v, strings.ToLower)
	}))
}

// body returns the HCL for an object's parts. Each string for which unknown says so is [later].
func (s *spec) body(object entries, unknown func() bool) string {
	var lines []string
	for _, child := range s.children {
		switch part := object[child.name]; {
		case part == nil:
		case !child.block:
			lines = append(lines, child.name+" = "+child.expression(part, unknown))
		default:
			elements, ok := part.([]any)
			if !ok {
				elements = []any{part}
			}
			for _, element := range elements {
				lines = append(lines, child.name+" {\n"+child.body(element.(entries), unknown)+"\n}")
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (s *spec) expression(v any, unknown func() bool) string {
	var parts []string
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			parts = append(parts, s.element().expression(element, unknown))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case entries:
		if !s.isMap() {
			return "{\n" + s.body(v, unknown) + "\n}"
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, key+" = "+s.element().expression(v[key], unknown))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if unknown() {
		return later(v.(string))
	}
	return strconv.Quote(v.(string))
}
