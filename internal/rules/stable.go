package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schemacall"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// holding is what package computed has declared of a node.
type holding struct {
	// stable is set by each of those declarations. sources has the attributes that the value changes with.
	stable  bool
	sources []*reference
	// keepWhenUnset says that the stored value takes the place of a configured one. thaws says that
	// only its configurable parts stay known.
	keepWhenUnset, thaws bool
	// resets says that any removal from the configuration plans an update (removal.go).
	resets bool
}

// DeclareComputed is [Declare] for package computed.
func DeclareComputed(name, meaning string, install Installer) hook.Declaration {
	return hook.Declaration{Feature: feature, Name: "computed." + name, Computed: true, Meaning: meaning, Payload: install}
}

// Stable keeps a computed value known in updates, unless one of the sources changes.
func Stable(sources ...path.Expression) Installer {
	return func(_ context.Context, n *node) error {
		if err := n.checkHoldable(); err != nil {
			return err
		}
		// Terraform takes the absence of a nested attribute for an edit in every plan, unless it is kept.
		n.stable, n.keepWhenUnset = true, n.Optional && n.Nested()
		for _, expression := range sources {
			source, err := n.refer(expression)
			if err != nil {
				return err
			}
			n.sources = append(n.sources, source)
		}
		return nil
	}
}

// KeepWhenUnset keeps the stored value of an attribute that is not configured.
func KeepWhenUnset(_ context.Context, n *node) error {
	if !n.Optional || !n.Computed {
		return errors.New("needs an attribute that is Optional and Computed. Set both, or use computed.Stable")
	}
	err := n.checkHoldable()
	n.stable, n.keepWhenUnset, n.thaws = true, true, n.Nested()
	return err
}

// ResetOnRemoval is [KeepWhenUnset], but any value that is taken out of the configuration plans an update.
func ResetOnRemoval(_ context.Context, n *node) error {
	switch {
	case !n.Optional || !n.Computed:
		return errors.New("needs an attribute that is Optional and Computed. Set both, or remove it")
	case n.resets:
		return errTwice
	case usesStateForUnknown(n.Node):
		return errors.New("stands beside UseStateForUnknown, which would take the reset back. " +
			"Remove that modifier: the value stays known without it")
	}
	err := n.checkPlace()
	n.resets = err == nil
	return err
}

// usesStateForUnknown goes by name, since the framework's twelve types for each are not exported.
func usesStateForUnknown(n *schematree.Node) bool {
	modifiers := schemacall.ModifiersOf(n.Definition)
	return modifiers != nil && slices.ContainsFunc(modifiers.All, func(modifier validator.Describer) bool {
		return strings.Contains(fmt.Sprintf("%T", modifier), "StateForUnknown")
	})
}

// deriveReset keeps a value under ResetOnRemoval while it is unset, unless another declaration says how.
func (n *node) deriveReset() {
	if n.resets {
		n.thaws = n.thaws || (!n.stable && n.Nested())
		n.stable, n.keepWhenUnset = true, true
	}
}

func (n *node) checkHoldable() error {
	if n.stable {
		return errors.New("is the second declaration there that keeps the value known. Keep one")
	}
	return n.checkPlace()
}

// checkPlace says why no stored value can be kept at n, if that is so.
func (n *node) checkPlace() error {
	switch {
	case n.dataSource:
		return errors.New("is about updates, which a data source never has. Remove it")
	case n.Kind == schematree.Block || n.Kind == schematree.Object:
		return errors.New("needs an attribute. Put it on the Computed attributes inside")
	case !n.Computed:
		return errors.New("needs an attribute that is Computed. Set Computed: true, or remove it")
	case n.HasDefault():
		return errors.New("cannot keep a value that a Default replaces in every plan. Remove one of the two")
	case hook.RecordsWrites(n.Node):
		return errors.New("stands on a trigger, which plans its own value and would miss changes. Remove it")
	}
	return nil
}
