package differential

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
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

func dropped(kind string) *verdict { return &verdict{kind: kind} }

// A trial is one step of a history, with the results of both sides.
type trial struct {
	step
	root *spec
	// past holds the steps up to and including this one.
	past                    []step
	stock, ours             result
	stockBefore, oursBefore result
}

// checks is in order: each may assume that those before it found nothing.
var checks = []func(trial) *verdict{
	trial.stockWorks,
	trial.ignoresTheSame,
	trial.unknownWasNotNull,
	trial.unknownHidesNoReplacement,
	trial.succeeds,
	trial.replacesOnlyWithStock,
	trial.defaultIsCertain,
	trial.importSawEverything,
	trial.doubtWasRight,
	trial.converges,
	trial.meansTheSame,
	trial.replacesForRealEdits,
	trial.createsAsConfigured,
	trial.secretsStayPut,
	trial.stateIsAsConfigured,
	trial.digestFollowsSources,
}

// judge returns how many steps passed, and the verdict on the next one, if any.
func judge(h *history, stock, ours record) (int, *verdict) {
	t := trial{root: h.schema}
	for i, s := range h.steps {
		t.stockBefore, t.oursBefore = t.stock, t.ours
		t.step, t.past, t.stock, t.ours = s, h.steps[:i+1], stock[i], ours[i]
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

func (t trial) stockWorks() *verdict {
	switch {
	case len(t.stock.errors) > 0:
		return &verdict{kind: "stock " + t.stock.failure(), detail: t.stock.errors.String()}
	case t.stock.next != "":
		return dropped("stock does not converge")
	}
	return nil
}

// ignoresTheSame finds steps in which ignore_changes makes the two sides ask for
// different things. Terraform applies it before any provider sees the configuration.
func (t trial) ignoresTheSame() *verdict {
	kept := func(before result) map[string]map[string]string {
		prior, values := before.state, map[string]map[string]string{}
		if t.imports != noImport {
			prior = before.shown
		}
		for _, at := range t.root.at(prior).find(t.ignores) {
			values[at.address] = at.facts(at.value, nil)
			if at.has(ignoredWhen) { // What it keeps may come to count.
				values["kept: "+at.address] = map[string]string{"": fmt.Sprint(at.value)}
			}
		}
		// Terraform ignores nothing under a key that state lacks, or spells otherwise.
		for _, at := range t.root.at(prior).find(func(at place) bool { return at.name == "" && t.leadsToIgnored(at) }) {
			values["on the way: "+at.address] = nil
		}
		return values
	}
	hasTwins := func(at place) bool {
		labels := at.labels()
		return at.element != nil && len(slices.Compact(slices.Sorted(slices.Values(labels)))) < len(labels)
	}
	switch {
	case len(t.ignored) == 0 || len(t.past) == 1:
		return nil
	case !reflect.DeepEqual(kept(t.stockBefore), kept(t.oursBefore)):
		return dropped("ignore_changes keeps different values, as by an index into another stored order")
	case len(t.root.at(t.stock.stored).find(hasTwins)) > 0,
		t.stock.action == "replace" && len(t.ours.applyWarnings.About("Elements Mean the Same")) > 0:
		return dropped("ignore_changes lists one element twice")
	case t.stock.action == "replace" && t.ours.action != "replace" && len(t.ours.errors) == 0:
		return dropped("only stock replaces, which overrides ignore_changes")
	}
	return nil
}

func (t trial) succeeds() *verdict {
	if len(t.ours.errors) > 0 {
		return fault(t.ours.failure(), "%s", t.ours.errors)
	}
	return nil
}

func (t trial) replacesOnlyWithStock() *verdict {
	if t.ours.action == "replace" && t.stock.action != "replace" {
		return fault("a replacement that stock lacks", "stock plans %q", t.stock.action)
	}
	return nil
}

// defaultIsCertain finds the manual's case in which ServerDefault cannot converge: a
// value was removed, and the API answers with that value where none was sent. Without keys,
// an edited element cannot be told from one that is removed with all its values.
func (t trial) defaultIsCertain() *verdict {
	meaning := func(at place) string { return fmt.Sprint(at.spec.at(nil).facts(at.value, nil)) }
	sent, removed := t.root.at(t.stock.sent).byIdentity(having(learned)), map[*spec][]string{}
	for _, before := range []result{t.stockBefore, t.oursBefore} {
		for _, at := range t.root.at(before.sent).find(having(learned)) {
			if at.value != nil && (sent[at.identity] == nil || at.setsAround() > 0 || at.parent.within(unordered)) {
				removed[at.spec] = append(removed[at.spec], meaning(at))
			}
		}
	}
	echoes := t.root.at(t.ours.stored).find(func(at place) bool {
		return at.has(learned) && sent[at.identity] == nil && slices.Contains(removed[at.spec], meaning(at))
	})
	warns, shows, differs := len(t.ours.applyWarnings) > 0, t.ours.next != "", t.meansTheSame() != nil
	switch {
	case len(echoes) == 0:
		return nil
	case differs && !warns && !shows:
		return fault("ServerDefault hides a removed value", "%s", t.meansTheSame().detail)
	case differs, warns && shows:
		return dropped("ServerDefault reports a value that may not have been unset")
	}
	return nil
}

// importSawEverything finds a value that the API never returns, and that was removed from
// the configuration when it was not in state either. No provider can know of that.
func (t trial) importSawEverything() *verdict {
	configured := t.root.at(t.config).byIdentity(having(notReturned))
	for identity := range t.root.at(t.ours.stored).byIdentity(having(notReturned)) {
		if t.imports != noImport && configured[identity] == nil {
			return dropped("an import cannot see a value that the API never returns")
		}
	}
	return nil
}

// doubtWasRight finds a real edit that looked like the API's spelling, of which the plan warned.
func (t trial) doubtWasRight() *verdict {
	warned := t.stock.action == "replace" && t.ours.action != "replace" && len(t.ours.planWarnings.About("-replace")) > 0
	if warned && t.meansTheSame() != nil {
		return dropped("a real edit just after an import needs -replace, as the plan said")
	}
	return nil
}

// unknownWasNotNull finds an ignored value that was unknown, so that the plan was empty, and
// turned out null. The one update that this costs comes with the next run, or fails once
// if a change of sensitivity has made Terraform plan again.
func (t trial) unknownWasNotNull() *verdict {
	turnedNull := func(at place) bool {
		return at.has(createOnly, ignoredWhen) && at.value == nil && t.unknown[at.identity]
	}
	late := t.ours.action == "" && t.ours.next == "update"
	replanned := slices.Contains(t.edits, "sensitivity") && len(t.ours.errors.About("inconsistent final plan")) > 0
	if (late || replanned) && len(t.root.at(t.config).find(turnedNull)) > 0 {
		return dropped("an ignored value was unknown and turned out null")
	}
	return nil
}

// unknownHidesNoReplacement finds a fault of the framework, which runs no RequiresReplace inside
// an unknown value. Stock escapes it only by replacing for a difference that means nothing.
func (t trial) unknownHidesNoReplacement() *verdict {
	hides := func(at place) bool { return t.unknown[at.identity] && !at.has(replaces) && at.holds(replaces) }
	late := t.stock.action == "replace" && len(t.ours.errors.About("from Update to DeleteThenCreate")) > 0
	if late && len(t.root.at(t.config).find(hides)) > 0 {
		return dropped("the framework misses a RequiresReplace inside an unknown value")
	}
	return nil
}

func (t trial) converges() *verdict {
	switch {
	case t.ours.next != "":
		return fault("the next plan is not empty", "it plans %q", t.ours.next)
	case t.ours.followerNext != "":
		return fault("the next plan updates the digest's follower", "the source itself plans nothing")
	}
	return nil
}

// meansTheSame leaves out what is Optional and Computed and not configured, since
// that keeps its value until an update that only one side may need.
func (t trial) meansTheSame() *verdict {
	configured := t.root.at(t.config).byIdentity(having(settable))
	skip := func(at place) bool { return at.has(settable) && configured[at.identity] == nil }
	want, got := t.root.at(nil).facts(t.stock.stored, skip), t.root.at(nil).facts(t.ours.stored, skip)
	all := maps.Clone(want)
	maps.Copy(all, got)
	for _, identity := range sortedKeys(all) {
		if want[identity] != got[identity] {
			return fault("the API holds something else", "%s is <%s>, and <%s> on stock",
				identity, got[identity], want[identity])
		}
	}
	return nil
}

// replacesForRealEdits leaves out elements that can move, since the framework pairs
// those by index for RequiresReplace.
func (t trial) replacesForRealEdits() *verdict {
	if t.stock.action != "replace" || t.ours.action == "replace" || len(t.ours.planWarnings.About("-replace")) > 0 {
		return nil
	}
	fixed := func(at place) bool { return at.has(replaces) && at.setsAround() == 0 && !at.parent.within(unordered) }
	for _, before := range t.root.at(t.stockBefore.stored).find(fixed) {
		for _, now := range t.root.at(t.stock.stored).find(fixed) {
			same := before.address == now.address && before.identity == now.identity
			if same && !maps.Equal(now.facts(before.value, having(settable)), now.facts(now.value, having(settable))) {
				return fault("a real edit does not replace", "%s has changed", now.address)
			}
		}
	}
	return nil
}

// createsAsConfigured checks that a new object or element gets its own CreateOnly values.
func (t trial) createsAsConfigured() *verdict {
	existed := t.root.at(t.oursBefore.stored).byIdentity(anywhere)
	sent := t.root.at(t.ours.sent).byIdentity(having(createOnly))
	for _, at := range t.root.at(t.config).find(having(createOnly)) {
		holder := strings.TrimSuffix(strings.TrimSuffix(at.identity, at.name), ".")
		isNew := t.ours.action == "replace" || existed[holder] == nil
		if isNew && len(t.ignored) == 0 && !reflect.DeepEqual(sent[at.identity], at.value) && at.shape == text {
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
	isDue := t.root.has(triggered) || t.ours.writes > t.oursBefore.writes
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
		return at.value != nil && !at.has(writeOnly) && (at.name != "" || !at.parent.within(createOnly, ignoredWhen))
	}) {
		stored := at
		stored.value = state[at.identity]
		switch {
		case stored.value == nil:
			return fault("state has null for a configured value", "at %s", at.address)
		case at.has(createOnly, ignoredWhen):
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
	if before == nil || t.imports != noImport {
		return nil
	}
	var edited []string
	sameInState := true
	for _, at := range t.root.at(t.ours.state).find(having(digested)) {
		prior := t.oursBefore.state[at.name]
		sameInState = sameInState && reflect.DeepEqual(prior, at.value)
		if !maps.Equal(at.facts(prior, nil), at.facts(at.value, nil)) {
			edited = append(edited, at.name)
		}
	}
	switch {
	case len(edited) > 0 && before == now:
		return fault("a digest stays although its source changed", "%s changed", strings.Join(edited, ", "))
	case sameInState && before != now:
		return fault("a digest moves although its sources did not", "from %v to %v", before, now)
	}
	return nil
}
