package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/customtype"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// This file has the respellings of a string that its schema explains, and not its text.

// sameByType reports whether n's custom type takes got for wrote. The framework asks it only about
// elements at the same position.
func sameByType(n *schematree.Node, wrote, got tftypes.Value) (same bool) {
	// A custom type is the author's code, and one that panics has said no.
	panics.Catch(func() {
		prior, priorErr := n.Type.ValueFromTerraform(background, wrote)
		answer, answerErr := n.Type.ValueFromTerraform(background, got)
		equals := customtype.EqualsOf(answer)
		if priorErr == nil && answerErr == nil && equals != nil {
			equal, diags := equals(background, prior)
			same = equal && !diags.HasError()
		}
	})
	return same
}

// template returns that of Qualified under which two names are the same, or "". Each segment
// before the short name must be the value of a top-level attribute, so that it holds no value.
func (c cause) template() string {
	// The API may complete a short name, or shorten a whole one.
	short, whole := c.texts().byLength()
	before, completes := strings.CutSuffix(whole, "/"+short)
	if !completes || short == "" || strings.Contains(short, "/") || c.node.Raw.Is(tfvalue.DynamicType) {
		return ""
	}
	// A template with words of its own, such as projects/{project}/networks/{}, would print a part of the
	// value. ResourceName accepts those answers.
	attributes, template := rootOf(c.node).Attributes, ""
	for segment := range strings.SplitSeq(before, "/") {
		i := slices.IndexFunc(attributes, func(top *schematree.Node) bool {
			return top != c.node && mayRelate(c.node, top) && segment != "" &&
				tfvalue.String(tfvalue.Child(c.in.Result, top.Name)) == segment
		})
		if i < 0 {
			return ""
		}
		template += "{/" + attributes[i].Name + "}/"
	}
	return template + "{}"
}

// forQualified needs one template for all the names.
func forQualified(causes []cause) *remedy {
	template := causes[0].template()
	if slices.ContainsFunc(causes, func(c cause) bool { return c.template() != template }) {
		return nil
	}
	code := fmt.Sprintf("semequal.Qualified(%q)", template)
	found := ruled(code, semequal.Qualified(template), "completes from other attributes the name in")
	found.reaches = true
	return &found
}
