package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func withQuietUpdates() []resource.Resource {
	tags := attributes{"tags": schema.ListAttribute{
		Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.Unordered()},
	}}
	return []resource.Resource{
		document("tagged_item", publishing(), tags),
		document("tagged", following(staleWhen), publishing(), tags, attributes{"data": made()}),
		document("tagged_kept", tags, attributes{"data": kept, "item": schema.StringAttribute{
			Required: true, Validators: []validator.String{catalogsync.Follows("item")},
		}}),
		document("tagged_token", following(staleWhen), tags, attributes{"token": made(semequal.NotReturned())}),
		waiter{document("waiter")},
	}
}

// A waiter fixes the order of resources that have no edge between them. The Read of "late"
// waits for that of "witness", and every Update waits for the signal "written".
type waiter struct{ provider.Document }

func (w waiter) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	switch req.State.GetAttribute(ctx, path.Root("id"), &id); id {
	case "witness":
		provider.Report(&resp.Diagnostics, fakeapi.Call(ctx, http.MethodPost, "/signals/planned", nil, nil))
	case "late":
		provider.Report(&resp.Diagnostics, await(ctx, "planned"))
	}
}

func (w waiter) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, await(ctx, "written"))
	w.Document.Update(ctx, req, resp)
}

func await(ctx context.Context, signal string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for {
		if err := fakeapi.Call(ctx, http.MethodGet, "/signals/"+signal, nil, nil); !errors.Is(err, fakeapi.ErrNotFound) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

const tags = `tags = ["x", "y"]`

// quietSite has an API that gives a tagged document new data in each write.
func quietSite(t *testing.T) *site {
	s, writes := open(t, shapes), 0
	s.API.Respell("tagged", func(d fakeapi.Document) { writes++; d["data"] = fmt.Sprint(writes) })
	s.API.Respell("tagged_kept", func(d fakeapi.Document) { d["data"] = "kept" })
	s.API.Respell("gate", func(d fakeapi.Document) { d["data"] = d["label"].(string)[:1] })
	return s
}

// reorder reverses each list of tags.
func (s *site) reorder() {
	s.hcl = strings.NewReplacer(`"x", "y"`, `"y", "x"`, `"y", "x"`, `"x", "y"`).Replace(s.hcl)
	s.Write(s.hcl)
}

// applies requires that a plan makes exactly these writes.
func (s *site) applies(plan *harness.Plan, written string) {
	s.t.Helper()
	plan.Apply()
	got := strings.NewReplacer("PUT /documents/", "", "/", ".").Replace(strings.Join(s.writes(), ","))
	require.ElementsMatch(s.t, list(written), list(got))
}

func TestQuietUpdatesBesideSyncs(t *testing.T) {
	harness.Table(t)
	s := quietSite(t).create(block("gate", "g", `label = "a1"`) +
		block("item", "a", `data = "v1${fake_gate.g.data}"`) +
		block("tagged", "b", followsA, tags) + block("copy", "c", "item = fake_tagged.b.id") +
		block("tagged_kept", "d", followsA, tags) +
		block("tagged_item", "e", tags) + block("copy", "f", "item = fake_tagged_item.e.id"))
	const chain = "item.a, tagged.b, copy.c, tagged_kept.d"
	planned := func(plan *harness.Plan) any { return plan.Change("fake_tagged.b").After.(map[string]any)["data"] }
	stored := func() { assert.Equal(t, s.API.Document("tagged", "b")["data"], s.attribute("tagged.b", "data")) }

	t.Log("A quiet update syncs nobody, calls no API and keeps computed values known.")
	s.reorder()
	plan := s.plan("update tagged.b, update tagged_kept.d, update tagged_item.e")
	assert.Equal(t, "1", planned(plan))
	s.applies(plan, "")

	t.Log("Beside a real change it is a sync.")
	s.reorder()
	s.edit("v1", "v2")
	s.applies(s.Plan(), chain)
	stored()

	t.Log("So it is beside unknown content that turns out changed.")
	s.reorder()
	s.edit("a1", "b1")
	s.applies(s.Plan(), "gate.g, "+chain)
	stored()

	t.Log("If that turns out unchanged, it is quiet after all.")
	s.reorder()
	s.edit("b1", "b2")
	s.applies(s.Plan(), "gate.g")
	s.RequireEmptyPlan(noRefresh)

	t.Log("Without a refresh the plan shows known values, the apply syncs, and the next refresh brings the new ones.")
	s.reorder()
	s.edit("v2", "v3")
	plan = s.Plan(noRefresh)
	assert.Equal(t, "3", planned(plan))
	s.applies(plan, chain)
	s.RequireEmptyPlan().Apply()
	stored()
}

func TestAQuietFollowerThatTheApplyTakesInAnotherOrder(t *testing.T) {
	s, signals, tokens := quietSite(t), map[string]bool{}, 0
	s.API.Handle("/signals/{name}", func(r *http.Request, _ fakeapi.Request) (any, error) {
		if name := r.PathValue("name"); r.Method == http.MethodPost {
			signals[name] = true
		} else if !signals[name] {
			return nil, fakeapi.ErrNotFound
		}
		return true, nil
	})
	s.API.Respell("item", func(d fakeapi.Document) { signals["written"] = d["data"] == "v2" })
	s.API.Respell("tagged_token", func(d fakeapi.Document) { tokens++; d["token"] = fmt.Sprint(tokens) })
	forgetToken := func() { s.API.Drift("tagged_token", "c", func(d fakeapi.Document) { delete(d, "token") }) }
	const afterSlow = "depends_on = [fake_waiter.slow]"
	s.create(block("waiter", "slow", `label = "v1"`) +
		block("tagged", "b", `item = "a"`, tags, afterSlow) + block("tagged_token", "c", `item = "a"`, tags, afterSlow) +
		block("waiter", "witness", "depends_on = [fake_tagged.b, fake_tagged_token.c]") +
		block("waiter", "late") + block("item", "a", `data = "v1"`, "depends_on = [fake_waiter.late]"))
	forgetToken()

	t.Log("The plan comes to the followers first, and the apply to the item.")
	s.reorder()
	s.edit("v1", "v2")
	plan := s.Plan()
	assert.Len(t, plan.Warnings.About("Does Not Wait"), 1)
	assert.Equal(t, "1", plan.Change("fake_tagged.b").After.(map[string]any)["data"])
	s.API.TakeRequests()
	s.applies(plan, "waiter.slow, item.a, tagged.b, tagged_token.c")
	forgetToken()

	t.Log("State could not take the new token, and no Read gives it. So that follower syncs once more.")
	plan = s.plan("update tagged_token.c")
	plan.Apply()
	assert.Equal(t, "2", s.attribute("tagged.b", "data"))
	assert.Equal(t, "3", s.attribute("tagged_token.c", "token"))
	s.RequireEmptyPlan()
}
