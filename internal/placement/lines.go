package placement

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Lines is all that a provider declares.
type Lines []Line

// For returns the lines that concern a type.
func (ls Lines) For(typeName string, dataSource bool) (found Lines) {
	name := NameOf(typeName, dataSource)
	for _, line := range ls {
		if matchesName(line.typeName, name) {
			found = append(found, line)
		}
	}
	return found
}

// Types holds a T for each resource and data source, by its name in a line.
type Types[T any] map[string]T

// TypesOf returns the resources and the data sources together.
func TypesOf[T any](resources, dataSources map[string]T) Types[T] {
	all := make(Types[T], len(resources)+len(dataSources))
	maps.Copy(all, resources)
	for name, t := range dataSources {
		all[NameOf(name, true)] = t
	}
	return all
}

// matching yields the types that a line concerns.
func (ts Types[T]) matching(line Line) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		if !wild(line.typeName) {
			if t, exists := ts[line.typeName]; exists {
				yield(line.typeName, t)
			}
			return
		}
		for name, t := range ts {
			if matchesName(line.typeName, name) && !yield(name, t) {
				return
			}
		}
	}
}

func (ts Types[T]) has(line Line) bool {
	for range ts.matching(line) {
		return true
	}
	return false
}

// Misnamed returns the mistakes that show without any schema.
func (ts Types[T]) Misnamed(lines Lines) (diags diag.Diagnostics) {
	for _, line := range lines {
		switch {
		case slices.Contains(line.declarations, nil):
			diags.Append(line.mistake("has a declaration that is nil. Remove it"))
		case !ts.has(line):
			var near nearest
			for name := range ts {
				near.consider(line.typeName, name, name)
			}
			diags.Append(line.mistake("matches no resource or data source. The nearest is %q. "+
				"Give the type's full name, with %q before that of a data source", near.name, dataPrefix))
		}
	}
	return diags
}

// Unmatched returns an error for each line whose type has a wildcard, and whose path none of those
// types has. The path of any other line is checked with its own type, by [Place].
func (ts Types[T]) Unmatched(lines Lines, typeOf func(T) tftypes.Type) (diags diag.Diagnostics) {
	for _, line := range lines {
		if !wild(line.typeName) || !ts.has(line) {
			continue
		}
		types := func(yield func(tftypes.Type) bool) {
			for _, t := range ts.matching(line) {
				if !yield(typeOf(t)) {
					return
				}
			}
		}
		diags.Append(line.unmatched(types))
	}
	return diags
}

// unmatched returns nil if one of the types has the line's path.
func (l Line) unmatched(types iter.Seq[tftypes.Type]) diag.Diagnostic {
	for typ := range types {
		for path := range pathsOf(typ) {
			if l.steps.matches(path) {
				return nil
			}
		}
	}
	var near nearest
	for typ := range types {
		for path := range pathsOf(typ) {
			near.considerPath(l.steps, path)
		}
	}
	advice := "Correct the path"
	if strings.Contains(near.name, ".") && !strings.Contains(l.path, anyDepth) {
		advice = fmt.Sprintf("Correct the path, in which %s stands for each element and %s for any depth", element, anyDepth)
	}
	return l.mistake("matches no attribute or block. The nearest is %q. %s", near.name, advice)
}
