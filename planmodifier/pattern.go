package planmodifier

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A pattern chooses what to leave out of a directory. [Source.Excluding] has the syntax.
type pattern struct {
	segments      []string // each is for path.Match, or is anyDepth
	directoryOnly bool
}

const anyDepth = "**"

// parsePatterns names a faulty pattern by its position, since the text is a user's value.
func parsePatterns(texts []string) (patterns []pattern, err error) {
	for i, text := range texts {
		// A list is often the lines of a file, as an editor saved it.
		text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
		if comment := strings.HasPrefix(text, "#") && !strings.ContainsAny(text, "\r\n"); text == "" || comment {
			continue
		}
		parsed, err := parsePattern(norm.NFC.String(text))
		if err != nil {
			return nil, fmt.Errorf("pattern %d of %d %w", i+1, len(texts), err)
		}
		patterns = append(patterns, parsed)
	}
	return patterns, nil
}

// parsePattern refuses the syntax of other tools, which would here match nothing, in silence.
func parsePattern(text string) (p pattern, err error) {
	switch {
	case text[0] == '!':
		return p, errors.New(`starts with "!", but no pattern can bring a file back. Leave out less instead`)
	case strings.ContainsAny(text, "\r\n"):
		return p, errors.New(`has several lines. Make each a pattern of its own, as with split("\n", ...)`)
	case strings.Contains(text, "[[:"):
		return p, errors.New(`has a named class of characters. Write a range instead, such as "[0-9]"`)
	case strings.Contains(text, `\`):
		return p, errors.New(`has a backslash. Write "/" on every system, and "[*]" for a star in a name`)
	case strings.Contains(strings.ReplaceAll(text, "[{]", ""), "{"):
		return p, errors.New(`has a brace. Write one pattern for each alternative, or "[{]" for a brace in a name`)
	}
	text, p.directoryOnly = strings.CutSuffix(text, "/")
	for segment := range strings.SplitSeq(strings.ReplaceAll(text, "[!", "[^"), "/") {
		if _, err := path.Match(segment, ""); err != nil {
			return p, errors.New(`has a "[" that starts no valid set of characters. Write "[[]" for one in a name`)
		}
		if segment != "" && segment != "." {
			p.segments = append(p.segments, segment)
		}
	}
	switch last := len(p.segments) - 1; {
	case last < 0 || slices.Contains(p.segments, ".."):
		return p, errors.New("names nothing inside the directory. Write it relative to the directory")
	case !strings.Contains(text, "/"):
		p.segments = []string{anyDepth, p.segments[0]}
	case p.segments[last] == anyDepth:
		p.segments = append(p.segments, "*") // "a/**" is what a holds, and not a itself.
	}
	return p, nil
}

// matches reports whether p matches the segments of a relative name.
func (p pattern) matches(name []string) bool {
	// Only the latest "**" ever needs to take more segments, so no pattern costs exponential time.
	i, j, afterStars, taken := 0, 0, -1, 0
	for j < len(name) {
		switch {
		case i < len(p.segments) && p.segments[i] == anyDepth:
			i++
			afterStars, taken = i, j
		case i < len(p.segments) && matchesSegment(p.segments[i], name[j]):
			i, j = i+1, j+1
		case afterStars >= 0:
			taken++
			i, j = afterStars, taken
		default:
			return false
		}
	}
	return !slices.ContainsFunc(p.segments[i:], func(segment string) bool { return segment != anyDepth })
}

func matchesSegment(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // parsePattern has checked the syntax.
	return matched
}
