package rules

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Installer puts one rule on a node. Its error continues a sentence about the
// rule, and says what to do. Package semequal documents each rule.
type Installer func(context.Context, *node) error

// Declare returns a rule as a declaration for a schema.
func Declare(name, meaning string, install Installer) hook.Declared {
	declaration := hook.Declaration{Feature: feature, Name: "semequal." + name, Meaning: meaning, Payload: install}
	return hook.Declare(declaration)
}

// Refuse is the installer of a declaration whose arguments are wrong wherever it stands.
func Refuse(text string) Installer {
	return func(context.Context, *node) error { return errors.New(text) }
}

var errTwice = errors.New("is the second rule of its kind there. Keep one")

// By compares each string by rule.
func By(rule equiv.Rule) Installer {
	return func(_ context.Context, n *node) error {
		leaf := n.leaf(tftypes.String)
		switch {
		case rule.Err() != nil:
			return fmt.Errorf("has a rule that is not valid: %w", rule.Err())
		case leaf == nil:
			return errors.New("needs a string or a collection of strings. Reach an object's strings with semequal.At")
		case leaf.text != nil:
			return fmt.Errorf("%w, or join them with equiv.Chain", errTwice)
		}
		for _, target := range leaf.withInside() {
			target.text, target.ruled = &rule, true
		}
		return nil
	}
}

func byNumber(rule numberRule) Installer {
	return func(_ context.Context, n *node) error {
		leaf := n.leaf(tftypes.Number)
		switch {
		case leaf == nil:
			return errors.New("needs a number or a collection of numbers. Reach an object's numbers with semequal.At")
		case leaf.number != nil:
			return errTwice
		}
		for _, target := range leaf.withInside() {
			target.number, target.ruled = &rule, true
		}
		return nil
	}
}

// leaf looks through collections for the node that holds values of a type.
func (n *node) leaf(typ tftypes.Type) *node {
	for n != nil && !n.Raw.Is(typ) && !n.dynamic() {
		n = n.element
	}
	return n
}

// withInside returns n and, since a dynamic value may be a collection, its inside.
func (n *node) withInside() []*node {
	if n.dynamic() {
		return []*node{n, n.element}
	}
	return []*node{n}
}

// EmptyIsNull lets null and the empty value stand for each other.
func EmptyIsNull(_ context.Context, n *node) error {
	if n.Raw.Is(tftypes.Bool) || n.Raw.Is(tftypes.Number) {
		return errors.New("needs a type that can be empty. For false or 0, use semequal.DefaultsTo")
	}
	n.emptyIsNull = true
	return nil
}

// DefaultsTo lets null and value stand for each other.
func DefaultsTo(value attr.Value) Installer {
	return func(ctx context.Context, n *node) error {
		if value == nil || value.IsNull() {
			return errors.New("needs a value that is not null")
		}
		if n.defaultValue != nil {
			return errTwice
		}
		raw, err := n.literal(ctx, value)
		n.defaultValue = &raw
		return err
	}
}

// literal converts a value that the author gives for n. The error is an [Installer]'s.
func (n *node) literal(ctx context.Context, value attr.Value) (tftypes.Value, error) {
	if value != nil {
		if raw, err := value.ToTerraformValue(ctx); err == nil && raw.IsFullyKnown() && raw.Type().UsableAs(n.Raw) {
			raw, _ = tfvalue.Composed(raw)
			return n.reifyBlocks(raw), nil
		}
	}
	return tfvalue.Null(n.Raw), fmt.Errorf("needs a known value of type %s", n.Type)
}

// ServerDefault learns the value that stands for null.
func ServerDefault(writesReset bool) Installer {
	return func(_ context.Context, n *node) error {
		collectionBlock := n.Kind == schematree.Block && len(n.attributes) == 0
		if n.Computed || n.Name == "" || collectionBlock || n.required() {
			return errors.New("needs an attribute that is Optional and not Computed")
		}
		n.serverDefault, n.writesReset = true, writesReset
		return nil
	}
}

// Unordered matches elements by keys, or whole.
func Unordered(keys []string) Installer {
	return func(_ context.Context, n *node) error {
		switch {
		case !n.Raw.Is(tftypes.List{}) && !n.Raw.Is(tftypes.Set{}):
			return errors.New("needs a list or a set")
		case n.unordered:
			return errTwice
		case n.identified:
			return errors.New("stands beside IdentifiedBy, which is for a list whose order counts. Keep one")
		}
		n.unordered = true
		return n.identifyBy(keys)
	}
}

// IdentifiedBy tells the elements of an ordered list apart by keys, or by their index.
func IdentifiedBy(keys []string) Installer {
	return func(_ context.Context, n *node) error {
		switch {
		case !n.Raw.Is(tftypes.List{}) || n.unordered:
			return errors.New("needs a list whose order counts. For any other, give semequal.Unordered the keys")
		case n.identified:
			return errTwice
		}
		n.identified = true
		return n.identifyBy(keys)
	}
}

func (n *node) identifyBy(keys []string) error {
	n.keys = keys
	for _, key := range keys {
		if attribute := n.element.attribute(key); attribute == nil {
			return fmt.Errorf("has the key %q, which is no attribute of the elements. %s", key, n.element.choices())
		} else if attribute.WriteOnly {
			return fmt.Errorf("has the key %q, which is write-only and so never in state. Choose another", key)
		}
	}
	return nil
}

func (n *node) choices() string {
	if len(n.attributes) == 0 {
		return "There are none: leave the name out"
	}
	names := make([]string, len(n.attributes))
	for i, attribute := range n.attributes {
		names[i] = attribute.Name
	}
	return "Choose from: " + strings.Join(names, ", ")
}

// KeysBy compares a map's keys by rule.
func KeysBy(rule equiv.Rule) Installer {
	return func(ctx context.Context, n *node) error {
		switch {
		case !n.Raw.Is(tftypes.Map{}):
			return errors.New("needs a map")
		case n.mapKey != nil:
			return fmt.Errorf("%w, or join them with equiv.Chain", errTwice)
		}
		key := &schematree.Node{Kind: schematree.Inner, Parent: n.Node, Type: types.StringType, Raw: tftypes.String}
		n.mapKey = &node{Node: key}
		return By(rule)(ctx, n.mapKey)
	}
}

// ServerAddsKeys drops the entries that the user did not write and that match a pattern.
func ServerAddsKeys(patterns []string) Installer {
	alternatives := []string{".*"}
	if len(patterns) > 0 {
		alternatives = nil
	}
	for _, pattern := range patterns {
		alternatives = append(alternatives, strings.ReplaceAll(regexp.QuoteMeta(norm.NFC.String(pattern)), `\*`, ".*"))
	}
	return func(_ context.Context, n *node) (err error) {
		switch {
		case !n.Raw.Is(tftypes.Map{}):
			return errors.New("needs a map")
		case n.serverKeys != nil:
			return fmt.Errorf("%w, with all the patterns", errTwice)
		}
		if n.serverKeys, err = regexp.Compile("(?s)^(?:" + strings.Join(alternatives, "|") + ")$"); err != nil {
			return fmt.Errorf("has a pattern that is not valid: %w", err)
		}
		return nil
	}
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
		return errors.New("is a zero value. Make it with one of semequal's functions")
	}
	n.ruled = true
	return install(ctx, n)
}
