package equiv

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// OptionalPrefix returns a one-way rule for an API that adds or drops prefix, as
// in "main" and "refs/heads/main". The same edit by a user plans. If both spellings
// always mean the same, use [IgnorePrefix].
func OptionalPrefix(prefix string) Rule {
	return optionalAffix("OptionalPrefix", prefix, placeholder.Prefix, strings.TrimPrefix)
}

// OptionalSuffix returns a one-way rule for an API that adds or drops suffix, as
// in "nginx" and "nginx:latest". The same edit by a user plans. If both spellings
// always mean the same, use [IgnoreSuffix].
func OptionalSuffix(suffix string) Rule {
	return optionalAffix("OptionalSuffix", suffix, placeholder.Suffix, strings.TrimSuffix)
}

// IgnorePrefix returns the rule under which a text equals the same with prefix
// before it, once. Unlike under [OptionalPrefix], a user who adds or drops the
// prefix plans nothing, and nor does an import. The prefix alone is not "".
func IgnorePrefix(prefix string) Rule {
	return ignoredAffix("IgnorePrefix", prefix, placeholder.Prefix, strings.TrimPrefix)
}

// IgnoreSuffix is [IgnorePrefix] for the end of the text.
func IgnoreSuffix(suffix string) Rule {
	return ignoredAffix("IgnoreSuffix", suffix, placeholder.Suffix, strings.TrimSuffix)
}

func checkAffix(affix string, proposed placeholder.Placeholder) error {
	if affix == "" {
		return errors.New("the text is empty")
	}
	return proposed.Unfilled(affix)
}

func optionalAffix(name, affix string, proposed placeholder.Placeholder, trim func(s, affix string) string) Rule {
	if err := checkAffix(affix, proposed); err != nil {
		return badRule(name, err)
	}
	rule := AcceptOnly(Rule{key: total(func(s string) string { return trim(s, affix) })})
	rule.name = name
	return rule
}

func ignoredAffix(name, affix string, proposed placeholder.Placeholder, trim func(s, affix string) string) Rule {
	if err := checkAffix(affix, proposed); err != nil {
		return badRule(name, err)
	}
	return Rule{name: name, key: total(func(s string) string {
		// The affix alone keeps it, and so must any run of it, or two would share a key.
		if s == strings.Repeat(affix, len(s)/len(affix)) {
			return s
		}
		return trim(s, affix)
	})}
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
