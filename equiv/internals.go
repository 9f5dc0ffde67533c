package equiv

import (
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
)

// friends lets package rulecheck reach a rule's internals.
type friends = friend.Via[internals]

type internals struct{}

var (
	_ friend.Type               = Rule{}.friends
	_ rulecheck.Internals[Rule] = internals{}
)

func (internals) Parse(r Rule, text string) error { return r.parse(text) }

func (internals) AnswerKey(r Rule) func(string) (string, error) { return r.keyOfAnswers() }

func (internals) Judge(r Rule, wrote, got string, oneWay bool) outcome {
	return r.judge(wrote, got, oneWay)
}

type outcome = rulecheck.Outcome

// judge is Accepts if oneWay is set, and Equal otherwise.
func (r Rule) judge(wrote, got string, oneWay bool) outcome {
	switch {
	case wrote == got:
		return outcome{Same: true}
	case r.compare != nil:
		return r.compare(wrote, got, oneWay)
	}
	var result outcome
	if r.key != nil {
		var keys [2]string
		keys, result = parseSides(r.key, wrote, got)
		result.Same = result.Err == nil && keys[0] == keys[1]
	}
	if !result.Same && oneWay && r.oneWay != nil && r.oneWay(wrote, got) {
		return outcome{Same: true}
	}
	return result
}

// parseSides stops at the first text that does not parse, and says which it is.
func parseSides[T any](parse func(string) (T, error), wrote, got string) (sides [2]T, failure outcome) {
	for i, text := range [2]string{wrote, got} {
		var err error
		if sides[i], err = parse(text); err != nil {
			return sides, outcome{Err: err, Side: i}
		}
	}
	return sides, outcome{}
}

func (r Rule) keyOfAnswers() func(string) (string, error) {
	if r.Symmetric() {
		return r.Key
	}
	return r.answerKey
}

// parse reads s as Accepts does, which is with every AcceptOnly taken off.
func (r Rule) parse(s string) error {
	if r.loose != nil {
		return r.loose.parse(s)
	}
	if steps := pipeline(r.members); steps.hasLoose() {
		return Chain(steps.unwrapped()...).parse(s)
	}
	_, err := r.Key(s)
	return err
}
