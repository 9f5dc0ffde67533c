package differential

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
)

// A verdict ends a history. It is a fault of the library, or a reason why the two
// sides can no longer be compared.
type verdict struct {
	isFault      bool
	kind, detail string
}

func fault(kind, format string, args ...any) *verdict {
	return &verdict{true, kind, fmt.Sprintf(format, args...)}
}

// A trial is one step of a history, with the results of both sides.
type trial struct {
	step
	root *spec
	// past holds the steps up to and including this one.
	past                    []step
	stock, ours             result
	stockBefore, oursBefore result
	// lastWritten is the last earlier step that our side has applied, unless an import has followed.
	lastWritten *step
	// unwrittenSinceImport says that the step's plan starts from what an import has found.
	unwrittenSinceImport bool
	// digested is the state in which our digest got the value that it has before the step.
	digested entries
}

// checks is in order: each may assume that those before it found nothing.
var checks = []func(trial) *verdict{
	trial.stockSucceeds,
	trial.succeeds,
	trial.converges,
	trial.elementsAreDistinct,
	trial.replacesOnlyWithStock,
	trial.meansTheSame,
	trial.replacesForRealEdits,
	trial.resetsWhatIsRemoved,
	trial.sendsOnlyWhatCounts,
	trial.quietUpdateIsKnown,
	trial.computedValuesAreTheAPIs,
	trial.createsAsConfigured,
	trial.secretsStayPut,
	trial.stateIsAsConfigured,
	trial.digestFollowsSources,
}

// judge returns how many steps passed, and the verdict on the next one, if any.
func judge(h *history, stock, ours record) (int, *verdict) {
	t, steps := trial{root: h.schema}, h.withSupplied()
	for i, s := range steps {
		if t.ours.action != "" {
			t.lastWritten = &steps[i-1]
		}
		if s.imports != noImport {
			t.lastWritten = nil
		}
		if t.ours.state["digest"] != t.oursBefore.state["digest"] {
			t.digested = t.ours.state
		}
		t.unwrittenSinceImport = s.imports != noImport || (t.unwrittenSinceImport && !t.ours.wrote())
		t.stockBefore, t.oursBefore = t.stock, t.ours
		t.step, t.past, t.stock, t.ours = s, steps[:i+1], stock[i], ours[i]
		for _, check := range checks {
			if v := check(t); v != nil {
				return i, v
			}
		}
	}
	return len(h.steps), nil
}

var errorSummary = regexp.MustCompile(`^(?:fake_\S+: )?([^:\n]*)`)

func (r result) failure() string {
	return r.failedIn + " fails: " + errorSummary.FindStringSubmatch(r.errors[0])[1]
}

func (r result) wrote() bool { return r.writes > r.before.writes }

func (t trial) stockSucceeds() *verdict {
	if len(t.stock.errors) > 0 {
		return &verdict{kind: string(stockFails), detail: t.stock.errors.String()}
	}
	return nil
}

// succeeds has no exception.
func (t trial) succeeds() *verdict {
	if len(t.ours.errors) > 0 {
		return fault(t.ours.failure(), "%s", t.ours.errors)
	}
	return nil
}

func (t trial) converges() *verdict {
	switch {
	case t.ours.next != "" && t.stock.next != "":
		return dropped(neitherConverges)
	case t.ours.next != "" && t.cannotUnset(t.differences()):
		return dropped(cannotUnset)
	case t.ours.next == "update" && t.removesTheDefault() && t.hasNoFaultAtTheAPI():
		return dropped(looksUnremoved)
	case t.ours.next != "":
		return fault("the next plan is not empty", "it plans %q", t.ours.next)
	case t.ours.followerNext != "":
		return fault("the next plan updates the digest's follower", "the source itself plans nothing")
	}
	return nil
}

// elementsAreDistinct finds where the model can no longer tell elements apart, on stock too.
func (t trial) elementsAreDistinct() *verdict {
	hasTwins := func(at place) bool {
		labels := at.labels()
		return at.element != nil && len(slices.Compact(slices.Sorted(slices.Values(labels)))) < len(labels)
	}
	if len(t.ignored) > 0 && len(t.root.at(t.stock.stored).find(hasTwins)) > 0 {
		return dropped(listsTwice)
	}
	return nil
}

func (t trial) replacesOnlyWithStock() *verdict {
	switch {
	case t.ours.action != "replace" || t.stock.action == "replace" || t.comesToCountUnderReplace():
		return nil
	case len(t.keptDifferently()) > 0:
		return dropped(keepsOtherValues)
	}
	return fault("a replacement that stock lacks", "stock plans %q", t.stock.action)
}

