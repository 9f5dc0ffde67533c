package rulecheck_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rulecheck"
)

func TestOutcomeNamesTheSideThatDoesNotParse(t *testing.T) {
	for _, c := range []struct {
		rule       equiv.Rule
		one, other string
	}{
		{equiv.JSON(), "[1]", "[2]"}, {equiv.Policy(), "[1]", "[2]"}, {equiv.YAML(), "[1]", "[2]"},
		{equiv.JSON(equiv.NullIsAbsent()), "[1]", "[2]"},
		{equiv.XML(), "<a/>", "<b/>"}, {equiv.SQL(), "SELECT 1", "SELECT 2"},
		{equiv.Chain(equiv.Masked(), equiv.JSON()), "[1]", "[2]"},
	} {
		const bad = `{"a":1,"a":1,"#`
		_, err := c.rule.Key(bad)
		require.Error(t, err)
		for _, compare := range []func(equiv.Rule, string, string) rulecheck.Outcome{
			rulecheck.Equal[equiv.Rule], rulecheck.Accepts[equiv.Rule],
		} {
			assert.Equal(t, rulecheck.Outcome{Same: true}, compare(c.rule, c.one, c.one+" "), c.rule)
			assert.Equal(t, rulecheck.Outcome{Same: true}, compare(c.rule, bad, bad), c.rule)
			assert.Equal(t, rulecheck.Outcome{}, compare(c.rule, c.one, c.other), c.rule)
			assert.Equal(t, rulecheck.Outcome{Err: err}, compare(c.rule, bad, "{'"), c.rule)
			assert.Equal(t, rulecheck.Outcome{Err: err, Side: 1}, compare(c.rule, c.one, bad), c.rule)
		}
	}
}

func TestAnAcceptedAnswerNeedNotParse(t *testing.T) {
	rule := equiv.Chain(equiv.Masked(), equiv.JSON())
	assert.Equal(t, rulecheck.Outcome{Same: true}, rulecheck.Accepts(rule, "[1]", "***"))
	assert.Error(t, rulecheck.Equal(rule, "[1]", "***").Err)
}

func TestADriftedPolicyIsReadOnceASide(t *testing.T) {
	reads := map[string]int{}
	counting := equiv.New(func(s string) (string, error) {
		reads[s]++
		return s, nil
	})
	rule := equiv.Policy(equiv.RuleAt("/Id", counting))
	assert.Equal(t, rulecheck.Outcome{}, rulecheck.Accepts(rule, `{"Id":"wrote"}`, `{"Id":"got"}`))
	assert.Equal(t, map[string]int{"wrote": 1, "got": 1}, reads)
}

func TestAnswerKeyTellsValuesApart(t *testing.T) {
	for _, c := range []struct {
		rule                 equiv.Rule
		wrote, answer, other string
	}{
		{equiv.Fold(), "A", "a", "b"}, {equiv.Duration(), "24:00:00", "1d", "2d"},
		{equiv.URL(), "s3://b/a b", "s3://b/a%20b", "s3://b/a"},
	} {
		keys := map[string]int{}
		for _, text := range []string{c.wrote, c.answer, c.other} {
			key, err := rulecheck.AnswerKey(c.rule)(text)
			require.NoError(t, err)
			keys[key]++
		}
		assert.Len(t, keys, 2, c.rule)
	}
	assert.Nil(t, rulecheck.AnswerKey(equiv.Masked()))
}
