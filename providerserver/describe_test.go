package providerserver_test

import (
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestDescribeIsFitForAProvidersDocumentation(t *testing.T) {
	p := declaring(
		declare("*", "**.email", fold),
		declare("data.x_other", "v", semequal.By(equiv.JSON())),
		declare("x_user", "", computed.ReadAfterWrite(time.Minute)),
		declare("x_user", "id", computed.ChangesWith(path.MatchRoot("rules").AtAnyListIndex().AtName("name"))),
		declare("x_user", "groups", semequal.At(path.MatchRelative().AtAnySetValue(), fold)),
		declare("x_user", "port", semequal.IgnoredWhen(path.MatchRelative().AtParent().AtName("login"), types.StringNull())),
		declare("x_user", "rules", semequal.Unordered("name"), semequal.EmptyIsNull()),
		declare("x_user", "r*", semequal.EmptyIsNull()),
		catalogsync.AllPublish("user", "id"),
	)
	assert.Empty(t, providerserver.Check(t.Context(), p))
	listing := providerserver.Describe(t.Context(), p)
	assert.Equal(t, "### x_user\n\n"+
		"- The whole resource: an apply waits up to 1m0s for the API to show the change\n"+
		"- `email`: letter case is ignored\n"+
		"- `groups`: in `[*]`, letter case is ignored\n"+
		"- `id`: the value changes only with `rules[*].name`; a change reaches whatever follows this user in the same apply\n"+
		"- `login`: white space around the text is ignored\n"+
		"- `owner.email`: letter case is ignored\n"+
		"- `port`: the value is ignored while `login` is `null`\n"+
		"- `rules`: order is ignored, and elements are told apart by `name`; an empty value is the same as none\n"+
		"- `rules[*].email`: letter case is ignored\n"+
		"\n### data.x_other\n\n"+
		"- `v`: the layout of JSON and the order of its keys are ignored\n", listing.String())
	assert.Equal(t, providerserver.Listing{{
		Type: "data.x_other", Path: "v", Meaning: equiv.JSON().Description(), Origin: `providerserver.Declare("data.x_other", "v")`,
	}}, listing.Of("data.x_other"))
}
