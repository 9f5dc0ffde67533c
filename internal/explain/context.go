package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file has the respellings of a string that its schema explains, and not its text.

// sameByType reports whether n's custom type takes got for wrote. The framework asks it only about
// elements at the same position.
func sameByType(n *schematree.Node, wrote, got tftypes.Value) (same bool) {
	panics.Catch(func() {
		ctx := context.Background()
		prior, priorErr := n.Type.ValueFromTerraform(ctx, wrote)
		answer, answerErr := n.Type.ValueFromTerraform(ctx, got)
		if equals := customtype.EqualsOf(answer); priorErr == nil && answerErr == nil && equals != nil {
			equal, diags := equals(ctx, prior)
			same = equal && !diags.HasError()
		}
	})
	return same
}

// template returns that of Qualified under which two names are the same, or "". Each segment
// before the short name must be the value of a top-level attribute, so that it holds no value.
func (s *search) template(n *schematree.Node, wrote, got tftypes.Value) string {
	short, whole := tfvalue.String(wrote), tfvalue.String(got)
	if len(whole) < len(short) {
		short, whole = whole, short
	}
	before, completes := strings.CutSuffix(whole, "/"+short)
	if !completes || short == "" || strings.Contains(short, "/") || n.Raw.Is(tfvalue.DynamicType) {
		return ""
	}
	attributes, template := n.Lineage()[0].Parent.Attributes, ""
	for segment := range strings.SplitSeq(before, "/") {
		i := slices.IndexFunc(attributes, func(top *schematree.Node) bool {
			return top != n && segment != "" && tfvalue.String(tfvalue.Child(s.write.Result, top.Name)) == segment
		})
		if i < 0 {
			return ""
		}
		template += "{/" + attributes[i].Name + "}/"
	}
	s.templates[textPair{tfvalue.String(wrote), tfvalue.String(got)}] = template + "{}"
	return template + "{}"
}
