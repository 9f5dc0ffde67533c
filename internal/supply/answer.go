package supply

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// beforeDataRead completes the configuration of a data source. State can hold no unknown.
func (r *resource) beforeDataRead(ctx context.Context, call *hook.Call) (after func()) {
	call.Prior.Set(tfvalue.WithoutUnknowns(r.withSettings(ctx, call.Prior.Get(), &call.Diagnostics)))
	return nil
}

// beforeApply completes the configuration as the plan did, so the rules take the values for written ones.
func (r *resource) beforeApply(ctx context.Context, call *hook.Call) (after func()) {
	if call.Planned.IsNull() {
		return nil
	}
	// The plan has reported what goes wrong here, and an error would now taint a new object.
	planned, written := call.Planned.Get(), call.Config.Get()
	config := r.withSettings(ctx, written, new(diag.Diagnostics))
	for _, a := range r.all() {
		if (a.own == nil && a.derivation == nil) || inCollection(a.node) || anyAt(a.node, written, isGiven) {
			continue
		}
		// Only the plan has seen the sources after ignore_changes.
		config, _ = rewrite(a.node, config, planned, bySlot, func(at *place) (tftypes.Value, bool) { return at.other, true })
	}
	call.Config.Set(tfvalue.WithoutUnknowns(config))
	call.Arguments = call.Config
	call.Last = func() { r.deriveAfterWrite(ctx, call, planned) }
	return nil
}

// deriveAfterWrite fills in the values whose sources the API had yet to give.
func (r *resource) deriveAfterWrite(ctx context.Context, call *hook.Call, planned tftypes.Value) {
	var diags diag.Diagnostics
	d := newDeriver(ctx, &diags)
	for _, a := range r.derived {
		if call.Failed || !anyAt(a.node, planned, isUnknown) {
			continue
		}
		result, _ := d.again(a, call.Result.Get(), func(v tftypes.Value) bool { return v.IsNull() || isUnknown(v) })
		result, _ = rewrite(a.node, result, result, bySlot, func(at *place) (tftypes.Value, bool) {
			return tfvalue.WithoutUnknowns(at.value), isUnknown(at.value)
		})
		call.Result.Set(result)
	}
	for _, problem := range diags { // An error would taint a new object. The next plan reports it.
		call.Diagnostics.AddWarning(problem.Summary(), problem.Detail())
	}
}

// beforeRead works on the answer last, when the rules have taken out the differences that mean nothing.
func (r *resource) beforeRead(ctx context.Context, call *hook.Call) (after func()) {
	prior := call.Prior.Get()
	if call.Importing {
		call.Prior.Set(r.withWhereToLook(ctx, prior))
	}
	call.Last = func() {
		answered := !call.Failed && !call.Deferred && !call.Result.IsNull()
		if answered && (call.Importing || !call.Result.SurelySame(call.Prior)) {
			r.refreshOwn(ctx, call, prior)
			r.refreshDerived(ctx, call, prior)
		}
	}
	return nil
}

// withWhereToLook returns an imported object with the provider's values where ImportState has
// set none. Read may need them to find it, and overwrites those that the API reports. A secret
// is never among the first, and is seldom reported, so nothing would show that the API has it.
func (r *resource) withWhereToLook(ctx context.Context, imported tftypes.Value) tftypes.Value {
	for _, a := range r.settings {
		if a.own != nil || a.Secret() {
			continue
		}
		value, _ := r.valueOf(ctx, a) // The plan reports an error.
		imported, _ = rewrite(a.node, imported, imported, bySlot, func(at *place) (tftypes.Value, bool) {
			return value, at.value.IsNull() && value.IsFullyKnown()
		})
	}
	return imported
}

