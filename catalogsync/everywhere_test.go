package catalogsync_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// parts returns resources that have a "home", and a commit that follows it.
func parts() map[string]attributes {
	return map[string]attributes{
		"silent":   {"home": id(), "data": id()},
		"excepted": {"home": id(), "data": id()},
		"narrow":   {"home": id(catalogsync.Publishes("item", path.MatchRoot("body"))), "data": id(), "body": id()},
		"another":  {"home": id(catalogsync.Publishes("other kind")), "data": id()},
		"homeless": {"data": id()},
		"commit":   {"home": id(follows()), "data": id(), "revision": schema.Int64Attribute{Computed: true}},
	}
}

func TestAllPublishCoversEachResourceWithTheAttribute(t *testing.T) {
	s := serve(parts(), catalogsync.AllPublish("item", "home", catalogsync.Except("excepted")))
	for name, want := range map[string]string{
		"silent": "update", "another": "update", "excepted": "no-op", "narrow": "no-op", "commit": "no-op",
	} {
		s.configure()
		assert.Empty(t, s.validate(name))
		s.plan(name, `{"home":"a","data":"new"}`, `{"home":"a"}`, `{"home":"a","data":"new"}`)
		assert.Equal(t, want, s.planAsIs("commit", `{"home":"a"}`), name)
		assert.Equal(t, "no-op", s.planAsIs("commit", `{"home":"b"}`), name)
	}
	assert.Equal(t, "update", s.plan("homeless", `{"data":"new"}`, `{}`, `{"data":"new"}`))
}

func TestCheckCountsAllPublish(t *testing.T) {
	resources := parts()
	delete(resources, "narrow")
	check := func(declarations ...provider.ConfigValidator) (found []string) {
		for _, d := range providerserver.Check(t.Context(),
			stubProvider{resources: resources, validators: declarations}) {
			if !strings.HasPrefix(d.Detail(), "data source") { // The stub's has a mistake of its own.
				found = append(found, d.Detail())
			}
		}
		return found
	}
	assert.Empty(t, check(catalogsync.AllPublish("item", "home", catalogsync.Except("excepted"))))
	for want, found := range map[string][]string{
		"follows a kind that no resource": check(),
		`has Except("silnet")`:            check(catalogsync.AllPublish("item", "home", catalogsync.Except("silnet"))),
	} {
		require.Len(t, found, 1)
		assert.Contains(t, found[0], want)
	}
}

func TestMistakesInAllPublish(t *testing.T) {
	resources := parts()
	delete(resources, "narrow")
	all, except := catalogsync.AllPublish, catalogsync.Except
	assert.Empty(t, serve(resources, all("item", "home")).validate("commit"), "it counts as publishing the kind")
	for want, declaration := range map[string]provider.ConfigValidator{
		`AllPublish("item", "hmoe") names an attribute that no resource`: all("item", "hmoe"),
		`the published kinds are ["itme" "other kind"]`:                  all("itme", "home"),
		`has Except("silnet"), which is no resource type`:                all("item", "home", except("silnet")),
		`has Except("homeless"), which is no resource type with that`:    all("item", "home", except("homeless")),
		`the published kinds are ["other kind"]`: all("item", "home", except("silent", "excepted"),
			except("another")),
	} {
		assert.Contains(t, serve(resources, declaration).validate("commit"), want)
	}

	resources["odd"] = attributes{"home": schema.BoolAttribute{Optional: true}}
	assert.Contains(t, serve(resources, all("item", "home")).validate("odd"),
		`on home stands on neither a string nor a number. Leave this resource out with catalogsync.Except("odd")`)
	assert.Empty(t, serve(resources, all("item", "home", except("odd"))).validate("odd"))
}
