package attributerules

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// patching updates with a PATCH that leaves out what is null.
type patching struct{ provider.Document }

func (d patching) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPatch, d.Kind, req.Plan.Raw, &resp.State))
}

// careful reads the object back after an update, even one that failed.
type careful struct{ provider.Document }

func (d careful) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	d.Document.Update(ctx, req, resp)
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodGet, d.Kind, req.Plan.Raw, &resp.State))
}

var writes = serve("writes", func(k kit) provider.Fake {
	learning := attributes{"mode": k.text(semequal.ServerDefault()), "note": k.text()}
	return managing(
		document("put", learning, nil),
		patching{document("patch", learning, nil)},
		document("ports", attributes{"ports": k.objectSet(attributes{"name": k.text(fold), "mode": k.text(semequal.ServerDefault()), "uid": fromAPI})}, nil),
		careful{document("careful", attributes{"name": k.text(fold), "note": k.text(empty), "secret": k.text(semequal.By(equiv.Masked()))}, nil)},
	)
})

func defaultingAPI() *fakeapi.Server {
	api := newAPI()
	for _, kind := range []string{"put", "patch"} {
		api.Respell(kind, func(d fakeapi.Document) {
			if d["mode"] == nil {
				d["mode"] = "auto"
			}
		})
	}
	return api
}

func TestServerDefaultOnAnAPIThatResets(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, writes.ruled, defaultingAPI())
	w.Converge(block("put", "unset") + block("put", "set") + block("put", "removed", `mode = "manual"`) + block("put", "drifted"))
	w.API.Drift("put", "drifted", merging(`{"mode":"manual"}`))
	applied := w.Converge(block("put", "unset") + block("put", "set", `mode = "auto"`) + block("put", "removed") + block("put", "drifted"))
	assert.Equal(t, actions{"fake_put.set": update, "fake_put.removed": update, "fake_put.drifted": update}, applied.Actions)
	assert.Empty(t, applied.Warnings)
	assert.Equal(t, "auto", w.API.Document("put", "drifted")["mode"])
}

func TestServerDefaultNeverLearnsWhatAPatchKept(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, writes.ruled, defaultingAPI())
	w.Write(block("patch", "unset") + block("patch", "removed", `mode = "manual"`) + block("patch", "drifted") + block("patch", "unseen"))
	w.Plan().Apply()
	w.API.Drift("patch", "drifted", merging(`{"mode":"manual"}`))
	w.Write(block("patch", "unset", `note = "n"`) + block("patch", "removed") + block("patch", "drifted") + block("patch", "unseen", `note = "n"`))
	plan := w.Plan()
	w.API.Drift("patch", "unseen", merging(`{"mode":"manual"}`))
	assert.Len(t, plan.Apply().Warnings.About("Attribute May Not Have Been Unset"), 3)
	assert.Equal(t, actions{"fake_patch.removed": update, "fake_patch.drifted": update, "fake_patch.unseen": update}, w.Plan().Actions)
}

func TestServerDefaultTellsSetElementsApartByItself(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, writes.ruled, newAPI())
	w.API.Respell("ports", merging(`{"ports":[{"name":"A","mode":"auto","uid":"1"},{"name":"A","mode":"manual","uid":"2"},{"name":"B","mode":"off","uid":"3"}]}`))
	w.Converge(block("ports", "r", `ports = [{ name = "a" }, { name = "a", mode = "manual" }, { name = "b" }]`))
	w.API.Drift("ports", "r", func(d fakeapi.Document) { d["ports"].([]any)[2].(entries)["mode"] = "auto" })
	assert.Len(t, w.Plan().Actions, 1, "another element's default is drift")
}

func TestFailedUpdateIsRetriedOnlyIfItMayHaveBeenLost(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, writes.ruled, newAPI())
	w.API.Respell("careful", func(d fakeapi.Document) {
		d["name"], d["note"], d["secret"] = strings.ToUpper(d["name"].(string)), "", "****"
	})
	all := func(name, secret string) string {
		return block("careful", "written", name, `secret = "s"`) + block("careful", "lost", name, `secret = "s"`) + block("careful", "secret", `name = "a"`, secret)
	}
	w.Write(all(`name = "a"`, `secret = "old"`))
	w.Plan().Apply()

	w.Write(all(`name = "b"`, `secret = "new"`))
	w.API.FailNextAfterEffect(http.MethodPut, "/documents/careful/written")
	w.API.FailNext(http.MethodPut, "/documents/careful/lost")
	w.API.FailNext(http.MethodPut, "/documents/careful/secret")
	require.Len(t, w.Plan().TryApply().Errors, 3)
	assertJSON(t, `{"id":"written","name":"b","note":null,"secret":"s"}`, w.State()["fake_careful.written"].Attributes)
	assert.Equal(t, actions{"fake_careful.lost": update, "fake_careful.secret": update}, w.Plan().Actions)

	w.Use(writes.control)
	w.API.FailNextAfterEffect(http.MethodPut, "/documents/careful/lost")
	w.Plan(noRefresh).TryApply()
	assertJSON(t, `{"id":"lost","name":"B","note":"","secret":"****"}`, w.State()["fake_careful.lost"].Attributes, "the control")
}
