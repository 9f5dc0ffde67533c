package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// This file has what only an update can show: an answer that is still the old one, and a
// computed value that was planned to stay.

// markStale gives the reason stale to the causes in a top-level attribute whose answer is from
// before the update. A default or an addition would be the wrong cure for a change that was not made.
func (a *answer) markStale(top *schematree.Node, causes []cause) {
	// A respelling stays one, even if the answer is the old value: the user has edited only the spelling.
	// So does a value that is missing, since one that is never returned is missing before and after.
	doubtful := func(c cause) bool {
		return slices.Contains([]reason{unexplained, elementsAdded, keysAdded, unasked}, c.reason) ||
			(c.reason == defaulted && !c.got.IsNull())
	}
	if !a.updating() || !slices.ContainsFunc(causes, doubtful) {
		return
	}
	// If nothing in the attribute has changed, then neither has any part, however the elements pair.
	whole := tfvalue.Equal(tfvalue.Child(a.Prior, top.Name), tfvalue.Child(a.Result, top.Name))
	for i, c := range causes {
		if whole || (doubtful(c) && a.unedited(c)) {
			causes[i].reason = stale
		}
	}
}

// unedited reports whether a part of an attribute has its old value, while others may have new
// ones. Among several elements, the old value may be a neighbour's, so it must be the only one.
func (a *answer) unedited(c cause) bool {
	around := ownerOf(c.node).Parent
	return count(around, a.Prior) == 1 && count(around, a.Planned) == 1 && c.node == ownerOf(c.node) && a.wasStored(c.node, c.got)
}

// count says whether an object has 0, 1 or more values at n.
func count(n *schematree.Node, object tftypes.Value) (found int) {
	for range n.Values(object) {
		found++
		if found > 1 {
			break
		}
	}
	return found
}

// forStale tells an API that lags from an Update that does not send the change. To wait for the
// second would only make the apply fail later.
func forStale(causes []cause) remedy {
	n := ownerOf(causes[0].node)
	const unchangeable = "If the API cannot make the change in place, the attribute needs RequiresReplace, " +
		"or semequal.CreateOnly() if its value matters only at creation."
	// A lag hits any value alike. An answer that is old only where the new value is empty points to the
	// request.
	cleared := !slices.ContainsFunc(causes, func(c cause) bool { return tfvalue.Present(c.wrote) && !empty(c.wrote) && !zero(c.wrote) })
	switch {
	case onlyForCreation(n) && causes[0].node == n:
		return forCreateOnly()
	// That verdict would tell a secret's value.
	case cleared && !n.Secret():
		return verdict("Update Does Not Clear It", "The update was to clear `%s`, and the answer still has the old value. "+
			"Most often Update is at fault: it leaves out what is null or empty, as omitempty does, and the API "+
			"keeps what it is not sent. Send the empty value. If the API cannot clear it, make the attribute Optional "+
			"and Computed, or give it RequiresReplace. If the old value is the API's own, and was never configured, "+
			"declare it with semequal.DefaultsTo or semequal.ServerAddsKeys.", n)
	// The wait has been tried.
	case hook.ReadAfterWrite.On(rootOf(n)):
		return verdict("Update Does Not Change It", "The answer has the value of `%s` from before the update, although "+
			"ReadAfterWrite has waited. Check that Update sends the change. "+unchangeable, n)
	}
	wait := ReadAfterWrite(IfShownLate, 0)
	found := ruled(wait.Code, wait.Declaration, "takes a while to show a change to")
	found.wide, found.onResource = true, true
	found.first = fmt.Sprintf("The answer has the value of `%s` from before the update, so check first that Update sends "+
		"the change, and stores the new answer. "+unchangeable, n)
	found.remark = "That goes into the resource's ConfigValidators."
	if n.Secret() {
		found.first += " Update must also send a value that is null or empty, which omitempty leaves out."
	}
	if causes[0].added != nil {
		found.remark += " If the API keeps what it is not sent, Update must remove it. If what is left is the API's own, " +
			"use semequal.ServerAddsKeys or semequal.ServerAddsElements instead."
	}
	return found
}

var creationArgument = shapeOf(`^(initial|bootstrap)_|_(at|on)_creat(e|ion)$`)

// onlyForCreation reports whether an argument's name says that it matters only when the object is made.
// Nothing else could: CreateOnly accepts any answer, and so would fit each real change.
func onlyForCreation(n *schematree.Node) bool {
	return creationArgument(n.Name) && (n.Optional || !n.Computed)
}

func forCreateOnly() remedy {
	found := ruled("semequal.CreateOnly()", semequal.CreateOnly(), "uses only at creation the value of")
	found.remark, found.wide = "If an edit must take effect, give the attribute RequiresReplace instead.", true
	return found
}

// A computed value is known in an update only if something has planned it so, and that has to go.
const inPlaceOfModifier = "Remove its UseStateForUnknown, or whatever else plans the stored value."

