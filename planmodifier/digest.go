package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// Digest plans a Computed string as a digest of sources, for users to put in
// the [TriggersAttribute] of other resources. It is known at plan time if the
// sources are, and unknown otherwise. Another modifier or a Default is an error.
//
// It never causes an update. After an import, or when the attribute is new to
// the schema, it stays null until a source changes or [RefreshDigests] fills it
// in. A source that state does not hold, such as a [File], is read only when
// the resource is created or updated for another reason.
//
// If a source is Computed, and so may stay unknown until the API has answered,
// Create and Update must end with [FillDigests].
func Digest(sources ...Source) String {
	return digestModifier{sources: slices.Clone(sources)}
}

// UpdateTriggeredBy plans a Computed string as a digest of sources, and so an
// in-place update whenever they change. It is for sources that a plan does not
// show: a [File], write-only [Attributes] or a [Func]. Call
// [MarkComputedUnknown] in the resource's ModifyPlan. Another modifier or a
// Default on the attribute is an error.
//
// The digest is null while every source is null, and unknown while any is
// unknown. If state holds no digest that this version can check, as after an
// import, nothing shows that the remote object is current, and one update is
// planned.
//
// With a write-only source the digest is salted: see [Source.Secret].
func UpdateTriggeredBy(sources ...Source) String {
	return digestModifier{sources: slices.Clone(sources), triggers: true}
}

// DigestOf returns what [Digest] plans for the same values under the same
// rules, for a data source to report. Every source must come from [Values].
// The result is unknown if any value is. It is a plain hash: pass no secrets.
func DigestOf(ctx context.Context, sources ...Source) (types.String, diag.Diagnostics) {
	if len(sources) == 0 || slices.ContainsFunc(sources, func(s Source) bool { return len(s.values) == 0 || s.secret }) {
		return types.StringUnknown(), diag.Diagnostics{failure(cursor{},
			"DigestOf takes one or more sources made by Values, and none that is Secret: a salted digest is never the same twice.")}
	}
	for _, source := range sources {
		if err := source.rule.Err(); err != nil {
			return types.StringUnknown(), diag.Diagnostics{failure(cursor{}, "A source has a faulty rule: "+err.Error()+".")}
		}
	}
	now := encoder{}.read(ctx, sources)
	if now.unknown {
		return types.StringUnknown(), now.diags
	}
	return types.StringValue(now.plain()), now.diags
}

type digestModifier struct {
	sources  []Source
	triggers bool
}

// digestAt returns the digest declared at n.
func digestAt(n *node) (digestModifier, bool) {
	for _, modifier := range stringModifiers(n) {
		if digest, ok := modifier.(digestModifier); ok {
			return digest, true
		}
	}
	return digestModifier{}, false
}

func stringModifiers(n *node) []String {
	if def, ok := n.Definition.(interface{ StringPlanModifiers() []String }); ok {
		return def.StringPlanModifiers()
	}
	return nil
}

func (m digestModifier) Description(context.Context) string {
	if m.triggers {
		return "A digest of content that the plan does not show. When that changes, the resource is updated in place."
	}
	return "A digest that changes when the content of this resource does."
}

func (m digestModifier) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }
