package providertest

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// newServer serves p as the author's main.go does, with some calls of Declare added.
func (w *workspace) newServer(p provider.Provider, declared []provider.ConfigValidator) (*recorder, error) {
	serve := providerserver.NewProtocol6(withLines(p, slices.Concat(w.assumed, declared)))
	r := &recorder{subject: w.subject}
	if w.mux == nil {
		r.ProviderServer = serve()
		return r, nil
	}
	server, err := w.mux(serve)
	if r.ProviderServer = server; err != nil {
		return r, fmt.Errorf("the Mux has failed: %w", err)
	}
	return r, nil
}

// connect returns a server in this process that is configured as Terraform has last configured one.
func (x *explorer) connect(p provider.Provider, declared []provider.ConfigValidator) *rehearsal {
	// The variant under way finishes after an interrupt, and so do the reads that belong to it.
	r := &rehearsal{subject: x.subject, ctx: context.WithoutCancel(x.ctx), state: tfvalue.Null(x.subject.root.Raw)}
	r.server, r.err = x.newServer(p, declared)
	r.check("configuring the provider", call(r, r.server.ConfigureProvider, x.latest.configured).Diagnostics)
	return r
}

// rehearse is [explorer.connect] for a resource that never calls the API.
func (x *explorer) rehearse(declared ...provider.ConfigValidator) *rehearsal {
	holder := &api{}
	r := x.connect(standInProvider{x.provider, x.subject, holder}, declared)
	r.api = holder
	return r
}

// withLines returns p with more ConfigValidators. The framework finds a provider's optional methods by
// its type, so each that a command of the explorer can reach is passed on.
func withLines(p provider.Provider, lines []provider.ConfigValidator) provider.Provider {
	if len(lines) == 0 {
		return p
	}
	// An empty schema is not the same as none to mux, which compares them.
	if meta, ok := p.(provider.ProviderWithMetaSchema); ok {
		return declaringWithMeta{declaring{p, lines}, meta}
	}
	return declaring{p, lines}
}

type declaring struct {
	provider.Provider
	lines []provider.ConfigValidator
}

func (p declaring) ConfigValidators(ctx context.Context) []provider.ConfigValidator {
	if own, ok := p.Provider.(provider.ProviderWithConfigValidators); ok {
		return slices.Concat(own.ConfigValidators(ctx), p.lines)
	}
	return p.lines
}

func (p declaring) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	if own, ok := p.Provider.(provider.ProviderWithValidateConfig); ok {
		own.ValidateConfig(ctx, req, resp)
	}
}

func (p declaring) Functions(ctx context.Context) []func() function.Function {
	if own, ok := p.Provider.(provider.ProviderWithFunctions); ok {
		return own.Functions(ctx)
	}
	return nil
}

func (p declaring) EphemeralResources(ctx context.Context) []func() ephemeral.EphemeralResource {
	if own, ok := p.Provider.(provider.ProviderWithEphemeralResources); ok {
		return own.EphemeralResources(ctx)
	}
	return nil
}

type declaringWithMeta struct {
	declaring
	own provider.ProviderWithMetaSchema
}

func (p declaringWithMeta) MetaSchema(ctx context.Context, req provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	p.own.MetaSchema(ctx, req, resp)
}

// A muxFunc is an Exploration's Mux.
type muxFunc = func(framework func() tfprotov6.ProviderServer) (tfprotov6.ProviderServer, error)
