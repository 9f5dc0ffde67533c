package providerserver

import (
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

func TestFractionThatTheAPIEchoesAsAFloat64PlansNothing(t *testing.T) {
	itself := func(n tftypes.Value) tftypes.Value { return n }
	within := func(typ tftypes.Type) func(tftypes.Value) tftypes.Value {
		return func(n tftypes.Value) tftypes.Value { return tftypes.NewValue(typ, []tftypes.Value{n}) }
	}
	for shape, c := range map[string]struct {
		attribute schema.Attribute
		holding   func(tftypes.Value) tftypes.Value
	}{
		"a number":        {schema.NumberAttribute{Optional: true}, itself},
		"a dynamic value": {schema.DynamicAttribute{Optional: true}, itself},
		"a dynamic tuple": {schema.DynamicAttribute{Optional: true}, within(tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Number}})},
		"a list":          {schema.ListAttribute{Optional: true, ElementType: types.NumberType}, within(tftypes.List{ElementType: tftypes.Number})},
		"a set":           {schema.SetAttribute{Optional: true, ElementType: types.NumberType}, within(tftypes.Set{ElementType: tftypes.Number})},
	} {
		s := schema.Schema{Attributes: map[string]schema.Attribute{"v": c.attribute, "rev": schema.StringAttribute{Computed: true}}}
		p := &testProvider{resources: []*testResource{{name: "numbers", more: s.Attributes}}}
		typ := s.Type().TerraformType(t.Context())
		encode := func(n *big.Float, rev any) *tfprotov6.DynamicValue {
			encoded, err := tfprotov6.NewDynamicValue(typ, tftypes.NewValue(typ, map[string]tftypes.Value{
				"v": c.holding(tftypes.NewValue(tftypes.Number, n)), "rev": tftypes.NewValue(tftypes.String, rev),
			}))
			require.NoError(t, err)
			return &encoded
		}
		for _, row := range []struct {
			echoed     float64
			configured string
			edit       bool
		}{
			{0.1, "0.1", false}, {-1e-7, "-0.0000001", false}, {0.1, "0.10000000000000001", true},
			{0.5, "0.5", false}, {0.5, "0.50000000000000000001", true},
		} {
			configured, _, err := big.ParseFloat(row.configured, 10, 512, big.ToNearestEven)
			require.NoError(t, err)
			resp, err := NewProtocol6(p)().PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
				TypeName: "x_numbers", PriorState: encode(big.NewFloat(row.echoed), "1"),
				Config: encode(configured, nil), ProposedNewState: encode(configured, "1"),
			})
			require.NoError(t, err)
			require.Empty(t, resp.Diagnostics)
			planned, err := resp.PlannedState.Unmarshal(typ)
			require.NoError(t, err)
			assert.Equal(t, row.edit, !tfvalue.Child(planned, "rev").IsKnown(), "%s: %s", shape, row.configured)
		}
	}
}
