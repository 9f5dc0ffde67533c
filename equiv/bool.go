package equiv

import "errors"

// Bool returns the rule for a flag kept in a string. In any letter case, "true",
// "t", "yes", "y", "on" and "1" are equal, and so are their opposites. An empty
// string is neither.
func Bool() Rule {
	return scalar("Bool", "a boolean", func(s string) (string, error) {
		switch fold(s) {
		case "true", "t", "yes", "y", "on", "1":
			return "true", nil
		case "false", "f", "no", "n", "off", "0":
			return "false", nil
		}
		return "", errors.New("expected true or false, yes or no, on or off, 1 or 0")
	}).doubting(isNotASCII)
}
