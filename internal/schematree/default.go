package schematree

import "github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"

// HasDefault reports whether n is an attribute that declares a Default.
func (n *Node) HasDefault() bool {
	switch def := n.Definition.(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		return def.BoolDefaultValue() != nil
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return def.DynamicDefaultValue() != nil
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return def.Float32DefaultValue() != nil
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return def.Float64DefaultValue() != nil
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return def.Int32DefaultValue() != nil
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return def.Int64DefaultValue() != nil
	case interface{ ListDefaultValue() defaults.List }:
		return def.ListDefaultValue() != nil
	case interface{ MapDefaultValue() defaults.Map }:
		return def.MapDefaultValue() != nil
	case interface{ NumberDefaultValue() defaults.Number }:
		return def.NumberDefaultValue() != nil
	case interface{ ObjectDefaultValue() defaults.Object }:
		return def.ObjectDefaultValue() != nil
	case interface{ SetDefaultValue() defaults.Set }:
		return def.SetDefaultValue() != nil
	case interface{ StringDefaultValue() defaults.String }:
		return def.StringDefaultValue() != nil
	}
	return false
}
