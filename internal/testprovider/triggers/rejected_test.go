package triggers

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// rejected serves two designs that the library avoids, to show why.
var rejected = harness.Stock("rejected", func() provider.Fake {
	dynamic := plainUpload("dynamic")
	dynamic.Definition.Attributes["update_triggered_by"] = schema.DynamicAttribute{Optional: true}

	private := plainLayer("private")
	private.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		note, _ := req.Private.GetKey(ctx, "note")
		resp.Diagnostics.AddWarning("Private state", fmt.Sprintf("holds %q", note))
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, "note", []byte(`1`))...)
	}
	return provider.Fake{Managed: []resource.Resource{dynamic, private}}
})

// So a provider cannot itself report a file that has changed since a saved plan.
func TestPrivateStateDoesNotReachThePlanAtApply(t *testing.T) {
	w := harness.New(t, rejected, newAPI())
	w.Write(`resource "fake_private" "p" { id = "p" }`)
	assert.Contains(t, w.Plan().Apply().Warnings.String(), `holds ""`)
}

func TestDynamicTriggerFailsOnAChangeOfType(t *testing.T) {
	w := harness.New(t, rejected, newAPI())
	const hcl = "resource \"fake_dynamic\" \"d\" {\n id = \"d\"\n update_triggered_by = %s\n}"
	w.Write(fmt.Sprintf(hcl, `["a"]`))
	w.Plan().Apply()
	w.Write(fmt.Sprintf(hcl, `tolist(["a"])`))
	assert.Contains(t, w.Plan().TryApply().Errors.String(), "inconsistent result after apply")
}
