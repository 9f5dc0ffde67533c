package providerserver

import (
	"cmp"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Hooks hold values in protocol 6's encoding, which is also protocol 5's.

type wires = []*tfprotov6.DynamicValue

func from6(v *tfprotov6.DynamicValue) *tfprotov6.DynamicValue { return v }
func to6(v *tfprotov6.DynamicValue) *tfprotov6.DynamicValue   { return v }

func from5(v *tfprotov5.DynamicValue) *tfprotov6.DynamicValue {
	if v == nil {
		return nil
	}
	return &tfprotov6.DynamicValue{MsgPack: v.MsgPack, JSON: v.JSON}
}

func to5(v *tfprotov6.DynamicValue) *tfprotov5.DynamicValue {
	if v == nil {
		return nil
	}
	return &tfprotov5.DynamicValue{MsgPack: v.MsgPack, JSON: v.JSON}
}

func (b binding) newCall(config, prior, planned *tfprotov6.DynamicValue, private []byte) *hook.Call {
	typ := b.root.Raw
	call := &hook.Call{Request: hook.Request{
		Config: hook.Received(typ, config), Prior: hook.Received(typ, prior), Planned: hook.Received(typ, planned),
		PriorPrivate: private,
	}}
	call.State, call.Configured, call.Arguments = call.Prior, call.Config, call.Config
	return call
}

// encode returns the three objects of a request, for the framework.
func encode(request hook.Request) (config, prior, planned *tfprotov6.DynamicValue, err error) {
	config, configErr := request.Config.Wire()
	prior, priorErr := request.Prior.Wire()
	planned, plannedErr := request.Planned.Wire()
	if cmp.Or(configErr, priorErr, plannedErr) != nil { // Their text may quote a value.
		err = errors.New("what the schema declares gave a request that cannot be encoded; " +
			"please report this to the provider's developers")
	}
	return config, prior, planned, err
}

// outgoing returns the call's result for Terraform. One that cannot be encoded is
// our bug. The framework's own result then stands, so that no object is lost.
func outgoing(call *hook.Call, frameworks *tfprotov6.DynamicValue) *tfprotov6.DynamicValue {
	wire, err := call.Result.Wire()
	if err != nil { // Its text may quote a value.
		call.Diagnostics.AddWarning("Schema Declaration Failed", "What the schema declares gave a state that "+
			"cannot be encoded, so the resource's own is used.\n\nPlease report this to the provider's developers.")
		return frameworks
	}
	return wire
}

// unreadable is the answer to a [hook.Call.Reread] that never reached the resource.
func unreadable() diag.Diagnostics {
	return diag.Diagnostics{diag.NewErrorDiagnostic("Cannot Read After the Write",
		"The new state could not be handed to the resource's Read.\n\n"+
			"Please report this to the provider's developers.")}
}

// attributeOf returns d's path as far as the protocol can carry it, which is up
// to the first set.
func attributeOf(d diag.Diagnostic) *tftypes.AttributePath {
	withPath, ok := d.(diag.DiagnosticWithPath)
	if !ok {
		return nil
	}
	converted, _ := tfvalue.Path(withPath.Path())
	return converted
}