// refreshOwn brings the user's maps in line with the merged ones that a read has found.
func (r *resource) refreshOwn(ctx context.Context, call *hook.Call, prior tftypes.Value) {
	for _, a := range r.settings {
		if a.own == nil {
			continue
		}
		defaults, _ := r.valueOf(ctx, a) // The plan reports an error.
		if call.Importing {
			call.Result.Set(r.imported(a, call, defaults))
			continue
		}
		result, changed := rewrite(a.own, call.Result.Get(), prior, r.pairElements, func(at *place) (tftypes.Value, bool) {
			all := at.sibling(a.node)
			own := a.refreshed(at.other, all.other, all.value, defaults)
			return own, !tfvalue.Equal(own, at.value)
		})
		// Terraform's ignore_changes would copy a null, which then looks unset and gets the defaults.
		// So an element that someone else has added without entries has an empty map.
		result, added := rewrite(a.node, result, prior, r.pairElements, func(at *place) (tftypes.Value, bool) {
			return tftypes.NewValue(a.Raw, entriesOf(at.value)), at.value.IsNull() && at.parent.other.IsNull()
		})
		if changed || added {
			call.Result.Set(result)
		}
	}
}

// anyKey is an entry that only rules which accept every key take for the API's.
const anyKey = "\x00"

// imported sorts the entries that an import has found. The rules drop the API's own, as under
// ServerAddsKeys, from every answer but this one. So they are asked what a refresh would keep.
func (r *resource) imported(a *attribute, call *hook.Call, defaults tftypes.Value) tftypes.Value {
	found := call.Result.Get()
	each := func(edit func(entries map[string]tftypes.Value)) tftypes.Value {
		edited, _ := rewrite(a.node, found, found, bySlot, func(at *place) (tftypes.Value, bool) {
			entries := entriesOf(at.value)
			edit(entries)
			return tftypes.NewValue(a.Raw, entries), true
		})
		return edited
	}
	kept := call.Refreshed(each(func(entries map[string]tftypes.Value) { clear(entries) }),
		each(func(entries map[string]tftypes.Value) {
			for _, entry := range entries {
				entries[anyKey] = entry
				break
			}
		}))
	found, _ = rewrite(a.Parent, found, kept, r.pairElements, func(at *place) (tftypes.Value, bool) {
		all, theirs := entriesOf(tfvalue.Child(at.value, a.Name)), entriesOf(tfvalue.Child(at.other, a.Name))
		if len(all) == 0 || at.other.IsNull() {
			return at.value, false
		}
		_, byPattern := theirs[anyKey]
		maps.DeleteFunc(all, func(key string, _ tftypes.Value) bool {
			_, isUsers := theirs[key]
			return !isUsers && tfvalue.Child(defaults, key).IsNull()
		})
		none, rest := tfvalue.Null(a.Raw), tftypes.NewValue(a.Raw, all)
		object := tfvalue.With(at.value, a.own.Name, a.refreshed(none, none, rest, defaults))
		// Left in the merged map, the API's entries cost an update. They stay if they may be the user's,
		// since any key is accepted, or if a plan modifier may replace the resource for one that is.
		if byPattern && !a.HasPlanModifiers() {
			object = tfvalue.With(object, a.Name, rest)
		}
		return object, true
	})
	return found
}

// refreshDerived fills in what an import lacks, and follows a source that the API has changed.
// A value that was out of date stays so: it may be a checksum, whose file has yet to be uploaded.
func (r *resource) refreshDerived(ctx context.Context, call *hook.Call, prior tftypes.Value) {
	d := newDeriver(ctx, new(diag.Diagnostics)) // The plan reports an error.
	for _, a := range r.derived {
		stale := tftypes.Value.IsNull
		if !call.Importing {
			if !r.followsAPI(a) || keysAt(a.node, prior) != keysAt(a.node, call.Result.Get()) {
				continue
			}
			if _, outOfDate := d.again(a, prior, always); outOfDate {
				continue
			}
			stale = always
		}
		if result, changed := d.again(a, call.Result.Get(), stale); changed && result.IsFullyKnown() {
			call.Result.Set(result)
		}
	}
}

// keysAt returns text for the values that a whole object has at n, in any order.
func keysAt(n *node, object tftypes.Value) string {
	var keys []string
	for v := range n.Values(object) {
		keys = append(keys, tfvalue.Key(v))
	}
	return tfvalue.JoinSorted(keys)
}
