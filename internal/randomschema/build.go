package randomschema

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// A Modifier stands for the framework's plan modifier of that name, for whatever type a part has.
type Modifier int

// The modifiers.
const (
	UseStateForUnknown Modifier = iota
	UseNonNullStateForUnknown
	RequiresReplace
)

// byModifier has the framework's constructors for one type, in the order of the constants.
type byModifier[M any] [3]func() M

func modifiers[M any](useState, useNonNullState, requiresReplace func() M) byModifier[M] {
	return byModifier[M]{useState, useNonNullState, requiresReplace}
}

func (stock byModifier[M]) of(list []any) (typed []M) {
	for _, m := range list {
		if kind, isStock := m.(Modifier); isStock {
			m = stock[kind]()
		}
		typed = append(typed, m.(M))
	}
	return typed
}

var (
	onString = modifiers(stringplanmodifier.UseStateForUnknown, stringplanmodifier.UseNonNullStateForUnknown, stringplanmodifier.RequiresReplace)
	onInt64  = modifiers(int64planmodifier.UseStateForUnknown, int64planmodifier.UseNonNullStateForUnknown, int64planmodifier.RequiresReplace)
	onNumber = modifiers(numberplanmodifier.UseStateForUnknown, numberplanmodifier.UseNonNullStateForUnknown, numberplanmodifier.RequiresReplace)
	onList   = modifiers(listplanmodifier.UseStateForUnknown, listplanmodifier.UseNonNullStateForUnknown, listplanmodifier.RequiresReplace)
	onSet    = modifiers(setplanmodifier.UseStateForUnknown, setplanmodifier.UseNonNullStateForUnknown, setplanmodifier.RequiresReplace)
	onMap    = modifiers(mapplanmodifier.UseStateForUnknown, mapplanmodifier.UseNonNullStateForUnknown, mapplanmodifier.RequiresReplace)
	onObject = modifiers(objectplanmodifier.UseStateForUnknown, objectplanmodifier.UseNonNullStateForUnknown, objectplanmodifier.RequiresReplace)
)

func as[V any](list []any) (typed []V) {
	for _, v := range list {
		typed = append(typed, v.(V))
	}
	return typed
}

func defaultOf[D any](p *Part) (none D) {
	if p.Default == nil {
		return none
	}
	return p.Default.(D)
}

// Schema returns the attributes and blocks inside p.
func (p *Part) Schema() schema.Schema {
	s := schema.Schema{Attributes: map[string]schema.Attribute{}, Blocks: map[string]schema.Block{}}
	for _, inner := range p.Parts {
		if inner.Block {
			s.Blocks[inner.Name] = inner.block()
		} else {
			s.Attributes[inner.Name] = inner.Attribute()
		}
	}
	return s
}

// Attribute returns p, which must be no block.
func (p *Part) Attribute() schema.Attribute {
	switch {
	case p.Shape == Scalar:
		return p.scalar()
	case p.Parts == nil:
		return p.flatCollection()
	}
	return p.nested()
}

func (p *Part) scalar() schema.Attribute {
	switch p.Leaf.(type) {
	case basetypes.Int64Type:
		return schema.Int64Attribute{
			Default:  defaultOf[defaults.Int64](p),
			Required: p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Int64](p.Validators), PlanModifiers: onInt64.of(p.Modifiers),
		}
	case basetypes.NumberType:
		return schema.NumberAttribute{
			Default:  defaultOf[defaults.Number](p),
			Required: p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Number](p.Validators), PlanModifiers: onNumber.of(p.Modifiers),
		}
	}
	custom, _ := p.Leaf.(basetypes.StringTypable)
	return schema.StringAttribute{
		Default: defaultOf[defaults.String](p), CustomType: custom,
		Required: p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
		DeprecationMessage: p.Deprecation, Validators: as[validator.String](p.Validators), PlanModifiers: onString.of(p.Modifiers),
	}
}

func (p *Part) flatCollection() schema.Attribute {
	leaf := cmp.Or[attr.Type](p.Leaf, types.StringType)
	switch p.Shape {
	case List:
		return schema.ListAttribute{
			ElementType: leaf,
			Required:    p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
			DeprecationMessage: p.Deprecation, Validators: as[validator.List](p.Validators), PlanModifiers: onList.of(p.Modifiers),
		}
	case Set:
		return schema.SetAttribute{
			ElementType: leaf,
			Required:    p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Set](p.Validators), PlanModifiers: onSet.of(p.Modifiers),
		}
	}
	return schema.MapAttribute{
		ElementType: leaf,
		Required:    p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
		DeprecationMessage: p.Deprecation, Validators: as[validator.Map](p.Validators), PlanModifiers: onMap.of(p.Modifiers),
	}
}

func (p *Part) nested() schema.Attribute {
	element := schema.NestedAttributeObject{
		Attributes: p.Schema().Attributes,
		Validators: as[validator.Object](p.ElementValidators), PlanModifiers: onObject.of(p.ElementModifiers),
	}
	switch p.Shape {
	case List:
		return schema.ListNestedAttribute{
			NestedObject: element,
			Required:     p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
			DeprecationMessage: p.Deprecation, Validators: as[validator.List](p.Validators), PlanModifiers: onList.of(p.Modifiers),
		}
	case Set:
		return schema.SetNestedAttribute{
			NestedObject: element,
			Required:     p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Set](p.Validators), PlanModifiers: onSet.of(p.Modifiers),
		}
	case Map:
		return schema.MapNestedAttribute{
			NestedObject: element,
			Required:     p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Map](p.Validators), PlanModifiers: onMap.of(p.Modifiers),
		}
	}
	return schema.SingleNestedAttribute{
		Attributes: element.Attributes,
		Required:   p.Required, Optional: p.Optional, Computed: p.Computed, Sensitive: p.Sensitive, WriteOnly: p.WriteOnly,
		DeprecationMessage: p.Deprecation, Validators: as[validator.Object](p.Validators), PlanModifiers: onObject.of(p.Modifiers),
	}
}

func (p *Part) block() schema.Block {
	inside := p.Schema()
	element := schema.NestedBlockObject{
		Attributes: inside.Attributes, Blocks: inside.Blocks,
		Validators: as[validator.Object](p.ElementValidators), PlanModifiers: onObject.of(p.ElementModifiers),
	}
	switch p.Shape {
	case List:
		return schema.ListNestedBlock{
			NestedObject:       element,
			DeprecationMessage: p.Deprecation, Validators: as[validator.List](p.Validators), PlanModifiers: onList.of(p.Modifiers),
		}
	case Set:
		return schema.SetNestedBlock{
			NestedObject:       element,
			DeprecationMessage: p.Deprecation, Validators: as[validator.Set](p.Validators), PlanModifiers: onSet.of(p.Modifiers),
		}
	}
	return schema.SingleNestedBlock{
		Attributes: inside.Attributes, Blocks: inside.Blocks,
		DeprecationMessage: p.Deprecation, Validators: as[validator.Object](p.Validators), PlanModifiers: onObject.of(p.Modifiers),
	}
}
