package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// TriggersAttribute returns the attribute to declare as "update_triggered_by": an
// Optional list of strings, which users fill with the digests of other resources. Any
// change to it is an in-place update. The model's field is a types.List; Create and
// Update save it as planned, and Read leaves it alone.
//
// While the list holds an unknown, so does every digest of a [File], a [Directory] or a
// [Func] in the resource, since what is upstream may be about to rewrite the file.
//
// If the list is a source of a digest and holds anything but digests, that digest is a
// slow hash, since a user may have put a secret there and a provider cannot see
// sensitive().
//
// You may change the attribute's Description, and append to its modifiers.
//
// A change to the list is an ordinary change, so the framework makes Computed
// attributes unknown. If one of them has RequiresReplace without UseStateForUnknown,
// the update becomes a replacement.
func TriggersAttribute() schema.ListAttribute {
	return schema.ListAttribute{
		ElementType: types.StringType,
		Optional:    true,
		Description: "Values, such as the digests of other resources, " +
			"any change to which updates this resource in place. They are not sent to the API.",
		PlanModifiers: []List{triggersMark{}},
	}
}

// triggersMark lets the list be found in a schema, whatever it is named.
type triggersMark struct{ hook.WriteRecord }

func (triggersMark) Description(context.Context) string {
	return "A change to this list updates the resource in place."
}

func (m triggersMark) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }

func (triggersMark) PlanModifyList(context.Context, ListRequest, *ListResponse) {}

func isTriggerList(n *node) bool {
	def, ok := n.Definition.(interface{ ListPlanModifiers() []List })
	return ok && slices.ContainsFunc(def.ListPlanModifiers(), func(modifier List) bool {
		_, ok := modifier.(triggersMark)
		return ok
	})
}

// awaitsUpstream reports whether the resource's trigger list holds an unknown.
func awaitsUpstream(root cursor) bool {
	for _, n := range root.node.Attributes {
		if isTriggerList(n) && !tfvalue.Child(root.config, n.Name).IsFullyKnown() {
			return true
		}
	}
	return false
}
