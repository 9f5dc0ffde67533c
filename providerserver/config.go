package providerserver

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// providerConfig is the provider's configuration, decoded when a rule first asks for it.
type providerConfig struct {
	wire *tfprotov6.DynamicValue

	decoding sync.Once
	types    map[string]attr.Type
	value    tftypes.Value
}

func (v view) Config(ctx context.Context) (map[string]attr.Type, tftypes.Value) {
	v.engine.mu.Lock()
	c := v.engine.config
	v.engine.mu.Unlock()
	c.decoding.Do(func() {
		var resp provider.SchemaResponse
		v.engine.provider.Schema(ctx, provider.SchemaRequest{}, &resp)
		typ := resp.Schema.Type()
		if object, ok := typ.(attr.TypeWithAttributeTypes); ok {
			c.types = object.AttributeTypes()
		}
		if c.value = hook.Received(typ.TerraformType(ctx), c.wire).Get(); c.wire == nil {
			c.value = tfvalue.Unknown(c.value.Type())
		}
	})
	return c.types, c.value
}

func (v view) Settings(ctx context.Context) *schematree.Node {
	var resp provider.SchemaResponse
	v.engine.provider.Schema(ctx, provider.SchemaRequest{}, &resp)
	return schematree.Of(ctx, resp.Schema)
}

func (v view) Data(dataSource bool) (any, bool) {
	if host := v.engine.host; host != nil && !host.Deferring() {
		return host.Data(dataSource), true
	}
	return nil, false
}
