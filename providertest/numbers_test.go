package providertest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The framework tells 0.1 in 53 bits from 0.1 in 512, so each side must have its real precision.
func TestAnAnswerHoldsAFractionAsAClientDoes(t *testing.T) {
	configured := parsed("0.1")
	answered := asFloat64(configured)
	assert.NotZero(t, answered.Cmp(configured))
	assert.Zero(t, saved(answered).Cmp(configured), "a state file gives it back as it was written")

	for _, text := range []string{"0.50000000000000000001", "9007199254740993"} {
		assert.Zero(t, asFloat64(parsed(text)).Cmp(parsed(text)), "%s keeps its digits", text)
	}
}
