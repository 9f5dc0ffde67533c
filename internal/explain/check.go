package explain

import (
	"context"
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// The walk guesses. What decides is the engine that will run the pasted line: it is bound to the
// schema's own declarations and the proposed ones, and is given the answer that was seen.

// checked returns the findings, with a verdict in place of the proposals that the engine does not bear out.
func (s *search) checked(root *schematree.Node, findings []Finding, answers []*answer, causes map[*schematree.Node][]cause) []Finding {
	if !slices.ContainsFunc(findings, func(f Finding) bool { return len(f.Proposals) > 0 }) {
		return findings
	}
	// One binding judges all the proposals, and mostly that is the only one. Those of one set's elements
	// need each other: an element finds its partner only if all its attributes do.
	hooks, bound := answers[0].bind(root, findings)
	if !bound {
		findings = withKeys(findings, causes)
		hooks, bound = answers[0].bind(root, findings)
	}
	if !bound {
		// Some proposal cannot stand in this schema. Each is tried beside those before it.
		for i, f := range findings {
			_, bound = answers[0].bind(root, findings[:i+1])
			if !bound && len(f.Proposals) > 0 {
				findings[i] = findingOf(f.Node, noRoom(f))
			}
		}
		hooks, _ = answers[0].bind(root, findings)
	}
	// A joint proposal must mend each of the answers that it was made for.
	for _, a := range answers {
		for _, left := range s.causesLeft(root, hooks, a, causes) {
			for i, f := range findings {
				// What is left in a collection may come from any attribute of its elements.
				if len(f.Proposals) == 0 || !slices.Contains(f.Node.Lineage(), ownerOf(left.node)) {
					continue
				}
				findings[i] = findingOf(f.Node, noFit(f.Node, left))
				if left.reason == tooLarge {
					findings[i] = findingOf(f.Node, givenUp(f.Node))
				}
			}
		}
	}
	return findings
}

// causesLeft returns why Terraform would still reject an answer, once the hooks have run on it.
//
// Some remedies change the plan or read again, and one answer cannot show what then happens.
// Their values are made unknown, as the plan would have them or a later read would mend them.
func (s *search) causesLeft(root *schematree.Node, hooks hook.Hooks, a *answer, causes map[*schematree.Node][]cause) []cause {
	open := map[*schematree.Node]bool{}
	for _, own := range causes {
		for _, c := range own {
			open[c.node] = open[c.node] || (c.in == a && c.reason >= moved)
		}
	}
	again := a.Write
	again.Planned = unknownAt(root, a.Planned, open)
	again.Result, again.Same = run(root, hooks, again)
	// A search that has only just lasted must still be checked. Mostly the state is now the plan, and this
	// costs one visit of each value.
	s.budget = max(s.budget, s.allowed.budget/2)
	// A second walk tells whose proposal has failed. Terraform's verdict is on a whole top-level
	// attribute, and would take a good proposal down with a neighbour that has none.
	return s.causesOf(root, newAnswer(again))
}

// unknownAt returns v with an unknown at each open node.
func unknownAt(n *schematree.Node, v tftypes.Value, open map[*schematree.Node]bool) tftypes.Value {
	if open[n] {
		return tfvalue.Unknown(n.Raw)
	}
	if !n.Holds(func(below *schematree.Node) bool { return open[below] }) {
		return v
	}
	v, _ = tfvalue.Rewrite(v, func(slot tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) {
		return unknownAt(n.Below(slot), part, open), true
	})
	return v
}

// bind returns the engine's hooks for the schema with the findings' proposals added. It reports
// false if validation would fail. The tree is shared with other requests, and stays as it is.
func (a *answer) bind(root *schematree.Node, findings []Finding) (hooks hook.Hooks, bound bool) {
	schema := hook.Schema{Root: root, Sites: hook.Sites(root), OnTrial: true, Default: a.defaultForEngine}
	for _, f := range findings {
		for _, p := range f.Proposals {
			if p.OnResource {
				continue // It only reads again, and fits any resource.
			}
			site := hook.Site{Node: f.Node}
			site.Declaration, _ = hook.DeclarationOf(p.Declaration)
			schema.Sites = hook.Superseded(append(schema.Sites, site))
		}
	}
	// Packages semequal and computed share one feature, which any of their declarations leads to. The
	// other features supply or observe values, and compare none.
	anyRule, _ := hook.DeclarationOf(semequal.EmptyIsNull())
	engine := anyRule.Feature
	panics.Catch(func() {
		// Binding calls the author's types and defaults, and one that panics has no hooks.
		schema = schema.WithImplied()
		schema.Sites = slices.DeleteFunc(schema.Sites, func(site hook.Site) bool { return site.Feature != engine })
		made, mistakes := engine.Start(noProvider{}).Bind(background, schema)
		if !mistakes.HasError() {
			hooks, bound = made, true
		}
	})
	return hooks, bound
}

// defaultForEngine spares the author's Defaults another call for each binding. No verdict on an
// attribute that is no suspect is used, so that needs none.
func (a *answer) defaultForEngine(n *schematree.Node) attr.Value {
	if !a.suspects(n.Top()) || !a.Defaults(n).IsKnown() {
		return nil
	}
	value, _ := n.Type.ValueFromTerraform(background, a.Defaults(n)) // It was made of such a value.
	return value
}

// verdicts is the type of [Write.Same].
type verdicts = func(n *schematree.Node, wrote, got tftypes.Value) bool

// run returns the state that the hooks make of an answer, and their verdicts on its parts. A write
// is run as a Create: an update compares in the same way, and its private state is not at hand.
func run(root *schematree.Node, hooks hook.Hooks, w Write) (state tftypes.Value, same verdicts) {
	value := func(object tftypes.Value) hook.Value {
		v := hook.Received(root.Raw, nil)
		if tfvalue.Present(object) {
			v.Set(object)
		}
		return v
	}
	// If a rule of the author's panics, the answer stays as it was, and is rejected.
	state = w.Result
	panics.Catch(func() {
		none := value(tftypes.Value{})
		call := &hook.Call{State: none, Configured: value(w.Config), Arguments: value(w.Config)}
		call.Request = hook.Request{Config: call.Configured, Prior: none, Planned: value(w.Planned)}
		before := hooks.Apply
		if w.read {
			// State holds no unknown value. What the plan leaves open is null there, as after an import.
			before, call.State = hooks.Read, value(tfvalue.WithoutUnknowns(w.Planned))
			call.Request = hook.Request{Config: none, Prior: call.State, Planned: none}
		}
		// A hook runs before the framework, and returns what is to run on its answer.
		after := before(background, call)
		call.Result = value(w.Result)
		after()
		state, same = call.Result.Get(), call.Verdicts.Accepts
	})
	return state, same
}

// background has no logger, so a rehearsal of the engine leaves nothing in the provider's log.
var background = context.Background()

// noProvider is a provider that is not configured. A rule that reads its settings then finds a difference.
type noProvider struct{}

func (noProvider) Resources(context.Context) iter.Seq[hook.Schema] {
	return slices.Values([]hook.Schema(nil))
}
func (noProvider) Settings(context.Context) *schematree.Node { return &schematree.Node{} }
func (noProvider) Data(bool) (data any, told bool)           { return nil, false }

func (noProvider) Config(context.Context) (map[string]attr.Type, tftypes.Value) {
	return nil, tfvalue.Unknown(tftypes.Object{})
}
