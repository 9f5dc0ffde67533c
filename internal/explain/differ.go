package explain

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// A differ collects the sightings in two decoded documents. Each method reports whether
// they explain all that differs at a path.
type differ struct {
	*search
	seen []sighting
}

// saw notes a quirk. It returns true, so that a case can note one and go on in one expression.
func (d *differ) saw(q quirk, path string) bool {
	d.seen = append(d.seen, sighting{quirk: q, path: path})
	return true
}

// values compares any two values. The first case that applies decides.
func (d *differ) values(path string, wrote, got any) bool {
	if !d.spend(2) {
		return false
	}
	wroteObject, wroteIsObject := wrote.(map[string]any)
	gotObject, gotIsObject := got.(map[string]any)
	wroteArray, wroteIsArray := wrote.([]any)
	gotArray, gotIsArray := got.([]any)
	switch {
	case wroteIsObject && gotIsObject:
		return d.objects(path, wroteObject, gotObject)
	case wroteIsArray && gotIsArray:
		return d.arrays(path, wroteArray, gotArray)
	case wrote == nil && got == nil:
		return true
	// Null against a value takes two options: one makes null the same as no key, and the other lets that
	// key come or go.
	case wrote == nil:
		return d.saw(nullAbsent, path) && d.added(path, got)
	case got == nil:
		return d.saw(nullAbsent, path) && d.dropped(path, wrote)
	// ListOfOne shows the other options the array, so their paths have a step for its elements.
	case wroteIsArray:
		return d.saw(listOfOne, path) && d.arrays(path, wroteArray, []any{got})
	case gotIsArray:
		return d.saw(listOfOne, path) && d.arrays(path, []any{wrote}, gotArray)
	case wroteIsObject || gotIsObject:
		return false
	}
	return wrote == got || d.scalars(path, wrote, got)
}

// scalars compares two strings, numbers or bools that differ.
func (d *differ) scalars(path string, wrote, got any) bool {
	p := textPair{wrote: scalarText(wrote), got: scalarText(got)}
	_, wroteString := wrote.(string)
	_, gotString := got.(string)
	switch {
	case wroteString != gotString:
		return (p.wrote == p.got || equiv.Number().Equal(p.wrote, p.got)) && d.saw(scalarsAsStrings, path)
	case wroteString:
		// Guesses that are worth a try on one value would explain away most edits of a document.
		inner := d.textRule(p)
		if inner == nil || (inner.wide && !strings.Contains(inner.code, "Masked") && !strings.Contains(inner.code, "Time")) {
			return false
		}
		d.seen = append(d.seen, sighting{quirk: stringRespelled, path: path, pair: p})
		return true
	// A whole number that changes is a count or an id, and a bool that changes is an edit.
	case !strings.Contains(p.wrote, "."):
		return false
	case equiv.Number(equiv.Float64()).Equal(p.wrote, p.got):
		return d.saw(float64At, path)
	}
	return equiv.Number(equiv.Float32()).Equal(p.wrote, p.got) && d.saw(float32At, path)
}

// scalarText returns a string's content, or the JSON of a number or a bool.
func scalarText(v any) string {
	switch v := v.(type) {
	case bool:
		return strconv.FormatBool(v)
	case json.Number:
		return v.String()
	}
	text, _ := v.(string)
	return text
}

// pointerEscapes makes a key one segment of a path, in which * would be a wildcard.
var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1", "*", "~2")

// objects compares two objects key by key, in sorted order, so that one answer always gives one line.
func (d *differ) objects(path string, wrote, got map[string]any) bool {
	// A key that seems lost may have come back in another form. Later options must spell it as that one does.
	for _, form := range []struct {
		quirk   quirk
		rewrite func(map[string]any) map[string]any
	}{{dottedKeys, nested}, {keysFolded, lowered}} {
		before := missing(wrote, got)
		if before == 0 || !d.spend(len(wrote)+len(got)) {
			break
		}
		newWrote, newGot := form.rewrite(wrote), form.rewrite(got)
		// A form counts only if it finds a partner for a key on each side.
		if missing(newWrote, newGot) < before && missing(newGot, newWrote) < missing(got, wrote) {
			wrote, got = newWrote, newGot
			d.saw(form.quirk, path)
		}
	}
	start, lost := len(d.seen), false
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, written := wrote[key]; !written {
			d.added(path+"/"+pointerEscapes.Replace(key), got[key])
		}
	}
	gained := slices.ContainsFunc(d.seen[start:], func(one sighting) bool { return one.quirk == keysAddedAt })
	for _, key := range slices.Sorted(maps.Keys(wrote)) {
		below := path + "/" + pointerEscapes.Replace(key)
		answer, returned := got[key]
		if returned && !d.values(below, wrote[key], answer) {
			return false
		}
		if !returned {
			d.dropped(below, wrote[key])
			// An API that hides a password often adds an id, so a secret's name does not count as lost.
			lost = lost || (d.seen[len(d.seen)-1].quirk == keysDropped && !isSecretName(key))
		}
	}
	// One key in place of another is an edit.
	return !gained || !lost
}

