package catalogsync

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// follow is one [Follows], bound to its schema.
type follow struct {
	site hook.Site
	kind string
	// when and stale are nil if the option is missing.
	when, stale *schematree.Node
	refreshes   []*schematree.Node
}

func (f follow) id(object tftypes.Value) tftypes.Value { return child(object, f.site.Node.Name) }

// on reports whether the object follows, or may once its values are known.
func (f follow) on(object tftypes.Value) bool {
	if f.id(object).IsNull() {
		return false
	}
	if f.when == nil {
		return true
	}
	enabled := valuesAt(object, f.when)[0]
	return !enabled.IsKnown() || tfvalue.Bool(enabled)
}

// follower is all that one schema follows.
type follower struct {
	root    *schematree.Node
	record  *record
	follows []follow
}

// active returns the follows that are on for an object.
func (f follower) active(object tftypes.Value) []follow {
	return slices.DeleteFunc(slices.Clone(f.follows), func(each follow) bool { return !each.on(object) })
}

func flagsOf(follows []follow) (flags []*schematree.Node) {
	for _, f := range follows {
		if f.stale != nil {
			flags = append(flags, f.stale)
		}
	}
	return flags
}

// plan turns the framework's plan into a sync where one is needed.
//
// The record decides only between an update and none, never what an update looks
// like. Resources without an edge between them may come in another order at apply
// time, and a value that then went from known to unknown would fail the apply.
func (f follower) plan(call *hook.Call) (due change) {
	if len(f.follows) == 0 || !updatable(call) {
		return unchanged
	}
	if f.holdFlags(call); !updatable(call) || replaces(f.root, call) {
		return unchanged
	}
	unsynced := call.Result.Get()
	edited, active := !tfvalue.Equal(call.Prior.Get(), unsynced), f.active(unsynced)
	for _, each := range active {
		due = max(due, f.due(call, each))
	}
	switch {
	case len(active) > 0 && (edited || due != unchanged):
		f.sync(call, active)
	case edited:
		call.Result.Set(allUnknown(unsynced, call.Config.Get(), flagsOf(f.follows)))
		call.Replace = nil
	}
	return due
}

// updatable reports whether the call plans for an object that exists and stays.
func updatable(call *hook.Call) bool {
	return !call.Failed && !call.Deferred && !call.Prior.Get().IsNull() && !call.Result.Get().IsNull()
}

func (f follower) due(call *hook.Call, each follow) change {
	stale := each.stale != nil && tfvalue.Bool(child(call.Prior.Get(), each.stale.Name))
	if stale || call.Private.Get(owedKey) != nil {
		return certain
	}
	return f.record.of(each.kind, each.id(call.Result.Get()))
}

// holdFlags leaves the plan as it would be if no flag had a default. A default
// differs from a stale or null flag, which would update a copy that is switched
// off, and on every run.
func (f follower) holdFlags(call *hook.Call) {
	prior, flags := call.Prior.Get(), flagsOf(f.follows)
	moved := func(flag *schematree.Node) bool {
		return !tfvalue.Equal(child(prior, flag.Name), child(call.Result.Get(), flag.Name))
	}
	defaulted := func(flag *schematree.Node) bool { return moved(flag) && child(call.Result.Get(), flag.Name).IsKnown() }
	if slices.ContainsFunc(flags, defaulted) {
		// The framework applies no default to what is configured, and null cannot be.
		for _, flag := range flags {
			held := tftypes.NewValue(tftypes.Bool, tfvalue.Bool(child(prior, flag.Name)))
			for _, side := range []*hook.Value{call.Config, call.Prior, call.Planned} {
				side.Set(with(side.Get(), flag.Name, held))
			}
		}
		call.Replan()
		call.Prior.Set(prior)
	}
	for _, flag := range flags {
		if updatable(call) && moved(flag) {
			call.Result.Set(with(call.Result.Get(), flag.Name, child(prior, flag.Name)))
		}
	}
}

// sync plans again with unknowns in the request, so that the framework marks the
// other computed attributes and every modifier sees what is about to change. They
// are in the configuration too, where they stop defaults and UseStateForUnknown.
func (f follower) sync(call *hook.Call, active []follow) {
	unsynced, config := call.Result.Get(), call.Config.Get()
	rewritten := flagsOf(f.follows)
	for _, each := range active {
		rewritten = append(rewritten, each.refreshes...)
	}
	call.Config.Set(allUnknown(config, config, rewritten))
	// Without a flag, any computed attribute has to show the update.
	call.Planned.Set(allUnknown(call.Planned.Get(), config, slices.Concat(rewritten, f.unconfigured(config))))
	if call.Replan(); !updatable(call) {
		return
	}
	cancelReplacement(f.root, call, unsynced)
	call.Result.Set(allUnknown(call.Result.Get(), config, rewritten))
	if !f.force(call, config) {
		call.Diagnostics.Append(active[0].site.Mistake("%s", nothingToPlan))
	}
}

func allUnknown(object, config tftypes.Value, attributes []*schematree.Node) tftypes.Value {
	for _, attribute := range attributes {
		object = markUnknown(object, config, lineage(attribute))
	}
	return object
}
