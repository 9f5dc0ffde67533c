package supply

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A setting is a source that reads only the provider.
type setting interface {
	Source
	// read returns the value for n, given the provider's configuration.
	read(ctx context.Context, r *resource, n *node, config tftypes.Value) (tftypes.Value, error)
}

// ErrUnconfigured continues a sentence about a declaration. Only a test plans before it configures the provider.
var ErrUnconfigured = errors.New("needs the provider to be configured first")

// valueOf returns the provider's value for a, which is unknown if there is an error.
func (r *resource) valueOf(ctx context.Context, a *attribute) (tftypes.Value, error) {
	_, config := r.provider.Config(ctx)
	if !config.IsKnown() {
		return tfvalue.Unknown(a.Raw), ErrUnconfigured
	}
	return a.setting.read(ctx, r, a.node, config)
}

// FromProvider is the provider's attribute with a name. Dots lead into objects.
func FromProvider(name string) Source { return configured(strings.Split(name, ".")) }

// configured is the way to an attribute of the provider.
type configured []string

func (names configured) bind(ctx context.Context, r *resource, a *attribute) error {
	found := r.provider.Settings(ctx)
	for _, name := range names {
		if found.Attribute(name) == nil {
			return refusal("names %q, which the provider's schema does not have. %s", name, choices(found))
		}
		found = found.Attribute(name)
	}
	switch {
	case !found.Raw.Equal(a.Raw) && !a.Raw.Is(tfvalue.DynamicType):
		return fmt.Errorf("has the type %s, and the provider's attribute has %s. "+
			"Give both one type, or convert it with computed.FromProviderData", a.Type, found.Type)
	case found.Secret() && !hidden(a.node):
		return refusal("would print a Sensitive setting of the provider in the plan. Set Sensitive: true here too")
	}
	a.setting = names
	return nil
}

func choices(object *node) string {
	if len(object.Attributes) == 0 {
		return "Use computed.FromProviderData for a value that no attribute of it holds"
	}
	names := make([]string, len(object.Attributes))
	for i, attribute := range object.Attributes {
		names[i] = attribute.Name
	}
	return "Choose from: " + strings.Join(names, ", ")
}

func (names configured) read(_ context.Context, _ *resource, _ *node, v tftypes.Value) (tftypes.Value, error) {
	for _, name := range names {
		v = tfvalue.Child(v, name)
	}
	return asTerraformHolds(v), nil
}

// FromProviderData is what pick makes of the data that the provider's Configure has made.
func FromProviderData[D any, V attr.Value](pick func(D) V) Source { return picker[D, V](pick) }

// picker is the func of FromProviderData.
type picker[D any, V attr.Value] func(D) V

func (pick picker[D, V]) bind(ctx context.Context, _ *resource, a *attribute) error {
	if pick == nil {
		return refusal("has no func. Give it one that returns the value")
	}
	a.setting = pick
	return checkResult(ctx, *new(V), a.node)
}

func (pick picker[D, V]) read(ctx context.Context, r *resource, n *node, config tftypes.Value) (tftypes.Value, error) {
	given, told := r.provider.Data(r.dataSource)
	// Many providers make no client until all their settings are known.
	if !told || (given == nil && !config.IsFullyKnown()) {
		return tfvalue.Unknown(n.Raw), nil
	}
	data, ok := given.(D)
	if !ok {
		field := map[bool]string{false: "ResourceData", true: "DataSourceData"}[r.dataSource]
		return tfvalue.Unknown(n.Raw), fmt.Errorf("has a func that takes %s, but the provider's Configure has set "+
			"%s to %T. Give both one type", reflect.TypeFor[D](), field, given)
	}
	return resultOf(ctx, n, func() attr.Value { return pick(data) })
}
