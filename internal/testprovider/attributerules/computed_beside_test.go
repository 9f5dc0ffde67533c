package attributerules

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	digests "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func digested(modifier planmodifier.String) schema.Attribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{modifier}}
}

// build has a trigger and a digest of computed values.
type build struct{ provider.Document }

func (build) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	digests.MarkComputedUnknown(ctx, req, resp)
}

func (b build) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	b.Document.Create(ctx, req, resp)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("digest"), types.StringUnknown())...)
	resp.Diagnostics.Append(digests.FillDigests(ctx, req.Config, &resp.State)...)
}

func (b build) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var digest types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("digest"), &digest)...)
	b.Document.Update(ctx, req, resp)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("digest"), digest)...)
	resp.Diagnostics.Append(digests.FillDigests(ctx, req.Config, &resp.State)...)
}

func (b build) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodGet, b.Kind, req.State.Raw, &resp.State))
	digests.RefreshDigests(ctx, req, resp)
}

// lease plans for itself, as providers do: it renews or replaces itself by making a value
// unknown, and derives its link from its uid.
type lease struct{ provider.Document }

func (lease) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	set := func(name string, value types.String) {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), value)...)
	}
	var status, uid types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("status"), &status)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("uid"), &uid)...)
	if !uid.IsUnknown() {
		set("link", types.StringValue("/"+uid.ValueString()))
	}
	switch status.ValueString() {
	case "due":
		set("serial", types.StringUnknown())
		set("status", types.StringUnknown())
	case "revoked":
		set("uid", types.StringUnknown())
		resp.RequiresReplace.Append(path.Root("uid"))
	}
}

var beside = serve("computed beside", func(k kit) provider.Fake {
	root := path.MatchRoot
	declaring := func(d validator.Describer) schema.Attribute {
		return schema.StringAttribute{Required: true, Validators: with[validator.String](k, d)}
	}
	return managing(
		build{document("build", attributes{
			"note": k.text(), "release": k.text(), "file": k.text(), "uid": k.fixedOutput(stable), "etag": fromAPI,
			"version":  k.output(computed.ChangesWith(root("release"))),
			"content":  digested(digests.UpdateTriggeredBy(digests.File(root("file")))),
			"artifact": k.output(computed.ChangesWith(root("content"))),
			"digest":   digested(digests.Digest(digests.Attributes(root("uid"), root("version")))),
		}, nil)},
		lease{document("lease", attributes{
			"note": k.text(), "release": k.text(), "status": fromAPI, "uid": k.output(stable), "link": fromAPI,
			"serial": k.output(computed.ChangesWith(root("release"))),
		}, nil)},
		document("template", attributes{
			"id": declaring(catalogsync.Publishes("template", root("data"))), "data": k.text(),
		}, nil),
		document("clone", attributes{
			"template": declaring(catalogsync.Follows("template", catalogsync.Refreshes(root("data")))),
			"uid":      k.fixedOutput(stable), "data": k.output(computed.ChangesWith(root("template"))),
			"size": k.output(computed.ChangesWith(root("data"))),
		}, nil),
	)
})

func besideAPI() *fakeapi.Server {
	api, writes, data := newAPI(), 0, ""
	api.Respell("build", func(d fakeapi.Document) {
		writes++
		d["uid"], d["version"], d["artifact"], d["etag"] = "u", d["release"], d["content"], fmt.Sprint(writes)
	})
	api.Respell("lease", func(d fakeapi.Document) {
		if writes++; d["serial"] == nil {
			d["serial"] = fmt.Sprint(writes)
		}
		d["uid"], d["link"], d["status"] = "u", "/u", "fine"
	})
	api.Respell("template", func(d fakeapi.Document) { data = d["data"].(string) })
	api.Respell("clone", func(d fakeapi.Document) { d["uid"], d["data"], d["size"] = "u", data, fmt.Sprint(len(data)) })
	return api
}

func TestStableValuesBesideDigestsModifyPlanAndCatalogSync(t *testing.T) {
	harness.Table(t)
	const noted = `note = "x"`
	built := func(file, release string) string { return fmt.Sprintf("file = %q\nrelease = %q\n", file, release) }
	same, edited := built("same.txt", "1"), built("edited.txt", "1")
	cases := map[string]outlook{
		"build.noted":    {same, same + noted, update, "etag"},
		"build.released": {same, built("same.txt", "2"), update, "digest etag version"},
		"build.forced":   {edited, edited, update, "artifact etag"},
		"build.imported": {"", "", "", ""},
		"lease.noted":    {"", noted, update, "status"},
		"lease.due":      {"", "", update, "serial status"},
		"lease.revoked":  {"", noted, replace, "link serial status uid"},
		"template.t":     {`data = "a"`, `data = "bb"`, update, ""},
		"clone.c":        {"template = fake_template.t.id", "template = fake_template.t.id", update, "data size"},
	}
	w := harness.New(t, beside.ruled, besideAPI())
	w.WriteFile("same.txt", "1")
	w.WriteFile("edited.txt", "1")
	before, after := beforeAndAfter(cases)
	w.Write(before)
	w.API.Drift("build", "imported", merging(`{"uid":"u","etag":"0"}`))
	w.Import("fake_build.imported", "imported")
	setUp(t, w, before)

	w.WriteFile("edited.txt", "2")
	w.API.Drift("lease", "due", merging(`{"status":"due"}`))
	w.API.Drift("lease", "revoked", merging(`{"status":"revoked"}`))
	w.Write(after)
	assert.Equal(t, replace, beside.controlPlan(w).Actions["fake_build.noted"], "the control")
	applyAsPlanned(t, w, cases)
}
