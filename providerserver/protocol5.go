package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// stock5 is all that the framework's server does. ProviderServer alone lacks the
// optional services, which would then be silently gone.
type stock5 interface {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
}

// server5 adapts the engine to protocol 5. Requests are copied before a hook can
// change them, since a mux may hand the same one to several servers.
type server5 struct {
	stock5
	engine *engine
}

func (s *server5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	s.engine.reset()
	return s.stock5.ConfigureProvider(ctx, req)
}

func (s *server5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	b := s.engine.resource(ctx, req.TypeName)
	if len(b.mistakes) > 0 {
		return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: append5(nil, b.mistakes)}, nil
	}
	return s.stock5.ValidateResourceTypeConfig(hook.Mark(ctx, b.root), req)
}

func (s *server5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	if len(b.mistakes) > 0 {
		return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: append5(nil, b.mistakes)}, nil
	}
	return s.stock5.ValidateDataSourceConfig(hook.Mark(ctx, b.root), req)
}

func (s *server5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return s.stock5.PrepareProviderConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return s.stock5.ValidateEphemeralResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return s.stock5.ValidateListResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return s.stock5.ValidateActionConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) PlanResourceChange(ctx context.Context, in *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	if b.idle() {
		return s.stock5.PlanResourceChange(ctx, in)
	}
	req := *in
	call := beginChange(ctx, b, hook.BeforePlan, &req.Config, &req.PriorState, &req.ProposedNewState, &req.PriorPrivate)
	resp, err := s.stock5.PlanResourceChange(call.Context(ctx), &req)
	if err != nil {
		return resp, err
	}
	adopt := func() {
		call.Replace, call.Failed, call.Deferred = resp.RequiresReplace, failed5(resp.Diagnostics), resp.Deferred != nil
		call.Result = hook.NewValue(&resp.PlannedState, b.root.Raw)
	}
	call.Replan = func() {
		var again *tfprotov5.PlanResourceChangeResponse
		if again, err = s.stock5.PlanResourceChange(call.Context(ctx), &req); err == nil {
			*resp = *again
			adopt()
		}
	}
	adopt()
	diags := finish(ctx, b, hook.AfterPlan, call, &resp.PlannedState, &resp.PlannedPrivate)
	resp.Diagnostics, resp.RequiresReplace = append5(resp.Diagnostics, diags), call.Replace
	return resp, err
}

func (s *server5) ApplyResourceChange(ctx context.Context, in *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	if b.idle() {
		return s.stock5.ApplyResourceChange(ctx, in)
	}
	req := *in
	call := beginChange(ctx, b, hook.BeforeApply, &req.Config, &req.PriorState, &req.PlannedState, &req.PlannedPrivate)
	resp, err := s.stock5.ApplyResourceChange(call.Context(ctx), &req)
	if err != nil {
		return resp, err
	}
	call.Failed = failed5(resp.Diagnostics)
	resp.Diagnostics = append5(resp.Diagnostics, finish(ctx, b, hook.AfterApply, call, &resp.NewState, &resp.Private))
	return resp, nil
}

func (s *server5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	b := s.engine.resource(ctx, req.TypeName)
	if b.idle() {
		return s.stock5.ReadResource(ctx, req)
	}
	call := beginRead(ctx, b, req.CurrentState, req.Private)
	resp, err := s.stock5.ReadResource(call.Context(ctx), req)
	if err != nil {
		return resp, err
	}
	call.Failed, call.Deferred = failed5(resp.Diagnostics), resp.Deferred != nil
	resp.Diagnostics = append5(resp.Diagnostics, finish(ctx, b, hook.AfterRead, call, &resp.NewState, &resp.Private))
	return resp, nil
}

func (s *server5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	resp, err := s.stock5.ReadDataSource(ctx, req)
	if err != nil || b.idle() {
		return resp, err
	}
	call := beginRead(ctx, b, req.Config, nil)
	call.Failed, call.Deferred = failed5(resp.Diagnostics), resp.Deferred != nil
	resp.Diagnostics = append5(resp.Diagnostics, finish(ctx, b, hook.AfterRead, call, &resp.State, nil))
	return resp, nil
}
