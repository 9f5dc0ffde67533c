package triggers

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// An object is made from a file or from text. The API knows its body, a checksum of that, and a note.
type object struct {
	wired
	checks   bool // it calls RefreshChecksum
	confirms bool // it declares ReadAfterWrite
}

func newObject(name string, source planmodifier.Source) object {
	w := upload(name, source)
	delete(w.Definition.Attributes, "etag")
	delete(w.Definition.Attributes, "uid")
	w.Definition.Attributes["content"] = schema.StringAttribute{Optional: true}
	w.Definition.Attributes["note"] = schema.StringAttribute{Optional: true}
	w.Kind = "object"
	return object{wired: w, checks: true}
}

func (o object) ConfigValidators(context.Context) []resource.ConfigValidator {
	if o.confirms {
		return []resource.ConfigValidator{computed.ReadAfterWrite(200 * time.Millisecond)}
	}
	return nil
}

func text(ctx context.Context, state tfsdk.State, name string) (value types.String) {
	state.GetAttribute(ctx, path.Root(name), &value)
	return value
}

func (o object) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(o.put(ctx, req.Config, req.Plan, types.StringNull(), &resp.State)...)
}

func (o object) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(o.put(ctx, req.Config, req.Plan, text(ctx, req.State, "source_digest"), &resp.State)...)
}

func (o object) put(
	ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, stored types.String, state *tfsdk.State,
) diag.Diagnostics {
	diags := planmodifier.FillDigests(ctx, config, &plan)
	get := func(name string) types.String { return text(ctx, tfsdk.State(plan), name) }
	id := get("id").ValueString()
	document := fakeapi.Document{"id": id, "body": get("content").ValueString(), "source": get("source").ValueString()}
	document["note"] = get("note").ValueStringPointer()
	if !get("source").IsNull() {
		provider.Report(&diags, sendChecked(ctx, config, plan, document))
	}
	if unchanged := !stored.IsNull() && stored.Equal(get("source_digest")); !unchanged && !diags.HasError() {
		provider.Report(&diags, fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath(o.Kind, id), document, nil))
	}
	if !diags.HasError() {
		state.Raw = plan.Raw
	}
	return diags
}

func (o object) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var remote struct {
		Checksum string
		Note     *string
	}
	at := fakeapi.DocumentPath(o.Kind, text(ctx, req.State, "id").ValueString())
	if provider.Report(&resp.Diagnostics, fakeapi.Call(ctx, http.MethodGet, at, nil, &remote)); o.checks {
		planmodifier.RefreshChecksum(ctx, req, resp, path.Root("source_digest"), remote.Checksum)
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("note"), remote.Note)...)
	planmodifier.RefreshDigests(ctx, req, resp)
}

var (
	sourceFile = planmodifier.File(path.MatchRoot("source"))

	checked = harness.Stock("checked", func() provider.Fake {
		unchecked := newObject("object_unchecked", sourceFile)
		unchecked.checks = false
		return provider.Fake{Managed: []resource.Resource{
			newObject("object", sourceFile), newObject("object_secret", sourceFile.Secret()), unchecked, layer("layer"),
		}}
	})

	// handWritten is the same provider's release from when it kept the API's checksum in an attribute.
	handWritten = harness.Stock("hand-written", func() provider.Fake {
		var managed []resource.Resource
		for _, name := range []string{"object", "object_unchecked"} {
			w := plainUpload(name)
			w.Kind, w.Definition.Attributes["checksum"] = "object", computedString()
			managed = append(managed, w)
		}
		return provider.Fake{Managed: managed}
	})

	confirmed = harness.Ours("confirmed", func() provider.Fake {
		return provider.Fake{Managed: []resource.Resource{
			object{wired: newObject("object", sourceFile).wired, checks: true, confirms: true},
			object{wired: newObject("object_unchecked", sourceFile).wired, confirms: true},
			object{wired: newObject("object_unconfirmed", sourceFile).wired},
		}}
	})
)

