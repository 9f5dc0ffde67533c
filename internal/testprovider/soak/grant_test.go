package soak

import (
	"context"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// grantResource finds its entry in a list, by fields that the API respells.
type grantResource struct{ objectResource }

type grant struct {
	Dataset string `tfsdk:"id" json:"-"`
	Member  string `tfsdk:"member" json:"member"`
	Role    string `tfsdk:"role" json:"role"`
}

func (g grant) sameMember(entry grant) bool { return equiv.Fold().Accepts(g.Member, entry.Member) }

func (g grant) matches(entry grant) bool {
	return g.sameMember(entry) && roleNames.Accepts(g.Role, entry.Role)
}

func (g grant) list(ctx context.Context) (entries []grant, err error) {
	err = fakeapi.Call(ctx, http.MethodGet, "/access/"+g.Dataset, nil, &entries)
	return entries, err
}

func (grantResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var g grant
	resp.Diagnostics.Append(req.Plan.Get(ctx, &g)...)
	before, err := g.list(ctx)
	if provider.Report(&resp.Diagnostics, err) {
		return
	}
	at := ref{"grant", g.Dataset}.path()
	failed := provider.Report(&resp.Diagnostics, fakeapi.Call(ctx, http.MethodPut, at, g, nil))
	after, err := g.list(ctx)
	if provider.Report(&resp.Diagnostics, err) {
		return
	}
	if i, err := semequal.FindAdded(before, after, func(entry grant) grant { return entry }, g.sameMember); err == nil {
		resp.Diagnostics.Append(resp.State.Set(ctx, grant{g.Dataset, after[i].Member, after[i].Role})...)
	} else if !failed {
		provider.Report(&resp.Diagnostics, err)
	}
}

func (grantResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var g grant
	resp.Diagnostics.Append(req.State.Get(ctx, &g)...)
	entries, err := g.list(ctx)
	if provider.Report(&resp.Diagnostics, err) {
		return
	}
	if i, err := semequal.Find(entries, g.matches); errors.Is(err, semequal.ErrNotFound) {
		resp.State.RemoveResource(ctx)
	} else if !provider.Report(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, grant{g.Dataset, entries[i].Member, entries[i].Role})...)
	}
}
