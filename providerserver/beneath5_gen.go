// Code generated from beneath6.go by go generate. DO NOT EDIT.

package providerserver

import (
	"context"

	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
)

// beneath5 is the framework's server as the engine sees it. It gives the same answers in
// less time: it writes no logs that nobody reads, and serves declared sets in linear time.
type beneath5 struct {
	tfprotov5.ProviderServer
	optional5
	routes *routes[tfprotov5.ProviderServer]
}

func newBeneath5(e *engine) *beneath5 {
	routes := newRoutes(e, framework.NewProtocol5)
	return &beneath5{ProviderServer: routes.first, optional5: newServer5(routes.first, e).optional5, routes: routes}
}

// StopProvider reaches every server, since each cancels only its own requests.
func (s *beneath5) StopProvider(
	ctx context.Context, req *tfprotov5.StopProviderRequest,
) (*tfprotov5.StopProviderResponse, error) {
	for _, second := range s.routes.started() {
		_, _ = second.server.StopProvider(ctx, req) // The framework's never fails.
	}
	return s.ProviderServer.StopProvider(ctx, req)
}

func (s *beneath5) GetProviderSchema(
	ctx context.Context, in *tfprotov5.GetProviderSchemaRequest,
) (*tfprotov5.GetProviderSchemaResponse, error) {
	return s.ProviderServer.GetProviderSchema(quiet(ctx), in)
}

func (s *beneath5) UpgradeResourceState(
	ctx context.Context, in *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.ProviderServer.UpgradeResourceState(quiet(ctx), in)
}

func (s *beneath5) ValidateResourceTypeConfig(
	ctx context.Context, in *tfprotov5.ValidateResourceTypeConfigRequest,
) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{Config: from5(in.Config)})
	if x == nil {
		return server.ValidateResourceTypeConfig(ctx, in)
	}
	req := *in
	req.Config = to5(x.Config)
	return server.ValidateResourceTypeConfig(ctx, &req)
}

func (s *beneath5) ValidateDataSourceConfig(
	ctx context.Context, in *tfprotov5.ValidateDataSourceConfigRequest,
) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	ctx, server, x := s.routes.dataSource(ctx, in.TypeName, linear.Objects{Config: from5(in.Config)})
	if x == nil {
		return server.ValidateDataSourceConfig(ctx, in)
	}
	req := *in
	req.Config = to5(x.Config)
	return server.ValidateDataSourceConfig(ctx, &req)
}

func (s *beneath5) ReadResource(
	ctx context.Context, in *tfprotov5.ReadResourceRequest,
) (*tfprotov5.ReadResourceResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{Prior: from5(in.CurrentState)})
	if x == nil {
		return server.ReadResource(ctx, in)
	}
	req := *in
	req.CurrentState = to5(x.Prior)
	resp, err := server.ReadResource(ctx, &req)
	if err == nil {
		finish5(x, &resp.NewState, &resp.Diagnostics)
	}
	return resp, err
}

func (s *beneath5) PlanResourceChange(
	ctx context.Context, in *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{
		Config: from5(in.Config), Prior: from5(in.PriorState), Proposed: from5(in.ProposedNewState),
	})
	if x == nil {
		return server.PlanResourceChange(ctx, in)
	}
	req := *in
	req.Config, req.PriorState, req.ProposedNewState = to5(x.Config), to5(x.Prior), to5(x.Proposed)
	resp, err := server.PlanResourceChange(ctx, &req)
	if err == nil {
		finish5(x, &resp.PlannedState, &resp.Diagnostics)
		resp.RequiresReplace = append(resp.RequiresReplace, x.Replace...)
	}
	return resp, err
}

func (s *beneath5) ApplyResourceChange(
	ctx context.Context, in *tfprotov5.ApplyResourceChangeRequest,
) (*tfprotov5.ApplyResourceChangeResponse, error) {
	ctx, server, x := s.routes.resource(ctx, in.TypeName, linear.Objects{
		Config: from5(in.Config), Prior: from5(in.PriorState), Planned: from5(in.PlannedState),
	})
	if x == nil {
		return server.ApplyResourceChange(ctx, in)
	}
	req := *in
	req.Config, req.PriorState, req.PlannedState = to5(x.Config), to5(x.Prior), to5(x.Planned)
	resp, err := server.ApplyResourceChange(ctx, &req)
	if err == nil {
		finish5(x, &resp.NewState, &resp.Diagnostics)
	}
	return resp, err
}

func (s *beneath5) ReadDataSource(
	ctx context.Context, in *tfprotov5.ReadDataSourceRequest,
) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, server, x := s.routes.dataSource(ctx, in.TypeName, linear.Objects{Config: from5(in.Config)})
	if x == nil {
		return server.ReadDataSource(ctx, in)
	}
	req := *in
	req.Config = to5(x.Config)
	resp, err := server.ReadDataSource(ctx, &req)
	if err == nil {
		finish5(x, &resp.State, &resp.Diagnostics)
	}
	return resp, err
}

func finish5(x *linear.Exchange, state **tfprotov5.DynamicValue, diags *[]*tfprotov5.Diagnostic) {
	whole, more := x.Finish(from5(*state))
	*state, *diags = to5(whole), append5(*diags, more)
}
