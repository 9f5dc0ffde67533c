package providerserver

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placement"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// A Listing says what holds where in a provider.
type Listing []ListingEntry

// A ListingEntry is one declaration at one place.
type ListingEntry struct {
	// Type and Path are written as for [Declare]. The Path of a whole resource is empty.
	Type, Path string
	// Meaning is for the provider's users, as in "letter case is ignored".
	Meaning string
	// Origin is the call in the provider's ConfigValidators that has put the declaration there.
	// It is empty for one that stands in the schema.
	Origin string
}

// Describe lists the declarations of p's resources and then of its data sources, by type and path,
// whether they stand in a schema or come from [Declare]. Use it to review what a pattern reaches, and
// to write the provider's documentation. It does not configure the provider, and leaves mistakes to [Check].
// The words for an equiv rule leave out its options.
func Describe(ctx context.Context, p provider.Provider) (listing Listing) {
	e := newEngine(p)
	e.list(ctx)
	for _, entries := range []map[string]*entry{e.resources, e.dataSources} {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			listing = append(listing, entries[name].describe(ctx, e)...)
		}
	}
	return listing
}

func (e *entry) describe(ctx context.Context, server *engine) (listing Listing) {
	e.compile(ctx, server)
	at := map[*schematree.Node]Listing{}
	add := func(n *schematree.Node, meaning, origin string) {
		typeName := placement.NameOf(e.schema.TypeName, e.schema.DataSource)
		if !slices.ContainsFunc(at[n], func(listed ListingEntry) bool { return listed.Meaning == meaning }) {
			at[n] = append(at[n], ListingEntry{typeName, n.String(), meaning, origin})
		}
	}
	sites := slices.Clone(e.schema.Sites)
	for _, feature := range featuresOf(e.schema) {
		if feature.Covers != nil {
			own, _ := declaring(e.schema, feature)
			sites = append(sites, feature.Covers(own)...)
		}
	}
	for _, site := range sites {
		add(site.Node, site.Meaning, site.Origin)
	}
	e.placed.Describe(ctx, add)
	for n := range e.schema.Root.All() {
		listing = append(listing, at[n]...)
	}
	return listing
}

// Of returns the entries of one type.
func (l Listing) Of(typeName string) Listing {
	return slices.DeleteFunc(slices.Clone(l), func(entry ListingEntry) bool { return entry.Type != typeName })
}

// String returns the listing in Markdown, with a heading for each type and an item for each attribute.
func (l Listing) String() string {
	var text strings.Builder
	for i, entry := range l {
		newType := i == 0 || l[i-1].Type != entry.Type
		if newType {
			fmt.Fprintf(&text, "\n\n### %s\n", entry.Type)
		}
		switch {
		case !newType && l[i-1].Path == entry.Path:
			text.WriteString("; ")
		case entry.Path == "":
			text.WriteString("\n- The whole resource: ")
		default:
			fmt.Fprintf(&text, "\n- `%s`: ", entry.Path)
		}
		text.WriteString(entry.Meaning)
		if i == len(l)-1 {
			text.WriteString("\n")
		}
	}
	return strings.TrimLeft(text.String(), "\n")
}
