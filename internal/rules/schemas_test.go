package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Short ways to write optional attributes with rules.

type attributes = map[string]schema.Attribute

var (
	fold   = semequal.By(equiv.Fold())
	prefix = semequal.By(equiv.VersionPrefix())
	id     = schema.StringAttribute{Computed: true}
)

func text(list ...semequal.Rule) schema.Attribute {
	return schema.StringAttribute{Optional: true, Validators: rules[validator.String](list...)}
}

func flag(list ...semequal.Rule) schema.Attribute {
	return schema.BoolAttribute{Optional: true, Validators: rules[validator.Bool](list...)}
}

func number(list ...semequal.Rule) schema.Attribute {
	return schema.NumberAttribute{Optional: true, Validators: rules[validator.Number](list...)}
}

func dynamic(list ...semequal.Rule) schema.Attribute {
	return schema.DynamicAttribute{Optional: true, Validators: rules[validator.Dynamic](list...)}
}

func listOf(element attr.Type, list ...semequal.Rule) schema.Attribute {
	return schema.ListAttribute{Optional: true, ElementType: element, Validators: rules[validator.List](list...)}
}

func setOf(element attr.Type, list ...semequal.Rule) schema.Attribute {
	return schema.SetAttribute{Optional: true, ElementType: element, Validators: rules[validator.Set](list...)}
}

func mapOf(element attr.Type, list ...semequal.Rule) schema.Attribute {
	return schema.MapAttribute{Optional: true, ElementType: element, Validators: rules[validator.Map](list...)}
}

func object(children attributes, list ...semequal.Rule) schema.Attribute {
	return schema.SingleNestedAttribute{Optional: true, Attributes: children, Validators: rules[validator.Object](list...)}
}

func objectList(children attributes, list ...semequal.Rule) schema.Attribute {
	return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: rules[validator.List](list...)}
}

func objectSet(children attributes, list ...semequal.Rule) schema.Attribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: rules[validator.Set](list...)}
}

func objectMap(children attributes, list ...semequal.Rule) schema.Attribute {
	return schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: rules[validator.Map](list...)}
}
