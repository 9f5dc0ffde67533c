package supply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/rules"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

type node = schematree.Node

var feature = &hook.Feature{Rank: hook.Supplies, Start: func(p hook.Provider) hook.Plugin { return plugin{p} }}

// A Source says where an attribute's value comes from.
type Source interface {
	// bind checks the source against a's place, and completes a. The error continues a
	// sentence about the declaration, and says what to do.
	bind(ctx context.Context, r *resource, a *attribute) error
}

// Declare returns the declaration of package computed that supplies a value from source.
func Declare(name, meaning string, source Source) hook.Declaration {
	d := hook.Declaration{Feature: feature, Name: "computed." + name, Meaning: meaning, Payload: source}
	d.Implies = ptr.To(func(schema hook.Schema, n *node) []hook.Site { return implied(source, schema, n) })
	return d
}

// implied returns the rules that go with a source.
func implied(source Source, schema hook.Schema, n *node) (sites []hook.Site) {
	if _, derives := source.(derivation); derives || schema.DataSource || checkPlace(n) != nil {
		return nil
	}
	rule := func(at *node, name string, install rules.Installer) hook.Site {
		return hook.Site{Node: at, Declaration: rules.DeclareComputed(name, "", install)}
	}
	// Another declaration of package computed says itself what an unset value does.
	if !slices.ContainsFunc(schema.Sites, func(site hook.Site) bool { return site.Node == n && site.Computed }) {
		sites = append(sites, rule(n, "Stable", rules.Stable()))
	}
	if m, merges := source.(merger); merges && n.Raw.Is(tftypes.Map{}) {
		if own, err := refer(n, m.own); err == nil {
			sites = append(sites, rule(n, "Merged", rules.EmptyIsNull), rule(own.target, "Merged", rules.Unsent))
		}
	}
	return sites
}

// refusal is the error for a mistake that a pattern must not pass over.
func refusal(format string, args ...any) error { return hook.Refusal(fmt.Errorf(format, args...)) }

// checkPlace says why no value can be supplied at n, if that is so.
func checkPlace(n *node) error {
	switch {
	case n.Kind == schematree.Block || n.Kind == schematree.Object:
		return errors.New("needs an attribute. Put it on the Computed attributes inside")
	case !n.Computed:
		return errors.New("needs an attribute that is Computed. Set Computed: true, and Optional: true if users may write it")
	case n.HasDefault():
		return errors.New("stands beside a Default, which gives the unset attribute a value too. Remove one of the two")
	case hook.RecordsWrites(n):
		return errors.New("stands on a trigger, which plans its own value. Remove one of the two")
	}
	return nil
}

// An attribute is one that is supplied. It has a setting or a derivation.
type attribute struct {
	*node
	site hook.Site
	// setting gives the provider's value. Under Merged, own is the sibling with the user's entries.
	setting setting
	own     *node
	// derivation makes the value from what sources lead to.
	derivation *derivation
	sources    []reference
}

type plugin struct{ provider hook.Provider }

func (plugin) Reset() {}

// resource supplies the values of one resource or data source type.
type resource struct {
	provider   hook.Provider
	root       *node
	dataSource bool
	// settings take nothing from a derived attribute. Each of derived comes after those that it reads.
	settings, derived []*attribute
}

func (r *resource) all() []*attribute { return slices.Concat(r.settings, r.derived) }

func (p plugin) Bind(ctx context.Context, schema hook.Schema) (hooks hook.Hooks, diags diag.Diagnostics) {
	r := &resource{provider: p.provider, root: schema.Root, dataSource: schema.DataSource}
	var derived []*attribute
	for i, site := range schema.Sites {
		a, err := &attribute{node: site.Node, site: site}, checkPlace(site.Node)
		if slices.ContainsFunc(schema.Sites[:i], func(earlier hook.Site) bool { return earlier.Node == site.Node }) {
			err = errors.New("is the second declaration there that supplies the value. Keep one")
		}
		if err == nil {
			err = site.Payload.(Source).bind(ctx, r, a)
		}
		switch {
		case err != nil:
			diags.Append(site.Mistake("%v", err))
		case a.derivation != nil:
			derived = append(derived, a)
		default:
			r.settings = append(r.settings, a)
		}
	}
	var circular []*attribute
	r.derived, circular = inReadingOrder(derived)
	for _, a := range circular {
		diags.Append(a.site.Mistake("waits for sources that are derived from each other. Take one out of the other"))
	}
	if r.dataSource {
		return hook.Hooks{Read: r.beforeDataRead}, diags
	}
	return hook.Hooks{Plan: r.planSteps, Apply: r.beforeApply, Read: r.beforeRead}, diags
}

// hidden reports whether a plan hides all of n's value.
func hidden(n *node) bool {
	return slices.ContainsFunc(n.Lineage(), func(above *node) bool { return above.Sensitive })
}

func inCollection(n *node) bool {
	return slices.ContainsFunc(n.Lineage(), func(above *node) bool { return above.Name == "" })
}

func inSet(n *node) bool {
	return slices.ContainsFunc(n.Parent.Lineage(), func(above *node) bool { return above.Raw.Is(tftypes.Set{}) })
}
