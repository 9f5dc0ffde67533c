package rules

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/matching"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A spot is a node with the two values that are compared there. The spots below it are made when
// they are first needed, and are then kept. So two elements are never paired or compared twice.
type spot struct {
	*node
	*sides
	parent *spot
	// slot is where want lies in the parent's want, and from where have lies in its have.
	slot, from tfvalue.Slot
	want, have tftypes.Value
	grade      grade
	// open says that want leaves the value open.
	open bool
	// key has the two keys of a map's entry, if they are spelled differently.
	key *spot
	// standsIn says that one side has been put in the place of a null.
	standsIn bool

	below *layout
	// verdict is the last one found, under the excuses in allowed.
	verdict *verdict
	allowed excuses
}

// A grade says how the two sides of a part came together.
type grade int8

const (
	// paired sides are the same attribute, entry or element.
	paired grade = iota
	// opposite elements merely share a position, by which Terraform and the framework pair them.
	opposite
	// unwanted is a part that only have has, and missing one that only want has.
	unwanted
	missing
)

// layout is what has been worked out of the inside of a spot.
type layout struct {
	// parts has a spot for each part of have, in the order that a verdict's value gives them.
	parts []*spot
	// lacking counts the parts of want that have no partner among them.
	lacking int
	laidOut bool
	byWant  map[tfvalue.Slot]*spot
	pairs   *pairing
	// labels and objects have want and have in the forms that two rules need.
	labels  [2][]string
	objects *[2]types.Object
}

func (s *spot) layout() *layout {
	if s.below == nil {
		s.below = &layout{}
	}
	return s.below
}

// holding gives a new spot its values.
func (s *spot) holding(want, have tftypes.Value) *spot {
	if s.fallback != nil && s.kind.plans() && want.IsNull() {
		want = *s.fallback
	}
	s.want, s.have, s.open = want, have, s.leavesOpen(s.node, want)
	if s.open && s.kind == wantAndAnswer {
		s.want = tfvalue.Unknown(s.Raw)
	}
	return s
}

// with returns a spot in the place of s that has other values.
func (s *spot) with(want, have tftypes.Value) *spot {
	return (&spot{node: s.node, sides: s.sides, parent: s.parent, slot: s.slot, from: s.from}).holding(want, have)
}

// part returns a new spot for the parts in two slots.
func (s *spot) part(slot, from tfvalue.Slot, g grade) *spot {
	n := s.child(slot)
	want, have := tfvalue.Part(s.want, slot), tfvalue.Part(s.have, from)
	absent := g == unwanted || !tfvalue.Present(s.want)
	if absent && s.kind == wantAndAnswer {
		want = n.absentFrom(s.want)
	}
	if g == missing {
		have = tfvalue.Null(n.Raw)
	}
	// An import has only the id, so what it lacks at the top says nothing either.
	if s.kind == wantAndAnswer && n.Name != "" && want.IsNull() && (absent || (s.phase == AfterImport && s.Parent == nil)) {
		want = n.unset()
	}
	return (&spot{node: n, sides: s.sides, parent: s, slot: slot, from: from, grade: g}).holding(want, have)
}

// at returns a new spot for what both sides have in the same slots, as Terraform pairs them.
func (s *spot) at(slots ...tfvalue.Slot) *spot {
	for _, slot := range slots {
		s = s.part(slot, slot, paired)
	}
	return s
}

// absentFrom returns what the user wrote at n, in a value that is null or unknown or that lacks the part.
func (n *node) absentFrom(want tftypes.Value) tftypes.Value {
	configurable := n.Kind != schematree.Inner && n.Kind != schematree.Object && !n.Computed
	if want.IsKnown() || configurable {
		return tfvalue.Null(n.Raw)
	}
	return tfvalue.Unknown(n.Raw)
}

// parts returns a spot for each part of have.
func (s *spot) parts() []*spot {
	l := s.layout()
	if l.laidOut {
		return l.parts
	}
	l.laidOut = true
	switch {
	case len(s.attributes) > 0:
		l.parts = make([]*spot, len(s.attributes))
		for i, attribute := range s.attributes {
			l.parts[i] = s.at(tfvalue.Named(attribute.Name))
		}
		return l.parts
	case tfvalue.Entries(s.have) != nil:
		l.parts = s.entries()
	case s.unordered || tfvalue.IsSet(s.have) || tfvalue.IsSet(s.want):
		l.parts = s.pairing().arranged()
	default:
		l.parts = s.inOrder()
	}
	l.lacking = tfvalue.Size(s.want)
	for _, part := range l.parts {
		if part.grade == paired || (part.grade == opposite && s.ordered()) {
			l.lacking--
		}
	}
	return l.parts
}

// ordered reports whether the order of the elements at s counts.
func (s *spot) ordered() bool {
	return !s.unordered && !tfvalue.IsSet(s.have) && !tfvalue.IsSet(s.want)
}

