package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// This file has the remedies for a value that one side has and the other lacks.

// forUnreturned is for a value that is missing from the answer. The API is only one suspect: a
// field that the provider forgets looks the same, and NotReturned would then make the apply
// succeed while the API has nothing.
func forUnreturned(causes []cause) remedy {
	n := causes[0].node
	found := ruled(notReturnedCode, semequal.NotReturned(), "takes but never returns")
	found.wide = true
	found.first = fmt.Sprintf("Check first that the resource sends `%s`, and copies it from the API's answer: "+
		"a value that it forgets looks the same.", n)
	switch {
	// A secret that is missing needs no other reading. For any other single value there is a narrower one,
	// which one answer cannot rule out.
	case n.Secret() || !tfvalue.Primitive(causes[0].wrote):
	case causes[0].got.IsNull():
		found.remark = "If it leaves out only this value, which is its default, use semequal.DefaultsTo instead."
	default:
		found.remark = "If it answers only this value with an empty string, use semequal.By with equiv.Aliases instead, " +
			"which still shows drift."
	}
	return found
}

// forDefault is for a value where none was sent, or none where the default was. If that value is always
// the same, it is the API's default. If it is not, only a rule that learns it or drops it fits.
func forDefault(causes []cause) *remedy {
	n := causes[0].node
	var values []tftypes.Value
	for _, c := range causes {
		// The default is on the side that has a value, or in the answer if "" was sent.
		if c.got.IsNull() {
			values = append(values, c.wrote)
		} else {
			values = append(values, c.got)
		}
	}
	values = distinct(values, tfvalue.Key)
	// ServerDefault and OnlyConfigured drop a value that the API adds. Neither keeps one that it leaves
	// out.
	unset := !slices.ContainsFunc(causes, func(c cause) bool { return c.got.IsNull() })
	optional := n.Optional && !n.Computed && unset
	// ServerDefault learns from the answer to a write, which had no value if the first to have one is a read.
	learns := optional && !slices.ContainsFunc(causes, func(c cause) bool { return c.in.read })
	// A DefaultsTo that is declared, and has not accepted this answer, shows a second default.
	several := len(values) > 1 || hook.DefaultsTo.On(n)
	varies := several || (unset && slices.ContainsFunc(causes, isPicked))

	var found remedy
	switch {
	case !varies && unset && slices.ContainsFunc(causes, isHandWritten):
		return nil
	case varies && learns:
		found = ruled("semequal.ServerDefault()", semequal.ServerDefault(), "picks a value for an unset")
	case varies && unset && !n.Computed:
		found = ruled("semequal.OnlyConfigured()", semequal.OnlyConfigured(), "picks a value for what is unset in")
	case len(values) > 1:
		return nil
	default:
		value, err := n.Type.ValueFromTerraform(background, values[0])
		if err != nil {
			return nil
		}
		found = ruled("semequal.DefaultsTo("+literalFor(n)+")", semequal.DefaultsTo(value), "fills in or leaves out a default for")
		found.remark = otherDefaults(n, learns, unset)
	}
	found.wide = true
	if varies && !several && !n.Computed {
		found.remark = "If the value is always the same, use semequal.DefaultsTo instead."
	}
	// A secret is not compared with the provider's settings.
	if n.Secret() && unset {
		found.remark = sentences(found.remark, "If it is the provider that fills it in from its own block, use computed.FromProvider instead.")
	}
	// The framework pairs a set's elements by index when it applies a Default, so there it is no cure.
	switch {
	case !optional || slices.ContainsFunc(n.Parent.Lineage(), isSet):
	case varies:
		found.first = fmt.Sprintf("The framework's own fix is to make `%s` Computed as well as Optional. "+
			"Removing it from the configuration then plans nothing.", n)
	default:
		found.first = fmt.Sprintf("If the default is fixed, the framework's own fix is better: make `%s` "+
			"Optional and Computed, with a Default. Plans then show the value.", n)
	}
	return &found
}

// isSet reports whether n is a set, of blocks or of anything else.
func isSet(n *schematree.Node) bool { return n.Raw.Is(tftypes.Set{}) }

