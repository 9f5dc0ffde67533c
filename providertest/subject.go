package providertest

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// subject is the resource type under test.
type subject struct {
	providerName, typeName string
	factory                func() resource.Resource
	// index is the factory's place in the provider's Resources.
	index int
	root  *schematree.Node
}

func findSubject(ctx context.Context, p provider.Provider, typeName string) (subject, error) {
	if p == nil {
		return subject{}, errors.New("the Provider is nil")
	}
	var about provider.MetadataResponse
	p.Metadata(ctx, provider.MetadataRequest{}, &about)
	for i, factory := range p.Resources(ctx) {
		r, metadata, resp := factory(), resource.MetadataResponse{}, resource.SchemaResponse{}
		r.Metadata(ctx, resource.MetadataRequest{ProviderTypeName: about.TypeName}, &metadata)
		if metadata.TypeName == typeName {
			r.Schema(ctx, resource.SchemaRequest{}, &resp)
			return subject{about.TypeName, typeName, factory, i, schematree.Of(ctx, resp.Schema)}, nil
		}
	}
	return subject{}, fmt.Errorf("the provider %q has no resource type %q", about.TypeName, typeName)
}

// decode returns an object of the resource as Terraform would read it, or null for none.
func (s subject) decode(wire *tfprotov6.DynamicValue) tftypes.Value {
	if wire != nil {
		if value, err := wire.Unmarshal(s.root.Raw); err == nil {
			value, _ = tfvalue.Composed(value)
			return value
		}
	}
	return tfvalue.Null(s.root.Raw)
}

// failure returns the errors among diags, or nil.
func failure(diags []*tfprotov6.Diagnostic) error {
	var errs []error
	for _, d := range diags {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			errs = append(errs, fmt.Errorf("%s: %s", d.Summary, d.Detail))
		}
	}
	return errors.Join(errs...)
}
