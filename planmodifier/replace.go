package planmodifier

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/types"
)

// ReplaceTriggeredBy is [UpdateTriggeredBy] for content that cannot change in place: when
// the sources change, the resource is replaced. A source that is unknown replaces it too, and
// so does a file that does not exist yet, with a warning.
//
// Nothing is replaced unless state shows a change. After an import, when the attribute is new
// to the schema, and in a new element of a collection, one update in place stores the digest.
// Update must not take that for a change; [RefreshChecksum] can spare it. For that update,
// ModifyPlan must call [MarkComputedUnknown].
//
// While every source is null, the digest is "v2:none" and not null. So adding an optional file
// replaces the resource, and so does removing it. An import learns that value in its first update.
//
// Giving a released attribute other sources changes its digest, and replaces every instance.
// Use an attribute with a new name.
func ReplaceTriggeredBy(sources ...Source) String {
	return triggerModifier{digestModifier: digestModifier{sources: slices.Clone(sources), triggers: true, replaces: true}}
}

// noSources is the digest of ReplaceTriggeredBy while all its sources are null. A null would
// look like an import's, and the framework keeps no private state from the plan of a create.
const noSources = "v2:none"

// ofNoSources returns what a trigger holds while all its sources are null.
func (d digest) ofNoSources() types.String {
	if d.replaces {
		return types.StringValue(noSources)
	}
	return types.StringNull()
}

// planReplacement completes the plan of ReplaceTriggeredBy, whose sources read as now.
func (d digest) planReplacement(ctx context.Context, now reading, updating bool, resp *StringResponse) {
	recorded := d.hadNoSources || !d.at.prior.IsNull()
	switch {
	case !resp.PlanValue.IsNull():
	case recorded || d.isNew() || (updating && !d.updateMayVanish(ctx)):
		resp.PlanValue = d.ofNoSources()
	case updating:
		resp.PlanValue = types.StringUnknown()
	}
	if !d.showsChange(ctx, now) || resp.PlanValue.Equal(d.stored()) {
		return
	}
	resp.RequiresReplace = true
	if now.missing != nil {
		resp.Diagnostics.AddWarning("Replacement Planned for a Missing File", fmt.Sprintf("A file or directory "+
			"that %q follows does not exist, so nothing shows that it is unchanged.\n\nUnless this apply "+
			"makes it, put it in place and plan again: Terraform may destroy the resource before it finds out.",
			d.at.node))
	}
}

// showsChange reports whether state shows that the sources have changed, or that they may.
func (d digest) showsChange(ctx context.Context, now reading) bool {
	stored := d.stored().ValueString()
	switch {
	case d.hadNoSources:
		return now.unknown || now.present
	case !isOurs(stored):
		return false
	case now.unknown:
		return true
	case !now.present: // RefreshChecksum gives a digest to an object that never had a file.
		return !d.unchanged(ctx, now) || (d.isOfOneFile() && d.inlineOverwritten(ctx))
	case d.inState() && d.unchanged(ctx, now): // Only a rule's key is another.
		return false
	}
	// A digest that only takes another form, as when its source has become a Secret, is no change.
	return !now.matches(stored) || (d.doubted != "" && !now.matches(d.doubted))
}
