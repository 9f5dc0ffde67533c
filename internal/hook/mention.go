package hook

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
)

// Mention names attributes in a [Declaration.Meaning] as a user would, without the steps up to a sibling.
func Mention(expressions ...path.Expression) string {
	mentions := make([]string, len(expressions))
	for i, expression := range expressions {
		var text strings.Builder
		for _, step := range expression.Steps() {
			switch step.(type) {
			case path.ExpressionStepParent:
			case path.ExpressionStepAttributeNameExact:
				text.WriteString("." + step.String())
			case path.ExpressionStepElementKeyIntExact, path.ExpressionStepElementKeyStringExact:
				text.WriteString(step.String())
			default:
				text.WriteString("[*]")
			}
		}
		mentions[i] = "`" + strings.TrimPrefix(text.String(), ".") + "`"
	}
	return strings.Join(mentions, " or ")
}
