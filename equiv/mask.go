package equiv

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// minMask is the shortest run of one character that is taken for a mask.
const minMask = 3

const defaultMasks = "*•●"

// A MaskOption refines [Masked].
type MaskOption func(*maskConfig) error

type maskConfig struct {
	chars        string
	placeholders []string
}

// Masked returns a one-way rule for an API that hides a secret behind a run of
// three or more asterisks or bullets. What the mask leaves visible must match:
// "ab***yz" answers "abcdwxyz". No mask answers an empty string.
//
// A mask is never equal to anything else, so a rotated secret still plans. Drift
// behind a mask cannot be seen.
func Masked(options ...MaskOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("Masked", err)
	}
	if config.chars == "" {
		config.chars = defaultMasks
	}
	return Rule{name: "Masked", oneWay: config.accepts}
}

// MaskChars names the characters that masks are made of, in place of asterisks and bullets.
func MaskChars(chars string) MaskOption {
	return func(c *maskConfig) error {
		if err := placeholder.Mask.Unfilled(chars); err != nil {
			return fmt.Errorf("MaskChars: %w", err)
		}
		if chars == "" || !utf8.ValidString(chars) {
			return errors.New("MaskChars: it needs at least one character, in UTF-8")
		}
		c.chars += chars
		return nil
	}
}

// Placeholder also accepts text, such as "REDACTED" or "", in place of the whole secret.
func Placeholder(text string) MaskOption {
	return func(c *maskConfig) error {
		if err := placeholder.Mask.Unfilled(text); err != nil {
			return fmt.Errorf("Placeholder: %w", err)
		}
		c.placeholders = append(c.placeholders, text)
		return nil
	}
}

func (c *maskConfig) accepts(wrote, got string) bool {
	if wrote == "" {
		return false
	}
	if slices.Contains(c.placeholders, got) {
		return true
	}
	for _, char := range c.chars {
		mask := string(char)
		prefix, rest, masked := strings.Cut(got, strings.Repeat(mask, minMask))
		if masked && (hasEnds(wrote, prefix, strings.TrimLeft(rest, mask)) || masksInPlace(wrote, got, char)) {
			return true
		}
	}
	return false
}

func hasEnds(s, prefix, suffix string) bool {
	return len(prefix)+len(suffix) < len(s) && strings.HasPrefix(s, prefix) && strings.HasSuffix(s, suffix)
}

// masksInPlace allows for several runs, as in "****-****-1234".
func masksInPlace(wrote, got string, mask rune) bool {
	return slices.EqualFunc([]rune(wrote), []rune(got), func(w, g rune) bool {
		visible := g == w && g != utf8.RuneError
		return g == mask || visible
	})
}
