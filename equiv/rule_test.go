package equiv_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestRule(t *testing.T) { run(t, ruleSuites) }

var (
	integer = equiv.New(func(s string) (string, error) {
		n, err := strconv.Atoi(s)
		return strconv.Itoa(n), err
	})
	ruleSuites = declare(
		suite{name: "zero Rule", differ: [][]string{{"a", "A", "a ", ""}}},
		suite{name: "New", rule: integer, equal: [][]string{{"0", "00", "1", "x"}}, invalid: map[string]string{"x": "not in the form"}},
	)
)

func TestNewKeepsTheCause(t *testing.T) {
	_, err := integer.Key("x")
	assert.ErrorIs(t, err, strconv.ErrSyntax)
}

func TestIdenticalTextIsNotParsed(t *testing.T) {
	rule := equiv.New(func(string) (string, error) { panic("parsed") })
	assert.True(t, rule.Equal("a", "a"))
	assert.True(t, rule.Accepts("a", "a"))
}

func TestRulesCopyTheirArguments(t *testing.T) {
	table, steps, layouts := map[string]string{"a": "b"}, []equiv.Rule{equiv.Fold()}, []string{time.DateOnly}
	aliases, chain, dates := equiv.Aliases(table), equiv.Chain(steps...), equiv.Time(equiv.Layouts(layouts...))
	table["a"], steps[0], layouts[0] = "c", equiv.Trim(), time.Kitchen
	assert.True(t, aliases.Equal("a", "b"))
	assert.True(t, chain.Equal("a", "A"))
	assert.True(t, dates.Equal("2030-01-01", "2030-01-01T00:00:00Z"))
}

func TestString(t *testing.T) {
	rule := equiv.Chain(equiv.Rule{}, equiv.AcceptOnly(equiv.Aliases(map[string]string{"secret": "x"})), equiv.JSON(equiv.IgnorePaths("/a")))
	assert.Equal(t, "Chain(Exact, AcceptOnly(Aliases), JSON)", rule.String())
}

func TestSymmetric(t *testing.T) {
	holders := func(rule equiv.Rule) []equiv.Rule {
		return []equiv.Rule{
			rule, equiv.Chain(equiv.Fold(), rule), equiv.Chain(equiv.Chain(rule), equiv.Fold()),
			equiv.JSON(equiv.RuleAt("/a", rule)),
		}
	}
	for _, s := range suites {
		for _, rule := range holders(s.rule) {
			assert.Equal(t, s.rule.Symmetric(), rule.Symmetric(), "%s in %s", s.name, rule)
		}
		assert.False(t, len(s.oneWay) > 0 && s.rule.Symmetric(), s.name)
		assert.False(t, equiv.AcceptOnly(s.rule).Symmetric(), s.name)
	}
	for _, rule := range []equiv.Rule{{}, integer, equiv.Fold(), equiv.StrictIP(), equiv.Path(), equiv.JSON(equiv.UnorderedArrays())} {
		assert.True(t, rule.Symmetric(), rule)
	}
}

