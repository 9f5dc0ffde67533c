package differential

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// This file says how Terraform plans, without any code of the library. Its values are
// Terraform's own kind, so sets have its order and strings its normal form.

// A field is an attribute or block as Terraform knows it, or the resource.
type field struct {
	typ                                  cty.Type
	block, optional, computed, writeOnly bool
	// fields are those of the object, or of each object in the collection. A flat attribute has none.
	fields map[string]*field
}

func blockField(b *tfprotov6.SchemaBlock) *field {
	f := &field{typ: ctyType(b.ValueType()), block: true, fields: attributeFields(b.Attributes)}
	for _, nested := range b.BlockTypes {
		f.fields[nested.TypeName] = blockField(nested.Block)
		f.fields[nested.TypeName].typ = ctyType(nested.ValueType())
	}
	return f
}

func attributeFields(attributes []*tfprotov6.SchemaAttribute) map[string]*field {
	fields := map[string]*field{}
	for _, a := range attributes {
		fields[a.Name] = &field{typ: ctyType(a.ValueType()), optional: a.Optional, computed: a.Computed, writeOnly: a.WriteOnly}
		if a.NestedType != nil {
			fields[a.Name].fields = attributeFields(a.NestedType.Attributes)
		}
	}
	return fields
}

func ctyType(typ any) cty.Type { return decode[cty.Type](must(json.Marshal(typ))) }

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// attribute returns an object's attribute, which is null or unknown if the object is.
func attribute(object cty.Value, name string) cty.Value {
	if object.IsNull() {
		return cty.NullVal(object.Type().AttributeType(name))
	}
	return object.GetAttr(name)
}

// element returns what a list or map has at a key, or else null.
func element(collection, key cty.Value) cty.Value {
	if present(collection) && collection.HasIndex(key).True() {
		return collection.Index(key)
	}
	return cty.NullVal(collection.Type().ElementType())
}

// eachObject returns a nested value in which edit has replaced the object, or each object of the collection.
func eachObject(v cty.Value, edit func(key, object cty.Value) cty.Value) cty.Value {
	switch {
	case !present(v):
		return v
	case v.Type().IsObjectType():
		return edit(cty.NilVal, v)
	case v.LengthInt() == 0:
		return v
	}
	var elements []cty.Value
	byKey := map[string]cty.Value{}
	for key, object := range v.Elements() {
		if v.Type().IsMapType() {
			byKey[key.AsString()] = edit(key, object)
		} else {
			elements = append(elements, edit(key, object))
		}
	}
	switch {
	case v.Type().IsMapType():
		return cty.MapVal(byKey)
	case v.Type().IsSetType():
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

func (f *field) object(value func(name string, inner *field) cty.Value) cty.Value {
	attributes := map[string]cty.Value{}
	for name, inner := range f.fields {
		attributes[name] = value(name, inner)
	}
	return cty.ObjectVal(attributes)
}

// without returns v with null for each attribute that matches.
func (f *field) without(v cty.Value, match func(*field) bool) cty.Value {
	switch {
	case match(f):
		return cty.NullVal(f.typ)
	case f.fields == nil:
		return v
	}
	return eachObject(v, func(_, object cty.Value) cty.Value {
		if !present(object) {
			return object
		}
		return f.object(func(name string, inner *field) cty.Value { return inner.without(object.GetAttr(name), match) })
	})
}

// proposed is the configuration, with the stored value for each Computed attribute that it leaves out.
func (f *field) proposed(prior, config cty.Value) cty.Value {
	switch {
	case f.computed && config.IsNull() && (!f.optional || !f.wasConfigured(prior)):
		return prior
	case f.fields == nil:
		return config
	}
	var unpaired []cty.Value
	if f.typ.IsSetType() && present(prior) {
		unpaired = prior.AsValueSlice()
	}
	return eachObject(config, func(key, object cty.Value) cty.Value {
		stored := prior
		switch {
		case f.typ.IsSetType():
			stored = cty.NullVal(object.Type())
			if i := slices.IndexFunc(unpaired, func(old cty.Value) bool { return f.couldGive(object, old) }); i >= 0 {
				stored = unpaired[i]
				unpaired = slices.Delete(unpaired, i, i+1)
			}
		case !f.typ.IsObjectType():
			if stored = element(prior, key); stored.IsNull() {
				return object
			}
		}
		return f.object(func(name string, inner *field) cty.Value {
			return inner.proposed(attribute(stored, name), attribute(object, name))
		})
	})
}

// wasConfigured reports whether a stored value has a nested attribute that only a user can have set.
func (f *field) wasConfigured(stored cty.Value) bool {
	return f.fields != nil && !f.without(stored, func(inner *field) bool { return !inner.computed }).RawEquals(stored)
}

// couldGive reports whether a set's stored element differs from a configured one only by what is
// computed. Terraform does not look into a set inside it.
func (f *field) couldGive(config, stored cty.Value) bool {
	if !present(config) || !present(stored) {
		return config.RawEquals(stored)
	}
	for name, inner := range f.fields {
		c, s := config.GetAttr(name), stored.GetAttr(name)
		switch {
		case c.RawEquals(s), inner.computed && c.IsNull():
		case inner.fields == nil, inner.typ.IsSetType(), !present(c), !present(s):
			return false
		case inner.typ.IsObjectType():
			if !inner.couldGive(c, s) {
				return false
			}
		default:
			for key, old := range s.Elements() {
				if !inner.couldGive(element(c, key), old) {
					return false
				}
			}
		}
	}
	return true
}

// invalid says why Terraform would refuse a plan, or nothing. An attribute must be planned as it
// is configured, or as it is stored if neither of those is null.
func (f *field) invalid(at string, prior, config, planned cty.Value) string {
	switch {
	case f.writeOnly && !planned.IsNull():
		return at + " is write-only, and planned"
	case f.writeOnly, planned.RawEquals(config), f.computed && (config.IsNull() || !f.optional):
		return ""
	case !f.block && planned.RawEquals(prior) && !prior.IsNull() && !config.IsNull():
		return ""
	case f.fields == nil, !present(config), !present(planned):
		return fmt.Sprintf("%s is configured as %s, and planned as %s", at, show(config), show(planned))
	case f.typ.IsObjectType():
		return f.invalidObject(at, prior, config, planned)
	case f.typ.IsSetType():
		// Terraform cannot tell which element is which, and counts only an attribute's.
		if f.block || !config.Length().IsKnown() || !planned.Length().IsKnown() || config.LengthInt() == planned.LengthInt() {
			return ""
		}
	}
	if config.LengthInt() != planned.LengthInt() {
		return fmt.Sprintf("%s has %d elements, and %d are planned", at, config.LengthInt(), planned.LengthInt())
	}
	for key, object := range planned.Elements() {
		if why := f.invalidObject(at+"["+show(key)+"]", element(prior, key), element(config, key), object); why != "" {
			return why
		}
	}
	return ""
}

func (f *field) invalidObject(at string, prior, config, planned cty.Value) string {
	if planned.RawEquals(config) && !planned.IsKnown() {
		return ""
	}
	if config.IsNull() != planned.IsNull() {
		return at + " is in only one of the configuration and the plan"
	}
	for _, name := range sortedKeys(f.fields) {
		why := f.fields[name].invalid(at+"."+name, attribute(prior, name), attribute(config, name), attribute(planned, name))
		if why != "" {
			return why
		}
	}
	return ""
}

// incompatible says where a later value does not keep what a plan has promised, or nothing.
func incompatible(at string, planned, actual cty.Value) string {
	differs := func() string { return fmt.Sprintf("%s was %s, and is now %s", at, show(planned), show(actual)) }
	typ := planned.Type()
	switch {
	case !planned.IsKnown(), planned.IsNull() && actual.IsNull():
		return ""
	case planned.IsNull(), !present(actual), typ.IsPrimitiveType() && planned.Equals(actual).False():
		return differs()
	case typ.IsPrimitiveType():
		return ""
	case typ.IsSetType():
		if !setsCorrelate(planned.AsValueSlice(), actual.AsValueSlice()) {
			return differs()
		}
		return ""
	case planned.LengthInt() != actual.LengthInt():
		return differs()
	}
	for key, part := range planned.Elements() {
		var why string
		if typ.IsObjectType() {
			why = incompatible(at+"."+key.AsString(), part, actual.GetAttr(key.AsString()))
		} else if why = differs(); actual.HasIndex(key).True() {
			why = incompatible(at+"["+show(key)+"]", part, actual.Index(key))
		}
		if why != "" {
			return why
		}
	}
	return ""
}

// setsCorrelate asks a partner for each element of either set, though not one to one: unknown elements may merge.
func setsCorrelate(planned, actual []cty.Value) bool {
	partnered := map[int]bool{}
	for _, p := range planned {
		found := false
		for i, a := range actual {
			if incompatible("", p, a) == "" {
				found, partnered[i] = true, true
			}
		}
		if !found {
			return false
		}
	}
	return len(partnered) == len(actual) && len(actual) <= len(planned)
}

// differsAt reports whether a path that a provider says forces a replacement does so.
func differsAt(path cty.Path, prior, planned cty.Value) (bool, error) {
	before, inPrior := valueAt(path, prior)
	after, inPlan := valueAt(path, planned)
	switch {
	case !inPrior && !inPlan:
		return false, fmt.Errorf("%#v forces a replacement, and is in neither state nor plan", path)
	case !inPrior:
		return !after.IsNull(), nil
	case !inPlan:
		return !before.IsNull(), nil
	}
	return !surelyEqual(before, after), nil
}

func valueAt(path cty.Path, root cty.Value) (cty.Value, bool) {
	v, err := path.Apply(root)
	return v, err == nil
}

func surelyEqual(a, b cty.Value) bool {
	return a.IsWhollyKnown() && b.IsWhollyKnown() && a.Equals(b).True()
}

var addressStep = regexp.MustCompile(`\["[^"]*"\]|\[\d+\]|\w+`)

func parseAddress(address string) (path cty.Path) {
	for _, step := range addressStep.FindAllString(address, -1) {
		switch inner := strings.Trim(step, "[]"); {
		case inner == step:
			path = path.GetAttr(step)
		case inner[0] == '"':
			path = path.IndexString(must(strconv.Unquote(inner)))
		default:
			path = path.IndexInt(must(strconv.Atoi(inner)))
		}
	}
	return path
}

// ignoring returns the configuration after ignore_changes.
func (f *field) ignoring(ignored []string, prior, config cty.Value) cty.Value {
	switch {
	case prior.IsNull():
		return config
	case slices.Contains(ignored, ignoreAll):
		return f.without(prior, func(inner *field) bool { return inner.computed && !inner.optional })
	}
	for _, address := range ignored {
		path, key := parseAddress(address), cty.NilVal
		// A key may be missing on either side, but any other step must be on both.
		if last, ok := path[len(path)-1].(cty.IndexStep); ok && last.Key.Type() == cty.String {
			path, key = path[:len(path)-1], last.Key
		}
		stored, found := valueAt(path, prior)
		if !found {
			continue
		}
		config = must(cty.Transform(config, func(at cty.Path, v cty.Value) (cty.Value, error) {
			switch {
			case !at.Equals(path), v.Type().IsMapType() && !v.IsKnown():
				return v, nil
			case key != cty.NilVal:
				return withEntryOf(stored, v, key), nil
			}
			return stored, nil
		}))
	}
	return config
}

func withEntryOf(stored, config, key cty.Value) cty.Value {
	merged := map[string]cty.Value{}
	if present(config) && config.LengthInt() > 0 {
		merged = config.AsValueMap()
	}
	delete(merged, key.AsString())
	if kept := element(stored, key); !kept.IsNull() {
		merged[key.AsString()] = kept
	}
	switch {
	case len(merged) > 0:
		return cty.MapVal(merged)
	case config.IsNull():
		return config
	}
	return cty.MapValEmpty(config.Type().ElementType())
}

// show prints a value without its null attributes.
func show(v cty.Value) string {
	switch typ := v.Type(); {
	case !v.IsKnown():
		return "(unknown)"
	case v.IsNull():
		return "null"
	case typ == cty.String:
		return strconv.Quote(v.AsString())
	case typ == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	}
	hasKeys := v.Type().IsObjectType() || v.Type().IsMapType()
	var parts []string
	for key, part := range v.Elements() {
		switch {
		case !hasKeys:
			parts = append(parts, show(part))
		case !part.IsNull():
			parts = append(parts, key.AsString()+" = "+show(part))
		}
	}
	if hasKeys {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
