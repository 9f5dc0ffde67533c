package semequal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
)

// A Rule says which values of an attribute mean the same. It goes into the Validators of an
// attribute, block or nested object of a resource or data source, and this library's
// providerserver runs it. It implements the validator interface of every attribute type, and
// rejects no configuration. It sees text as Terraform does, in Unicode's normalization form C.
//
// An edit that means nothing plans nothing if it respells a single value outside a set. Any
// other is a quiet update: state takes the user's spelling, nothing is replaced, and the
// resource's Update is not called. Computed values stay known, each with its own element. No
// digest moves, no follower of package catalogsync syncs, and computed.ReadAfterWrite does not
// wait.
//
// If an apply fails, the state that it leaves goes through the rules as well. After a failed
// Update, a planned value enters state only if the answer equals it. A one-way rule is not
// enough, since the value may never have arrived.
//
// A rule's warning names the attribute in its text. It has no path, since Terraform would
// print that line of the configuration.
//
// On the framework's own server, inside another validator, or on an attribute that it does not
// fit, a Rule fails terraform validate and names the fix.
//
// # Rules that read another attribute
//
// [Qualified], [IgnoredWhen] and [ByFunc] see the other attribute in this way:
//
//   - If it has rules of its own, as what it means under them. With [DefaultsTo], null is that
//     default. With [NotReturned], a missing answer is the written value.
//   - If it is Computed and not configured, as its Default, or else its stored value. After a
//     write and in a data source, as the API's answer. If a plan modifier plans another value,
//     or computed.ChangesWith makes it unknown, it counts as changed.
//   - Under ignore_changes, as its stored value.
//   - Under [CreateOnly], as what the API answers. State may not have that, so a respelling is
//     sent.
//   - While it is unknown, as perhaps changed. A respelling then counts as an edit, unless the
//     rule can do without the unknown value.
//
// When the other attribute changes, the same text can mean more, and so counts as edited. Plan
// modifiers and Update then get a prior state without the value, and what follows the value by
// computed.ChangesWith is unknown. In its place the prior state has the old whole name under
// Qualified. Otherwise it has null, or another value such as "" or 0 if the attribute is never
// null.
//
// If the other attribute is unknown in the plan and the value has RequiresReplace, no plan is
// right for both outcomes. The library plans an update and warns, since a needless replacement
// loses more. If the attribute does change, Terraform stops with "inconsistent final plan"
// before it touches the resource, and the next apply replaces it. To have it replaced at once,
// put RequiresReplace on the other attribute too.
type Rule struct{ declared }

type declared = hook.Declared

// By compares a string by rule, or each string of a list, set, map or dynamic value. After an
// apply or a read it uses [equiv.Rule.Accepts]; at plan time, only [equiv.Rule.Equal]. It says
// nothing about null.
//
// Text that rule cannot parse is compared exactly, with a warning if the two sides differ. To
// refuse such text, add [Parses].
func By(rule equiv.Rule) Rule {
	return Rule{hook.By.With(rule, rules.Declare("By("+rule.String()+")", rule.Description(), rules.By(rule)))}
}

// Float32Precision compares a number, or each number of a collection, as float32.
// Numbers too large for one are compared exactly.
func Float32Precision() Rule {
	meaning := "only about 7 significant digits count"
	return Rule{rules.Declare("Float32Precision", meaning, rules.Float32Precision())}
}

// Float64Precision is [Float32Precision] for an API that holds a float64, where Terraform has over 150
// digits: 1/3 then equals 0.3333333333333333. Whole numbers above 2^53 are rounded too.
func Float64Precision() Rule {
	return Rule{rules.Declare("Float64Precision", "only about 16 significant digits count", rules.Float64Precision())}
}

