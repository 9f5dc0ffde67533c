package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// This file words the findings that have no proposal.

// NoRuleFits is the verdict on a difference that is most likely real.
const NoRuleFits = "No Rule Fits"

// verdict returns a remedy that is no declaration. format has one verb, for the attribute's name.
func verdict(summary, format string, n *schematree.Node) remedy {
	return remedy{verdict: summary, wording: wording{first: fmt.Sprintf(format, n)}}
}

// givenUp is for a search that was cut short, which proves nothing.
func givenUp(owner *schematree.Node) remedy {
	return verdict("Search Given Up", "The search for a rule that fits `%s` was given up, since the values are too many or too large.", owner)
}

// noFit says that no declaration would accept the answer, and what is most likely instead.
func noFit(owner *schematree.Node, c cause) remedy {
	found := verdict(NoRuleFits, "No rule fits `%s`: the API seems to have stored something other than what was planned. "+
		"Check what the resource sends, and how it reads the answer.", owner)
	found.first = sentences(found.first, suspect(c))
	return found
}

// isWord matches what may be a member of an enumeration.
var isWord = shapeOf(`^[\w*.-]{1,24}$`)

// suspect names the usual cause of a difference that no rule mends, if its shape shows one.
//
// None of its texts names a declaration that could be pasted, since none has been checked. Nor does
// the choice of a text tell a value: a provider cannot see that a user has called sensitive on it.
func suspect(c cause) string {
	wrote, got := tfvalue.String(c.wrote), tfvalue.String(c.got)
	switch {
	case !tfvalue.Present(c.wrote) || !tfvalue.Present(c.got):
		return ""
	// Of a secret, the choice must tell nothing but its type. Hashed needs the same hash each time.
	case c.node.Secret() && c.got.Type().Is(tfvalue.StringType):
		return "If the API answers with a salted hash or a ciphertext, store null for it, and a rule can keep the planned value."
	case c.node.Secret():
		return zeroValueHint(c)
	case got == "<null>" || got == "<unknown>":
		return "The answer is what String prints for an attribute without a value: call ValueString instead."
	case c.node.HasDefault() && len(nonNull(c.node.Values(c.in.Config))) == 0:
		return "The value comes from the attribute's Default, and the API's differs: correct the Default, or remove it."
	case c.wrote.Type().Is(tftypes.Map{}) && tfvalue.Size(c.got) < tfvalue.Size(c.wrote):
		return "The answer lacks an entry. If the API never returns that one, copy it from the plan or the prior state."
	case dropsRepeats(c):
		return "The answer lacks only repeats: make the attribute a set, or refuse them with listvalidator.UniqueValues."
	case isWord(wrote) && isWord(got):
		return "If both words mean the same to the API, equiv.Aliases can say so."
	}
	return zeroValueHint(c)
}

// zeroValueHint is for each bool and number, so that it does not tell which side is false or 0, if any.
// NotReturned takes neither for a missing value, since it may be drift.
func zeroValueHint(c cause) string {
	if !c.got.Type().Is(tfvalue.BoolType) && !c.got.Type().Is(tfvalue.NumberType) {
		return ""
	}
	return "Go's zero value is a common cause. With omitempty a request lacks it: make the field a pointer. A field that " +
		"the answer lacks reads as it: if the API never returns the value, store null for it, and a rule can keep the planned one."
}

// dropsRepeats reports whether a list has come back with each of its values once. Unordered counts
// repeats.
func dropsRepeats(c cause) bool {
	return c.wrote.Type().Is(tftypes.List{}) && tfvalue.Size(c.got) < tfvalue.Size(c.wrote) &&
		slices.Equal(slices.Compact(sortedKeys(tfvalue.Elements(c.wrote))), sortedKeys(tfvalue.Elements(c.got)))
}

// noRoom is for proposals that fit the answer, and that the engine refuses to bind. Mostly the
// attribute has a declaration of the same kind, whose arguments only its author knows.
func noRoom(f Finding) remedy {
	found := remedy{verdict: "Extend Its Declarations"}
	for _, p := range f.Proposals {
		found.first = sentences(found.first, fmt.Sprintf("If %s, it needs what `%s` does.", p.Condition, p.Code))
	}
	found.first += " That cannot be added to the schema as it is. Widen the declaration of that kind if there is one. " +
		"If there is none, add it, and validation will say what else it needs."
	return found
}
