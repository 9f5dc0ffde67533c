package equiv

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
)

// Aliases returns the rule under which each key of table equals its value: with
// {"6": "TCP"}, "6" equals "TCP". Keys with the same value equal each other, and a
// value may be the key of another entry. Text outside the table equals only itself.
//
// In a [Chain], the table is read through the earlier steps, so
// Chain(Fold(), Aliases(table)) ignores case however the table is written.
func Aliases(table map[string]string) Rule {
	table = maps.Clone(table)
	canonical := make(map[string]string, len(table))
	for alias, name := range table {
		if err := cmp.Or(placeholder.Written.Unfilled(alias), placeholder.Answered.Unfilled(name)); err != nil {
			return badRule("Aliases", err)
		}
		canonical[alias] = lastAlias(table, alias)
	}
	return Rule{
		name: "Aliases",
		key: total(func(s string) string {
			if name, ok := canonical[s]; ok {
				return name
			}
			return s
		}),
		after: func(earlier Rule) Rule { return aliasesAfter(earlier, canonical) },
	}
}

// lastAlias follows table from name to its end or, where entries form a loop,
// to the least name in the loop.
func lastAlias(table map[string]string, name string) string {
	var visited []string
	for {
		next, ok := table[name]
		if !ok {
			return name
		}
		if i := slices.Index(visited, name); i >= 0 {
			return slices.Min(visited[i:])
		}
		visited, name = append(visited, name), next
	}
}

func aliasesAfter(earlier Rule, table map[string]string) Rule {
	respelled := make(map[string]string, len(table))
	for _, alias := range slices.Sorted(maps.Keys(table)) {
		from, to, ok := parseBoth(earlier.Key, alias, table[alias])
		if !ok {
			err := fmt.Errorf("an earlier rule of the chain cannot parse the entry %q; put Aliases first", alias)
			return badRule("Aliases", err)
		}
		// A name stands for itself, so no other group's alias may land on it.
		for _, name := range []string{from, to} {
			if other, taken := respelled[name]; taken && other != to {
				err := fmt.Errorf("an earlier rule of the chain gives the entry %q two meanings", alias)
				return badRule("Aliases", err)
			}
			respelled[name] = to
		}
	}
	return Aliases(respelled)
}
