package simulator

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// element returns what a list or map has at a key, or else null.
func element(collection, key cty.Value) cty.Value {
	if Present(collection) && collection.HasIndex(key).True() {
		return collection.Index(key)
	}
	return cty.NullVal(collection.Type().ElementType())
}

func valueAt(path cty.Path, root cty.Value) (cty.Value, bool) {
	v, err := path.Apply(root)
	return v, err == nil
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

// IgnoreAll is the address that stands for ignore_changes = all.
const IgnoreAll = "all"

// Ignoring returns the configuration after ignore_changes, given the addresses in that list.
func Ignoring(root *schematree.Node, ignored []string, prior, config cty.Value) cty.Value {
	switch {
	case prior.IsNull():
		return config
	case slices.Contains(ignored, IgnoreAll):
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
	if Present(config) && config.LengthInt() > 0 {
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
