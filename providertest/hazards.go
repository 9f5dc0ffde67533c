package providertest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// withoutHazards drops the variants that put a control character into a value that names the object
// or replaces it. An API may take such a name in the body of a Create, and then in no URL of a Delete.
func (x *explorer) withoutHazards(variants []variant) []variant {
	r := x.rehearse()
	return slices.DeleteFunc(variants, func(v variant) bool {
		base := tfvalue.Child(x.base.Config, v.node.Top().Name)
		return controls(v.value) > controls(base) && (x.names(v.node) || x.replaces(r, v))
	})
}

// controls counts the control characters in the strings of v.
func controls(v tftypes.Value) (count int) {
	for _, r := range tfvalue.String(v) {
		if unicode.IsControl(r) {
			count++
		}
	}
	for _, part := range tfvalue.Parts(v) {
		count += controls(part)
	}
	return count
}

var likeAName = regexp.MustCompile(`^key$|(^|_)(id|identifier|name|slug)s?$|^(user|host|file)name$`)

// names reports whether the value at n may be a part of the object's name. No schema says so, so any sign counts.
func (x *explorer) names(n *schematree.Node) bool {
	if likeAName.MatchString(n.Name) || strings.Contains(x.importID, "{"+n.String()+"}") {
		return true
	}
	if identified, ok := x.subject.factory().(resource.ResourceWithIdentity); ok {
		var resp resource.IdentitySchemaResponse
		identified.IdentitySchema(x.ctx, resource.IdentitySchemaRequest{}, &resp)
		if resp.IdentitySchema.Attributes[n.Name] != nil {
			return true
		}
	}
	id := strings.ToLower(tfvalue.String(tfvalue.Child(x.base.Result, "id")))
	return slices.ContainsFunc(slices.Collect(n.Values(x.base.Config)), func(v tftypes.Value) bool {
		return tfvalue.String(v) != "" && strings.Contains(id, strings.ToLower(tfvalue.String(v)))
	})
}

// replaces reports whether an edit of the variant's attribute may replace the object. Only a plan shows
// that, since ModifyPlan can ask for it too. A rule may spare the variant itself, so a real edit is planned as well.
func (x *explorer) replaces(r *rehearsal, v variant) bool {
	top := v.node.Top()
	edits := []tftypes.Value{v.value}
	for _, miss := range nearMisses(v.node, tfvalue.Child(x.base.Config, top.Name)) {
		edits = append(edits, miss.to)
	}
	unusable, planned := r.err, false
	for _, edit := range edits {
		p := r.planOnce(tfvalue.With(x.base.Config, top.Name, edit), x.base.Result, x.latest.private)
		if r.err == nil && p.action == Replace {
			return true
		}
		planned, r.err = planned || r.err == nil, unusable
	}
	return !planned
}
