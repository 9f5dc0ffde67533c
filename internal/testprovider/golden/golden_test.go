package golden

import (
	"context"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

var add = flag.String("golden.add", "", "write a new state file with this name; use the oldest supported Terraform")

func digest(modifier planmodifier.String) schema.Attribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{modifier}}
}

var served = harness.Provider{Name: "golden", Serve: provider.Fake{Managed: []resource.Resource{store{provider.Document{
	Kind: "store",
	Definition: schema.Schema{Attributes: map[string]schema.Attribute{
		"id":     schema.StringAttribute{Required: true},
		"policy": schema.StringAttribute{Required: true},
		"source": schema.StringAttribute{Required: true},
		"token":  schema.StringAttribute{Required: true, Sensitive: true},
		"cached": tristate.Attribute(schema.BoolAttribute{}),
		"mode":   schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.ServerDefault()}},
		"ports": schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"name":   schema.StringAttribute{Required: true, Validators: []validator.String{semequal.By(equiv.Fold())}},
			"number": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{semequal.ServerDefault()}},
		}}},
		// A trigger, unlike a Digest, plans an update if it cannot read what is stored.
		"of_values": digest(planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("policy")).By(equiv.JSON()))),
		"of_file":   digest(planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source")))),
		"of_both":   digest(planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source")), planmodifier.Attributes(path.MatchRoot("id")))),
		"of_secret": digest(planmodifier.UpdateTriggeredBy(planmodifier.Attributes(path.MatchRoot("token")).Secret())),
	}},
}}}}.Serve}

// TestMain does not call harness.Main, which would make the slow hash quick.
func TestMain(m *testing.M) {
	harness.ServeIfAsked(served, upgraded)
	m.Run()
}

type store struct{ provider.Document }

func (s store) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(planmodifier.FillDigests(ctx, req.Config, &req.Plan)...)
	s.Document.Create(ctx, req, resp)
	readCached(ctx, tristate.AfterCreate(req, resp), &resp.State)
}

const md5OfSource = "b1946ac92492d2347c6235b4d2611184"

// Read leaves the digests as they are stored, since no API holds them.
func (s store) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodGet, s.Kind, req.State.Raw, &resp.State))
	for _, name := range []string{"of_values", "of_file", "of_both", "of_secret"} {
		var stored string
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root(name), &stored)...)
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), stored)...)
	}
	// This call is newer than the first of the stored states.
	planmodifier.RefreshChecksum(ctx, req, resp, path.Root("of_file"), md5OfSource)
	readCached(ctx, tristate.AfterRead(req, resp), &resp.State)
}

func (store) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	planmodifier.MarkComputedUnknown(ctx, req, resp)
}

func readCached(ctx context.Context, learner tristate.Learner, state *tfsdk.State) {
	var got *bool
	state.GetAttribute(ctx, path.Root("cached"), &got)
	state.SetAttribute(ctx, path.Root("cached"), learner.Bool(ctx, path.Root("cached"), got))
}

const configuration = `
resource "fake_store" "a" {
  id     = "a"
  policy = "{ \"b\": 1.0, \"a\": [] }"
  source = "source.txt"
  token  = "example"
  ports  = [{ name = "Web" }]
}`

// remote is what the API holds for the configuration, defaults included.
func remote(d fakeapi.Document) {
	d["policy"], d["source"], d["token"] = `{ "b": 1.0, "a": [] }`, "source.txt", "example"
	d["cached"], d["mode"], d["ports"] = true, "auto", []any{fakeapi.Document{"name": "web", "number": 443}}
}

func workspace(t *testing.T) *harness.Workspace {
	w := harness.New(t, served, fakeapi.New())
	w.Write(configuration)
	w.WriteFile("source.txt", "hello\n")
	return w
}

func TestStoredStateOpensWithAnEmptyPlan(t *testing.T) {
	if *add != "" {
		w := workspace(t)
		w.API.Respell("store", remote)
		w.Converge(configuration)
		require.NoError(t, os.WriteFile(filepath.Join("testdata", *add+".tfstate"), []byte(w.StateFile()), 0o600))
	}
	files, err := filepath.Glob("testdata/*.tfstate")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		state, err := os.ReadFile(file)
		require.NoError(t, err)
		w := workspace(t)
		w.API.Drift("store", "a", remote)
		w.WriteFile("terraform.tfstate", string(state))
		change := w.Plan().Change("fake_store.a")
		assert.Contains(t, string(state), change.Before.(map[string]any)["of_file"], "a refresh moves no digest")
		assert.Equal(t, change.Before, change.After, file) // Newer versions may still add a sensitive mark.

		// The control: the same plan needs what is stored.
		w.WriteFile("terraform.tfstate", strings.Replace(string(state), `"private"`, `"ignored"`, 1))
		w.WriteFile("source.txt", "changed\n")
		plan := w.Plan().Text()
		for _, name := range []string{"cached", "mode", "number", "of_file", "of_both"} {
			assert.Regexp(t, `[-~] `+name+` +=`, plan, file)
		}
	}
}
