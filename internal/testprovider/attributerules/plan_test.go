package attributerules

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// rotating plans a new token whenever the API has marked the old one as due.
type rotating struct{ provider.Document }

func (rotating) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	var token types.String
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("token"), &token)...); token.ValueString() == "due" {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("token"), types.StringUnknown())...)
		resp.RequiresReplace.Append(path.Root("token"))
	}
}

// foldModifier is the plan modifier that authors write in place of a rule.
type foldModifier struct{ planmodifier.String }

func (foldModifier) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsNull() && strings.EqualFold(req.StateValue.ValueString(), req.PlanValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}

// fromConfig sends its configuration, which alone has the write-only values.
type fromConfig struct{ provider.Document }

func (d fromConfig) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, d.Kind, req.Config.Raw, &resp.State))
}

func withDefault(attribute schema.StringAttribute, value string) schema.StringAttribute {
	attribute.Computed, attribute.Default = true, stringdefault.StaticString(value)
	return attribute
}

var planning = serve("planning", func(k kit) provider.Fake {
	modified := plain.text()
	modified.PlanModifiers = []planmodifier.String{foldModifier{replaces[0]}}
	tcp := withDefault(k.fixed(fold), "tcp")
	return managing(
		document("modified", attributes{"name": modified, "zone": touchy}, nil),
		document("zoned", attributes{"name": k.text(fold), "note": k.text(empty), "zone": touchy, "size": k.text()}, nil),
		rotating{document("rotating", attributes{"name": k.text(fold), "note": k.text(empty), "token": fromAPI}, nil)},
		document("defaults", attributes{"rules": k.objectSet(attributes{"name": k.text(fold), "protocol": withDefault(k.text(fold), "tcp")})}, nil),
		document("default", attributes{"protocol": tcp, "rules": k.objectSet(attributes{"name": k.text(), "protocol": tcp}), "etag": fromAPI}, nil),
		document("blank", attributes{"note": withDefault(k.fixed(empty), "")}, nil),
		document("omitted", attributes{"rules": k.objectSet(attributes{"name": k.text(fold), "limits": schema.SingleNestedAttribute{
			Optional: true, Computed: true, Attributes: attributes{"max": k.text()},
		}})}, nil),
		document("members", attributes{"name": k.text(fold), "size": k.text(), "members": k.objectSet(attributes{"name": k.text(fold), "uid": stableID})}, nil),
		document("mounts", attributes{"mounts": k.objectSet(attributes{"name": k.fixed(fold), "size": k.text()})}, nil),
		document("disks", attributes{"disks": k.objectList(attributes{"name": k.fixed(fold), "kind": k.fixed(), "label": k.text()}, byName)}, nil),
	)
})

func TestComputedSiblingThatReplaces(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	w.API.Respell("modified", merging(`{"zone":"z"}`))
	w.API.Respell("zoned", merging(`{"zone":"z"}`))
	all := func(name, note, size string) string {
		return block("modified", "control", name) + block("zoned", "respelled", name) +
			block("zoned", "emptied", note) + block("zoned", "resized", name, size)
	}
	w.Write(all(`name = "a"`, "", ""))
	w.Plan().Apply()

	w.Write(all(`name = "A"`, `note = ""`, `size = "2"`))
	plan := w.Plan()
	assert.Equal(t, actions{"fake_modified.control": "replace", "fake_zoned.emptied": update, "fake_zoned.resized": "replace"}, plan.Actions)
	assertJSON(t, `{"id":"emptied","name":null,"note":"","size":null,"zone":"z"}`, plan.Change("fake_zoned.emptied").After)
	plan.Apply()
}

func TestDeliberateUnknownSurvives(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	w.API.Respell("rotating", merging(`{"token":"fresh"}`))
	all := func(name, note string) string {
		return block("rotating", "fresh", name) + block("rotating", "respelled", name) + block("rotating", "emptied", note)
	}
	w.Write(all(`name = "a"`, ""))
	w.Plan().Apply()
	w.API.Drift("rotating", "respelled", merging(`{"token":"due"}`))
	w.API.Drift("rotating", "emptied", merging(`{"token":"due"}`))
	applied := w.Converge(all(`name = "A"`, `note = ""`))
	assert.Equal(t, actions{"fake_rotating.respelled": "replace", "fake_rotating.emptied": "replace"}, applied.Actions)
}

func TestDefaultsInsideASet(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	const before = `rules = [{ name = "a", protocol = "udp" }, { name = "b" }]`
	w.Write(block("defaults", "respelled", before) + block("defaults", "unset", before))
	w.Plan().Apply()
	r := playOut(t, w, block("defaults", "respelled", `rules = [{ name = "A", protocol = "UDP" }, { name = "B" }]`)+
		block("defaults", "unset", `rules = [{ name = "A" }, { name = "B" }]`))
	r.converged(t, "fake_defaults.respelled", quiet)
	r.converged(t, "fake_defaults.unset", written)
	assertJSON(t, `[{"name":"A","protocol":"tcp"},{"name":"B","protocol":"tcp"}]`, w.API.Document("defaults", "unset")["rules"])
	w.Use(planning.control)
	assert.Contains(t, w.Plan().Actions, "fake_defaults.respelled")
}