// comesToCountUnderReplace reports whether a value under RequiresReplace has changed at the API, because
// what its rule reads has. Stock's API echoes, so there the value has no meaning that could change.
func (t trial) comesToCountUnderReplace() bool {
	isReader := func(at place) bool { return at.has(reads) && at.within(replaces) }
	for before, now := range t.pairs(t.ours, isReader) {
		if before.read() != now.read() && now.value != nil && !maps.Equal(before.facts(before.value, nil), now.facts(now.value, nil)) {
			return true
		}
	}
	return false
}

// pairs yields the places that match and that a side's API has both before and after the step.
func (t trial) pairs(r result, match func(place) bool) iter.Seq2[place, place] {
	return func(yield func(before, now place) bool) {
		after := t.root.at(r.stored).find(match)
		for _, before := range t.root.at(r.before.stored).find(match) {
			i := slices.IndexFunc(after, func(now place) bool { return now.identity == before.identity })
			if i >= 0 && !yield(before, after[i]) {
				return
			}
		}
	}
}

// A difference is a place at which the two APIs hold values that mean different things.
type difference struct {
	place
	stock, ours string
}

func (t trial) differences() (found []difference) {
	want, got := t.root.at(nil).facts(t.expected(), nil), t.root.at(nil).facts(t.ours.stored, nil)
	for _, at := range slices.Concat(t.root.at(t.ours.stored).find(anywhere), t.root.at(t.stock.stored).find(anywhere)) {
		if want[at.identity] != got[at.identity] {
			found = append(found, difference{at, want[at.identity], got[at.identity]})
		}
	}
	return found
}

// expected is what stock's API holds, but with our value where the user has left the choice to the API.
func (t trial) expected() any {
	ours := t.root.at(t.ours.stored).byIdentity(having(settable))
	return t.root.at(t.stock.stored).rewrite(func(at place) any {
		if value, ok := ours[at.identity]; ok && t.isLeftToTheAPI(at) && t.mayHold(at, value) {
			return value
		}
		return at.value
	})
}

func (t trial) isLeftToTheAPI(at place) bool {
	return at.has(settable) && t.root.at(t.config).byIdentity(having(settable))[at.identity] == nil
}

// mayHold reports whether a value that is Optional, Computed and not configured has done what it does on
// stock: it stays until an update, which resets it. Only the updates differ between the sides.
func (t trial) mayHold(at place, value any) bool {
	same := func(other any) bool { return other != nil && maps.Equal(at.facts(value, nil), at.facts(other, nil)) }
	before := t.root.at(t.ours.before.stored).find(func(old place) bool { return old.spec == at.spec })
	own := slices.IndexFunc(before, func(old place) bool { return old.identity == at.identity })
	switch {
	case !at.isFlat() && t.wasConfigured(at):
		// To remove a nested attribute resets it. Terraform 1.3 does not see that, unless a declaration plans it.
		return at.has(stable) && t.ours.wrote() && same(at.fallback())
	case own >= 0 && same(before[own].value), t.ours.wrote() && same(at.fallback()):
		return true
	}
	// These modifiers take whatever lies at the index, on stock too.
	byIndex := at.has(useState, useNonNullState) && at.inCollection() && t.ours.wrote()
	return byIndex && slices.ContainsFunc(before, func(old place) bool { return same(old.value) })
}

func (t trial) wasConfigured(at place) bool {
	return len(t.past) > 1 && t.root.at(t.past[len(t.past)-2].config).byIdentity(having(settable))[at.identity] != nil
}

func (t trial) meansTheSame() *verdict {
	found := t.differences()
	if len(found) == 0 {
		return nil
	}
	if why := t.explain(found); why != "" {
		return dropped(why)
	}
	return fault("the API holds something else", "%s is <%s>, and <%s> on stock", found[0].identity, found[0].ours, found[0].stock)
}

func (t trial) hasNoFaultAtTheAPI() bool {
	v := t.meansTheSame()
	return v == nil || !v.isFault
}

// replacesForRealEdits follows each element wherever it moves.
func (t trial) replacesForRealEdits() *verdict {
	if t.stock.action != "replace" || t.ours.action == "replace" {
		return nil
	}
	// No provider can compare what state lacks. A plan that takes the configured value must name the way to replace.
	configured, warned := t.root.at(t.config).byIdentity(having(notReturned)), len(t.ours.planWarnings.About("-replace")) > 0
	skip := func(at place) bool {
		return t.isLeftToTheAPI(at) || (t.importHasLost(at) && (warned || configured[at.identity] == nil))
	}
	edited := func(r result) (identities []string) {
		for before, now := range t.pairs(r, having(replaces)) {
			means := !maps.Equal(before.facts(before.value, skip), now.facts(now.value, skip))
			if means && !reflect.DeepEqual(before.value, now.value) {
				identities = append(identities, now.identity)
			}
		}
		return identities
	}
	for _, identity := range edited(t.stock) {
		if slices.Contains(edited(t.ours), identity) {
			return fault("a real edit does not replace", "%s has changed", identity)
		}
	}
	return nil
}

