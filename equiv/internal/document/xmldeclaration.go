package document

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

var (
	declaresXML11    = regexp.MustCompile(`^<\?xml\s+version\s*=\s*["']1\.1["']`)
	declaresEncoding = regexp.MustCompile(`^<\?xml\s[^>]*?\bencoding\s*=\s*["']([^"']*)`)
	// extendsASCII matches the encodings that read ASCII as UTF-8 does, by names that all parsers know.
	extendsASCII = regexp.MustCompile(
		`^(?i:UTF-8|(?:US-)?ASCII|ISO-8859-\d+|latin1|windows-125\d|KOI8-[RU]|EUC-(?:JP|KR)|GBK|GB2312|GB18030|Big5)$`)

	errXML11 = errors.New("XML 1.0 and 1.1 read this character differently; write it as a reference, such as &#x85;")
)

// asXML10 lets encoding/xml, which refuses version 1.1, read such a document. That
// is right unless it holds a character that the versions read differently.
func asXML10(text string) (string, error) {
	head := declaresXML11.FindString(text)
	if head == "" {
		return text, nil
	}
	differs := func(r rune) bool { return r == '\u2028' || (r >= 0x7f && r <= 0x9f) }
	if i := strings.IndexFunc(text, differs); i >= 0 {
		return "", source.AtOffset(text, i, errXML11)
	}
	return strings.Replace(head, "1.1", "1.0", 1) + text[len(head):], nil
}

// XMLDoubt returns what in a document changes how parsers read it, or whether they
// do, and is no part of its tree. It is "" for most documents.
func XMLDoubt(text string) string {
	text = source.TrimBOM(text)
	if !wellFormed(text) {
		return text
	}
	var doubt string
	if declaresXML11.MatchString(text) {
		doubt = "version 1.1;"
	}
	// Terraform's text is sent as UTF-8, whatever it declares.
	encoding := declaresEncoding.FindStringSubmatch(text)
	isASCII := utf8.RuneCountInString(text) == len(text)
	switch {
	case encoding == nil, strings.EqualFold(encoding[1], "UTF-8"), isASCII && extendsASCII.MatchString(encoding[1]):
		return doubt
	case !isASCII && strings.Contains(text, "&#"):
		return text // A reference survives the wrong encoding, so it is not its character.
	}
	return doubt + "encoding " + strings.ToLower(encoding[1])
}
