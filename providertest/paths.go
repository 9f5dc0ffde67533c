package providertest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A step of a path leads to an attribute, to one element of a list, or to each element of a collection.
type step struct {
	to   *schematree.Node
	slot tfvalue.Slot
	each bool
}

var (
	pathForm = regexp.MustCompile(`^[\w-]+(\.[\w-]+|\[(\*|\d{1,9})\])*$`)
	stepForm = regexp.MustCompile(`([\w-]+)|\[(\*|\d+)\]`)
)

// stepsOf reads a path as this library's messages print it.
func stepsOf(root *schematree.Node, path string) (steps []step, err error) {
	if !pathForm.MatchString(path) {
		return nil, fmt.Errorf("%q is no path such as name, trigger.threshold or rules[*].port", path)
	}
	n := root
	for _, match := range stepForm.FindAllStringSubmatch(path, -1) {
		name, element := match[1], match[2]
		index, _ := strconv.Atoi(element)
		next := step{to: n.Element, slot: tfvalue.Nth(index), each: element == "*"}
		switch {
		case name != "" && n.Element != nil:
			return nil, fmt.Errorf("%s is a collection: write %[1]s[*] for its elements", n)
		case name != "":
			next = step{to: n.Attribute(name), slot: tfvalue.Named(name)}
		case n.Element == nil:
			return nil, fmt.Errorf("%s is no list, set or map", n)
		case !next.each && !n.Raw.Is(tftypes.List{}):
			return nil, fmt.Errorf("the elements of %s have no index: write %[1]s[*]", n)
		}
		if next.to == nil {
			return nil, fmt.Errorf("%s has no attribute %q", cmp.Or(n.String(), "the schema"), name)
		}
		steps, n = append(steps, next), next.to
	}
	return steps, nil
}

// An assignment is a value, and the steps that are left on the way to its place.
type assignment struct {
	steps []step
	value tftypes.Value
}

// assign returns a whole object with each of the values at its path.
func (c converter) assign(root *schematree.Node, object tftypes.Value, values Values) (tftypes.Value, error) {
	var errs []error
	var assignments []assignment
	// An asterisk sorts before a digit. So of two paths to one place, that with the index comes last, and wins.
	for _, path := range slices.Sorted(maps.Keys(values)) {
		steps, err := stepsOf(root, path)
		var value tftypes.Value
		if err == nil {
			value, err = c.value(steps[len(steps)-1].to, values[path])
		}
		if err == nil {
			assignments = append(assignments, assignment{steps, value})
		}
		errs = append(errs, err)
	}
	object, err := put(object, assignments)
	return object, errors.Join(append(errs, err)...)
}

// put returns whole with the assignments made. A parent gets its value before its parts do, so one Values can give both.
func put(whole tftypes.Value, assignments []assignment) (tftypes.Value, error) {
	var inside []assignment
	for _, a := range assignments {
		if len(a.steps) == 0 {
			whole = a.value
		} else {
			inside = append(inside, a)
		}
	}
	if len(inside) == 0 {
		return whole, nil
	}
	// A list grows by one element at a time, and has them all before [*] reaches each.
	byIndex := func(a, b assignment) int { return a.steps[0].slot.Index - b.steps[0].slot.Index }
	for _, a := range slices.SortedFunc(slices.Values(inside), byIndex) {
		var err error
		whole, err = withRoom(whole, a.steps[0])
		if err != nil {
			return whole, err
		}
	}
	var errs []error
	edited, _ := tfvalue.Rewrite(whole, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		var own []assignment
		for _, a := range inside {
			if a.steps[0].each || a.steps[0].slot == slot {
				own = append(own, assignment{a.steps[1:], a.value})
			}
		}
		part, err := put(part, own)
		errs = append(errs, err)
		return part, len(own) > 0
	})
	return edited, cmp.Or(errs...)
}

// withRoom returns whole such that it has a part for the step.
func withRoom(whole tftypes.Value, s step) (tftypes.Value, error) {
	n, size, fresh := s.to.Parent, tfvalue.Size(whole), tfvalue.Null(s.to.Raw)
	switch {
	case n.Element == nil && whole.IsNull():
		return hollow(n), nil
	case n.Element == nil, size > s.slot.Index:
		return whole, nil
	case size < s.slot.Index:
		return whole, fmt.Errorf("%s has no element %d: give the list in Base", n, s.slot.Index)
	case n.Raw.Is(tftypes.Map{}):
		return tftypes.NewValue(n.Raw, map[string]tftypes.Value{"key": fresh}), nil
	}
	return tftypes.NewValue(n.Raw, append(slices.Clone(tfvalue.Elements(whole)), fresh)), nil
}
