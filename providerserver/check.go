package providerserver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
)

// Check returns the mistakes that p's schemas make with any package of this library,
// and those that the framework finds in them. It needs no Terraform, and does not
// configure the provider. Call it from a unit test.
//
// It looks at every attribute, also under a parent that is Computed or that no test
// configures. The detail of each diagnostic starts with the type, and names the
// attribute. A warning is for a declaration that may be right, and an error for one that
// cannot work. A correct provider gives neither.
//
// These mistakes also fail terraform validate, for a configuration that uses the type,
// with the summary "Invalid Schema Declaration" and the fix:
//
//   - A declaration stands inside another validator, such as stringvalidator.All or
//     ValueStringsAre. Put it directly into Validators: semequal.By on a collection
//     covers its strings.
//   - It does not fit its attribute, or names a key or path that does not exist.
//   - Its equiv rule has a bad option.
//   - It stands in the schema of the provider, an action, or a list or ephemeral resource.
//
// Check cannot see which server main.go uses. On the framework's own, a declaration fails
// validation too. Inside a nested attribute or block, it does so once that is configured.
func Check(ctx context.Context, p provider.Provider) (diags diag.Diagnostics) {
	c := checker{ctx: ctx, diags: &diags}
	c.within("provider", func() diag.Diagnostics {
		e := newEngine(p)
		c.served(e)
		c.unserved(e)
		resp, err := framework.NewProtocol6(p)().GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
		if err != nil {
			return diag.Diagnostics{diag.NewErrorDiagnostic("Invalid Schema", err.Error())}
		}
		found := diagnostics6(resp.Diagnostics)
		if !found.HasError() {
			found.Append(unmatched(ctx, e, resp.ResourceSchemas, resp.DataSourceSchemas)...)
		}
		return slices.Concat(e.misnamed, e.idle(), found)
	})
	return diags
}

// checker is one call of [Check].
type checker struct {
	ctx   context.Context
	diags *diag.Diagnostics
}

// within adds what check finds in one schema. The name keeps like mistakes in two
// types apart, of which Append would drop the second.
func (c checker) within(name string, check func() diag.Diagnostics) {
	var found diag.Diagnostics
	if site, panicked := panics.Catch(func() { found = check() }); panicked {
		found.AddError("Schema Panicked", fmt.Sprintf("Reading the schema panicked in %s.", site))
	}
	for _, d := range found {
		if detail := name + ": " + d.Detail(); d.Severity() == diag.SeverityError || d.Equal(noFastSets) {
			c.diags.AddError(d.Summary(), detail)
		} else {
			c.diags.AddWarning(d.Summary(), detail)
		}
	}
}

// served checks the schemas in which the server runs declarations.
func (c checker) served(e *engine) {
	e.list(c.ctx)
	resources := map[string]resource.Resource{}
	for _, factory := range e.provider.Resources(c.ctx) {
		r := factory()
		var metadata resource.MetadataResponse
		r.Metadata(c.ctx, resource.MetadataRequest{ProviderTypeName: c.providerName(e)}, &metadata)
		resources[metadata.TypeName] = r
	}
	for _, name := range slices.Sorted(maps.Keys(e.resources)) {
		c.within("resource "+name, func() diag.Diagnostics { return c.bound(e.resource(c.ctx, name), resources[name]) })
	}
	for _, name := range slices.Sorted(maps.Keys(e.dataSources)) {
		c.within("data source "+name, func() diag.Diagnostics { return c.bound(e.dataSource(c.ctx, name), nil) })
	}
}

func (c checker) providerName(e *engine) string {
	var metadata provider.MetadataResponse
	e.provider.Metadata(c.ctx, provider.MetadataRequest{}, &metadata)
	return metadata.TypeName
}

func (c checker) bound(b binding, r resource.Resource) diag.Diagnostics {
	return slices.Concat(b.mistakes, c.placed(b.root, b.root), c.unhooked(b.root, r))
}

// placed asks each declaration in a tree whether a server that has compiled served will
// run it. Terraform's validation asks only those under a configured parent.
func (c checker) placed(root, served *schematree.Node) (diags diag.Diagnostics) {
	ctx := hook.Mark(c.ctx, served)
	for n := range root.All() {
		for _, v := range n.Validators {
			if _, declares := hook.DeclarationOf(v); !declares {
				continue
			}
			switch v := v.(type) {
			case validator.String: // A declaration on an attribute is a validator of every type.
				var resp validator.StringResponse
				v.ValidateString(ctx, validator.StringRequest{Path: n.AnyPath()}, &resp)
				diags.Append(resp.Diagnostics...)
			case resource.ConfigValidator:
				var resp resource.ValidateConfigResponse
				v.ValidateResource(ctx, resource.ValidateConfigRequest{}, &resp)
				diags.Append(resp.Diagnostics...)
			case provider.ConfigValidator:
				var resp provider.ValidateConfigResponse
				v.ValidateProvider(ctx, provider.ValidateConfigRequest{}, &resp)
				diags.Append(resp.Diagnostics...)
			}
		}
	}
	return diags
}

// unhooked runs the checks of the packages that need no server.
func (c checker) unhooked(root *schematree.Node, r resource.Resource) (diags diag.Diagnostics) {
	if root.Raw == nil {
		root.ResolveTypes(c.ctx)
	}
	for n := range root.All() {
		for _, part := range n.Checkers(c.ctx) {
			diags.Append(part.CheckSchema(c.ctx, n)...)
		}
		diags.Append(wrapperfuncs.Invalid(c.ctx, n)...)
	}
	if own, ok := friend.Of[schematree.ResourceChecker](r); ok {
		diags.Append(own.CheckResource(c.ctx, r, root)...)
	}
	return diags
}
