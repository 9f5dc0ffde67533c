package equiv

import (
	"errors"
	"fmt"
)

// A Rule says when two strings mean the same. It is immutable and safe for
// concurrent use. The zero Rule is exact equality.
type Rule struct {
	name string
	err  error

	// key defines Equal. Nil is the identity.
	key func(string) (string, error)
	// equal, if set, is a quicker way to compare the keys of two texts.
	equal func(a, b string) bool
	// oneWay, if set, is what Accepts allows beyond Equal.
	oneWay func(wrote, got string) bool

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
	switch {
	case a == b:
		return true
	case r.equal != nil:
		return r.equal(a, b)
	case r.key == nil:
		return false
	}
	keyA, keyB, ok := parseBoth(r.key, a, b)
	return ok && keyA == keyB
}

// Accepts reports whether got is a faithful answer from an API that was sent
// wrote. [Rule.Equal] implies it. It may also hold in one direction only, as
// when the API masks a secret, so it must not decide whether an edit is planned.
func (r Rule) Accepts(wrote, got string) bool {
	return r.Equal(wrote, got) || r.oneWay != nil && r.oneWay(wrote, got)
}

// Symmetric reports whether the rule has no one-way part, so that [Rule.Accepts]
// is [Rule.Equal] and keys alone can match many answers to many values. It is false
// for every rule that accepts more than it calls equal, even in both directions.
func (r Rule) Symmetric() bool { return r.oneWay == nil }

// Key returns the canonical form of s: two texts that parse have the same key
// exactly when they are [Rule.Equal]. A key is the same in every process and
// every release, so its hash may be stored. It is as secret as s.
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

// scalar returns the rule for a short value, around which white space is ignored.
// key's errors must not hold any of the text.
func scalar(name, noun string, key func(string) (string, error)) Rule {
	return Rule{name: name, key: explained(noun, func(s string) (string, error) {
		if s = trim(s); len(s) > maxScalar {
			return "", fmt.Errorf("longer than the limit of %d bytes", maxScalar)
		}
		return key(s)
	})}
}

// explained makes key's errors say what the text was meant to be.
func explained(noun string, key func(string) (string, error)) func(string) (string, error) {
	return func(s string) (string, error) {
		k, err := key(s)
		if err != nil {
			return "", fmt.Errorf("not %s: %w", noun, err)
		}
		return k, nil
	}
}

func parseBoth[T any](parse func(string) (T, error), a, b string) (x, y T, ok bool) {
	x, err := parse(a)
	if err != nil {
		return x, y, false
	}
	y, err = parse(b)
	return x, y, err == nil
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
