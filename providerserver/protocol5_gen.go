// Code generated from protocol6.go by go generate. DO NOT EDIT.

package providerserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

// server5 adapts the engine to protocol 5. A request or response is copied whole and
// then changed, so that fields which we do not know pass through. Terraform's own
// request is never changed, since a mux may hand the same one to several servers.
type server5 struct {
	tfprotov5.ProviderServer
	optional5
	engine *engine
}

// optional5 has the services that ProviderServer lacks, which would otherwise be
// silently gone. They lie one level deeper, so that nothing is ambiguous once
// ProviderServer takes them in. One that the framework drops is nil, and Terraform
// never calls it, as no schema then offers it.
type optional5 struct {
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
}

func newServer5(stock tfprotov5.ProviderServer, engine *engine) *server5 {
	s := &server5{ProviderServer: stock, engine: engine}
	s.ListResourceServer, _ = stock.(tfprotov5.ListResourceServer)
	s.ActionServer, _ = stock.(tfprotov5.ActionServer)
	return s
}

func (s *server5) GetProviderSchema(
	ctx context.Context, req *tfprotov5.GetProviderSchemaRequest,
) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err == nil && !diagnostics5(resp.Diagnostics).HasError() {
		resp.Diagnostics = append5(resp.Diagnostics, unmatched(ctx, s.engine, resp.ResourceSchemas, resp.DataSourceSchemas))
	}
	return resp, err
}

func (s *server5) ConfigureProvider(
	ctx context.Context, req *tfprotov5.ConfigureProviderRequest,
) (*tfprotov5.ConfigureProviderResponse, error) {
	s.engine.reset(from5(req.Config))
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func (s *server5) ValidateResourceTypeConfig(
	ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest,
) (resp *tfprotov5.ValidateResourceTypeConfigResponse, err error) {
	b := s.engine.resource(ctx, req.TypeName)
	if resp = new(tfprotov5.ValidateResourceTypeConfigResponse); !b.mistakes.HasError() {
		resp, err = s.ProviderServer.ValidateResourceTypeConfig(hook.Mark(ctx, b.root), req)
	}
	if err == nil {
		writeOnly := req.ClientCapabilities != nil && req.ClientCapabilities.WriteOnlyAttributesAllowed
		found := s.engine.resources[req.TypeName].validate(ctx, from5(req.Config), writeOnly)
		resp.Diagnostics = append5(resp.Diagnostics, slices.Concat(found, b.mistakes, s.engine.misnamed))
	}
	return resp, err
}

func (s *server5) ValidateDataSourceConfig(
	ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest,
) (resp *tfprotov5.ValidateDataSourceConfigResponse, err error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	if resp = new(tfprotov5.ValidateDataSourceConfigResponse); !b.mistakes.HasError() {
		resp, err = s.ProviderServer.ValidateDataSourceConfig(hook.Mark(ctx, b.root), req)
	}
	if err == nil {
		found := s.engine.dataSources[req.TypeName].validate(ctx, from5(req.Config), false)
		resp.Diagnostics = append5(resp.Diagnostics, slices.Concat(found, b.mistakes, s.engine.misnamed))
	}
	return resp, err
}

func (s *server5) PrepareProviderConfig(
	ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest,
) (*tfprotov5.PrepareProviderConfigResponse, error) {
	resp, err := s.ProviderServer.PrepareProviderConfig(hook.Mark(ctx, s.engine.providerRoot(ctx)), req)
	if err == nil {
		resp.Diagnostics = append5(resp.Diagnostics, s.engine.misnamed)
	}
	return resp, err
}

func (s *server5) ValidateEphemeralResourceConfig(
	ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest,
) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return s.ProviderServer.ValidateEphemeralResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) ValidateListResourceConfig(
	ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest,
) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return s.ListResourceServer.ValidateListResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) ValidateActionConfig(
	ctx context.Context, req *tfprotov5.ValidateActionConfigRequest,
) (*tfprotov5.ValidateActionConfigResponse, error) {
	return s.ActionServer.ValidateActionConfig(hook.Mark(ctx, nil), req)
}

