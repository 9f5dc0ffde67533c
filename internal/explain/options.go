package explain

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// An option refines one constructor of package equiv.
//
// Each constructor has its own type of option, which O stands for.
type option[O any] struct{ anyOption }

// anyOption is an option without its type. The search works on these, since generic code
// is compiled once for each type, and every provider links it.
type anyOption struct {
	code  string
	value any
	wording
	guard guard
	// example is accepted with the option, and not without.
	example textPair
}

// optionOf returns an option that is tried on any value. habit is what the API does that calls for it.
func optionOf[O any](code string, value O, habit, wrote, got string) option[O] {
	return option[O]{anyOption{code, value, wording{habit: habit}, always, textPair{wrote: wrote, got: got}}}
}

// when has the option tried only on values that pass a guard. That keeps the choices few, and keeps an
// option from explaining a real change.
func (o option[O]) when(passes guard) option[O] {
	o.guard = passes
	return o
}

// lossy, noting and afterChecking are as for a [candidate].
func (o option[O]) lossy() option[O] {
	o.wide = true
	return o
}

func (o option[O]) noting(remark string) option[O] {
	o.remark = remark
	return o
}

func (o option[O]) afterChecking(first string) option[O] {
	o.first = first
	return o
}

// oneOf returns options that exclude each other, narrowest first.
func oneOf[O any](options ...option[O]) []option[O] { return options }

// withOptions returns a candidate that also tries each choice of at most one option from each group.
// Choices that lose no meaning come first, and among those the shortest.
func withOptions[O any](c candidate, build func(...O) equiv.Rule, groups ...[]option[O]) candidate {
	untyped := make([][]anyOption, len(groups))
	for i, group := range groups {
		for _, o := range group {
			untyped[i] = append(untyped[i], o.anyOption)
		}
	}
	return withAnyOptions(c, untyped, func(values []any) equiv.Rule {
		typed := make([]O, len(values))
		for i, value := range values {
			typed[i] = value.(O)
		}
		return build(typed...)
	})
}

func withAnyOptions(c candidate, groups [][]anyOption, build func([]any) equiv.Rule) candidate {
	for _, o := range slices.Concat(groups...) {
		c.examples = append(c.examples, o.example)
	}
	plain := c.textRule
	c.variants = func(s *search, pairs []textPair) iter.Seq[textRule] {
		// Each group multiplies the choices so far by the options of its own that pass their guards.
		choices := [][]anyOption{nil}
		for _, group := range groups {
			without := slices.Clip(choices)
			for _, o := range group {
				if !s.looksThePart(o.guard, pairs) {
					continue
				}
				for _, choice := range without {
					choices = append(choices, append(slices.Clip(choice), o))
				}
			}
		}
		slices.SortStableFunc(choices, func(a, b []anyOption) int { return cmp.Compare(width(a), width(b)) })
		return func(yield func(textRule) bool) {
			for _, choice := range choices {
				// Making a rule costs about as much as asking it twice.
				if !s.spend(8*len(choice)) || !yield(refined(plain, build, choice)) {
					return
				}
			}
		}
	}
	return c
}

// width orders choices. One option that loses meaning outweighs any number that do not.
func width(choice []anyOption) (sum int) {
	for _, o := range choice {
		sum++
		if o.wide {
			sum += 100
		}
	}
	return sum
}

// refined returns a constructor with options. The API's habits are then those of the options.
func refined(plain textRule, build func([]any) equiv.Rule, choice []anyOption) textRule {
	if len(choice) == 0 {
		return plain
	}
	var values []any
	// The constructor's own habit goes without saying, but if it is wide, so is each variant.
	found := textRule{code: plain.code, wording: wording{wide: plain.wide}}
	for _, o := range choice {
		values = append(values, o.value)
		found.code, found.wording = withArgument(found.code, o.code), found.and(o.wording)
	}
	found.rule = build(values)
	return found
}

// withArgument returns the text of a call with one more argument.
func withArgument(call, argument string) string {
	open := strings.TrimSuffix(call, ")")
	if !strings.HasSuffix(open, "(") {
		open += ", "
	}
	return open + argument + ")"
}
