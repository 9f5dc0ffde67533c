package linear

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// The framework has a struct for each kind of attribute, in each kind of schema, and
// reads nested ones through internal interfaces. So a changed schema has to be made of
// those structs, and their fields are reached by name.

// redefine returns a copy of the definition of n, in which edit has changed the struct of
// n and of every attribute, block and nested object below it. What is not such a struct stays.
func redefine(definition reflect.Value, n *schematree.Node, edit func(reflect.Value, *schematree.Node)) reflect.Value {
	switch definition.Kind() {
	case reflect.Interface:
		return redefine(definition.Elem(), n, edit)
	case reflect.Pointer:
		return redefine(definition.Elem(), n, edit).Addr()
	}
	// The author's maps and slices are replaced, and never written to: the first server still uses them.
	copied := reflect.New(definition.Type()).Elem()
	copied.Set(definition)
	if copied.Kind() != reflect.Struct {
		return copied
	}
	edit(copied, n)
	if object, ok := fieldOf(copied, "NestedObject", reflect.Struct); ok && n.Element != nil {
		object.Set(redefine(object, n.Element, edit))
	}
	for _, name := range []string{"Attributes", "Blocks"} {
		if children, ok := fieldOf(copied, name, reflect.Map); ok && !children.IsNil() {
			edited := reflect.MakeMap(children.Type())
			for key, child := range children.Seq2() {
				if below := n.Attribute(key.String()); below != nil {
					child = redefine(child, below, edit)
				}
				edited.SetMapIndex(key, child)
			}
			children.Set(edited)
		}
	}
	return copied
}

// fieldOf returns a field that belongs to the struct itself, or to one embedded in it by
// value. One behind a pointer is shared with the author's schema, which must not change.
func fieldOf(s reflect.Value, name string, kind reflect.Kind) (reflect.Value, bool) {
	field, found := s.Type().FieldByName(name)
	for _, index := range field.Index {
		if s.Kind() != reflect.Struct {
			return s, false
		}
		s = s.Field(index)
	}
	return s, found && s.Kind() == kind && s.CanSet()
}

// adapt puts an [adapter] around each validator and plan modifier of one definition.
func adapt(definition reflect.Value, _ *schematree.Node) {
	// One adapter implements the interfaces of all twelve types, so it fits whichever list this is.
	for _, name := range []string{"Validators", "PlanModifiers"} {
		list, ok := fieldOf(definition, name, reflect.Slice)
		if !ok || !reflect.TypeFor[adapter]().AssignableTo(list.Type().Elem()) {
			continue
		}
		adapted := reflect.Zero(list.Type())
		for _, item := range list.Seq2() {
			inner, _ := reflect.TypeAssert[validator.Describer](item)
			adapted = reflect.Append(adapted, reflect.ValueOf(adapter{inner}))
		}
		list.Set(adapted)
	}
}

// unadapted returns a place in a tree where the framework would run the author's code
// without an [adapter], or nil.
func unadapted(tree *schematree.Node) *schematree.Node {
	for n := range tree.All() {
		all := n.Validators
		if modifiers := schemacall.ModifiersOf(n.Definition); modifiers != nil {
			all = slices.Concat(all, modifiers.All)
		}
		for _, item := range all {
			if _, ok := item.(adapter); !ok {
				return n
			}
		}
	}
	return nil
}