// ByType gives the semantic equality of a custom type, such as jsontypes.Normalized, its
// effect at plan time, where the framework never asks it: a respelling then plans nothing, and
// replaces nothing. It covers the attribute's own type, and those of its elements and of its
// object type's attributes.
//
// In a plan the type must say "equal" in both directions, so one that accepts a mask or a
// longer version hides no edit. As for [EqualWhen], it is not asked then about a value with
// computed attributes inside. On a plain type it is a mistake, and so a pattern of
// providerserver.Declare passes over those.
//
// What the type ignores in both directions is ignored in edits too, as timetypes.RFC3339
// ignores fractions of a second. The rule is tested with HashiCorp's jsontypes, timetypes and
// nettypes.
func ByType() Rule {
	return Rule{rules.Declare("ByType", "equivalent spellings of the value are the same", rules.ByType)}
}

// Tolerance calls two numbers equal, alone or in a collection, if they are at most tolerance
// apart. They count as decimals, so 1 equals 1.3 under Tolerance(0.3).
//
// An edit that small plans nothing for a single number. In a collection it is sent, since such
// steps add up.
func Tolerance(tolerance float64) Rule {
	meaning := fmt.Sprintf("a difference of up to %g is ignored", tolerance)
	return Rule{rules.Declare("Tolerance", meaning, rules.Tolerance(tolerance))}
}

// EmptyIsNull keeps null where the API answers with an empty value, and the reverse. Empty is
// "", a collection without elements, or an object whose attributes are all null, each under
// its own rules. In a map, a null entry is the same as none.
//
// Terraform does not let a plan swap an attribute's null for its empty value, so that edit
// costs one quiet update. An import reads null, unless the attribute is required.
//
// On a list or set of blocks, one block whose attributes are all null or empty is the same as
// no block, as with SDKv2's MaxItems: 1. A plan must have the configured number of blocks, so
// an import reads none, and may cost one update.
//
// A block is empty if each attribute is null, "" or a collection without elements. false and 0
// are values, unless the attribute has [DefaultsTo] for them. A computed value counts too, so
// a block with an id is not empty. Adding or removing an empty block is a quiet update.
func EmptyIsNull() Rule {
	return Rule{rules.Declare("EmptyIsNull", "an empty value is the same as none", rules.EmptyIsNull)}
}

// DefaultsTo is [EmptyIsNull] for another value, which the API fills in or leaves out. Any
// other answer is drift. The value's custom type, if any, does not matter.
//
// On an attribute with a Default, a refresh that finds that Default where older state has
// null stores it.
func DefaultsTo(value attr.Value) Rule {
	meaning := "leaving it out is the same as setting the default"
	return Rule{hook.DefaultsTo.Of(rules.Declare("DefaultsTo", meaning, rules.DefaultsTo(value)))}
}

// ServerDefault is [DefaultsTo] for a default that the provider does not know. It goes on an
// attribute that is Optional and not Computed. After a write that sent no value, it keeps the
// API's answer in private state, and reads null for as long as the API gives that answer. Each
// element of a collection has its own default.
//
// What it learns depends on the write that sent no value:
//
//   - One that created the resource, or the enclosing block or element, teaches the default.
//   - So does one that removed a value, if the API answers with another.
//   - If it removed a value or a drift and the API still answers with that, the API may be one
//     that patches. That answer is not learned: the apply warns, and the next plan shows it.
//     This also holds if the value comes back in another element, since that may be the same
//     element, moved or renamed.
//   - The first write to an imported object, or to one older than the rule, teaches the
//     default and warns.
//
// In a set or an unordered list without keys, an edited element counts as new. It is taken to
// have the default if the API answers with one that an element now gone had learned.
//
// Spelling out a learned default is sent, since the value then no longer follows the API's
// default. An import has learned nothing, so it costs one update, and never a replacement. For
// a default that changes with other attributes, use [ServerDefaultOnPut].
func ServerDefault() Rule {
	return Rule{rules.Declare("ServerDefault", serverDefault, rules.ServerDefault(false))}
}

const serverDefault = "if it is left out, the API chooses a value, which plans do not show"

// ServerDefaultOnPut is [ServerDefault] for an API that resets whatever a write leaves out.
// Every answer to such a write is learned, without a warning.
//
// You need it if a default changes with other attributes, or if users spell out the default
// and later remove it. On an API that patches, it would hide a removed value for ever.
func ServerDefaultOnPut() Rule {
	return Rule{rules.Declare("ServerDefaultOnPut", serverDefault, rules.ServerDefault(true))}
}

