package equiv

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// OptionalPrefix returns a one-way rule for an API that adds or drops prefix, as
// in "main" and "refs/heads/main".
func OptionalPrefix(prefix string) Rule {
	return optionalAffix("OptionalPrefix", prefix, strings.TrimPrefix)
}

// OptionalSuffix returns a one-way rule for an API that adds or drops suffix, as
// in "nginx" and "nginx:latest".
func OptionalSuffix(suffix string) Rule {
	return optionalAffix("OptionalSuffix", suffix, strings.TrimSuffix)
}

func optionalAffix(name, affix string, trim func(s, affix string) string) Rule {
	if affix == "" {
		return badRule(name, errors.New("the text is empty"))
	}
	rule := AcceptOnly(Rule{key: total(func(s string) string { return trim(s, affix) })})
	rule.name = name
	return rule
}

// IgnoreChars returns the rule that ignores each of chars wherever it stands.
// Chain(Fold(), IgnoreChars(" ")) makes "East US" equal to "eastus".
func IgnoreChars(chars string) Rule {
	if chars == "" || !utf8.ValidString(chars) {
		return badRule("IgnoreChars", errors.New("it needs at least one character, in UTF-8"))
	}
	var pairs []string
	for _, char := range chars {
		pairs = append(pairs, string(char), "")
	}
	return Rule{name: "IgnoreChars", key: total(strings.NewReplacer(pairs...).Replace)}
}
