package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// stock6 is all that the framework's server does. ProviderServer alone lacks the
// optional services, which would then be silently gone.
type stock6 interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
	tfprotov6.StateStoreServer
}

// server6 adapts the engine to protocol 6. Requests are copied before a hook can
// change them, since a mux may hand the same one to several servers.
type server6 struct {
	stock6
	engine *engine
}

func (s *server6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	s.engine.reset()
	return s.stock6.ConfigureProvider(ctx, req)
}

func (s *server6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	b := s.engine.resource(ctx, req.TypeName)
	if len(b.mistakes) > 0 {
		return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: append6(nil, b.mistakes)}, nil
	}
	return s.stock6.ValidateResourceConfig(hook.Mark(ctx, b.root), req)
}

func (s *server6) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	if len(b.mistakes) > 0 {
		return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: append6(nil, b.mistakes)}, nil
	}
	return s.stock6.ValidateDataResourceConfig(hook.Mark(ctx, b.root), req)
}

func (s *server6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return s.stock6.ValidateProviderConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return s.stock6.ValidateEphemeralResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateListResourceConfig(ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return s.stock6.ValidateListResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	return s.stock6.ValidateActionConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	return s.stock6.ValidateStateStoreConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) PlanResourceChange(ctx context.Context, in *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	if b.idle() {
		return s.stock6.PlanResourceChange(ctx, in)
	}
	req := *in
	call := beginChange(ctx, b, hook.BeforePlan, &req.Config, &req.PriorState, &req.ProposedNewState, &req.PriorPrivate)
	resp, err := s.stock6.PlanResourceChange(call.Context(ctx), &req)
	if err != nil {
		return resp, err
	}
	adopt := func() {
		call.Replace, call.Failed, call.Deferred = resp.RequiresReplace, failed6(resp.Diagnostics), resp.Deferred != nil
		call.Result = hook.NewValue(&resp.PlannedState, b.root.Raw)
	}
	call.Replan = func() {
		var again *tfprotov6.PlanResourceChangeResponse
		if again, err = s.stock6.PlanResourceChange(call.Context(ctx), &req); err == nil {
			*resp = *again
			adopt()
		}
	}
	adopt()
	diags := finish(ctx, b, hook.AfterPlan, call, &resp.PlannedState, &resp.PlannedPrivate)
	resp.Diagnostics, resp.RequiresReplace = append6(resp.Diagnostics, diags), call.Replace
	return resp, err
}

func (s *server6) ApplyResourceChange(ctx context.Context, in *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	if b.idle() {
		return s.stock6.ApplyResourceChange(ctx, in)
	}
	req := *in
	call := beginChange(ctx, b, hook.BeforeApply, &req.Config, &req.PriorState, &req.PlannedState, &req.PlannedPrivate)
	resp, err := s.stock6.ApplyResourceChange(call.Context(ctx), &req)
	if err != nil {
		return resp, err
	}
	call.Failed = failed6(resp.Diagnostics)
	resp.Diagnostics = append6(resp.Diagnostics, finish(ctx, b, hook.AfterApply, call, &resp.NewState, &resp.Private))
	return resp, nil
}

func (s *server6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	b := s.engine.resource(ctx, req.TypeName)
	if b.idle() {
		return s.stock6.ReadResource(ctx, req)
	}
	call := beginRead(ctx, b, req.CurrentState, req.Private)
	resp, err := s.stock6.ReadResource(call.Context(ctx), req)
	if err != nil {
		return resp, err
	}
	call.Failed, call.Deferred = failed6(resp.Diagnostics), resp.Deferred != nil
	resp.Diagnostics = append6(resp.Diagnostics, finish(ctx, b, hook.AfterRead, call, &resp.NewState, &resp.Private))
	return resp, nil
}

func (s *server6) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	resp, err := s.stock6.ReadDataSource(ctx, req)
	if err != nil || b.idle() {
		return resp, err
	}
	call := beginRead(ctx, b, req.Config, nil)
	call.Failed, call.Deferred = failed6(resp.Diagnostics), resp.Deferred != nil
	resp.Diagnostics = append6(resp.Diagnostics, finish(ctx, b, hook.AfterRead, call, &resp.State, nil))
	return resp, nil
}
