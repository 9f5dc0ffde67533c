package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// DeclareComputed is [Declare] for package computed.
func DeclareComputed(name, meaning string, install Installer) hook.Declaration {
	return hook.Declaration{Feature: feature, Name: "computed." + name, Meaning: meaning, Payload: install}
}

// Stable keeps a computed value known in updates, unless one of the sources changes.
func Stable(sources ...path.Expression) Installer {
	return func(_ context.Context, n *node) error {
		if err := n.checkHoldable(); err != nil {
			return err
		}
		n.stable = true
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
	n.stable, n.keepWhenUnset = true, true
	return err
}

func (n *node) checkHoldable() error {
	switch {
	case n.Kind == schematree.Block || n.Kind == schematree.Object:
		return errors.New("needs an attribute. Put it on the Computed attributes inside")
	case !n.Computed:
		return errors.New("needs an attribute that is Computed. Set Computed: true, or remove it")
	case n.HasDefault():
		return errors.New("cannot keep a value that a Default replaces in every plan. Remove one of the two")
	case n.stable:
		return errors.New("is the second declaration there that keeps the value known. Keep one")
	}
	return nil
}

// withKept returns config with the stored value of each unset attribute under KeepWhenUnset.
// In the proposed state alone it would not do: the framework gives each child that is not
// configured its Default.
func (p *plan) withKept(config tftypes.Value) (tftypes.Value, bool) {
	if !p.root.keeps {
		return config, false
	}
	return p.rewriteStored(placeOf(p.root), sides{p.prior, config, config, config}, func(at *place, s sides) (tftypes.Value, bool) {
		return s.prior, at.keepWhenUnset && s.value.IsNull() && !s.prior.IsNull()
	})
}

// restoreStable puts the stored values of stable attributes into the framework's answer.
//
// One ChangesWith may name another. So every value is held at first, and each pass then
// releases those whose sources have moved in the pass before, until no more do.
func (p *plan) restoreStable() {
	call := p.call
	if !p.root.holds || !call.Updating() || call.Result.SurelySame(call.Prior) {
		return
	}
	h := holding{comparer: p.quietly().in(judging), released: map[*node]bool{}}
	s := sides{prior: call.Prior.Get(), config: p.arguments, value: call.Result.Get()}
	s.earlier, _ = h.rewriteStored(placeOf(p.root), s, h.hold)
	for again := h.follows; again; {
		before := h.count
		h.count, h.verdicts = 0, map[verdictOn]bool{}
		s.earlier, _ = h.rewriteStored(placeOf(p.root), s, h.hold)
		again = h.count > before
	}
	call.Result.Set(s.earlier)
	call.Replace = slices.DeleteFunc(slices.Clone(call.Replace), func(at *tftypes.AttributePath) bool {
		return h.firedByMistake(p.root, p.arguments, at)
	})
}

// holding is the state of [plan.restoreStable].
type holding struct {
	comparer
	// follows says that some value has sources. verdicts is nil in the first pass.
	follows  bool
	verdicts map[verdictOn]bool
	// count is how many values this pass has released, and released has their nodes.
	count    int
	released map[*node]bool
}

// verdictOn lets the elements of a collection share the comparison of a source outside them.
type verdictOn struct {
	anchor *place
	source *reference
}

func (h *holding) hold(at *place, s sides) (tftypes.Value, bool) {
	if at.pinned && tfvalue.Equal(s.config, s.prior) && (at.createOnly || h.ledger.rewrote(at.node)) {
		return s.prior, true // The framework has made its null computed parts unknown.
	}
	if !at.stable || !s.config.IsNull() {
		return s.value, false
	}
	h.follows = h.follows || len(at.sources) > 0
	moved := func(source *reference) bool { return h.moved(at, source) }
	if h.verdicts == nil || !slices.ContainsFunc(at.sources, moved) {
		return s.prior, !s.value.IsKnown() || at.keepWhenUnset
	}
	h.count++
	h.released[at.node] = true
	// The framework leaves it known in a set's unchanged element, and in an update that a
	// modifier forces. Any other known value is the author's own.
	return tfvalue.Unknown(at.Raw), tfvalue.Equal(s.value, s.prior)
}

func (h *holding) moved(at *place, source *reference) bool {
	on := verdictOn{source.anchor(at), source}
	if _, judged := h.verdicts[on]; !judged {
		c, other := h.comparer, on.anchor.down(source.slots)
		c.ignore = source.besides()
		h.verdicts[on] = !c.agree(other, other.wrote, other.got)
	}
	return h.verdicts[on]
}

// firedByMistake reports whether a path forces a replacement only because the framework
// saw a stable value as unknown, or compared it with that of another element.
func (h *holding) firedByMistake(root *node, config tftypes.Value, at *tftypes.AttributePath) bool {
	target := schematree.At(root.Node, at.Steps())
	if target == nil {
		return false
	}
	start, reached := root.follow(at)
	configured, _ := tfvalue.At(config, reached)
	stable := func(n *schematree.Node) bool { return root.tree[n].stable }
	released := func(n *schematree.Node) bool { return h.released[root.tree[n]] }
	return slices.ContainsFunc(target.Lineage(), stable) && !target.Touches(released) &&
		!start.has(configured, root.tree[target], func(v tftypes.Value) bool { return !v.IsNull() })
}

// has reports whether v holds a value at target that passes test. n is target or lies above
// it. Below a null or unknown value, that value stands for its parts.
func (n *node) has(v tftypes.Value, target *node, test func(tftypes.Value) bool) bool {
	if n == target || !tfvalue.Present(v) {
		return test(v)
	}
	way := target.Lineage()[len(n.Lineage())]
	for slot, part := range tfvalue.Parts(v) {
		if below := n.child(slot); below.Node == way && below.has(part, target, test) {
			return true
		}
	}
	return false
}
