package catalogsync

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

type declared = hook.Declared

// Declaration is what [Publishes] and [Follows] return. It goes into the Validators
// of the resource's attribute that holds the id. It is immutable, so one value can
// serve any number of schemas.
//
// These mistakes fail terraform validate, and providerserver.Check finds them in a
// unit test:
//
//   - Follows names a kind that no resource publishes, or a path matches nothing.
//   - An id, switch or flag has the wrong type, or Follows on a map of strings does
//     not say where the ids are.
//   - A follower has no Computed attribute.
//   - Publishes stands on a nested attribute, or a declaration stands in a data
//     source.
//
// So does a declaration on the framework's own server. One mistake shows only
// later. If all of a follower's Computed attributes are also Optional, and the user
// sets them all, nothing can be planned as unknown, and the plan of its first sync
// fails.
type Declaration struct{ declared }

// publishing is the payload of [Publishes].
type publishing struct {
	kind    string
	content path.Expressions
	// implied says that it comes from [AllPublish].
	implied bool
}

// following is the payload of [Follows].
type following struct {
	kind string
	Option
}

// Publishes declares that changing this resource changes the object of the given
// kind whose id is in this attribute, so that its followers sync. The attribute
// must be a top-level string or number.
//
// The content names the attributes that followers care about: an edit to any other
// attribute syncs nothing. If no content is named, every change counts. Creating,
// replacing or deleting the resource always counts, and so does a new id.
//
// Content that is unknown in a plan counts as changed. Write-only content cannot be
// compared, so while it is configured every update counts.
//
// To narrow that, name the write-only attribute's version attribute as the content.
func Publishes(kind string, content ...path.Expression) Declaration {
	return Declaration{hook.Declare(hook.Declaration{
		Feature: feature,
		Name:    fmt.Sprintf("catalogsync.Publishes(%q)", kind),
		Meaning: publishes(kind),
		Payload: publishing{kind: kind, content: slices.Clone(content)},
	})}
}

func publishes(kind string) string {
	return fmt.Sprintf("a change reaches whatever follows this %s in the same apply", kind)
}

// Follows declares that this resource must be updated whenever the object of the
// given kind, whose id is in this attribute, changes. Some resource of the same
// provider must publish that kind. A null id follows nothing.
//
// The attribute may be nested at any depth, in lists, sets and maps too. It may be
// a string or number, a list or set of those, or a map whose keys are the ids. A
// change to any of the objects updates the resource once. For other shapes see
// [IDsAt].
//
// Such an update is called a sync. While syncing is on (see [When]), every call of
// Update is a sync, even one that the user caused by editing another argument. So
// Update need not ask why it was called: it imports again if syncing is on.
//
// Terraform updates a resource only if its plan differs from its state, so the
// resource needs a top-level Computed attribute that a sync can plan as unknown. If
// all of them have UseStateForUnknown or a default, the plan of a sync shows one as
// unknown anyway, and Update still receives its real value.
//
// The server picks "id" for that only if there is no other. Resources that refer to
// the attribute see an unknown too, so add a flag with [StaleWhen].
//
// Ids must match exactly, letter case included, though the number 7 matches the
// string "7". Under an attribute rule, an id counts both as configured and as
// planned, which may be the stored spelling. The same holds for a publisher's id.
// Under ignore_changes the ids in state count: that does not stop a sync.
//
// A resource may have several Follows, and they may share a flag. If they have
// different switches, give each switch a flag of its own.
//
// In a sync, a value under computed.Stable or computed.KeepWhenUnset stays known
// unless [Refreshes] names it. One under computed.ChangesWith is unknown if the
// sync makes one of its sources unknown. computed.ReadAfterWrite reads after a sync
// as after any update.
//
// # Quiet updates
//
// An edit that means nothing under the attribute rules may plan a quiet update,
// which does not call Update. That is no sync, and syncs no follower. If what the
// resource follows changes in the same run, the update becomes a sync:
//
//   - If the change is known when the follower is read, the plan shows a sync.
//   - If it rests on unknown values, the plan shows a sync too. The apply calls
//     nothing if the content turns out unchanged.
//   - If it is seen with no Read before it, under -refresh=false or in the apply
//     alone for want of a depends_on, the plan shows the quiet update and the apply
//     syncs. Terraform has been shown the computed values as known, so state keeps
//     them until the next refresh. If Read does not return a value that the sync
//     has changed, such as a token, the follower syncs once more to get it.
func Follows(kind string, options ...Option) Declaration {
	payload := following{kind: kind}
	for _, option := range options {
		payload.when = append(payload.when, option.when...)
		payload.staleWhen = append(payload.staleWhen, option.staleWhen...)
		payload.refreshes = append(payload.refreshes, option.refreshes...)
		payload.idsAt = append(payload.idsAt, option.idsAt...)
		payload.inKeys = payload.inKeys || option.inKeys
	}
	return Declaration{hook.Declare(hook.Declaration{
		Feature: feature,
		Name:    fmt.Sprintf("catalogsync.Follows(%q)", kind),
		Meaning: fmt.Sprintf("a change to this %s updates the resource in the same apply", kind),
		Payload: payload,
	})}
}

// Option refines [Follows]. The zero Option does nothing.
type Option struct {
	when, staleWhen  []path.Path
	refreshes, idsAt path.Expressions
	inKeys           bool
}

// IDsAt names ids that have no Validators of their own: the values of a map, or a
// field of an object type. A relative expression starts at the attribute that has
// the declaration, so path.MatchRelative().AtAnyMapKey() means the values of that
// map.
//
// For a field of an object type, write path.MatchRelative().AtName("id"). In a list
// of such objects, put AtAnyListIndex() first.
func IDsAt(ids path.Expression) Option {
	return Option{idsAt: path.Expressions{ids}}
}

// InKeys says that the ids are the keys of a map. It is required if the map's values
// are strings, since those could be meant too.
func InKeys() Option { return Option{inKeys: true} }

// When names the bool with which the user switches syncing on. Null counts as off.
// Unknown counts as on until the value is known. Without When, syncing is always on.
// The path starts at the resource's root, and must not lead into a collection.
func When(enabled path.Path) Option {
	return Option{when: []path.Path{enabled}}
}

// StaleWhen names the flag: a top-level Computed bool that Read sets to true when
// the resource lags behind what it follows. While syncing is on, true plans a sync.
// While it is off, true stays in state and plans nothing. Null counts as false.
//
// The flag may have a default or UseStateForUnknown. It is unknown in the plan of
// every update, so its field in the model must be a types.Bool. If Create or Update
// leaves it unknown, the server sets it to false, or to its old value if syncing is
// off. If Update fails while syncing is on, the server sets it to true, so that the
// next plan tries again.
//
// The flag must not be Optional. If Update builds its result from the prior state
// and not from the plan, the flag is not unknown there, so set it to false
// yourself. Without a flag, Read must show lag in another way, such as by removing
// a commit from state.
func StaleWhen(flag path.Path) Option {
	return Option{staleWhen: []path.Path{flag}}
}

// Refreshes names Computed attributes that a sync rewrites although they have
// UseStateForUnknown or a default. They are unknown in the plan of a sync, unless
// configured, and Update must set them. Name those inside a set as well, since the
// framework keeps them known. Other Computed attributes need no mention.
//
// An expression may lead through lists, maps and sets, where it stands for every
// element. Inside a set, the attribute must not be Optional.
//
// Without this option such attributes keep their planned values, and Update must
// not change them.
func Refreshes(attributes ...path.Expression) Option {
	return Option{refreshes: slices.Clone(attributes)}
}
