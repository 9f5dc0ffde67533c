package differential

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	computedvalue "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A tag is what the rest of the test knows of a trait. Several traits may share one.
type tag int

const (
	// These shape the schema on both sides.
	computed  tag = iota // the API alone sets it
	settable             // Optional and Computed
	defaulted            // it has a Default
	volatile             // it changes with each write
	useState
	useNonNullState
	replaces
	sensitive
	writeOnly

	// These say what the declared side declares.
	spelled  // By
	nullRule // any trait that says what null means
	emptyIsNull
	defaultsTo
	learned // ServerDefault, which may warn
	unordered
	foldsKeys
	digested // a source of the Digest
	refreshesDigests
	triggered  // the resource has an UpdateTriggeredBy on its write-only values
	funcSource // a Func in that digest reads it
	decomposes
	rereads
	stable // any declaration of package computed
	derived
	notReturned
	createOnly
	ignoredWhen
)

// A trait is one thing that a part of a schema may have: a declaration with the
// quirk of the API that it is for, or a feature of the framework.
type trait struct {
	name string
	// percent of the schemas use the trait, on density percent of the parts that it fits.
	percent, density int
	// excludes holds tags that the part must not have yet.
	tags, excludes []tag
	// fits sees the part's earlier traits and all that is around it, but nothing inside it.
	fits func(*spec, abilities) bool

	// rule goes into Validators on the declared side.
	rule     func(*spec) validator.Describer
	spelling *spelling
	// fill is what the API does to a value on both sides, and quirk on the declared side only.
	fill, quirk func(write, place) any
	// hide is what the declared side's API answers in place of the value that it holds.
	hide func(place) any
	// mean takes away a difference that means nothing.
	mean func(place) any
}

// addedKey is the entry that the API adds under ServerAddsKeys.
const addedKey = "SYS1"

