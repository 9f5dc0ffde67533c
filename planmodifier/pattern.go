package planmodifier

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A pattern chooses what to leave out of a directory. [Source.Excluding] has the syntax.
// It matches what the same line of a .gitignore does. What Git would read otherwise than
// people mean it is refused, since it would leave a file in without a word.
type pattern struct {
	segments      wildcard[string]
	directoryOnly bool
}

// A wildcard matches a sequence: the segments of a name, or the bytes of a segment. Each
// func tests one item, and nil stands for any number of them.
type wildcard[T any] []func(T) bool

func anything[T any](T) bool { return true }

// parsePatterns names a faulty pattern by its position, since the text is a user's value.
func parsePatterns(texts []string) (patterns []pattern, err error) {
	for i, text := range texts {
		// A list is often the lines of a file, as an editor saved it.
		text = strings.TrimRight(strings.TrimPrefix(text, "\uFEFF"), " \r\n")
		bare := strings.TrimSpace(text)
		if comment := strings.HasPrefix(bare, "#") && !strings.ContainsAny(bare, "\r\n"); bare == "" || comment {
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

func parsePattern(text string) (p pattern, err error) {
	switch {
	case text[0] == '!':
		return p, errors.New(`starts with "!", but no pattern can bring a file back. Leave out less instead`)
	case strings.ContainsAny(text, "\r\n"):
		return p, errors.New(`has several lines. Make each a pattern of its own, as with split("\n", ...)`)
	case text != strings.TrimSpace(text):
		return p, errors.New(`has white space around it, which Git takes for part of the name. ` +
			`Remove it, or write "[ ]" for a space in a name`)
	case strings.Contains(text, `\`):
		return p, errors.New(`has a backslash. Write "/" on every system, and "[*]" for a star in a name`)
	}
	text, p.directoryOnly = strings.CutSuffix(text, "/")
	anchored := strings.Contains(text, "/")
	if !anchored {
		p.segments = append(p.segments, nil)
	}
	for segment := range strings.SplitSeq(strings.TrimPrefix(text, "/"), "/") {
		switch {
		case segment == ".." || text == "" || text == ".":
			return p, errors.New("names nothing inside the directory. Write it relative to the directory")
		case segment == "" || segment == ".":
			return p, errors.New(`has "./" or "//", with which it matches nothing in Git. ` +
				`Write "/build" for a path from the top of the directory`)
		case strings.HasSuffix(segment, "**") && strings.Trim(segment, "*") == "":
			p.segments = append(p.segments, nil)
		case strings.HasSuffix(segment, "**") && anchored:
			// Whether this crosses a "/" depends on the version of Git.
			return p, errors.New(`has "**" at the end of a name. Write "*", or "/**" for any number of directories`)
		default:
			name, err := parseSegment(segment)
			if err != nil {
				return p, err
			}
			p.segments = append(p.segments, func(s string) bool {
				return name.matches(len(s), func(i int) byte { return s[i] })
			})
		}
	}
	if p.segments[len(p.segments)-1] == nil {
		p.segments = append(p.segments, anything[string]) // "a/**" is what a holds, and not a itself.
	}
	return p, nil
}

// parseSegment reads the pattern of one name. As in Git, it goes by bytes.
func parseSegment(text string) (name wildcard[byte], err error) {
	for text != "" {
		first := text[0]
		text = text[1:]
		var test func(byte) bool
		switch first {
		case '*':
		case '?':
			test = anything
		case '{':
			return nil, errors.New(`has a brace. Write one pattern for each alternative, or "[{]" for a brace in a name`)
		case '[':
			if test, text, err = parseClass(text); err != nil {
				return nil, err
			}
		default:
			test = func(b byte) bool { return b == first }
		}
		name = append(name, test)
	}
	return name, nil
}

// parseClass reads a set of characters from just after its "[". A "]" that comes first is a
// member, and so is a "-" that is not between two others.
func parseClass(text string) (test func(byte) bool, rest string, err error) {
	negated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if negated {
		text = text[1:]
	}
	end := strings.IndexByte(text[min(1, len(text)):], ']') + 1
	members := text[:end]
	switch {
	case end == 0:
		return nil, "", errors.New(`has a "[" that starts no valid set of characters. Write "[[]" for one in a name`)
	case strings.Contains(members, "[:"):
		return nil, "", errors.New(`has a named class of characters. Write a range instead, such as "[0-9]"`)
	case strings.ContainsFunc(members, func(r rune) bool { return r > unicode.MaxASCII }):
		return nil, "", errors.New("has a character in brackets that is not ASCII. Write one pattern for each")
	}
	var set [256]bool
	for i := 0; i < len(members); i++ {
		set[members[i]] = true
		if i+2 < len(members) && members[i+1] == '-' {
			for b := members[i]; b <= members[i+2]; b++ {
				set[b] = true
			}
			i += 2
		}
	}
	return func(b byte) bool { return set[b] != negated }, text[end+1:], nil
}

// matches reports whether p matches the segments of a relative name.
func (p pattern) matches(name []string) bool {
	return p.segments.matches(len(name), func(i int) string { return name[i] })
}

// matches reports whether w matches a sequence of this length.
func (w wildcard[T]) matches(length int, item func(int) T) bool {
	// Only the latest star ever needs to take more items, so no pattern costs exponential time.
	i, j, afterStar, taken := 0, 0, -1, 0
	for j < length {
		switch {
		case i < len(w) && w[i] == nil:
			i++
			afterStar, taken = i, j
		case i < len(w) && w[i](item(j)):
			i, j = i+1, j+1
		case afterStar >= 0:
			taken++
			i, j = afterStar, taken
		default:
			return false
		}
	}
	for i < len(w) && w[i] == nil {
		i++
	}
	return i == len(w)
}
