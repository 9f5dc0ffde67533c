package exploration

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

func flagged() provider.Document {
	return thing(attributes{"on": schema.BoolAttribute{Required: true}})
}

// omitting leaves false out of an update, as omitempty does.
type omitting struct{ provider.Document }

func (r omitting) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	sent, on := tfsdk.State(req.Plan), false
	if sent.GetAttribute(ctx, path.Root("on"), &on); !on {
		sent.SetAttribute(ctx, path.Root("on"), (*bool)(nil))
	}
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPatch, r.Kind, sent.Raw, &resp.State))
}

// lagging stores its plan, and its next two reads show what was there before the write.
type lagging struct {
	provider.Document
	inCreate bool
	behind   *atomic.Int32
}

func (r lagging) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if r.Document.Create(ctx, req, resp); r.inCreate {
		r.behind.Store(2)
	}
}

func (r lagging) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.Document.Update(ctx, req, resp)
	r.behind.Store(2)
}

func (r lagging) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.Document.Read(ctx, req, resp)
	switch {
	case r.behind.Add(-1) < 0:
	case r.inCreate:
		resp.State.RemoveResource(ctx)
	default:
		resp.State.SetAttribute(ctx, path.Root("on"), true)
	}
}

const readAfterWrite = `"", computed.ReadAfterWrite(time.Minute))`

func TestAnUpdateThatSendsNothingIsNoLag(t *testing.T) {
	api, e := start(t, bare{omitting{flagged()}}, configOf("on = true"))
	e.MaxLag = 200 * time.Millisecond
	report := explore(t, api, e)
	assert.Equal(t, []string{"on, false in an update: inconsistent result after apply"}, lines(report.Findings))
	assert.Contains(t, report.String(), "Read still has the old value after 200ms, so check that Update sends this change")
	assert.NotContains(t, report.String(), "ReadAfterWrite")
}

func TestAnUpdateThatShowsLateIsLag(t *testing.T) {
	api, e := start(t, bare{lagging{flagged(), false, new(atomic.Int32)}}, configOf("on = true"))
	report := explore(t, api, e)
	assert.Equal(t, []string{"on, false in an update: Read shows the update only after a while " +
		"computed.ReadAfterWrite(time.Minute) proved"}, lines(report.Findings))
	assert.Equal(t, []string{readAfterWrite}, proved(report))
}

func TestACreateThatShowsLateIsLag(t *testing.T) {
	api, e := start(t, bare{lagging{flagged(), true, new(atomic.Int32)}}, configOf("on = true"))
	e.MaxRuns = 1
	report := explore(t, api, e)
	assert.Equal(t, 1, report.Tried)
	assert.True(t, strings.HasPrefix(strings.Join(lines(report.Findings), "|"), ", as written: Read finds the object only after a while"))
	assert.Len(t, report.Findings, 1)
	assert.Equal(t, []string{readAfterWrite}, proved(report))
}
