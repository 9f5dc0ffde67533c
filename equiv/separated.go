package equiv

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

// A SeparatedOption refines [Separated].
type SeparatedOption func(*separatedConfig) error

type separatedConfig struct {
	documentConfig
	dropEmpty bool
}

// Separated returns the rule for a list joined by separator. It ignores white
// space around the list and its items. Order, repeats and empty items count. The
// separator " " stands for any run of white space. A list with a byte-order mark, or
// with a no-break space beside or in place of a separator, equals only itself.
//
// A separator does not end an item if it follows a backslash, or stands inside
// double quotes, or inside single quotes that start the item.
func Separated(separator string, options ...SeparatedOption) Rule {
	config, err := configure(options)
	if err == nil && (separator == "" || strings.Contains(separator, `"`)) {
		err = errors.New("the separator is empty or holds a double quote")
	}
	if err != nil {
		return badRule("Separated", err)
	}
	keepEmpty := !config.dropEmpty && separator != " "
	rule := config.rule(func(options *document.Options) Rule {
		return format{options: options, parse: func(s string) ([]document.Node, error) {
			return []document.Node{listOf(splitItems(s, separator), keepEmpty)}, nil
		}}.rule("Separated")
	})
	return rule.doubting(func(s string) bool {
		return hasBOM(s) || dropsOddSpace(s, func() []string { return splitItems(s, separator) })
	})
}

// AnyOrder ignores the order of items. Repeats count.
func AnyOrder() SeparatedOption {
	return func(c *separatedConfig) error { return c.add("", document.Option{Flags: document.Unordered}) }
}

// AsSet ignores the order of items, repeats and empty items.
func AsSet() SeparatedOption {
	return func(c *separatedConfig) error {
		c.dropEmpty = true
		return c.add("", document.Option{Flags: document.Unordered | document.Unique})
	}
}

// EachItem compares items by rule. An item that rule cannot parse equals only itself.
func EachItem(rule Rule) SeparatedOption {
	return func(c *separatedConfig) error {
		if rule.err != nil {
			return fmt.Errorf("EachItem: %w", rule.err)
		}
		return c.addRule("/*", rule, forValues)
	}
}

func listOf(items []string, keepEmpty bool) document.Node {
	list := document.Node{Kind: document.Array, Children: make([]document.Node, 0, len(items))}
	for _, item := range items {
		if item != "" || keepEmpty {
			list.Children = append(list.Children, document.Node{Kind: document.String, Text: item})
		}
	}
	return list
}

func splitItems(s, separator string) []string {
	s = trim(s)
	items := make([]string, 0, strings.Count(s, separator)+1)
	for more := s != ""; more; {
		var item string
		item, s, more = cutItem(s, separator)
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

func cutItem(s, separator string) (item, rest string, found bool) {
	var quote rune
	started, escaped := false, false
	for i, r := range s {
		switch {
		case escaped:
			escaped = false
		case quote == 0 && separator == " " && unicode.IsSpace(r):
			return s[:i], s[i+len(string(r)):], true
		case quote == 0 && strings.HasPrefix(s[i:], separator):
			return s[:i], s[i+len(separator):], true
		case r == '\\':
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && r == '"', quote == 0 && r == '\'' && !started: // Within a word, ' is an apostrophe.
			quote = r
		}
		started = started || !unicode.IsSpace(r)
	}
	return s, "", false
}