func TestBadOptions(t *testing.T) {
	bad := equiv.JSON(equiv.IgnorePaths("a"))
	for want, rule := range map[string]equiv.Rule{
		`equiv.JSON: IgnorePaths: path "a": it must start with a slash`: bad,
		`path "/a/": a segment is empty`:                                equiv.YAML(equiv.NullIsAbsent("/a/")),
		"must be whole segments":                                        equiv.Policy(equiv.UnorderedArrays("/a[*]")),
		"~ must start":                                                  equiv.JSON(equiv.ArraysAsSets("/a~b")),
		"IgnorePaths: it needs at least one path":                       equiv.JSON(equiv.IgnorePaths()),
		`the value for path "/a" is not valid JSON`:                     equiv.JSON(equiv.DefaultAt("/a", "text")),
		"option 1 is nil":                                               equiv.JSON(nil),
		`RuleAt: path "/b": equiv.JSON`:                                 equiv.JSON(equiv.RuleAt("/b", bad)),
		`KeysAt: path "/b": equiv.JSON`:                                 equiv.JSON(equiv.KeysAt("/b", bad)),
		"EachItem: equiv.JSON":                                          equiv.Separated(",", equiv.EachItem(bad)),
		`path "a"`:                                                      equiv.Chain(equiv.Fold(), equiv.AcceptOnly(bad)),
		"two meanings":                                                  equiv.Chain(equiv.Fold(), equiv.Aliases(map[string]string{"m": "minute", "M": "month"})),
		"put Aliases first":                                             equiv.Chain(equiv.Duration(), equiv.Aliases(map[string]string{"never": "0s"})),
		"New: the key function is nil":                                  equiv.New(nil),
		"Accepting: the function is nil":                                equiv.Accepting(nil),
		"Encoded: the function is nil":                                  equiv.Encoded(nil),
		"separator is empty":                                            equiv.Separated(""),
		"OptionalPrefix":                                                equiv.OptionalPrefix(""),
		"IgnoreChars":                                                   equiv.IgnoreChars(""),
		"MaskChars":                                                     equiv.Masked(equiv.MaskChars("")),
		"FoldSegments":                                                  equiv.Path(equiv.FoldSegments("a/b")),
		"RelativeTo":                                                    equiv.ResourceName(equiv.RelativeTo("")),
		"UnorderedChildren":                                             equiv.XML(equiv.UnorderedChildren("/a/b")),
		"DefaultUnit":                                                   equiv.Duration(equiv.DefaultUnit(0)),
		"NamedUnit":                                                     equiv.Duration(equiv.NamedUnit("1", time.Hour)),
		"not a layout":                                                  equiv.Time(equiv.Layouts("YYYY-MM-DD")),
		"day of the week":                                               equiv.Time(equiv.Layouts("Mon:15:04")),
		"Location: it needs Layouts":                                    equiv.Time(equiv.Location(time.UTC)),
		"every machine":                                                 equiv.Time(equiv.Location(time.Local)),
		"does not divide a day":                                         equiv.Time(equiv.TruncateTo(7 * time.Second)),
		"1000 or 1024":                                                  equiv.ByteSize(2),
		"DefaultSizeUnit":                                               equiv.ByteSize(1024, equiv.DefaultSizeUnit("pages")),
		"InZone":                                                        equiv.DNSName(equiv.InZone("a..b")),
		"IgnoreSuffix":                                                  equiv.IgnoreSuffix(""),
		"only one of":                                                   equiv.Identifier(equiv.UnquotedUpper(), equiv.UnquotedLower()),
		"must not be empty":                                             equiv.Pairs("", "="),
		"hold no quote":                                                 equiv.Pairs(";", "'"),
		"HiddenValues":                                                  equiv.Pairs(";", "=", equiv.HiddenValues()),
		"NumberFor: it needs":                                           equiv.ResourceName(equiv.NumberFor()),
		"ResourceName only":                                             equiv.Path(equiv.NumberFor("projects")),
		"StrictIP: option 1":                                            equiv.StrictIP(nil),
		"DefaultScheme":                                                 equiv.URL(equiv.DefaultScheme("https://")),
	} {
		require.ErrorContains(t, rule.Err(), want)
		_, err := rule.Key("1")
		assert.Equal(t, rule.Err(), err)
		assert.True(t, rule.Equal("1", "1"), want)
		assert.False(t, rule.Accepts("1", " 1"), want)
	}
}

func TestKeysAtRefusesAOneWayRule(t *testing.T) {
	for _, keys := range []equiv.Rule{
		equiv.AcceptOnly(equiv.Fold()), equiv.Masked(), equiv.ResourceName(), equiv.URL(equiv.HiddenCredentials()),
		equiv.Chain(equiv.Fold(), equiv.OptionalPrefix("x-")),
	} {
		option := equiv.KeysAt("/headers", keys)
		rule := equiv.JSON(option)
		for _, holder := range []equiv.Rule{
			rule, equiv.YAML(option), equiv.Policy(option), equiv.AcceptOnly(rule), equiv.Chain(equiv.Base64(), rule),
			equiv.JSON(equiv.RuleAt("/body", rule)), equiv.Separated("\n", equiv.EachItem(rule)),
		} {
			assert.ErrorContains(t, holder.Err(), `KeysAt: path "/headers": keys cannot be compared one-way`, keys)
		}
	}
}

