package explain

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A reason is a kind of difference. Each has its own declarations.
type reason int

const (
	// tooLarge is a difference for which the budget did not last.
	tooLarge reason = iota
	unexplained
	respelled
	rounded
	emptied
	defaulted
	unreturned
	reordered
	keysRespelled
	keysAdded
	elementsAdded
	// unasked is a value where none was written, for which no narrower rule has a place.
	unasked
	// typed is a string that its custom type accepts, and qualified one that other attributes complete.
	typed
	qualified
	// moved is a computed value that was planned from another element, or from none.
	moved
	// recomputed is a computed value that was planned to stay, and has changed.
	recomputed
	// stale is an answer to an update that still has the value from before it.
	stale
)

// A cause is one difference between what was planned and what we got.
type cause struct {
	node       *schematree.Node
	reason     reason
	wrote, got tftypes.Value
}

// explained reports whether some declaration would deal with each cause.
func explained(causes []cause) bool {
	return !slices.ContainsFunc(causes, func(c cause) bool { return c.reason == unexplained })
}

// causesOf returns the causes for which Terraform rejects a write.
func (s *search) causesOf(root *schematree.Node, write Write) (causes []cause) {
	s.write, s.chosen, s.stored = write, map[*schematree.Node]bool{}, map[*schematree.Node]map[string]bool{}
	for _, n := range root.Attributes {
		wrote, got := tfvalue.Child(write.Planned, n.Name), tfvalue.Child(write.Result, n.Name)
		s.budget = max(s.budget, reserve)
		// The declarations have run by now, so here only Terraform's own verdict counts.
		fine := s.accepted(n, wrote, got)
		if fine {
			continue
		}
		found := s.walk(n, wrote, got)
		if s.budget <= 0 {
			found = []cause{{n, tooLarge, wrote, got}}
		} else if found == nil { // The rules accept each part, and yet have not mended the whole.
			found = []cause{{n, unexplained, wrote, got}}
		}
		// A default would be the wrong cure for a removal that the API has not made.
		doubtful := slices.ContainsFunc(found, func(c cause) bool {
			return c.reason == unexplained || c.reason == elementsAdded || c.reason == unasked ||
				(c.reason == defaulted && c.wrote.IsNull())
		})
		if doubtful && s.updating() && tfvalue.Equal(tfvalue.Child(write.Prior, n.Name), got) {
			found = []cause{{n, stale, wrote, got}}
		}
		causes = append(causes, found...)
	}
	return causes
}

func (s *search) updating() bool { return tfvalue.Present(s.write.Prior) }

// walk returns the causes at n and below. It has none for what Terraform or the schema's rules accept.
func (s *search) walk(n *schematree.Node, wrote, got tftypes.Value) []cause {
	fine := s.accepted(n, wrote, got) || s.ruledSame(n, wrote, got)
	if fine {
		return nil
	}
	because := func(r reason) []cause { return []cause{{n, r, wrote, got}} }
	affordable := s.spend(1 + tfvalue.Size(wrote))
	if !affordable || !got.IsKnown() { // Terraform takes no unknown value as a result, and no rule changes that.
		return because(unexplained)
	}
	causes := s.differences(n, wrote, got)
	// Terraform holds a provider to each value that it plans as known. Where the provider has
	// chosen that value itself, and no spelling explains the difference, the plan is at fault.
	keptOpen := slices.ContainsFunc(causes, func(c cause) bool {
		return slices.Contains([]reason{unexplained, defaulted, elementsAdded, unasked}, c.reason)
	})
	switch {
	case !keptOpen || !s.updating() || !s.chosenByProvider(n):
		return causes
	// The framework gives a plan modifier the stored element at the same index, whichever that is.
	case n.Parent.Parent != nil && (wrote.IsNull() || s.wasStored(n, got)):
		return because(moved)
	}
	return because(recomputed)
}

