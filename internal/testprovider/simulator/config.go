package simulator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

var functions = map[string]function.Function{
	"compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc, "format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "jsondecode": stdlib.JSONDecodeFunc,
	"jsonencode": stdlib.JSONEncodeFunc, "lower": stdlib.LowerFunc, "merge": stdlib.MergeFunc, "range": stdlib.RangeFunc,
	"trim": stdlib.TrimFunc, "lookup": stdlib.LookupFunc, "split": stdlib.SplitFunc, "upper": stdlib.UpperFunc,
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
}

// A name is that of a resource, or with the type "local" of a local value.
type name struct{ typ, label string }

const local = "local"

func (n name) String() string { return n.typ + "." + n.label }

// A block is a resource or a local value in the configuration.
type block struct {
	name
	// needs has the blocks that it refers to.
	needs []*block

	// value is a local's expression. The other fields are a resource's.
	value          hcl.Expression
	body           hcl.Body
	count, forEach *hcl.Attribute
	ignored        []string
	alias          string
}

// A config is a root module.
type config struct {
	// blocks has each block after those that it needs.
	blocks []*block
	// providers has the inside of each provider block by its alias. It can refer to nothing.
	providers map[string]hcl.Body
	// imports has the id to import for an address.
	imports map[string]string
}

func parse(source []byte) (config, error) {
	file, diags := hclsyntax.ParseConfig(source, "main.tf", hcl.InitialPos)
	if diags.HasErrors() {
		return config{}, diags
	}
	c := config{providers: map[string]hcl.Body{"": hcl.EmptyBody()}, imports: map[string]string{}}
	byName, syntax := map[name]*block{}, map[*block]hclsyntax.Node{}
	for _, top := range file.Body.(*hclsyntax.Body).Blocks {
		switch top.Type {
		case "terraform":
		case "provider":
			meta, body, _ := top.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "alias"}}})
			c.providers[strings.Trim(argument(source, meta, "alias"), `"`)] = body
		case "resource":
			b, err := parseResource(source, top)
			if err != nil {
				return c, err
			}
			c.blocks, byName[b.name], syntax[b] = append(c.blocks, b), b, top.Body
		case "locals":
			for label, attribute := range top.Body.Attributes {
				b := &block{name: name{local, label}, value: attribute.Expr}
				c.blocks, byName[b.name], syntax[b] = append(c.blocks, b), b, attribute
			}
		case "import":
			id, diags := top.Body.Attributes["id"].Expr.Value(nil)
			if diags.HasErrors() {
				return c, diags
			}
			c.imports[textOf(source, top.Body.Attributes["to"].Expr)] = id.AsString()
		default:
			return c, fmt.Errorf("the simulator knows no %s block", top.Type)
		}
	}
	if len(byName) < len(c.blocks) {
		return c, fmt.Errorf("the configuration has %d blocks, but only %d names", len(c.blocks), len(byName))
	}
	for _, b := range c.blocks {
		b.needs = referred(syntax[b], byName)
	}
	c.blocks = inOrder(c.blocks)
	return c, nil
}

func textOf(source []byte, e hcl.Expression) string { return string(e.Range().SliceBytes(source)) }

// argument returns the text of an argument, or nothing if it is not set.
func argument(source []byte, content *hcl.BodyContent, name string) string {
	if content.Attributes[name] == nil {
		return ""
	}
	return textOf(source, content.Attributes[name].Expr)
}

func parseResource(source []byte, top *hclsyntax.Block) (*block, error) {
	meta, body, diags := top.Body.PartialContent(&hcl.BodySchema{
		Attributes: []hcl.AttributeSchema{{Name: "count"}, {Name: "for_each"}, {Name: "depends_on"}, {Name: "provider"}},
		Blocks:     []hcl.BlockHeaderSchema{{Type: "lifecycle"}},
	})
	b := &block{
		name: name{top.Labels[0], top.Labels[1]}, body: body,
		count: meta.Attributes["count"], forEach: meta.Attributes["for_each"],
	}
	_, b.alias, _ = strings.Cut(argument(source, meta, "provider"), ".")
	for _, lifecycle := range meta.Blocks {
		content, more := lifecycle.Body.Content(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "ignore_changes"}}})
		diags = append(diags, more...)
		for _, ignoreChanges := range content.Attributes {
			addresses := []hcl.Expression{ignoreChanges.Expr}
			if hcl.ExprAsKeyword(ignoreChanges.Expr) != IgnoreAll {
				addresses, more = hcl.ExprList(ignoreChanges.Expr)
				diags = append(diags, more...)
			}
			for _, address := range addresses {
				b.ignored = append(b.ignored, textOf(source, address))
			}
		}
	}
	return b, asError(diags)
}

func asError(diags hcl.Diagnostics) error {
	if diags.HasErrors() {
		return diags
	}
	return nil
}

// referred returns the blocks that the expressions in a piece of syntax name.
func referred(syntax hclsyntax.Node, byName map[name]*block) (found []*block) {
	_ = hclsyntax.VisitAll(syntax, func(n hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := n.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) > 1 {
			label, _ := reference.Traversal[1].(hcl.TraverseAttr)
			if b := byName[name{reference.Traversal.RootName(), label.Name}]; b != nil {
				found = append(found, b)
			}
		}
		return nil
	})
	slices.SortFunc(found, func(a, b *block) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(found)
}

