package planmodifier

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// Digest is the plan modifier of a Computed string that holds a digest: a hash that
// changes when one of its sources does. Users put it into the [TriggersAttribute] of
// other resources, its followers, which are then updated along with this one. The
// attribute may have no other modifier and no Default.
//
// The digest is known in the plan if its sources are. Otherwise followers plan an
// update, which Terraform drops during the apply if the digest turns out unchanged. If
// a source is Computed, it may stay unknown until the API has answered: then end Create
// and Update with [FillDigests]. The digest is planned before ModifyPlan runs, so a
// ModifyPlan that changes a source must also make the digest unknown. The same call
// fills it in.
//
// A Digest never causes an update of its own resource. So after an import, or when the
// attribute is new to the schema, it stays null until a source changes or
// [RefreshDigests] fills it in. And a source that state does not hold, such as a
// [File], is read only when the resource is created or updated for another reason.
//
// An edit that means nothing under an attribute rule moves no digest. State takes the
// new spelling and the digest stays, also through later edits to other attributes, so
// it may then differ from what [DigestOf] gives. While an unknown may change what the
// rules make of a source, the digest can be unknown in the plan.
//
// The plan prints the digest. It is a slow hash while a TriggersAttribute among its
// sources holds anything but digests. That hash has a fixed salt, so it is known in the
// plan, and equal sources give equal digests. For another attribute in which users may
// put a secret, mark it Sensitive and add [Source.Secret]: a provider cannot see
// sensitive().
func Digest(sources ...Source) String {
	return digestModifier{sources: slices.Clone(sources)}
}

// UpdateTriggeredBy is the plan modifier of a Computed string that holds a digest of
// sources, and plans an update in place whenever they change. It is for sources that a
// plan does not show: a [File], a [Directory], write-only [Attributes] or a [Func]. The
// attribute may have no other modifier and no Default, and the resource's ModifyPlan
// must call [MarkComputedUnknown].
//
// The digest is unknown while any source is unknown, and null if every source is null.
// If state holds no digest that this release can check, as after an import, nothing
// shows that the remote object is current, and one update is planned. For a file,
// [RefreshChecksum] can show it.
//
// With a write-only source the digest is salted: see [Source.Secret]. A write-only
// value that becomes null triggers nothing and leaves the digest as it is, because
// Terraform shows a provider null both for a removed value and for one under
// ignore_changes.
//
// The digest's other sources still trigger an update then, and the same holds for a
// write-only value that a Func reads. More on write-only values:
//
//   - One that is new on every run, such as an ephemeral random password, gives an
//     update on every run.
//   - If the plan found it unchanged, it must be the same at apply. One that the plan
//     found changed may differ again.
//   - Each costs one slow hash when the digest changes. While one of them is null or
//     ignored, the others cost that in every plan too.
//   - A write-only map is one value, so removing an entry does trigger an update.
//     Ignoring a single key looks the same, and plans an update every time: ignore the
//     whole map.
func UpdateTriggeredBy(sources ...Source) String {
	return triggerModifier{digestModifier: digestModifier{sources: slices.Clone(sources), triggers: true}}
}

// DigestOf returns what [Digest] plans for the same values under the same
// rules, for a data source to report. Every source must come from [Values].
// The result is unknown if any value is. It is a plain hash: pass no secrets.
func DigestOf(ctx context.Context, sources ...Source) (types.String, diag.Diagnostics) {
	refuse := func(cause string) (types.String, diag.Diagnostics) {
		return types.StringUnknown(), diag.Diagnostics{failure(cursor{}, cause)}
	}
	unfit := func(s Source) bool { return len(s.values) == 0 || s.secret }
	if len(sources) == 0 || slices.ContainsFunc(sources, unfit) {
		return refuse("DigestOf takes one or more sources made by Values, and none that is Secret: " +
			"a salted digest is never the same twice.")
	}
	for _, source := range sources {
		if err := source.rule.Err(); err != nil {
			return refuse("A source has a faulty rule: " + err.Error() + ".")
		}
	}
	now := digest{digestModifier: digestModifier{sources: sources}}.read(ctx)
	if now.unknown {
		return types.StringUnknown(), now.diags
	}
	return types.StringValue(now.plain()), now.diags
}

type digestModifier struct {
	sources  []Source
	triggers bool
	// replaces makes a trigger replace the resource.
	replaces bool
}

// A triggerModifier is a digest that records what was sent, which a Digest does not.
type triggerModifier struct {
	digestModifier
	hook.WriteRecord
}

// digestAt returns the digest declared at n.
func digestAt(n *node) (digestModifier, bool) {
	for _, modifier := range stringModifiers(n) {
		switch modifier := modifier.(type) {
		case digestModifier:
			return modifier, true
		case triggerModifier:
			return modifier.digestModifier, true
		}
	}
	return digestModifier{}, false
}

func isDigest(n *node) bool {
	_, ok := digestAt(n)
	return ok
}

func stringModifiers(n *node) []String {
	if def, ok := n.Definition.(interface{ StringPlanModifiers() []String }); ok {
		return def.StringPlanModifiers()
	}
	return nil
}

func (m digestModifier) Description(context.Context) string {
	if m.replaces {
		return "A digest of content that the plan does not show. When that changes, the resource is replaced."
	}
	if m.triggers {
		return "A digest of content that the plan does not show. When that changes, the resource is updated in place."
	}
	return "A digest that changes when the content of this resource does."
}

func (m digestModifier) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }
