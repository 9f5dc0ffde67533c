package document

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	xmlDeclaration = regexp.MustCompile(strings.NewReplacer("_", `[ \t\r\n]`).Replace(
		`^<\?xml_+version_*=_*(?:"1\.\d+"|'1\.\d+')` +
			`(?:_+encoding_*=_*(?:"[A-Za-z][-.\w]*"|'[A-Za-z][-.\w]*'))?` +
			`(?:_+standalone_*=_*(?:"(?:yes|no)"|'(?:yes|no)'))?_*\?>`))
	instructionTarget = regexp.MustCompile(`^([-.:\w[:^ascii:]]+)(?:[ \t\r\n]|$)`)
)

// wellFormed looks for the faults that encoding/xml lets pass and that leave no trace
// in the tree. expat and libxml2 refuse each of them.
func wellFormed(text string) bool {
	rest := text[len(xmlDeclaration.FindString(text)):]
	for ok := true; ok; {
		var found bool
		if _, rest, found = strings.Cut(rest, "<"); !found {
			return true
		}
		var inside string
		switch {
		case strings.HasPrefix(rest, "!--"):
			inside, rest, _ = strings.Cut(rest[len("!--"):], "-->")
			ok = utf8.ValidString(inside) && !strings.ContainsFunc(inside, isForbidden)
		case strings.HasPrefix(rest, "![CDATA["):
			_, rest, _ = strings.Cut(rest, "]]>")
		case strings.HasPrefix(rest, "?"):
			inside, rest, _ = strings.Cut(rest[len("?"):], "?>")
			target := instructionTarget.FindStringSubmatch(inside)
			ok = target != nil && target[1] != "xml"
		case !strings.HasPrefix(rest, "!"):
			rest, ok = skipTag(rest)
		}
	}
	return false
}

func isForbidden(r rune) bool {
	return (r < ' ' && !strings.ContainsRune(xmlSpace, r)) || r == 0xFFFE || r == 0xFFFF
}

// skipTag returns what follows the tag that starts s, and whether its attributes are
// apart and declare only what they may.
func skipTag(s string) (rest string, ok bool) {
	for {
		i := strings.IndexAny(s, `"'>`)
		if i < 0 || s[i] == '>' {
			return s[i+1:], true
		}
		name := strings.TrimRight(s[:i], xmlSpace+"=")
		name = name[strings.LastIndexAny(name, xmlSpace)+1:]
		value, after, _ := strings.Cut(s[i+1:], s[i:i+1])
		if after == "" || !strings.ContainsAny(after[:1], xmlSpace+"/>") || !mayDeclare(name, value) {
			return "", false
		}
		s = after
	}
}

// mayDeclare is false for an attribute that binds a prefix as Namespaces in XML forbids.
func mayDeclare(attribute, namespace string) bool {
	prefix, declares := strings.CutPrefix(attribute, "xmlns:")
	if !declares {
		return true
	}
	isName := prefix != "" && !strings.ContainsAny(prefix[:1], "-.0123456789")
	return isName && namespace != "" && prefix != "xmlns" && (prefix == "xml") == (namespace == xmlNamespace)
}
