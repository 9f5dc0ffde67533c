package soak

import (
	"context"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

// panelResource patches four tristates, one for each read helper, beside a rule and a wrapper type.
type panelResource struct{ objectResource }

type panel struct {
	ID       string          `tfsdk:"id"`
	Cache    tristate.Bool   `tfsdk:"cache"`
	Debug    tristate.Bool   `tfsdk:"debug"`
	Compress tristate.Bool   `tfsdk:"compress"`
	HTTP3    tristate.Bool   `tfsdk:"http3"`
	Motd     types.String    `tfsdk:"motd"`
	Home     semequal.String `tfsdk:"home"`
}

type panelPatch struct {
	Cache    tristate.Change `json:"cache,omitzero"`
	Debug    tristate.Change `json:"debug,omitzero"`
	Compress tristate.Change `json:"compress,omitzero"`
	HTTP3    tristate.Change `json:"http3,omitzero"`
	Motd     *string         `json:"motd"`
	Home     *string         `json:"home"`
}

func (p *panel) since(prior panel) panelPatch {
	return panelPatch{
		tristate.Diff(prior.Cache, p.Cache), tristate.Diff(prior.Debug, p.Debug),
		tristate.Diff(prior.Compress, p.Compress), tristate.Diff(prior.HTTP3, p.HTTP3),
		p.Motd.ValueStringPointer(), p.Home.ValueStringPointer(),
	}
}

func (p *panel) call(ctx context.Context, method string, in any, learner tristate.Learner) error {
	var out struct {
		Cache, Debug, Compress, HTTP3 *bool
		Motd, Home                    *string
	}
	if err := fakeapi.Call(ctx, method, ref{"panel", p.ID}.path(), in, &out); err != nil {
		return err
	}
	*p = panel{
		p.ID, tristate.FromPointer(out.Cache), tristate.OmitsFalse(p.Debug, out.Debug),
		tristate.EchoesDefault(p.Compress, out.Compress, true), learner.Bool(ctx, path.Root("http3"), out.HTTP3),
		types.StringPointerValue(out.Motd), semequal.NewStringPointerValue(out.Home),
	}
	return nil
}

func (panelResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var p panel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &p)...)
	learner := tristate.AfterCreate(req, resp)
	failed := provider.Report(&resp.Diagnostics, p.call(ctx, http.MethodPut, p.since(panel{}), learner))
	if !failed || p.call(ctx, http.MethodGet, nil, learner) == nil {
		resp.Diagnostics.Append(resp.State.Set(ctx, p)...)
	}
}

func (panelResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var p panel
	resp.Diagnostics.Append(req.State.Get(ctx, &p)...)
	if err := p.call(ctx, http.MethodGet, nil, tristate.AfterRead(req, resp)); errors.Is(err, fakeapi.ErrNotFound) {
		resp.State.RemoveResource(ctx)
	} else if !provider.Report(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, p)...)
	}
}

func (panelResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var prior, p panel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &p)...)
	learner := tristate.AfterTrustedPatch(req, resp)
	if !provider.Report(&resp.Diagnostics, p.call(ctx, http.MethodPatch, p.since(prior), learner)) {
		resp.Diagnostics.Append(resp.State.Set(ctx, p)...)
		tristate.CheckUnset(ctx, req, resp)
	}
}
