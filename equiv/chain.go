package equiv

import (
	"errors"
	"slices"
	"strings"
)

// Chain returns the rule that applies rules from left to right, each to the
// [Rule.Key] of the one before: Chain(Trim(), Fold()) trims and then folds case,
// and Chain(Base64(), JSON()) compares encoded documents.
//
// It is a pipeline, not a choice. Text that any step cannot parse equals only
// itself, so put [Aliases] for special words before the step that parses.
//
// A one-way step changes only what the chain accepts, never what it calls equal.
// There are three kinds:
//
//   - [AcceptOnly], [OptionalPrefix] and [OptionalSuffix] hand their result on to
//     the next step for [Rule.Accepts], and are skipped for [Rule.Equal].
//   - [Encoded] and the rules like it decode the API's answer, and hand that on.
//   - Any other, such as [Masked], sees both texts as the earlier steps left them.
//     If it accepts, later steps are not asked. So Chain(Masked(), JSON()) accepts
//     a mask, although a mask is not JSON.
//
// For the same reason, put [Fold] before [ResourceName]. Text that a step finds
// doubtful is changed by no later step but Aliases.
func Chain(rules ...Rule) Rule {
	var steps pipeline
	for _, rule := range rules {
		if rule.members != nil {
			steps = append(steps, rule.members...)
		} else {
			steps = append(steps, rule)
		}
	}
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.String()
	}
	name := "Chain(" + strings.Join(names, ", ") + ")"

	strict := steps.adapted()
	if i := slices.IndexFunc(strict, func(step Rule) bool { return step.err != nil }); i >= 0 {
		return Rule{name: name, err: strict[i].err}
	}
	chain := Rule{name: name, members: steps, key: strict.key, onlyForgives: true}
	if slices.ContainsFunc(steps, func(step Rule) bool { return step.forgiving != nil }) {
		return doubtingChain(chain)
	}
	for _, step := range steps {
		chain.onlyForgives = chain.onlyForgives && (step.oneWay == nil || step.onlyForgives)
	}
	if steps.hasLoose() {
		loose := Chain(steps.unwrapped()...)
		if loose.err != nil {
			return Rule{name: name, err: loose.err}
		}
		chain.oneWay = func(wrote, got string) bool { return strict.oneWay(wrote, got) || loose.Accepts(wrote, got) }
	} else if slices.ContainsFunc(steps, func(step Rule) bool { return step.oneWay != nil }) {
		chain.oneWay = strict.oneWay
	}
	return chain
}

// doubtingChain completes a chain in which some step has doubts.
func doubtingChain(chain Rule) Rule {
	steps := make([]Rule, len(chain.members))
	for i, step := range chain.members {
		steps[i] = step.withoutDoubts()
	}
	forgiving := Chain(steps...)
	if forgiving.err != nil {
		return Rule{name: chain.name, err: forgiving.err}
	}
	strictKey := chain.key
	chain.key = func(s string) (string, error) {
		key, err := strictKey(s)
		if err == nil && isLiteralKey(key) { // The later steps have not read the text.
			if _, err := forgiving.Key(s); err != nil {
				return "", err
			}
		}
		return key, err
	}
	return chain.acceptingAs(forgiving)
}

// AcceptOnly returns a rule that accepts from the API whatever rule accepts, but
// under which only identical strings are equal. Use it where the API respells a
// value, yet a user who respells it should get an update.
//
// semequal.Parses still refuses the text that rule cannot parse.
func AcceptOnly(rule Rule) Rule {
	name := "AcceptOnly(" + rule.String() + ")"
	if rule.err != nil {
		return Rule{name: name, err: rule.err}
	}
	return Rule{name: name, oneWay: rule.Accepts, loose: &rule}
}

// Accepting returns a one-way rule: it accepts what accepts does, and only
// identical strings are equal. accepts must be safe for concurrent use.
func Accepting(accepts func(wrote, got string) bool) Rule {
	if accepts == nil {
		return badRule("Accepting", errors.New("the function is nil"))
	}
	return Rule{name: "Accepting", oneWay: accepts}
}

type pipeline []Rule

// key hands doubtful text on only to a table of aliases, which may name it. Another
// step would take its key for a value.
func (p pipeline) key(s string) (key string, err error) {
	doubtful := false
	for _, step := range p {
		if doubtful && step.after == nil {
			continue
		}
		if s, err = step.Key(s); err != nil {
			return "", err
		}
		doubtful = (doubtful || step.forgiving != nil) && isLiteralKey(s)
	}
	return s, nil
}

func (p pipeline) oneWay(wrote, got string) bool {
	for i, step := range p {
		if step.oneWay != nil && step.oneWay(wrote, got) {
			return true
		}
		if step.acceptsDecoded(p[i+1:].rule(), wrote, got) {
			return true
		}
		if i == len(p)-1 {
			break
		}
		var ok bool
		if wrote, got, ok = parseBoth(step.Key, wrote, got); !ok {
			return false
		}
	}
	return false
}

// rule leaves a single step as it is, since that may read each text just once.
func (p pipeline) rule() Rule {
	if len(p) == 1 {
		return p[0]
	}
	return Rule{key: p.key, oneWay: p.oneWay}
}

func (p pipeline) adapted() pipeline {
	steps := slices.Clone(p)
	for i, step := range steps {
		if i > 0 && step.after != nil {
			steps[i] = step.after(Rule{key: steps[:i].key})
		}
	}
	return steps
}

func (p pipeline) hasLoose() bool {
	return slices.ContainsFunc(p, func(step Rule) bool { return step.loose != nil })
}

func (p pipeline) unwrapped() pipeline {
	steps := slices.Clone(p)
	for i, step := range steps {
		if step.loose != nil {
			steps[i] = *step.loose
		}
	}
	return steps
}
