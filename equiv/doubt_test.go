package equiv_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
)

func TestRepairOfDoubtfulTextPlans(t *testing.T) { run(t, doubtSuites) }

// repairs makes a suite of doubtful texts, each with its repair and a near miss.
func repairs(rule equiv.Rule, cases ...[]string) suite {
	return suite{name: "repairs under " + rule.String(), rule: rule, oneWay: cases}
}

var doubtSuites = declare(
	repairs(equiv.Bool(), []string{"falſe", "false", "true"}),
	repairs(equiv.Number(), []string{"0644", "644", "420"}, []string{"08", "8", "0"}),
	repairs(equiv.ByteSize(1024), []string{"1\u00a0GB", "1 GB", "1 MB"}),
	repairs(equiv.Base64(), []string{"YW Jj", "YWJj", "YWJk"}),
	repairs(equiv.Hex(), []string{"-0a", "0a", "0b"}, []string{"0a::bc", "0a:bc", "0a:00:bc"}),
	repairs(equiv.UUID(), []string{uuid[:8] + uuid[9:], uuid, "1" + uuid[1:]}, []string{"urn:uuid:{" + uuid + "}", uuid, ""}),
	repairs(equiv.CIDR(), []string{"10.0.0.0/ 8", "10.0.0.0/8", "10.0.0.0/9"}, []string{"[::]/0", "::/0", "::/1"}),
	repairs(equiv.DNSName(), []string{"a\u200b.example", "a.example", "b.example"}, []string{"ａ。example", "a.example", "a"}),
	repairs(equiv.Time(),
		[]string{"2030-01-02T3:04:00Z", "2030-01-02T03:04:00Z", "2030-01-02T13:04:00Z"},
		[]string{"2030-01-02t03:04:00z", "2030-01-02T03:04:00Z", "2030-01-02T13:04:00Z"}),
	repairs(equiv.SSHKey(), []string{"\v" + sshKey(1), sshKey(1), sshKey(2)}),
	repairs(equiv.Identifier(equiv.UnquotedLower()), []string{"Order", `"order"`, `"Order"`}),
	repairs(equiv.Identifier(equiv.UnquotedUpper()), []string{"db.table", `db."TABLE"`, `db."table"`}),
	repairs(equiv.Separated(","), []string{"a,\u00a0b", "a,b", "a"}),
	repairs(equiv.LineEnds(), []string{"\uFEFF#!/bin/sh\n", "#!/bin/sh\n", "#!/bin/sh"}),
	repairs(equiv.CollapseSpace(), []string{"a\u00a0b", "a b", "ab"}),
	repairs(equiv.TrimLines(), []string{"a\u00a0\nb", "a\nb", "ab"}),
	repairs(equiv.Chain(equiv.Base64(), equiv.JSON()), []string{"WzFd ", "WyAxXQ==", "WzJd"}),
	repairs(equiv.JSON(equiv.KeysAt("", equiv.IP())), []string{`{"::1 ":1}`, `{"0::1":1}`, `{"::2":1}`}),
	repairs(equiv.YAML(equiv.ArraysAsSets(), equiv.RuleAt("/*", equiv.IP())), []string{"['::1 ', '::1']", "['::1']", "['::2']"}),
	suite{
		name: "a later step leaves doubtful text alone", rule: equiv.Chain(equiv.Base64(), equiv.Fold()),
		differ: [][]string{{"YWJj ", "ywjj "}}, invalid: map[string]string{"! ": "not base64"},
	},
	suite{
		name: "Trim before a rule ignores padding", rule: equiv.Chain(equiv.Trim(), equiv.IP()),
		equal: [][]string{{"\uFEFF::1\r\n", "0::1", "::2"}},
	},
	suite{
		name: "an alias may name doubtful text", rule: equiv.Chain(equiv.Duration(), equiv.Aliases(map[string]string{"24:00:00": "1d"})),
		equal: [][]string{{"24:00:00", "24h", "25:00:00"}},
	},
	suite{name: "text that looks like a key", rule: equiv.Trim(), differ: [][]string{{"a\u00a0", `?"a\u00a0"`}}},
)

const uuid = "0a1b2c3d-0000-4000-8000-00000000000f"

