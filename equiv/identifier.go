package equiv

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An IdentifierOption refines [Identifier].
type IdentifierOption func(*identifierConfig) error

type identifierConfig struct {
	// toCase is how the database stores a bare name. Nil means as written.
	toCase func(rune) rune
	// reserved are the words that are no name without quotes.
	reserved []string
	// freeAfterDot says that they are reserved only as the first part.
	freeAfterDot bool
}

// Identifier returns the rule for SQL names such as db.sales."Orders": parts joined
// by dots, each bare or in double quotes. Inside quotes a dot is part of the name,
// and two quotes stand for one. Letter case counts.
//
// With no option, orders equals "orders". That is right only for a provider that
// quotes every name which it sends. If yours sends names as written, give
// [UnquotedUpper] or [UnquotedLower].
//
// A name with backticks, square brackets or an empty part does not parse. With an
// option, a bare reserved word such as order equals only itself, so quoting it
// plans. With none, white space around the name counts.
//
// With an option, a bare name that needs quotes, such as my-db, does not parse. Nor
// does one with a letter outside ASCII whose case would change.
func Identifier(options ...IdentifierOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("Identifier", err)
	}
	rule := trimmedScalar("Identifier", "an SQL name", config.key)
	if config.toCase != nil {
		return rule.doubting(config.doubtful)
	}
	// The provider puts outer white space inside its quotes, so that is another name.
	return Rule{name: rule.name, key: func(s string) (string, error) {
		key, err := rule.Key(s)
		if err == nil && isPadded(s) {
			return literalKey(s), nil
		}
		return key, err
	}}
}

// doubtful reports whether a database would refuse a name that is sent as written, or
// read a keyword or another name.
func (c *identifierConfig) doubtful(s string) bool {
	name := trim(s)
	if name != strings.Trim(s, " \t\r\n\f") {
		return true
	}
	for more := true; more; {
		_, rest, _ := c.cutPart(name)
		if slices.Contains(c.reserved, lowerASCII(name[:len(name)-len(rest)])) {
			return true
		}
		name, more = strings.CutPrefix(rest, ".")
		more = more && !c.freeAfterDot
	}
	return false
}

// UnquotedUpper is for a database that stores a bare name in capitals, as Snowflake
// and Oracle do: orders equals "ORDERS", and not "orders".
func UnquotedUpper() IdentifierOption {
	return unquotedCase(identifierConfig{toCase: unicode.ToUpper, reserved: reservedInUpper})
}

// UnquotedLower is for a database that stores a bare name in lower case, as
// PostgreSQL does: Orders equals "orders", and not "Orders".
func UnquotedLower() IdentifierOption {
	return unquotedCase(identifierConfig{toCase: unicode.ToLower, reserved: reservedInLower, freeAfterDot: true})
}

func unquotedCase(database identifierConfig) IdentifierOption {
	return func(c *identifierConfig) error {
		if c.toCase != nil {
			return errors.New("give only one of UnquotedUpper and UnquotedLower")
		}
		*c = database
		return nil
	}
}

// key puts every part in quotes.
func (c *identifierConfig) key(s string) (string, error) {
	var parts []string
	for more := true; more; {
		part, rest, err := c.cutPart(s)
		if s, more = strings.CutPrefix(rest, "."); err == nil && !more && rest != "" {
			err = errors.New("text follows its closing quote")
		}
		if err != nil {
			return "", fmt.Errorf("part %d: %w", len(parts)+1, err)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "."), nil
}

func (c *identifierConfig) cutPart(s string) (quoted, rest string, err error) {
	if !strings.HasPrefix(s, `"`) {
		name, rest := cutBefore(s, ".")
		name, err = c.stored(name)
		return `"` + name + `"`, rest, err
	}
	switch end := quotedEnd(s, '"'); end {
	case -1:
		return "", "", errors.New("its quote is not closed")
	case len(`""`):
		return "", "", errEmptyName
	default:
		return s[:end], s[end:], nil
	}
}

var errEmptyName = errors.New("it is empty")

// stored returns the name that the database holds for a bare one.
func (c *identifierConfig) stored(bare string) (string, error) {
	if bare == "" {
		return "", errEmptyName
	}
	for i, r := range bare {
		if !c.mayBeBare(r, i == 0, i == len(bare)-1) {
			return "", errors.New("it holds a character that needs double quotes around the name")
		}
		// Oracle changes the case of such a letter, and PostgreSQL does not.
		if c.toCase != nil && r >= utf8.RuneSelf && c.toCase(r) != r {
			return "", errors.New("databases differ on the case of a letter that is not ASCII; put the name in quotes")
		}
	}
	if c.toCase == nil {
		return bare, nil
	}
	return strings.Map(c.toCase, bare), nil
}

func (c *identifierConfig) mayBeBare(r rune, first, last bool) bool {
	switch {
	case c.toCase == nil && r == ' ':
		return !first && !last
	case c.toCase == nil: // The provider adds the quotes, so nearly anything is a name.
		return r != utf8.RuneError && !unicode.IsControl(r) && !strings.ContainsRune("\"'`[]", r)
	case r == '_' || unicode.IsLetter(r):
		return true
	}
	return !first && (r == '$' || unicode.IsDigit(r))
}

// quotedEnd returns the length of the quoted text that starts s, or -1 if it is not
// closed. Inside it, closing is written twice.
func quotedEnd(s string, closing byte) int {
	for i := 1; i < len(s); i++ {
		if s[i] != closing {
			continue
		}
		if i++; i == len(s) || s[i] != closing {
			return i
		}
	}
	return -1
}
