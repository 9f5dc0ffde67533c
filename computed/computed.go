package computed

import (
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
)

type declared = hook.Declared

// A Declaration says when a computed value is known. It goes into the Validators of a
// Computed attribute of any type, at any depth, and this library's providerserver runs it.
// It rejects no configuration.
//
// On the framework's own server, inside another validator, or on an attribute that it
// does not fit, a Declaration fails terraform validate and names the fix.
type Declaration struct{ declared }

func declare(name, meaning string, install rules.Installer) Declaration {
	return Declaration{hook.Declare(rules.DeclareComputed(name, meaning, install))}
}

func (d Declaration) as(kind hook.Kind) Declaration { return Declaration{kind.Of(d.declared)} }

// Stable declares that a value never changes once it is made, not even from null. It stays
// known in every update, and is unknown in a new element and in a replacement. If the API
// changes it anyway, Read stores the new value as usual. It cannot stand beside a Default
// or planmodifier.UpdateTriggeredBy, which plan the value themselves.
//
// Unlike UseStateForUnknown, it follows its own element when elements move. A map's entry
// is found by its key. An element of a list or set is found by the keys of
// semequal.Unordered or semequal.IdentifiedBy, or else by all its configured attributes, so
// without keys an edited element counts as new.
//
// Inside a Computed object, the stable parts are known and the others unknown. Inside a
// Computed list, set or map, it takes effect only if the collection has Stable or
// [ChangesWith] too, since an unknown collection has no elements. On a nested attribute
// that is also Optional, it is [KeepWhenUnset] for a value of which no part ever changes by
// itself.
//
// Plan modifiers, ModifyPlan and digests see the stored value, as if it were configured,
// and may still make it unknown. In these cases they see an unknown, and the stored value
// is put back after them:
//
//   - The stored value is null. The same goes for the null parts of a nested value, which
//     they may also see as their Default.
//   - The attribute is also Optional, and is not nested. Your code can thus tell whether
//     the user set it.
//   - It lies in a set, or in a Computed object that is unknown.
//   - It has a ChangesWith further inside.
//
// A digest of such a value is then unknown in the update. A RequiresReplace on the
// attribute does not fire just because the value was unknown or its element moved.
//
// In a follower of package catalogsync, name the attribute in Refreshes if a sync rewrites
// it.
func Stable() Declaration {
	return declare("Stable", "the value does not change once it is set", rules.Stable())
}

// ChangesWith is [Stable], but the value is unknown whenever one of the sources is unknown
// or differs from state. A source is compared under its own rules, so a respelling or a
// reorder is no change, and an edit of what those rules read may be one. A source may
// itself have a ChangesWith.
//
// A relative expression starts at the attribute:
// path.MatchRelative().AtParent().AtName("x") is its sibling in the same element. An AtAny
// step stands for every element.
//
// A computed source with no declaration is unknown in every update, and so is what follows
// it. You need not name what a source's rules read, such as the project of a
// semequal.Qualified name.
//
// Plan modifiers and ModifyPlan run twice in one plan. They see an unknown the first time,
// and the stored value the second.
func ChangesWith(sources ...path.Expression) Declaration {
	install := rules.Stable(slices.Clone(sources)...)
	if len(sources) == 0 {
		install = rules.Refuse("names no source. Give it a path expression, or use computed.Stable")
	}
	return declare("ChangesWith", "the value changes only with "+hook.Mention(sources...), install).as(hook.ChangesWith)
}

// KeepWhenUnset makes an Optional and Computed nested attribute keep its stored value
// while it is not configured, and stay known in updates. Without it, such an attribute
// plans an update in every run as soon as the API fills in a part that is not Computed
// or that has a Default.
//
// A part that is only Computed is unknown in updates, unless it has a declaration, a plan
// modifier or a Default. Plan modifiers see the stored value as if it were configured.
//
// Removing the attribute from the configuration plans one update, in which it is unknown. That
// takes an apply which has seen it configured: Terraform stores nothing from an empty plan.
//
// It also fits an Optional and Computed attribute that is not nested, such as a string. Removing
// that from the configuration plans nothing: use [ResetOnRemoval] if it should.
func KeepWhenUnset() Declaration {
	return declare("KeepWhenUnset", "the stored value is kept while this is not set", rules.KeepWhenUnset)
}

// ResetOnRemoval is for an Optional and Computed attribute that should go back to the API's
// default when the user removes it. That plans one update, in which the value is unknown, or a
// replacement under RequiresReplace. While it is not set otherwise, it stays known, as under
// [KeepWhenUnset]. So in Update, an unknown in the plan is the sign to reset it.
//
// Each apply records where the value is configured, and a failed reset is planned again.
// Terraform stores nothing from an empty plan, so a value that is removed before any apply has
// seen it configured, as after an import, plans nothing.
//
// It cannot stand beside UseStateForUnknown, and needs none.
func ResetOnRemoval() Declaration {
	return declare("ResetOnRemoval", "removing this resets it to the API's default", rules.ResetOnRemoval)
}

type onResource = hook.OnResource

// A ResourceDeclaration is a [Declaration] about a whole resource. It goes into what the
// resource's ConfigValidators method returns.
type ResourceDeclaration struct{ onResource }

// ReadAfterWrite is for an API that shows a write only after a while, or whose writes
// answer with less than its reads. After a successful Create or Update, the server calls
// the resource's own Read until that finds the object and agrees with the plan under the
// attributes' rules. The pauses double from 100 ms to 5 s, and a Read that fails is tried
// again. A drift in what the write has left alone is not waited for: the next refresh shows
// it.
//
// Create and Update need only store the plan, with what Read needs to find the object. Read
// gets null for each unknown, and what it leaves unset stays null. If the resource has an
// identity, the framework still demands that Create and Update set it.
//
// After timeout the apply fails and names the attributes that still differ. The object
// stays in state, tainted if it is new, with any token that the write has issued. After an
// Update, state has what Read last found, or the plan if it found nothing. Configured
// semequal.NotReturned values, trigger lists and the digests of
// planmodifier.UpdateTriggeredBy keep their prior values, so the next apply sends the write
// again. An interrupt ends the wait at once, with a warning, and state has the plan.
//
// # Writes that no read can show
//
// A stale read agrees with a write of only a password, or of a write-only value and its
// version number. So the new computed values in the write's own answer win over the read's.
// If Read has a value that the answer lacks, the server waits for a read that has caught up
// with the answer. It may call Read once with the prior state, to learn whether Read leaves
// the edited attribute as it is.
//
// If the API accepts such a write and then loses it, nothing can tell. After a timeout, a
// NotReturned value is sent again. Put that rule on a write-only value's version number to
// have the same for it.
//
// Removing a value under semequal.ServerDefault can take the whole timeout, and then
// succeeds. That happens if the answer is the same as before the write in every attribute,
// which may mean lag, or that the value was the default.
func ReadAfterWrite(timeout time.Duration) ResourceDeclaration {
	meaning := "an apply waits up to " + timeout.String() + " for the API to show the change"
	declaration := rules.DeclareComputed("ReadAfterWrite", meaning, rules.ReadAfterWrite(timeout))
	declaration.Kind = hook.ReadAfterWrite
	return ResourceDeclaration{hook.DeclareOnResource(declaration)}
}
