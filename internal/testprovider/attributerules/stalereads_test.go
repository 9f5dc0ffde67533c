package attributerules

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// answeredAndReread stores the API's answer to a write, and reads from a replica. Read leaves
// "version" as it is, as it must for the version number of a write-only value.
type answeredAndReread struct{ lagging }

func (r answeredAndReread) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Document.Create(ctx, req, resp)
}

func (r answeredAndReread) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.Document.Update(ctx, req, resp)
}

func (r answeredAndReread) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var version types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("version"), &version)...)
	if r.lagging.Read(ctx, req, resp); !resp.State.Raw.IsNull() {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("version"), version)...)
	}
}

var staleReaders = serve("stale readers", func(k kit) provider.Fake {
	unread := semequal.NotReturned()
	return managing(document("follower", attributes{"seen": k.text()}, nil), answeredAndReread{lagging{document("key", attributes{
		"rotation": k.text(), "pw": k.text(unread), "version": k.text(), "note": k.text(), "replicas": k.text(),
		"token": k.output(unread), "revision": k.output(),
	}, nil), k, 300 * time.Millisecond}})
})

// The control never reads back, so what it stores and passes on is the write's own answer.
func TestReadingBackLosesNothingThatTheWriteHasAnswered(t *testing.T) {
	harness.Table(t)
	config := func(n int) string {
		return block("key", "rotated", fmt.Sprintf("rotation = %d", n)) +
			block("key", "password", fmt.Sprintf("pw = %d", n)) + block("key", "versioned", fmt.Sprintf("version = %d", n)) +
			block("follower", "f", `seen = "${fake_key.password.revision} ${fake_key.versioned.revision}"`) +
			block("key", "scaled", fmt.Sprintf("note = %d", n), "replicas = 1", "lifecycle { ignore_changes = [replicas] }")
	}
	for k, served := range map[kit]harness.Provider{ruled: staleReaders.ruled, plain: staleReaders.control} {
		api, writes := newAPI(), map[any]int{}
		api.Respell("key", func(d fakeapi.Document) {
			writes[d["id"]]++
			if d["revision"] = fmt.Sprint(writes[d["id"]]); d["rotation"] != nil {
				d["token"] = fmt.Sprint("token ", d["rotation"])
			}
			if k == ruled {
				delete(d, "pw")
			}
		})
		w := harness.New(t, served, api)
		show := func(id, values string) { api.Drift("key_replica", id, merging(values)) }
		show("rotated", `{"id":"rotated","rotation":"1","revision":"1"}`)
		show("password", `{"id":"password","revision":"1"}`)
		show("versioned", `{"id":"versioned","revision":"1"}`)
		show("scaled", `{"id":"scaled","note":"1","replicas":"1","revision":"1"}`)
		show("new", `{"id":"new","rotation":"0"}`)
		w.Write(config(1))
		require.Empty(t, w.TryApply().Errors)

		w.Write(config(2) + block("key", "new", "rotation = 7"))
		plan := w.Plan(noRefresh)
		show("scaled", `{"note":"2","replicas":"9","revision":"3"}`)
		failures := plan.TryApply().Errors
		assert.Equal(t, "2 2", api.Document("follower", "f")["seen"])
		if k == plain {
			assert.Empty(t, failures)
			assert.Equal(t, "token 2", w.State()["fake_key.rotated"].Attributes["token"])
			continue
		}
		assert.Len(t, failures, 2, "the drift of replicas is not waited for: %s", failures)
		assert.Len(t, failures.About("Write Not Confirmed").About("in: rotation."), 2)

		show("rotated", `{"rotation":"2","revision":"2"}`)
		show("password", `{"revision":"2"}`)
		show("versioned", `{"revision":"2"}`)
		show("new", `{"rotation":"7"}`)
		w.Untaint("fake_key.new")
		api.TakeRequests()
		require.Empty(t, w.TryApply().Errors)
		assert.Empty(t, api.TakeWrites())
		assert.Equal(t, "token 2", w.State()["fake_key.rotated"].Attributes["token"])
		assert.Equal(t, "token 7", w.State()["fake_key.new"].Attributes["token"])
	}
}
