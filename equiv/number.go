package equiv

import (
	"regexp"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// A NumberOption refines [Number].
type NumberOption func(*numberConfig) error

type numberConfig struct{ bits int }

// Number returns the rule for decimal numbers, compared exactly: "1", "+1.0", "01"
// and "10e-1" are equal, and 2^53 is not 2^53+1. A whole number that would be
// another in octal, such as "010", equals only itself.
func Number(options ...NumberOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("Number", err)
	}
	return Rule{name: "Number", key: explained("a number", func(s string) (string, error) {
		if config.bits != 0 {
			return decimal.Round(trim(s), config.bits)
		}
		return decimal.Canonical(trim(s))
	})}.doubting(func(s string) bool { return isPadded(s) || mayBeOctal.MatchString(s) })
}

var mayBeOctal = regexp.MustCompile(`^[-+]?0+(?:[1-9]\d+|[89])$`)

// Float32 compares numbers, whole ones too, as a float32 holds them. Those out of
// its range stay exact.
func Float32() NumberOption { return setting(func(c *numberConfig) { c.bits = 32 }) }

// Float64 is [Float32] for a float64.
func Float64() NumberOption { return setting(func(c *numberConfig) { c.bits = 64 }) }
