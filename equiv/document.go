package equiv

import (
	"errors"
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// A DocumentOption refines [JSON], [YAML] or [Policy].
//
// Options are addressed by path: a JSON Pointer such as "/spec/ports/0", in which
// the segment * stands for any one key or index, and ** for any number of them,
// none included. The whole document is "". In a key, write ~0 for a tilde, ~1 for a
// slash and ~2 for a star. An option that may be given no path then holds
// everywhere.
//
// [ListOfOne], [IgnorePaths], [DefaultAt], [RuleAt] and [KeysAt] need a path.
type DocumentOption func(*documentConfig) error

// NullIsAbsent makes {"a": null} equal to {}. At the path "", or with no path, it
// also skips the empty documents of a YAML stream that has several.
func NullIsAbsent(paths ...string) DocumentOption {
	return flagAt("NullIsAbsent", document.NullIsAbsent, orEverywhere(paths))
}

// EmptyIsAbsent makes a key whose value is "", [] or {} equal to no key. An object
// that holds only such keys is empty too. Add [NullIsAbsent] if null is to equal an
// empty value.
func EmptyIsAbsent(paths ...string) DocumentOption {
	return flagAt("EmptyIsAbsent", document.EmptyIsAbsent, orEverywhere(paths))
}

// DefaultAt says what the API fills in at path when the key is left out. value is
// written in JSON: DefaultAt("/limit", "10") makes {"limit": 10} equal to {}. Any
// other value there is a difference, even where [ServerAddsKeys] allows the key, or
// one above it.
func DefaultAt(path, value string) DocumentOption {
	if err := placeholder.Default.Unfilled(value); err != nil {
		return badDocumentOption(fmt.Errorf("DefaultAt: %w", err))
	}
	node, err := document.ParseJSON(value)
	if err != nil {
		return badDocumentOption(fmt.Errorf("DefaultAt: the value for path %q is %w", path, err))
	}
	return optionAt("DefaultAt", document.Option{Default: &node}, path)
}

// UnorderedArrays ignores the order of the arrays at paths. Repeats count. Other
// paths reach the elements of such an array by a wildcard, never by an index.
//
// Elements that only one-way values tell apart are paired by trying one after
// another. After 65,536 trials, plus 32 for each element, the answer is not
// accepted.
func UnorderedArrays(paths ...string) DocumentOption {
	return flagAt("UnorderedArrays", document.Unordered, orEverywhere(paths))
}

// ArraysAsSets is [UnorderedArrays] for an API that also drops repeats.
func ArraysAsSets(paths ...string) DocumentOption {
	return flagAt("ArraysAsSets", document.Unordered|document.Unique, orEverywhere(paths))
}

// ListOfOne makes a scalar or an object at one of paths equal to an array that
// holds just that value. Other paths always see the array, as in "/Action/*".
func ListOfOne(paths ...string) DocumentOption {
	return flagAt("ListOfOne", document.ListOfOne, paths)
}

// ScalarsAsStrings makes true equal to "true", and a number equal to the string of
// its shortest decimal form: 1.50 equals "1.5", while "1.50" does not. From the
// API it also accepts a number's own digits with quotes added or dropped.
func ScalarsAsStrings(paths ...string) DocumentOption {
	return flagAt("ScalarsAsStrings", document.Stringify, orEverywhere(paths))
}

// Float32At compares numbers as a float32 holds them. Whole numbers of up to 20
// digits stay exact, so that no two ids become one.
func Float32At(paths ...string) DocumentOption {
	return flagAt("Float32At", document.Float32, orEverywhere(paths))
}

// Float64At is [Float32At] for an API that prints 0.1 as 0.10000000000000001.
func Float64At(paths ...string) DocumentOption {
	return flagAt("Float64At", document.Float64, orEverywhere(paths))
}

// RuleAt compares the strings at path by rule, which may be one-way. A string
// that rule cannot parse equals only itself. Where two rules reach one string,
// the later option wins.
func RuleAt(path string, rule Rule) DocumentOption {
	if rule.err != nil {
		return badDocumentOption(fmt.Errorf("RuleAt: path %q: %w", path, rule.err))
	}
	return ruleAt("RuleAt", path, rule, forValues)
}

// KeysAt compares the keys of the objects at path by rule. Other paths
// must spell those keys as [Rule.Key] does: in lower case, for [Fold]. A document
// in which rule cannot parse a key, or makes two keys the same, does not parse.
//
// A one-way rule, such as [Masked] or [AcceptOnly], is a mistake that [Rule.Err] reports.
func KeysAt(path string, rule Rule) DocumentOption {
	if rule.err != nil {
		return badDocumentOption(fmt.Errorf("KeysAt: path %q: %w", path, rule.err))
	}
	if !rule.Symmetric() && !rule.onlyForgives {
		return badDocumentOption(fmt.Errorf("KeysAt: path %q: keys cannot be compared one-way, as %s does; "+
			"use a rule under which the keys are equal, or remove the option", path, rule))
	}
	return ruleAt("KeysAt", path, rule, forKeys)
}

// DottedKeys makes {"a.b": 1} equal to {"a": {"b": 1}}, as in Elasticsearch's
// settings. It holds in the values at paths and everywhere below them. Other paths
// always see the nested form, as in "/a/b". A document that so sets one value twice,
// or has both "a": 1 and "a.b": 2, does not parse.
func DottedKeys(paths ...string) DocumentOption {
	return flagAt("DottedKeys", document.Dotted, orEverywhere(paths))
}

// IgnorePaths accepts whatever the API returns at paths, and also that it adds or
// omits those keys. It is one-way: a user's edit there still plans.
func IgnorePaths(paths ...string) DocumentOption {
	return flagAt("IgnorePaths", document.Ignore, paths)
}

// ServerAddsKeys accepts keys at paths that the API returns and the user did not
// write. It is one-way: adding or removing such a key still plans.
func ServerAddsKeys(paths ...string) DocumentOption {
	return flagAt("ServerAddsKeys", document.ServerAdded, orEverywhere(paths))
}

func orEverywhere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"/**"}
	}
	return paths
}

func flagAt(name string, flags document.Flags, paths []string) DocumentOption {
	return optionAt(name, document.Option{Flags: flags}, paths...)
}

func optionAt(name string, option document.Option, paths ...string) DocumentOption {
	if len(paths) == 0 {
		return badDocumentOption(errors.New(name + ": it needs at least one path"))
	}
	if err := placeholder.Path.Unfilled(paths...); err != nil {
		return badDocumentOption(fmt.Errorf("%s: %w", name, err))
	}
	return func(c *documentConfig) error {
		for _, path := range paths {
			if err := c.add(path, option); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	}
}

func ruleAt(name, path string, rule Rule, option func(*document.TextRule) document.Option) DocumentOption {
	if err := placeholder.Path.Unfilled(path); err != nil {
		return badDocumentOption(fmt.Errorf("%s: %w", name, err))
	}
	return func(c *documentConfig) error {
		if err := c.addRule(path, rule, option); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
}

func badDocumentOption(err error) DocumentOption {
	return func(*documentConfig) error { return err }
}
