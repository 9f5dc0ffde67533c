package equiv

import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"

// JSON returns the rule for JSON documents. It ignores white space, a byte-order
// mark, the order of keys and the choice of escapes. Numbers compare exactly, at
// any size: 1.0 equals 1e0, and 2^53 is not 2^53+1. A text with a repeated key or
// a second value does not parse.
func JSON(options ...DocumentOption) Rule { return jsonRule("JSON", options) }

func jsonRule(name string, options []DocumentOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule(name, err)
	}
	return config.rule(func(options *document.Options) Rule {
		rule := format{parse: parseJSON, options: options, readPair: options.ReadJSONPair}.rule(name)
		if !options.NeedsTrees() {
			rule.equal = options.EqualJSON
		}
		return rule
	})
}

func parseJSON(s string) ([]document.Node, error) {
	root, err := document.ParseJSON(s)
	return []document.Node{root}, err
}
