package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// beneath6 is the framework's server as the engine sees it. It gives the same
// answers in less time.
type beneath6 struct {
	tfprotov6.ProviderServer
	optional6
}

func newBeneath6(p provider.Provider) *beneath6 {
	stock := framework.NewProtocol6(p)()
	return &beneath6{ProviderServer: stock, optional6: newServer6(stock, nil).optional6}
}

func (s *beneath6) GetProviderSchema(
	ctx context.Context, req *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	return s.ProviderServer.GetProviderSchema(quiet(ctx), req)
}

func (s *beneath6) ValidateResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return s.ProviderServer.ValidateResourceConfig(quiet(ctx), req)
}

func (s *beneath6) ValidateDataResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest,
) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return s.ProviderServer.ValidateDataResourceConfig(quiet(ctx), req)
}

func (s *beneath6) UpgradeResourceState(
	ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return s.ProviderServer.UpgradeResourceState(quiet(ctx), req)
}

func (s *beneath6) ReadResource(
	ctx context.Context, req *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	return s.ProviderServer.ReadResource(quiet(ctx), req)
}

func (s *beneath6) PlanResourceChange(
	ctx context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	return s.ProviderServer.PlanResourceChange(quiet(ctx), req)
}

func (s *beneath6) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return s.ProviderServer.ApplyResourceChange(quiet(ctx), req)
}

func (s *beneath6) ReadDataSource(
	ctx context.Context, req *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	return s.ProviderServer.ReadDataSource(quiet(ctx), req)
}
