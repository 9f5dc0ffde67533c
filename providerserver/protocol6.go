package providerserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

// server6 adapts the engine to protocol 6. A request or response is copied whole and
// then changed, so that fields which we do not know pass through. Terraform's own
// request is never changed, since a mux may hand the same one to several servers.
type server6 struct {
	tfprotov6.ProviderServer
	optional6
	engine *engine
}

// optional6 has the services that ProviderServer lacks, which would otherwise be
// silently gone. They lie one level deeper, so that nothing is ambiguous once
// ProviderServer takes them in. One that the framework drops is nil, and Terraform
// never calls it, as no schema then offers it.
type optional6 struct {
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
	tfprotov6.StateStoreServer
}

func newServer6(stock tfprotov6.ProviderServer, engine *engine) *server6 {
	s := &server6{ProviderServer: stock, engine: engine}
	s.ListResourceServer, _ = stock.(tfprotov6.ListResourceServer)
	s.ActionServer, _ = stock.(tfprotov6.ActionServer)
	s.StateStoreServer, _ = stock.(tfprotov6.StateStoreServer)
	return s
}

func (s *server6) GetProviderSchema(
	ctx context.Context, req *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err == nil && !diagnostics6(resp.Diagnostics).HasError() {
		resp.Diagnostics = append6(resp.Diagnostics, unmatched(ctx, s.engine, resp.ResourceSchemas, resp.DataSourceSchemas))
	}
	return resp, err
}

func (s *server6) ConfigureProvider(
	ctx context.Context, req *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	s.engine.reset(from6(req.Config))
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func (s *server6) ValidateResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest,
) (resp *tfprotov6.ValidateResourceConfigResponse, err error) {
	b := s.engine.resource(ctx, req.TypeName)
	if resp = new(tfprotov6.ValidateResourceConfigResponse); !b.mistakes.HasError() {
		resp, err = s.ProviderServer.ValidateResourceConfig(hook.Mark(ctx, b.root), req)
	}
	if err == nil {
		writeOnly := req.ClientCapabilities != nil && req.ClientCapabilities.WriteOnlyAttributesAllowed
		found := s.engine.resources[req.TypeName].validate(ctx, from6(req.Config), writeOnly)
		resp.Diagnostics = append6(resp.Diagnostics, slices.Concat(found, b.mistakes, s.engine.misnamed))
	}
	return resp, err
}

func (s *server6) ValidateDataResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest,
) (resp *tfprotov6.ValidateDataResourceConfigResponse, err error) {
	b := s.engine.dataSource(ctx, req.TypeName)
	if resp = new(tfprotov6.ValidateDataResourceConfigResponse); !b.mistakes.HasError() {
		resp, err = s.ProviderServer.ValidateDataResourceConfig(hook.Mark(ctx, b.root), req)
	}
	if err == nil {
		found := s.engine.dataSources[req.TypeName].validate(ctx, from6(req.Config), false)
		resp.Diagnostics = append6(resp.Diagnostics, slices.Concat(found, b.mistakes, s.engine.misnamed))
	}
	return resp, err
}

func (s *server6) ValidateProviderConfig(
	ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest,
) (*tfprotov6.ValidateProviderConfigResponse, error) {
	resp, err := s.ProviderServer.ValidateProviderConfig(hook.Mark(ctx, s.engine.providerRoot(ctx)), req)
	if err == nil {
		resp.Diagnostics = append6(resp.Diagnostics, s.engine.misnamed)
	}
	return resp, err
}

func (s *server6) ValidateEphemeralResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest,
) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return s.ProviderServer.ValidateEphemeralResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateListResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest,
) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return s.ListResourceServer.ValidateListResourceConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) ValidateActionConfig(
	ctx context.Context, req *tfprotov6.ValidateActionConfigRequest,
) (*tfprotov6.ValidateActionConfigResponse, error) {
	return s.ActionServer.ValidateActionConfig(hook.Mark(ctx, nil), req)
}