func TestOnlyTheAPIMayDropPadding(t *testing.T) {
	const bom, noBreak = "\uFEFF%s", "%s\u00a0"
	odd := []string{bom, noBreak, "\u00a0%s"}
	all := append([]string{" %s", "%s ", "%s\n", "%s\r\n"}, odd...)
	for _, c := range []struct {
		rule     equiv.Rule
		text     string
		paddings []string
	}{
		{equiv.Bool(), "on", all}, {equiv.Number(), "1", all}, {equiv.Quantity(), "1Gi", all},
		{equiv.ByteSize(1000), "1kB", all}, {equiv.Duration(), "1h", all}, {equiv.Duration(equiv.CalendarDays()), "1h", all},
		{equiv.Time(), "2030-01-02T03:04:05Z", all}, {equiv.IP(), "::1", all}, {equiv.CIDR(), "::/0", all},
		{equiv.StrictCIDR(equiv.OrSize()), "/24", all}, {equiv.MAC(), "00:1a:2b:3c:4d:5e", all}, {equiv.Hex(), "0a", all},
		{equiv.UUID(), uuid, all}, {equiv.DNSName(), "a.example", all}, {equiv.URL(), "postgres://h/d", all},
		{equiv.URL(), "mailto:a@h", all}, {equiv.VersionPrefix(), "1.2", all}, {equiv.ResourceName(), "a/b", all},
		{equiv.PostgresInterval(), "P1D", all}, {equiv.PostgresInterval(), "1 day", odd}, {equiv.Base64(), "YQ==", odd},
		{equiv.SSHKey(), sshKey(1), odd}, {equiv.PEM(), strings.TrimSpace(block("A", "YQ==")), odd},
		{equiv.Identifier(equiv.UnquotedLower()), "a", odd}, {equiv.Pairs(";", "="), "a=1", odd},
		{equiv.Separated(","), "a,b", odd}, {equiv.SQL(), "SELECT 1", []string{bom}},
		{equiv.Trim(), "a", odd[1:]}, {equiv.TrimEnd(), "a", []string{noBreak}},
	} {
		for _, padding := range c.paddings {
			padded := fmt.Sprintf(padding, c.text)
			checkLaws(t, c.rule, padded, c.text)
			assert.False(t, c.rule.Equal(padded, c.text), "%s: %q", c.rule, padded)
			assert.True(t, c.rule.Accepts(padded, c.text) && c.rule.Accepts(c.text, padded), "%s: %q", c.rule, padded)
		}
	}
}

func TestASavedDocumentStaysEqual(t *testing.T) {
	for text, rules := range map[string][]equiv.Rule{
		"{\n\"a\": 1\n}":                     {equiv.JSON(), equiv.Policy(), equiv.PostgresJSONB(), equiv.YAML()},
		"# note\na: |\n  x\n":                {equiv.YAML(), equiv.YAML(equiv.RuleAt("/b", equiv.IP()))},
		"<?xml version=\"1.0\"?>\n<a>\n</a>": {equiv.XML()},
	} {
		saved := "\uFEFF" + strings.ReplaceAll(text+"\n", "\n", "\r\n")
		for _, rule := range rules {
			assert.True(t, rule.Equal(saved, text), rule)
			assert.True(t, equiv.Chain(equiv.LineEnds(), rule).Equal(saved, text), rule)
		}
	}
}

// Without such a key, the elements of a set could be paired only by trying each against each.
func TestDoubtsLeaveAKeyForAnswers(t *testing.T) {
	for _, rule := range []equiv.Rule{equiv.IP(), equiv.Trim(), equiv.SQL(), equiv.Chain(equiv.Base64(), equiv.Number())} {
		for _, holder := range []equiv.Rule{
			rule, equiv.Chain(equiv.Fold(), rule), equiv.JSON(equiv.RuleAt("/a", rule)), equiv.Separated(",", equiv.EachItem(rule)),
		} {
			assert.NotNil(t, rulecheck.AnswerKey(holder), "%s in %s", rule, holder)
		}
	}
}

func TestOneDoubtfulItemAmongManyIsAccepted(t *testing.T) {
	addresses := make([]string, 2000)
	for i := range addresses {
		addresses[i] = fmt.Sprintf(`"::%x"`, i)
	}
	wrote := `["::ffff ",` + strings.Join(addresses, ",") + "]"
	slices.Reverse(addresses)
	got := "[" + strings.Join(addresses, ",") + `,"::ffff"]`
	rule := equiv.JSON(equiv.UnorderedArrays(), equiv.RuleAt("/*", equiv.IP()))
	assert.True(t, rule.Accepts(wrote, got))
	assert.False(t, rule.Equal(wrote, got))
}
