package core

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func TestWriteOnlyValueIsProposedAsNullAndMustStaySo(t *testing.T) {
	root := schematree.Of(t.Context(), schema.Schema{Attributes: map[string]schema.Attribute{
		"users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"password": schema.StringAttribute{Optional: true, WriteOnly: true}},
		}},
	}})
	prior, config := tfvalue.Null(root.Raw), valueOf(root, object{"users": list{object{"password": "secret"}}})
	proposed := Proposed(root, prior, config)
	assert.Equal(t, valueOf(root, object{"users": list{object{}}}), proposed)
	assert.Nil(t, Invalid(root, prior, config, proposed))
	assert.Nil(t, Leaked(root, proposed))
	assert.Equal(t, "users[*].password", Leaked(root, config).String())
}

func TestUnknownObjectMayBePlannedAsAnObjectOfUnknowns(t *testing.T) {
	root := schematree.Of(t.Context(), schema.Schema{Attributes: map[string]schema.Attribute{
		"owner": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		}},
	}})
	owner, prior := root.Attribute("owner"), tfvalue.Null(root.Raw)
	named := valueOf(root, object{"owner": object{"name": "a"}})
	config := tfvalue.With(named, "owner", tfvalue.Unknown(owner.Raw))
	opened := tfvalue.With(tfvalue.Child(named, "owner"), "name", tfvalue.Unknown(tfvalue.StringType))
	assert.Nil(t, Invalid(root, prior, config, tfvalue.With(named, "owner", opened)))
	assert.Equal(t, "owner.name", Invalid(root, prior, config, named).String())
}
