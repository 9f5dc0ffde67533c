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
	// unexplained is a difference that no declaration would accept.
	unexplained
	// respelled is a string that a rule of package equiv accepts, and rounded a number that has lost
	// digits.
	respelled
	rounded
	// emptied is null against an empty value, and defaulted null against any other that the API stands
	// for.
	emptied
	defaulted
	// unreturned is a value for which the answer has nothing.
	unreturned
	// reordered is a list with the same elements in another order.
	reordered
	// keysRespelled is a map's key that a rule of package equiv accepts. Its cause has the two keys.
	keysRespelled
	// keysAdded and elementsAdded are a collection that has all that was written, and more.
	keysAdded
	elementsAdded
	// unasked is a value where none was written, for which no narrower rule has a place.
	unasked
	// typed is a string that its custom type accepts, and qualified one that other attributes complete.
	typed
	qualified
	// outgrown is a value that was only for the object's creation, and that a read no longer has.
	outgrown
	// The reasons from here on are about the plan or the write, and not about the spelling of the answer.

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
	// in is the answer that has shown it.
	in *answer
	// added has the elements or the keys that the API has added.
	added []tftypes.Value
}

// because returns one cause in the answer that is being walked.
func (s *search) because(n *schematree.Node, r reason, wrote, got tftypes.Value, added ...tftypes.Value) []cause {
	return []cause{{n, r, wrote, got, s.answer, added}}
}

// texts returns the two sides of a cause that is about strings.
func (c cause) texts() textPair {
	return textPair{tfvalue.String(c.wrote), tfvalue.String(c.got), reachedFrom(c.node).Name}
}

// explained reports whether some declaration would deal with each cause.
func explained(causes []cause) bool {
	return !slices.ContainsFunc(causes, func(c cause) bool { return c.reason == unexplained })
}

// causesOf returns the causes for which Terraform rejects an answer.
func (s *search) causesOf(root *schematree.Node, a *answer) (causes []cause) {
	s.answer = a
	askedRules := a.Same != nil
	for _, n := range root.Attributes {
		if !a.suspects(n) {
			continue
		}
		wrote, got := tfvalue.Child(a.Planned, n.Name), tfvalue.Child(a.Result, n.Name)
		s.budget = max(s.budget, s.allowed.reserve)
		// The declarations have run by now, so here only Terraform's own verdict counts.
		fine := s.accepted(n, wrote, got)
		if fine {
			continue
		}
		// Binding the engine is left until something is rejected, which is seldom.
		if !askedRules {
			askedRules, a.Same = true, a.ownVerdicts(root)
		}
		found := s.walk(n, wrote, got)
		if s.budget <= 0 {
			found = s.because(n, tooLarge, wrote, got)
		} else if found == nil { // The rules accept each part, and yet have not mended the whole.
			found = s.because(n, unexplained, wrote, got)
		}
		a.markStale(n, found)
		causes = append(causes, found...)
	}
	return causes
}

// walk returns the causes at n and below. It has none for what Terraform or the schema's rules accept.
func (s *search) walk(n *schematree.Node, wrote, got tftypes.Value) []cause {
	fine := s.accepted(n, wrote, got) || s.ruledSame(n, wrote, got)
	if fine {
		return nil
	}
	because := func(r reason) []cause { return s.because(n, r, wrote, got) }
	affordable := s.spend(1 + tfvalue.Size(wrote))
	if !affordable || !got.IsKnown() { // Terraform takes no unknown value as a result, and no rule changes that.
		return because(unexplained)
	}
	causes := s.differences(n, wrote, got)
	if s.answer.read && !explained(causes) && onlyForCreation(n) {
		return because(outgrown)
	}
	// Terraform holds a provider to each value that it plans as known. Where the provider has
	// chosen that value itself, and no spelling explains the difference, the plan is at fault.
	keptOpen := slices.ContainsFunc(causes, func(c cause) bool {
		return slices.Contains([]reason{unexplained, defaulted, elementsAdded, unasked}, c.reason)
	})
	switch {
	case !keptOpen || !s.answer.updating() || !s.answer.chosenByProvider(n):
		return causes
	// The framework gives a plan modifier the stored element at the same index, whichever that is.
	case n.Parent.Parent != nil && (wrote.IsNull() || s.answer.wasStored(n, got)):
		return because(moved)
	}
	return because(recomputed)
}