// isSecretName matches the keys that APIs take and never return.
var isSecretName = shapeOf(`(?i)passw|secret|token|credential|(api|private|access)_?key`)

// missing counts the keys of a that b lacks.
func missing(a, b map[string]any) (count int) {
	for key := range a {
		if _, found := b[key]; !found {
			count++
		}
	}
	return count
}

// lowered returns an object with its keys as Fold's key has them.
func lowered(object map[string]any) map[string]any {
	low := make(map[string]any, len(object))
	for key, value := range object {
		low[strings.ToLower(key)] = value
	}
	return low
}

// nested returns an object with {"a.b": 1} as {"a": {"b": 1}}, one level deep.
func nested(object map[string]any) map[string]any {
	result := make(map[string]any, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) { // So "a" comes before "a.b".
		head, rest, dotted := strings.Cut(key, ".")
		inner, isObject := object[key].(map[string]any)
		switch {
		case !dotted && isObject:
			// Dotted keys are added to it, and the document is compared again in other pairings.
			result[key] = maps.Clone(inner)
		case !dotted:
			result[key] = object[key]
		default:
			group, exists := result[head].(map[string]any)
			if !exists {
				group = map[string]any{}
			}
			group[rest], result[head] = object[key], group
		}
	}
	return result
}

// hollow reports whether v is "", [] or an object without keys.
func hollow(v any) bool {
	switch v := v.(type) {
	case map[string]any:
		return len(v) == 0
	case []any:
		return len(v) == 0
	}
	return v == ""
}

// absent notes a value that is as good as no key, and reports whether it is one.
func (d *differ) absent(path string, v any) bool {
	if v == nil {
		return d.saw(nullAbsent, path)
	}
	return hollow(v) && d.saw(emptyAbsent, path)
}

// added notes a key that only the answer has. Some option explains any such key.
func (d *differ) added(path string, got any) bool {
	return d.absent(path, got) || d.saw(keysAddedAt, path)
}

// dropped notes a key that the answer lacks. Some option explains any such key, and the callers refuse
// those that look like an edit.
func (d *differ) dropped(path string, wrote any) bool {
	// Go's omitempty, and protobuf's JSON, leave out false and 0.
	if wrote == false || wrote == json.Number("0") {
		d.seen = append(d.seen, sighting{quirk: defaultDropped, path: path, value: scalarText(wrote)})
		return true
	}
	return d.absent(path, wrote) || d.saw(keysDropped, path)
}

// arrays compares two arrays. No option lets an API add or drop an element, other than a repeat.
func (d *differ) arrays(path string, wrote, got []any) bool {
	// The same elements in another order are told first. Compared in place, they would show as keys that
	// are added to one element and dropped from the next.
	wroteKeys, gotKeys := d.texts(wrote), d.texts(got)
	if slices.Equal(wroteKeys, gotKeys) {
		return d.budget > 0
	}
	slices.Sort(wroteKeys)
	slices.Sort(gotKeys)
	switch {
	case slices.Equal(wroteKeys, gotKeys):
		return d.saw(arraysReordered, path)
	case len(wrote) > len(got):
		return slices.Equal(slices.Compact(wroteKeys), gotKeys) && d.saw(arraysAsSets, path)
	case len(wrote) < len(got):
		return false
	}
	// Each element takes the first that it fits, from its own index on.
	taken, moved := make([]bool, len(got)), false
	for i, element := range wrote {
		partner := d.partner(path+"/*", element, got, i, taken)
		if partner < 0 {
			return false
		}
		taken[partner], moved = true, moved || partner != i
	}
	return !moved || d.saw(arraysReordered, path)
}

// partner returns the index of an element of got that is free and that wrote fits, or -1.
func (d *differ) partner(path string, wrote any, got []any, from int, taken []bool) int {
	before := len(d.seen)
	for offset := range got {
		j := (from + offset) % len(got)
		if d.spend(1) && !taken[j] && d.values(path, wrote, got[j]) {
			return j
		}
		// What was seen in an element that is not the partner means nothing.
		d.seen = d.seen[:before]
		if d.budget <= 0 {
			break
		}
	}
	return -1
}

// texts returns each element as JSON, which has its keys sorted.
func (d *differ) texts(elements []any) (texts []string) {
	for _, element := range elements {
		if d.budget <= 0 {
			return nil
		}
		text, _ := json.Marshal(element) // It was decoded from JSON.
		d.spend(1 + len(text)/bytesPerUnit)
		texts = append(texts, string(text))
	}
	return texts
}
