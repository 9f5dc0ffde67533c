package rules

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// addedKeys drops the entries of a map that the user did not write and that match a pattern.
type addedKeys struct {
	selfContained
	keyless
	pattern *regexp.Regexp
}

// ServerAddsKeys drops the entries that the user did not write and that match a pattern.
func ServerAddsKeys(patterns []string) Installer {
	alternatives := []string{".*"}
	if len(patterns) > 0 {
		alternatives = nil
	}
	for _, pattern := range patterns {
		alternatives = append(alternatives, strings.ReplaceAll(regexp.QuoteMeta(norm.NFC.String(pattern)), `\*`, ".*"))
	}
	unfilled := placeholder.KeyPattern.Unfilled(patterns...)
	return func(_ context.Context, n *node) error {
		pattern, err := regexp.Compile("(?s)^(?:" + strings.Join(alternatives, "|") + ")$")
		switch {
		case unfilled != nil:
			return hook.Refusal(fmt.Errorf("has a pattern that is not valid: %w", unfilled))
		case !n.isMap():
			return errors.New("needs a map")
		case has[addedKeys](n):
			return fmt.Errorf("%w, with all the patterns", errTwice)
		case err != nil:
			return hook.Refusal(fmt.Errorf("has a pattern that is not valid: %w", err))
		}
		n.add(addedKeys{pattern: pattern})
		return nil
	}
}

func (addedKeys) String() string   { return "ServerAddsKeys" }
func (addedKeys) turn() turn       { return eitherNull }
func (addedKeys) excuses() excuses { return added }

func (r addedKeys) compare(s *spot, soFar verdict, allowed excuses) verdict {
	return s.without(r.String(), soFar, allowed, func(entry *spot) bool { return r.pattern.MatchString(entry.from.Name) })
}

// without is the verdict of a rule by which the API adds parts to a collection. isAdded is asked
// about each part that want lacks.
func (s *spot) without(rule string, soFar verdict, allowed excuses, isAdded func(*spot) bool) verdict {
	drop := func(part *spot) bool { return part.grade == unwanted && isAdded(part) }
	switch {
	case !allowed.covers(added):
		return soFar
	case s.have.IsNull():
		// A read leaves null of a collection that has nothing else.
		if tfvalue.Size(s.want) > 0 || !allowed.covers(doubted) {
			return soFar
		}
		return s.keep(soFar, rule, added|doubted, s.want)
	case !slices.ContainsFunc(s.parts(), drop):
		return soFar
	}
	v := s.assemble(allowed, drop)
	if s.want.IsNull() && tfvalue.Size(v.value) == 0 {
		v.value, v.same = s.want, true
	}
	v.used |= added
	return v.with(note{at: s, rule: rule, by: added})
}