// ruledSame reports whether the schema's own rules accept got. They leave an element as
// the API spelled it if any part of it differs, and only that part needs explaining.
func (s *search) ruledSame(n *schematree.Node, wrote, got tftypes.Value) bool {
	if s.answer.Same == nil || s.budget <= 0 {
		return false
	}
	// The engine does not know of the budget, so its work is paid for first.
	n.Visit(wrote, func(_ *schematree.Node, part tftypes.Value) {
		s.budget--
		if part.Type().Is(tfvalue.StringType) {
			s.budget -= len(tfvalue.String(part)) / bytesPerUnit
		}
	})
	return s.budget > 0 && s.answer.Same(n, wrote, got)
}

// differences gives the reason for two values that differ, or goes on into their parts.
// The first case that applies decides, so the narrower reasons come first.
func (s *search) differences(n *schematree.Node, wrote, got tftypes.Value) []cause {
	because := func(r reason) []cause { return s.because(n, r, wrote, got) }
	switch {
	// A null entry counts as none, so a map that has only those is empty.
	case n.Raw.Is(tftypes.Map{}) && len(valuedKeys(wrote))+len(valuedKeys(got)) == 0:
		return because(emptied)
	case wrote.IsNull() || got.IsNull():
		return s.againstNull(n, wrote, got)
	// A dynamic value may come back with another type, which no rule converts.
	case !tfvalue.SameKind(wrote, got):
		return because(unexplained)
	case tfvalue.Primitive(wrote):
		return s.primitives(n, wrote, got)
	case n.Raw.Is(tfvalue.DynamicType) || n.Raw.Is(tftypes.Tuple{}):
		return s.shapeless(n, wrote, got)
	case wrote.Type().Is(tftypes.Object{}):
		return s.inPlace(n, wrote, got)
	case n.Kind == schematree.Block && tfvalue.Size(wrote)+tfvalue.Size(got) == 1 && oneEmptyBlock(wrote, got):
		return because(emptied)
	// A block cannot be Computed, nor have a default. Only OnlyConfigured drops one that the API makes.
	case n.Kind == schematree.Block && tfvalue.Size(wrote) == 0:
		return because(unasked)
	// NotReturned goes on an attribute. An element that comes back empty has no place for it.
	case empty(got) && n.Name != "":
		return because(unreturned)
	case wrote.Type().Is(tftypes.Map{}):
		return s.entries(n, wrote, got)
	// No rule accepts that an element is lost.
	case tfvalue.Size(wrote) <= tfvalue.Size(got):
		return s.elements(n, wrote, got)
	}
	return because(unexplained)
}

// shapeless explains a dynamic value or a tuple, whose parts have no place for a rule about structure.
func (s *search) shapeless(n *schematree.Node, wrote, got tftypes.Value) []cause {
	keyed := n.Raw.Is(tfvalue.DynamicType) && tfvalue.Entries(wrote) != nil
	switch {
	case tfvalue.Size(wrote) == tfvalue.Size(got):
		return s.inPlace(n, wrote, got)
	case keyed && tfvalue.Size(wrote) < tfvalue.Size(got):
		return append(s.inPlace(n, wrote, got), s.because(n, unasked, wrote, got)...)
	}
	return s.because(n, unexplained, wrote, got)
}

