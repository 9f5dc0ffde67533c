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
	hooks, bound := bind(root, findings)
	if !bound {
		// Some proposal cannot stand in this schema. Each is tried beside those before it.
		for i, f := range findings {
			_, bound = bind(root, findings[:i+1])
			if !bound && len(f.Proposals) > 0 {
				findings[i] = findingOf(f.Node, noRoom(f))
			}
		}
		hooks, _ = bind(root, findings)
	}
	for _, a := range answers {
		for _, left := range s.causesLeft(root, hooks, a, causes) {
			for i, f := range findings {
				// What is left in a collection may come from any attribute of its elements.
				if len(f.Proposals) == 0 || !slices.Contains(f.Node.Lineage(), ownerOf(left.node)) {
					continue
				}
				findings[i] = findingOf(f.Node, noFit(f.Node, causes[f.Node][0]))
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
	s.budget = max(s.budget, budget/2)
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
func bind(root *schematree.Node, findings []Finding) (hooks hook.Hooks, bound bool) {
	schema := hook.Schema{Root: root, Sites: hook.Sites(root), OnTrial: true}
	for _, f := range findings {
		for _, p := range f.Proposals {
			site := hook.Site{Node: f.Node}
			site.Declaration, _ = hook.DeclarationOf(p.Declaration)
			if p.OnResource {
				continue // It only reads again, and fits any resource.
			}
			schema.Sites = hook.Superseded(append(schema.Sites, site))
		}
	}
	anyRule, _ := hook.DeclarationOf(semequal.EmptyIsNull())
	engine := anyRule.Feature
	panics.Catch(func() {
		schema = schema.WithImplied()
		schema.Sites = slices.DeleteFunc(schema.Sites, func(site hook.Site) bool { return site.Feature != engine })
		made, mistakes := engine.Start(noProvider{}).Bind(background, schema)
		if !mistakes.HasError() {
			hooks, bound = made, true
		}
	})
	return hooks, bound
}

// run returns the state that the hooks make of an answer, and their verdicts on its parts. A write
// is run as a Create: an update compares in the same way, and its private state is not at hand.
func run(root *schematree.Node, hooks hook.Hooks, w Write) (state tftypes.Value, same func(*schematree.Node, tftypes.Value, tftypes.Value) bool) {
	value := func(object tftypes.Value) hook.Value {
		v := hook.Received(root.Raw, nil)
		if tfvalue.Present(object) {
			v.Set(object)
		}
		return v
	}
	state = w.Result
	panics.Catch(func() {
		none := value(tftypes.Value{})
		call := &hook.Call{State: none, Configured: value(w.Config), Arguments: value(w.Config)}
		call.Request = hook.Request{Config: call.Configured, Prior: none, Planned: value(w.Planned)}
		before := hooks.Apply
		if w.read {
			before, call.State = hooks.Read, value(tfvalue.WithoutUnknowns(w.Planned))
			call.Request = hook.Request{Config: none, Prior: call.State, Planned: none}
		}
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