func TestKeysAtTakesARuleThatOnlyForgives(t *testing.T) {
	for _, keys := range []equiv.Rule{
		{}, equiv.Fold(), equiv.DNSName(), equiv.URL(), equiv.Chain(equiv.Trim(), equiv.Duration()),
		equiv.IP(), equiv.CIDR(), equiv.Time(), equiv.Number(), equiv.Base64(), equiv.SQL(), equiv.Pairs(",", "="),
		equiv.Separated(",", equiv.EachItem(equiv.UUID())), equiv.JSON(equiv.RuleAt("/a", equiv.MAC())),
	} {
		assert.NoError(t, equiv.JSON(equiv.KeysAt("", keys)).Err(), keys)
	}
}

func TestLimits(t *testing.T) {
	nested := func(opening, closing string, depth int) string {
		return strings.Repeat(opening, depth) + strings.Repeat(closing, depth)
	}
	huge := strings.Repeat(" ", 64<<20+1)
	laughs := []byte("a0: &a0 [x, x]\n")
	for i := range 64 {
		laughs = fmt.Appendf(laughs, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct {
		rule       equiv.Rule
		text, want string
	}{
		{equiv.JSON(), huge, "limit of 64 MiB"},
		{equiv.YAML(), huge, "limit of 64 MiB"},
		{equiv.XML(), huge, "limit of 64 MiB"},
		{equiv.JSON(), nested("[", "]", 1000), ""},
		{equiv.YAML(), nested("[", "]", 1000), ""},
		{equiv.XML(), nested("<a>", "</a>", 1000), ""},
		{equiv.JSON(), nested("[", "]", 1001), "limit of 1000 levels"},
		{equiv.YAML(), nested("[", "]", 1001), "limit of 1000 levels"},
		{equiv.XML(), nested("<a>", "</a>", 1001), "limit of 1000 levels"},
		{equiv.JSON(), nested("[", "]", 1e6), "limit of 1000 levels"},
		{equiv.YAML(), nested("[", "]", 1e6), "limit of 1000 levels"},
		{equiv.YAML(), nested("- ", "", 1e6), "limit of 1000 levels"},
		{equiv.YAML(), "- &a " + nested("[", "]", 999) + "\n- [*a]", "limit of 1000 levels"},
		{equiv.YAML(), string(laughs), "aliases and merges expand past the limit"},
		{equiv.YAML(), "- &a " + strings.Repeat("x", 1<<20) + strings.Repeat("\n- *a", 65), "aliases and merges expand past the limit"},
		{equiv.YAML(), "- &a {a: 1, b: [1, 2, 3]}" + strings.Repeat("\n- <<: *a", 10000), ""},
		{equiv.YAML(), "0x" + strings.Repeat("f", 1e4), "limit of 1000 digits"},
		{equiv.XML(), `<a xmlns="` + strings.Repeat("u", 1<<20) + `">` + strings.Repeat("<b/>", 300) + "</a>", "namespaces expand"},
		{equiv.JSON(equiv.DottedKeys()), `{"a` + strings.Repeat(".a", 999) + `":1}`, ""},
		{equiv.JSON(equiv.DottedKeys()), `{"a` + strings.Repeat(".a", 1e5) + `":1}`, "limit of 1000 levels"},
		{equiv.Duration(), strings.Repeat("1s", 501), "limit of 1000 bytes"},
	} {
		_, err := c.rule.Key(c.text)
		if c.want == "" {
			assert.NoError(t, err, c.rule)
			continue
		}
		assert.ErrorContains(t, err, c.want, c.rule)
		if len(c.text) < 1<<20 {
			assert.False(t, c.rule.Equal(c.text, c.text+"\n"), c.rule)
		}
	}
}
