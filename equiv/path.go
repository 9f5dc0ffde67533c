package equiv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// A PathOption refines [Path] or [ResourceName].
type PathOption func(*pathConfig) error

type pathConfig struct {
	folded      []string
	bases       []string
	numbered    []string
	anyStart    bool
	backslashes bool
}

// Path returns the rule for slash-separated paths. It ignores a final slash,
// repeated inner slashes and "." segments. Letter case counts, as do a leading
// slash and "..", whose meaning depends on symbolic links. It is not for object
// keys, in which every slash counts.
func Path(options ...PathOption) Rule {
	config, err := configure(options)
	if err == nil && len(config.numbered) > 0 {
		err = errors.New("NumberFor is an option of ResourceName only")
	}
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
		onVolume := len(segments) > 1 && strings.HasSuffix(segments[0], ":")
		segments = slices.DeleteFunc(segments, func(segment string) bool { return segment == "" || segment == "." })
		if onVolume && len(segments) == 1 {
			return segments[0] + "/" // "C:/" is a root, and "C:" a working directory.
		}
		return cmp.Or(start+strings.Join(segments, "/"), ".")
	})}
}

// FoldSegments ignores the letter case of those fixed segments, such as
// "resourceGroups". The names between them keep theirs.
func FoldSegments(segments ...string) PathOption {
	return func(c *pathConfig) error {
		if err := placeholder.Segment.Unfilled(segments...); err != nil {
			return fmt.Errorf("FoldSegments: %w", err)
		}
		for _, segment := range segments {
			if segment == "" || strings.Contains(segment, "/") {
				return fmt.Errorf("FoldSegments: %q is not one segment", segment)
			}
			c.folded = append(c.folded, fold(segment))
		}
		return nil
	}
}

// RelativeTo makes a name below one of bases equal to the rest of it. With the
// base "https://api.example.com/v1", a link equals its "projects/p/topics/t". The
// first base that fits is taken, and it must fit letter for letter.
func RelativeTo(bases ...string) PathOption {
	return func(c *pathConfig) error {
		if len(bases) == 0 || slices.Contains(bases, "") {
			return errors.New("RelativeTo: it needs at least one base, and none that is empty")
		}
		for _, base := range bases {
			c.bases = append(c.bases, strings.TrimSuffix(base, "/")+"/")
		}
		return nil
	}
}

// OptionalLeadingSlash makes "/a/b" equal to "a/b".
func OptionalLeadingSlash() PathOption { return setting(func(c *pathConfig) { c.anyStart = true }) }

// Backslashes takes a backslash for a slash.
func Backslashes() PathOption { return setting(func(c *pathConfig) { c.backslashes = true }) }

func (c *pathConfig) split(s string) []string {
	if c.backslashes {
		s = strings.ReplaceAll(s, `\`, "/")
	}
	segments := strings.Split(c.relative(s), "/")
	for i, segment := range segments {
		segments[i] = c.spell(segment)
	}
	return segments
}

func (c *pathConfig) relative(s string) string {
	for _, base := range c.bases {
		if rest, ok := strings.CutPrefix(s, base); ok && rest != "" && rest[0] != '/' {
			return rest
		}
	}
	return s
}

func (c *pathConfig) spell(segment string) string {
	for _, folded := range c.folded {
		if strings.EqualFold(segment, folded) {
			return folded
		}
	}
	return segment
}
