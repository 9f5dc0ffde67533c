package exploration

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

func lowerName(d fakeapi.Document) { d["name"] = strings.ToLower(d["name"].(string)) }

// restless plans a new stamp every time.
type restless struct{ provider.Document }

func (restless) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !req.Plan.Raw.IsNull() {
		resp.Plan.SetAttribute(ctx, path.Root("stamp"), types.StringUnknown())
	}
}

func TestGoesOnPastADiffThatItCannotName(t *testing.T) {
	api, e := start(t, restless{thing(attributes{"name": text, "stamp": schema.StringAttribute{Computed: true}})}, configOf(`name = "jo"`))
	api.Respell("thing", lowerName)
	e.MaxRuns, e.ImportID = 3, "{stamp}" // It is null, so the import is skipped.
	found := lines(explore(t, api, e).Findings)
	if assert.Len(t, found, 2) {
		assert.Contains(t, strings.Join(found, "\n"), ", as written: the next plan has an update")
		assert.Contains(t, found, "name, upper case: inconsistent result after apply semequal.By(equiv.Fold()) proved")
	}
}

// No spelling of note survives its apply, so each object is tainted, and only a read shows the name's fault.
func TestGoesOnPastAnApplyThatAlwaysFails(t *testing.T) {
	api, e := start(t, bare{signing{thing(attributes{"name": text, "note": text})}}, configOf(`name = "jo"`, `note = "a"`))
	api.Respell("thing", lowerName)
	e.MaxRuns, e.Skip = 1, []string{"id", "note"}
	assert.Equal(t, []string{
		"name, upper case: the next plan has an update semequal.By(equiv.Fold()) proved",
		"note, as written: inconsistent result after apply",
	}, lines(explore(t, api, e).Findings))
}

// signing stores its plan, with a note of its own.
type signing struct{ provider.Document }

func (r signing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Document.Create(ctx, req, resp)
	resp.State.Raw = req.Plan.Raw
	resp.State.SetAttribute(ctx, path.Root("note"), "made by us")
}

// hasty stores its plan, with the stamp still unknown.
type hasty struct{ provider.Document }

func (r hasty) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Document.Create(ctx, req, resp)
	resp.State.Raw = req.Plan.Raw
}

func TestProposesAReadForAValueLeftUnknown(t *testing.T) {
	api, e := start(t, bare{hasty{thing(attributes{"stamp": schema.StringAttribute{Computed: true}})}}, configOf())
	findings := filepath.Join(t.TempDir(), "findings.txt")
	t.Setenv("TF_PROVIDER_EXPLAIN", findings)
	assert.Equal(t, []string{readAfterWrite}, proved(explore(t, api, e)))
	assert.NoFileExists(t, findings, "what the server guesses on the way is not proved")
}

// pointing has a model with no room for an unknown stamp.
type pointing struct{ provider.Document }

func (r pointing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var stamp *string
	if resp.Diagnostics = req.Plan.GetAttribute(ctx, path.Root("stamp"), &stamp); !resp.Diagnostics.HasError() {
		r.Document.Create(ctx, req, resp)
	}
}

func TestGoesOnPastAModelThatCannotHoldAnUnknown(t *testing.T) {
	api, e := start(t, bare{pointing{thing(attributes{"name": text, "stamp": schema.StringAttribute{Computed: true}})}}, configOf(`name = "jo"`))
	e.MaxRuns = 1
	report := explore(t, api, e)
	assert.Equal(t, 1, report.Tried)
	assert.Equal(t, []string{`"", computed.UnknownAsNull())`}, proved(report))
}

// The apply fails for the note, and only then does a plan show the name and the password.
func TestEachFaultOfAConfigIsToldOnceAndForItself(t *testing.T) {
	password := schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	r := bare{signing{thing(attributes{"name": text, "note": text, "password": password})}}
	api, e := start(t, r, configOf(`name = "Jo"`, `note = "Made by us"`, `password = "hunter2"`))
	api.Respell("thing", func(d fakeapi.Document) {
		lowerName(d)
		d["note"] = "made by us"
		delete(d, "password")
	})
	var progress string
	e.MaxRuns, e.Progress = 3, func(line string) { progress += line + "\n" }
	report := explore(t, api, e)
	found := lines(report.Findings)
	assert.Contains(t, found, "name, as written: the next plan has an update semequal.By(equiv.Fold()) proved")
	assert.Contains(t, found, "password, as written: the next plan has a replacement semequal.NotReturned()")
	assert.Contains(t, found, "password, empty: the next plan has a replacement semequal.NotReturned()")
	assert.NotContains(t, report.String(), "EmptyIsNull")
	assert.Equal(t, 1, strings.Count(progress, "does not end in an empty plan"))
}
