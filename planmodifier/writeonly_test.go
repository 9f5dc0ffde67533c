package planmodifier_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// goldenParts is of the data "jo" and the tokens "a" and "b". It was made with Python's
// hashlib from the manual's description, is in users' state, and may never change.
const goldenParts = "v2:pbkdf2-sha256-parts:000102030405060708090a0b0c0d0e0f" +
	":9ef6397c9c2491b76e7d72ed691034e6fa30648fd1aa3461231a6a661061f095" +
	":7604bb9bd3d1192f177c488d3c344fe0a5725f079792cda75cc1e2fcaa44af4c" +
	":9995232724fc0608e417470be0a7dbf8527cbf5d309001baede08f90a3c8e85b" +
	":4728a444028e8943ed7d65deaa6d69bef186130abcdb293f8d1057a841c787d3"

func TestStoredDigestWithParts(t *testing.T) {
	atRealCost(t)
	modifier := planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("data"), path.MatchRoot("users")))
	others := attributes{"data": optional, "users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: attributes{"token": schema.StringAttribute{Optional: true, WriteOnly: true}},
	}}}
	for _, tt := range []struct {
		why                 string
		data, first, second any
		kept                bool
	}{
		{"unchanged", "jo", "a", "b", true},
		{"one is null", "jo", nil, "b", true},
		{"both are null", "jo", nil, nil, true},
		{"one is null and the other has changed", "jo", nil, "c", false},
		{"one is null and the other has its value", "jo", nil, "a", false},
		{"swapped", "jo", "b", "a", false},
		{"both are null and the rest has changed", "al", nil, nil, false},
	} {
		stored := object{"data": tt.data, "users": []object{{}, {}}, "digest": goldenParts}
		config := object{"data": tt.data, "users": []object{{"token": tt.first}, {"token": tt.second}}}
		got, diags := planDigest(t, modifier, others, change{config: config, plan: stored, prior: stored})
		assert.Empty(t, diags, tt.why)
		assert.Equal(t, tt.kept, got.ValueString() == goldenParts, tt.why)
		assert.Equal(t, !tt.kept, got.IsUnknown(), tt.why)
	}
}