func (s *server5) PlanResourceChange(
	ctx context.Context, in *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	resp, verdicts, err := s.plan(ctx, b, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil {
		x := symptom.Exchange{
			Request:  b.newCall(from5(in.Config), from5(in.PriorState), from5(in.ProposedNewState), in.PriorPrivate).Request,
			Response: b.answer5(resp.PlannedState, resp.PlannedPrivate, resp.Diagnostics, resp.Deferred), Verdicts: verdicts,
		}
		x.Replace = resp.RequiresReplace
		resp.Diagnostics = append5(resp.Diagnostics, w.Planned(ctx, x))
	}
	return resp, err
}

// plan also returns what the resource's rules say, or nil if it has none.
func (s *server5) plan(
	ctx context.Context, b binding, in *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, hook.Verdicts, error) {
	wide := wires{from5(in.Config), from5(in.PriorState), from5(in.ProposedNewState)}
	if s.engine.widenFractions(in.TypeName, wide) {
		in = ptr.To(*in)
		in.Config, in.PriorState, in.ProposedNewState = to5(wide[0]), to5(wide[1]), to5(wide[2])
	}
	if !b.plans {
		resp, err := s.ProviderServer.PlanResourceChange(ctx, in)
		return resp, nil, err
	}
	var answers []*tfprotov5.PlanResourceChangeResponse
	call := b.newCall(from5(in.Config), from5(in.PriorState), from5(in.ProposedNewState), in.PriorPrivate)
	err := b.plan(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		config, prior, proposed, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config, req.PriorState, req.ProposedNewState = to5(config), to5(prior), to5(proposed)
		req.PriorPrivate = request.PriorPrivate
		resp, err := s.ProviderServer.PlanResourceChange(ctx, &req)
		if err != nil {
			return hook.Response{}, err
		}
		answer := b.answer5(resp.PlannedState, resp.PlannedPrivate, resp.Diagnostics, resp.Deferred)
		answer.Replace, answer.Serial, answers = resp.RequiresReplace, len(answers), append(answers, resp)
		return answer, nil
	})
	if err != nil {
		return nil, nil, err
	}
	resp := answers[call.Serial]
	resp.PlannedState, resp.PlannedPrivate = to5(outgoing(call, from5(resp.PlannedState))), call.Private
	resp.RequiresReplace, resp.Diagnostics = call.Replace, append5(resp.Diagnostics, call.Diagnostics)
	return resp, call.Verdicts, nil
}

func (s *server5) ApplyResourceChange(
	ctx context.Context, in *tfprotov5.ApplyResourceChangeRequest,
) (*tfprotov5.ApplyResourceChangeResponse, error) {
	b, w := s.engine.resource(ctx, in.TypeName), s.engine.watch(ctx, in.TypeName)
	if !b.applies && w == nil {
		return s.ProviderServer.ApplyResourceChange(ctx, in)
	}
	// This answer stands if a hook keeps the request from the framework.
	resp := &tfprotov5.ApplyResourceChangeResponse{NewState: in.PriorState, NewIdentity: in.PlannedIdentity}
	call := b.newCall(from5(in.Config), from5(in.PriorState), from5(in.PlannedState), in.PlannedPrivate)
	asked := call.Request // Hooks may change it.
	err := b.apply(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		config, prior, planned, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config, req.PriorState, req.PlannedState = to5(config), to5(prior), to5(planned)
		req.PlannedPrivate = request.PriorPrivate
		if resp, err = s.ProviderServer.ApplyResourceChange(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		call.Reread = s.reread(ctx, b, call, in, resp)
		return b.answer5(resp.NewState, resp.Private, resp.Diagnostics, nil), nil
	})
	if err != nil {
		return nil, err
	}
	resp.NewState, resp.Private = to5(outgoing(call, from5(resp.NewState))), call.Private
	if w != nil {
		// This read gets copies, so that its identity and private state go nowhere.
		read := s.reread(ctx, b, ptr.To(*call), in, ptr.To(*resp))
		call.Diagnostics.Append(w.Applied(ctx, asked, call, diagnostics5(resp.Diagnostics), read)...)
	}
	resp.Diagnostics = append5(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

// reread returns the [hook.Call.Reread] for a write that has answered.
func (s *server5) reread(
	ctx context.Context, b binding, call *hook.Call,
	write *tfprotov5.ApplyResourceChangeRequest, written *tfprotov5.ApplyResourceChangeResponse,
) func(tftypes.Value) (hook.Response, diag.Diagnostics) {
	return func(state tftypes.Value) (hook.Response, diag.Diagnostics) {
		current, err := tfprotov5.NewDynamicValue(b.root.Raw, state)
		var resp *tfprotov5.ReadResourceResponse
		if err == nil {
			resp, err = s.ProviderServer.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
				TypeName: write.TypeName, ProviderMeta: write.ProviderMeta,
				CurrentState: &current, Private: call.Private, CurrentIdentity: written.NewIdentity,
			})
		}
		if err != nil {
			return hook.Response{Failed: true}, unreadable()
		}
		answer := b.answer5(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred)
		if !answer.Failed && !answer.Result.IsNull() {
			written.NewIdentity, call.Private = resp.NewIdentity, resp.Private
		}
		return answer, diagnostics5(resp.Diagnostics)
	}
}

