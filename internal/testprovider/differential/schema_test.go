package differential

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/randomschema"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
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
	built := on.part(s).Schema()
	return built.Attributes, built.Blocks
}

func (on side) part(s *spec) *randomschema.Part {
	p := &randomschema.Part{
		Name: s.name, Shape: randomschema.Shape(s.shape), Block: s.block,
		Optional: true, Computed: s.has(computed, settable, defaulted, supplied), Sensitive: s.has(sensitive),
	}
	for _, t := range s.traits {
		if on == declared && t.rule != nil && !s.isRoot() && !s.within(byProvider) {
			p.Validators = append(p.Validators, t.rule(s))
		}
	}
	for modifier, kind := range modifierTags {
		if s.has(kind) && (on == stock || !s.has(replacedBy)) {
			p.Modifiers = append(p.Modifiers, randomschema.Modifier(modifier))
		}
	}
	switch {
	case s.has(numeric):
		p.Leaf = types.NumberType
	case s.has(byType) && on == declared:
		p.Leaf = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}
	}
	if s.shape == text {
		p.Shape, p.Required, p.Optional = randomschema.Scalar, !isFree(s), isFree(s) && !s.has(computed)
		p.WriteOnly, p.Default = s.has(writeOnly), s.frameworkDefault()
	}
	for _, child := range cmp.Or(s.element, s).children {
		p.Parts = append(p.Parts, on.part(child))
	}
	return p
}

var modifierTags = []tag{
	randomschema.UseStateForUnknown:        useState,
	randomschema.UseNonNullStateForUnknown: useNonNullState,
	randomschema.RequiresReplace:           replaces,
}

func (s *spec) frameworkDefault() any {
	switch {
	case !s.has(defaulted):
		return nil
	case s.has(numeric):
		return numberdefault.StaticBigFloat(cty.MustParseNumberVal(s.fallback().(string)).AsBigFloat())
	}
	return stringdefault.StaticString(s.fallback().(string))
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

// frameworkValue converts a value of a flat attribute.
func (s *spec) frameworkValue(value any) attr.Value {
	ctx, typ := context.Background(), stock.part(s).Attribute().GetType()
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
