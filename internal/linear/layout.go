package linear

import (
	"context"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A layout divides the top-level attributes and blocks of one schema into taken and kept.
type layout struct {
	// taken is sorted by name. The stand-in has the first one's name, which is free.
	taken []*node
	// whole is the object that Terraform sees, and reduced the one that the framework sees.
	whole, reduced tftypes.Object
	// shown has the definitions that the author's code sees, and served those for the framework.
	shown, served definitions
	// foreign is a place whose definition cannot be adapted. The layout is then of no use.
	foreign *schematree.Node
}

// definitions are the top level of a schema.
type definitions struct {
	attributes map[string]schema.Attribute
	blocks     map[string]schema.Block
}

func newDefinitions() definitions {
	return definitions{map[string]schema.Attribute{}, map[string]schema.Block{}}
}

// add adds the definition of a top-level node, as edit changes it.
func (d definitions) add(n *schematree.Node, edit func(reflect.Value, *schematree.Node)) {
	definition := n.Definition
	if edit != nil {
		definition = redefine(reflect.ValueOf(definition), n, edit).Interface()
	}
	if n.Kind == schematree.Block {
		d.blocks[n.Name] = definition.(schema.Block)
	} else {
		d.attributes[n.Name] = definition.(schema.Attribute)
	}
}

// newLayout takes a top-level attribute whole, since the framework reaches a nested set only through its parents.
func newLayout(ctx context.Context, root *schematree.Node) *layout {
	l := &layout{shown: newDefinitions(), served: newDefinitions()}
	l.whole, _ = root.Raw.(tftypes.Object)
	l.reduced.AttributeTypes = map[string]tftypes.Type{}
	for _, top := range root.Attributes {
		if top.Holds(marked) {
			n := newNode(ctx, top, top.Type)
			l.taken = append(l.taken, n)
			l.shown.add(top, n.installViews)
		} else {
			l.reduced.AttributeTypes[top.Name] = top.Raw
			l.shown.add(top, nil)
			l.served.add(top, adapt)
		}
	}
	// Reflection passes over a definition that it does not know, so the result is checked.
	l.foreign = unadapted(schematree.Compile(l.served.attributes, l.served.blocks, nil))
	// Computed makes the framework mark the stand-in unknown when it finds a change. Optional lets it be null.
	if len(l.taken) > 0 {
		l.reduced.AttributeTypes[l.standIn()] = tfvalue.StringType
		l.served.attributes[l.standIn()] = schema.StringAttribute{
			Optional: true, Computed: true,
			Validators: []validator.String{standIn{}}, PlanModifiers: []planmodifier.String{standIn{}},
		}
	}
	return l
}

// installViews makes a view the CustomType of the definition of at, which is n or below it.
func (n *node) installViews(definition reflect.Value, at *schematree.Node) {
	// The way from the top-level attribute to at is the same in both trees.
	for _, below := range at.Lineage()[1:] {
		n = n.part(tfvalue.Named(below.Name))
	}
	_, isView := n.view.(view)
	if field, ok := fieldOf(definition, "CustomType", reflect.Interface); ok && isView {
		if typ := reflect.ValueOf(n.view); typ.Type().AssignableTo(field.Type()) {
			field.Set(typ)
		}
	}
}

// standIn returns the name of the stand-in.
func (l *layout) standIn() string { return l.taken[0].Name }

// reduce returns what the framework sees of a whole object.
func (l *layout) reduce(whole tftypes.Value, standIn tftypes.Value) tftypes.Value {
	entries := maps.Clone(tfvalue.Entries(whole))
	if entries != nil {
		for _, n := range l.taken {
			delete(entries, n.Name)
		}
		entries[l.standIn()] = standIn
	}
	return retype(l.reduced, whole, entries)
}

// expand returns a whole object, with the kept attributes of one and the taken ones of another.
func (l *layout) expand(kept, taken tftypes.Value) tftypes.Value {
	entries := maps.Clone(tfvalue.Entries(kept))
	if entries != nil {
		for _, n := range l.taken {
			entries[n.Name] = tfvalue.Child(taken, n.Name)
		}
	}
	return retype(l.whole, kept, entries)
}

// retype returns an object that is null or unknown if like is, and otherwise has the entries.
// What is no such object stays as it is, for the framework to report.
func retype(typ tftypes.Object, like tftypes.Value, entries map[string]tftypes.Value) tftypes.Value {
	switch {
	case like.IsNull():
		return tfvalue.Null(typ)
	case !like.IsKnown():
		return tfvalue.Unknown(typ)
	case len(entries) == 0 || tftypes.ValidateValue(typ, entries) != nil:
		return like
	}
	return tftypes.NewValue(typ, entries)
}

// rewrite returns a whole object with each taken value as edit returns it.
func (l *layout) rewrite(whole tftypes.Value, edit func(*place, tftypes.Value) tftypes.Value) tftypes.Value {
	if !tfvalue.Present(whole) {
		return whole
	}
	entries := maps.Clone(tfvalue.Entries(whole))
	for _, n := range l.taken {
		entries[n.Name] = edit(&place{node: n}, entries[n.Name])
	}
	return retype(l.whole, whole, entries)
}
