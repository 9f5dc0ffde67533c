package catalogsync

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

var feature = &hook.Feature{Rank: hook.Observes, Start: func(p hook.Provider) hook.Plugin {
	return &plugin{provider: p}
}}

// plugin is the package within one server.
type plugin struct {
	provider hook.Provider
	record   record

	listing sync.Once
	kinds   []string
}

func (p *plugin) Reset() { p.record.reset() }

func (p *plugin) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	var (
		diags        diag.Diagnostics
		publications []publication
	)
	follower := follower{root: schema.Root, record: &p.record}
	for _, site := range schema.Sites {
		b := binder{site, schema.Root, &diags}
		if !b.checkPlace(schema.DataSource) {
			continue
		}
		switch payload := site.Payload.(type) {
		case publishing:
			publications = append(publications, b.publication(payload, &p.record))
		case following:
			follower.follows = append(follower.follows, b.follow(payload, p.publishedKinds(ctx)))
		}
	}
	return follower.hooks(publications), diags
}

// hooks lets the follower go first at each step, since a sync is itself a change to publish.
func (f follower) hooks(publications []publication) hook.Hooks {
	hooks := hook.Hooks{
		Plan: func(_ context.Context, call *hook.Call) hook.PlanSteps {
			plan := &syncPlan{follower: f, call: call, prior: call.Prior}
			steps := plan.steps()
			steps.Finish = func() {
				plan.restorePrior()
				for _, publication := range publications {
					publication.planned(call, plan.due)
				}
			}
			return steps
		},
		Apply: func(_ context.Context, call *hook.Call) func() {
			unforce(call)
			return func() {
				f.applied(call)
				for _, publication := range publications {
					publication.applied(call)
				}
			}
		},
	}
	if len(f.follows) > 0 {
		hooks.Read = func(_ context.Context, call *hook.Call) func() { return func() { f.read(call) } }
	}
	return hooks
}

// publishedKinds returns, sorted, the kinds that any resource of the provider publishes.
func (p *plugin) publishedKinds(ctx context.Context) []string {
	p.listing.Do(func() {
		for schema := range p.provider.Resources(ctx) {
			for _, site := range schema.Sites {
				if payload, ok := site.Payload.(publishing); ok {
					p.kinds = append(p.kinds, payload.kind)
				}
			}
		}
		slices.Sort(p.kinds)
		p.kinds = slices.Compact(p.kinds)
	})
	return p.kinds
}
