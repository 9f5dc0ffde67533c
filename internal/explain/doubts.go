package explain

import (
	"regexp"
	"slices"
	"strings"
)

// Some rules keep all the meaning of most values, and lose that of a few. The guards here pass those few.
// The rule is then wide, so a user's drift gets no warning, while an author still sees the line.

// isSequenceName matches the names of lists whose order is their meaning.
var isSequenceName = shapeOf(`(?i)(^|_)(cmd|commands?|args|argv|arguments|entry_?point|steps|stages|order|priority|priorities)$`)

// gainsAUnit passes 5 and 5m. Each unit would fit as the default, so they show none. Seconds are the
// exception, since they are what a bare number most often counts.
func gainsAUnit(p textPair) bool {
	short, long := p.byLength()
	unit, extends := strings.CutPrefix(long, short)
	return extends && isDecimal(short) && startsWithLetter(unit) && unit != "s"
}

var (
	isDecimal        = shapeOf(`^[-+]?\d+(\.\d+)?$`)
	startsWithLetter = shapeOf(`^ ?\pL`)
)

// newComment passes an answer with a comment that was not written. An API drops comments, and people edit them.
func newComment(pattern string) guard {
	comment := regexp.MustCompile(pattern)
	return func(p textPair) bool {
		written := map[string]bool{}
		for _, text := range comment.FindAllString(p.wrote, -1) {
			written[strings.TrimSpace(text)] = true
		}
		return slices.ContainsFunc(comment.FindAllString(p.got, -1), func(text string) bool { return !written[strings.TrimSpace(text)] })
	}
}

// itemsOf returns the items of a list in one string, without the white space around them.
func itemsOf(text, separator string) (items []string) {
	if separator == " " {
		return strings.Fields(text)
	}
	for item := range strings.SplitSeq(strings.TrimSpace(text), separator) {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

// answersEachOnce is a guard that the answer has no item twice. An API that keeps a set gives no other.
func answersEachOnce(separator string) guard {
	return func(p textPair) bool {
		items := itemsOf(p.got, separator)
		slices.Sort(items)
		return len(slices.Compact(items)) == len(items)
	}
}

var (
	// isOrderedItem matches a statement or a clause, a flag, and a folder of a search path.
	isOrderedItem = shapeOf(`\s|^[-/]|^\w:\\`)
	// Words with spaces between are mostly a phrase or a command. These show a set: scopes, names and addresses.
	isSetOfWords = shapeOf(`\b(openid|offline_access)\b|^(\S+[:.]\S+\s*)+$`)
	setName      = shapeOf(`(^|_)(scopes?|ports?|ids|tags|roles|groups|types|methods)$`)
)

// orderMayCount passes a list whose items have moved, and may mean something by their place.
func orderMayCount(separator string) guard {
	return func(p textPair) bool {
		wrote, got := itemsOf(p.wrote, separator), itemsOf(p.got, separator)
		// Numbers alone are as likely a point, a size or a colour.
		tuple := !slices.ContainsFunc(got, func(item string) bool { return !isDecimal(item) })
		phrase := separator == " " && !isSetOfWords(p.got)
		ordered := tuple || phrase || slices.ContainsFunc(got, isOrderedItem) || isSequenceName(p.name)
		return ordered && !setName(p.name) && !slices.Equal(wrote, got)
	}
}