// ruledSame reports whether the schema's own rules accept got. They leave an element as
// the API spelled it if any part of it differs, and only that part needs explaining.
func (s *search) ruledSame(n *schematree.Node, wrote, got tftypes.Value) bool {
	if s.write.Same == nil || s.budget <= 0 {
		return false
	}
	n.Visit(wrote, func(_ *schematree.Node, part tftypes.Value) {
		s.budget--
		if part.Type().Is(tfvalue.StringType) {
			s.budget -= len(tfvalue.String(part)) / bytesPerUnit
		}
	})
	return s.budget > 0 && s.write.Same(n, wrote, got)
}

// differences gives the reason for two values that differ, or goes on into their parts.
// The first case that applies decides, so the narrower reasons come first.
func (s *search) differences(n *schematree.Node, wrote, got tftypes.Value) []cause {
	because := func(r reason) []cause { return []cause{{n, r, wrote, got}} }
	// The parts of a dynamic value or a tuple have no place for a rule about structure.
	shapeless := n.Raw.Is(tfvalue.DynamicType) || n.Raw.Is(tftypes.Tuple{})
	_, isObject := wrote.Type().(tftypes.Object)
	dynamic := n.Raw.Is(tfvalue.DynamicType)
	switch {
	case n.Raw.Is(tftypes.Map{}) && len(valuedKeys(wrote))+len(valuedKeys(got)) == 0:
		return because(emptied)
	case dynamic && wrote.IsNull() && !n.Computed:
		return because(unasked)
	case wrote.IsNull() || got.IsNull():
		if shapeless {
			return because(unexplained)
		}
		return s.againstNull(n, wrote, got)
	case !tfvalue.SameKind(wrote, got):
		return because(unexplained)
	case n.Kind == schematree.Block && !isObject && tfvalue.Size(wrote)+tfvalue.Size(got) == 1 && oneEmptyBlock(wrote, got):
		return because(emptied)
	case n.Kind == schematree.Block && !isObject && tfvalue.Size(wrote) == 0:
		return because(unasked)
	case empty(got) && !isObject && !shapeless && n.Name != "":
		return because(unreturned)
	case wrote.Type().Is(tfvalue.StringType) && !n.Raw.Is(tftypes.Tuple{}):
		return because(s.respelling(n, wrote, got))
	case wrote.Type().Is(tfvalue.NumberType) && !n.Raw.Is(tftypes.Tuple{}):
		if numberRule(because(rounded)) != nil {
			return because(rounded)
		}
	case tfvalue.Primitive(wrote):
	case isObject, shapeless:
		if tfvalue.Size(wrote) == tfvalue.Size(got) {
			return s.inPlace(n, wrote, got)
		}
		if dynamic && tfvalue.Entries(wrote) != nil && tfvalue.Size(wrote) < tfvalue.Size(got) {
			return append(s.inPlace(n, wrote, got), because(unasked)...)
		}
	case wrote.Type().Is(tftypes.Map{}):
		return s.entries(n, wrote, got)
	case tfvalue.Size(wrote) > 0 && tfvalue.Size(wrote) <= tfvalue.Size(got):
		return s.elements(n, wrote, got)
	}
	return because(unexplained)
}

// respelling gives the reason for two strings that differ.
func (s *search) respelling(n *schematree.Node, wrote, got tftypes.Value) reason {
	switch {
	case sameByType(n, wrote, got):
		return typed
	case s.textRule(textPair{tfvalue.String(wrote), tfvalue.String(got)}) != nil:
		return respelled
	case s.template(n, wrote, got) != "":
		return qualified
	}
	return unexplained
}

// valuedKeys returns the keys of a map's entries that are not null.
func valuedKeys(v tftypes.Value) []string {
	entries := tfvalue.Entries(v)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(key string) bool { return entries[key].IsNull() })
}

// oneEmptyBlock is for two lists or sets with one block between them. Terraform tells no block from an empty one.
func oneEmptyBlock(wrote, got tftypes.Value) bool {
	return empty(slices.Concat(tfvalue.Elements(wrote), tfvalue.Elements(got))[0])
}