// NotReturned is for a value that the API takes and never gives back, such as a password.
// Where the answer is null or empty, state keeps the planned or stored value, each with its
// own element. Any other answer is compared as usual, and edits and removals plan.
//
// Empty means "", a collection without elements, or an object of such values. false and 0 are
// answers. On a Computed attribute, the rule keeps a value that the API gives only once, such
// as a token.
//
// State lacks the value after an import, or if it is older than the rule. Giving it before any
// other apply of the resource is one update that sends it. Under RequiresReplace that update
// has a warning, and is quiet if nothing else changes. After any write, adding, editing or
// removing the value is an ordinary edit.
//
// In a list or set without keys, an element that has drifted may be another one. It loses the
// value, which the next update sends again without replacing anything. A Computed value could
// not be sent again, so validation demands keys for it, unless the elements have only one
// attribute that tells them apart: see [Unordered] and [IdentifiedBy].
func NotReturned() Rule {
	meaning := "the API does not return the value, so an import lacks it and a change made elsewhere is not seen"
	return Rule{hook.NotReturned.Of(rules.Declare("NotReturned", meaning, rules.NotReturned))}
}

// CreateOnly is for a value that matters only when the object is made, such as an initial
// size. Later edits are not sent by themselves, and reads keep the stored value. A new element
// and a replacement are made from the configured one. On a block, it holds for each attribute
// inside.
//
// An edit plans nothing for a number, a bool or a Sensitive attribute outside lists and sets.
// Any other is a quiet update: a plan that kept a stored string would print it without its
// sensitive() mark. These cases are special:
//
//   - Setting or removing the value is a quiet update, also after an import that could not
//     read it.
//   - An edit to an unknown value is like any other if the attribute is Required. Otherwise it
//     is a quiet update, since the value may turn out null.
//   - Adding or removing a block is an ordinary update, and so is an element that counts as
//     new (see [IdentifiedBy]). A RequiresReplace on the block itself replaces.
//
// If the attribute is also Computed, add computed.Stable to keep it known while it is not
// configured.
func CreateOnly() Rule {
	meaning := "the value is used only at creation, and a later change has no effect"
	return Rule{rules.Declare("CreateOnly", meaning, rules.CreateOnly)}
}

// Unordered keeps the user's order of a list that the API reorders. On a set, it names the
// keys. A new order in the configuration, or after an import, costs one quiet update.
//
// Elements are matched one to one, each attribute under its own rules. First come those that
// mean the same in every known attribute. The rest are matched by the attributes that keys
// names, or else by all that are not computed. Keys may repeat or be unknown. Elements that
// the user did not write come last.
//
// While an unknown value could turn out to be one of several stored elements, the computed
// values of those elements are unknown. So choose keys that are known in the plan.
//
// The framework pairs elements by position for UseStateForUnknown and for a custom type's
// equality. Here and under [KeysBy] each stored element is put opposite its own, but a new
// element gets a stranger's value. So use computed.Stable in place of that modifier, and put a
// one-way rule such as a mask into [By], not into a type.
//
// Under a custom element type, the framework can also merge an element that was added remotely
// into a copy of another. Read then warns and leaves both out of state, so that the plan
// rewrites them. [By] does not have this fault.
func Unordered(keys ...string) Rule {
	meaning := "order is ignored"
	if len(keys) > 0 {
		meaning += ", and " + toldApartBy(keys)
	}
	return Rule{hook.Unordered.Of(rules.Declare("Unordered", meaning, rules.Unordered(slices.Clone(keys))))}
}

