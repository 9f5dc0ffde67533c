package catalogsync

import (
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// owedKey says, in private state, that a sync was planned and has not succeeded.
const owedKey = "catalogsync.owed"

// expectedKey says that the last Read saw a change that rests on unknown values. It plans nothing by itself.
const expectedKey = "catalogsync.expected"

// marker is the value of an entry whose presence is all that it says.
const marker = `{"version":1}`

// read notes a sync that is about to be planned. Terraform skips a resource if one
// that it depends on fails, and all that it then saves is the result of this Read.
// Without the note, a retry with -refresh=false would leave the copy stale.
func (f follower) read(call *hook.Call) {
	if call.Failed || call.Deferred || call.Result.IsNull() {
		return
	}
	result := call.Result.Get()
	active := f.active(result)
	news := unchanged
	for _, each := range active {
		news = max(news, f.record.peek(each.objects(result)).change)
	}
	if news == possible {
		call.Private.Set(expectedKey, []byte(marker))
	} else {
		call.Private.Take(expectedKey)
	}
	var mark owed
	_ = json.Unmarshal(call.Private.Get(owedKey), &mark) // One that is missing withholds nothing.
	switch {
	case news == certain:
		call.Private.Set(owedKey, []byte(marker))
	case len(active) > 0 && !mark.arrived(result):
	case len(mark.Withheld) > 0 || len(flagsOf(active)) == len(active):
		call.Private.Take(owedKey) // State has caught up, or the flags now tell the truth.
	}
}

// applied settles the flags after a Create or Update.
func (f follower) applied(call *hook.Call) {
	if len(f.follows) == 0 || call.Planned.IsNull() {
		return
	}
	call.Private.Take(expectedKey)
	if call.Failed && !call.Prior.IsNull() {
		f.keepDue(call)
	} else {
		call.Private.Take(owedKey)
	}
	result := call.Result.Get()
	if result.IsNull() {
		return
	}
	synced := flagsOf(f.active(result))
	for _, flag := range flagsOf(f.follows) {
		given := tfvalue.Child(result, flag.Name)
		leftNull := call.UnknownAsNull && given.IsNull() && !tfvalue.Child(call.Planned.Get(), flag.Name).IsKnown()
		if given.IsKnown() && !leftNull {
			continue
		}
		stale := !slices.Contains(synced, flag) && tfvalue.Bool(tfvalue.Child(call.Prior.Get(), flag.Name))
		call.Result.Set(tfvalue.With(call.Result.Get(), flag.Name, tftypes.NewValue(tftypes.Bool, stale)))
	}
}

// keepDue makes the next plan retry a failed sync even if it skips Read. By then
// the publisher is done, and has nothing to record.
func (f follower) keepDue(call *hook.Call) {
	for _, each := range f.active(call.Planned.Get()) {
		if call.Result.IsNull() {
			call.Result.Set(call.Prior.Get()) // As Terraform does after a failed Update.
		}
		if each.stale == nil {
			call.Private.Set(owedKey, []byte(marker))
		} else {
			call.Result.Set(tfvalue.With(call.Result.Get(), each.stale.Name, tftypes.NewValue(tftypes.Bool, true)))
		}
	}
}
