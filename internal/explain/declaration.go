package explain

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var background = context.Background()

func wide(r reason, code string) bool {
	lossy := []string{"<", "Masked", "Truncate", "RoundTo", "Hidden", "Ignore", "Version", "ResourceName", "ClearHost", "OrS"}
	return !slices.Contains([]reason{respelled, keysRespelled, reordered, typed, qualified, emptied}, r) ||
		slices.ContainsFunc(lossy, func(word string) bool { return strings.Contains(code, word) })
}

// declaration makes what propose has put into words.
func (s *search) declaration(causes []cause) validator.Describer {
	n := causes[0].node
	switch causes[0].reason {
	case moved:
		return computed.Stable()
	case recomputed:
		var sources []path.Expression
		for _, sibling := range n.Parent.Attributes {
			if strings.Contains(s.sources(n), `"`+sibling.Name+`"`) {
				sources = append(sources, path.MatchRelative().AtParent().AtName(sibling.Name))
			}
		}
		return computed.ChangesWith(sources...)
	case stale:
		return computed.ReadAfterWrite(time.Minute)
	}
	rule, at := s.rule(causes), path.MatchRelative()
	steps := n.Lineage()[len(ownerOf(n).Lineage()):]
	for _, step := range steps {
		switch {
		case step.Name != "":
			at = at.AtName(step.Name)
		case step.Parent.Raw.Is(tftypes.List{}):
			at = at.AtAnyListIndex()
		case step.Parent.Raw.Is(tftypes.Map{}):
			at = at.AtAnyMapKey()
		default:
			at = at.AtAnySetValue()
		}
	}
	if len(steps) == 0 {
		return rule
	}
	return semequal.At(at, rule)
}

func (s *search) rule(causes []cause) semequal.Rule {
	first, code := causes[0], s.propose(causes).code
	var pairs []textPair
	var keys []string
	var largest float64
	added := map[string]bool{}
	for _, c := range causes {
		pairs = append(pairs, textPair{tfvalue.String(c.wrote), tfvalue.String(c.got)})
		keys = slices.AppendSeq(keys, maps.Keys(tfvalue.Entries(c.got)))
		for _, element := range tfvalue.Elements(c.got) {
			added[tfvalue.Key(element)] = true
		}
		if c.reason == rounded {
			wrote, _ := tfvalue.Number(c.wrote).Float64()
			got, _ := tfvalue.Number(c.got).Float64()
			largest = max(largest, 2*math.Abs(wrote-got))
		}
	}
	switch function, _, _ := strings.Cut(strings.TrimPrefix(code, "semequal."), "("); function {
	case "By":
		return semequal.By(s.textRule(pairs...).rule)
	case "KeysBy":
		return semequal.KeysBy(s.textRule(pairs...).rule)
	case "Tolerance":
		return semequal.Tolerance(largest)
	case "ServerAddsKeys":
		return semequal.ServerAddsKeys(keys...)
	case "Qualified":
		return semequal.Qualified(s.templates[pairs[0]])
	case "ServerAddsElements":
		return semequal.ServerAddsElements(func(e attr.Value) bool {
			raw, err := e.ToTerraformValue(background)
			return err == nil && added[tfvalue.Key(raw)]
		})
	case "DefaultsTo":
		if first.got.IsNull() {
			first.got = first.wrote
		}
		value, _ := first.node.Type.ValueFromTerraform(background, first.got)
		return semequal.DefaultsTo(value)
	default:
		return map[string]func() semequal.Rule{
			"Float32Precision": semequal.Float32Precision, "Float64Precision": semequal.Float64Precision,
			"EmptyIsNull": semequal.EmptyIsNull, "ServerDefault": semequal.ServerDefault, "NotReturned": semequal.NotReturned,
			"OnlyConfigured": semequal.OnlyConfigured, "ByType": semequal.ByType,
			"Unordered": func() semequal.Rule { return semequal.Unordered() },
		}[function]()
	}
}