// IdentifiedBy says which element is which in a list whose order counts: the one with the same
// values in the attributes that keys names. With no keys it is the one at the same index, as
// in a block of which there is at most one.
//
// An element that is edited, drifts or moves then keeps what only state knows of it: a value
// under [NotReturned] or [CreateOnly], or one that package computed keeps known. In a set or a
// list that the API reorders, give the keys to [Unordered] instead.
//
// A list with neither rule has no keys, so an edited element counts as new. Elements that are
// configured alike are told apart by their index, and one that has moved counts as new while
// an unknown one before it may turn out the same.
//
// In such a list, elements that differ only under CreateOnly or [IgnoredWhen] are alike, so an
// edit of such a value keeps the element. If one of them is added or removed, those values say
// which, and one whose value is also edited or unknown may count as new. Keys leave no such
// doubt.
func IdentifiedBy(keys ...string) Rule {
	return Rule{rules.Declare("IdentifiedBy", toldApartBy(keys), rules.IdentifiedBy(slices.Clone(keys)))}
}

func toldApartBy(keys []string) string {
	if len(keys) == 0 {
		return "elements are told apart by their position"
	}
	return "elements are told apart by `" + strings.Join(keys, "` and `") + "`"
}

// KeysBy compares the keys of a map by rule, and keeps the user's spelling of them.
//
// A key respelled in the configuration, or after an import, costs one quiet update.
func KeysBy(rule equiv.Rule) Rule {
	meaning := "in keys, " + rule.Description()
	return Rule{hook.KeysBy.With(rule, rules.Declare("KeysBy("+rule.String()+")", meaning, rules.KeysBy(rule)))}
}

// ServerAddsKeys leaves out of state the entries of a map that the user did not
// write and whose keys match a pattern, in which * stands for any text. Removing
// an entry from the configuration still plans an update.
//
// With no pattern, every key matches. Entries that someone else adds are then
// invisible, so give patterns where you can.
//
// An import keeps every entry, since the user may have written any of them. Leaving
// a matching one out then costs one update, and never a replacement.
func ServerAddsKeys(patterns ...string) Rule {
	meaning := "entries that the API adds are ignored"
	if len(patterns) > 0 {
		meaning += " if their keys match `" + strings.Join(patterns, "` or `") + "`"
	}
	return Rule{rules.Declare("ServerAddsKeys", meaning, rules.ServerAddsKeys(patterns))}
}

// ServerAddsElements is [ServerAddsKeys] for a list or set. It leaves out of state the
// elements that the user did not write and for which isAdded is true, such as a built-in rule.
// V is the elements' value type, such as types.Object. isAdded may see null, and never an
// unknown. Any other new element is drift.
//
// An element that the user wrote stays, whatever isAdded says, and removing it plans an
// update. An import keeps every element, which costs one update and no replacement if the
// configuration lacks some.
//
// In a list whose order counts, that update removes elements, and UseStateForUnknown then
// gives the rest their neighbours' values, as on the framework alone. Use computed.Stable
// there.
func ServerAddsElements[V attr.Value](isAdded func(element V) bool) Rule {
	meaning := "certain elements that the API adds are ignored"
	return Rule{rules.Declare("ServerAddsElements", meaning, rules.ServerAddsElements(isAdded))}
}

// OnlyConfigured leaves out of state whatever the API answers where the user wrote nothing, in the value
// and at any depth inside it: an attribute that is null, a block that is absent, and a key of a map or of a
// dynamic value. Computed attributes stay, and a new element of a list or set is still drift.
//
// Removing a value from the configuration plans an update. But no plan shows what someone else sets
// there, so prefer [DefaultsTo], [ServerDefault] or [ServerAddsKeys] where they fit. An import keeps all
// that it reads, which costs one update and no replacement if the configuration has less.
func OnlyConfigured() Rule {
	return Rule{rules.Declare("OnlyConfigured", "what is not configured is left to the API", rules.OnlyConfigured)}
}

// At puts rules on a part of the attribute that has no Validators of its own. The
// expression starts at the attribute, and has only AtName and AtAny steps.
func At(expression path.Expression, partRules ...Rule) Rule {
	declarations := make([]hook.Declaration, len(partRules))
	meanings := make([]string, len(partRules))
	for i, rule := range partRules {
		declarations[i], _ = hook.DeclarationOf(rule)
		meanings[i] = declarations[i].Meaning
	}
	meaning := "in " + hook.Mention(expression) + ", " + strings.Join(meanings, ", and ")
	return Rule{rules.Declare("At", meaning, rules.At(expression, declarations))}
}
