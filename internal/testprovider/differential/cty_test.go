package differential

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The simulator's values are Terraform's own kind, so sets have its order and strings its
// normal form. This file has what package core does not know of them, which is ignore_changes.

func ctyType(typ any) cty.Type { return decode[cty.Type](must(json.Marshal(typ))) }

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// element returns what a list or map has at a key, or else null.
func element(collection, key cty.Value) cty.Value {
	if present(collection) && collection.HasIndex(key).True() {
		return collection.Index(key)
	}
	return cty.NullVal(collection.Type().ElementType())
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
func ignoring(root *schematree.Node, ignored []string, prior, config cty.Value) cty.Value {
	switch {
	case prior.IsNull():
		return config
	case slices.Contains(ignored, ignoreAll):
		return configurable(root, prior)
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

// configurable returns an object with null for each attribute that only the provider can set.
func configurable(root *schematree.Node, object cty.Value) cty.Value {
	return must(cty.Transform(object, func(at cty.Path, v cty.Value) (cty.Value, error) {
		n := root
		for _, step := range at {
			attribute, _ := step.(cty.GetAttrStep)
			n = n.Below(tfvalue.Named(attribute.Name))
		}
		if n.Computed && !n.Optional {
			return cty.NullVal(v.Type()), nil
		}
		return v, nil
	}))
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