// entries pairs the entries of a map by their keys.
func (s *spot) entries() (parts []*spot) {
	wanted, had := tfvalue.Entries(s.want), tfvalue.Entries(s.have)
	names := slices.Sorted(maps.Keys(had))
	var keys *pairing
	if s.mapKey != nil {
		keys = s.pairKeys(slices.Sorted(maps.Keys(wanted)), names)
		s.layout().pairs = keys
	}
	for j, name := range names {
		from := tfvalue.Named(name)
		switch _, found := wanted[name]; {
		case found:
			parts = append(parts, s.part(from, from, paired))
		case keys == nil || keys.LeftOf[j] == matching.None:
			parts = append(parts, s.part(from, from, unwanted))
		default:
			parts = append(parts, s.entryUnder(keys.spot(keys.LeftOf[j], j)))
		}
	}
	if keys != nil && s.kind == wantAndAnswer {
		// ignore_changes by key can ask for one entry in two spellings. The API's one answers for both.
		for _, key := range keys.collapsed() {
			if twin := s.entryUnder(key); key.agrees(equalValues, nil) && twin.agrees(s.pairBy, nil) {
				parts = append(parts, twin)
			}
		}
	}
	return parts
}

// entryUnder returns the spot of the entries under two spellings of a key.
func (s *spot) entryUnder(key *spot) *spot {
	part := s.part(tfvalue.Named(tfvalue.String(key.want)), tfvalue.Named(tfvalue.String(key.have)), paired)
	part.key = key
	return part
}

// inOrder lays out a list whose order counts. Elements go by their index. But what only state
// knows, or what the API ignores, belongs to one element, so those are paired too.
func (s *spot) inOrder() []*spot {
	parts := make([]*spot, tfvalue.Size(s.have))
	for j := range parts {
		if slot := tfvalue.Nth(j); j < tfvalue.Size(s.want) {
			parts[j] = s.part(slot, slot, paired)
		} else {
			parts[j] = s.part(slot, slot, unwanted)
		}
	}
	// After a write the API has the planned order. Only a read or an edit can find an element elsewhere.
	drifted := s.kind == wantAndAnswer && s.phase == AfterRead
	if !s.element.needsBelow.any(ignored|unread) || (!drifted && s.kind != configAndState) {
		return parts
	}
	pairs := s.pairing()
	for j := range parts {
		slot := tfvalue.Nth(j)
		switch i := pairs.LeftOf[j]; {
		case i == j, i != matching.None && drifted:
			parts[j] = pairs.graded(i, j)
		case j >= tfvalue.Size(s.want) || (drifted && pairs.RightOf[j] != matching.None):
			parts[j] = s.part(slot, slot, unwanted)
		default:
			parts[j] = s.part(slot, slot, opposite)
		}
	}
	return parts
}

// facing returns the spot that has the part of want in a slot, with what lies opposite it in a verdict.
func (s *spot) facing(slot tfvalue.Slot) *spot {
	l := s.layout()
	if l.byWant == nil {
		l.byWant = map[tfvalue.Slot]*spot{}
		if tfvalue.Present(s.have) && s.alike() {
			for _, part := range s.parts() {
				if part.grade != unwanted {
					l.byWant[part.slot] = part
				}
			}
		}
	}
	if l.byWant[slot] == nil {
		l.byWant[slot] = s.part(slot, slot, missing)
	}
	return l.byWant[slot]
}

// own is [spot.facing] for a value that only state knows: have is surely that of the same element, or missing.
func (s *spot) own(slot tfvalue.Slot) *spot {
	if slot.Index < 0 {
		if part := s.facing(slot); part.key == nil || part.key.agrees(noRealEdit, nil) {
			return part
		}
	} else if pairs := s.pairing(); pairs.sure(slot.Index) {
		return pairs.spot(slot.Index, pairs.RightOf[slot.Index])
	}
	return s.part(slot, slot, missing)
}

// alike reports whether the parts of the two sides can be compared. Only dynamic values may fail that.
func (s *spot) alike() bool {
	if !s.dynamic() || !tfvalue.Present(s.want) {
		return true
	}
	return (tfvalue.Elements(s.want) != nil && tfvalue.Elements(s.have) != nil) ||
		(tfvalue.Entries(s.want) != nil && tfvalue.Entries(s.have) != nil)
}

// valueIn returns the part of a whole resource at s, which lies in no set.
func (s *spot) valueIn(whole tftypes.Value) tftypes.Value {
	if s.parent == nil {
		return whole
	}
	return tfvalue.Part(s.parent.valueIn(whole), s.slot)
}

// String leaves out map keys and set elements, which may be sensitive.
func (s *spot) String() string { return tfvalue.Describe(s.path()) }

func (s *spot) path() path.Path {
	switch {
	case s.parent == nil:
		return s.AnyPath()
	case s.Name != "":
		return s.parent.path().AtName(s.Name)
	case s.slot.Index >= 0 && !s.parent.isSet() && !s.parent.isMap():
		return s.parent.path().AtListIndex(s.slot.Index)
	}
	return s.parent.path().AtMapKey("")
}

// lacksComputed reports whether want comes from a configuration, and so lacks parts of have.
func (s *spot) lacksComputed() bool { return !s.whole && s.kind == configAndState }
