package catalogsync_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func listOf(element attr.Type, options ...catalogsync.Option) schema.Attribute {
	return schema.ListAttribute{Optional: true, ElementType: element, Validators: []validator.List{follows(options...)}}
}

func mapOf(element attr.Type, options ...catalogsync.Option) schema.Attribute {
	return schema.MapAttribute{Optional: true, ElementType: element, Validators: []validator.Map{follows(options...)}}
}

// serveFollower serves an "item", and a resource "r" that keeps its ids in the attribute "a".
func serveFollower(a schema.Attribute) server {
	return serve(map[string]attributes{
		"item": {"id": id(catalogsync.Publishes("item")), "data": id()},
		"r":    {"a": a, "revision": schema.Int64Attribute{Computed: true}},
	})
}

var (
	withID = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType, "name": types.StringType}}
	nested = schema.NestedAttributeObject{Attributes: attributes{"id": id(follows()), "name": id()}}
	values = path.MatchRelative().AtAnyMapKey()
)

// Item 7 changes. Each miss holds a 7 too, where no id is, or has an id close to it.
func TestFollowsReachesIDsInEveryShape(t *testing.T) {
	for name, c := range map[string]struct {
		attribute schema.Attribute
		hit, miss string
	}{
		"list":            {listOf(types.StringType), `["1",null,"7"]`, `["70","07"," 7"]`},
		"list of numbers": {listOf(types.NumberType), `[1,7]`, `[7.5,70]`},
		"list of sets":    {listOf(types.SetType{ElemType: types.StringType}), `[null,[],["1","7"]]`, `[["1"],[]]`},
		"keys":            {mapOf(types.Int64Type), `{"1":1,"7":null}`, `{"1":7}`},
		"keys of strings": {mapOf(types.StringType, catalogsync.InKeys()), `{"7":"1"}`, `{"1":"7"}`},
		"keys in a list":  {listOf(types.MapType{ElemType: types.BoolType}), `[{},{"7":false}]`, `[{},null]`},
		"values":          {mapOf(types.StringType, catalogsync.IDsAt(values)), `{"1":"7"}`, `{"7":"1"}`},
		"field of a type": {
			mapOf(withID, catalogsync.IDsAt(values.AtName("id"))), `{"k":{"id":"7"}}`, `{"7":{"id":"1","name":"7"}}`,
		},
		"object": {
			schema.SingleNestedAttribute{Optional: true, Attributes: nested.Attributes}, `{"id":"7"}`, `{"name":"7"}`,
		},
		"set of objects": {
			schema.SetNestedAttribute{Optional: true, NestedObject: nested},
			`[{},{"id":"7"}]`, `[{"id":"1","name":"7"}]`,
		},
		"map of objects": {
			schema.MapNestedAttribute{Optional: true, NestedObject: nested}, `{"k":{"id":"7"}}`, `{"7":{"id":"1"}}`,
		},
	} {
		s := serveFollower(c.attribute)
		require.Empty(t, s.validate("r"), name)
		s.editItem("7", `"data":"old"`, `"data":"new"`)
		for value, want := range map[string]string{c.hit: "update", c.miss: "no-op", "null": "no-op"} {
			assert.Equal(t, want, s.planAsIs("r", `{"a":`+value+`}`), "%s: %s", name, value)
		}
	}
}

func TestAnEmptyCollectionOwesNoSync(t *testing.T) {
	assert.Equal(t, "no-op", serveFollower(listOf(types.StringType)).planAsIs("r", `{"a":[]}`, []byte(owed)...))
	s := serveFollower(mapOf(types.BoolType))
	assert.Equal(t, "no-op", s.planAsIs("r", `{"a":{}}`, []byte(owed)...))
	assert.Equal(t, "update", s.planAsIs("r", `{"a":{"7":true}}`, []byte(owed)...))
}

func TestAMapOfStringsMustSayWhereItsIDsAre(t *testing.T) {
	refuses := func(a schema.Attribute) bool {
		return providerserver.Check(t.Context(), stubProvider{resources: map[string]attributes{
			"item": {"id": id(catalogsync.Publishes("item"))},
			"r":    {"a": a, "revision": schema.Int64Attribute{Computed: true}},
		}}).Errors().ErrorsCount() > 1 // The stub's data source is one.
	}
	assert.True(t, refuses(mapOf(types.StringType)))
	assert.False(t, refuses(mapOf(types.StringType, catalogsync.InKeys())))
}

func TestMistakesInWhereTheIDsAre(t *testing.T) {
	at := catalogsync.IDsAt
	for want, attribute := range map[string]schema.Attribute{
		"finds no ids at a[*], which":       listOf(withID),
		"could mean the keys of a or its":   mapOf(types.ListType{ElemType: types.StringType}),
		"has InKeys, but a[*] is not a map": listOf(types.StringType, catalogsync.InKeys()),
		"has IDsAt more than once":          mapOf(types.StringType, at(values), at(values)),
		"which matches nothing":             mapOf(withID, at(values.AtName("di"))),
		"which names one element":           mapOf(types.StringType, at(path.MatchRelative().AtMapKey("k"))),
		"finds no ids at a, which is neither": schema.DynamicAttribute{
			Optional: true, Validators: []validator.Dynamic{follows()},
		},
		"stands on a write-only attribute": schema.ListAttribute{
			Optional: true, WriteOnly: true, ElementType: types.StringType, Validators: []validator.List{follows()},
		},
	} {
		assert.Contains(t, serveFollower(attribute).validate("r"), want)
	}
}

// BenchmarkIDs plans one follower whose last id changes. "undeclared" is the same
// attribute without Follows, which the framework plans once and finds unchanged.
func BenchmarkIDs(b *testing.B) {
	for _, mode := range []string{"sync", "idle", "undeclared"} {
		for _, count := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprintf("%s/ids=%d", mode, count), func(b *testing.B) {
				s, want := serveFollower(listOf(types.StringType)), "no-op"
				switch mode {
				case "sync":
					s.editItem("last", `"data":"old"`, `"data":"new"`)
					want = "update"
				case "undeclared":
					s = serveFollower(schema.ListAttribute{Optional: true, ElementType: types.StringType})
				}
				var ids strings.Builder
				for i := range count - 1 {
					fmt.Fprintf(&ids, `"%d",`, i)
				}
				request := s.asIs("r", `{"a":[`+ids.String()+`"last"]}`)
				require.Equal(b, want, s.verdict(request))
				b.ReportAllocs()
				for b.Loop() {
					must(s.PlanResourceChange(b.Context(), request))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/id")
			})
		}
	}
}
