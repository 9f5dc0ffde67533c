package semequal

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
)

// Qualified compares names that may be written short or in full. It goes on a string or a
// collection of strings. The template is the whole name: {} at its end stands for the short
// name, and {project} for the sibling attribute "project", a string or a number. A leading
// slash names a top-level attribute, as {/project} does from inside a block. Under
// "projects/{project}/networks/{}", these are equal while project is "p":
//
//	a
//	networks/a
//	p/networks/a
//	projects/p/networks/a
//	https://compute.example.com/v1/projects/p/networks/a
//
// The API may answer a link with any host, but the user's edit from one host or API version
// to another is sent. Each part is compared under the [By] of the attribute that it comes
// from. So put By(equiv.Fold()) on project if its case means nothing, and beside Qualified
// if the short name's does.
//
// A name is compared exactly if it does not fit the template, as with "subnets/a",
// "networks/a/" or a link with a query. So is a short name whose sibling is null, empty or
// unknown, or has a slash.
//
// The rule holds at plan time too, so an import or a respelling is a quiet update. A stored
// name is completed from the stored siblings, and a configured one from the configured
// siblings. So when project goes from "p" to "q":
//
//   - A configured "a" is a change, whether state has "a" or "projects/p/networks/a".
//     Update finds the old whole name in state, and RequiresReplace replaces.
//   - A stored "projects/q/networks/a" is the same network as a configured "a".
//   - A stored "a" is the same network as a configured "projects/p/networks/a".
//
// Inside a list or set of objects, each element is completed from its own siblings. In a
// set or an unordered list, names that share their short name are compared pairwise. [Rule]
// says how a sibling counts when it is Computed, unknown or under rules of its own.
func Qualified(template string) Rule {
	meaning := "a short name is the same as the full name `" + strings.NewReplacer("{}", "NAME", "{/", "{").Replace(template) + "`"
	return Rule{rules.Declare("Qualified", meaning, rules.Qualified(template))}
}

// IgnoredWhen declares that the attribute means nothing to the API while another has one of
// the given values, both in state and in the plan. Its drift is then ignored, and an edit
// is a quiet update. On a block, it holds for each attribute inside, and the API may drop
// or add blocks.
//
// When the other attribute leaves those values, plan modifiers and Update get a prior state
// without this one. So it is sent although it was not edited, and RequiresReplace replaces.
//
// A relative expression starts at the attribute:
// path.MatchRelative().AtParent().AtName("x") is its sibling. The other attribute is
// compared under its own rules, and a value may be null. While it is unknown, nothing is
// ignored.
//
// After a write, only the plan and the API's answer decide, so a switch to one of the
// values may be answered with anything. With several IgnoredWhen on one attribute, any one
// is enough. [Rule] says how the other attribute counts when it is Computed or under
// ignore_changes.
func IgnoredWhen(other path.Expression, values ...attr.Value) Rule {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strings.Trim(fmt.Sprint(value), "<>")
	}
	meaning := "the value is ignored while " + hook.Mention(other) + " is `" + strings.Join(texts, "` or `") + "`"
	return Rule{rules.Declare("IgnoredWhen", meaning, rules.IgnoredWhen(other, slices.Clone(values)))}
}

// ByFunc is [By] with a rule that depends on other attributes, or on the provider's
// configuration. Read those with [Sibling] and [ProviderAttribute], and return the zero
// [equiv.Rule] to compare exactly.
//
// pick is called once for each side, and both of its rules must call the strings the same.
// When an edit of a sibling changes the rule, the string counts as edited too: see [Rule].
//
// If pick reads something that is still unknown, its answer is not used, and the strings
// count as different. While a setting of the provider is unknown, a refresh still keeps the
// stored spelling if the API answers as it did the last time.
//
// A wrong name or type, a rule that is not valid and a panic each give a warning, and the
// strings count as different. Elements of a set that differ only under ByFunc are compared
// pairwise.
func ByFunc(pick func(ctx context.Context, around Surroundings) equiv.Rule) Rule {
	var picker rules.Picker
	if pick != nil {
		picker = func(ctx context.Context, around *rules.Surroundings) equiv.Rule {
			return pick(ctx, Surroundings{around})
		}
	}
	meaning := "which spellings count as the same depends on other settings"
	return Rule{rules.Declare("ByFunc", meaning, rules.ByFunc(picker))}
}

// Surroundings is what a [ByFunc] func can read. It is valid until the func returns.
type Surroundings struct{ side *rules.Surroundings }

// Sibling returns an attribute of the nearest object around the compared string. V is its
// value type, such as types.String. A Computed attribute that is not configured gives its
// Default, or else its stored value. A wrong name or type gives the zero V, and a warning.
func Sibling[V attr.Value](around Surroundings, name string) V {
	return surrounding[V](around, name, around.side.Sibling(name))
}

// ProviderAttribute is [Sibling] for an attribute of the provider's configuration, as the
// user wrote it. For a setting that the provider works out in Configure, let the func refer
// to the provider's own struct: it is configured before any rule runs.
//
// Each alias of the provider has its own configuration.
func ProviderAttribute[V attr.Value](around Surroundings, name string) V {
	return surrounding[V](around, name, around.side.Provider(name))
}

func surrounding[V attr.Value](around Surroundings, name string, value attr.Value) V {
	typed, ok := value.(V)
	if value != nil && !ok {
		around.side.Fail(fmt.Errorf("reads %q as %s, but it is %T", name, reflect.TypeFor[V](), value))
	}
	return typed
}
