package linear

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

// servedDataSource is the author's data source, as the second server sees it.
type servedDataSource struct {
	own datasource.DataSource
	*Type
}

func (d servedDataSource) Metadata(
	ctx context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse,
) {
	d.own.Metadata(ctx, req, resp)
}

// Schema has the stand-in in place of the taken attributes.
func (d servedDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.framework.Schema.(schema.Schema)
}

// Configure passes on the first server's data, since the second never configures the provider.
func (d servedDataSource) Configure(
	ctx context.Context, req datasource.ConfigureRequest, resp *datasource.ConfigureResponse,
) {
	if own, ok := d.own.(datasource.DataSourceWithConfigure); ok {
		req.ProviderData = d.host.sourceData.Interface()
		own.Configure(ctx, req, resp)
	}
}

// ValidateConfig also runs the ConfigValidators, which the framework would give the reduced configuration.
func (d servedDataSource) ValidateConfig(
	ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse,
) {
	req.Config = exchangeOf(ctx).config(req.Config)
	run := func(validate func(context.Context, datasource.ValidateConfigRequest, *datasource.ValidateConfigResponse)) {
		var found datasource.ValidateConfigResponse
		validate(ctx, req, &found)
		resp.Diagnostics.Append(found.Diagnostics...)
	}
	if own, ok := d.own.(datasource.DataSourceWithConfigValidators); ok {
		for _, v := range own.ConfigValidators(ctx) {
			run(v.ValidateDataSource)
		}
	}
	if own, ok := d.own.(datasource.DataSourceWithValidateConfig); ok {
		run(own.ValidateConfig)
	}
}

// Read starts the state as a copy of the whole configuration, as the framework does.
func (d servedDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	x := exchangeOf(ctx)
	req.Config = x.config(req.Config)
	resp.State.Schema, resp.State.Raw = req.Config.Schema, req.Config.Raw.Copy()
	d.own.Read(ctx, req, resp)
	x.store(ctx, &resp.State, x.configured, &resp.Diagnostics)
}