// traits is in the order in which they are drawn, and in which the API applies them.
var traits = []trait{
	{name: "RefreshDigests", percent: 50, tags: tags(refreshesDigests), fits: onRoot},
	{name: "UpdateTriggeredBy(write-only values)", percent: 30, tags: tags(triggered), fits: onRoot},
	{name: "ReadAfterWrite", percent: 12, tags: tags(rereads), fits: onRoot},
	{name: "the API answers in NFD", percent: 5, tags: tags(decomposes), fits: onRoot},
	{
		name: "source of Digest", percent: 20, density: 70, tags: tags(digested),
		fits: func(s *spec, _ abilities) bool { return s.isTopLevel() },
	},
	{
		name: "WriteOnly", percent: 30, density: 50, tags: tags(writeOnly, nullRule),
		fits: func(s *spec, can abilities) bool {
			allowed := s.setsAround() == 0 && !s.within(settable, digested, emptyIsNull)
			return can.WriteOnly && s.shape == text && isFree(s) && allowed
		},
	},
	{
		name: "Computed", percent: 35, density: 25, tags: tags(computed, nullRule), excludes: tags(nullRule),
		fits: onComputedText, fill: func(_ write, at place) any { return "id of " + at.identity },
	},
	{
		// The framework keeps it known in a set's unchanged element, so no provider can have it there.
		name: "Computed, new with each write", percent: 25, density: 25,
		tags: tags(computed, volatile, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool { return onComputedText(s, can) && s.setsAround() == 0 },
		fill: func(w write, _ place) any { return fmt.Sprint("revision ", w.revision) },
	},
	{
		name: "Computed from the first sibling; ChangesWith", percent: 20, density: 40,
		tags: tags(computed, derived, stable, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool {
			return onComputedText(s, can) && s.leader() != nil && !s.leader().holds(nullRule, createOnly)
		},
		rule: func(s *spec) validator.Describer { return computedvalue.ChangesWith(s.toLeader()) },
		fill: func(_ write, at place) any {
			leader := at.leader().at(at.around[at.leader().name])
			return fmt.Sprint("made of ", leader.facts(leader.value, nil))
		},
	},
	{
		name: "Optional+Computed", percent: 30, density: 30, tags: tags(settable, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool {
			return mayCompute(s) && s.shape != object && (can.SettableInSets || s.setsAround() == 0)
		},
		fill: quirkOf(orDefault),
	},
	{
		// In a set, the framework mishandles a Default beside anything else that is computed.
		name: "Default", percent: 25, density: 30, tags: tags(defaulted, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, _ abilities) bool { return mayCompute(s) && s.shape == text && s.setsAround() == 0 },
	},
	{
		name: "KeepWhenUnset", percent: 25, density: 60, tags: tags(stable),
		fits: func(s *spec, _ abilities) bool { return s.has(settable) }, rule: always(computedvalue.KeepWhenUnset()),
	},
	{
		name: "Stable", percent: 40, density: 70, tags: tags(stable), excludes: tags(volatile, stable),
		fits: onUnknown, rule: always(computedvalue.Stable()),
	},
	{
		name: "UseStateForUnknown", percent: 30, density: 60,
		tags: tags(useState), excludes: tags(volatile, stable), fits: onUnknown,
	},
	{
		name: "UseNonNullStateForUnknown", percent: 30, density: 60,
		tags: tags(useNonNullState), excludes: tags(volatile, stable, useState), fits: onUnknown,
	},
	{
		name: "RequiresReplace", percent: 40, density: 35, tags: tags(replaces), excludes: tags(computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return !s.isRoot() },
	},
	{
		name: "Sensitive", percent: 15, density: 40, tags: tags(sensitive),
		fits: func(s *spec, _ abilities) bool { return s.isAttribute() && !s.within(digested) },
	},

	{
		name: "NotReturned", percent: 18, density: 40, tags: tags(notReturned, nullRule), excludes: tags(nullRule),
		fits: onFreeFlat, rule: always(semequal.NotReturned()), hide: func(place) any { return nil },
	},
	{
		name: "CreateOnly", percent: 18, density: 40, tags: tags(createOnly, nullRule), excludes: tags(nullRule),
		fits: onFreeFlat, rule: always(semequal.CreateOnly()), mean: func(place) any { return nil },
		quirk: func(w write, at place) any {
			if held, existed := w.held[at.identity]; existed {
				return held
			}
			return at.value
		},
	},
	{
		// Under RequiresReplace an edit that was ignored replaces later, when stock already has.
		name: "IgnoredWhen(the first sibling is its default)", percent: 25, density: 60,
		tags: tags(ignoredWhen, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool {
			leader := s.leader()
			isPlain := leader != nil && leader.shape == text && !leader.has(nullRule) && leader.spelling() != &versions
			return isPlain && onFreeFlat(s, can) && !s.within(replaces)
		},
		rule: func(s *spec) validator.Describer {
			return semequal.IgnoredWhen(s.toLeader(), s.leader().frameworkValue(s.leader().fallback()))
		},
		quirk: quirkOf(nullIfIgnored), mean: nullIfIgnored,
	},

	{
		name: "Qualified", percent: 15, density: 40, tags: tags(spelled), excludes: tags(computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.Qualified("projects/p/networks/{}")), spelling: &qualifiedNames,
	},
	by("VersionPrefix", 20, 40, &versions),
	by("ResourceName", 15, 40, &resourceNames),
	by("Fold", 75, 75, &folded),

	learns("ServerDefault (the API patches)", semequal.ServerDefault(), learned, func(w write, at place) any {
		if at.value == nil {
			at.value = w.held[at.identity]
		}
		return orDefault(at)
	}),
	learns("ServerDefault (the API puts)", semequal.ServerDefault(), learned, quirkOf(orDefault)),
	learns("ServerDefaultOnPut", semequal.ServerDefaultOnPut(), nullRule, quirkOf(orDefault)),
	defaults("DefaultsTo (the API fills it in)", orDefault),
	defaults("DefaultsTo (the API leaves it out)", func(at place) any { return nullFor(at, at.fallback()) }),
	empties("EmptyIsNull (the API answers empty)", orEmpty),
	empties("EmptyIsNull (the API answers null)", func(at place) any { return nullFor(at, at.empty()) }),

	{
		name: `Unordered("name")`, percent: 55, density: 70, tags: tags(unordered),
		fits: func(s *spec, can abilities) bool { return onSequence(s, can) && !s.isFlat() },
		rule: always(semequal.Unordered(nameAttribute)), quirk: sortBackwards,
	},
	{
		name: "Unordered()", percent: 65, density: 75, tags: tags(unordered), excludes: tags(unordered),
		fits: onSequence, rule: always(semequal.Unordered()), quirk: sortBackwards,
	},
	{
		name: "Linear", percent: 30, density: 80,
		fits: func(s *spec, _ abilities) bool { return s.shape == set }, rule: always(fastset.Linear()),
	},
	{
		name: "KeysBy(Fold)", percent: 65, density: 80, tags: tags(foldsKeys),
		fits:  func(s *spec, _ abilities) bool { return s.shape == mapping },
		rule:  always(semequal.KeysBy(equiv.Fold())),
		quirk: func(_ write, at place) any { return mapKeys(at.value, strings.ToUpper) },
	},
	{
		name: "ServerAddsKeys", percent: 35, density: 70,
		fits: func(s *spec, _ abilities) bool { return s.shape == mapping && s.isFlat() },
		rule: always(semequal.ServerAddsKeys("SYS*")),
		quirk: func(_ write, at place) any {
			return editEntries(at.value, func(m entries) { m[addedKey] = at.element.fallback() })
		},
		mean: func(at place) any { return editEntries(at.value, func(m entries) { delete(m, addedKey) }) },
	},
	{
		name: "read by a Func of UpdateTriggeredBy", percent: 30, density: 70,
		tags: tags(funcSource), excludes: tags(nullRule, sensitive),
		fits: func(s *spec, _ abilities) bool { return s.isTopLevel() && s.shape == text && s.within(triggered) },
	},
}

func by(name string, percent, density int, how *spelling) trait {
	return trait{
		name: "By(" + name + ")", percent: percent, density: density,
		tags: tags(spelled), excludes: tags(spelled, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.By(how.rule)), spelling: how,
	}
}

func learns(name string, rule semequal.Rule, kind tag, quirk func(write, place) any) trait {
	return trait{
		name: name, percent: 17, density: 50, tags: tags(kind, nullRule), excludes: tags(nullRule),
		fits: onFreeFlat, rule: always(rule), quirk: quirk, mean: orDefault,
	}
}

func defaults(name string, quirk func(place) any) trait {
	return trait{
		name: name, percent: 15, density: 40, tags: tags(defaultsTo, nullRule), excludes: tags(nullRule),
		fits:  func(s *spec, _ abilities) bool { return s.isFlat() && isFree(s) },
		rule:  func(s *spec) validator.Describer { return semequal.DefaultsTo(s.frameworkValue(s.fallback())) },
		quirk: quirkOf(quirk), mean: orDefault,
	}
}

func empties(name string, quirk func(place) any) trait {
	return trait{
		name: name, percent: 25, density: 50, tags: tags(emptyIsNull, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, _ abilities) bool { return isFree(s) },
		rule: always(semequal.EmptyIsNull()), quirk: quirkOf(quirk), mean: orEmpty,
	}
}

func tags(all ...tag) []tag { return all }

func always(rule validator.Describer) func(*spec) validator.Describer {
	return func(*spec) validator.Describer { return rule }
}

func quirkOf(f func(place) any) func(write, place) any {
	return func(_ write, at place) any { return f(at) }
}

// isFree reports whether s is an attribute that the user may leave out.
func isFree(s *spec) bool { return s.isAttribute() && s.name != nameAttribute }

// mayCompute leaves out a set within a set, where the framework fails on what is computed.
func mayCompute(s *spec) bool { return isFree(s) && s.setsAround() < 2 && !s.parent.has(emptyIsNull) }

func onFreeFlat(s *spec, _ abilities) bool {
	return s.isFlat() && isFree(s) && !s.parent.has(emptyIsNull)
}

func onRoot(s *spec, _ abilities) bool { return s.isRoot() }

func onComputedText(s *spec, _ abilities) bool { return s.shape == text && mayCompute(s) }

func onUnknown(s *spec, _ abilities) bool { return s.has(computed, settable) }

func onSequence(s *spec, _ abilities) bool { return s.shape == list || s.shape == set }

func orDefault(at place) any {
	if at.value == nil {
		return at.fallback()
	}
	return at.value
}

func orEmpty(at place) any {
	if at.value == nil {
		return at.empty()
	}
	return at.value
}

func nullIfIgnored(at place) any {
	if leader := at.leader(); leader.label(at.around[leader.name]) == leader.label(leader.fallback()) {
		return nil
	}
	return at.value
}

// nullFor returns null in place of a value that means the same as standIn.
func nullFor(at place, standIn any) any {
	if maps.Equal(at.facts(at.value, nil), at.facts(standIn, nil)) {
		return nil
	}
	return at.value
}

func sortBackwards(_ write, at place) any {
	elements, ok := at.value.([]any)
	if !ok {
		return at.value
	}
	elements = slices.Clone(elements)
	slices.SortFunc(elements, func(a, b any) int { return strings.Compare(at.element.label(b), at.element.label(a)) })
	return elements
}
