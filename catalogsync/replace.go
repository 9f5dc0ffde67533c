package catalogsync

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// cancelReplacement takes back a replacement that only a sync caused, by making
// attributes unknown. An argument among them cannot change in place, so it keeps
// the value that it has in the plan without the sync.
func cancelReplacement(root *schematree.Node, call *hook.Call, unsynced tftypes.Value) {
	for _, p := range call.Replace {
		planned, inPlan := tfvalue.At(call.Result.Get(), p)
		kept, _ := tfvalue.At(unsynced, p)
		if node := schematree.At(root, p.Steps()); inPlan && !planned.IsKnown() && node != nil && node.Optional {
			call.Result.Set(tfvalue.Put(call.Result.Get(), p.Steps(), kept))
		}
	}
	call.Replace = nil
}
