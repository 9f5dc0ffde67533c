// Code generated from beneath6.go by go generate. DO NOT EDIT.

package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// beneath5 is the framework's server as the engine sees it. It gives the same
// answers in less time.
type beneath5 struct {
	tfprotov5.ProviderServer
	optional5
}

func newBeneath5(p provider.Provider) *beneath5 {
	stock := framework.NewProtocol5(p)()
	return &beneath5{ProviderServer: stock, optional5: newServer5(stock, nil).optional5}
}

func (s *beneath5) GetProviderSchema(
	ctx context.Context, req *tfprotov5.GetProviderSchemaRequest,
) (*tfprotov5.GetProviderSchemaResponse, error) {
	return s.ProviderServer.GetProviderSchema(quiet(ctx), req)
}

func (s *beneath5) ValidateResourceTypeConfig(
	ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest,
) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return s.ProviderServer.ValidateResourceTypeConfig(quiet(ctx), req)
}

func (s *beneath5) ValidateDataSourceConfig(
	ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest,
) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return s.ProviderServer.ValidateDataSourceConfig(quiet(ctx), req)
}

func (s *beneath5) UpgradeResourceState(
	ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.ProviderServer.UpgradeResourceState(quiet(ctx), req)
}

func (s *beneath5) ReadResource(
	ctx context.Context, req *tfprotov5.ReadResourceRequest,
) (*tfprotov5.ReadResourceResponse, error) {
	return s.ProviderServer.ReadResource(quiet(ctx), req)
}

func (s *beneath5) PlanResourceChange(
	ctx context.Context, req *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	return s.ProviderServer.PlanResourceChange(quiet(ctx), req)
}

func (s *beneath5) ApplyResourceChange(
	ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest,
) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.ProviderServer.ApplyResourceChange(quiet(ctx), req)
}

func (s *beneath5) ReadDataSource(
	ctx context.Context, req *tfprotov5.ReadDataSourceRequest,
) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.ProviderServer.ReadDataSource(quiet(ctx), req)
}
