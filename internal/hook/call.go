package hook

import (
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Call is one request on its way to the framework and back. Request and Response
// are plain values: a hook can keep a copy, and put it back later.
type Call struct {
	Request
	// Response is empty until the framework has answered.
	Response

	// State is the prior state as Terraform sent it. Prior may be in the configuration's spelling.
	State Value
	// Configured is the configuration as Terraform sent it, before any hook has completed or respelled it.
	Configured Value
	// Arguments is Config without the stored values that a hook has put in place of unset ones.
	Arguments Value
	// Rewrites has the computed attributes to which an update added in the round [Extend] gives
	// new values. Where Arguments leaves them unset, no feature may keep them known.
	Rewrites []*schematree.Node
	// Verdicts, if set before the framework runs, reaches the resource through [SameIn] and [Stored].
	Verdicts Verdicts
	// Digests is what the digests of package planmodifier share during the call.
	Digests Recorder
	// Importing says that this is the read that follows an import.
	Importing bool
	// Skip, if set before an apply, keeps the request from the resource. The answer
	// is then the prior state.
	Skip bool
	// UnknownAsNull, if set before an apply, gives the resource a plan with null for each unknown.
	// Planned keeps them: to a rule, a null would be a value that the result must have.
	UnknownAsNull bool
	// Respelled is set in a plan. It returns a copy of the call as the Plan hooks of
	// rank [Respells] would leave it, for a feature that runs before them.
	Respelled func() *Call
	// Refreshed is set in a read. It returns the state that the features of rank [Respells] would
	// store if an ordinary refresh of prior answered with got.
	Refreshed func(prior, got tftypes.Value) tftypes.Value
	// Last, if set before a read or an apply, runs when all features have seen the answer.
	Last func()
	// WhatIf is set during the rounds of a plan. It returns the framework's answer to another
	// request, as the features amend it, and leaves the call as it is.
	WhatIf func(Request) Response
	// Reread is set once a Create or Update has answered. It calls the resource's Read
	// on the given state, and runs no hook. An answer without errors that finds the
	// object also gives the call its identity and Private.
	Reread func(state tftypes.Value) (Response, diag.Diagnostics)
	// Unconfirmed is set if a wait for a write has timed out. It is the last read, which differs from the plan.
	Unconfirmed *Value
	// Diagnostics are the hooks' own. They follow the framework's.
	Diagnostics diag.Diagnostics
}

// Request is what the framework is asked.
type Request struct {
	// Planned is Terraform's proposed new state in a plan, and the plan in an apply.
	Config, Prior, Planned Value
	// PriorPrivate comes from state, or in an apply from the plan.
	PriorPrivate Private
}

// Response is what the framework has answered.
type Response struct {
	// Result is the state that was planned, applied or read.
	Result  Value
	Private Private
	// Replace has the paths whose change makes a plan a replacement.
	Replace []*tftypes.AttributePath
	// Failed says that the answer has an error.
	Failed, Deferred bool
	// Serial tells the server which of the framework's answers this is.
	Serial int
}

// Updating reports whether the call is for an object that exists and stays, and the
// framework has answered in full.
func (c *Call) Updating() bool {
	return !c.Failed && !c.Deferred && !c.Prior.IsNull() && !c.Result.IsNull()
}

// Replaces reports whether Terraform will turn the plan into a replacement.
func (c *Call) Replaces(root *schematree.Node) bool {
	return len(c.Replace) > 0 && core.Replaces(root, c.Prior.Get(), c.Result.Get(), c.Replace)
}
