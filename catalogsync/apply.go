package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A follower without a flag keeps this entry in private state, from a failed
// Update to the next one that succeeds. Its presence is all that it says.
const (
	retryKey   = "catalogsync.retry"
	retryEntry = `{"version":1}`
)

// applied settles the flags after a Create or Update.
func (f follower) applied(call *hook.Call) {
	if len(f.follows) == 0 || call.Planned.Get().IsNull() {
		return
	}
	if call.Failed && !call.Prior.Get().IsNull() {
		f.keepDue(call)
	} else {
		call.Private.Delete(retryKey)
	}
	result := call.Result.Get()
	if result.IsNull() {
		return
	}
	synced := flagsOf(f.active(result))
	for _, flag := range flagsOf(f.follows) {
		if child(result, flag.Name).IsKnown() {
			continue
		}
		stale := !slices.Contains(synced, flag) && tfvalue.Bool(child(call.Prior.Get(), flag.Name))
		call.Result.Set(with(call.Result.Get(), flag.Name, tftypes.NewValue(tftypes.Bool, stale)))
	}
}

// keepDue makes the next plan retry a failed sync even if it skips Read. By then
// the publisher is done, and has nothing to record.
func (f follower) keepDue(call *hook.Call) {
	for _, each := range f.active(call.Planned.Get()) {
		if call.Result.Get().IsNull() {
			call.Result.Set(call.Prior.Get()) // As Terraform does after a failed Update.
		}
		if each.stale == nil {
			call.Private.Set(retryKey, []byte(retryEntry))
		} else {
			call.Result.Set(with(call.Result.Get(), each.stale.Name, tftypes.NewValue(tftypes.Bool, true)))
		}
	}
}
