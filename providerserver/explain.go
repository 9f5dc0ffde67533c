package providerserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// NoExplanations switches off the warnings that explain Terraform's error "Provider
// produced inconsistent result after apply". It goes into what the ConfigValidators
// method of a provider returns, or of one resource. It rejects no configuration.
func NoExplanations() interface {
	provider.ConfigValidator
	resource.ConfigValidator
} {
	return noExplanations{}
}

type noExplanations struct{}

func (noExplanations) Description(context.Context) string {
	return "inconsistent results are not explained"
}

func (n noExplanations) MarkdownDescription(ctx context.Context) string { return n.Description(ctx) }

func (noExplanations) ValidateProvider(
	context.Context, provider.ValidateConfigRequest, *provider.ValidateConfigResponse,
) {
}

func (noExplanations) ValidateResource(
	context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse,
) {
}

func switchedOff(root *schematree.Node) bool {
	return slices.Contains(root.Validators, validator.Describer(noExplanations{}))
}

// writer is the binding of a resource type for an apply. It explains the results
// that Terraform is about to reject, whether or not the type declares anything.
type writer struct {
	binding
	typeName string
	explains bool
}

func (e *engine) writer(ctx context.Context, typeName string) writer {
	b := e.resource(ctx, typeName)
	w := writer{binding: b, typeName: typeName}
	if b.root == nil || switchedOff(e.root) || switchedOff(b.root) {
		return w
	}
	if typed := e.resources[typeName].withTypes; typed != nil {
		w.root, w.applies, w.explains = typed, true, true
	}
	return w
}

// apply is [binding.apply], followed by the explanations. Terraform does not judge the
// result of a delete, nor of a write that has failed.
func (w writer) apply(ctx context.Context, call *hook.Call, framework send) error {
	asked := call.Request // Hooks may change it, and Terraform compares with what it sent.
	err := w.binding.apply(ctx, call, framework)
	if err != nil || !w.explains || call.Failed || call.Diagnostics.HasError() {
		return err
	}
	unnoticed(ctx, func() {
		if w.accepted(asked.Planned, call.Result) || asked.Planned.IsNull() || call.Result.IsNull() {
			return
		}
		write := explain.Write{
			Config: asked.Config.Get(), Prior: asked.Prior.Get(), Planned: asked.Planned.Get(), Result: call.Result.Get(),
		}
		if call.Verdicts != nil {
			write.Same = call.Verdicts.Accepts
		}
		for _, finding := range explain.Explain(w.root, write) {
			call.Diagnostics.Append(finding.Warning(w.typeName, explain.InconsistentResult))
		}
	})
	return nil
}

// explainFailure names the declaration that would have prevented a write's errors.
func (w writer) explainFailure(call *hook.Call, reported diag.Diagnostics) {
	if w.explains && !call.UnknownAsNull && reported.HasError() {
		call.Diagnostics.Append(explain.Failure(w.typeName, call.Planned.Get(), reported))
	}
}

// accepted is the quick check. Where it says no, Explain still makes its own.
func (w writer) accepted(planned, result hook.Value) bool {
	// The result is encoded for Terraform in any case. If that fails, outgoing reports it.
	sent, _ := planned.Wire()
	answered, _ := result.Wire()
	return sent == nil || answered == nil || explain.AcceptedEncoded(w.root, sent.MsgPack, answered.MsgPack)
}

// unnoticed runs a step of explaining. Nobody has asked for that, so its panic is only logged.
func unnoticed(ctx context.Context, step func()) {
	if site, panicked := panics.Catch(step); panicked {
		tflog.Debug(ctx, "Explaining a result panicked", map[string]any{"site": site})
	}
}
