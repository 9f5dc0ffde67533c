package catalogsync

import (
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// survey is what only all of a provider's schemas together can tell. Taking it compiles
// them all, so only a follower asks for it.
type survey struct {
	// published has the kinds that any resource publishes, sorted.
	published []string
	// mistakes has those of each kind's [AllPublish]. The kind's followers report them,
	// since it is their syncs that would go wrong.
	mistakes map[string]diag.Diagnostics
}

func takeSurvey(resources iter.Seq[hook.Schema]) survey {
	s := survey{mistakes: map[string]diag.Diagnostics{}}
	schemas := slices.Collect(resources)
	for _, schema := range schemas {
		for _, site := range sitesOf(schema) {
			if payload, ok := site.Payload.(publishing); ok {
				s.published = append(s.published, payload.kind)
			}
		}
	}
	slices.Sort(s.published)
	s.published = slices.Compact(s.published)
	if len(schemas) == 0 {
		return s
	}
	for _, declaration := range schemas[0].Everywhere { // Every schema has the same.
		all, _ := declaration.Payload.(allPublishing)
		site := hook.Site{Node: schemas[0].Root, Declaration: declaration}
		s.mistakes[all.kind] = append(s.mistakes[all.kind], all.check(site, schemas)...)
	}
	return s
}

func (all allPublishing) check(site hook.Site, schemas []hook.Schema) (diags diag.Diagnostics) {
	var holders []string
	for _, schema := range schemas {
		if schema.Root.Attribute(all.attribute) != nil {
			holders = append(holders, schema.TypeName)
		}
	}
	if len(holders) == 0 {
		return diag.Diagnostics{site.Mistake("names an attribute that no resource of this provider has at its " +
			"top level. Correct the name")}
	}
	for _, name := range all.except {
		// This is only a warning, since a provider may offer some resources only at times.
		if !slices.Contains(holders, name) {
			diags.Append(site.Doubt("has Except(%q), which is no resource type with that attribute. "+
				"Give the type's full name, with the provider's prefix, or remove it", name))
		}
	}
	return diags
}
