package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/supply"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// What the provider adds from its own block looks like what an API adds. A rule would accept the answer,
// and a changed default would then never plan. The cure changes the schema, so there is no line to paste.

// Settings returns the provider's own schema, with its types resolved, and its configuration.
type Settings func() (*schematree.Node, tftypes.Value)

// A setting is an attribute of the provider's block, with a value that it has.
type setting struct {
	node  *schematree.Node
	value tftypes.Value
}

// providerSettings returns those that are known and not null, in the schema's order.
func (a *answer) providerSettings() []setting {
	if a.Settings == nil || a.settings != nil {
		return a.settings
	}
	a.settings = []setting{}
	root, config := a.Settings()
	for n := range root.All() {
		if n.Name == "" {
			continue
		}
		for _, v := range nonNull(n.Values(config)) {
			a.settings = append(a.settings, setting{n, v})
		}
	}
	return a.settings
}

// forSupplied returns the verdict on causes that a setting of the provider accounts for, or nil.
func (s *search) forSupplied(causes []cause) *remedy {
	n := causes[0].node
	if n.Name == "" || slices.ContainsFunc(n.Validators, isSupplier) {
		return nil
	}
	var found remedy
	var from *schematree.Node
	switch causes[0].reason {
	case defaulted:
		from = s.settingBehind(causes, fillsIn)
		if from != nil {
			found = forFilledIn(causes, from)
		}
	case keysAdded:
		from = s.settingBehind(causes, addsKey)
		if from != nil {
			found = forMergedKeys(n, from)
		}
	case elementsAdded:
		from = s.settingBehind(causes, addsElement)
		if from != nil {
			found = forMergedElements(n, from)
		}
	default:
	}
	if from == nil {
		return nil
	}
	if n != ownerOf(n) {
		found.first += fmt.Sprintf(" That needs `%s` to have nested attributes, and not only a type.", ownerOf(n))
	}
	found.first += " If the match is by chance, give the setting another value and run again."
	found.supplied = true
	return &found
}

func isSupplier(v validator.Describer) bool {
	declaration, _ := hook.DeclarationOf(v)
	_, supplies := declaration.Payload.(supply.Source)
	return supplies
}

// settingBehind returns a setting that accounts for some cause, or nil. Of several, one with a like name wins.
func (s *search) settingBehind(causes []cause, accounts func(setting, cause) bool) (found *schematree.Node) {
	for _, c := range causes {
		for _, candidate := range c.in.providerSettings() {
			affordable := s.spend(1 + tfvalue.Size(candidate.value) + len(c.added))
			switch {
			case !affordable:
				return found
			case !mayRelate(c.node, candidate.node), !accounts(candidate, c):
			case namedAlike(candidate.node, c.node):
				return candidate.node
			case found == nil:
				found = candidate.node
			}
		}
	}
	return found
}

// namedAlike reports whether one name is the other with more words, as default_region is region.
func namedAlike(a, b *schematree.Node) bool {
	one, other := "_"+a.Name+"_", "_"+b.Name+"_"
	return strings.Contains(one, other) || strings.Contains(other, one)
}

// isCommonText matches the strings that two unrelated attributes often share.
var isCommonText = shapeOf(`(?i)^(\d*|.|default|auto|none|all|true|false|on|off|enabled|disabled|standard|https?)$`)

// fillsIn reports whether the answer has the setting's value. A bool, a number or a common word
// matches by chance too often, so it counts only if the names agree as well.
func fillsIn(from setting, c cause) bool {
	if !tfvalue.Present(c.got) || !tfvalue.SameKind(from.value, c.got) || tfvalue.Key(from.value) != tfvalue.Key(c.got) {
		return false
	}
	common := tfvalue.Primitive(c.got) && isCommonText(tfvalue.String(c.got))
	return !common || namedAlike(from.node, c.node)
}

// addsKey reports whether a map of the provider has a key that was added. The value need not agree:
// the API has the old one once a default has been edited.
func addsKey(from setting, c cause) bool {
	return from.node.Raw.Is(tftypes.Map{}) && slices.ContainsFunc(c.added, func(key tftypes.Value) bool {
		return tfvalue.Present(tfvalue.Entries(from.value)[tfvalue.String(key)])
	})
}

// addsElement reports whether a list or set of the provider has an element that was added.
func addsElement(from setting, c cause) bool {
	defaults := sortedKeys(tfvalue.Elements(from.value))
	return slices.ContainsFunc(c.added, func(added tftypes.Value) bool {
		_, found := slices.BinarySearch(defaults, tfvalue.Key(added))
		return found && !blank(added)
	})
}

// sourceCode returns the Go text that supplies a setting to an attribute like n. FromProvider leads only
// through objects, and converts nothing.
func sourceCode(n, from *schematree.Node) string {
	inElement := slices.ContainsFunc(from.Lineage(), func(above *schematree.Node) bool { return above.Name == "" })
	if inElement || !from.Raw.Equal(n.Raw) {
		return "computed.FromProviderData(<a func that returns it>)"
	}
	return fmt.Sprintf("computed.FromProvider(%q)", from)
}

func forFilledIn(causes []cause, from *schematree.Node) remedy {
	n, code := causes[0].node, sourceCode(causes[0].node, from)
	first := fmt.Sprintf("`%s` has come back with the value of the provider's `%s`, so the provider seems to fill it in. "+
		"A rule for the API's default would hide a change of that setting. Make it Optional and Computed, with no Default, "+
		"and declare `%s`.", n, from, code)
	// A value that the user writes wins over the provider's, also an empty one.
	if slices.ContainsFunc(causes, func(c cause) bool { return !c.wrote.IsNull() }) {
		first += " Refuse an empty value with a validator."
	}
	name, _, _ := strings.Cut(code, "(")
	return remedy{verdict: "Use " + name, wording: wording{first: first}}
}

func forMergedKeys(n, from *schematree.Node) remedy {
	own := fmt.Sprintf("path.MatchRelative().AtParent().AtName(%q)", n.Name)
	if n.Parent.Parent == nil {
		own = fmt.Sprintf("path.MatchRoot(%q)", n.Name)
	}
	first := fmt.Sprintf("`%s` has come back with entries of the provider's `%s`, so the provider seems to merge them in. "+
		"A rule that ignores them would hide a changed default. Add a Computed map beside it, such as `%s_all`, and declare "+
		"`computed.Merged(%s, %s)` on that. Send the new map, store the API's answer in it, and leave `%[1]s` as it is.",
		n, from, n.Name, sourceCode(n, from), own)
	return remedy{verdict: "Use computed.Merged", wording: wording{first: first}}
}

// forMergedElements cannot name Merged, which takes only maps.
func forMergedElements(n, from *schematree.Node) remedy {
	first := fmt.Sprintf("`%s` has come back with elements of the provider's `%s`, so the provider seems to add them. "+
		"A rule that ignores them would hide a changed default. Add two Computed attributes beside it: one for the defaults, with "+
		"`%s`, and one that computed.From makes of both. Send the last, store the API's answer in it, and leave `%[1]s` as it is.",
		n, from, sourceCode(n, from))
	return remedy{verdict: "Use computed.From", wording: wording{first: first}}
}
