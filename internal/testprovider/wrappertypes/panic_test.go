package wrappertypes

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func panics(_ context.Context, prior, _ basetypes.StringValuable) (bool, diag.Diagnostics) {
	panic("cannot parse " + prior.String())
}

func fails(context.Context, basetypes.StringValuable, basetypes.StringValuable) (bool, diag.Diagnostics) {
	return false, diag.Diagnostics{diag.NewErrorDiagnostic("Cannot compare", "No reason.")}
}

func warns(context.Context, basetypes.StringValuable) diag.Diagnostics {
	return diag.Diagnostics{diag.NewWarningDiagnostic("Too short", "Write more.")}
}

// handWrittenType is the control: a custom type that calls panics unguarded.
type handWrittenType struct{ basetypes.StringType }

type handWritten struct{ basetypes.StringValue }

func (t handWrittenType) Equal(other attr.Type) bool { return other == attr.Type(t) }

func (t handWrittenType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	text, _ := v.(basetypes.StringValue)
	return handWritten{text}, err
}

func (handWritten) Type(context.Context) attr.Type { return handWrittenType{} }

func (v handWritten) Equal(other attr.Value) bool { return other == attr.Value(v) }

func (v handWritten) StringSemanticEquals(
	ctx context.Context, prior basetypes.StringValuable,
) (bool, diag.Diagnostics) {
	return panics(ctx, prior, v)
}

func (on library) fragile() provider.Document {
	var panicking basetypes.StringTypable = handWrittenType{}
	if on {
		panicking = semequal.StringType{SemanticEqualityFunc: panics}
	}
	return document("fragile", map[string]schema.Attribute{
		"users": schema.ListNestedAttribute{
			Optional: true,
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"password": schema.StringAttribute{Required: true, Sensitive: true, CustomType: panicking},
			}},
		},
		"note": schema.StringAttribute{
			Optional:   true,
			CustomType: semequal.StringType{SemanticEqualityFunc: panics, ValidateFunc: warns},
		},
		"failing": schema.StringAttribute{Optional: true, CustomType: semequal.StringType{SemanticEqualityFunc: fails}},
	})
}

const echoed = `resource "fake_fragile" "echoed" {
  id    = "echoed"
  users = [{ password = "hunter2" }]
}
`

func TestControlPanicLosesTheObject(t *testing.T) {
	w := harness.New(t, control, respellingAPI("fragile"))
	w.Write(echoed)
	assert.NotEmpty(t, w.Plan().TryApply().Errors)
	assert.Equal(t, []string{"echoed"}, w.API.IDs("fragile"))
	assert.Empty(t, w.State())
}

func TestPanicsAndErrorsLoseNothing(t *testing.T) {
	w := harness.New(t, wrapped, respellingAPI("fragile"))
	w.Write(echoed + `
	resource "fake_fragile" "respelled" {
	  id    = "respelled"
	  users = [{ password = "Hunter2" }]
	}
	resource "fake_fragile" "failing" {
	  id      = "failing"
	  failing = "a"
	}`)
	plan := w.Plan()
	var applied harness.Outcome
	log := w.ProviderLog(func() { applied = plan.TryApply() })

	require.Len(t, applied.Warnings, 2)
	assert.Contains(t, applied.Warnings.About("fake_fragile.echoed").String(), "Attribute: users[0].password")
	assert.Len(t, applied.Errors, 2)
	assert.Contains(t, applied.Errors.About("fake_fragile.respelled").String(), inconsistent)
	assert.Contains(t, applied.Errors.About("fake_fragile.failing").String(), "Cannot compare")
	assert.NotEmpty(t, log)
	assert.NotContains(t, log+applied.Warnings.String(), "unter2")

	statuses := map[string]string{}
	for address, instance := range w.State() {
		statuses[address] = instance.Status
	}
	assert.Equal(
		t,
		map[string]string{
			"fake_fragile.echoed":    "",
			"fake_fragile.respelled": "tainted",
			"fake_fragile.failing":   "tainted",
		},
		statuses,
	)
}

func TestDiagnosticsShowNoLineThatHoldsASecret(t *testing.T) {
	w := harness.New(t, wrapped, fakeapi.New())
	w.Write(`
	resource "fake_fragile" "warned" {
	  id   = "warned"
	  note = sensitive("hunter2")
	}
	resource "fake_fragile" "failed" {
	  id      = "failed"
	  failing = sensitive("hunter2")
	}`)
	var output strings.Builder
	require.Error(t, w.Exec.ApplyJSON(t.Context(), &output))
	for _, summary := range []string{"Too short", "Function Panicked", "Cannot compare"} {
		assert.Contains(t, output.String(), summary)
	}
	assert.NotContains(t, output.String(), "hunter2")
}
