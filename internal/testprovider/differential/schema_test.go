package differential

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// side is one of the two ways in which a history is played.
type side string

const (
	stock    side = "stock"
	declared side = "declared"
)

// parts returns the framework's schema for what an object, or each in a collection, holds.
func (on side) parts(s *spec) (map[string]schema.Attribute, map[string]schema.Block) {
	if s.element != nil {
		s = s.element
	}
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, child := range s.children {
		switch {
		case child.block:
			blocks[child.name] = on.block(child)
		case child.isFlat():
			attributes[child.name] = on.flatAttribute(child)
		default:
			attributes[child.name] = on.nestedAttribute(child)
		}
	}
	return attributes, blocks
}

func (on side) flatAttribute(s *spec) schema.Attribute {
	isComputed, isSensitive := s.has(computed, settable, defaulted, supplied), s.has(sensitive)
	leaf := attr.Type(types.StringType)
	if s.has(numeric) {
		leaf = types.NumberType
	}
	var custom basetypes.StringTypable
	if s.has(byType) && on == declared {
		custom = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
		leaf = custom
	}
	switch s.shape {
	case list:
		return schema.ListAttribute{
			ElementType: leaf, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.List](on, s), PlanModifiers: listModifiers.of(s),
		}
	case set:
		return schema.SetAttribute{
			ElementType: leaf, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.Set](on, s), PlanModifiers: setModifiers.of(s),
		}
	case mapping:
		return schema.MapAttribute{
			ElementType: leaf, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.Map](on, s), PlanModifiers: mapModifiers.of(s),
		}
	}
	if s.has(numeric) {
		return on.numberAttribute(s)
	}
	attribute := schema.StringAttribute{
		Required: !isFree(s), Optional: isFree(s) && !s.has(computed), Computed: isComputed,
		Sensitive: isSensitive, WriteOnly: s.has(writeOnly), CustomType: custom,
		Validators: rules[validator.String](on, s), PlanModifiers: stringModifiers.of(s),
	}
	if s.has(replacedBy) && on == declared {
		attribute.PlanModifiers = nil
	}
	if s.has(defaulted) {
		attribute.Default = stringdefault.StaticString(s.fallback().(string))
	}
	return attribute
}

func (on side) numberAttribute(s *spec) schema.Attribute {
	attribute := schema.NumberAttribute{
		Optional: true, Computed: s.has(settable, defaulted), Sensitive: s.has(sensitive),
		Validators: rules[validator.Number](on, s), PlanModifiers: numberModifiers.of(s),
	}
	if s.has(defaulted) {
		attribute.Default = numberdefault.StaticBigFloat(cty.MustParseNumberVal(s.fallback().(string)).AsBigFloat())
	}
	return attribute
}

func (on side) nestedAttribute(s *spec) schema.Attribute {
	attributes, _ := on.parts(s)
	nested := schema.NestedAttributeObject{Attributes: attributes}
	isComputed, isSensitive := s.has(settable), s.has(sensitive)
	switch s.shape {
	case list:
		return schema.ListNestedAttribute{
			NestedObject: nested, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.List](on, s), PlanModifiers: listModifiers.of(s),
		}
	case set:
		return schema.SetNestedAttribute{
			NestedObject: nested, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.Set](on, s), PlanModifiers: setModifiers.of(s),
		}
	case mapping:
		return schema.MapNestedAttribute{
			NestedObject: nested, Optional: true, Computed: isComputed, Sensitive: isSensitive,
			Validators: rules[validator.Map](on, s), PlanModifiers: mapModifiers.of(s),
		}
	}
	return schema.SingleNestedAttribute{
		Attributes: attributes, Optional: true, Computed: isComputed, Sensitive: isSensitive,
		Validators: rules[validator.Object](on, s), PlanModifiers: objectModifiers.of(s),
	}
}

