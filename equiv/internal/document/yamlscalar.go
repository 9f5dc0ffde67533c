package document

import (
	"errors"
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/decimal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

const quotedStyles = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle

const numberStarts = "+-.0123456789"

var coreTags = map[string]Kind{"!!null": Null, "!!bool": Bool, "!!int": Number, "!!float": Number}

// scalar resolves a scalar itself, as the library's reading rounds large numbers.
func (r *yamlReader) scalar(y *yaml.Node) (Node, error) {
	tag := ownTag(y, "")
	kind, core := coreTags[tag]
	switch {
	case tag == "!!str", y.Tag == "!", tag == "" && y.Style&quotedStyles != 0:
		return Node{Kind: String, Text: y.Value}, nil
	case tag != "" && !core:
		return Node{Kind: String, Tag: tag, Text: y.Value}, nil
	}
	n, ambiguous, err := resolve(y.Value)
	if err != nil {
		return Node{}, errorAt(y, err)
	}
	if core && n.Kind != kind {
		return Node{Kind: String, Tag: tag, Text: y.Value}, nil
	}
	var noted notes
	// A tag such as !!float settles that the value is a number.
	noted.textIn11 = n.Kind == Number && !core && !isNumberIn11(y.Value)
	if noted.textIn11 || (n.Kind == Number && n.Text != y.Value) {
		noted.digits = y.Value
	}
	mayBeVersion := !core && noted.digits != "" && versionWithZero.MatchString(y.Value)
	if ambiguous || noted.textIn11 || mayBeVersion {
		noted.spelling = y.Value
		if r.version12 {
			noted.spelling = "1.2 " + y.Value
		}
	}
	if noted.digits != "" || noted.spelling != "" {
		n.notes = ptr.To(noted)
	}
	return n, nil
}

// versionWithZero matches a number such as 3.10. A parser that is asked for a string
// returns those digits, and so another version than for 3.1.
var versionWithZero = regexp.MustCompile(`^\d+\.\d*[1-9]0+$`)

// resolve reads a plain scalar by YAML 1.2's core schema, and says whether the
// many parsers that follow YAML 1.1 would read it otherwise.
func resolve(s string) (n Node, ambiguous bool, err error) {
	switch s {
	case "", "~", "null", "Null", "NULL":
		return Node{Kind: Null, Text: "null"}, false, nil
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Node{Kind: Bool, Text: strings.ToLower(s)}, false, nil
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		return Node{Kind: Number, Text: strings.ToLower(strings.TrimPrefix(s, "+"))}, false, nil
	case "y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF":
		return Node{Kind: String, Text: s}, true, nil
	case "=", "<<": // YAML 1.1 has a type for each, which PyYAML refuses as a value.
		return Node{Kind: String, Text: s}, true, nil
	}
	if !strings.ContainsAny(s[:1], numberStarts) {
		return Node{Kind: String, Text: s}, false, nil
	}
	number, ambiguous, err := resolveNumber(s)
	if errors.Is(err, decimal.ErrSyntax) {
		return Node{Kind: String, Text: s}, dateOrBase60.MatchString(s) || numberIn11.MatchString(s), nil
	}
	return Node{Kind: Number, Text: number}, ambiguous, err
}

// dateOrBase60 matches the strings that YAML 1.1 reads as a time or a number.
var dateOrBase60 = regexp.MustCompile(`^(?:\d{4}-\d\d?-\d\d?(?:$|[Tt \t]+\d\d?:)` +
	`|[-+]?[1-9][\d_]*(?::[0-5]?\d)+$|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*$)`)

// numberIn11 matches the numbers of YAML 1.1 but those in base 60, as PyYAML reads
// them. A float needs a point, a sign in its exponent and, after a sign, a digit.
var numberIn11 = regexp.MustCompile(`^(?:[-+]?(?:0b[01_]+|0[0-7_]*|[1-9][\d_]*|0x[\da-fA-F_]+)` +
	`|(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\.(?i:inf|nan))$`)

func isNumberIn11(s string) bool {
	_, rest := decimal.CutDigits(s)
	return (rest == "" && s[0] != '0') || numberIn11.MatchString(s)
}

var otherBase = regexp.MustCompile(`^[-+]?0(?:[xX][0-9a-fA-F]+|[oO]?[0-7]+|[bB][01]+)$`)

func resolveNumber(s string) (number string, ambiguous bool, err error) {
	digits := strings.ReplaceAll(s, "_", "")
	_, unsigned := decimal.CutSign(digits)
	if len(unsigned) > 1 && unsigned[0] == '0' && otherBase.MatchString(digits) {
		if len(digits) > decimal.MaxDigits {
			return "", false, decimal.ErrDigits
		}
		integer, _ := new(big.Int).SetString(digits, 0)
		number, err = decimal.Canonical(integer.String())
		return number, digits != s || !strings.HasPrefix(s, "0x") && !strings.HasPrefix(s, "0o"), err
	}
	number, err = decimal.Canonical(digits)
	whole, rest := decimal.CutDigits(unsigned)
	leadingZero := len(whole) > 1 && whole[0] == '0' && rest == ""
	return number, digits != s || leadingZero, err
}
