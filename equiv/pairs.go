package equiv

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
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
	return rule
}

// FoldKeys ignores the letter case of keys. That of values still counts.
func FoldKeys() PairsOption { return setting(func(c *pairsConfig) { c.foldKeys = true }) }

// HiddenValues accepts that the API drops the pairs with those keys, or returns
// their values empty or masked, as [Masked] defines it. Any other value is drift.
// It is one-way: a new password still plans.
func HiddenValues(keys ...string) PairsOption {
	return func(c *pairsConfig) error {
		if len(keys) == 0 || slices.Contains(keys, "") {
			return errors.New("HiddenValues: it needs at least one key, and none that is empty")
		}
		c.hidden = append(c.hidden, keys...)
		return nil
	}
}

func (c *pairsConfig) spell(key string) string {
	if c.foldKeys {
		return fold(key)
	}
	return key
}

func (c *pairsConfig) parse(s string) (map[string]string, error) {
	pairs := map[string]string{}
	for s = c.skipEmpty(trim(s)); s != ""; s = c.skipEmpty(s) {
		key, value, rest, err := c.cutPair(s)
		key = c.spell(key)
		if _, repeated := pairs[key]; repeated && err == nil {
			err = errors.New("an earlier pair has the same key")
		}
		if err != nil {
			return nil, fmt.Errorf("pair %d: %w", len(pairs)+1, err)
		}
		pairs[key], s = value, rest
	}
	return pairs, nil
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
