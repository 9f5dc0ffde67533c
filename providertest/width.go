package providertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A gauge finds out whether a line is too wide. It is if it hides a change between two values that
// the API keeps apart, be that the user's edit or drift.
//
// Plans need no API, so they run in this process, where no validator refuses a near miss. Only one that
// does not plan is applied, to learn whether the API makes anything of it.
type gauge struct {
	*explorer
	node *schematree.Node
	// with has the line, and without does not.
	with, without *rehearsal

	// planned counts the changes that have shown. hidden names one that has not.
	planned int
	hidden  string
	// unasked says that a near miss has not, and that it must not be applied.
	unasked bool
	// respellings names those that have not, and that their format calls the same.
	respellings []string
}

// measure returns why a line cannot be called right, or "". remark has what is still worth knowing about it.
func (x *explorer) measure(l *line) (doubt, remark string) {
	g := &gauge{explorer: x, node: l.Node, with: x.rehearse(x.linesFor(l)...), without: x.rehearse()}
	g.with.plan(x.base.Config)
	switch {
	case g.with.err != nil, x.rival(l):
		return "it cannot stand beside the resource's declarations and the lines that are proved", ""
	case l.Path() == "" || !configurable(l.Node): // It is about no value that a user writes.
		return "", ""
	case l.has(hook.NotReturned):
		return "no read can show that the API has got the value", ""
	}
	starts := []sample{sampleOf("as written", l.Node, x.base)}
	for _, f := range l.faults {
		starts = append(starts, sampleOf(f.variant.name, l.Node, f.write))
	}
	seen := slices.DeleteFunc(slices.Concat(starts, x.samples), func(s sample) bool {
		return !l.Node.Holds(func(n *schematree.Node) bool { return n == s.node })
	})
	for _, start := range starts {
		for _, other := range seen {
			g.compare(start, other)
		}
	}
	for _, start := range starts {
		g.tryNearMisses(start)
	}
	switch {
	case g.hidden != "":
		return fmt.Sprintf("it hides a change that the API stores (%s)", g.hidden), ""
	case g.unasked:
		return "a near miss does not plan, and Skip forbids trying that against the API", ""
	case g.planned == 0:
		return "no near miss could be planned", ""
	case g.respellings != nil:
		remark = fmt.Sprintf("It also ignores spellings that the API stores as written (%s).", strings.Join(g.respellings, "; "))
	}
	return "", remark
}

// compare judges the change from one answered value to another.
func (g *gauge) compare(from, to sample) {
	if g.hidden != "" || !g.keptApart(from, to) {
		return
	}
	name := to.name
	if name == "as written" {
		name = from.name
	}
	hidden, known := g.hides(from, to)
	switch {
	case !known:
	case !hidden:
		g.planned++
	case !sameByFormat(from.got, to.got):
		g.hidden = name
	case !slices.Contains(g.respellings, name):
		g.respellings = append(g.respellings, name)
	}
}

func (g *gauge) tryNearMisses(start sample) {
	misses := nearMisses(g.node, start.wrote)
	if misses == nil { // The user has left it out, and may come to write it.
		for _, miss := range nearMisses(g.node, g.settable(g.node.Top(), start.got)) {
			misses = append(misses, nearMiss{miss.name, start.wrote, miss.to})
		}
	}
	for _, miss := range misses {
		from, fromStart := start, tfvalue.Equal(miss.from, start.wrote)
		if !fromStart {
			from = sample{wrote: miss.from, got: miss.from}
		}
		hidden, known := g.hides(from, sample{wrote: miss.to, got: miss.to})
		if known && !hidden {
			g.planned++
		}
		if !known || !hidden || g.hidden != "" {
			continue
		}
		if g.node.Touches(func(n *schematree.Node) bool { return slices.Contains(g.skip, n) }) {
			g.unasked = true
			return
		}
		to, taken := g.ask(miss.name, g.node, miss.to)
		if taken && !fromStart {
			from, taken = g.ask(miss.name, g.node, miss.from)
		}
		if taken {
			g.compare(from, to)
		}
	}
}

// keptApart reports whether two answers differ by more than the rules that the provider has already.
func (g *gauge) keptApart(a, b sample) bool {
	r, top := g.without, g.node.Top()
	if g.alike(top, a.got, b.got) {
		return false
	}
	r.err, r.private = nil, nil
	r.state, r.api.holds = tfvalue.With(g.base.Result, top.Name, a.got), tfvalue.With(g.base.Result, top.Name, b.got)
	r.refresh()
	return r.err != nil || !g.alike(top, a.got, tfvalue.Child(r.state, top.Name))
}

// hides reports whether the line lets a change go by without a write. That is not known where a plan fails.
func (g *gauge) hides(from, to sample) (hidden, known bool) {
	r, top := g.with, g.node.Top()
	config := tfvalue.With(g.base.Config, top.Name, from.wrote)
	r.err, r.state, r.private = nil, tfvalue.Null(r.root.Raw), nil
	created := r.planOnce(config, r.state, nil)
	r.store(created, tfvalue.With(filledIn(created.planned, g.base.Result), top.Name, from.got))
	kept := func() bool {
		return g.alike(top, tfvalue.Child(created.planned, top.Name), tfvalue.Child(r.state, top.Name))
	}
	// A resource whose plan is never empty would seem to plan any edit. There only drift tells.
	known = r.ignores(config)
	hidden = known && r.ignores(tfvalue.With(config, top.Name, to.wrote))

	// What the user has left out is the API's to change, under the rules that are meant for that.
	if !hidden && isSet(g.node, config) && kept() {
		r.api.holds = tfvalue.With(r.api.holds, top.Name, to.got)
		r.refresh()
		hidden, known = kept(), true
	}
	return hidden, known && r.err == nil
}

// filledIn returns a plan with the values of a state for its unknown attributes.
func filledIn(planned, state tftypes.Value) tftypes.Value {
	planned, _ = tfvalue.Rewrite(planned, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return tfvalue.Part(state, slot), !part.IsKnown()
	})
	return tfvalue.WithoutUnknowns(planned)
}
