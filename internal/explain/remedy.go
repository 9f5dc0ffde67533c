package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/placeholder"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// wording is what is said about a declaration.
type wording struct {
	// habit continues "If this API", and is followed by the attribute's name.
	habit string
	// first comes before the declaration, and remark after it. Both are whole sentences.
	first, remark string
	// wide is [Proposal.Wide].
	wide bool
}

// and returns the wording for two habits together.
func (w wording) and(other wording) wording {
	habit := w.habit + other.habit
	if w.habit != "" && other.habit != "" {
		habit = w.habit + " and " + other.habit
	}
	return wording{habit, sentences(w.first, other.first), sentences(w.remark, other.remark), w.wide || other.wide}
}

// A remedy is what to do about the causes of one reason at one node.
//
// It is made for the node at which the values differ, which may lie inside an attribute's type.
// [remedy.proposal] then moves it to where a declaration can stand.
type remedy struct {
	wording
	// code is the Go text of declaration, with placeholders.
	code        string
	declaration validator.Describer
	// reaches says that the declaration finds its strings or numbers through collections by itself.
	reaches bool
	// replaces names a declaration of the attribute's that this one includes.
	replaces string
	// onResource is [Proposal.OnResource].
	onResource bool
	// verdict is set, and there is no declaration, where the cure lies in the provider's own code.
	verdict string
	// supplied is [Finding.Supplied].
	supplied bool
}

// ruled returns a remedy that is one declaration. habit is as in [wording].
func ruled(code string, declaration validator.Describer, habit string) remedy {
	return remedy{wording: wording{habit: habit}, code: code, declaration: declaration}
}

// remedy returns what to do about causes of one reason at one node, or nil if nothing fits them all.
func (s *search) remedy(causes []cause) *remedy {
	supplied := s.forSupplied(causes)
	if supplied != nil {
		return supplied
	}
	n := causes[0].node
	var found remedy
	switch causes[0].reason {
	case respelled:
		return s.forText(hook.By, causes)
	case keysRespelled:
		return s.forText(hook.KeysBy, causes)
	case rounded:
		return numberRule(causes)
	case qualified:
		return forQualified(causes)
	case defaulted:
		return forDefault(causes)
	case unreturned:
		found = forUnreturned(causes)
	case keysAdded:
		found = forAddedKeys(causes)
	case elementsAdded:
		found = forAddedElements(causes)
	case moved:
		found = forMoved()
	case recomputed:
		found = forRecomputed(causes)
	case stale:
		found = forStale(causes)
	case outgrown:
		found = forCreateOnly()
	case emptied:
		found = ruled("semequal.EmptyIsNull()", semequal.EmptyIsNull(), "makes no difference between an empty and an unset")
		// A block can mean something by being there, as one that switches a feature on.
		found.wide = n.Kind == schematree.Block
	case reordered:
		found = ruled(unorderedCode, semequal.Unordered(), "ignores the order of")
		found.wide = isSequenceName(reachedFrom(n).Name)
	case unasked:
		found = ruled("semequal.OnlyConfigured()", semequal.OnlyConfigured(), "fills in what is not configured in")
		found.wide = true
	case typed:
		found = ruled("semequal.ByType()", semequal.ByType(), "respells, as its custom type allows,")
		found.reaches = true
	default:
		return nil
	}
	return &found
}

// forText returns a By or a KeysBy with one rule for all the strings.
func (s *search) forText(kind hook.Kind, causes []cause) *remedy {
	// A By holds for each string of a collection, and so must fit them all.
	var pairs []textPair
	for _, c := range causes {
		pairs = append(pairs, c.texts())
	}
	var found *textRule
	n := causes[0].node
	if kind == hook.By {
		// That is where a By for these strings would stand, and so where one may stand already.
		n = reachedFrom(n)
	}
	existing := declarationOn(n, kind)
	if kind == hook.By && existing.Name == "" {
		completed := s.forCompleted(causes)
		if completed != nil {
			return completed
		}
	}
	if declared, has := existing.Argument.(equiv.Rule); has {
		found = s.joined(declared, pairs)
	}
	if found == nil {
		// If there is a rule already, the check will refuse this one, and the finding say so.
		existing, found = hook.Declaration{}, s.textRule(pairs...)
	}
	if found == nil {
		return nil
	}
	if n.Secret() {
		found = found.veiled()
	}
	made := remedy{wording: found.wording, replaces: existing.Name}
	if kind == hook.By {
		made.code, made.declaration, made.reaches = "semequal.By("+found.code+")", semequal.By(found.rule), true
	} else {
		made.code, made.declaration = "semequal.KeysBy("+found.code+")", semequal.KeysBy(found.rule)
		made.habit += " the keys of"
	}
	if made.replaces != "" {
		// A second By is a mistake. With this mark the engine, and providerserver.Declare, take it for the
		// first.
		declaration, _ := hook.DeclarationOf(made.declaration)
		declaration.Supersedes = true
		made.declaration = hook.Declare(declaration)
		made.remark = sentences(fmt.Sprintf("It includes the attribute's %s, and takes its place.", made.replaces), made.remark)
	}
	return &made
}

