package attributerules

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	digests "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func (k kit) lagger(kind string, timeout time.Duration) lagging {
	return lagging{document(kind, attributes{
		"note": k.text(), "name": k.text(fold), "secret": k.text(notReturned), "mode": k.text(semequal.ServerDefault()),
		"users": k.objectList(attributes{"name": k.text(), "secret": k.text(notReturned), "uid": k.output()}, byName),
		"url":   k.output(stable), "etag": k.output(), "unset": k.output(),
	}, nil), k, timeout}
}

var laggers = serve("laggers", func(k kit) provider.Fake {
	hasty := k.lagger("hasty", 300*time.Millisecond)
	hasty.Definition.Attributes["triggers"] = digests.TriggersAttribute()
	return managing(withIdentity{k.lagger("patient", time.Hour)}, withTriggers{hasty})
})

// withTriggers has a list that no API holds, which Read therefore leaves as it is.
type withTriggers struct{ lagging }

func (r withTriggers) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var triggers []string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("triggers"), &triggers)...)
	if r.lagging.Read(ctx, req, resp); !resp.State.Raw.IsNull() {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("triggers"), triggers)...)
	}
}

// withIdentity has an identity that a write can only begin, and Read completes.
type withIdentity struct{ lagging }

func (withIdentity) IdentitySchema(
	_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse,
) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"id":  identityschema.StringAttribute{RequiredForImport: true},
		"url": identityschema.StringAttribute{OptionalForImport: true},
	}
}

func (r withIdentity) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	r.lagging.Metadata(ctx, req, resp)
	resp.ResourceBehavior.MutableIdentity = true
}

func (r withIdentity) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.lagging.Create(ctx, req, resp)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "r")...)
}

func (r withIdentity) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.lagging.Update(ctx, req, resp)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "r")...)
}

func (r withIdentity) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if r.lagging.Read(ctx, req, resp); !resp.State.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "r")...)
		resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("url"), "from Read")...)
	}
}

var laggers5 = func() harness.Provider {
	fake := managing(withIdentity{lagging{document("patient", attributes{
		"note": ruled.text(), "seed": ruled.text(createOnly), "secret": ruled.text(notReturned),
		"url": ruled.output(stable), "name": ruled.text(),
		"mode": ruled.output(computed.ChangesWith(path.MatchRoot("name"))),
	}, nil), ruled, time.Hour}})
	served := harness.Provider{Name: "laggers on protocol 5", Serve: func() error {
		opts := providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: 5}
		return providerserver.Serve(context.Background(), fake.New, opts)
	}}
	providers = append(providers, served)
	return served
}()

// laggingAPI shows each write at the read that *reads says.
func laggingAPI(reads *atomic.Int32) *fakeapi.Server {
	api, writes := newAPI(), 0
	for _, kind := range []string{"patient", "hasty"} {
		lagBy(api, kind, func(string) int { return int(reads.Load()) }, func(d fakeapi.Document) {
			writes++
			d["url"], d["etag"], d["mode"] = "u", fmt.Sprint(writes), cmp.Or(d["mode"], "auto")
			if name, named := d["name"].(string); named {
				d["name"] = strings.ToUpper(name)
			}
			delete(d, "secret")
			users, _ := d["users"].([]any)
			for i, user := range users {
				name := user.(fakeapi.Document)["name"]
				if i == 0 {
					d["users"] = []any{}
				}
				d["users"] = append([]any{fakeapi.Document{"name": name, "uid": name}}, d["users"].([]any)...)
			}
		})
	}
	return api
}

func lag(reads int32) *atomic.Int32 {
	var n atomic.Int32
	n.Store(reads)
	return &n
}

func lagged(kind, note string, more ...string) string {
	return block(kind, "r", append(more, `note = "`+note+`"`, `name = "a"`, `secret = "`+note+`"`,
		`users = [{ name = "a", secret = "`+note+`" }, { name = "b" }]`)...)
}

