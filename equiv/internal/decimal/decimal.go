// Package decimal holds decimal numbers as digits and an exponent, so that they
// compare exactly, at a cost that depends on their length and not on their size.
package decimal

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

const (
	maxExponent = 1_000_000
	// MaxDigits bounds the digits and the exponent of a number that takes part
	// in arithmetic, whose cost is more than linear.
	MaxDigits = 1000
	// maxZeros is how many zeros String writes before it turns to an exponent.
	maxZeros = 20
)

// Errors from this package. None holds any of the input.
var (
	ErrSyntax   = errors.New("expected a decimal number")
	ErrExponent = fmt.Errorf("a number's exponent is past the limit of ±%d", maxExponent)
	ErrDigits   = fmt.Errorf("a number is past the limit of %d digits", MaxDigits)
)

// A Decimal is digits × 10^exponent. Equal numbers are ==.
type Decimal struct {
	negative bool
	digits   string // no zero at either end; empty for zero
	exponent int
}

// Parse reads an optional sign, digits with an optional point, and an optional exponent.
func Parse(s string) (Decimal, error) {
	negative, s := CutSign(s)
	whole, s := CutDigits(s)
	var fraction string
	if rest, ok := strings.CutPrefix(s, "."); ok {
		fraction, s = CutDigits(rest)
	}
	if whole == "" && fraction == "" {
		return Decimal{}, ErrSyntax
	}
	exponent, err := parseExponent(s)
	if err != nil {
		return Decimal{}, err
	}
	fraction = strings.TrimRight(fraction, "0")
	all := strings.TrimLeft(strings.TrimLeft(whole, "0")+fraction, "0")
	digits := strings.TrimRight(all, "0")
	if digits == "" {
		return Decimal{}, nil
	}
	exponent += int64(len(all) - len(digits) - len(fraction))
	if max(exponent, -exponent) > maxExponent {
		return Decimal{}, ErrExponent
	}
	return Decimal{negative, digits, int(exponent)}, nil
}

func parseExponent(s string) (int64, error) {
	if s == "" {
		return 0, nil
	}
	_, unsigned := CutSign(s[1:])
	hasMark := s[0] == 'e' || s[0] == 'E'
	if digits, rest := CutDigits(unsigned); !hasMark || digits == "" || rest != "" {
		return 0, ErrSyntax
	}
	exponent, err := strconv.ParseInt(s[1:], 10, 32)
	if err != nil {
		return 0, ErrExponent
	}
	return exponent, nil
}

// CutSign splits an optional plus or minus from the start of s.
func CutSign(s string) (negative bool, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[0] == '-', s[1:]
	}
	return false, s
}

// CutDigits splits s after its leading ASCII digits.
func CutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && '0' <= s[i] && s[i] <= '9' {
		i++
	}
	return s[:i], s[i:]
}

// String returns the number's one spelling, which is valid JSON.
func (d Decimal) String() string {
	sign := ""
	if d.negative {
		sign = "-"
	}
	point := len(d.digits) + d.exponent
	switch {
	case d.digits == "":
		return "0"
	case d.exponent > maxZeros || -point > maxZeros:
		return sign + d.digits + "e" + strconv.Itoa(d.exponent)
	case d.exponent >= 0:
		return sign + d.digits + strings.Repeat("0", d.exponent)
	case point > 0:
		return sign + d.digits[:point] + "." + d.digits[point:]
	}
	return sign + "0." + strings.Repeat("0", -point) + d.digits
}

// Canonical returns the one spelling of the number s.
func Canonical(s string) (string, error) {
	if digits, rest := CutDigits(s); rest == "" && digits != "" && s[0] != '0' && len(s) <= maxZeros {
		return s, nil
	}
	d, err := Parse(s)
	if err != nil {
		return "", err
	}
	return d.String(), nil
}

// WithScale is Canonical, except that zeros at the end of the fraction count:
// 1.50 and 15.0e-1 have one spelling, and 1.5 has another.
func WithScale(s string) (string, error) {
	d, err := Parse(s)
	if err != nil {
		return "", err
	}
	_, unsigned := CutSign(s)
	_, rest := CutDigits(unsigned)
	fraction, rest := CutDigits(strings.TrimPrefix(rest, "."))
	exponent, _ := parseExponent(rest) // Parse has checked it.
	scale := int64(len(fraction)) - exponent
	zeros := scale + int64(d.exponent)
	switch {
	case scale <= 0 || zeros == 0:
		return d.String(), nil
	case d.digits == "":
		return "0e-" + strconv.FormatInt(scale, 10), nil
	}
	coefficient := Decimal{negative: d.negative, digits: d.digits}
	return coefficient.String() + strings.Repeat("0", int(zeros)) + "e-" + strconv.FormatInt(scale, 10), nil
}

// ParseRat reads s for use in arithmetic.
func ParseRat(s string) (*big.Rat, error) {
	d, err := Parse(s)
	if err != nil {
		return nil, err
	}
	if max(len(d.digits), d.exponent, -d.exponent) > MaxDigits {
		return nil, ErrDigits
	}
	r, _ := new(big.Rat).SetString(d.String())
	return r, nil
}

// FormatRat writes r, which must have a finite decimal form, with no exponent.
func FormatRat(r *big.Rat) string {
	places, _ := r.FloatPrec()
	return r.FloatString(places)
}

// Round returns the number s as the nearest float of that many bits. A number
// too large or too small for such a float stays as it is.
func Round(s string, bits int) (string, error) {
	d, err := Parse(s)
	if err != nil {
		return "", err
	}
	s = d.String()
	if f, err := strconv.ParseFloat(s, bits); err == nil && f != 0 {
		return Canonical(strconv.FormatFloat(f, 'e', -1, bits))
	}
	return s, nil
}
