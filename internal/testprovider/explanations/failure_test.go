package explanations

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	failures       = serve("failures", 6, pasted(false).failures())
	failuresStock  = harness.Provider{Name: "failuresStock", Serve: stockFailures().ServeStock}
	failuresMended = serve("failuresMended", 6, pasted(true).failures())
)

// finishing sends its plan in Create, and leaves the rest to a func.
type finishing struct {
	configured
	finish func(context.Context, tfsdk.Plan, *resource.CreateResponse)
}

func (f finishing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, f.Kind, req.Plan.Raw, nil))
	resp.State.Raw = req.Plan.Raw
	f.finish(ctx, req.Plan, resp)
}

// failures has a resource for each way in which a Create fails. The one that times out comes last.
func (p pasted) failures() provider.Fake {
	type finish = func(context.Context, tfsdk.Plan, *resource.CreateResponse)
	made := func(kind string, own attributes, end finish, declared ...resource.ConfigValidator) resource.Resource {
		return finishing{configured{document(kind, own, nil), declared}, end}
	}
	wait := when[resource.ConfigValidator](p, computed.ReadAfterWrite(time.Minute))
	plain, output := attributes{"v": p.text()}, attributes{"v": p.text(), "uid": schema.StringAttribute{Computed: true}}
	storesPlan := func(context.Context, tfsdk.Plan, *resource.CreateResponse) {}
	// Its own read comes too early. The warning says to remove that.
	findsNothing := func(ctx context.Context, _ tfsdk.Plan, resp *resource.CreateResponse) {
		if !p {
			resp.State.RemoveResource(ctx)
		}
	}
	usesAPointer := func(ctx context.Context, plan tfsdk.Plan, resp *resource.CreateResponse) {
		resp.Diagnostics.Append(plan.GetAttribute(ctx, path.Root("uid"), new(*string))...)
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("uid"), "1")...)
	}
	dropsAValue := func(ctx context.Context, _ tfsdk.Plan, resp *resource.CreateResponse) {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("v"), (*string)(nil))...)
	}
	folding := attributes{"v": p.text(semequal.By(equiv.Fold()))}
	patience := map[pasted]time.Duration{false: 100 * time.Millisecond, true: time.Minute}[p]
	return provider.Fake{Managed: []resource.Resource{
		made("unknown", output, storesPlan, wait...),
		made("absent", plain, findsNothing, wait...),
		made("pointer", output, usesAPointer, when[resource.ConfigValidator](p, computed.UnknownAsNull())...),
		made("partial", plain, dropsAValue, wait...),
		made("unconfirmed", folding, storesPlan, computed.ReadAfterWrite(patience)),
	}}
}

// stockFailures is the control. The framework's own server refuses a ReadAfterWrite, and so has nothing to time out.
func stockFailures() provider.Fake {
	p := pasted(false).failures()
	p.Managed = p.Managed[:len(p.Managed)-1]
	return p
}

func TestEachFailedApplyIsExplained(t *testing.T) {
	const wait, fold = "computed.ReadAfterWrite(time.Minute)", "semequal.By(equiv.Fold())"
	cases := map[string]struct{ failure, warning string }{
		"unknown":     {"invalid result object after apply", "Value Left Unknown in fake_unknown: " + wait},
		"absent":      {"Missing Resource State After Create", "No State After Create in fake_absent: " + wait},
		"pointer":     {"Value Conversion Error", "Model Cannot Hold an Unknown Value in fake_pointer: computed.UnknownAsNull()"},
		"partial":     {inconsistent, "Unexpected Value of v in fake_partial: semequal.NotReturned()"},
		"unconfirmed": {"Write Not Confirmed", "Unconfirmed Value of v in fake_unconfirmed: " + fold},
	}
	w := harness.New(t, failuresStock, fakeapi.New())
	w.API.Respell("unknown", answering(`"uid":"1"`))
	w.API.Respell("pointer", answering(`"uid":"1"`))
	w.API.Respell("unconfirmed", answering(`"v":"hunter"`))
	var hcl strings.Builder
	for _, kind := range []string{"unknown", "absent", "pointer", "partial"} {
		hcl.WriteString(block(kind, "r", `v = "Hunter"`))
	}
	w.Write(hcl.String())
	control := w.TryApply()
	assert.Empty(t, control.Warnings)

	// Each failure has left a taint or no state, so the next apply creates again.
	w.Use(failures)
	w.Write(hcl.String() + block("unconfirmed", "r", `v = "Hunter"`))
	applied := w.TryApply()
	assert.Len(t, applied.Warnings, len(cases))
	assert.NotRegexp(t, "(?i)hunter", applied.Warnings.String())
	for kind, c := range cases {
		address := "fake_" + kind + ".r"
		assert.Contains(t, applied.Errors.About(address).String(), c.failure, kind)
		assert.Contains(t, applied.Warnings.About(address).String(), c.warning, kind)
		if kind != "unconfirmed" {
			assert.Contains(t, control.Errors.About(address).String(), c.failure, kind)
		}
	}

	// A second read shows that the API has the value which the partial answer lacks.
	findings := filepath.Join(t.TempDir(), "findings.txt")
	w.Setenv(explainVariable, findings)
	assert.Len(t, w.TryApply().Errors, len(applied.Errors))
	assert.ElementsMatch(t, []string{
		declare("unknown", "", wait), declare("absent", "", wait), declare("pointer", "", "computed.UnknownAsNull()"),
		declare("partial", "", wait), declare("unconfirmed", "v", fold),
	}, declarationsIn(t, findings))

	w.Use(failuresMended)
	mended := w.TryApply()
	assert.Empty(t, mended.Errors)
	assert.Empty(t, mended.Warnings)
	w.RequireEmptyPlan()
}
