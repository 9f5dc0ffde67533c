package catalogsync

import (
	"fmt"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

type onProvider = hook.OnProvider

// ProviderDeclaration is what [AllPublish] returns. It goes into the ConfigValidators
// of the provider.
type ProviderDeclaration struct{ onProvider }

// Exception names resource types that [AllPublish] leaves out.
type Exception struct{ typeNames []string }

// Except names resource types in full, as in "fabric_blueprint_note".
func Except(typeNames ...string) Exception { return Exception{slices.Clone(typeNames)} }

// allPublishing is the payload of [AllPublish].
type allPublishing struct {
	kind, attribute string
	except          []string
}

// AllPublish declares that every resource with the given top-level attribute publishes
// it, as if [Publishes] stood there with no content. A resource type that is added later
// is then covered too.
//
// A resource is left out if [Except] names it, or if that attribute already has a
// Publishes or [Follows] of this kind. So a commit that follows the id needs no
// exception, and a resource can name its own content.
//
// If no resource has the attribute, the followers of the kind fail validation. They also
// warn of a name in Except that is no resource with that attribute.
func AllPublish(kind, attribute string, exceptions ...Exception) ProviderDeclaration {
	payload := allPublishing{kind: kind, attribute: attribute}
	for _, exception := range exceptions {
		payload.except = append(payload.except, exception.typeNames...)
	}
	return ProviderDeclaration{hook.DeclareOnProvider(hook.Declaration{
		Feature: feature,
		Name:    fmt.Sprintf("catalogsync.AllPublish(%q, %q)", kind, attribute),
		Meaning: fmt.Sprintf("a change to any resource with %s reaches whatever follows that %s in the same apply",
			attribute, kind),
		Payload: payload,
	})}
}

// sitesOf returns a schema's own declarations, and a Publishes for each [AllPublish] that covers it.
func sitesOf(schema hook.Schema) []hook.Site {
	sites := slices.Clone(schema.Sites)
	for _, declaration := range schema.Everywhere {
		all, _ := declaration.Payload.(allPublishing)
		id := schema.Root.Attribute(all.attribute)
		speaksForItself := func(site hook.Site) bool { return site.Node == id && kindOf(site) == all.kind }
		if id != nil && !slices.Contains(all.except, schema.TypeName) && !slices.ContainsFunc(sites, speaksForItself) {
			declaration.Payload = publishing{kind: all.kind, implied: true}
			declaration.Meaning, declaration.Origin = publishes(all.kind), declaration.Name
			sites = append(sites, hook.Site{Node: id, Declaration: declaration})
		}
	}
	return sites
}

func kindOf(site hook.Site) string {
	if payload, follows := site.Payload.(following); follows {
		return payload.kind
	}
	payload, _ := site.Payload.(publishing)
	return payload.kind
}
