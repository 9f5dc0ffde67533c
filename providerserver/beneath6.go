package providerserver

import (
	"context"

	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
)

// beneath6 is the framework's server as the engine sees it. It gives the same answers in
// less time: it writes no logs that nobody reads, and serves declared sets in linear time.
type beneath6 struct {
	tfprotov6.ProviderServer
	optional6
	routes *routes[tfprotov6.ProviderServer]
}

func newBeneath6(e *engine) *beneath6 {
	routes := newRoutes(e, framework.NewProtocol6)
	return &beneath6{ProviderServer: routes.first, optional6: newServer6(routes.first, e).optional6, routes: routes}
}

// StopProvider reaches every server, since each cancels only its own requests.
func (s *beneath6) StopProvider(
	ctx context.Context, req *tfprotov6.StopProviderRequest,
) (*tfprotov6.StopProviderResponse, error) {
	for _, second := range s.routes.started() {
		_, _ = second.server.StopProvider(ctx, req) // The framework's never fails.
	}
	return s.ProviderServer.StopProvider(ctx, req)
}

func (s *beneath6) GetProviderSchema(
	ctx context.Context, in *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	return s.ProviderServer.GetProviderSchema(quiet(ctx), in)
}

func (s *beneath6) UpgradeResourceState(
	ctx context.Context, in *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return s.ProviderServer.UpgradeResourceState(quiet(ctx), in)
}

func (s *beneath6) ValidateResourceConfig(
	ctx context.Context, in *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{Config: from6(in.Config)})
	if x == nil {
		return server.ValidateResourceConfig(ctx, in)
	}
	req := *in
	req.Config = to6(x.Config)
	return server.ValidateResourceConfig(ctx, &req)
}

func (s *beneath6) ValidateDataResourceConfig(
	ctx context.Context, in *tfprotov6.ValidateDataResourceConfigRequest,
) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	ctx, server, x := s.routes.dataSource(ctx, in.TypeName, linear.Objects{Config: from6(in.Config)})
	if x == nil {
		return server.ValidateDataResourceConfig(ctx, in)
	}
	req := *in
	req.Config = to6(x.Config)
	return server.ValidateDataResourceConfig(ctx, &req)
}

func (s *beneath6) ReadResource(
	ctx context.Context, in *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{Prior: from6(in.CurrentState)})
	if x == nil {
		return server.ReadResource(ctx, in)
	}
	req := *in
	req.CurrentState = to6(x.Prior)
	resp, err := server.ReadResource(ctx, &req)
	if err == nil {
		finish6(x, &resp.NewState, &resp.Diagnostics)
	}
	return resp, err
}

func (s *beneath6) PlanResourceChange(
	ctx context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{
		Config: from6(in.Config), Prior: from6(in.PriorState), Proposed: from6(in.ProposedNewState),
	})
	if x == nil {
		return server.PlanResourceChange(ctx, in)
	}
	req := *in
	req.Config, req.PriorState, req.ProposedNewState = to6(x.Config), to6(x.Prior), to6(x.Proposed)
	resp, err := server.PlanResourceChange(ctx, &req)
	if err == nil {
		finish6(x, &resp.PlannedState, &resp.Diagnostics)
		resp.RequiresReplace = append(resp.RequiresReplace, x.Replace...)
	}
	return resp, err
}

func (s *beneath6) ApplyResourceChange(
	ctx context.Context, in *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{
		Config: from6(in.Config), Prior: from6(in.PriorState), Planned: from6(in.PlannedState),
	})
	if x == nil {
		return server.ApplyResourceChange(ctx, in)
	}
	req := *in
	req.Config, req.PriorState, req.PlannedState = to6(x.Config), to6(x.Prior), to6(x.Planned)
	resp, err := server.ApplyResourceChange(ctx, &req)
	if err == nil {
		finish6(x, &resp.NewState, &resp.Diagnostics)
	}
	return resp, err
}

func (s *beneath6) ReadDataSource(
	ctx context.Context, in *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	ctx, server, x := s.routes.dataSource(ctx, in.TypeName, linear.Objects{Config: from6(in.Config)})
	if x == nil {
		return server.ReadDataSource(ctx, in)
	}
	req := *in
	req.Config = to6(x.Config)
	resp, err := server.ReadDataSource(ctx, &req)
	if err == nil {
		finish6(x, &resp.State, &resp.Diagnostics)
	}
	return resp, err
}

func finish6(x *linear.Exchange, state **tfprotov6.DynamicValue, diags *[]*tfprotov6.Diagnostic) {
	whole, more := x.Finish(from6(*state))
	*state, *diags = to6(whole), append6(*diags, more)
}
