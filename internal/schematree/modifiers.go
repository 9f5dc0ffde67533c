package schematree

import "reflect"

// HasPlanModifiers reports whether n is an attribute or block that may have plan modifiers.
// The framework's types for those share a field, but no method. Any other type may have some.
func (n *Node) HasPlanModifiers() bool {
	definition := reflect.Indirect(reflect.ValueOf(n.Definition))
	if definition.Kind() != reflect.Struct {
		return definition.IsValid()
	}
	modifiers := definition.FieldByName("PlanModifiers")
	return modifiers.Kind() != reflect.Slice || modifiers.Len() > 0
}