var (
	// looksIssued matches a time, a UUID, a long run of hexadecimal digits, an ARN and the address of one host.
	looksIssued = shapeOf(`^\d{4}-\d\d-\d\d[T ]\d|[[:xdigit:]]{8}-[[:xdigit:]]{4}-|[[:xdigit:]]{16}|^arn:.*:\d{12}:|^(10|172|192)(\.\d+){3}$`)
	// pickedName matches the names of what an API allots to each object: ids, places and secrets.
	pickedName = shapeOf(`(^|_)(id|uuid|guid|zone|ip|mac|node|token|secret|password)$`)
	// proseName matches the names of free text, and stockText what an API writes there by itself.
	proseName = shapeOf(`(^|_)(description|notes?|comments?|remarks?)$`)
	stockText = shapeOf(`(?i)default|created|managed|generated|auto|terraform|\bapi\b|^(no|not|n/a|none|un\w+)\b|^\W*$`)
)

// isPicked reports whether the value for an unset attribute is another for each object, and so no default:
// an id, a time, a place, or a text made of another attribute, as a title is of a name.
func isPicked(c cause) bool {
	n, text := c.node, tfvalue.String(c.got)
	if blank(c.got) {
		return false
	}
	if n.Name == "id" || looksIssued(text) || (text != "" && pickedName(n.Name) && !strings.HasSuffix(n.Name, "time_zone")) {
		return true
	}
	return slices.ContainsFunc(rootOf(n).Attributes, func(top *schematree.Node) bool {
		return strings.HasSuffix(top.Name, "name") && holdsText(c.got, tfvalue.Child(c.in.Config, top.Name))
	})
}

// isHandWritten reports whether a read has found free text that someone must have typed.
func isHandWritten(c cause) bool {
	return c.in.read && proseName(c.node.Name) && !stockText(tfvalue.String(c.got))
}

// changesElements reports whether a value that one element has lost is one that another has gained.
// The API then returns the attribute, and has no default for it.
func changesElements(causes []cause) bool {
	lost := map[string]bool{}
	for _, c := range causes {
		if c.reason == unreturned {
			lost[tfvalue.Key(c.wrote)] = true
		}
	}
	return slices.ContainsFunc(causes, func(c cause) bool {
		return c.reason == defaulted && tfvalue.Present(c.got) && lost[tfvalue.Key(c.got)]
	})
}

// otherDefaults names what fits if one answer was too few to go by. unset says that the API has
// filled the value in. Otherwise it has left it out.
func otherDefaults(n *schematree.Node, learns, unset bool) (remark string) {
	switch {
	case !unset:
		return "If it returns no value at all, whatever was sent, use semequal.NotReturned() instead."
	case learns:
		remark = "If the default is not always the same, use semequal.ServerDefault instead."
	case !n.Computed:
		remark = "If the value is not always the same, use semequal.OnlyConfigured() instead."
	}
	if learns && n.Element != nil {
		remark += " If it adds these elements to those that are set too, use semequal.ServerAddsElements."
	}
	if n.Optional && !n.Computed && n.Parent.Parent != nil {
		whole := fmt.Sprintf("If the API fills in much of `%s`, semequal.OnlyConfigured there covers it all.", ownerOf(n.Parent))
		remark = sentences(remark, whole)
	}
	return remark
}

// literalFor returns the text of a value of n's type, with a placeholder.
func literalFor(n *schematree.Node) string {
	constructor, found := constructors[fmt.Sprintf("%T", n.Type)]
	if !found {
		return "<default>"
	}
	return "types." + constructor + "(<default>)"
}

// constructors has, for the framework's primitive types, the func of package types that makes a value.
var constructors = map[string]string{
	"basetypes.StringType": "StringValue", "basetypes.BoolType": "BoolValue",
	"basetypes.Int32Type": "Int32Value", "basetypes.Int64Type": "Int64Value",
	"basetypes.Float32Type": "Float32Value", "basetypes.Float64Type": "Float64Value",
}
