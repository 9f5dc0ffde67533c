package supply

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Merged is the entries of a map beside the attribute, over those that defaults supplies.
func Merged(defaults hook.Declaration, own path.Expression) Source {
	setting, _ := defaults.Payload.(setting)
	return merger{setting, own}
}

type merger struct {
	defaults setting
	own      path.Expression
}

func (m merger) bind(ctx context.Context, r *resource, a *attribute) error {
	switch {
	case r.dataSource:
		return errors.New("is about writes, which a data source never makes. Remove it")
	case !a.Raw.Is(tftypes.Map{}) || a.Nested():
		return errors.New("needs a MapAttribute, which is to hold all the entries")
	case m.defaults == nil:
		return refusal("needs computed.FromProvider or computed.FromProviderData as its defaults")
	}
	own, err := refer(a.node, m.own)
	a.own = own.target
	switch {
	case err != nil:
		return err
	case own.anchor != a.Parent || a.own.Parent != a.Parent:
		return fmt.Errorf("has the path %s, which is no attribute beside it. Put both maps into one object", m.own)
	case !a.own.Raw.Equal(a.Raw):
		return fmt.Errorf("has the type %s, and %s has %s. Give both one type", a.Type, a.own, a.own.Type)
	case a.own.Computed && !a.own.HasDefault():
		return fmt.Errorf("has the path %s, which is Computed. Make it only Optional: it holds what the user writes", m.own)
	case hidden(a.node) && !hidden(a.own):
		return fmt.Errorf("is Sensitive, and a refresh copies its entries into %s. Set Sensitive: true there too", a.own)
	}
	return m.defaults.bind(ctx, r, a)
}

// written returns the user's map as it will be planned, given how it is configured.
func (a *attribute) written(ctx context.Context, own tftypes.Value) tftypes.Value {
	if fallback := a.own.Default(); own.IsNull() && fallback != nil {
		// The framework reports a Default that fails.
		own, _ = resultOf(ctx, a.own, func() attr.Value { return fallback(ctx) })
	}
	return own
}

// merge returns own over defaults, without null entries. An unknown entry may turn out null,
// so with one of those not even the keys are known.
func (a *attribute) merge(defaults, own tftypes.Value) tftypes.Value {
	if !own.IsFullyKnown() || !defaults.IsKnown() {
		return tfvalue.Unknown(a.Raw)
	}
	all := entriesOf(defaults)
	maps.Copy(all, entriesOf(own))
	if merged := tftypes.NewValue(a.Raw, all); merged.IsFullyKnown() {
		return merged
	}
	return tfvalue.Unknown(a.Raw)
}

// entriesOf returns a new map of the entries that are not null.
func entriesOf(v tftypes.Value) map[string]tftypes.Value {
	entries := map[string]tftypes.Value{}
	for key, entry := range tfvalue.Entries(v) {
		if !entry.IsNull() {
			entries[key] = entry
		}
	}
	return entries
}

func sameEntries(a, b tftypes.Value) bool {
	return a.IsKnown() && b.IsKnown() && maps.EqualFunc(entriesOf(a), entriesOf(b), tfvalue.Equal)
}

// refreshed returns the user's map after a read. Terraform's ignore_changes takes what state
// holds for that map, so whatever has changed in the whole since prior goes there too.
// An entry that is new to it stays out if the defaults account for it.
func (a *attribute) refreshed(priorOwn, priorAll, all, defaults tftypes.Value) tftypes.Value {
	if priorAll.IsNull() {
		priorAll = priorOwn // State from before the declaration has only that.
	}
	own, before, now := map[string]tftypes.Value{}, entriesOf(priorAll), entriesOf(all)
	maps.Copy(own, tfvalue.Entries(priorOwn))
	set := entriesOf(priorOwn)
	for key := range before {
		_, wasSet := set[key]
		if _, stays := now[key]; wasSet && !stays {
			delete(own, key)
		}
	}
	for key, entry := range now {
		_, wasSet := set[key]
		drifted := !tfvalue.Equal(tfvalue.Child(priorAll, key), entry)
		if drifted && (wasSet || !tfvalue.Equal(tfvalue.Child(defaults, key), entry)) {
			own[key] = entry
		}
	}
	if len(own) == 0 && priorOwn.IsNull() {
		return priorOwn
	}
	return tftypes.NewValue(a.own.Raw, own)
}
