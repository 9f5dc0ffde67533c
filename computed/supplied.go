package computed

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/supply"
)

// FromProvider gives an attribute that the user leaves unset the value of the provider's
// attribute with that name and the same type. Dots lead into a single block or nested
// attribute, as in "defaults.region". The attribute must be Computed, and Optional if users
// may write a value, which then wins.
//
// The value is known in the plan, and each alias of the provider has its own. Rules, plan
// modifiers and CRUD see it as if it were configured. So a changed setting is an update, or a
// replacement under RequiresReplace or RequiresReplaceIfConfigured. That goes for an unknown
// setting too. While the setting is null, the attribute acts as under [Stable].
//
// After an import, Read finds the provider's value in state unless ImportState has set
// another, or the attribute is Sensitive. A data source's Read finds it in its configuration.
//
// A Sensitive setting needs a Sensitive attribute. A provider cannot see that a user has
// marked a value with sensitive(), or that it is ephemeral: the plan prints it and state holds
// it.
//
// A setting that is respelled under the attribute's rules plans the same as a written value
// that is respelled. An import of an object that has the provider's value plans nothing.
func FromProvider(name string) Declaration {
	meaning := "unless it is set, the value is the provider's `" + name + "`"
	return supplied("FromProvider("+strconv.Quote(name)+")", meaning, supply.FromProvider(name))
}

// FromProviderData is [FromProvider] for a value that the provider's Configure works out, as
// from an environment variable. pick gets the ResourceData, or in a data source the DataSourceData.
//
// While a setting is unknown, pick must return an unknown, or the plan hides a change and the
// apply fails. So keep a types.String in the client, and not a string. If Configure makes no
// data while its configuration holds an unknown, the value is unknown and pick is not called.
// If the value may be a secret, make the attribute Sensitive.
func FromProviderData[Data any, V attr.Value](pick func(Data) V) Declaration {
	return supplied("FromProviderData", "unless it is set, the value is the provider's", supply.FromProviderData(pick))
}

// Merged goes on a Computed map, such as labels_all. It plans there the entries of the user's
// map at own, over the defaults that a [FromProvider] or [FromProviderData] gives. own is an
// Optional attribute of the same type in the same object.
//
// Create and Update send the merged map, and they and Read store the API's answer in it. They
// leave the user's map alone. Put the rules, such as semequal.ServerAddsKeys, on the merged
// one.
//
// A null entry counts as not set, so its default applies. A null map counts as empty, and ""
// as a value. While an entry, the map or a default is unknown, so is the whole merged map. An
// edit that leaves the merged map as it is, such as moving an entry into the defaults, is a
// quiet update outside sets.
//
// A refresh copies what has drifted into the user's map, where ignore_changes can see it.
// Under ignore_changes the drift then stays, also when a default changes, and only a default
// that was removed is put back. ignore_changes = all does not cover the merged map, which is
// no argument, so a changed default still reaches the resource.
//
// An import puts into the user's map the entries that neither the defaults nor ServerAddsKeys
// account for. If that is what the user wrote, nothing is planned.
func Merged(defaults Declaration, own path.Expression) Declaration {
	inner, _ := hook.DeclarationOf(defaults)
	meaning := "holds the entries of " + hook.Mention(own) + " over the provider's defaults"
	return supplied("Merged", meaning, supply.Merged(inner, own))
}

// From gives a Computed attribute the value that derive makes of other attributes. It is known
// in the plan, and unknown while a source is. Rules, plan modifiers and CRUD see it as if it
// were configured, and a value that the user writes wins.
//
// derive gets one value for each source, of that attribute's own type. None is unknown, and
// any may be null. It must give the same answer for as long as its inputs stay the same, and
// may return an unknown for one that is not there yet, such as a file that the apply will
// write. It sees the sources as they are planned, so a respelling that plans nothing changes
// nothing.
//
// A relative expression starts at the attribute. Each must lead to one value, which may be a
// whole collection. In the collections around the attribute, an AtAny step is its own element.
//
// If the API has yet to set a source, the value is filled in after Create or Update, and plan
// modifiers see it as any other computed value. It follows a source that is only Computed in a
// refresh. An import derives it unless Read has set it. Otherwise Read may leave it alone, or
// store what the API reports: a remote change then plans an update.
//
// derive may read a file, to fill a checksum attribute in the API's own format. An edit to the
// file then plans an update. Where the format is up to you, planmodifier.UpdateTriggeredBy
// does this with no func.
func From[V attr.Value](
	derive func(ctx context.Context, sources []attr.Value) (V, diag.Diagnostics), sources ...path.Expression,
) Declaration {
	meaning := "the value is derived from " + strings.ReplaceAll(hook.Mention(sources...), "` or `", "` and `")
	return supplied("From", meaning, supply.From(derive, slices.Clone(sources)))
}

func supplied(name, meaning string, source supply.Source) Declaration {
	return Declaration{hook.Declare(supply.Declare(name, meaning, source))}
}
