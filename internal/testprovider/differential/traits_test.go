package differential

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	computedvalue "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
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
	numeric
	copies       // it is computed, and says what its leader does
	sendsChanges // Update leaves out what is the same in state and plan
	parsesFloats

	// These say what the declared side declares.
	spelled  // a rule for words
	byRule   // By
	reads    // its rule reads its leader
	alone    // it takes no other rule about null
	lenient  // it accepts from the API what a plan cannot call the same
	nullRule // any trait that says what null means
	emptyIsNull
	defaultsTo
	learned // ServerDefault, which may warn
	patched // the API keeps a value that is not sent
	unordered
	keyed
	foldsKeys
	digested // a source of the Digest
	refreshesDigests
	triggered  // the resource has an UpdateTriggeredBy on its write-only values
	funcSource // a Func in that digest reads it
	decomposes
	rereads
	lags
	storesPlan
	stable // any declaration of package computed
	derived
	notReturned
	createOnly
	ignoredWhen
	byType
	onlyConfigured
	addsElements
	nullsUnknowns
	byProvider // its declarations stand in the provider's ConfigValidators
)

// A trait is one thing that a part of a schema may have: a declaration with the
// quirk of the API that it is for, or a feature of the framework.
type trait struct {
	name string
	// percent of the schemas use the trait, on density percent of the parts that it fits.
	percent, density int
	// excludes holds tags that the part must not have yet, unless from a trait with a tag of beside.
	tags, excludes, beside []tag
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

func (t *trait) has(tags ...tag) bool {
	return slices.ContainsFunc(t.tags, func(own tag) bool { return slices.Contains(tags, own) })
}

// addedKey is the entry that the API adds under ServerAddsKeys.
const addedKey = "SYS1"

// addedName is in the element that it adds under ServerAddsElements, and nullKey the entry that it gives as null.
const addedName, nullKey = "sys", "NIL"

// traits is in the order in which they are drawn, and in which the API applies them.
// Pinned histories refer to them by name.
var traits = []trait{
	{name: "RefreshDigests", percent: 50, tags: tags(refreshesDigests), fits: onRoot},
	{name: "UpdateTriggeredBy(write-only values)", percent: 5, tags: tags(triggered), fits: onRoot},
	{name: "ReadAfterWrite (the first read is stale)", percent: 10, tags: tags(rereads, lags), fits: onRoot},
	{
		name: "ReadAfterWrite (writes store the plan)", percent: 8,
		tags: tags(rereads, storesPlan), excludes: tags(rereads), fits: onRoot,
	},
	{name: "UnknownAsNull", percent: 15, tags: tags(nullsUnknowns), fits: onRoot},
	{name: "providerserver.Declare", percent: 15, tags: tags(byProvider), fits: onRoot},
	{name: "Update sends only what differs", percent: 30, tags: tags(sendsChanges), fits: onRoot},
	{name: "the client parses float64", percent: 30, tags: tags(parsesFloats), fits: onRoot},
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
		name: "Computed from its leader; ChangesWith", percent: 20, density: 40,
		tags: tags(computed, derived, stable, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool {
			leader := s.leader()
			isPlain := leader != nil && (!leader.holds(nullRule) || leader.has(reads) && !leader.leader().has(nullRule))
			return onComputedText(s, can) && isPlain
		},
		rule: changesWithLeader,
		fill: func(_ write, at place) any {
			leader := at.leaderPlace()
			return fmt.Sprint("made of ", leader.facts(leader.value, nil))
		},
	},
	{
		name: "Computed as a copy of its leader", percent: 25, density: 50,
		tags: tags(computed, copies, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool {
			leader := s.leader()
			isPlain := leader != nil && leader.shape == text && !leader.has(nullRule, spelled, numeric)
			return onComputedText(s, can) && isPlain && s.name == "b"
		},
		fill: func(_ write, at place) any { return cmp.Or(at.read(), "p") },
	},
	{
		name: "ChangesWith(its leader)", percent: 50, density: 100, tags: tags(stable),
		fits: func(s *spec, _ abilities) bool { return s.has(copies) }, rule: changesWithLeader,
	},
	{
		name: "numbers", percent: 30, density: 40, tags: tags(numeric), excludes: tags(computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() && isFree(s) }, spelling: &numbers,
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
		name: "Stable", percent: 40, density: 70, tags: tags(stable), excludes: tags(volatile, copies, stable),
		fits: onUnknown, rule: always(computedvalue.Stable()),
	},
	{
		name: "UseStateForUnknown", percent: 30, density: 60,
		tags: tags(useState), excludes: tags(volatile, copies, stable), fits: onUnknown,
	},
	{
		name: "UseNonNullStateForUnknown", percent: 30, density: 60,
		tags: tags(useNonNullState), excludes: tags(volatile, copies, stable, useState), fits: onUnknown,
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
		// The next rule about null says what the API does with an unset value.
		name: "EmptyIsNull (the API takes empty for unset)", percent: 25, density: 40,
		tags: tags(emptyIsNull, nullRule), excludes: tags(nullRule),
		fits: func(s *spec, can abilities) bool { return onFreeFlat(s, can) && canBeEmpty(s) },
		rule: always(semequal.EmptyIsNull()), quirk: quirkOf(nullIfEmpty), mean: nullIfEmpty,
	},
	{
		name: "NotReturned", percent: 22, density: 40,
		tags: tags(notReturned, lenient, nullRule), excludes: tags(nullRule), beside: tags(emptyIsNull, defaulted),
		fits: onUnreturnable, rule: always(semequal.NotReturned()), hide: func(place) any { return nil },
	},
	{
		name: "CreateOnly", percent: 18, density: 40,
		tags: tags(createOnly, nullRule), excludes: tags(nullRule), beside: tags(emptyIsNull, notReturned),
		fits: onFreeFlat, rule: always(semequal.CreateOnly()), mean: func(place) any { return nil },
		quirk: func(w write, at place) any {
			if held, existed := w.held[at.identity]; existed {
				return held
			}
			return at.value
		},
	},
	{
		name: "IgnoredWhen(its leader is its default)", percent: 25, density: 60,
		tags: tags(ignoredWhen, reads, nullRule), excludes: tags(nullRule), beside: tags(emptyIsNull, notReturned),
		fits: func(s *spec, can abilities) bool { return onFreeFlat(s, can) && canRead(s) },
		rule: func(s *spec) validator.Describer {
			return semequal.IgnoredWhen(s.toLeader(), s.leader().frameworkValue(s.leader().fallback()))
		},
		quirk: quirkOf(nullIfIgnored), mean: nullIfIgnored,
	},

	{
		name: "Qualified by its leader", percent: 25, density: 60,
		tags: tags(spelled, reads, alone), excludes: tags(nullRule, numeric, spelled),
		fits: func(s *spec, _ abilities) bool { return s.shape == text && canRead(s) && !s.leader().has(spelled) },
		rule: func(s *spec) validator.Describer {
			return semequal.Qualified("projects/{" + s.leader().name + "}/networks/{}")
		},
		spelling: &namesInProject, quirk: quirkOf(inLeadersProject), mean: inLeadersProject,
	},
	{
		name: "Qualified by its top-level leader", percent: 10, density: 60,
		tags: tags(spelled, reads, alone), excludes: tags(nullRule, numeric, spelled),
		fits: func(s *spec, _ abilities) bool {
			return s.isTopLevel() && s.shape == text && canRead(s) && !s.leader().has(spelled)
		},
		rule: func(s *spec) validator.Describer {
			return semequal.Qualified("projects/{/" + s.leader().name + "}/networks/{}")
		},
		spelling: &namesInProject, quirk: quirkOf(inLeadersProject), mean: inLeadersProject,
	},
	{
		name: "ByFunc(Fold while its leader is its default)", percent: 25, density: 60,
		tags: tags(spelled, reads, alone), excludes: tags(nullRule, numeric, spelled),
		fits: func(s *spec, _ abilities) bool { return s.shape == text && canRead(s) },
		rule: foldsWhileLeaderIsDefault, spelling: &foldedAtTimes, quirk: quirkOf(foldedIfLed), mean: foldedIfLed,
	},
	{
		name: "EqualWhen(the same but for case)", percent: 15, density: 40,
		tags: tags(spelled), excludes: tags(spelled, numeric, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.shape == text },
		rule: always(semequal.EqualWhen(sameButForCase)), spelling: &folded,
	},
	{
		// It says nothing about plans, so the API's spelling after an import is a real difference.
		name: "Reconcile(keep what differs only in case)", percent: 15, density: 40,
		tags: tags(spelled, alone), excludes: tags(spelled, numeric, nullRule),
		fits: func(s *spec, _ abilities) bool {
			return s.shape == text && isFree(s) && !s.lacksKeys((*spec).isUnordered) && !s.within(replaces)
		},
		rule: always(semequal.Reconcile(keepCase)), spelling: &foldedAfterwards,
	},
	{
		name: "Tolerance(0.01)", percent: 45, density: 70, tags: tags(spelled),
		fits: onNumbers, rule: always(semequal.Tolerance(0.01)), spelling: &roughNumbers,
	},
	{
		name: "Float64Precision", percent: 30, density: 70, tags: tags(spelled), excludes: tags(spelled),
		fits: onNumbers, rule: always(semequal.Float64Precision()), spelling: &float64s,
	},
	{
		name: "Float32Precision", percent: 60, density: 70, tags: tags(spelled), excludes: tags(spelled),
		fits: onNumbers, rule: always(semequal.Float32Precision()), spelling: &float32s,
	},
	{
		name: "Qualified", percent: 15, density: 40,
		tags: tags(spelled), excludes: tags(spelled, numeric, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.Qualified("projects/p/networks/{}")), spelling: &qualifiedNames,
	},
	{
		name: "Qualified by the resource's id", percent: 10, density: 40,
		tags: tags(spelled), excludes: tags(spelled, numeric, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.Qualified("projects/{/id}/networks/{}")), spelling: &namesUnderID,
	},
	{
		name: "ByType(a type that ignores case)", percent: 20, density: 50,
		tags: tags(spelled, byType), excludes: tags(spelled, numeric, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.ByType()), spelling: &foldedByType,
	},
	{
		name: "By(Hashed)", percent: 12, density: 40,
		tags: tags(spelled, lenient, alone), excludes: tags(spelled, numeric, nullRule),
		fits: func(s *spec, _ abilities) bool { return s.shape == text && isFree(s) },
		rule: always(semequal.By(equiv.Hashed(sha256.New))), spelling: &hashedWords, hide: hashed,
	},
	by("VersionPrefix", 20, 40, &versions),
	by("ResourceName", 15, 40, &resourceNames),
	by("Fold", 75, 75, &folded),

	learns("ServerDefault (the API patches)", semequal.ServerDefault(), tags(learned, patched), func(w write, at place) any {
		if at.value == nil {
			at.value = w.held[at.identity]
		}
		return orDefault(at)
	}),
	learns("ServerDefault (the API puts)", semequal.ServerDefault(), tags(learned), quirkOf(orDefault)),
	learns("ServerDefaultOnPut", semequal.ServerDefaultOnPut(), nil, quirkOf(orDefault)),
	defaults("DefaultsTo (the API fills it in)", orDefault),
	defaults("DefaultsTo (the API leaves it out)", func(at place) any { return nullFor(at, at.fallback()) }),
	empties("EmptyIsNull (the API answers empty)", orEmpty),
	empties("EmptyIsNull (the API answers null)", func(at place) any { return nullFor(at, at.empty()) }),

	{
		name: "OnlyConfigured", percent: 15, density: 40, tags: tags(onlyConfigured, lenient), excludes: tags(nullRule, alone),
		fits: func(s *spec, _ abilities) bool { return isFree(s) && !s.parent.has(emptyIsNull) },
		rule: always(semequal.OnlyConfigured()),
	},
	{
		name: "filled in under OnlyConfigured", percent: 100, density: 80, tags: tags(lenient, nullRule), excludes: tags(nullRule, alone),
		fits:  func(s *spec, can abilities) bool { return onFreeFlat(s, can) && s.within(onlyConfigured) },
		quirk: quirkOf(orDefault), mean: orDefault,
	},
	{
		name: "ServerAddsElements", percent: 20, density: 50, tags: tags(addsElements, lenient), excludes: tags(numeric),
		// Terraform takes a nested attribute that the API fills with objects for one that the user has removed.
		fits: func(s *spec, can abilities) bool { return onSequence(s, can) && (s.isFlat() || !s.has(settable)) },
		rule: addsElementsRule, quirk: quirkOf(withAddedElement), mean: withoutAddedElement,
	},
	{
		name: "the API answers with a null entry", percent: 60, density: 80,
		fits: func(s *spec, _ abilities) bool { return s.shape == mapping && s.has(emptyIsNull) },
		quirk: func(_ write, at place) any {
			return editEntries(withoutNullEntry(at), func(m entries) {
				if len(m) > 0 {
					m[nullKey] = nil
				}
			})
		},
		mean: withoutNullEntry,
	},
	{
		name: `Unordered("name")`, percent: 55, density: 70, tags: tags(unordered, keyed),
		fits: func(s *spec, can abilities) bool { return onSequence(s, can) && !s.isFlat() },
		rule: always(semequal.Unordered(nameAttribute)), quirk: sortBackwards,
	},
	{
		name: "Unordered()", percent: 65, density: 75, tags: tags(unordered), excludes: tags(unordered),
		fits: onSequence, rule: always(semequal.Unordered()), quirk: sortBackwards,
	},
	{
		name: `IdentifiedBy("name")`, percent: 40, density: 70, tags: tags(keyed), excludes: tags(unordered),
		fits: func(s *spec, _ abilities) bool { return s.shape == list && !s.isFlat() },
		rule: always(semequal.IdentifiedBy(nameAttribute)),
	},
	{
		name: "Linear", percent: 50, density: 80,
		fits: func(s *spec, _ abilities) bool { return s.shape == set }, rule: always(fastset.Linear()),
	},
	{
		name: "KeysBy(Fold)", percent: 65, density: 80, tags: tags(foldsKeys),
		fits:  func(s *spec, _ abilities) bool { return s.shape == mapping },
		rule:  always(semequal.KeysBy(equiv.Fold())),
		fill:  quirkOf(withOneOfEachKey),
		quirk: func(_ write, at place) any { return mapKeys(at.value, strings.ToUpper) },
	},
	{
		name: "ServerAddsKeys", percent: 35, density: 70, tags: tags(lenient),
		fits: func(s *spec, _ abilities) bool { return s.shape == mapping && s.isFlat() },
		rule: always(semequal.ServerAddsKeys("SYS*")),
		quirk: func(_ write, at place) any {
			return editEntries(at.value, func(m entries) { m[addedKey] = at.element.fallback() })
		},
		mean: func(at place) any { return editEntries(at.value, func(m entries) { delete(m, addedKey) }) },
	},
	{
		name: "read by a Func of UpdateTriggeredBy", percent: 30, density: 70,
		tags: tags(funcSource), excludes: tags(nullRule, numeric, sensitive, byType),
		fits: func(s *spec, _ abilities) bool { return s.isTopLevel() && s.shape == text && s.within(triggered) },
	},
}

func by(name string, percent, density int, how *spelling) trait {
	t := trait{
		name: "By(" + name + ")", percent: percent, density: density,
		tags: tags(spelled, byRule), excludes: tags(spelled, numeric, computed, writeOnly),
		fits: func(s *spec, _ abilities) bool { return s.isFlat() },
		rule: always(semequal.By(how.rule)), spelling: how,
	}
	if how.sure != nil {
		t.tags = append(t.tags, lenient)
	}
	return t
}

func learns(name string, rule semequal.Rule, kinds []tag, quirk func(write, place) any) trait {
	t := trait{
		name: name, percent: 17, density: 50, tags: append(kinds, lenient, nullRule), excludes: tags(nullRule, alone),
		fits: onFreeFlat, rule: always(rule), quirk: quirk, mean: orDefault,
	}
	if !t.has(patched) {
		t.beside = tags(emptyIsNull)
	}
	return t
}

func defaults(name string, quirk func(place) any) trait {
	return trait{
		name: name, percent: 15, density: 40,
		tags: tags(defaultsTo, nullRule), excludes: tags(nullRule, alone), beside: tags(emptyIsNull, createOnly, ignoredWhen),
		fits:  func(s *spec, _ abilities) bool { return s.isFlat() && isFree(s) },
		rule:  func(s *spec) validator.Describer { return semequal.DefaultsTo(s.frameworkValue(s.fallback())) },
		quirk: quirkOf(quirk), mean: orDefault,
	}
}

func empties(name string, quirk func(place) any) trait {
	return trait{
		name: name, percent: 20, density: 50, tags: tags(emptyIsNull, nullRule), excludes: tags(nullRule, alone),
		fits: func(s *spec, _ abilities) bool { return isFree(s) && canBeEmpty(s) },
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

// onUnreturnable leaves out where validation demands keys.
func onUnreturnable(s *spec, can abilities) bool {
	return onFreeFlat(s, can) && (!s.has(defaulted) || !s.lacksKeys(func(outer *spec) bool { return onSequence(outer, can) }))
}

func onNumbers(s *spec, _ abilities) bool { return s.has(numeric) }

func canBeEmpty(s *spec) bool { return s.shape != text || !s.has(numeric) }

// canRead reports whether the leader of s is a word that the model can follow. Under RequiresReplace
// it must be known in a plan, unless it is unchanged: see [step.withoutLateReplacement].
func canRead(s *spec) bool {
	leader := s.leader()
	if leader == nil || leader.shape != text || (leader.spelling() != &exact && leader.spelling() != &folded) {
		return false
	}
	if leader.has(settable, copies) {
		return !s.within(replaces)
	}
	return !leader.has(nullRule) || (leader.has(defaulted) && !leader.has(notReturned))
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

func nullIfEmpty(at place) any {
	if reflect.DeepEqual(at.value, at.empty()) {
		return nil
	}
	return at.value
}

func (at place) leaderIsDefault() bool { return at.read() == at.leader().label(at.leader().fallback()) }

func nullIfIgnored(at place) any {
	if at.leaderIsDefault() {
		return nil
	}
	return at.value
}

func foldedIfLed(at place) any {
	if word, ok := at.value.(string); ok && at.leaderIsDefault() {
		return strings.ToUpper(word)
	}
	return at.value
}

func inLeadersProject(at place) any {
	if word, ok := at.value.(string); ok && at.read() != "" {
		return nameIn(at.read(), word)
	}
	return at.value
}

func changesWithLeader(s *spec) validator.Describer { return computedvalue.ChangesWith(s.toLeader()) }

func foldsWhileLeaderIsDefault(s *spec) validator.Describer {
	leader := s.leader()
	return semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		if leader.label(semequal.Sibling[types.String](around, leader.name).ValueString()) == leader.label(leader.fallback()) {
			return equiv.Fold()
		}
		return equiv.Rule{}
	})
}

func sameButForCase(_ context.Context, prior, proposed types.String) (bool, diag.Diagnostics) {
	return strings.EqualFold(compose(prior.ValueString()), compose(proposed.ValueString())), nil
}

func keepCase(ctx context.Context, req semequal.Request[types.String]) (types.String, diag.Diagnostics) {
	if same, _ := sameButForCase(ctx, req.Prior, req.Proposed); same && req.Prior.ValueString() != "" {
		return req.Prior, nil
	}
	return req.Proposed, nil
}

// nullFor returns null in place of a value that means the same as standIn.
func nullFor(at place, standIn any) any {
	if at.value == nil || maps.Equal(at.facts(at.value, nil), at.facts(standIn, nil)) {
		return nil
	}
	return at.value
}

// withOneOfEachKey keeps the last of the keys that mean the same. ignore_changes by key can ask for two.
func withOneOfEachKey(at place) any {
	last := map[string]string{}
	return editEntries(at.value, func(m entries) {
		for _, key := range sortedKeys(m) {
			meaning := at.keySpelling().meaning(key)
			if earlier, found := last[meaning]; found {
				delete(m, earlier)
			}
			last[meaning] = key
		}
	})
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

func hashed(at place) any {
	if word, ok := at.value.(string); ok {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(compose(word))))
	}
	return at.value
}

func withoutNullEntry(at place) any {
	return editEntries(at.value, func(m entries) { delete(m, nullKey) })
}

// isAdded knows the API's own element under any spelling.
func isAdded(name string) bool { return strings.HasSuffix(strings.ToLower(name), addedName) }

func addsElementsRule(*spec) validator.Describer {
	return semequal.ServerAddsElements(func(element attr.Value) bool {
		if object, ok := element.(types.Object); ok {
			element = object.Attributes()[nameAttribute]
		}
		return isAdded(tfvalue.String(must(element.ToTerraformValue(context.Background()))))
	})
}

func withoutAddedElement(at place) any {
	elements, ok := at.value.([]any)
	if !ok {
		return at.value
	}
	return slices.DeleteFunc(slices.Clone(elements), func(element any) bool { return isAdded(at.element.label(element)) })
}

// withAddedElement puts the API's own element first, where it shifts all others.
func withAddedElement(at place) any {
	elements, ok := withoutAddedElement(at).([]any)
	if !ok {
		return at.value
	}
	var added any = addedName
	if !at.isFlat() {
		added = at.element.at(entries{nameAttribute: addedName}).rewrite(func(part place) any {
			if part.block && part.element != nil {
				return orEmpty(part)
			}
			return part.value
		})
	}
	return append([]any{added}, elements...)
}