func TestReadAfterWriteWaitsAndFillsIn(t *testing.T) {
	control := harness.New(t, laggers.control, laggingAPI(lag(3)))
	control.Write(lagged("patient", "1"))
	assert.Contains(t, control.TryApply().Errors.String(), fakeapi.ErrNotFound.Error())

	w := harness.New(t, laggers.ruled, laggingAPI(lag(3)))
	assert.Empty(t, w.Converge(lagged("patient", "1", `mode = "manual"`)).Warnings)
	if harness.Supports(t, harness.Identity) {
		assert.Contains(t, w.StateFile(), `"url": "from Read"`)
	}
	assert.Empty(t, w.Converge(lagged("patient", "2", `mode = "manual"`)).Warnings)
	assert.Empty(t, w.Converge(lagged("patient", "2")).Warnings, "only a value is removed")
	assertJSON(t, `{"id":"r","note":"2","name":"a","secret":"2","mode":null,"url":"u","etag":"3","unset":null,
		"users":[{"name":"a","secret":"2","uid":"a"},{"name":"b","secret":null,"uid":"b"}]}`,
		w.State()["fake_patient.r"].Attributes)
}

func TestComputedDeclarationsOnProtocol5(t *testing.T) {
	w := harness.New(t, laggers5, laggingAPI(lag(2)))
	w.Converge(block("patient", "r", `note = "1"`, `seed = "1"`, `secret = "s"`))
	w.Write(block("patient", "r", `note = "2"`, `seed = "2"`, `secret = "s"`))
	plan := w.Plan()
	assertJSON(t, `{"id":"r","note":"2","seed":"2","secret":"s","url":"u","name":null,"mode":"auto"}`,
		plan.Change("fake_patient.r").After)
	plan.Apply()
	w.RequireEmptyPlan()
}

func TestReadAfterWriteTimesOutAndLosesNothing(t *testing.T) {
	harness.Table(t)
	reads := lag(1000)
	w := harness.New(t, laggers.ruled, laggingAPI(reads))
	w.Write(lagged("hasty", "1"))
	assert.Contains(t, w.TryApply().Errors.String(), "after 300ms a read did not find the object")
	assert.Equal(t, "tainted", w.State()["fake_hasty.r"].Status)

	reads.Store(1)
	w.Converge(lagged("hasty", "1"))
	reads.Store(1000)
	const triggered = `triggers = ["1"]`
	w.Write(lagged("hasty", "hunter2", triggered))
	errors := w.TryApply().Errors
	require.Len(t, errors, 1)
	assert.Contains(t, errors[0], "still differed from the plan in: note.")
	assert.NotContains(t, errors[0], "hunter2")
	state := w.State()["fake_hasty.r"]
	assert.Empty(t, state.Status)
	assert.Equal(t, "1", state.Attributes["secret"])
	assert.Nil(t, state.Attributes["triggers"])
	assertJSON(t, `[{"name":"a","secret":"1","uid":"a"},{"name":"b","secret":null,"uid":"b"}]`,
		state.Attributes["users"])

	reads.Store(1)
	w.Converge(lagged("hasty", "hunter2", triggered))
	assert.Equal(t, "hunter2", w.API.Document("hasty", "r")["secret"])
}

func TestInterruptEndsTheWaitWithAWarning(t *testing.T) {
	w := harness.New(t, laggers.ruled, laggingAPI(lag(1000)))
	w.Write(lagged("patient", "1"))
	applied := w.InterruptApply(func() bool {
		return w.API.Document("patient", "r") != nil && len(w.API.TakeRequests()) > 0
	})
	assert.Contains(t, applied.Warnings.String(), "Write Not Confirmed")
	assert.Empty(t, applied.Errors.About("fake_patient.r"))
	state := w.State()["fake_patient.r"]
	assert.Empty(t, state.Status)
	assert.Equal(t, "1", state.Attributes["note"])
}
