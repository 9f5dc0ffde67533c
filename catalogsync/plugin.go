package catalogsync

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

var feature = &hook.Feature{Rank: hook.Observes, Covers: sitesOf, Start: func(provider hook.Provider) hook.Plugin {
	p := &plugin{provider: provider}
	p.Reset()
	return p
}}

// plugin is the package within one server.
type plugin struct {
	provider hook.Provider
	record   record

	surveying sync.Once
	survey    survey
}

func (p *plugin) Reset() { p.record.reset() }

func (p *plugin) Bind(ctx context.Context, schema hook.Schema) (hook.Hooks, diag.Diagnostics) {
	var (
		diags        diag.Diagnostics
		publications []publication
	)
	sites := sitesOf(schema)
	if len(sites) == 0 {
		return hook.Hooks{}, nil // AllPublish passes this resource by, and so do we.
	}
	follower := follower{typeName: schema.TypeName, root: schema.Root, record: &p.record}
	for _, site := range sites {
		b := binder{site, schema.Root, &diags}
		if schema.DataSource {
			b.mistake("stands in a data source, which Terraform neither updates nor plans. Move it to the resource")
			continue
		}
		switch payload := site.Payload.(type) {
		case publishing:
			publications = append(publications, b.publication(payload, schema.TypeName))
		case following:
			p.surveying.Do(func() { p.survey = takeSurvey(p.provider.Resources(ctx)) })
			if schema.OnTrial { // A kind that nothing publishes is a mistake, and no reason to pass over an attribute.
				p.survey.published = append(p.survey.published, payload.kind)
			}
			follower.follows = append(follower.follows, b.follow(payload, p.survey))
		}
	}
	for i := range publications {
		publications[i].follower = follower
	}
	return follower.hooks(publications), diags
}

// hooks lets the follower go first at each step, since a sync is itself a change to publish.
func (f follower) hooks(publications []publication) hook.Hooks {
	hooks := hook.Hooks{
		Plan: func(ctx context.Context, call *hook.Call) hook.PlanSteps {
			plan := &syncPlan{follower: f, ctx: ctx, call: call}
			steps := plan.steps()
			steps.Finish = func() {
				plan.finish()
				for _, publication := range publications {
					publication.planned(ctx, call, plan.outcome(), plan.due)
				}
			}
			return steps
		},
		Apply: func(_ context.Context, call *hook.Call) func() {
			unforce(call)
			last := f.followInstead(call)
			return func() {
				f.applied(call)
				f.pass(call, call.Result.Get())
				for _, publication := range publications {
					publication.applied(call)
				}
				last()
			}
		},
	}
	if len(f.follows) > 0 {
		hooks.Read = func(_ context.Context, call *hook.Call) func() { return func() { f.read(call) } }
	}
	return hooks
}