func (s *server5) ReadResource(
	ctx context.Context, in *tfprotov5.ReadResourceRequest,
) (*tfprotov5.ReadResourceResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	resp, err := s.read(ctx, b, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil {
		answer := b.answer5(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred)
		w.Read(hook.Received(b.root.Raw, from5(in.CurrentState)), in.Private, answer)
	}
	return resp, err
}

func (s *server5) read(
	ctx context.Context, b binding, in *tfprotov5.ReadResourceRequest,
) (resp *tfprotov5.ReadResourceResponse, err error) {
	if !b.reads {
		return s.ProviderServer.ReadResource(ctx, in)
	}
	call := b.newCall(nil, from5(in.CurrentState), nil, in.Private)
	err = b.read(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		_, current, _, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.CurrentState = to5(current)
		if resp, err = s.ProviderServer.ReadResource(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		return b.answer5(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred), nil
	})
	if err != nil {
		return nil, err
	}
	resp.NewState, resp.Private = to5(outgoing(call, from5(resp.NewState))), call.Private
	resp.Diagnostics = append5(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

func (s *server5) UpgradeResourceState(
	ctx context.Context, in *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	resp, err := s.ProviderServer.UpgradeResourceState(ctx, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil && in.RawState != nil {
		w.Upgraded(in.Version, in.RawState.JSON, hook.Received(w.Root.Raw, from5(resp.UpgradedState)))
	}
	return resp, err
}

func (s *server5) MoveResourceState(
	ctx context.Context, in *tfprotov5.MoveResourceStateRequest,
) (*tfprotov5.MoveResourceStateResponse, error) {
	resp, err := s.ProviderServer.MoveResourceState(ctx, in)
	if w := s.engine.watch(ctx, in.TargetTypeName); w != nil && err == nil {
		w.Moved(hook.Received(w.Root.Raw, from5(resp.TargetState)))
	}
	return resp, err
}

func (s *server5) ReadDataSource(
	ctx context.Context, in *tfprotov5.ReadDataSourceRequest,
) (resp *tfprotov5.ReadDataSourceResponse, err error) {
	b := s.engine.dataSource(ctx, in.TypeName)
	if !b.reads {
		return s.ProviderServer.ReadDataSource(ctx, in)
	}
	call := b.newCall(nil, from5(in.Config), nil, nil)
	err = b.read(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		_, config, _, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config = to5(config)
		if resp, err = s.ProviderServer.ReadDataSource(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		return b.answer5(resp.State, nil, resp.Diagnostics, resp.Deferred), nil
	})
	if err != nil {
		return nil, err
	}
	resp.State = to5(outgoing(call, from5(resp.State)))
	resp.Diagnostics = append5(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

func (b binding) answer5(
	state *tfprotov5.DynamicValue, private []byte, diags []*tfprotov5.Diagnostic, deferred *tfprotov5.Deferred,
) hook.Response {
	return hook.Response{
		Result: hook.Received(b.root.Raw, from5(state)), Private: private,
		Failed: diagnostics5(diags).HasError(), Deferred: deferred != nil,
	}
}

func append5(to []*tfprotov5.Diagnostic, diags diag.Diagnostics) []*tfprotov5.Diagnostic {
	for _, d := range diags {
		converted := &tfprotov5.Diagnostic{
			Severity: tfprotov5.DiagnosticSeverityWarning, Summary: d.Summary(), Detail: d.Detail(),
			Attribute: attributeOf(d),
		}
		if d.Severity() == diag.SeverityError {
			converted.Severity = tfprotov5.DiagnosticSeverityError
		}
		to = append(to, converted)
	}
	return to
}

// diagnostics5 converts the framework's diagnostics, without their paths.
func diagnostics5(from []*tfprotov5.Diagnostic) (diags diag.Diagnostics) {
	for _, d := range from {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			diags.AddError(d.Summary, d.Detail)
		} else {
			diags.AddWarning(d.Summary, d.Detail)
		}
	}
	return diags
}