func TestImportOfARespelledDefault(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	w.API.Drift("default", "same", merging(`{"protocol":"TCP","etag":"1","rules":[{"name":"a","protocol":"TCP"},{"name":"b","protocol":"Tcp"}]}`))
	w.API.Drift("default", "other", merging(`{"protocol":"UDP","etag":"1"}`))
	w.API.Drift("blank", "r", merging(`{}`))
	hcl := block("default", "same", `rules = [{ name = "a" }, { name = "b" }]`) + block("default", "other") + block("blank", "r")
	w.Write(hcl)
	w.Import("fake_default.same", "same")
	w.Import("fake_default.other", "other")
	w.Import("fake_blank.r", "r")
	assert.Equal(t, actions{"fake_default.same": "replace", "fake_default.other": "replace", "fake_blank.r": "replace"}, planning.controlPlan(w).Actions)
	r := playOut(t, w, hcl)
	r.converged(t, "fake_default.same", quiet)
	r.converged(t, "fake_blank.r", quiet)
	r.converged(t, "fake_default.other", replace)
}

func TestOmittedComputedObjectIsAChangeIfItWasConfigured(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	w.Write(block("omitted", "r", `rules = [{ name = "a", limits = { max = "1" } }]`))
	w.Plan().Apply()
	assert.Equal(t, actions{"fake_omitted.r": update}, w.Converge(block("omitted", "r", `rules = [{ name = "A" }]`)).Actions)
	assertJSON(t, `[{"name":"A"}]`, w.API.Document("omitted", "r")["rules"])
}

// The framework hands a set's elements to plan modifiers by position.
func TestSetElementsKeepTheirIDsBesideAnEdit(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	uids := map[string]string{"a": "9", "b": "5", "c": "7", "d": "1"}
	w.API.Respell("members", func(d fakeapi.Document) {
		for _, member := range d["members"].([]any) {
			member := member.(fakeapi.Document)
			member["uid"] = uids[strings.ToLower(member["name"].(string))]
		}
	})
	const members = `members = [for name in ["a", "b", "c", "d"] : { name = name }]`
	w.Write(block("members", "inside", members) + block("members", "beside", members, `name = "a"`))
	w.Plan().Apply()
	w.Converge(block("members", "inside", strings.Replace(members, `"c"`, `"C"`, 1), `size = "2"`) + block("members", "beside", members, `name = "A"`, `size = "2"`))
}

func TestReorderBesideAnEditReplacesOnlyIfTheEditDoes(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	const before = `disks = [{ name = "a", kind = "ssd" }, { name = "b", kind = "hdd" }]`
	w.Write(block("disks", "label", before) + block("disks", "kind", before) + block("disks", "name", before))
	w.Plan().Apply()
	w.Write(block("disks", "label", `disks = [{ name = "B", kind = "hdd", label = "new" }, { name = "a", kind = "ssd" }]`) +
		block("disks", "kind", `disks = [{ name = "b", kind = "ssd" }, { name = "a", kind = "hdd" }]`) +
		block("disks", "name", `disks = [{ name = "b", kind = "hdd" }, { name = "c", kind = "ssd" }]`))
	assert.Equal(t, "replace", planning.controlPlan(w).Actions["fake_disks.label"])
	assert.Equal(t, actions{"fake_disks.label": update, "fake_disks.kind": "replace", "fake_disks.name": "replace"}, w.Plan().Apply().Actions)
}

// Terraform sorts a set by its spelling.
func TestRespelledSetElementBesideAnEditDoesNotReplace(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, planning.ruled, newAPI())
	w.Write(block("mounts", "r", `mounts = [{ name = "a" }, { name = "b" }, { name = "c" }]`))
	w.Plan().Apply()
	w.Write(block("mounts", "r", `mounts = [{ name = "a" }, { name = "B" }, { name = "c", size = "2" }]`))
	assert.Equal(t, actions{"fake_mounts.r": "replace"}, planning.controlPlan(w).Actions)
	assert.Equal(t, actions{"fake_mounts.r": update}, w.Plan().Apply().Actions)
}

var writeOnly = serve("write-only", func(k kit) provider.Fake {
	user := attributes{"name": k.text(fold), "password": schema.StringAttribute{Optional: true, WriteOnly: true}}
	return managing(fromConfig{document("users", attributes{"users": k.objectList(user, byName)}, nil)})
})

func TestReorderOfElementsWithWriteOnlyValuesIsSent(t *testing.T) {
	harness.Table(t)
	harness.Needs(t, harness.WriteOnly)
	w := harness.New(t, writeOnly.ruled, newAPI())
	w.Write(block("users", "r", `users = [{ name = "a", password = "old-a" }, { name = "b", password = "old-b" }]`))
	w.Plan().Apply()

	const reordered = `users = [{ name = "B", password = "new-b" }, { name = "a", password = "new-a" }]`
	playOut(t, w, block("users", "r", reordered)).converged(t, "fake_users.r", written)
	assertJSON(t, `[{"name":"B","password":"new-b"},{"name":"a","password":"new-a"}]`, w.API.Document("users", "r")["users"])
	assert.NotContains(t, w.StateFile(), "new-")
}
