package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Under attribute rules, state may take a new spelling or order of a source while the API
// holds the same. A digest is a hash of one spelling, and must stay all the same.
//
// The framework is given the prior state in the configured spelling, so such a source reads as
// unchanged. The digest then stands if it was up to date for the spelling that is really stored.
// To show that to later plans, its hash of the new spelling goes into private state as an alias.

// undecided reports whether the rules may judge the sources otherwise in the second plan.
func (d digest) undecided() bool {
	if d.history == nil {
		return false
	}
	read := []*node{d.at.node}
	for _, source := range d.sources {
		nodes, _ := source.inspect(d.at)
		if read = append(read, nodes...); source.fn != nil {
			read = append(read, d.at.root().node.Attributes...)
		}
	}
	return slices.ContainsFunc(read, func(n *node) bool {
		return n.Parent != nil && d.history.undecided(n.Top().Name)
	})
}

// outlastsRespelling reports whether the stored digest stands for sources that read as now,
// although it may be a hash of another spelling. If so, it sees to the alias.
func (d digest) outlastsRespelling(ctx context.Context, now reading) bool {
	stored := d.stored().ValueString()
	if d.history == nil || !isOurs(stored) || now.unknown {
		return false
	}
	if values := d.withoutLocal(); !values.read(ctx).same(values.readAt(ctx, d.at.withPriorValues())) {
		return false
	}
	if !d.isRespelled(ctx) {
		return d.history.confirm(stored, func(alias string) bool { return d.isUpToDate(ctx, now, alias) })
	}
	place, _ := d.history.placeOf(d.at.node, stored)
	before := d
	before.storedAt = &place
	before.config.Raw, _ = d.history.storedSpelling(d.at.root())
	then := before.read(ctx)
	wasUpToDate := func(text string) bool { return !then.unknown && before.isUpToDate(ctx, then, text) }
	// A failed update stores the plan's private state beside the old spelling, so its alias stays too.
	if !wasUpToDate(stored) && !d.history.confirm(stored, wasUpToDate) {
		return false
	}
	return d.history.add(stored, now, func() (string, error) { return d.textOf(ctx, now) })
}

// isRespelled reports whether state is to take another spelling of what the digest reads.
func (d digest) isRespelled(ctx context.Context) bool {
	if d.history == nil {
		return false
	}
	place, found := d.history.placeOf(d.at.node, d.stored().ValueString())
	_, anywhere := d.history.storedSpelling(d.at.root())
	values := d.withoutLocal()
	return found && ((anywhere && d.hasFunc()) || !values.read(ctx).same(values.readAt(ctx, place)))
}

// withoutLocal returns d with only those sources that are attributes.
func (d digest) withoutLocal() digest {
	d.sources = slices.DeleteFunc(slices.Clone(d.sources), func(s Source) bool { return s.file || s.fn != nil })
	return d
}

func (d digest) hasFunc() bool {
	return slices.ContainsFunc(d.sources, func(s Source) bool { return s.fn != nil })
}

// readAt returns what the sources hold if attributes are read around another place of the digest.
func (d digest) readAt(ctx context.Context, c cursor) reading {
	d.storedAt = &c
	return d.read(ctx)
}

// withPriorValues is [cursor.before], but keeps the configuration and so the write-only values.
func (c cursor) withPriorValues() cursor {
	c.value = c.prior
	if c.parent != nil {
		c.parent = ptr.To(c.parent.withPriorValues())
	}
	return c
}

// respelledAttributes returns root's configuration with what edit gives for each top-level
// attribute in which root's prior state is not as it is stored, and reports whether any has.
func respelledAttributes(
	root cursor, state tftypes.Value, edit func(c cursor, stored tftypes.Value) (tftypes.Value, bool),
) (tftypes.Value, bool) {
	return tfvalue.Rewrite(root.config, func(slot tfvalue.Slot, config tftypes.Value) (tftypes.Value, bool) {
		c, stored := root.child(slot), tfvalue.Part(state, slot)
		if tfvalue.Equal(c.prior, stored) {
			return config, false
		}
		return edit(c, stored)
	})
}
