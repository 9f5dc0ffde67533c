package symptom

import (
	"bytes"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// An Exchange is a plan or an apply, as Terraform has sent it and gets it back.
type Exchange struct {
	hook.Request
	hook.Response
	// Verdicts is nil if the resource declares no rule.
	Verdicts hook.Verdicts
}

// Planned returns the warnings for a plan, and frees what was kept of its refresh.
func (w *Watcher) Planned(ctx context.Context, x Exchange) diag.Diagnostics {
	return w.deliver(ctx, func() []report {
		var reads []refresh
		if !x.Prior.IsNull() {
			reads = w.refreshes.take(w.key(encoded(x.Prior)))
		}
		switch {
		case x.Failed || x.Deferred || x.Result.IsNull():
			return nil
		case w.forAuthor():
			p := w.newPlan(x, reads)
			return append(p.forTheAuthor(), p.spoiledByRefresh()...)
		case w.mayLast(x, reads):
			p := w.newPlan(x, reads)
			return append(p.diffs(), p.overruledByDefaults()...)
		}
		return nil
	})
}

// mayLast is the quick check, which spares a healthy resource all decoding. It reports whether
// the plan changes a known value, and a refresh or a Default in a set may be the reason.
func (w *Watcher) mayLast(x Exchange, reads []refresh) bool {
	prior, planned := encoded(x.Prior), encoded(x.Result)
	if x.Prior.IsNull() || bytes.Equal(prior, planned) {
		return false
	}
	refreshed := slices.ContainsFunc(reads, func(r refresh) bool { return !bytes.Equal(r.before, prior) })
	return (refreshed || len(defaultingSets(w.Root)) > 0) && !explain.AcceptedEncoded(w.Root, planned, prior)
}

// A plan is a plan request and its answer, decoded, with what is known of its prior state.
type plan struct {
	*Watcher
	Exchange
	config, prior, planned tftypes.Value
	// unrefreshed has the state before the refresh. It has several if other instances have the same state now.
	unrefreshed []tftypes.Value
	past        past
	// from is zero unless the past is unedited.
	from origin
}

// A past is what has led to a plan's prior state.
type past int

const (
	untold past = iota
	imported
	upgraded
	// This process has applied the state: with this very configuration, or with another.
	unedited
	edited
)

func (w *Watcher) newPlan(x Exchange, reads []refresh) plan {
	p := plan{Watcher: w, Exchange: x, config: x.Config.Get(), prior: x.Prior.Get(), planned: x.Result.Get()}
	switch from, known := origins.get(w.key(encoded(x.Prior))); {
	case !known || !w.forAuthor():
	case from.upgraded:
		p.past = upgraded
	case from.config == configHash(x.Config):
		p.past, p.from = unedited, from
	default:
		p.past = edited
	}
	for _, read := range reads {
		switch {
		case !tfvalue.Equal(w.decoded(read.after), p.prior):
		case read.imported: // What an import has given Read was never applied.
			p.past = imported
		default:
			p.unrefreshed = append(p.unrefreshed, w.decoded(read.before))
			if read.fromSDK && p.past == untold {
				p.past = upgraded
			}
		}
	}
	return p
}

func (w *Watcher) decoded(object []byte) tftypes.Value {
	return hook.Received(w.Root.Raw, &tfprotov6.DynamicValue{MsgPack: object}).Get()
}

// forTheAuthor returns all that is wrong with a plan, or may be.
func (p plan) forTheAuthor() []report {
	switch {
	case core.Invalid(p.Root, p.prior, p.config, p.planned) != nil:
		return p.invalid()
	case p.prior.IsNull():
		return nil
	case core.Same(p.planned, p.prior): // An import or an upgrade has gone well, so it explains no later change.
		// Only a plan that has followed a read shows that the API agrees.
		settled := p.from.settled || len(p.unrefreshed) > 0
		origins.set(p.key(encoded(p.Prior)), origin{config: configHash(p.Config), replaced: p.from.replaced, settled: settled})
		return nil
	case p.config.IsFullyKnown() && explain.Accepted(p.Root, p.planned, p.prior):
		return p.onlyUnknowns()
	}
	reports := slices.Concat(p.diffs(), p.overruledByDefaults(), p.replacedForUnknowns())
	if len(reports) == 0 {
		return p.unknownIdentifiers()
	}
	return reports
}

func (p plan) replacedBy(n *schematree.Node) bool {
	return ReplacedBy(p.Root, n, p.prior, p.planned, p.Replace)
}

// ReplacedBy reports whether a change at n, above it or below it forces a replacement. paths is the
// plan's RequiresReplace.
func ReplacedBy(root, n *schematree.Node, prior, planned tftypes.Value, paths []*tftypes.AttributePath) bool {
	near := slices.DeleteFunc(slices.Clone(paths), func(path *tftypes.AttributePath) bool {
		forcing := schematree.At(root, path.Steps())
		return !n.Touches(func(other *schematree.Node) bool { return other == forcing })
	})
	return core.Replaces(root, prior, planned, near)
}
