package equiv

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A PathOption refines [Path] or [ResourceName].
type PathOption func(*pathConfig) error

type pathConfig struct {
	folded      []string
	root        string
	anyStart    bool
	backslashes bool
}

// Path returns the rule for slash-separated paths. It ignores a final slash,
// repeated inner slashes and "." segments. Letter case counts, as do a leading
// slash and "..", whose meaning depends on symbolic links. It is not for object
// keys, in which every slash counts.
func Path(options ...PathOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("Path", err)
	}
	return Rule{name: "Path", key: total(func(s string) string {
		segments := config.split(s)
		var start string
		switch {
		case s == "":
			return ""
		case config.anyStart || segments[0] != "":
		case len(segments) > 2 && segments[1] == "" && segments[2] != "":
			start = "//" // A host or a share follows.
		default:
			start = "/"
		}
		segments = slices.DeleteFunc(segments, func(segment string) bool { return segment == "" || segment == "." })
		return cmp.Or(start+strings.Join(segments, "/"), ".")
	})}
}

// FoldSegments ignores the letter case of those fixed segments, such as
// "resourceGroups". The names between them keep theirs.
func FoldSegments(segments ...string) PathOption {
	return func(c *pathConfig) error {
		for _, segment := range segments {
			if err := checkSegment("FoldSegments", segment); err != nil {
				return err
			}
			c.folded = append(c.folded, fold(segment))
		}
		return nil
	}
}

// RootedAt ignores all that comes before the first segment of that name, such as
// the host and API version before "projects". Use it where those cannot tell two
// objects apart.
func RootedAt(segment string) PathOption {
	return func(c *pathConfig) error {
		c.root = segment
		return checkSegment("RootedAt", segment)
	}
}

// OptionalLeadingSlash makes "/a/b" equal to "a/b".
func OptionalLeadingSlash() PathOption { return setting(func(c *pathConfig) { c.anyStart = true }) }

// Backslashes takes a backslash for a slash.
func Backslashes() PathOption { return setting(func(c *pathConfig) { c.backslashes = true }) }

func checkSegment(option, segment string) error {
	if segment == "" || strings.Contains(segment, "/") {
		return fmt.Errorf("%s: %q is not one segment", option, segment)
	}
	return nil
}

func (c *pathConfig) split(s string) []string {
	if c.backslashes {
		s = strings.ReplaceAll(s, `\`, "/")
	}
	segments := strings.Split(s, "/")
	for i, segment := range segments {
		segments[i] = c.spell(segment)
	}
	if i := slices.Index(segments, c.spell(c.root)); c.root != "" && i >= 0 {
		return segments[i:]
	}
	return segments
}

func (c *pathConfig) spell(segment string) string {
	for _, folded := range c.folded {
		if strings.EqualFold(segment, folded) {
			return folded
		}
	}
	return segment
}
