package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// template is the form of a whole name, such as projects/{project}/networks/{}.
type template struct {
	text string
	// siblings has the attribute for each placeholder but the last, which is the name's own.
	siblings []*reference
	// tails match the template's last segment, its last two, and so on. The last one is
	// the whole template, alone or at the end of a link.
	tails []*regexp.Regexp
}

var placeholder = regexp.MustCompile(`\{([^{}/]*)\}`)

const (
	segmentPattern = `([^/?#]+)`
	linkPattern    = `(?:[a-zA-Z][a-zA-Z0-9+.-]*:)?//[^/?#\s]+(?:/[^/?#\s]+)*?`
)

// Qualified compares names once each is completed from its siblings.
func Qualified(text string) Installer {
	return func(_ context.Context, n *node) error {
		leaf, err := n.textLeaf()
		switch {
		case err != nil:
			return err
		case leaf.template != nil:
			return errTwice
		case !strings.HasSuffix(text, "/{}") || strings.Count(text, "{}") > 1 ||
			strings.ContainsAny(placeholder.ReplaceAllString(text, ""), "{}"):
			return errors.New(`needs a template that ends in "/{}" for the name itself, and has each sibling's ` +
				`name in braces, such as "projects/{project}/networks/{}"`)
		}
		leaf.template = &template{text: text, tails: tailsOf(text)}
		for _, found := range placeholder.FindAllStringSubmatch(strings.TrimSuffix(text, "{}"), -1) {
			sibling, err := leaf.sibling(found[1])
			if err != nil {
				return err
			}
			if !sibling.node.Raw.Is(tftypes.String) && !sibling.node.Raw.Is(tftypes.Number) {
				return fmt.Errorf("names %q, which is neither a string nor a number. Choose another", found[1])
			}
			leaf.template.siblings = append(leaf.template.siblings, sibling)
		}
		return nil
	}
}

func tailsOf(text string) (tails []*regexp.Regexp) {
	segments := strings.Split(text, "/")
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
		tails = append(tails, regexp.MustCompile("^"+pattern+"$"))
	}
	return tails
}

// parts returns the values that a name gives for the template's last placeholders, or nil.
func (t *template) parts(name string) []string {
	tail := t.tails[min(strings.Count(name, "/"), len(t.tails)-1)]
	if found := tail.FindStringSubmatch(name); found != nil {
		return found[1:]
	}
	return nil
}

// sameName reports whether two names are the same once completed, and whether the one
// that is to be kept would then still mean that.
func (c comparer) sameName(at *place, wrote, got string) bool {
	t := at.template
	own, theirs := t.parts(wrote), t.parts(got)
	if own == nil || theirs == nil || !c.sameSegment(at, own[len(own)-1], theirs[len(theirs)-1]) {
		return false
	}
	for i, sibling := range t.siblings {
		// fromEnd is the same for a placeholder in every tail that has it.
		fromEnd := len(t.siblings) + 1 - i
		if !c.samePart(at, sibling, partFromEnd(own, fromEnd), partFromEnd(theirs, fromEnd)) {
			return false
		}
	}
	if own, theirs := t.link(wrote), t.link(got); own != "" && theirs != "" && own != theirs {
		// The API may answer with another host, but the user's edit of one must reach it.
		if !c.oneWay(at.node) {
			return false
		}
		c.doubt(at, maybeTheAPIs)
	}
	return true
}

// link returns what comes before the template in a name that fits it.
func (t *template) link(name string) string {
	segments := strings.Split(name, "/")
	own := strings.Count(strings.TrimPrefix(t.text, "/"), "/") + 1
	before := segments[:max(0, len(segments)-own)]
	for i := range min(len(before), 3) {
		before[i] = strings.ToLower(before[i]) // These are the scheme and the host.
	}
	return strings.Join(before, "/")
}

// movedName returns the sibling whose edit makes a short name stand for another object, or may,
// and the whole name of the one that it has stood for, if state can tell.
func (c comparer) movedName(at *place, name string) (whole string, cause *place) {
	t := at.template
	given := t.parts(name)
	if given == nil {
		return "", nil
	}
	var parts []string
	for i, sibling := range t.siblings {
		part := partFromEnd(given, len(t.siblings)+1-i)
		if part == "" {
			other := c.lookAt(at, sibling)
			part = segmentOf(other.got)
			next := segmentOf(other.wrote)
			moves := next != "" && !c.sameSegment(other, part, next)
			if part != "" && (moves || (cause == nil && !other.wrote.IsKnown())) {
				cause = other
			}
		}
		parts = append(parts, part)
	}
	if parts = append(parts, given[len(given)-1]); cause == nil || slices.Contains(parts, "") {
		return "", cause
	}
	return placeholder.ReplaceAllStringFunc(t.text, func(string) (part string) {
		part, parts = parts[0], parts[1:]
		return part
	}), cause
}

func partFromEnd(parts []string, n int) string {
	if n > len(parts) {
		return ""
	}
	return parts[len(parts)-n]
}

// samePart compares what two names give for one placeholder. One that gives "" takes its own side's sibling.
func (c comparer) samePart(at *place, sibling *reference, own, theirs string) bool {
	if own != "" && theirs != "" {
		return c.sameSegment(placeOf(sibling.node), own, theirs)
	}
	other := c.lookAt(at, sibling)
	if anchor := sibling.anchor(at); c.mode == accepting && other.createOnly && anchor != nil {
		// The API may answer with another value than the one that it has completed the name from.
		if written := segmentOf(anchor.down(sibling.slots).wrote); own == "" && c.sameSegment(other, written, theirs) {
			return true
		}
	}
	besideOwn, besideTheirs := segmentOf(other.wrote), segmentOf(other.got)
	// The written spelling is kept beside the other side's siblings, and must mean the same there.
	moves := own == "" && (c.mode == accepting || (c.mode == aligning && !c.excuses()))
	return c.sameSegment(other, cmp.Or(own, besideOwn), cmp.Or(theirs, besideTheirs)) &&
		(!moves || c.sameSegment(other, besideOwn, besideTheirs))
}

// sameSegment compares two parts of names under the symmetric rule of the attribute that they come from.
func (c comparer) sameSegment(at *place, a, b string) (same bool) {
	if a == "" || b == "" || at.text == nil {
		return a != "" && a == b
	}
	c.report.guard(at, func() { same = at.text.Equal(a, b) })
	return same
}

// segmentOf returns a sibling's value as part of a name, or "" if it cannot be one.
func segmentOf(v tftypes.Value) string {
	if number := tfvalue.Number(v); number != nil {
		if whole, accuracy := number.Int64(); accuracy == big.Exact {
			return strconv.FormatInt(whole, 10)
		}
	}
	if text := tfvalue.String(v); !strings.Contains(text, "/") {
		return text
	}
	return ""
}

// lastSegment is what all spellings of a name share.
func lastSegment(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }
