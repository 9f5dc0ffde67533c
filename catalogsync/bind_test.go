package catalogsync_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

func id(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: declarations}
}

func validate(resource attributes) string {
	return serve(map[string]attributes{"item": {"id": id(catalogsync.Publishes("item"))}, "r": resource}).validate("r")
}

// validateOnID validates a declaration beside attributes of every shape.
func validateOnID(declaration catalogsync.Declaration) string {
	inner := attributes{
		"on": schema.BoolAttribute{Optional: true}, "made": schema.BoolAttribute{Computed: true},
		"either": schema.BoolAttribute{Optional: true, Computed: true},
	}
	return validate(attributes{
		"id":     id(declaration),
		"text":   schema.StringAttribute{Optional: true},
		"on":     schema.BoolAttribute{Optional: true},
		"secret": schema.BoolAttribute{Optional: true, WriteOnly: true},
		"stale":  schema.BoolAttribute{Computed: true},
		"either": schema.BoolAttribute{Optional: true, Computed: true},
		"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"one":    schema.SingleNestedAttribute{Optional: true, Attributes: inner},
		"list": schema.ListNestedAttribute{
			Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner},
		},
		"set": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}},
	})
}

func follows(options ...catalogsync.Option) catalogsync.Declaration {
	return catalogsync.Follows("item", options...)
}

func TestSoundDeclarationsValidate(t *testing.T) {
	for _, declaration := range []catalogsync.Declaration{
		catalogsync.Publishes("item", path.MatchRoot("tags").AtMapKey("a"),
			path.MatchRelative().AtParent().AtName("text")),
		catalogsync.Publishes("item", path.MatchRoot("set").AtAnySetValue().AtName("on"), path.MatchRoot("secret")),
		follows(catalogsync.Option{}),
		follows(catalogsync.When(path.Root("one").AtName("on")), catalogsync.StaleWhen(path.Root("stale"))),
		follows(catalogsync.Refreshes(path.MatchRoot("either")),
			catalogsync.Refreshes(path.MatchRoot("list").AtAnyListIndex().AtName("made"))),
	} {
		assert.Empty(t, validateOnID(declaration))
	}
}

func TestMistakesInArguments(t *testing.T) {
	when, staleWhen, refreshes := catalogsync.When, catalogsync.StaleWhen, catalogsync.Refreshes
	for want, declaration := range map[string]catalogsync.Declaration{
		"is a zero value":   {},
		"has an empty kind": catalogsync.Publishes(""),

		`Follows("100%d") on id follows a kind that no resource`: catalogsync.Follows("100%d"),
		`the published kinds are ["item"]`:                       catalogsync.Follows("itme"),

		`put catalogsync.Publishes("looked_up") on the id`: catalogsync.Follows("looked_up"),
		`content path "txt", which matches nothing`:        catalogsync.Publishes("item", path.MatchRoot("txt")),
		`content path "list.on", which matches nothing`: catalogsync.Publishes("item",
			path.MatchRoot("list").AtName("on")),
		`content path "set[*]", which matches nothing`: catalogsync.Publishes("item",
			path.MatchRoot("set").AtAnyListIndex()),
		`content path "<", which matches nothing`: catalogsync.Publishes("item",
			path.MatchRelative().AtParent()),
		`When path "of", which matches nothing`:          follows(when(path.Root("of"))),
		`When path "", which matches nothing`:            follows(when(path.Empty())),
		"When(text), which is not a bool":                follows(when(path.Root("text"))),
		"When(secret), which is write-only":              follows(when(path.Root("secret"))),
		"When(list[*].on), which is inside a collection": follows(when(path.Root("list").AtListIndex(0).AtName("on"))),
		"has When more than once":                        follows(when(path.Root("on")), when(path.Root("either"))),
		"StaleWhen(text), which is not a bool":           follows(staleWhen(path.Root("text"))),
		"StaleWhen(on), which users can configure":       follows(staleWhen(path.Root("on"))),
		"StaleWhen(either), which users can configure":   follows(staleWhen(path.Root("either"))),
		"StaleWhen(one.made), which is nested":           follows(staleWhen(path.Root("one").AtName("made"))),
		"Refreshes(text), which is not a Computed":       follows(refreshes(path.MatchRoot("text"))),
		"Refreshes(set[*].either), which is Optional and": follows(
			refreshes(path.MatchRoot("set").AtAnySetValue().AtName("either")),
		),
	} {
		assert.Contains(t, validateOnID(declaration), want)
	}
}

func TestMistakesInPlacement(t *testing.T) {
	publishes := catalogsync.Publishes("item")
	for want, attribute := range map[string]schema.Attribute{
		"on a.id stands on a nested attribute": schema.SingleNestedAttribute{
			Optional: true, Attributes: attributes{"id": id(publishes)},
		},
		"neither a string nor a number": schema.BoolAttribute{
			Optional: true, Validators: []validator.Bool{publishes},
		},
		"stands on a write-only attribute": schema.StringAttribute{
			Optional: true, WriteOnly: true, Validators: []validator.String{publishes},
		},
		"has no top-level Computed attribute": id(follows()),
	} {
		assert.Contains(t, validate(attributes{"a": attribute}), want)
	}
	resp := must(
		serve(nil).ValidateDataResourceConfig(t.Context(),
			&tfprotov6.ValidateDataResourceConfigRequest{TypeName: "source", Config: wire("{}")}),
	)
	assert.Contains(t, details(resp.Diagnostics), "stands in a data source")
}