func (on side) block(s *spec) schema.Block {
	attributes, blocks := on.parts(s)
	nested := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks}
	switch s.shape {
	case list:
		return schema.ListNestedBlock{
			NestedObject: nested, Validators: rules[validator.List](on, s), PlanModifiers: listModifiers.of(s),
		}
	case set:
		return schema.SetNestedBlock{
			NestedObject: nested, Validators: rules[validator.Set](on, s), PlanModifiers: setModifiers.of(s),
		}
	}
	return schema.SingleNestedBlock{
		Attributes: attributes, Blocks: blocks,
		Validators: rules[validator.Object](on, s), PlanModifiers: objectModifiers.of(s),
	}
}

// rules returns the declarations of s as the validators of one attribute type.
func rules[V validator.Describer](on side, s *spec) (validators []V) {
	for _, t := range s.traits {
		if on == declared && t.rule != nil && !s.within(byProvider) {
			validators = append(validators, t.rule(s).(V))
		}
	}
	return validators
}

// lines returns the declarations of a schema that leaves them to its provider. Each has a wildcard,
// so that it must also be found to fit.
func (on side) lines(name string, root *spec) (lines []frameworkprovider.ConfigValidator) {
	for _, s := range root.all() {
		for _, t := range s.traits {
			if on == declared && t.rule != nil && root.has(byProvider) {
				lines = append(lines, providerserver.Declare("*_"+name, strings.TrimPrefix(s.path(), "."), t.rule(s)))
			}
		}
	}
	return lines
}

func (s *spec) path() string {
	switch {
	case s.isRoot():
		return ""
	case s.name == "":
		return s.parent.path() + "[*]"
	}
	return s.parent.path() + "." + s.name
}

// modifiers holds the framework's plan modifiers for one attribute type.
type modifiers[M any] map[tag]M

func (all modifiers[M]) of(s *spec) (chosen []M) {
	for _, kind := range tags(useState, useNonNullState, replaces) {
		if s.has(kind) {
			chosen = append(chosen, all[kind])
		}
	}
	return chosen
}

var (
	stringModifiers = modifiers[planmodifier.String]{
		useState:        stringplanmodifier.UseStateForUnknown(),
		useNonNullState: stringplanmodifier.UseNonNullStateForUnknown(),
		replaces:        stringplanmodifier.RequiresReplace(),
	}
	numberModifiers = modifiers[planmodifier.Number]{
		useState:        numberplanmodifier.UseStateForUnknown(),
		useNonNullState: numberplanmodifier.UseNonNullStateForUnknown(),
		replaces:        numberplanmodifier.RequiresReplace(),
	}
	listModifiers = modifiers[planmodifier.List]{
		useState:        listplanmodifier.UseStateForUnknown(),
		useNonNullState: listplanmodifier.UseNonNullStateForUnknown(),
		replaces:        listplanmodifier.RequiresReplace(),
	}
	setModifiers = modifiers[planmodifier.Set]{
		useState:        setplanmodifier.UseStateForUnknown(),
		useNonNullState: setplanmodifier.UseNonNullStateForUnknown(),
		replaces:        setplanmodifier.RequiresReplace(),
	}
	mapModifiers = modifiers[planmodifier.Map]{
		useState:        mapplanmodifier.UseStateForUnknown(),
		useNonNullState: mapplanmodifier.UseNonNullStateForUnknown(),
		replaces:        mapplanmodifier.RequiresReplace(),
	}
	objectModifiers = modifiers[planmodifier.Object]{replaces: objectplanmodifier.RequiresReplace()}
)

// frameworkValue converts a value of a flat attribute.
func (s *spec) frameworkValue(value any) attr.Value {
	ctx, typ := context.Background(), stock.flatAttribute(s).GetType()
	raw := must(provider.FromJSON(must(json.Marshal(value)), typ.TerraformType(ctx)))
	return must(typ.ValueFromTerraform(ctx, raw))
}

// must is for errors that only a mistake in this test can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
