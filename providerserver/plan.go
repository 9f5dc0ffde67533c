package providerserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// plan takes one plan request through the hooks and the framework. It is the only
// place where the framework is asked to plan: once, in each round, and for each [hook.Call.WhatIf].
func (b binding) plan(ctx context.Context, call *hook.Call, framework send) error {
	p := planning{ctx: ctx, call: call, framework: framework}
	call.Respelled = func() *hook.Call { return b.respelled(ctx, *call) }
	for _, hooks := range b.hooks {
		if hooks.Plan != nil {
			p.guard(func() { p.features = append(p.features, hooks.Plan(ctx, call)) })
		}
	}
	if err := p.ask(); err != nil {
		return err
	}
	call.WhatIf = p.whatIf
	for round := 0; round < hook.Rounds && call.Updating(); round++ {
		var asking []hook.Round
		for _, feature := range p.features {
			if r := feature.Rounds[round]; r.Ask != nil {
				p.guard(func() {
					if r.Ask() {
						asking = append(asking, r)
					}
				})
			}
		}
		if len(asking) == 0 {
			continue
		}
		if err := p.ask(); err != nil {
			return err
		}
		for _, r := range asking {
			p.guard(r.Then)
		}
	}
	for _, feature := range p.features {
		p.guard(feature.Finish)
	}
	call.Record()
	return nil
}

func (b binding) respelled(ctx context.Context, trial hook.Call) *hook.Call {
	trial.Diagnostics = nil
	for _, hooks := range b.respellers {
		if hooks.Plan != nil {
			hooks.Plan(ctx, &trial)
		}
	}
	return &trial
}

// planning is one plan request under way.
type planning struct {
	ctx       context.Context
	call      *hook.Call
	framework send
	features  []hook.PlanSteps
	history   []exchange
}

type exchange struct {
	hook.Request
	hook.Response
}

// ask puts the answer to the call's request into the call. A question that the
// framework has answered before gets the same answer.
func (p *planning) ask() (err error) {
	call := p.call
	i := slices.IndexFunc(p.history, func(past exchange) bool {
		// Plan modifiers get the elements of a set by position, so its order counts here.
		same := func(a, b hook.Value) bool { return a.SurelySame(b) || tfvalue.Identical(a.Get(), b.Get()) }
		return same(call.Config, past.Config) && same(call.Planned, past.Planned) && same(call.Prior, past.Prior)
	})
	if i >= 0 {
		call.Response = p.history[i].Response
	} else if call.Response, err = p.framework(call.Context(p.ctx), call.Request); err != nil {
		return err
	} else {
		p.history = append(p.history, exchange{call.Request, call.Response})
	}
	for _, feature := range p.features {
		p.guard(feature.Amend)
	}
	return nil
}

func (p *planning) whatIf(request hook.Request) hook.Response {
	call, before := p.call, exchange{p.call.Request, p.call.Response}
	defer func() { call.Request, call.Response = before.Request, before.Response }()
	call.Request = request
	if err := p.ask(); err != nil {
		call.Diagnostics.AddError("Schema Declaration Failed", "Planning failed: "+err.Error()+".")
		call.Response = before.Response
		call.Failed = true
	}
	return call.Response
}

func (p *planning) guard(step func()) { guard(p.call, diag.NewErrorDiagnostic, step) }
