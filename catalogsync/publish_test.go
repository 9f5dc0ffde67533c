package catalogsync_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
)

// servePair serves an "item" with the given content, a "copy" and a flagless "commit".
func servePair(content ...path.Expression) server {
	fields := attributes{"body": schema.StringAttribute{Optional: true}, "note": schema.StringAttribute{Optional: true}}
	rule := schema.NestedAttributeObject{Attributes: fields}
	return serve(map[string]attributes{
		"item": {
			"id":   id(catalogsync.Publishes("item", content...)),
			"one":  schema.SingleNestedAttribute{Optional: true, Attributes: fields},
			"list": schema.ListNestedAttribute{Optional: true, NestedObject: rule},
			"set":  schema.SetNestedAttribute{Optional: true, NestedObject: rule},
			"map":  schema.MapNestedAttribute{Optional: true, NestedObject: rule},
		},
		"copy": {
			"item": id(
				follows(catalogsync.StaleWhen(path.Root("stale"))),
			), "stale": schema.BoolAttribute{Computed: true},
		},
		"commit": {"item": id(follows()), "revision": schema.Int64Attribute{Computed: true}},
	})
}

func (s server) editItem(id, before, after string) string {
	object := func(members string) string { return fmt.Sprintf(`{"id":%q,%s}`, id, members) }
	return s.plan("item", object(after), object(before), object(after))
}

func (s server) planFollower(name, item string, private ...byte) string {
	return s.planAsIs(name, fmt.Sprintf(`{"item":%q}`, item), private...)
}

func TestOnlyTheNamedContentCounts(t *testing.T) {
	list, byKey := path.MatchRoot("list"), path.MatchRoot("map")
	for _, c := range []struct {
		content      path.Expression
		before, same string
		changed      []string
	}{
		{path.MatchRoot("one").AtName("body"), `"one":{"body":"a"}`, `"one":{"body":"a","note":"n"}`,
			[]string{`"one":{"body":"A"}`, `"one":{}`, `"one":null`}},
		{list.AtAnyListIndex().AtName("body"), `"list":[{"body":"a"},{}]`, `"list":[{"body":"a"},{"note":"n"}]`,
			[]string{`"list":[{},{"body":"a"}]`, `"list":[{"body":"a"}]`, `"list":[{"body":"a"},{"body":""}]`}},
		{list.AtListIndex(1), `"list":[{},{"body":"a"}]`, `"list":[{"body":"b"},{"body":"a"},{}]`,
			[]string{`"list":[{"body":"a"}]`, `"list":[{},{"body":"a","note":"n"}]`}},
		{path.MatchRoot("set").AtAnySetValue().AtName("body"), `"set":[{"body":"a"},{"body":"b"}]`,
			`"set":[{"body":"b","note":"n"},{"body":"a"}]`,
			[]string{`"set":[{"body":"a"},{"body":"b"},{"body":"b","note":"n"}]`, `"set":[{"body":"a"},{"body":"c"}]`}},
		{byKey.AtAnyMapKey().AtName("body"), `"map":{"k":{"body":"a"}}`, `"map":{"k":{"body":"a","note":"n"}}`,
			[]string{`"map":{"j":{"body":"a"}}`, `"map":{"k":{"body":"b"}}`, `"map":{}`}},
		{byKey.AtMapKey("k"), `"map":{"j":{}}`, `"map":{"j":{"body":"a"}}`, []string{`"map":{"j":{},"k":{}}`}},
	} {
		s := servePair(c.content)
		s.editItem("a", c.before, c.same)
		assert.Equal(t, "no-op", s.planFollower("copy", "a"), "%s: %s", c.content, c.same)
		for _, changed := range c.changed {
			s.editItem(changed, c.before, changed)
			assert.Equal(t, "update", s.planFollower("copy", changed), "%s: %s", c.content, changed)
		}
	}
}

func TestTheRecordLastsOneRunOfOneServer(t *testing.T) {
	s := servePair()
	s.editItem("a", `"one":null`, `"one":{}`)
	assert.Equal(t, "update", s.planFollower("copy", "a"))
	assert.Equal(t, "no-op", servePair().planFollower("copy", "a"))
	s.configure()
	assert.Equal(t, "no-op", s.planFollower("copy", "a"))
}

func TestConcurrentChainsStayApart(t *testing.T) {
	s := servePair()
	var group sync.WaitGroup
	for i := range 100 {
		group.Go(func() {
			s.editItem(fmt.Sprint(i), `"one":null`, []string{`"one":null`, `"one":{}`}[i%2])
			assert.Equal(t, []string{"no-op", "update"}[i%2], s.planFollower("copy", fmt.Sprint(i)))
		})
	}
	group.Wait()
}