// primitives gives the reason for two strings, numbers or bools that differ.
func (s *search) primitives(n *schematree.Node, wrote, got tftypes.Value) []cause {
	found := s.because(n, unexplained, wrote, got)
	c := &found[0]
	attribute := n.Name != "" && !n.Raw.Is(tfvalue.DynamicType)
	switch {
	// No declaration reaches into a tuple.
	case n.Raw.Is(tftypes.Tuple{}):
	case wrote.Type().Is(tfvalue.NumberType) && numberRule(found) != nil:
		c.reason = rounded
	case !wrote.Type().Is(tfvalue.StringType):
	// The author has said already what counts as the same, and only the framework has not asked.
	case sameByType(n, wrote, got):
		c.reason = typed
	// Qualified knows which prefix is right, where a rule for text takes any.
	case c.template() != "":
		c.reason = qualified
	case s.textRule(c.texts()) != nil, s.completerOf(*c) != nil:
		c.reason = respelled
	case attribute && empty(got):
		c.reason = unreturned
	// An API that takes "" for no value answers it with its default.
	case attribute && empty(wrote) && !s.answer.read:
		return append(s.because(n, emptied, wrote, got), s.because(n, defaulted, wrote, got)...)
	}
	return found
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
	because := func(r reason) []cause { return s.because(n, r, wrote, got) }
	other := wrote
	if wrote.IsNull() {
		other = got
	}
	dynamic := n.Raw.Is(tfvalue.DynamicType)
	switch {
	case dynamic && wrote.IsNull() && !n.Computed:
		return because(unasked)
	// A rule on a dynamic value sees only its top against null.
	case n.Raw.Is(tftypes.Tuple{}), dynamic && (wrote.IsNull() || !s.answer.isWhole(n, wrote)):
		return because(unexplained)
	case empty(other):
		causes := because(emptied)
		for slot, part := range tfvalue.Parts(other) { // An object counts as empty once its attributes do.
			child := n.Below(slot)
			if tfvalue.Present(part) && child.Kind != schematree.Block && !dynamic {
				causes = append(causes, s.againstNull(child, tfvalue.Null(part.Type()), part)...)
			}
		}
		return causes
	case n.Name == "":
		return because(unexplained)
	// The keys that an API adds to no map, it adds to any. DefaultsTo would mend only this answer.
	case wrote.IsNull() && n.Raw.Is(tftypes.Map{}):
		return s.entries(n, wrote, got)
	// Many APIs leave out false, 0 and their own default, and return any other value. To say that of a secret
	// would be to tell it.
	case got.IsNull() && (n.Secret() || (!blank(wrote) && !tfvalue.Equal(wrote, s.answer.Defaults(n)))):
		return because(unreturned)
	}
	return because(defaulted)
}

// entries explains two maps. Terraform wants the very same keys, so each that is lost must
// have come back in another spelling. Any other new key is the API's own.
func (s *search) entries(n *schematree.Node, wrote, got tftypes.Value) (causes []cause) {
	own, answered := tfvalue.Entries(wrote), tfvalue.Entries(got)
	var lost, added []tftypes.Value
	for _, key := range slices.Sorted(maps.Keys(own)) {
		other, found := answered[key]
		switch {
		case found:
			causes = append(causes, s.walk(n.Element, own[key], other)...)
		case own[key].IsNull():
			causes = append(causes, s.because(n, emptied, wrote, got)...)
		default:
			lost = append(lost, tftypes.NewValue(tfvalue.StringType, key))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(answered)) {
		_, found := own[key]
		if !found && answered[key].IsNull() {
			causes = append(causes, s.because(n, emptied, wrote, got)...)
		} else if !found {
			added = append(added, tftypes.NewValue(tfvalue.StringType, key))
		}
	}
	// Keys are paired as the elements of a set of strings are.
	pairs := s.pair(&schematree.Node{}, lost, added, func(i, j int) bool {
		return s.textRule(textPair{tfvalue.String(lost[i]), tfvalue.String(added[j]), reachedFrom(n).Name}) != nil
	})
	if len(pairs.FreeLefts()) > 0 {
		return s.because(n, unexplained, wrote, got)
	}
	for i, j := range pairs.RightOf {
		causes = append(causes, s.because(n, keysRespelled, lost[i], added[j])...)
		causes = append(causes, s.walk(n.Element, own[tfvalue.String(lost[i])], answered[tfvalue.String(added[j])])...)
	}
	if len(added) > len(lost) {
		causes = append(causes, s.because(n, keysAdded, wrote, got, pick(added, pairs.FreeRights())...)...)
	}
	return causes
}
