package computed

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// UnknownAsNull gives Create and Update a plan that has null for each unknown value, at any depth. The
// model can then hold a Computed attribute as a Go pointer, slice or map, where req.Plan.Get would fail
// with "Value Conversion Error". What Create or Update leaves null is stored as null.
//
// Terraform, the attributes' rules and the plan that the user sees still have the unknowns. So do
// validators, plan modifiers and ModifyPlan. An Update that sends its whole plan sends null for those
// values, so an API that would clear them needs [Stable] on each, or a request that leaves out nulls.
//
// planmodifier.FillDigests, [ReadAfterWrite] and package catalogsync work beside it.
func UnknownAsNull() ResourceDeclaration {
	return ResourceDeclaration{hook.DeclareOnResource(hook.Declaration{
		Feature: unknownAsNull, Name: "computed.UnknownAsNull", Meaning: "a computed value that the API does not give is null",
	})}
}

var unknownAsNull = &hook.Feature{Rank: hook.Respells, Start: func(hook.Provider) hook.Plugin { return nuller{} }}

type nuller struct{}

func (nuller) Reset() {}

func (nuller) Bind(context.Context, hook.Schema) (hook.Hooks, diag.Diagnostics) {
	return hook.Hooks{Apply: func(_ context.Context, call *hook.Call) func() {
		call.UnknownAsNull = true
		return nil
	}}, nil
}