func (s *server6) PlanResourceChange(
	ctx context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	resp, verdicts, err := s.plan(ctx, b, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil {
		x := symptom.Exchange{
			Request:  b.newCall(from6(in.Config), from6(in.PriorState), from6(in.ProposedNewState), in.PriorPrivate).Request,
			Response: b.answer6(resp.PlannedState, resp.PlannedPrivate, resp.Diagnostics, resp.Deferred), Verdicts: verdicts,
		}
		x.Replace = resp.RequiresReplace
		resp.Diagnostics = append6(resp.Diagnostics, w.Planned(ctx, x))
	}
	return resp, err
}

// plan also returns what the resource's rules say, or nil if it has none.
func (s *server6) plan(
	ctx context.Context, b binding, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, hook.Verdicts, error) {
	wide := wires{from6(in.Config), from6(in.PriorState), from6(in.ProposedNewState)}
	if s.engine.widenFractions(in.TypeName, wide) {
		in = ptr.To(*in)
		in.Config, in.PriorState, in.ProposedNewState = to6(wide[0]), to6(wide[1]), to6(wide[2])
	}
	if !b.plans {
		resp, err := s.ProviderServer.PlanResourceChange(ctx, in)
		return resp, nil, err
	}
	var answers []*tfprotov6.PlanResourceChangeResponse
	call := b.newCall(from6(in.Config), from6(in.PriorState), from6(in.ProposedNewState), in.PriorPrivate)
	err := b.plan(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		config, prior, proposed, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config, req.PriorState, req.ProposedNewState = to6(config), to6(prior), to6(proposed)
		req.PriorPrivate = request.PriorPrivate
		resp, err := s.ProviderServer.PlanResourceChange(ctx, &req)
		if err != nil {
			return hook.Response{}, err
		}
		answer := b.answer6(resp.PlannedState, resp.PlannedPrivate, resp.Diagnostics, resp.Deferred)
		answer.Replace, answer.Serial, answers = resp.RequiresReplace, len(answers), append(answers, resp)
		return answer, nil
	})
	if err != nil {
		return nil, nil, err
	}
	resp := answers[call.Serial]
	resp.PlannedState, resp.PlannedPrivate = to6(outgoing(call, from6(resp.PlannedState))), call.Private
	resp.RequiresReplace, resp.Diagnostics = call.Replace, append6(resp.Diagnostics, call.Diagnostics)
	return resp, call.Verdicts, nil
}

func (s *server6) ApplyResourceChange(
	ctx context.Context, in *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	b, w := s.engine.resource(ctx, in.TypeName), s.engine.watch(ctx, in.TypeName)
	if !b.applies && w == nil {
		return s.ProviderServer.ApplyResourceChange(ctx, in)
	}
	// This answer stands if a hook keeps the request from the framework.
	resp := &tfprotov6.ApplyResourceChangeResponse{NewState: in.PriorState, NewIdentity: in.PlannedIdentity}
	call := b.newCall(from6(in.Config), from6(in.PriorState), from6(in.PlannedState), in.PlannedPrivate)
	asked := call.Request // Hooks may change it.
	err := b.apply(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		config, prior, planned, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config, req.PriorState, req.PlannedState = to6(config), to6(prior), to6(planned)
		req.PlannedPrivate = request.PriorPrivate
		if resp, err = s.ProviderServer.ApplyResourceChange(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		call.Reread = s.reread(ctx, b, call, in, resp)
		return b.answer6(resp.NewState, resp.Private, resp.Diagnostics, nil), nil
	})
	if err != nil {
		return nil, err
	}
	resp.NewState, resp.Private = to6(outgoing(call, from6(resp.NewState))), call.Private
	if w != nil {
		// This read gets copies, so that its identity and private state go nowhere.
		read := s.reread(ctx, b, ptr.To(*call), in, ptr.To(*resp))
		call.Diagnostics.Append(w.Applied(ctx, asked, call, diagnostics6(resp.Diagnostics), read)...)
	}
	resp.Diagnostics = append6(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

// reread returns the [hook.Call.Reread] for a write that has answered.
func (s *server6) reread(
	ctx context.Context, b binding, call *hook.Call,
	write *tfprotov6.ApplyResourceChangeRequest, written *tfprotov6.ApplyResourceChangeResponse,
) func(tftypes.Value) (hook.Response, diag.Diagnostics) {
	return func(state tftypes.Value) (hook.Response, diag.Diagnostics) {
		current, err := tfprotov6.NewDynamicValue(b.root.Raw, state)
		var resp *tfprotov6.ReadResourceResponse
		if err == nil {
			resp, err = s.ProviderServer.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
				TypeName: write.TypeName, ProviderMeta: write.ProviderMeta,
				CurrentState: &current, Private: call.Private, CurrentIdentity: written.NewIdentity,
			})
		}
		if err != nil {
			return hook.Response{Failed: true}, unreadable()
		}
		answer := b.answer6(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred)
		if !answer.Failed && !answer.Result.IsNull() {
			written.NewIdentity, call.Private = resp.NewIdentity, resp.Private
		}
		return answer, diagnostics6(resp.Diagnostics)
	}
}

