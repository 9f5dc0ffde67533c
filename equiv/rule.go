package equiv

import (
	"errors"
	"fmt"
)

// A Rule says when two strings mean the same. It is immutable and safe for
// concurrent use. The zero Rule is exact equality.
type Rule struct {
	friends

	name string
	err  error

	// key defines Equal. Nil is the identity.
	key func(string) (string, error)
	// equal, if set, is a quicker way to compare the keys of two texts.
	equal func(a, b string) bool
	// oneWay, if set, is what Accepts allows beyond Equal.
	oneWay func(wrote, got string) bool
	// forgiving, if set, is this rule without its doubts. Accepts goes by it.
	forgiving *Rule
	// onlyForgives says that oneWay does no more than allow for doubtful spellings.
	onlyForgives bool
	// answerKey, if set, is the same for any two texts of which one accepts the other.
	answerKey func(string) (string, error)
	// compare, if set, does the work of key and oneWay for two texts that are not
	// identical, and reads each once.
	compare func(wrote, got string, oneWay bool) outcome

	// members are the steps of a Chain, which another Chain takes over one by one.
	members []Rule
	// loose is the rule that AcceptOnly wraps.
	loose *Rule
	// decoders undo an encoding of the API's answer, for the next step of a Chain.
	decoders []func(got string) (string, error)
	// after, if set, adapts the rule to text that earlier has already rewritten.
	after func(earlier Rule) Rule
}

// New returns the rule under which two texts are equal when key gives both the
// same result. Text for which key fails equals only itself. key must be
// deterministic and safe for concurrent use.
//
// Errors often quote their input, which may be a secret, so [Rule.Key] does not
// repeat the message of key's error. [errors.Is] and [errors.As] still reach it.
func New(key func(string) (string, error)) Rule {
	if key == nil {
		return badRule("New", errors.New("the key function is nil"))
	}
	return Rule{name: "New", key: func(s string) (string, error) {
		k, err := key(s)
		if err != nil {
			return "", customError{err}
		}
		return k, nil
	}}
}

// Equal reports whether a and b are the same value. It is an equivalence
// relation, and the only one that is safe at plan time. It parses nothing when
// a == b, and is otherwise false if either fails to parse.
func (r Rule) Equal(a, b string) bool {
	if r.equal != nil {
		return a == b || r.equal(a, b)
	}
	return r.judge(a, b, false).Same
}

// Accepts reports whether got is a faithful answer from an API that was sent
// wrote. [Rule.Equal] implies it. It may also hold in one direction only, as
// when the API masks a secret, so it must not decide whether an edit is planned.
func (r Rule) Accepts(wrote, got string) bool {
	if r.oneWay == nil {
		return r.Equal(wrote, got)
	}
	return r.judge(wrote, got, true).Same
}

// Symmetric reports whether [Rule.Accepts] is the same as [Rule.Equal]. Keys alone
// can then match many answers to many values. It is false for every rule that accepts
// more than it calls equal. Most rules that parse do: [IP] accepts an address with a
// space after it, which a user must be able to repair.
func (r Rule) Symmetric() bool { return r.oneWay == nil }

// Key returns the canonical form of s: two texts that parse have the same key
// exactly when they are [Rule.Equal]. A key is as secret as s.
//
// Its hash may be stored: a key is the same in every process, and a release changes
// one only to correct it. The changelog lists those, and docs/compatibility.md the
// libraries that a key depends on. Doubtful text, which equals only itself, has a
// key that is no spelling of its value.
//
// The error, for text that does not parse or for a rule whose [Rule.Err] is not
// nil, names the cause and, where known, the position. It never quotes s.
func (r Rule) Key(s string) (string, error) {
	switch {
	case r.err != nil:
		return "", r.err
	case r.key == nil:
		return s, nil
	}
	return r.key(s)
}

// Err reports a mistake in how the rule was built, such as a malformed path.
// Under such a rule only identical strings are equal or accepted.
func (r Rule) Err() error { return r.err }

// String returns the rule's name, such as "JSON" or "Chain(Trim, Fold)". It
// holds no option and no value, so it is safe to log.
func (r Rule) String() string {
	if r.name == "" {
		return "Exact"
	}
	return r.name
}

func badRule(name string, err error) Rule {
	return Rule{name: name, err: fmt.Errorf("equiv.%s: %w", name, err)}
}

// total adapts a key function that cannot fail.
func total(key func(string) string) func(string) (string, error) {
	return func(s string) (string, error) { return key(s), nil }
}

// maxScalar bounds the length of a value that is short by nature, such as an
// address or a duration.
const maxScalar = 1000

// scalar returns the rule for a short value. Only the API may add or drop white space
// around it. key's errors must not hold any of the text.
func scalar(name, noun string, key func(string) (string, error)) Rule {
	return trimmedScalar(name, noun, key).doubting(isPadded)
}

// trimmedScalar is scalar without its doubt.
func trimmedScalar(name, noun string, key func(string) (string, error)) Rule {
	return Rule{name: name, key: explained(noun, short(key))}
}

// short trims the text for read, and refuses it past maxScalar.
func short[T any](read func(string) (T, error)) func(string) (T, error) {
	return func(s string) (none T, err error) {
		if s = trim(s); len(s) > maxScalar {
			return none, fmt.Errorf("longer than the limit of %d bytes", maxScalar)
		}
		return read(s)
	}
}

// explained makes read's errors say what the text was meant to be.
func explained[T any](noun string, read func(string) (T, error)) func(string) (T, error) {
	return func(s string) (none T, err error) {
		value, err := read(s)
		if err != nil {
			return none, fmt.Errorf("not %s: %w", noun, err)
		}
		return value, nil
	}
}

func parseBoth[T any](parse func(string) (T, error), a, b string) (x, y T, ok bool) {
	sides, failure := parseSides(parse, a, b)
	return sides[0], sides[1], failure.Err == nil
}

// configure applies options to a zero configuration.
func configure[C any, O ~func(*C) error](options []O) (*C, error) {
	config := new(C)
	for i, option := range options {
		if option == nil {
			return nil, fmt.Errorf("option %d is nil", i+1)
		}
		if err := option(config); err != nil {
			return nil, err
		}
	}
	return config, nil
}

// setting returns an option that cannot be wrong.
func setting[C any](set func(*C)) func(*C) error {
	return func(config *C) error {
		set(config)
		return nil
	}
}

type customError struct{ cause error }

func (customError) Error() string   { return "not in the form that the provider expects" }
func (e customError) Unwrap() error { return e.cause }
