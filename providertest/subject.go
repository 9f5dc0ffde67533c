package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// subject is the resource type under test.
type subject struct {
	providerName, typeName string
	factory                func() resource.Resource
	// index is the factory's place in the provider's Resources.
	index int
	root  *schematree.Node
	// providerRoot is the provider's own schema.
	providerRoot *schematree.Node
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
			root := cmp.Or(servedTree(ctx, p, typeName), schematree.Of(ctx, resp.Schema))
			var own provider.SchemaResponse
			p.Schema(ctx, provider.SchemaRequest{}, &own)
			return subject{about.TypeName, typeName, factory, i, root, schematree.Of(ctx, own.Schema)}, nil
		}
	}
	return subject{}, fmt.Errorf("the provider %q has no resource type %q", about.TypeName, typeName)
}

// servedTree returns a resource's tree with what the provider's calls of Declare put into it, or nil. A
// proposal must allow for those. Only the server can place them, and it shows the result to each feature.
func servedTree(ctx context.Context, p provider.Provider, typeName string) *schematree.Node {
	if _, declares := p.(provider.ProviderWithConfigValidators); !declares {
		return nil
	}
	seen := &onlooker{}
	feature := &hook.Feature{Start: func(hook.Provider) hook.Plugin { return seen }}
	p = withLines(p, []provider.ConfigValidator{hook.DeclareOnProvider(hook.Declaration{Feature: feature})})
	panics.Catch(func() { // The first row or command meets the same panic, and reports it.
		_, _ = providerserver.NewProtocol6(p)().ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: typeName})
	})
	return seen.root
}

// An onlooker is a feature that only notes the tree to which it is bound.
type onlooker struct{ root *schematree.Node }

func (o *onlooker) Bind(_ context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	if !schema.OnTrial {
		o.root = schema.Root
	}
	return hook.Hooks{}, nil
}

func (*onlooker) Reset() {}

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

// settings returns what a request has given the provider. There are none if it is nil.
func (s subject) settings(configured *tfprotov6.ConfigureProviderRequest) explain.Settings {
	if configured == nil {
		return nil
	}
	return func() (*schematree.Node, tftypes.Value) {
		return s.providerRoot, hook.Received(s.providerRoot.Raw, configured.Config).Get()
	}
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