// forMoved is for a computed value that the plan has taken from another element. The framework gives
// UseStateForUnknown the stored element at the same index, and Stable follows the element itself.
func forMoved() remedy {
	found := ruled("computed.Stable()", computed.Stable(), "never changes an element's")
	found.remark, found.wide = inPlaceOfModifier, true
	return found
}

var (
	// Names and texts of what an API renews in each write. Ten or thirteen digits are a time since 1970.
	stampName = shapeOf(`(^|_)(etag|version|revision|generation|serial|updated?|modified|edited|changed|status|state)(_|$)`)
	stampText = shapeOf(`^\d{4}-\d\d-\d\d[T ]\d|^\d{10}(\d{3})?$`)
)

// isStamp reports whether a computed value looks like one that each write renews: a time, or a counter.
func isStamp(c cause) bool {
	counts := c.got.Type().Is(tfvalue.NumberType) && tfvalue.Present(c.wrote) && tfvalue.Present(c.got) && tfvalue.Number(c.got).IsInt()
	if counts {
		before, _ := tfvalue.Number(c.wrote).Int64()
		after, _ := tfvalue.Number(c.got).Int64()
		// A counter goes up by one, and a time since 1970 by any amount.
		counts = after == before+1 || (after > before && before > 1e9)
	}
	return counts || stampName(c.node.Name) || stampText(tfvalue.String(c.got))
}

// forRecomputed is for a computed value that has changed against the plan. One update cannot show
// that it changes only with what was edited this time, and a ChangesWith that lacks a source fails
// the next edit. To plan it as unknown is always right, so that comes first.
func forRecomputed(causes []cause) remedy {
	n := causes[0].node
	edited, contained := sourcesOf(causes)
	// A value that holds the new name is made of the name, whatever else was edited with it.
	if len(contained) > 0 {
		edited = contained
	}
	// UseStateForUnknown plans a stored null as null, which the API is then not allowed to fill in.
	if len(contained) == 0 && causes[0].wrote.IsNull() {
		return verdict("Do Not Plan the Stored Value", "The plan kept `%s` null, as it was stored, and the API has now set it. "+
			"Remove its UseStateForUnknown, or use UseNonNullStateForUnknown, which leaves a null value unknown.", n)
	}
	if len(edited) == 0 || (len(contained) == 0 && slices.ContainsFunc(causes, isStamp)) {
		return verdict("Do Not Plan the Stored Value", "The plan kept the stored value of `%s`, which this API may change in "+
			"any update. "+inPlaceOfModifier+" It is then unknown in each update.", n)
	}
	// A relative expression stays inside the element. At the top, the shorter one says the same.
	format, from := "path.MatchRelative().AtParent().AtName(%q)", path.MatchRelative().AtParent().AtName
	if n.Parent.Parent == nil {
		format, from = "path.MatchRoot(%q)", path.MatchRoot
	}
	var codes []string
	var sources []path.Expression
	for _, name := range edited {
		codes, sources = append(codes, fmt.Sprintf(format, name)), append(sources, from(name))
	}
	code := "computed.ChangesWith(" + strings.Join(codes, ", ") + ")"
	found := ruled(code, computed.ChangesWith(sources...), "computes from only those attributes a new")
	found.wide = true
	found.first = fmt.Sprintf("The plan kept the stored value of `%s`, and this update has changed it. %s "+
		"That alone mends the apply. A declaration can keep it known where other attributes are edited.", n, inPlaceOfModifier)
	// The declaration is then what has planned the stored value, and there is no modifier to remove.
	if hook.ChangesWith.On(n) {
		found.first = fmt.Sprintf("The ChangesWith of `%s` lacks a source. Remove it if the value may change in any update.", n)
		found.remark = "It adds to the sources that are declared."
	}
	return found
}

// sourcesOf returns the names of the arguments beside a computed value that an update has edited,
// and of those among them whose new value is a part of the computed one.
func sourcesOf(causes []cause) (edited, contained []string) {
	n := causes[0].node
	byAnswer := map[*answer][]cause{}
	for _, c := range causes {
		byAnswer[c.in] = append(byAnswer[c.in], c)
	}
	// Only siblings are looked at. If none was edited, the value changes with something further off, and
	// to plan it as unknown is the safe advice.
	for _, sibling := range n.Parent.Attributes {
		isEdited, isContained := false, false
		for a, own := range byAnswer {
			planned := nonNull(sibling.Values(a.Planned))
			// Elements may have moved, so only the values count, and not where they are.
			if sibling == n || a.chosenByProvider(sibling) || slices.Equal(sortedKeys(nonNull(sibling.Values(a.Prior))), sortedKeys(planned)) {
				continue
			}
			isEdited = true
			inAnswer := func(v tftypes.Value) bool { return holdsText(own[0].got, v) }
			isContained = isContained || (mayRelate(n, sibling) && slices.ContainsFunc(planned, inAnswer))
		}
		if isEdited {
			edited = append(edited, sibling.Name)
		}
		if isContained {
			contained = append(contained, sibling.Name)
		}
	}
	return edited, contained
}
