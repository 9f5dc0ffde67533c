package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func fixedVersion(computed bool) schema.Attribute {
	return schema.StringAttribute{
		Optional: true, Computed: computed, Validators: []validator.String{semequal.By(equiv.VersionPrefix())},
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
}

// Users' state holds this format. It may be read for ever, so never change this test.
func TestWrittenFormatVersion1(t *testing.T) {
	d := drive(t, schema.Schema{Attributes: attributes{
		"v": objectList(attributes{"version": fixedVersion(false), "name": text(fold)}),
	}})
	exact, short := d.v(`[{"version":"1.27.3"}]`), d.v(`[{"version":"1.27"}]`)
	_, replace := d.plan(exact, short)
	assert.Empty(t, replace, "state may hold the API's spelling")
	assert.Regexp(t, `^WARNING .* v\[0\].version (?s:.*) -replace`, d.messages())

	d.apply(d.none(), exact, exact)
	assert.JSONEq(t, `["v[*].version"]`, string(d.private.Get("semequal.written.v1")))
	_, replace = d.plan(exact, short)
	assert.NotEmpty(t, replace, "the user wrote what state holds")
}

func TestValueThatTheAPIChoseIsNotTheUsersSpelling(t *testing.T) {
	d := driveOne(t, fixedVersion(true))
	chosen := d.v(`"1.27.3"`)
	d.thing.answer = chosen
	resp, err := d.server.ApplyResourceChange(d.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: "x_thing", PriorState: d.wire(d.none()), PlannedState: d.wire(d.v(`"?"`)), Config: d.wire(d.v(`null`)),
	})
	require.NoError(t, err)
	d.private = resp.Private
	_, replace := d.plan(chosen, d.v(`"1.27"`))
	assert.Empty(t, replace)
	_, replace = d.plan(chosen, d.v(`"1.28"`))
	assert.NotEmpty(t, replace)
}
