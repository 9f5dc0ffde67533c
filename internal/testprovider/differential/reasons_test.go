package differential

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A reason says why the two sides of a history can no longer be compared. None
// covers a command that fails on our side and succeeds on stock.
type reason string

const (
	stockFails       reason = "stock fails"
	neitherConverges reason = "neither side converges"
	listsTwice       reason = "ignore_changes lists one element twice, on stock too"
	keepsOtherValues reason = "ignore_changes keeps what each side's own API has answered"
	overridesIgnored reason = "only stock replaces, which overrides ignore_changes"
	cannotUnset      reason = "the API cannot unset a value, and ServerDefault says so"
	looksUnremoved   reason = "a removed value is the API's default, so its answer is that of one that cannot unset it"
	importIsBlind    reason = "an import cannot see a value that the API never returns"
	needsReplaceFlag reason = "an edit of state that we did not write looks like the API's spelling, and the plan names -replace"
)

// ceilings holds how many of 1,000 histories of five steps may end for each reason: twice as many as do, or five.
var ceilings = map[reason]int{
	stockFails:       70,
	neitherConverges: 5,
	listsTwice:       20,
	keepsOtherValues: 25,
	overridesIgnored: 5,
	cannotUnset:      25,
	looksUnremoved:   40,
	importIsBlind:    5,
	needsReplaceFlag: 5,
}

func dropped(why reason) *verdict { return &verdict{kind: string(why)} }

// holdToCeilings keeps a reason from growing until it hides faults. Favoring a trait changes the odds.
func (counts totals) holdToCeilings(t *testing.T) {
	const chance = 3 // A short run may be unlucky.
	for why, ceiling := range ceilings {
		allowed := chance + counts["histories"]*ceiling*max(*steps, 5)/5000
		if count := counts["histories dropped: "+string(why)]; count > allowed && *favor == "^$" {
			t.Errorf("%d histories were dropped, and at most %d may be, because %s", count, allowed, why)
		}
	}
}

// explain returns a reason that accounts for every difference between the APIs, or nothing.
func (t trial) explain(found []difference) reason {
	onlyStockReplaced := t.stock.action == "replace" && t.ours.action != "replace"
	// A value may follow an ignored sibling.
	under := func(names []string) func(difference) bool {
		return func(d difference) bool {
			follows := d.isTopLevel() && d.has(reads) && len(names) > 0
			return follows || slices.Contains(names, topLevel(d.identity)) || slices.Contains(names, ignoreAll)
		}
	}
	var ignored []string
	for _, address := range t.ignored {
		ignored = append(ignored, topLevel(address))
	}
	switch {
	case t.cannotUnset(found):
		return cannotUnset
	case t.imported() && all(found, t.isUnseen):
		return importIsBlind
	case onlyStockReplaced && t.hasForeignState() && len(t.ours.planWarnings.About("-replace")) > 0 && all(found, isDoubt):
		return needsReplaceFlag
	case all(found, under(t.keptDifferently())):
		return keepsOtherValues
	case onlyStockReplaced && all(found, under(ignored)):
		return overridesIgnored
	}
	return ""
}

func all[T any](values []T, match func(T) bool) bool {
	return !slices.ContainsFunc(values, func(v T) bool { return !match(v) })
}

func (t trial) imported() bool {
	return slices.ContainsFunc(t.past, func(s step) bool { return s.imports != noImport })
}

// hasForeignState reports whether state has ever been filled from the API's answer alone.
func (t trial) hasForeignState() bool {
	return t.imported() || slices.ContainsFunc(t.past, func(s step) bool { return len(s.drifts) > 0 })
}

// attribute returns the attribute that a difference is in, which for an element is its collection.
func (d difference) attribute() (*spec, string) {
	if d.name == "" && d.shape == text {
		return d.parent, d.identity[:strings.LastIndex(d.identity, "[")]
	}
	return d.spec, d.identity
}

