package equiv

import "strings"

// TXT returns a one-way rule for the data of a DNS TXT record. It accepts that the
// API adds or drops double quotes, and splits the text into several quoted strings
// or joins them. The same edit by a user plans, since some APIs store the quotes,
// and others split a text that has none at its spaces.
func TXT() Rule {
	rule := AcceptOnly(Rule{key: total(joinTXT)})
	rule.name = "TXT"
	return rule
}

// joinTXT returns s as it is unless it is a series of quoted strings.
func joinTXT(s string) string {
	var joined strings.Builder
	joined.Grow(len(s))
	for rest := trim(s); ; {
		text, after, ok := cutQuoted(rest)
		if !ok {
			return s
		}
		joined.WriteString(text)
		if rest = strings.TrimLeft(after, " "); rest == "" {
			return joined.String()
		}
	}
}

// cutQuoted fails on a numeric escape, which is decimal to some APIs and octal to others.
func cutQuoted(s string) (text, rest string, ok bool) {
	if !strings.HasPrefix(s, `"`) {
		return "", "", false
	}
	var content []byte
	for i := 1; i < len(s); i++ {
		if s[i] == '"' {
			return string(content), s[i+1:], true
		}
		if s[i] == '\\' {
			if i++; i == len(s) || isDigits(s[i:i+1]) {
				break
			}
		}
		content = append(content, s[i])
	}
	return "", "", false
}
