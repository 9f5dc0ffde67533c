package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// A rule says when two values at a node mean the same. Its methods have no side effects.
type rule interface {
	// String names the rule in logs, without any value.
	String() string
	// turn says when the rule is asked, and which values it can meet.
	turn() turn
	// excuses returns all that compare may need. What the engine must remember or look out for
	// follows from them: marks in private state, say, or which attributes tell elements apart.
	excuses() excuses
	// compare is asked where the values still differ. soFar has what the parts and the rules before
	// have made of have. It returns soFar if it has nothing to say, or needs what is not allowed.
	compare(s *spot, soFar verdict, allowed excuses) verdict
	// key returns text that the values which it calls the same share, if it has any for v. That
	// is what makes pairing linear. An exact key must never change, since marks hold hashes of it.
	key(k keyer, v tftypes.Value) (string, bool)
	// keying says how far key can be relied on.
	keying() keying
	// shift says whether an edit of another attribute changes what the value at s means.
	shift(s *spot, stored tftypes.Value) shift
}

// A turn orders the rules of a node. Within one they are asked as they were declared.
type turn int

const (
	// first is for a rule that makes the value irrelevant. Either side may be null or unknown.
	first turn = iota
	// eitherNull is asked about known values, of which one may be null.
	eitherNull
	// bothPresent is asked about values that are known and not null. Their parts may be unknown.
	bothPresent
	// authors is bothPresent for the author's own funcs, which see what the others have left.
	authors
	// last may meet any want, and is also asked about an answer for a computed value.
	last
)

// keying says which values share a key.
type keying int

const (
	// exactKeys are the same exactly if the rule calls the values the same.
	exactKeys keying = iota
	// keysWhereGiven leaves the keys to the other rules. It only says that a value may be left out.
	keysWhereGiven
	// coarseKeys are the same at least then, if the keyer asks for coarse ones.
	coarseKeys
	// noKeys leaves nothing but to compare each element with each.
	noKeys
)

// keyless is embedded by a rule that has no key.
type keyless struct{}

func (keyless) key(keyer, tftypes.Value) (string, bool) { return "", false }
func (keyless) keying() keying                          { return noKeys }

// selfContained is embedded by a rule that reads no other attribute.
type selfContained struct{}

func (selfContained) shift(*spot, tftypes.Value) shift { return shift{} }

// Installer puts one declaration on a node. Its error continues a sentence about the
// declaration, and says what to do. Packages semequal and computed document each.
//
// A pattern of providerserver.Declare passes over a node at which it fails. So an error about
// the arguments, which would be the same at any node, must be a [hook.Refusal].
type Installer func(context.Context, *node) error

// Declare returns a rule as a declaration for a schema.
func Declare(name, meaning string, install Installer) hook.Declared {
	declaration := hook.Declaration{Feature: feature, Name: "semequal." + name, Meaning: meaning, Payload: install}
	return hook.Declare(declaration)
}

// Refuse is the installer of a declaration whose arguments are wrong wherever it stands.
func Refuse(text string) Installer {
	return func(context.Context, *node) error { return hook.Refusal(errors.New(text)) }
}

var (
	errTwice     = errors.New("is the second rule of its kind there. Keep one")
	errNilFunc   = hook.Refusal(errors.New("needs a func that is not nil"))
	errWriteOnly = errors.New("stands on a write-only attribute, which is never in state. Remove it")
)

// add puts a rule on n.
func (n *node) add(r rule) {
	n.rules, n.ruled = append(n.rules, r), true
	slices.SortStableFunc(n.rules, func(a, b rule) int { return cmp.Compare(a.turn(), b.turn()) })
}

// addOnce is [node.add] for a rule of which a node can have one.
func addOnce[R rule](n *node, r R) error {
	if has[R](n) {
		return errTwice
	}
	n.add(r)
	return nil
}

// ruleOf returns n's first rule of a type.
func ruleOf[R rule](n *node) (none R, ok bool) {
	for _, r := range n.rules {
		if found, ok := r.(R); ok {
			return found, true
		}
	}
	return none, false
}

func has[R rule](n *node) bool {
	_, ok := ruleOf[R](n)
	return ok
}

// At installs rules below a node.
func At(expression path.Expression, declarations []hook.Declaration) Installer {
	return func(ctx context.Context, n *node) error {
		target, err := n.Follow(expression.Steps())
		if err != nil {
			return fmt.Errorf("has the path %s, which %w", expression, err)
		}
		if slices.ContainsFunc(expression.Steps(), picksOneElement) {
			return fmt.Errorf("has the path %s, which picks one element. Rules hold for all: "+
				"use an AtAny step", expression)
		}
		n = n.tree[target]
		for _, declaration := range declarations {
			if err := n.install(ctx, declaration); err != nil {
				return fmt.Errorf("holds %s, which at %s %w", declaration.Name, n, err)
			}
		}
		return nil
	}
}

func picksOneElement(step path.ExpressionStep) bool {
	switch step.(type) {
	case path.ExpressionStepElementKeyIntExact, path.ExpressionStepElementKeyStringExact,
		path.ExpressionStepElementKeyValueExact:
		return true
	}
	return false
}

func (n *node) install(ctx context.Context, declaration hook.Declaration) error {
	install, ok := declaration.Payload.(Installer)
	if !ok {
		return hook.Refusal(errors.New("is a zero value. Make it with one of semequal's functions"))
	}
	n.ruled = true
	return install(ctx, n)
}