// declarationOn returns the declaration of a kind in the Validators of an attribute, or a zero one.
func declarationOn(n *schematree.Node, kind hook.Kind) hook.Declaration {
	for _, v := range n.Validators {
		declaration, _ := hook.DeclarationOf(v)
		if declaration.Kind == kind && n == ownerOf(n) {
			return declaration
		}
	}
	return hook.Declaration{}
}

// forAddedKeys matches only the keys that were seen. The author knows their pattern.
func forAddedKeys(causes []cause) remedy {
	var keys []string
	for _, c := range causes {
		for _, key := range c.added {
			keys = append(keys, tfvalue.String(key))
		}
	}
	slices.Sort(keys)
	found := ruled(`semequal.ServerAddsKeys("<key pattern>")`, semequal.ServerAddsKeys(slices.Compact(keys)...), "adds entries of its own to")
	found.wide = true
	return found
}

// forAddedElements picks only elements like those that were seen. What is Computed in one may be new each time.
func forAddedElements(causes []cause) remedy {
	element := causes[0].node.Element
	open := computedIn(element)
	seen := map[string]bool{}
	for _, c := range causes {
		for _, added := range c.added {
			seen[open.Key(element, added, tfvalue.Key)] = true
		}
	}
	isAdded := func(e attr.Value) bool {
		raw, err := e.ToTerraformValue(background)
		return err == nil && seen[open.Key(element, raw, tfvalue.Key)]
	}
	// The func's parameter must have the elements' value type, by the name that authors know: types.String
	// for basetypes.StringValue. A custom type keeps its own.
	goType := strings.Replace(fmt.Sprintf("%T", element.Type.ValueType(background)), "basetypes.", "types.", 1)
	if strings.HasPrefix(goType, "types.") {
		goType = strings.TrimSuffix(goType, "Value")
	}
	code := "semequal.ServerAddsElements(func(e " + goType + ") bool { return <is added> })"
	found := ruled(code, semequal.ServerAddsElements(isAdded), "adds elements of its own to")
	found.wide = true
	if !element.Secret() && tfvalue.Size(causes[0].wrote) == 0 && len(causes[0].added) == 1 && empty(causes[0].added[0]) {
		found.first = "Check first that the provider does not make this element itself, as strings.Split does of an empty string."
	}
	return found
}

// proposal puts a remedy for n into the Validators of n's owner, and into words.
func (r remedy) proposal(n *schematree.Node) Proposal {
	owner := ownerOf(n)
	if r.reaches {
		n = reachedFrom(n)
	}
	// The parts of an attribute's type have no Validators. Only package semequal has rules for them: a
	// value that is Computed is always an attribute.
	if n != owner && !r.onResource {
		code, expression := wayTo(n)
		r.code = fmt.Sprintf("semequal.At(%s, %s)", code, r.code)
		r.declaration = semequal.At(expression, r.declaration.(semequal.Rule))
	}
	return Proposal{
		Code: r.code, Declaration: r.declaration, Condition: fmt.Sprintf("this API %s `%s`", r.habit, owner),
		Remarks: sentences(placeholders(r.code), r.remark), Replaces: r.replaces, OnResource: r.onResource, Wide: r.wide,
	}
}

// reachedFrom returns the outermost collection that has nothing but n in it, or n.
func reachedFrom(n *schematree.Node) *schematree.Node {
	for n.Name == "" && n.Parent != nil {
		n = n.Parent
	}
	return n
}

// wayTo returns the expression from n's owner to n, as text and as a value.
func wayTo(n *schematree.Node) (code string, at path.Expression) {
	code, at = "path.MatchRelative()", path.MatchRelative()
	for _, step := range n.Lineage()[len(ownerOf(n).Lineage()):] {
		switch {
		case step.Name != "":
			code, at = code+fmt.Sprintf(".AtName(%q)", step.Name), at.AtName(step.Name)
		case step.Parent.Raw.Is(tftypes.List{}):
			code, at = code+".AtAnyListIndex()", at.AtAnyListIndex()
		case step.Parent.Raw.Is(tftypes.Map{}):
			code, at = code+".AtAnyMapKey()", at.AtAnyMapKey()
		default:
			code, at = code+".AtAnySetValue()", at.AtAnySetValue()
		}
	}
	return code, at
}

// placeholders says what to put in place of each placeholder in code.
func placeholders(code string) string {
	var meanings []string
	for _, p := range placeholder.In(code) {
		meanings = append(meanings, fmt.Sprintf("Replace %s with %s.", p.Text, p.Meaning))
	}
	return sentences(meanings...)
}
