package catalogsync

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

type declared = hook.Declared

// Declaration is what [Publishes] and [Follows] return. It goes into the
// Validators of the resource's attribute that holds the id. It is immutable, so
// one value can serve any number of schemas.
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
// kind whose id is in this attribute, so that its followers sync. The
// attribute must be a top-level string or number.
//
// The content names the attributes that followers care about: an edit to any other
// attribute syncs nothing. If no content is named, every change counts. Creating,
// replacing or deleting the resource always counts, and so does a new id.
//
// Content that is unknown in a plan counts as changed. Write-only content cannot
// be compared, so while it is configured every update counts.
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
// The attribute may be nested at any depth, in lists, sets and maps too. It may be a
// string or number, a list or set of those, or a map whose keys are the ids. A change
// to any of the objects updates the resource once. For other shapes see [IDsAt].
//
// Such an update is called a sync. While syncing is on (see [When]), every call of
// Update is a sync, even one that the user caused by editing another argument.
// So Update need not ask why it was called: it imports again if syncing is on.
//
// Terraform updates a resource only if its plan differs from its state, so the
// resource needs a top-level Computed attribute that a sync can plan as unknown.
// If all of them have UseStateForUnknown or a default, the plan of a sync shows
// one as unknown anyway, and Update still receives its real value.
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

// IDsAt names ids that have no Validators of their own: the values of a map, or a field
// of an object type. A relative expression starts at the attribute that has the
// declaration, so path.MatchRelative().AtAnyMapKey() means the values of that map.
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
// every update, so its field in the model must be a types.Bool. If Create or
// Update leaves it unknown, the server sets it to false, or to its old value if
// syncing is off. If Update fails while syncing is on, the server sets it to true,
// so that the next plan tries again.
func StaleWhen(flag path.Path) Option {
	return Option{staleWhen: []path.Path{flag}}
}

// Refreshes names Computed attributes that a sync rewrites although they have
// UseStateForUnknown or a default. They are unknown in the plan of a sync, unless
// configured, and Update must set them. Name those inside a set as well, since
// the framework keeps them known. Other Computed attributes need no mention.
//
// An expression may lead through lists, maps and sets, where it stands for every
// element. Inside a set, the attribute must not be Optional.
func Refreshes(attributes ...path.Expression) Option {
	return Option{refreshes: slices.Clone(attributes)}
}
