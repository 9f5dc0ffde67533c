package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A proposal is a declaration, and the condition under which it is right.
type proposal struct {
	// kind lets the advice say so if the attribute has such a declaration already.
	kind hook.Kind
	// condition follows "If this API", and is followed by the attribute's name.
	condition    string
	code, remark string
}

// A proposal never holds a value, a map key or a path into a document. It has one of these instead.
var placeholderMeanings = [][2]string{
	{"<default>", "the API's default"},
	{"<is added>", "a test that is true only for the elements that the API adds"},
	{"<key pattern>", "the keys that the API adds, where * stands for any text"},
	{"<path>", "the place in the document, such as /spec/ports"},
	{"<source>", "the attribute with which it changes"},
	{"<the largest error>", "the most that rounding can change the number by"},
}

// placeholders says what to put in place of each placeholder in code.
func placeholders(code string) string {
	var sentences []string
	for _, p := range placeholderMeanings {
		if strings.Contains(code, p[0]) {
			sentences = append(sentences, fmt.Sprintf("Replace %s with %s.", p[0], p[1]))
		}
	}
	return strings.Join(sentences, " ")
}

// A computed value is known in an update only if something has planned it so, and that has to go.
const inPlaceOfModifier = "Remove its UseStateForUnknown, or whatever else plans the stored value."

// propose returns the declaration for causes of one reason at one node, or nil.
func (s *search) propose(causes []cause) *proposal {
	switch n := causes[0].node; causes[0].reason {
	case respelled:
		return s.proposeText(hook.By, "semequal.By", "", causes)
	case keysRespelled:
		return s.proposeText(hook.KeysBy, "semequal.KeysBy", " the keys of", causes)
	case rounded:
		return numberRule(causes)
	case emptied:
		return &proposal{
			kind: hook.EmptyIsNull, condition: "makes no difference between an empty and an unset", code: "semequal.EmptyIsNull()",
		}
	case defaulted:
		return proposeDefault(n, causes)
	case unreturned:
		return &proposal{kind: hook.NotReturned, condition: "takes but never returns", code: "semequal.NotReturned()"}
	case reordered:
		return &proposal{kind: hook.Unordered, condition: "ignores the order of", code: "semequal.Unordered()"}
	case keysAdded:
		return &proposal{
			kind: hook.ServerAddsKeys, condition: "adds entries of its own to", code: `semequal.ServerAddsKeys("<key pattern>")`,
		}
	case elementsAdded:
		element := strings.Replace(fmt.Sprintf("%T", n.Element.Type.ValueType(context.Background())), "basetypes.", "types.", 1)
		if strings.HasPrefix(element, "types.") {
			element = strings.TrimSuffix(element, "Value")
		}
		code := "semequal.ServerAddsElements(func(e " + element + ") bool { return <is added> })"
		return &proposal{kind: hook.ServerAddsElements, condition: "adds elements of its own to", code: code}
	case unasked:
		return &proposal{condition: "fills in what is not configured in", code: "semequal.OnlyConfigured()"}
	case typed:
		return &proposal{condition: "respells, as its custom type allows,", code: "semequal.ByType()"}
	case qualified:
		return s.proposeQualified(causes)
	case moved:
		return &proposal{hook.Stable, "never changes an element's", "computed.Stable()", inPlaceOfModifier}
	case recomputed:
		code := "computed.ChangesWith(" + s.sources(n) + ")"
		return &proposal{hook.ChangesWith, "computes from other attributes a new", code, inPlaceOfModifier}
	case stale:
		return &proposal{hook.ReadAfterWrite, "takes a while to show a change to", "computed.ReadAfterWrite(time.Minute)",
			"That goes into the resource's ConfigValidators. The answer has the value from before the update, " +
				"so check first that Update sends the change. If the API cannot make it in place, the attribute " +
				"needs RequiresReplace instead, or semequal.CreateOnly() if its value matters only at creation."}
	default:
		return nil
	}
}

