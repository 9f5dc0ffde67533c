package reports

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

const defaultName = "kestrel7"

// The attributes of the cases. What is fixed replaces the resource, and what is pinned has UseStateForUnknown.
var (
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}

	text     = schema.StringAttribute{Required: true}
	optional = schema.StringAttribute{Optional: true}
	secret   = schema.StringAttribute{Optional: true, Sensitive: true}
	fixed    = schema.StringAttribute{Optional: true, PlanModifiers: replaces}
	chosen   = schema.StringAttribute{Optional: true, Computed: true}
	output   = schema.StringAttribute{Computed: true}
	pinned   = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	flag     = schema.BoolAttribute{Optional: true}
	number   = schema.Int64Attribute{Optional: true}

	list       = schema.ListAttribute{Optional: true, ElementType: types.StringType}
	set        = schema.SetAttribute{Optional: true, ElementType: types.StringType}
	dictionary = schema.MapAttribute{Optional: true, ElementType: types.StringType}
	fixedList  = schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}}
	fixedMap   = schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{mapplanmodifier.RequiresReplace()}}
	pinnedMap  = schema.MapAttribute{Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{mapplanmodifier.UseStateForUnknown()}}
)

func defaulted(value string, modifiers ...planmodifier.String) schema.Attribute {
	return schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(value), PlanModifiers: modifiers}
}

func nested(inner attributes) schema.Attribute {
	return schema.SingleNestedAttribute{Optional: true, Attributes: inner}
}

func setOf(inner attributes) schema.Attribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}
}

func outputsOf(inner attributes) schema.Attribute {
	return schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}
}

func block(inner attributes, innerBlocks blocks) schema.Block {
	return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: inner, Blocks: innerBlocks}}
}

// The labels that several cases share.
var (
	emptyIsNull    = []line{{"EmptyIsNull()", semequal.EmptyIsNull()}}
	notReturned    = []line{{"NotReturned()", semequal.NotReturned()}}
	unordered      = []line{{"Unordered(", semequal.Unordered()}}
	onlyConfigured = []line{{"OnlyConfigured()", semequal.OnlyConfigured()}}
	stable         = []line{{"Stable()", computed.Stable()}}
	unknownAsNull  = []line{{"UnknownAsNull()", computed.UnknownAsNull()}}
	readAfterWrite = []line{{"ReadAfterWrite(", computed.ReadAfterWrite(time.Minute)}}
	eitherFills    = []line{unknownAsNull[0], readAfterWrite[0]}
	atCreation     = []line{notReturned[0], {"CreateOnly()", semequal.CreateOnly()}}
	blankIsNull    = []line{emptyIsNull[0], defaultsTo(types.StringValue(""))}
	sameJSON       = []line{by("JSON()", equiv.JSON())}
	finalDot       = []line{by("DNSName()", equiv.DNSName()), by("IgnoreSuffix(", equiv.IgnoreSuffix(".")), by("OptionalSuffix(", equiv.OptionalSuffix("."))}

	// Each resource has its own zone, so no constant rule is right.
	inOwnZone = []line{{"ByFunc(", semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		return equiv.DNSName(equiv.InZone(semequal.Sibling[types.String](around, "domain").ValueString()))
	})}}

	dropping = []string{"NotReturned(", "CreateOnly("}
	filling  = []string{"OnlyConfigured(", "ServerDefault", "CreateOnly("}
	anyJSON  = []string{"equiv.JSON(", "equiv.YAML(", "equiv.Policy("}
	anyName  = []string{"equiv.DNSName(", "equiv.URL(", "equiv.IgnoreChars("}
)

func by(text string, rule equiv.Rule) line { return line{"By(equiv." + text, semequal.By(rule)} }

func defaultsTo(value attr.Value) line { return line{"DefaultsTo(", semequal.DefaultsTo(value)} }

func changesWith(source string) []line {
	return []line{{`ChangesWith(path.MatchRoot("` + source + `"))`, computed.ChangesWith(path.MatchRoot(source))}}
}
