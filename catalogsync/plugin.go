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
	// The follower goes first, since a sync is itself a change to publish.
	return hook.Hooks{
		hook.AfterPlan: func(_ context.Context, call *hook.Call) {
			synced := follower.plan(call)
			for _, publication := range publications {
				publication.planned(call, synced)
			}
		},
		hook.BeforeApply: func(_ context.Context, call *hook.Call) { unforce(call) },
		hook.AfterRead:   func(_ context.Context, call *hook.Call) { follower.read(call) },
		hook.AfterApply: func(_ context.Context, call *hook.Call) {
			follower.applied(call)
			for _, publication := range publications {
				publication.applied(call)
			}
		},
	}, diags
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