// importHasLost reports whether the API never returns a value, and no write has given it since an import.
func (t trial) importHasLost(at place) bool {
	return at.has(notReturned) && t.unwrittenSinceImport
}

// sendsOnlyWhatCounts demands that an edit which surely means nothing stays away from the API.
func (t trial) sendsOnlyWhatCounts() *verdict {
	if len(t.past) == 1 || len(t.drifts) > 0 || !t.ours.wrote() {
		return nil
	}
	if t.ours.action == "replace" && len(t.root.at(t.config).find(t.hides)) > 0 {
		return nil // An unknown value has replaced, and on stock too.
	}
	prior, root := t.oursBefore.state, t.root.at(nil)
	if t.imports != noImport {
		prior = t.ours.before.shown
	}
	counts := func(config any) bool {
		return !maps.Equal(root.sureFacts(prior), root.sureFacts(t.proposed(config, prior)))
	}
	// By index or key, ignore_changes can make a real edit of a reorder or a respelling.
	if counts(t.config) || t.mustSend(prior) || counts(t.afterIgnoring(t.root, prior)) {
		return nil
	}
	return fault("an edit that means nothing reaches the API", "the plan was %q", t.ours.action)
}

// proposed is a configuration with its defaults, and with what it leaves to the API.
func (t trial) proposed(config any, prior entries) any {
	stored := t.root.at(prior).byIdentity(having(settable))
	return t.root.at(config).rewrite(func(at place) any {
		switch {
		case at.has(defaulted):
			return orDefault(at)
		case at.value == nil && at.has(settable) && (at.isFlat() || reflect.DeepEqual(stored[at.identity], at.empty())):
			return stored[at.identity]
		}
		return at.value
	})
}

// mustSend reports whether a write is due for what state does not hold: write-only values, and a digest that is missing.
func (t trial) mustSend(prior entries) bool {
	if len(t.removals()) > 0 {
		return true
	}
	secrets := t.root.at(t.config).byIdentity(having(writeOnly))
	for identity := range secrets {
		name := topLevel(identity)
		if t.root.at(prior).spellings(name) != t.root.at(t.proposed(t.config, prior)).spellings(name) {
			return true
		}
	}
	if t.root.holds(digested) && prior["digest"] == nil && !t.root.has(refreshesDigests) {
		return true
	}
	if len(triggerSources(t.root, path.Expression{})) == 0 || !t.root.has(triggered) {
		return false
	}
	before := t.root.at(t.past[len(t.past)-2].config)
	isSource := having(writeOnly, funcSource)
	ignoredOnce := slices.ContainsFunc(t.past, func(s step) bool { return len(s.ignored) > 0 })
	return t.imports != noImport || ignoredOnce || !reflect.DeepEqual(before.byIdentity(isSource), t.root.at(t.config).byIdentity(isSource))
}

// spellings prints how a top-level attribute is written, without what is computed or write-only.
func (at place) spellings(name string) string {
	var b strings.Builder
	for _, part := range at.find(func(part place) bool { return topLevel(part.address) == name && !part.has(computed, writeOnly) }) {
		if word, ok := part.value.(string); ok {
			fmt.Fprintln(&b, part.address, word)
		} else if part.value != nil && (!part.block || part.element == nil) {
			fmt.Fprintln(&b, part.address)
		}
	}
	return b.String()
}

func (t trial) quietUpdateIsKnown() *verdict {
	quiet := t.ours.action == "update" && !t.ours.wrote()
	if quiet && t.ours.hasUnknowns && len(t.root.at(t.config).find(t.hides)) == 0 {
		return fault("a quiet update has unknown values", "the configuration has none")
	}
	return nil
}

// computedValuesAreTheAPIs finds a value that is stale, or another element's.
func (t trial) computedValuesAreTheAPIs() *verdict {
	held := t.root.at(t.ours.stored).byIdentity(having(computed))
	for _, at := range t.root.at(t.ours.state).find(having(computed)) {
		if at.label(at.value) != at.label(held[at.identity]) {
			return fault("state has a computed value that is not the API's", "%s is %v, not %v", at.identity, at.value, held[at.identity])
		}
	}
	return nil
}

