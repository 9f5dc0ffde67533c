package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// onlyConfigured drops what the API answers where the user wrote nothing. It stands on each node at
// which that can happen, so that elements are paired by what the user did write.
type onlyConfigured struct {
	selfContained
	at *node
}

var errNeverConfigured = errors.New("needs a value that can be configured. All of a computed one is stored, so remove it")

// OnlyConfigured drops all that the user did not write, at n and below.
func OnlyConfigured(_ context.Context, n *node) error {
	switch {
	case n.WriteOnly:
		return errWriteOnly
	case !n.configurable():
		return errNeverConfigured
	case !n.addOnlyConfigured():
		return errors.New("needs a value of which the user can leave something out that is not Computed. Remove it")
	}
	return nil
}

// addOnlyConfigured reports whether there is any place for the rule.
func (n *node) addOnlyConfigured() (found bool) {
	if n.WriteOnly || !n.configurable() || n.Type == nil {
		return false
	}
	found = n.mayBeLeftOut() || n.isMap() || n.dynamic()
	if found {
		_ = addOnce(n, onlyConfigured{at: n}) // A second one says nothing else.
	}
	for _, child := range n.children() {
		found = child.addOnlyConfigured() || found
	}
	return found
}

// configurable reports whether n is not left to the API alone.
func (n *node) configurable() bool {
	return !n.onlyComputed() && !n.within((*node).onlyComputed)
}

// mayBeLeftOut reports whether a plan can have nothing at n because the user wrote nothing there.
func (n *node) mayBeLeftOut() bool {
	return !n.Computed && !n.required() && (n.Name != "" || n.above().isMap())
}

func (onlyConfigured) String() string                          { return "OnlyConfigured" }
func (onlyConfigured) turn() turn                              { return eitherNull }
func (onlyConfigured) excuses() excuses                        { return added }
func (onlyConfigured) key(keyer, tftypes.Value) (string, bool) { return "", false }

func (r onlyConfigured) keying() keying {
	if r.at.isMap() || r.at.dynamic() {
		return noKeys
	}
	return keysWhereGiven
}

// compare drops a whole value that the user has left out, or else the keys that want lacks in a map or a
// dynamic value. The attributes of an object each have the rule themselves.
func (r onlyConfigured) compare(s *spot, soFar verdict, allowed excuses) verdict {
	switch {
	case !allowed.covers(added) || s.have.IsNull() || s.standsIn:
		return soFar
	case s.parent != nil && !tfvalue.Present(s.parent.want):
		return soFar // An element that someone has added is drift, and is shown whole.
	case s.leftOut(s.want):
		return s.keep(soFar, r.String(), added, s.reifyBlocks(s.want))
	case s.want.IsNull():
		return soFar
	case s.isMap():
		return s.without(r.String(), soFar, allowed, func(*spot) bool { return true })
	case !s.dynamic():
		return soFar
	}
	if have, changed := pruned(s.want, s.have); changed {
		return s.withOtherHave(r.String(), added, have, allowed)
	}
	return soFar
}

// leftOut reports whether v is what the user's writing nothing makes of a value under the rule.
func (n *node) leftOut(v tftypes.Value) bool {
	noBlocks := n.Kind == schematree.Block && n.element != nil && v.IsKnown() && tfvalue.Size(v) == 0
	return (v.IsNull() || noBlocks) && has[onlyConfigured](n) && n.mayBeLeftOut()
}

// pruned returns a dynamic value with only the keys that want has. It gives objects and tuples,
// since the parts may no longer have one type.
func pruned(want, have tftypes.Value) (_ tftypes.Value, changed bool) {
	switch {
	case want.IsNull():
		return want, !have.IsNull()
	case tfvalue.Entries(want) != nil && tfvalue.Entries(have) != nil:
		entries, types := map[string]tftypes.Value{}, map[string]tftypes.Type{}
		for name, entry := range tfvalue.Entries(have) {
			wanted, written := tfvalue.Entries(want)[name]
			entry, less := pruned(wanted, entry)
			changed = changed || less || !written
			if written {
				entries[name], types[name] = entry, entry.Type()
			}
		}
		return either(changed, tftypes.NewValue(tftypes.Object{AttributeTypes: types}, entries), have)
	case tfvalue.Elements(want) != nil && tfvalue.Elements(have) != nil && !tfvalue.IsSet(want):
		elements, types := slices.Clone(tfvalue.Elements(have)), make([]tftypes.Type, tfvalue.Size(have))
		for j := range elements {
			less := false
			if j < tfvalue.Size(want) {
				elements[j], less = pruned(tfvalue.Elements(want)[j], elements[j])
			}
			changed, types[j] = changed || less, elements[j].Type()
		}
		return either(changed, tftypes.NewValue(tftypes.Tuple{ElementTypes: types}, elements), have)
	}
	return have, false
}