// proposeText wraps the rule that fits all the strings in a call of function. part names what they are.
func (s *search) proposeText(kind hook.Kind, function, part string, causes []cause) *proposal {
	var pairs []textPair
	for _, c := range causes {
		pairs = append(pairs, textPair{tfvalue.String(c.wrote), tfvalue.String(c.got)})
	}
	found := s.textRule(pairs...)
	if found == nil {
		return nil
	}
	return &proposal{kind: kind, condition: found.condition + part, code: function + "(" + found.code + ")"}
}

// proposeQualified needs one template for all the names.
func (s *search) proposeQualified(causes []cause) *proposal {
	template := s.templates[textPair{tfvalue.String(causes[0].wrote), tfvalue.String(causes[0].got)}]
	for _, c := range causes {
		if s.templates[textPair{tfvalue.String(c.wrote), tfvalue.String(c.got)}] != template {
			return nil
		}
	}
	return &proposal{condition: "completes from other attributes the name in", code: fmt.Sprintf("semequal.Qualified(%q)", template)}
}

// proposeDefault is for values that are null on one side. If the other side is always the same, that
// is the API's default. If it is not, only ServerDefault fits, which learns it for each object.
func proposeDefault(n *schematree.Node, causes []cause) *proposal {
	var values []tftypes.Value
	for _, c := range causes {
		values = append(values, c.wrote, c.got)
	}
	values = distinct(slices.DeleteFunc(values, tftypes.Value.IsNull), tfvalue.Key)
	canLearn := n.Optional && !n.Computed && causes[0].wrote.IsNull()
	switch {
	case len(values) > 1 && canLearn:
		return &proposal{
			kind: hook.ServerDefault, condition: "picks a value for an unset", code: "semequal.ServerDefault()",
		}
	case len(values) > 1 && n.Kind == schematree.Inner && !slices.ContainsFunc(causes, wasWritten):
		return &proposal{condition: "picks a value for what is unset in", code: "semequal.OnlyConfigured()"}
	case len(values) > 1:
		return nil
	}
	literal := "<default>"
	if constructor, found := constructors[fmt.Sprintf("%T", n.Type)]; found {
		literal = "types." + constructor + "(<default>)"
	}
	p := &proposal{
		kind: hook.DefaultsTo, condition: "fills in or leaves out a default for", code: "semequal.DefaultsTo(" + literal + ")",
	}
	if canLearn {
		p.remark = "If the default is not always the same, use semequal.ServerDefault instead."
	}
	if canLearn && n.Parent.Parent != nil {
		p.remark += fmt.Sprintf(" If the API fills in much of `%s`, semequal.OnlyConfigured there covers it all.", ownerOf(n.Parent))
	}
	return p
}

func wasWritten(c cause) bool { return !c.wrote.IsNull() }

// constructors has, for the framework's primitive types, the func of package types that makes a value.
var constructors = map[string]string{
	"basetypes.StringType": "StringValue", "basetypes.BoolType": "BoolValue",
	"basetypes.Int32Type": "Int32Value", "basetypes.Int64Type": "Int64Value",
	"basetypes.Float32Type": "Float32Value", "basetypes.Float64Type": "Float64Value",
}

// sources returns expressions for the arguments beside n that the update has changed.
func (s *search) sources(n *schematree.Node) string {
	format := "path.MatchRelative().AtParent().AtName(%q)"
	if n.Parent.Parent == nil {
		format = "path.MatchRoot(%q)"
	}
	var sources []string
	for _, sibling := range n.Parent.Attributes {
		prior, planned := valuesAt(sibling, s.write.Prior), valuesAt(sibling, s.write.Planned)
		// Elements may have moved, so only the values count, and not where they are.
		keys := func(values []tftypes.Value) (keys []string) {
			for _, v := range values {
				keys = append(keys, tfvalue.Key(v))
			}
			return slices.Sorted(slices.Values(keys))
		}
		if sibling != n && !s.chosenByProvider(sibling) && !slices.Equal(keys(prior), keys(planned)) {
			sources = append(sources, fmt.Sprintf(format, sibling.Name))
		}
	}
	if sources == nil {
		return fmt.Sprintf(format, "<source>")
	}
	return strings.Join(sources, ", ")
}