// inPlace compares the parts that have the same name or index.
func (s *search) inPlace(n *schematree.Node, wrote, got tftypes.Value) (causes []cause) {
	for slot, part := range tfvalue.Parts(wrote) {
		causes = append(causes, s.walk(n.Below(slot), part, tfvalue.Part(got, slot))...)
	}
	return causes
}

// againstNull explains two values of which one is null. To Terraform null is a value like any
// other, and differs from "", false and an empty list. Few APIs keep those apart.
func (s *search) againstNull(n *schematree.Node, wrote, got tftypes.Value) []cause {
	found, other := cause{n, defaulted, wrote, got}, wrote
	if wrote.IsNull() {
		other = got
	}
	switch {
	case empty(other):
		found.reason = emptied
		causes := []cause{found}
		for slot, part := range tfvalue.Parts(other) { // An object counts as empty once its attributes do.
			if child := n.Below(slot); tfvalue.Present(part) && child.Kind != schematree.Block {
				causes = append(causes, s.againstNull(child, tfvalue.Null(part.Type()), part)...)
			}
		}
		return causes
	case n.Name == "":
		found.reason = unexplained
	case wrote.IsNull() && n.Raw.Is(tftypes.Map{}):
		found.reason = keysAdded
	case got.IsNull() && !zero(wrote):
		found.reason = unreturned
	}
	return []cause{found}
}

// entries explains two maps. Terraform wants the very same keys, so each that is lost must
// have come back in another spelling. Any other new key is the API's own.
func (s *search) entries(n *schematree.Node, wrote, got tftypes.Value) (causes []cause) {
	own, answered := tfvalue.Entries(wrote), tfvalue.Entries(got)
	var lost, added []tftypes.Value
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if other, found := answered[key]; found {
			causes = append(causes, s.walk(n.Element, own[key], other)...)
		} else if own[key].IsNull() {
			causes = append(causes, cause{n, emptied, wrote, got})
		} else {
			lost = append(lost, tftypes.NewValue(tfvalue.StringType, key))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(answered)) {
		if _, found := own[key]; !found && answered[key].IsNull() {
			causes = append(causes, cause{n, emptied, wrote, got})
		} else if !found {
			added = append(added, tftypes.NewValue(tfvalue.StringType, key))
		}
	}
	pairs := s.pair(&schematree.Node{}, lost, added, func(i, j int) bool {
		return s.textRule(textPair{tfvalue.String(lost[i]), tfvalue.String(added[j])}) != nil
	})
	if len(pairs.FreeLefts()) > 0 {
		return []cause{{n, unexplained, wrote, got}}
	}
	for i, j := range pairs.RightOf {
		causes = append(causes, cause{n, keysRespelled, lost[i], added[j]})
		causes = append(causes, s.walk(n.Element, own[tfvalue.String(lost[i])], answered[tfvalue.String(added[j])])...)
	}
	if len(added) > len(lost) {
		causes = append(causes, cause{n, keysAdded, wrote, got})
	}
	return causes
}

// chosenByProvider reports whether the provider has planned the value at n by itself.
func (s *search) chosenByProvider(n *schematree.Node) bool {
	chosen, known := s.chosen[n]
	if !known {
		chosen = n.Computed && n.Default() == nil && len(valuesAt(n, s.write.Config)) == 0
		s.chosen[n] = chosen
	}
	return chosen
}

// wasStored reports whether the prior state has v at n, in any element.
func (s *search) wasStored(n *schematree.Node, v tftypes.Value) bool {
	if s.stored[n] == nil {
		s.stored[n] = map[string]bool{}
		for _, value := range valuesAt(n, s.write.Prior) {
			s.stored[n][tfvalue.Key(value)] = true
		}
	}
	return s.stored[n][tfvalue.Key(v)]
}