// cannotUnset reports whether an API that patches has kept a value that is no longer sent, and the user is
// told. Stock's API puts: on this one, its apply would fail.
func (t trial) cannotUnset(found []difference) bool {
	sent := t.root.at(t.ours.sent).byIdentity(having(patched))
	isKept := func(d difference) bool {
		attribute, identity := d.attribute()
		return attribute.has(patched) && (sent[identity] == nil || t.root.has(sendsChanges))
	}
	return len(found) > 0 && all(found, isKept) && (len(t.ours.applyWarnings) > 0 || t.ours.next != "")
}

// removesTheDefault reports whether the step has stopped sending a value that is the API's default, and the user
// is told. No provider can tell the answer from a leftover. Stock's API fills in no default: on this one, its apply would fail.
func (t trial) removesTheDefault() bool {
	sent := t.root.at(t.ours.sent).byIdentity(having(learned))
	removed := t.root.at(t.oursBefore.sent).find(func(at place) bool {
		isDefault := at.has(learned) && at.value != nil && maps.Equal(at.facts(at.value, nil), at.facts(at.fallback(), nil))
		return isDefault && (sent[at.identity] == nil || reflect.DeepEqual(sent[at.identity], at.empty()))
	})
	return len(removed) > 0 && len(t.ours.applyWarnings.About("May Not Have Been Unset")) > 0
}

// isUnseen finds a value that is in neither the configuration nor imported state. No provider can know of it.
func (t trial) isUnseen(d difference) bool {
	attribute, identity := d.attribute()
	configured := t.root.at(t.config).byIdentity(having(notReturned))[identity]
	isUnset := configured == nil || (attribute.has(emptyIsNull) && reflect.DeepEqual(configured, attribute.empty()))
	return attribute.has(notReturned) && isUnset
}

// isDoubt finds a value that the API might have made of the configured one, and that cannot be updated.
func isDoubt(d difference) bool {
	return d.within(replaces) && (d.within(lenient) || d.holds(lenient))
}

// keptDifferently returns the top-level attributes in which ignore_changes makes the two sides ask for different
// things. Terraform takes those from state before any provider is asked, and stock would have the same in its
// state if its API were ours. Only what an API has chosen can differ there.
func (t trial) keptDifferently() (names []string) {
	kept := func(before, now result) map[string]map[string]string {
		prior, values := before.state, map[string]map[string]string{}
		if t.imports != noImport || len(t.drifts) > 0 {
			prior = now.before.shown
		}
		chosen := func(at place) bool { return t.hasForeignState() || at.holds(settable) || at.within(settable) }
		for _, at := range t.root.at(prior).find(func(at place) bool { return t.ignores(at) && chosen(at) }) {
			values[at.address] = at.facts(at.value, nil)
			if at.holds(reads) || at.within(reads) { // What it keeps may come to mean something else.
				values[at.address]["as written"] = fmt.Sprint(at.value)
			}
		}
		// Terraform ignores nothing under a key that state lacks, or spells otherwise.
		for _, at := range t.root.at(prior).find(func(at place) bool { return at.name == "" && t.leadsToIgnored(at) && chosen(at) }) {
			values[at.address] = map[string]string{"on the way": at.identity}
		}
		return values
	}
	if len(t.past) == 1 {
		return nil
	}
	onStock, onOurs := kept(t.stockBefore, t.stock), kept(t.oursBefore, t.ours)
	for _, address := range slices.Concat(sortedKeys(onStock), sortedKeys(onOurs)) {
		if (onStock[address] == nil) != (onOurs[address] == nil) || !maps.Equal(onStock[address], onOurs[address]) {
			names = append(names, cmp.Or(topLevel(address), ignoreAll))
		}
	}
	return append(names, t.shiftedByStrangers()...)
}

// shiftedByStrangers returns the top-level attributes in which an ignored index may name another element on each
// side. A refresh puts a stranger last in an unordered list, and where the API has it in any other.
func (t trial) shiftedByStrangers() (names []string) {
	for _, at := range t.root.at(t.ours.before.stored).find(having(unordered)) {
		name := topLevel(at.address)
		grew := slices.ContainsFunc(t.drifts, func(d drift) bool { return d.Add != nil && d.Identity == at.identity })
		if grew && at.shape == list && t.leadsToIgnored(place{address: name}) {
			names = append(names, name)
		}
	}
	return names
}
