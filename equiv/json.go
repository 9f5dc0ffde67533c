package equiv

import "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"

// JSON returns the rule for JSON documents.
func JSON() Rule {
	return Rule{name: "JSON", equal: document.EqualJSON, key: func(s string) (string, error) {
		root, err := document.ParseJSON(s)
		if err != nil {
			return "", err
		}
		return root.String(), nil
	}}
}
