package simulator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Terraform runs commands on the main.tf and terraform.tfstate in a directory.
type Terraform struct {
	Dir string
	// Provider and Server make a provider and its server anew for each command, so that
	// nothing is remembered from a plan to its apply.
	Provider func() provider.Provider
	Server   func(provider.Provider) func() tfprotov6.ProviderServer
}

// Messages are a command's diagnostics, each "address: summary: detail" or the last two alone.
type Messages struct{ Errors, Warnings []string }

// A command is one run of Terraform.
type command struct {
	Messages
	ctx context.Context
	// servers has one for each alias. aliases says which a resource has, and one that has left the configuration has none.
	servers map[string]tfprotov6.ProviderServer
	aliases map[name]string
	// types has the provider's resources by name, and roots their schemas once they are needed.
	types map[string]resource.Resource
	roots map[string]versioned
	state *state
}

type versioned struct {
	root    *schematree.Node
	version int64
}

func (tf Terraform) statePath() string { return filepath.Join(tf.Dir, "terraform.tfstate") }

func (tf Terraform) config() (config, error) {
	source, err := os.ReadFile(filepath.Join(tf.Dir, "main.tf"))
	if err != nil {
		return config{}, err
	}
	return parse(source)
}

// start starts a provider for each of its blocks, and configures it if asked to.
func (tf Terraform) start(ctx context.Context, cfg config, configure bool) *command {
	c := &command{
		ctx: ctx, servers: map[string]tfprotov6.ProviderServer{}, aliases: map[name]string{},
		types: map[string]resource.Resource{}, roots: map[string]versioned{},
	}
	for _, b := range cfg.blocks {
		c.aliases[b.name] = b.alias
	}
	p := tf.Provider()
	var own provider.MetadataResponse
	p.Metadata(ctx, provider.MetadataRequest{}, &own)
	for _, create := range p.Resources(ctx) {
		r, metadata := create(), resource.MetadataResponse{}
		r.Metadata(ctx, resource.MetadataRequest{ProviderTypeName: own.TypeName}, &metadata)
		c.types[metadata.TypeName] = r
	}
	var declared provider.SchemaResponse
	p.Schema(ctx, provider.SchemaRequest{}, &declared)
	for alias, settings := range cfg.providers {
		server := tf.Server(tf.Provider())()
		c.servers[alias] = server
		schemas := must(server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
		if c.heard(schemas.Diagnostics) && configure {
			c.configure(server, schematree.Of(ctx, declared.Schema), settings)
		}
	}
	return c
}

func (c *command) configure(server tfprotov6.ProviderServer, root *schematree.Node, settings hcl.Body) {
	v, diags := hcldec.Decode(settings, specOf(root), &hcl.EvalContext{Functions: functions})
	if diags.HasErrors() {
		panic(fmt.Sprintf("the simulator cannot read a provider block: %v", diags))
	}
	config := &tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(v, ctyType(root.Raw)))}
	validated := must(server.ValidateProviderConfig(c.ctx, &tfprotov6.ValidateProviderConfigRequest{Config: config}))
	if c.heard(validated.Diagnostics) {
		configured := must(server.ConfigureProvider(c.ctx, &tfprotov6.ConfigureProviderRequest{Config: config}))
		c.heard(configured.Diagnostics)
	}
}

// heard records diagnostics that concern no resource, and reports whether none is an error.
func (c *command) heard(diagnostics []*tfprotov6.Diagnostic) bool {
	return c.passed("", report(diagnostics, func(message string) { c.Warnings = append(c.Warnings, message) }))
}

// passed records each error in err, and reports whether there was none.
func (c *command) passed(about string, err error) bool {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, part := range joined.Unwrap() {
			c.passed(about, part)
		}
	} else if err != nil {
		c.Errors = append(c.Errors, strings.TrimPrefix(about+": "+err.Error(), ": "))
	}
	return err == nil
}

func (c *command) failed() bool { return len(c.Errors) > 0 }

// resource returns the means to call the provider about one instance.
func (c *command) resource(at address) Resource {
	if c.types[at.typ] == nil {
		panic(fmt.Sprintf("the provider has no resource type %s", at.typ))
	}
	if _, identified := c.types[at.typ].(resource.ResourceWithIdentity); identified {
		panic(fmt.Sprintf("the simulator knows no identity, and %s has one", at.typ))
	}
	if _, compiled := c.roots[at.typ]; !compiled {
		var resp resource.SchemaResponse
		c.types[at.typ].Schema(c.ctx, resource.SchemaRequest{}, &resp)
		c.roots[at.typ] = versioned{schematree.Of(c.ctx, resp.Schema), resp.Schema.Version}
	}
	warn := func(message string) { c.Warnings = append(c.Warnings, at.String()+": "+message) }
	server := func() tfprotov6.ProviderServer { return c.servers[c.aliases[at.name]] }
	return NewResource(at.typ, c.roots[at.typ].root, server, warn)
}

// stored returns an object that this command, or the plan that it applies, has put into state.
func (c *command) stored(r Resource, at address) Object {
	found, exists := c.state.records[at]
	if !exists {
		return r.Absent()
	}
	return Object{must(ctyjson.Unmarshal(found.Attributes, r.Type)), found.Private}
}

func (c *command) store(r Resource, at address, o Object, status string) {
	if o.Value.IsNull() {
		c.state.remove(at)
		return
	}
	c.state.put(at, record{
		Status: status, Version: c.roots[at.typ].version, Attributes: must(ctyjson.Marshal(o.Value, r.Type)), Private: o.Private,
	})
}

// walk gives each instance in the configuration to visit, which returns the value that references
// to it see. As in Terraform, an error stops only what depends on it.
func (c *command) walk(blocks []*block, visit func(*block, instance) (cty.Value, error)) {
	values := map[*block]cty.Value{}
	for _, b := range blocks {
		scope, ready := b.scope(values)
		if !ready {
			continue
		}
		if b.typ == local {
			v, diags := b.value.Value(scope)
			if c.passed(b.String(), asError(diags)) {
				values[b] = v
			}
			continue
		}
		instances, err := b.instances(scope)
		whole := c.passed(b.String(), err)
		var parts []cty.Value
		for _, in := range instances {
			v, err := visit(b, in)
			whole = c.passed(in.String(), err) && whole
			parts = append(parts, v)
		}
		if whole {
			values[b] = b.gather(instances, parts)
		}
	}
}

// Validate validates each resource once, with every other resource unknown.
func (tf Terraform) Validate(ctx context.Context) (Messages, error) {
	cfg, err := tf.config()
	if err != nil {
		return Messages{}, err
	}
	c, values := tf.start(ctx, cfg, false), map[*block]cty.Value{}
	if c.failed() {
		return c.Messages, nil
	}
	for _, b := range cfg.blocks {
		scope, ready := b.scope(values)
		if !ready {
			return c.Messages, fmt.Errorf("%s is part of a cycle", b)
		}
		if b.typ == local {
			v, diags := b.value.Value(scope)
			values[b], err = v, errors.Join(err, asError(diags))
			continue
		}
		r := c.resource(address{name: b.name})
		values[b] = cty.UnknownVal(r.Type)
		if b.count != nil || b.forEach != nil {
			values[b] = cty.DynamicVal
		}
		config, invalid := b.evaluate(r.Root, b.instance(scope, nil, cty.DynamicVal, cty.DynamicVal).scope)
		if err = errors.Join(err, invalid); invalid == nil {
			c.passed(b.String(), r.Validate(ctx, config))
		}
	}
	return c.Messages, err
}