func (s *server6) ReadResource(
	ctx context.Context, in *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	b := s.engine.resource(ctx, in.TypeName)
	resp, err := s.read(ctx, b, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil {
		answer := b.answer6(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred)
		w.Read(hook.Received(b.root.Raw, from6(in.CurrentState)), in.Private, answer)
	}
	return resp, err
}

func (s *server6) read(
	ctx context.Context, b binding, in *tfprotov6.ReadResourceRequest,
) (resp *tfprotov6.ReadResourceResponse, err error) {
	if !b.reads {
		return s.ProviderServer.ReadResource(ctx, in)
	}
	call := b.newCall(nil, from6(in.CurrentState), nil, in.Private)
	err = b.read(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		_, current, _, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.CurrentState = to6(current)
		if resp, err = s.ProviderServer.ReadResource(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		return b.answer6(resp.NewState, resp.Private, resp.Diagnostics, resp.Deferred), nil
	})
	if err != nil {
		return nil, err
	}
	resp.NewState, resp.Private = to6(outgoing(call, from6(resp.NewState))), call.Private
	resp.Diagnostics = append6(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

func (s *server6) UpgradeResourceState(
	ctx context.Context, in *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	resp, err := s.ProviderServer.UpgradeResourceState(ctx, in)
	if w := s.engine.watch(ctx, in.TypeName); w != nil && err == nil && in.RawState != nil {
		w.Upgraded(in.Version, in.RawState.JSON, hook.Received(w.Root.Raw, from6(resp.UpgradedState)))
	}
	return resp, err
}

func (s *server6) MoveResourceState(
	ctx context.Context, in *tfprotov6.MoveResourceStateRequest,
) (*tfprotov6.MoveResourceStateResponse, error) {
	resp, err := s.ProviderServer.MoveResourceState(ctx, in)
	if w := s.engine.watch(ctx, in.TargetTypeName); w != nil && err == nil {
		w.Moved(hook.Received(w.Root.Raw, from6(resp.TargetState)))
	}
	return resp, err
}

func (s *server6) ReadDataSource(
	ctx context.Context, in *tfprotov6.ReadDataSourceRequest,
) (resp *tfprotov6.ReadDataSourceResponse, err error) {
	b := s.engine.dataSource(ctx, in.TypeName)
	if !b.reads {
		return s.ProviderServer.ReadDataSource(ctx, in)
	}
	call := b.newCall(nil, from6(in.Config), nil, nil)
	err = b.read(ctx, call, func(ctx context.Context, request hook.Request) (hook.Response, error) {
		_, config, _, err := encode(request)
		if err != nil {
			return hook.Response{}, err
		}
		req := *in
		req.Config = to6(config)
		if resp, err = s.ProviderServer.ReadDataSource(ctx, &req); err != nil {
			return hook.Response{}, err
		}
		return b.answer6(resp.State, nil, resp.Diagnostics, resp.Deferred), nil
	})
	if err != nil {
		return nil, err
	}
	resp.State = to6(outgoing(call, from6(resp.State)))
	resp.Diagnostics = append6(resp.Diagnostics, call.Diagnostics)
	return resp, nil
}

func (b binding) answer6(
	state *tfprotov6.DynamicValue, private []byte, diags []*tfprotov6.Diagnostic, deferred *tfprotov6.Deferred,
) hook.Response {
	return hook.Response{
		Result: hook.Received(b.root.Raw, from6(state)), Private: private,
		Failed: diagnostics6(diags).HasError(), Deferred: deferred != nil,
	}
}

func append6(to []*tfprotov6.Diagnostic, diags diag.Diagnostics) []*tfprotov6.Diagnostic {
	for _, d := range diags {
		converted := &tfprotov6.Diagnostic{
			Severity: tfprotov6.DiagnosticSeverityWarning, Summary: d.Summary(), Detail: d.Detail(),
			Attribute: attributeOf(d),
		}
		if d.Severity() == diag.SeverityError {
			converted.Severity = tfprotov6.DiagnosticSeverityError
		}
		to = append(to, converted)
	}
	return to
}

// diagnostics6 converts the framework's diagnostics, without their paths.
func diagnostics6(from []*tfprotov6.Diagnostic) (diags diag.Diagnostics) {
	for _, d := range from {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			diags.AddError(d.Summary, d.Detail)
		} else {
			diags.AddWarning(d.Summary, d.Detail)
		}
	}
	return diags
}
