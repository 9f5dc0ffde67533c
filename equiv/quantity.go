package equiv

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
)

// Quantity returns the rule for Kubernetes quantities, compared exactly: "0.5"
// equals "500m", and "1Gi" equals "1024Mi" but not "1G".
func Quantity() Rule {
	return scalar("Quantity", "a quantity", func(s string) (string, error) {
		number, suffix := cutUnit(s)
		scale, ok := quantityScale(suffix)
		if !ok {
			return "", errors.New("expected a number and one of n, u, m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi, Ei")
		}
		if suffix != "" && strings.ContainsAny(number, "eE") {
			return "", errors.New("it has both an exponent and a suffix")
		}
		return scaled(number, scale)
	})
}

func quantityScale(suffix string) (*big.Rat, bool) {
	if i := slices.Index([]string{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"}, suffix); i >= 0 {
		scale := power(1000, i)
		return scale.Quo(scale, power(1000, 3)), true
	}
	i := slices.Index([]string{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}, suffix)
	return power(1024, i+1), i >= 0
}

// A SizeOption refines [ByteSize].
type SizeOption func(*sizeConfig) error

type sizeConfig struct{ defaultUnit string }

// ByteSize returns the rule for sizes such as "64MB", "20g" and "1.5 GiB". APIs
// disagree on what k, M, G, T, P and E stand for, so base must say: 1000 or 1024.
// Ki, Mi and the rest are always powers of 1024. Letter case and a final B are
// ignored, so no unit means bits. A bare number counts bytes. A number with
// a leading zero, which some systems read as octal, does not parse.
func ByteSize(base int, options ...SizeOption) Rule {
	config, err := configure(options)
	if err == nil && base != 1000 && base != 1024 {
		err = fmt.Errorf("the base is %d; it must be 1000 or 1024", base)
	}
	if err != nil {
		return badRule("ByteSize", err)
	}
	return scalar("ByteSize", "a size", func(s string) (string, error) {
		number, unit := cutUnit(s)
		scale, ok := sizeScale(cmp.Or(unit, config.defaultUnit), base)
		if !ok {
			return "", errors.New("expected a number and a unit such as B, kB, MB, GB or GiB")
		}
		if _, digits := decimal.CutSign(number); len(digits) > 1 && digits[0] == '0' && isDigits(digits[1:2]) {
			return "", errors.New("a leading zero could mean octal; leave it out")
		}
		bytes, err := scaled(strings.TrimSpace(number), scale)
		return bytes + "B", err
	}).doubting(isNotASCII)
}

// DefaultSizeUnit gives a bare number that unit, such as "kB".
func DefaultSizeUnit(unit string) SizeOption {
	return func(c *sizeConfig) error {
		if _, ok := sizeScale(unit, 1024); !ok {
			return fmt.Errorf("DefaultSizeUnit: %q is not a unit of size", unit)
		}
		c.defaultUnit = unit
		return nil
	}
}

func sizeScale(unit string, base int) (*big.Rat, bool) {
	unit = fold(unit)
	if unit == "byte" || unit == "bytes" {
		unit = ""
	}
	prefix, binary := strings.CutSuffix(strings.TrimSuffix(unit, "b"), "i")
	if binary {
		base = 1024
	}
	i := slices.Index([]string{"", "k", "m", "g", "t", "p", "e"}, prefix)
	plainBytes := i == 0 && !binary
	return power(base, i), i > 0 || plainBytes
}

// cutUnit splits the letters from the end of s.
func cutUnit(s string) (number, unit string) {
	number = strings.TrimRightFunc(s, unicode.IsLetter)
	return number, s[len(number):]
}

func power(base, exponent int) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil))
}

func scaled(number string, scale *big.Rat) (string, error) {
	n, err := decimal.ParseRat(number)
	if err != nil {
		return "", err
	}
	return decimal.Canonical(decimal.FormatRat(n.Mul(n, scale)))
}