// createsAsConfigured checks that a new object or element gets its own CreateOnly values.
func (t trial) createsAsConfigured() *verdict {
	existed := t.root.at(t.ours.before.stored).byIdentity(anywhere)
	sent := t.root.at(t.ours.sent).byIdentity(having(createOnly))
	for _, at := range t.root.at(t.config).find(having(createOnly)) {
		holder := strings.TrimSuffix(strings.TrimSuffix(at.identity, at.name), ".")
		isNew := t.ours.action == "replace" || existed[holder] == nil
		if at.shape != text || !isNew || !t.ours.wrote() || len(t.ignored) > 0 {
			continue
		}
		if got := sent[at.identity]; (got == nil) != (at.value == nil) || at.label(got) != at.label(at.value) {
			return fault("a new object lacks its CreateOnly value", "%s is %v", at.identity, sent[at.identity])
		}
	}
	return nil
}

// secretsStayPut compares with the configuration, since stock has nothing that
// notices a new write-only value.
func (t trial) secretsStayPut() *verdict {
	owners, everIgnored := map[any]string{}, false
	for _, s := range t.past {
		for identity, secret := range t.root.at(s.config).byIdentity(having(writeOnly)) {
			owners[secret] = identity
		}
		for _, address := range s.ignored {
			for _, at := range t.ignoredPlaces(address) {
				if at.holds(writeOnly) && !at.has(writeOnly) {
					return nil // The plan has other elements than the configuration, on stock too.
				}
				everIgnored = everIgnored || at.has(writeOnly)
			}
		}
	}
	held := t.ours.stored[secretsKey].(entries)
	for _, identity := range sortedKeys(held) {
		if owner := owners[held[identity]]; owner != identity {
			return fault("a write-only value is on another element", "%s has the value of %s", identity, owner)
		}
	}
	isDue := t.root.has(triggered) || t.ours.wrote()
	configured := t.root.at(t.config).byIdentity(having(writeOnly))
	for _, identity := range sortedKeys(configured) {
		if isDue && !everIgnored && held[identity] != configured[identity] {
			return fault("a write-only value is not sent", "%s is %v, not %v", identity, held[identity], configured[identity])
		}
	}
	return nil
}

// ignoredPlaces returns what an entry of ignore_changes has named in any step so far.
func (t trial) ignoredPlaces(address string) (places []place) {
	for _, s := range t.past {
		places = append(places, t.root.at(s.config).find(step{ignored: []string{address}}.ignores)...)
	}
	return places
}

// stateIsAsConfigured checks what a reference from another resource relies on.
func (t trial) stateIsAsConfigured() *verdict {
	if len(t.ignored) > 0 {
		return nil
	}
	state := t.root.at(t.ours.state).byIdentity(anywhere)
	for _, at := range t.root.at(t.config).find(func(at place) bool {
		return at.value != nil && !at.has(writeOnly) && (at.name != "" || !at.parent.within(createOnly))
	}) {
		stored := at
		stored.value = state[at.identity]
		switch {
		case stored.value == nil:
			return fault("state has null for a configured value", "at %s", at.address)
		case at.has(createOnly):
		case at.shape == list && !slices.Equal(at.labels(), stored.labels()):
			return fault("state has another order", "at %s", at.address)
		case at.shape == mapping &&
			!slices.Equal(sortedKeys(at.value.(entries)), sortedKeys(stored.value.(entries))):
			return fault("state has other keys", "at %s", at.address)
		}
	}
	return nil
}

func (t trial) digestFollowsSources() *verdict {
	before, now := t.oursBefore.state["digest"], t.ours.state["digest"]
	if before == nil || t.imports != noImport || len(t.drifts) > 0 {
		return nil
	}
	var edited []string
	sameInState := true
	for _, at := range t.root.at(t.ours.state).find(having(digested)) {
		sameInState = sameInState && reflect.DeepEqual(t.oursBefore.state[at.name], at.value)
		// A new object's digest is made afresh, so it follows what quiet updates have respelled or reordered since.
		if t.ours.action == "replace" {
			sameInState = sameInState && !t.hasForeignState() && reflect.DeepEqual(t.digested[at.name], at.value)
		}
		differsFrom := func(state entries) bool {
			old := t.root.at(state).child(at.spec)
			return !reflect.DeepEqual(old.value, at.value) && !maps.Equal(old.facts(old.value, nil), at.facts(at.value, nil))
		}
		// A drift moves no digest without RefreshDigests, and so neither does the edit that takes it back.
		if differsFrom(t.oursBefore.state) && differsFrom(t.digested) {
			edited = append(edited, at.name)
		}
	}
	switch {
	case len(edited) > 0 && before == now:
		return fault("a digest stays although its source changed", "%s changed", strings.Join(edited, ", "))
	case !t.ours.wrote() && before != now:
		return fault("a digest moves in a quiet update", "from %v to %v", before, now)
	case sameInState && before != now:
		return fault("a digest moves although its sources did not", "from %v to %v", before, now)
	}
	return nil
}
