package hook

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Kind says which func has made a declaration, whatever its arguments. Only those that
// another package must recognise have one: a new declaration needs none.
type Kind int

// Each is named for its func in package semequal or computed.
const (
	_ Kind = iota
	By
	KeysBy
	DefaultsTo
	NotReturned
	Unordered
	ChangesWith
	ReadAfterWrite
)

// Of returns d as a declaration of this kind.
func (k Kind) Of(d Declared) Declared {
	d.declaration.Kind = k
	return d
}

// With is [Kind.Of] for a declaration that has a [Declaration.Argument].
func (k Kind) With(argument any, d Declared) Declared {
	d.declaration.Argument = argument
	return k.Of(d)
}

// Superseded returns sites without those whose place another has taken.
func Superseded(sites []Site) []Site {
	for i := 0; i < len(sites); i++ {
		old := -1
		if sites[i].Supersedes {
			old = slices.IndexFunc(sites[:i], func(s Site) bool { return s.Node == sites[i].Node && s.Kind == sites[i].Kind })
		}
		if old >= 0 {
			sites = slices.Delete(sites, old, old+1)
			i--
		}
	}
	return sites
}

// On reports whether a declaration of this kind stands on n. None does of the zero Kind.
func (k Kind) On(n *schematree.Node) bool {
	return k != 0 && slices.ContainsFunc(n.Validators, func(v validator.Describer) bool {
		declaration, _ := DeclarationOf(v)
		return declaration.Kind == k
	})
}