// holding makes an object hold body. The start of its id chooses the kind of checksum.
func holding(body any) func(fakeapi.Document) {
	return func(d fakeapi.Document) {
		content := fmt.Append(nil, body)
		sha, md := sha256.Sum256(content), md5.Sum(content)
		kind, _, _ := strings.Cut(fmt.Sprint(d["id"]), "-")
		d["body"], d["checksum"] = body, map[string]string{
			"sha": fmt.Sprintf("%X", sha), "sha64": base64.StdEncoding.EncodeToString(sha[:]),
			"md5": fmt.Sprintf(`"%x"`, md), "md564": base64.StdEncoding.EncodeToString(md[:]),
		}[kind]
	}
}

func sum(d fakeapi.Document) { holding(d["body"])(d) }

func startObjects(t *testing.T, served harness.Provider) *harness.Workspace {
	w := harness.New(t, served, newAPI())
	w.API.Respell("object", sum)
	w.WriteFile("f", "v1")
	return w
}

// A bucket maps the ids of objects, which are also the names in the configuration, to types.
type bucket map[string]string

func (b bucket) hcl(lines string) (hcl string) {
	for id, kind := range b {
		hcl += fmt.Sprintf("resource %q %q {\n id = %[2]q\n %s\n}\n", kind, id, lines)
	}
	return hcl
}

func (b bucket) followers() (hcl string) {
	for id, kind := range b {
		hcl += follower("fake_layer", "of-"+id, kind+"."+id) + "\n"
	}
	return hcl
}

func (b bucket) overwrite(w *harness.Workspace, body string) {
	for id := range b {
		w.API.Drift("object", id, func(d fakeapi.Document) { d["id"] = id; holding(body)(d) })
	}
}

// written returns the ids that were written since the last call.
func written(w *harness.Workspace) (ids []string) {
	for _, request := range w.API.TakeWrites() {
		ids = append(ids, request.Path[strings.LastIndex(request.Path, "/")+1:])
	}
	return ids
}

func TestRemoteOverwritePlansAnUpload(t *testing.T) {
	w := startObjects(t, checked)
	plain := bucket{"sha": "fake_object", "sha64": "fake_object", "md5": "fake_object", "md564": "fake_object"}
	all := bucket{"md5-secret": "fake_object_secret", "sha-control": "fake_object_unchecked"}
	maps.Copy(all, plain)
	inline, empty := bucket{"sha-inline": "fake_object", "md5-inline": "fake_object"}, bucket{"md5-empty": "fake_object"}
	hcl := all.hcl(`source = "f"`) + plain.followers() +
		inline.hcl(`content = "x"`) + inline.followers() + empty.hcl("")
	w.Converge(hcl)

	written(w)
	all.overwrite(w, "theirs")
	inline.overwrite(w, "theirs")
	w.Converge(hcl)
	assert.ElementsMatch(t, append(slices.Collect(maps.Keys(plain)), "md5-secret", "sha-inline", "md5-inline"),
		written(w), "and no follower")
	for id := range inline {
		assert.Equal(t, "x", w.API.Document("object", id)["body"], id)
	}
	for id := range all {
		want := map[bool]string{false: "v1", true: "theirs"}[id == "sha-control"]
		assert.Equal(t, want, w.API.Document("object", id)["body"], id)
	}
	assert.NotContains(t, w.StateFile(), fmt.Sprintf("%x", md5.Sum([]byte("v1"))))
}

func TestOverwriteWhileTheFileIsEditedIsNotForgotten(t *testing.T) {
	w := startObjects(t, checked)
	overwritten := bucket{"md5": "fake_object", "md5-secret": "fake_object_secret"}
	intact := bucket{"md5-intact": "fake_object"}
	w.Write(overwritten.hcl(`source = "f"`) + intact.hcl(`source = "f"`) + intact.followers())
	require.Empty(t, w.TryApply().Errors)

	overwritten.overwrite(w, "theirs")
	w.WriteFile("f", "v2")
	require.NoError(t, w.Exec.Refresh(t.Context()))
	w.WriteFile("f", "v1")
	written(w)
	w.Plan(tfexec.Refresh(false)).Apply()
	assert.ElementsMatch(t, []string{"md5", "md5-secret"}, written(w))
	w.RequireEmptyPlan(tfexec.Refresh(false))
	w.RequireEmptyPlan()
}

