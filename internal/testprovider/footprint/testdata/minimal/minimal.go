// Package minimal is a provider with one resource of one attribute. It is built, and never run.
package minimal

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// New returns the provider, whose attribute has these validators.
func New(validators ...validator.String) func() provider.Provider {
	return func() provider.Provider { return oneResource{user: user{validators: validators}} }
}

type oneResource struct {
	provider.Provider
	user user
}

func (p oneResource) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.user }}
}

type user struct {
	resource.Resource
	validators []validator.String
}

func (u user) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"email": schema.StringAttribute{Required: true, Validators: u.validators},
	}
}
