package equiv

import "strings"

// TXT returns the rule for the data of a DNS TXT record. A text equals itself in
// double quotes, with its quotes and backslashes escaped. One way, the rule also
// accepts that the API splits the text into several quoted strings, or joins them.
func TXT() Rule {
	return Rule{
		name: "TXT",
		key: total(func(s string) string {
			texts := txtStrings(s)
			for i, text := range texts {
				texts[i] = escapeTXT.Replace(text)
			}
			return `"` + strings.Join(texts, `" "`) + `"`
		}),
		oneWay: func(wrote, got string) bool {
			return strings.Join(txtStrings(wrote), "") == strings.Join(txtStrings(got), "")
		},
	}
}

var escapeTXT = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// txtStrings returns s alone unless it is a series of quoted strings.
func txtStrings(s string) []string {
	texts := make([]string, 0, strings.Count(s, `"`)/2)
	for rest := trim(s); rest != "" || len(texts) == 0; rest = strings.TrimLeft(rest, " ") {
		text, after, ok := cutQuoted(rest)
		if !ok {
			return []string{s}
		}
		texts, rest = append(texts, text), after
	}
	return texts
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
			if i++; i == len(s) || '0' <= s[i] && s[i] <= '9' {
				break
			}
		}
		content = append(content, s[i])
	}
	return "", "", false
}