// inOrder puts each block after those that it needs. A cycle shows later, as a name without a value.
func inOrder(blocks []*block) (ordered []*block) {
	seen := map[*block]bool{}
	var visit func([]*block)
	visit = func(blocks []*block) {
		for _, b := range blocks {
			if !seen[b] {
				seen[b] = true
				visit(b.needs)
				ordered = append(ordered, b)
			}
		}
	}
	visit(blocks)
	return ordered
}

// scope returns what the block's expressions can see, and false if something that it needs has failed.
func (b *block) scope(values map[*block]cty.Value) (*hcl.EvalContext, bool) {
	byType := map[string]map[string]cty.Value{}
	for _, needed := range b.needs {
		v, evaluated := values[needed]
		if !evaluated {
			return nil, false
		}
		if byType[needed.typ] == nil {
			byType[needed.typ] = map[string]cty.Value{}
		}
		byType[needed.typ][needed.label] = v
	}
	scope := &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{}}
	for typ, byLabel := range byType {
		scope.Variables[typ] = cty.ObjectVal(byLabel)
	}
	return scope, true
}

// An instance is one of a resource's objects.
type instance struct {
	address
	scope *hcl.EvalContext
}

// instance returns the one with a key, in whose scope count or each has these attributes.
func (b *block) instance(scope *hcl.EvalContext, key any, ctyKey, value cty.Value) instance {
	inner := scope.NewChild()
	inner.Variables = map[string]cty.Value{
		"count": cty.ObjectVal(map[string]cty.Value{"index": ctyKey}),
		"each":  cty.ObjectVal(map[string]cty.Value{"key": ctyKey, "value": value}),
	}
	return instance{address{b.name, key}, inner}
}

func (b *block) instances(scope *hcl.EvalContext) (all []instance, err error) {
	repeat := b.forEach
	if repeat == nil {
		repeat = b.count
	}
	if repeat == nil {
		return []instance{{address{name: b.name}, scope}}, nil
	}
	over, diags := repeat.Expr.Value(scope)
	switch {
	case diags.HasErrors():
		return nil, diags
	case !Present(over), over.Type().IsSetType() && !over.IsWhollyKnown():
		return nil, fmt.Errorf("%s must be known, and not null", repeat.Name)
	case repeat == b.count:
		count, _ := over.AsBigFloat().Int64()
		for i := range count {
			all = append(all, b.instance(scope, int(i), cty.NumberIntVal(i), cty.DynamicVal))
		}
		return all, nil
	}
	for key, value := range over.Elements() {
		all = append(all, b.instance(scope, key.AsString(), key, value))
	}
	return all, nil
}

// gather returns what a reference to the resource gives, from the values of its instances.
func (b *block) gather(instances []instance, values []cty.Value) cty.Value {
	switch {
	case b.count != nil:
		return cty.TupleVal(values)
	case b.forEach == nil:
		return values[0]
	}
	byKey := map[string]cty.Value{}
	for i, v := range values {
		byKey[instances[i].key.(string)] = v
	}
	return cty.ObjectVal(byKey)
}

// evaluate returns the configuration of one instance.
func (b *block) evaluate(root *schematree.Node, scope *hcl.EvalContext) (cty.Value, error) {
	v, diags := hcldec.Decode(dynblock.Expand(b.body, scope), specOf(root), scope)
	return v, asError(diags)
}

func specOf(object *schematree.Node) hcldec.Spec {
	spec := hcldec.ObjectSpec{}
	for _, n := range object.Attributes {
		switch {
		case n.Kind != schematree.Block:
			spec[n.Name] = &hcldec.AttrSpec{Name: n.Name, Type: accepted(n), Required: !n.Optional && !n.Computed}
		case n.Element == nil:
			spec[n.Name] = &hcldec.BlockSpec{TypeName: n.Name, Nested: specOf(n)}
		case n.Raw.Is(tftypes.Set{}):
			spec[n.Name] = &hcldec.BlockSetSpec{TypeName: n.Name, Nested: specOf(n.Element)}
		default:
			spec[n.Name] = &hcldec.BlockListSpec{TypeName: n.Name, Nested: specOf(n.Element)}
		}
	}
	return spec
}

// accepted returns the type to which an attribute's expression is converted. Only the
// attributes of a nested attribute may be left out, and not those of an object type.
func accepted(n *schematree.Node) cty.Type {
	switch {
	case n.Kind == schematree.Attribute:
		return ctyType(n.Raw)
	case n.Raw.Is(tftypes.List{}):
		return cty.List(accepted(n.Element))
	case n.Raw.Is(tftypes.Set{}):
		return cty.Set(accepted(n.Element))
	case n.Raw.Is(tftypes.Map{}):
		return cty.Map(accepted(n.Element))
	}
	types, optional := map[string]cty.Type{}, []string{}
	for _, child := range n.Attributes {
		types[child.Name] = accepted(child)
		if child.Optional || child.Computed {
			optional = append(optional, child.Name)
		}
	}
	return cty.ObjectWithOptionalAttrs(types, optional)
}