func TestImportUploadsOnlyWhatDiffers(t *testing.T) {
	harness.Table(t)
	w := startObjects(t, checked)
	same := bucket{"sha": "fake_object", "md5": "fake_object", "md5-secret": "fake_object_secret"}
	others, control := bucket{"md5-other": "fake_object"}, bucket{"sha-control": "fake_object_unchecked"}
	var hcl string
	for _, group := range []bucket{same, others, control} {
		hcl += group.hcl(`source = "f"`)
	}
	same.overwrite(w, "v1")
	control.overwrite(w, "v1")
	others.overwrite(w, "theirs")
	w.Write(hcl)
	for _, group := range []bucket{same, others, control} {
		for id, kind := range group {
			if harness.Supports(t, harness.ImportBlocks) {
				hcl += fmt.Sprintf("import {\n to = %s.%s\n id = %[2]q\n}\n", kind, id)
			} else {
				w.Import(kind+"."+id, id)
			}
		}
	}
	hcl += bucket{"md5": "fake_object"}.followers()
	w.Converge(hcl)
	assert.ElementsMatch(t, []string{"md5-other", "sha-control", "of-md5"}, written(w))
	assert.Equal(t, "v1", w.API.Document("object", "md5-other")["body"])

	w.WriteFile("f", "v2")
	w.Converge(hcl)
	assert.Len(t, written(w), 6, "an edit reaches each of them, and the follower")
}

func TestMoveFromAChecksumAttributeUploadsOnlyWhatDiffers(t *testing.T) {
	harness.Table(t)
	w := startObjects(t, handWritten)
	hcl := bucket{
		"sha": "fake_object", "md564": "fake_object", "sha-other": "fake_object",
		"sha-control": "fake_object_unchecked",
	}.hcl(`source = "f"`)
	w.Write(hcl)
	w.Plan().Apply()
	bucket{"sha-other": ""}.overwrite(w, "theirs")
	w.Use(checked)
	assert.Equal(t, updates("fake_object.sha-other", "fake_object_unchecked.sha-control"), w.Converge(hcl).Actions)
	assert.Equal(t, fileDigest("v1"), w.State()["fake_object.md564"].Attributes["source_digest"])
}

// Our server tells Read of an import, so an object with nothing set is not taken for one.
func TestObjectWithoutAFileIsConfirmed(t *testing.T) {
	harness.Table(t)
	w := startObjects(t, confirmed)
	w.Converge(bucket{"sha": "fake_object"}.hcl(""))
	assert.Nil(t, w.State()["fake_object.sha"].Attributes["source_digest"])
}

// The checksum shows that one write was lost, and the note that another was.
func TestLostWriteRecordsNoTrigger(t *testing.T) {
	harness.Table(t)
	w := startObjects(t, confirmed)
	byChecksum, byNote := bucket{"md5": "fake_object"}, bucket{"sha": "fake_object_unchecked"}
	hcl := func(trigger, note string) string {
		lines := fmt.Sprintf("source = \"f\"\n update_triggered_by = [%q]", trigger)
		noted := lines + "\n note = " + note
		return byChecksum.hcl(lines) + byNote.hcl(noted) + bucket{"sha-control": "fake_object_unconfirmed"}.hcl(noted)
	}
	w.Write(hcl("1", "null"))
	w.Plan().Apply()

	w.API.Respell("object", func(d fakeapi.Document) { // It accepts a write, and keeps what it had.
		holding("v1")(d)
		delete(d, "note")
	})
	w.WriteFile("f", "v2")
	w.Write(hcl("2", `"new"`))
	errors := w.Plan().TryApply().Errors
	require.Len(t, errors, 2)
	lost := []string{"fake_object.md5", "fake_object_unchecked.sha"}
	for _, address := range lost {
		assert.Contains(t, errors.About(address).String(), "Write Not Confirmed")
		stored := w.State()[address].Attributes
		assert.Equal(t, fileDigest("v1"), stored["source_digest"], address)
		assert.Equal(t, []any{"1"}, stored["update_triggered_by"], address)
	}

	w.API.Respell("object", sum)
	assert.Equal(t, updates(lost...), w.Converge(hcl("2", "null")).Actions)
	for id, want := range map[string]string{"md5": "v2", "sha": "v2", "sha-control": "v1"} {
		assert.Equal(t, want, w.API.Document("object", id)["body"], id)
	}
}
