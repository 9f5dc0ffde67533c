package equiv

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// A PairsOption refines [Pairs].
type PairsOption func(*pairsConfig) error

type pairsConfig struct {
	pairSyntax
	foldKeys bool
	hidden   []string
}

// Pairs returns the rule for keys and values in one string, such as the connection
// string "Host=db;Port=5432". separator stands between two pairs, and assign between
// a key and its value. The separator " " stands for any run of white space.
//
// It ignores the order of pairs, empty items, and white space around keys and values.
// A value in double quotes, single quotes or braces may hold the separator. Those
// quotes count: a="b" is not a=b.
//
// Text with a repeated key, or with an item that is no pair, does not parse, and so
// is compared exactly. The same goes where drivers would end a value in different
// places: at a backslash before a quote or the separator, or at a quote that opens
// in the middle of a value and closes in a later one.
//
// Drivers take the last of two keys that differ only in case, so their order counts.
// Text equals only itself if it has a byte-order mark, a no-break space where white space
// is ignored, two names for one setting such as Server and Data Source, or, where the
// separator is "&", any white space to ignore.
func Pairs(separator, assign string, options ...PairsOption) Rule {
	config, err := configure(options)
	if err == nil {
		config.pairSyntax, err = newPairSyntax(separator, assign)
	}
	if err != nil {
		return badRule("Pairs", err)
	}
	rule := Rule{name: "Pairs", key: explained("a list of keys and values", config.key)}
	for i, key := range config.hidden {
		config.hidden[i], rule.oneWay = config.spell(key), config.accepts
	}
	return rule.doubting(config.doubtful)
}

// FoldKeys ignores the letter case of keys. That of values still counts, as does that
// of a URL before the first key.
func FoldKeys() PairsOption { return setting(func(c *pairsConfig) { c.foldKeys = true }) }

// HiddenValues accepts that the API drops the pairs with those keys, or returns
// their values empty or masked, as [Masked] defines it. Any other value is drift.
// It is one-way: a new password still plans.
func HiddenValues(keys ...string) PairsOption {
	return func(c *pairsConfig) error {
		if err := placeholder.Key.Unfilled(keys...); err != nil {
			return fmt.Errorf("HiddenValues: %w", err)
		}
		if len(keys) == 0 || slices.Contains(keys, "") {
			return errors.New("HiddenValues: it needs at least one key, and none that is empty")
		}
		c.hidden = append(c.hidden, keys...)
		return nil
	}
}

func (c *pairsConfig) spell(key string) string {
	if c.foldKeys {
		url := urlBefore(key)
		return url + fold(key[len(url):])
	}
	return key
}

// urlBefore returns the URL that stands before a first key, as in "jdbc:postgresql://h/db?user".
func urlBefore(key string) string {
	if !strings.Contains(key, "://") && !strings.Contains(key, "?") && !strings.HasPrefix(key, "jdbc:") {
		return ""
	}
	return key[:strings.LastIndexAny(key, "?/:;")+1]
}

type pair struct{ key, value string }

func (c *pairsConfig) split(s string) (pairs []pair, err error) {
	seen := map[string]bool{}
	for s = c.skipEmpty(trim(s)); s != ""; s = c.skipEmpty(s) {
		var p pair
		p.key, p.value, s, err = c.cutPair(s)
		if p.key = c.spell(p.key); seen[p.key] && err == nil {
			err = errors.New("an earlier pair has the same key")
		}
		if err != nil {
			return nil, fmt.Errorf("pair %d: %w", len(pairs)+1, err)
		}
		pairs, seen[p.key] = append(pairs, p), true
	}
	return pairs, nil
}

func (c *pairsConfig) parse(s string) (map[string]string, error) {
	pairs, err := c.split(s)
	values, earlier := make(map[string]string, len(pairs)), make(map[string]int, len(pairs))
	for _, p := range pairs {
		folded := fold(p.key)
		if n := earlier[folded]; n > 0 {
			p.key += `"` + strconv.Itoa(n) // No key holds a quote.
		}
		values[p.key] = p.value
		earlier[folded]++
	}
	return values, err
}

// settingOf gives the names that ADO.NET and ODBC drivers take for one setting. The
// first or the last of them wins.
var settingOf = map[string]string{
	"server": "server", "data source": "server", "address": "server", "addr": "server",
	"network address": "server", "host": "server", "database": "database", "initial catalog": "database",
	"user id": "user", "uid": "user", "user": "user", "username": "user", "password": "password", "pwd": "password",
	"integrated security": "trusted", "trusted_connection": "trusted",
}

func (c *pairsConfig) doubtful(s string) bool {
	pairs, _ := c.split(s)
	var kept, settings []string
	for i, p := range pairs {
		setting := settingOf[fold(p.key)]
		setTwice := slices.Contains(settings, setting)
		if setTwice || (i > 0 && urlBefore(p.key) != "") {
			return true
		}
		if kept = append(kept, p.key, p.value); setting != "" && c.separator == ";" {
			settings = append(settings, setting)
		}
	}
	if c.separator == "&" && countFunc(s, unicode.IsSpace) > countFunc(strings.Join(kept, ""), unicode.IsSpace) {
		return true // A space in a query is part of its key or value.
	}
	return hasBOM(s) || dropsOddSpace(s, func() []string { return kept })
}

func (c *pairsConfig) key(s string) (string, error) {
	pairs, err := c.parse(s)
	var key []byte
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		key = append(strconv.AppendQuoteToASCII(key, name), '=')
		key = append(strconv.AppendQuoteToASCII(key, pairs[name]), ';')
	}
	return string(key), err
}

func (c *pairsConfig) accepts(wrote, got string) bool {
	sent, answer, ok := parseBoth(c.parse, wrote, got)
	if !ok {
		return false
	}
	for _, key := range c.hidden {
		secret, wasSent := sent[key]
		shown := unquotePairValue(answer[key])
		hidden := shown == "" || isMaskOf(unquotePairValue(secret), shown)
		if wasSent && hidden {
			answer[key] = secret
		}
	}
	return maps.Equal(sent, answer)
}

func isMaskOf(secret, shown string) bool {
	return (&maskConfig{chars: defaultMasks}).accepts(secret, shown)
}
