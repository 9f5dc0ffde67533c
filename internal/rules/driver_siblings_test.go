package rules_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// Ways to write the attributes that rules read, and to tell what a plan or an answer comes to.

func replacingText(list ...semequal.Rule) schema.Attribute {
	attribute := text(list...).(schema.StringAttribute)
	attribute.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return attribute
}

func chosenByAPI(validators ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, Validators: validators}
}

func chosenByDefault(value string, validators ...validator.String) schema.Attribute {
	attribute := chosenByAPI(validators...)
	attribute.Default = stringdefault.StaticString(value)
	return attribute
}

// chosenByModifier is how providers fill in a setting of their own, such as their region.
func chosenByModifier(value string) schema.Attribute {
	attribute := chosenByAPI()
	attribute.PlanModifiers = []planmodifier.String{fillIn{stringplanmodifier.UseStateForUnknown(), value}}
	return attribute
}

type fillIn struct {
	planmodifier.String
	value string
}

func (f fillIn) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.ConfigValue.IsNull() {
		resp.PlanValue = types.StringValue(f.value)
	}
}

// planCase is a plan from prior and config. planned is "" if the plan is empty, and
// quiet if it is the proposed state and Update is not to be called.
type planCase struct {
	reason, prior, config, planned string
	replaces                       bool
}

// quiet may also stand in front of a planned object.
const quiet = "quiet"

// expectPlans plans each case, with the proposed state that Terraform would send outside sets.
func (d *driver) expectPlans(t *testing.T, cases ...planCase) {
	t.Helper()
	for _, c := range cases {
		prior, config := d.object(c.prior), d.object(c.config)
		propose := func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			attribute, err := d.thing.schema.AttributeAtTerraformPath(d.ctx, at)
			if stored, found := tfvalue.At(prior, at); err == nil && attribute.IsComputed() && v.IsNull() && found {
				return stored, nil
			}
			return v, nil
		}
		proposed, err := tftypes.Transform(config, propose)
		require.NoError(t, err)
		resp, err := d.server.PlanResourceChange(d.ctx, &tfprotov6.PlanResourceChangeRequest{
			TypeName: "x_thing", PriorState: d.wire(prior), ProposedNewState: d.wire(proposed), Config: d.wire(config),
			PriorPrivate: d.private,
		})
		require.NoError(t, err)
		want := prior
		planned, isQuiet := strings.CutPrefix(c.planned, quiet)
		if planned != "" {
			want = d.object(planned)
		} else if isQuiet {
			want = proposed
		}
		assert.Equal(t, isQuiet, hook.Private(resp.PlannedPrivate).Get("semequal.quiet") != nil, "quiet: %s", c.reason)
		d.same(want, d.result(resp.PlannedState, resp.Diagnostics), c.reason)
		assert.Equal(t, c.replaces, len(resp.RequiresReplace) > 0, "the replacement: %s", c.reason)
		assert.Empty(t, d.diags, c.reason)
	}
}

// answerCase is what the API answers. state is "" if it is what was written.
type answerCase struct{ reason, wrote, got, state string }

// expectAnswers tries each case as a create and, if nothing in it is unknown, as a read.
func (d *driver) expectAnswers(t *testing.T, cases ...answerCase) {
	t.Helper()
	for _, c := range cases {
		wrote, got := d.object(c.wrote), d.object(c.got)
		want := wrote
		if c.state != "" {
			want = d.object(c.state)
		}
		d.same(want, d.apply(d.none(), wrote, got), "create: "+c.reason)
		assert.Empty(t, d.diags, c.reason)
		if wrote.IsFullyKnown() {
			d.same(want, d.read(wrote, got), "read: "+c.reason)
		}
	}
}

// imported returns the state after an import.
func (d *driver) imported(got tftypes.Value) tftypes.Value {
	d.private = []byte(`{".import_before_read":"dHJ1ZQ=="}`)
	nulls := map[string]tftypes.Value{}
	for name, typ := range d.typ.(tftypes.Object).AttributeTypes {
		nulls[name] = tfvalue.Null(typ)
	}
	return d.read(tftypes.NewValue(d.typ, nulls), got)
}

func driveWith(t *testing.T, own attributes) *driver { return drive(t, schema.Schema{Attributes: own}) }
