// Package nametemplate takes names apart by a template of semequal.Qualified, such as
// projects/{project}/networks/{}.
//
// A name fits if it is the whole template, the same at the end of a link, or only its last
// segments. So n, networks/n and https://host/v1/projects/p/networks/n all fit that one.
package nametemplate

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A Template is a parsed one.
type Template struct {
	// Placeholders has what stands in each pair of braces but the last, which is for the name itself.
	Placeholders []string

	// text has no slash inside braces, so each one ends a segment.
	text string
	// tails match the last segment, the last two, and so on. The last one is the whole template.
	tails []*regexp.Regexp
}

var placeholder = regexp.MustCompile(`\{(/?[^{}/]*)\}`)

const (
	segmentPattern = `([^/?#]+)`
	linkPattern    = `(?:[a-zA-Z][a-zA-Z0-9+.-]*:)?//[^/?#\s]+(?:/[^/?#\s]+)*?`
)

// Parse reads a template. The error continues a sentence about the declaration.
func Parse(text string) (Template, error) {
	if !strings.HasSuffix(text, "/{}") || strings.Count(text, "{}") > 1 ||
		strings.ContainsAny(placeholder.ReplaceAllString(text, ""), "{}") {
		return Template{}, errors.New(`needs a template that ends in "/{}" for the name itself, and has each ` +
			`sibling's name in braces, such as "projects/{project}/networks/{}"`)
	}
	t := Template{text: strings.ReplaceAll(text, "{/", "{")}
	for _, found := range placeholder.FindAllStringSubmatch(strings.TrimSuffix(text, "{}"), -1) {
		t.Placeholders = append(t.Placeholders, found[1])
	}
	segments := strings.Split(t.text, "/")
	for start := range slices.Backward(segments) {
		literals := placeholder.Split(strings.Join(segments[start:], "/"), -1)
		for i, literal := range literals {
			literals[i] = regexp.QuoteMeta(literal)
		}
		pattern := strings.Join(literals, segmentPattern)
		if start == 0 && segments[0] == "" {
			pattern = "(?:" + linkPattern + ")?" + pattern
		} else if start == 0 {
			pattern = "(?:" + linkPattern + "/)?" + pattern
		}
		t.tails = append(t.tails, regexp.MustCompile("^"+pattern+"$"))
	}
	return t, nil
}

// Parts returns what a name gives for each placeholder, and then its own last part. Those that it
// leaves out are "". The result is nil if the name does not fit.
func (t Template) Parts(name string) []string {
	found := t.tails[min(strings.Count(name, "/"), len(t.tails)-1)].FindStringSubmatch(name)
	if found == nil {
		return nil
	}
	return append(make([]string, len(t.Placeholders)+2-len(found)), found[1:]...)
}

// Fill is the reverse of [Template.Parts], for parts of which none is left out.
func (t Template) Fill(parts []string) string {
	return placeholder.ReplaceAllStringFunc(t.text, func(string) (part string) {
		part, parts = parts[0], parts[1:]
		return part
	})
}

// Link returns what comes before the template in a name that fits it.
func (t Template) Link(name string) string {
	segments := strings.Split(name, "/")
	own := strings.Count(strings.TrimPrefix(t.text, "/"), "/") + 1
	before := segments[:max(0, len(segments)-own)]
	for i := range min(len(before), 3) {
		before[i] = strings.ToLower(before[i]) // These are the scheme and the host.
	}
	return strings.Join(before, "/")
}
