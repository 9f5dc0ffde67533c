package simulator

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A Resource calls a provider about objects of one type, and holds each answer to Terraform's
// rules. An error joins one error for each diagnostic, worded "summary: detail".
type Resource struct {
	Name string
	Root *schematree.Node
	Type cty.Type

	server func() tfprotov6.ProviderServer
	warn   func(message string)
}

// NewResource returns a resource that asks server whom to call, each time, and hands warnings to warn.
func NewResource(name string, root *schematree.Node, server func() tfprotov6.ProviderServer, warn func(string)) Resource {
	return Resource{Name: name, Root: root, Type: ctyType(root.Raw), server: server, warn: warn}
}

// An Object is a value with the provider's private state for it.
type Object struct {
	Value   cty.Value
	Private []byte
}

// The actions of a plan. The empty one is no change.
const (
	Create  = "create"
	Update  = "update"
	Replace = "replace"
	Delete  = "delete"
)

// A Change is an action, and the object that is planned.
type Change struct {
	Action string
	Object
}

// Absent is the object before a create and after a delete.
func (r Resource) Absent() Object { return Object{Value: cty.NullVal(r.Type)} }

// Stored returns an object as it comes back from state, which is JSON.
func (r Resource) Stored(o Object) Object {
	return Object{must(ctyjson.Unmarshal(must(ctyjson.Marshal(o.Value, r.Type)), r.Type)), o.Private}
}

func (r Resource) encode(v cty.Value) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(v, r.Type))}
}

func (r Resource) decode(v *tfprotov6.DynamicValue) cty.Value {
	if v == nil {
		return cty.NullVal(r.Type)
	}
	return must(msgpack.Unmarshal(v.MsgPack, r.Type))
}

// raw returns an object as package core takes it.
func (r Resource) raw(v cty.Value) tftypes.Value { return must(r.encode(v).Unmarshal(r.Root.Raw)) }

func report(diagnostics []*tfprotov6.Diagnostic, warn func(string)) error {
	var errs []error
	for _, d := range diagnostics {
		message := d.Summary + ": " + d.Detail
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			errs = append(errs, errors.New(message))
		} else {
			warn(message)
		}
	}
	return errors.Join(errs...)
}

// refusal is an error of Terraform's own, under Terraform's summary.
func refusal(summary, format string, args ...any) error {
	return errors.New(summary + ": " + fmt.Sprintf(format, args...))
}

// Validate validates a configuration.
func (r Resource) Validate(ctx context.Context, config cty.Value) error {
	resp := must(r.server().ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: r.Name, Config: r.encode(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}))
	return report(resp.Diagnostics, r.warn)
}

// upgrade returns the value that the provider makes of stored attributes. Terraform asks at every version.
func (r Resource) upgrade(ctx context.Context, version int64, attributes []byte) (cty.Value, error) {
	resp := must(r.server().UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.Name, Version: version, RawState: &tfprotov6.RawState{JSON: attributes},
	}))
	return r.decode(resp.UpgradedState), report(resp.Diagnostics, r.warn)
}

// Import returns what the provider makes of an id, which has yet to be read.
func (r Resource) Import(ctx context.Context, id string) (Object, error) {
	resp := must(r.server().ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{TypeName: r.Name, ID: id}))
	if err := report(resp.Diagnostics, r.warn); err != nil {
		return r.Absent(), err
	}
	return Object{r.decode(resp.ImportedResources[0].State), resp.ImportedResources[0].Private}, nil
}

// Read refreshes an object, if there is one.
func (r Resource) Read(ctx context.Context, o Object) (Object, error) {
	if o.Value.IsNull() {
		return r.Absent(), nil
	}
	resp := must(r.server().ReadResource(ctx, &tfprotov6.ReadResourceRequest{
		TypeName: r.Name, CurrentState: r.encode(o.Value), Private: o.Private,
	}))
	if err := report(resp.Diagnostics, r.warn); err != nil {
		return o, err
	}
	read := r.decode(resp.NewState)
	if !read.IsWhollyKnown() || core.Leaked(r.Root, r.raw(read)) != nil {
		return o, refusal("Provider produced invalid object", "%s has an unknown or a write-only value", Show(read))
	}
	return Object{read, resp.Private}, nil
}

// Plan plans from any prior object. A replacement is planned again, as a new object.
func (r Resource) Plan(ctx context.Context, prior Object, config cty.Value, ignored []string) (Change, error) {
	const invalid = "Provider produced invalid plan"
	effective := Ignoring(r.Root, ignored, prior.Value, config)
	stored, configured := r.raw(prior.Value), r.raw(effective)
	proposed := must(tfprotov6.NewDynamicValue(r.Root.Raw, core.Sorted(core.Proposed(r.Root, stored, configured))))
	resp := must(r.server().PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.Name, PriorState: r.encode(prior.Value), PriorPrivate: prior.Private, Config: r.encode(effective),
		ProposedNewState: &proposed,
	}))
	if err := report(resp.Diagnostics, r.warn); err != nil {
		return Change{}, err
	}
	c := Change{Update, Object{r.decode(resp.PlannedState), resp.PlannedPrivate}}
	planned := r.raw(c.Value)
	if at := cmp.Or(core.Invalid(r.Root, stored, configured, planned), core.Leaked(r.Root, planned)); at != nil {
		return c, refusal(invalid, "at %s, %s is planned as %s", at, Show(effective), Show(c.Value))
	}
	if prior.Value.IsNull() {
		c.Action = Create
		return c, nil
	}
	for _, path := range resp.RequiresReplace {
		if core.LeadsNowhere(stored, planned, path) {
			return c, refusal(invalid, "%s forces a replacement, and is in neither state nor plan", path)
		}
	}
	if core.Replaces(r.Root, stored, planned, resp.RequiresReplace) {
		return r.planReplacement(ctx, c.Private, config)
	}
	if surelyEqual(prior.Value, c.Value) {
		c.Action = ""
	}
	return c, nil
}

func (r Resource) planReplacement(ctx context.Context, private []byte, config cty.Value) (Change, error) {
	c, err := r.Plan(ctx, Object{cty.NullVal(r.Type), private}, config, nil)
	c.Action = Replace
	return c, err
}

func (r Resource) planDelete(ctx context.Context, prior Object) (Change, error) {
	null := cty.NullVal(r.Type)
	resp := must(r.server().PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.Name, PriorState: r.encode(prior.Value), PriorPrivate: prior.Private, Config: r.encode(null),
		ProposedNewState: r.encode(null),
	}))
	err := report(resp.Diagnostics, r.warn)
	if planned := r.decode(resp.PlannedState); err == nil && !planned.IsNull() {
		err = refusal("Provider produced invalid plan", "a delete is planned as %s", Show(planned))
	}
	return Change{Delete, Object{null, resp.PlannedPrivate}}, err
}

// PlanAgain returns the plan that Terraform makes during an apply, when all is known.
// A replacement has by then lost its prior object.
func (r Resource) PlanAgain(ctx context.Context, action string, prior Object, config cty.Value, ignored []string) (Change, error) {
	if action == Update {
		return r.Plan(ctx, prior, config, ignored)
	}
	return r.Plan(ctx, r.Absent(), config, nil)
}

// Contradiction returns an error unless the second plan keeps what the first has promised.
func (r Resource) Contradiction(first, second Change) error {
	why := r.incompatible(first.Value, second.Value)
	if first.Action == Update && second.Action == Replace {
		why = "an update has become a replacement"
	}
	if why != "" {
		return refusal("Provider produced inconsistent final plan", "%s", why)
	}
	return nil
}

// incompatible says in which attribute a later object does not keep what a plan has promised, or nothing.
func (r Resource) incompatible(planned, later cty.Value) string {
	promised, got := r.raw(planned), r.raw(later)
	if core.Compatible(r.Root, promised, got) {
		return ""
	}
	for _, n := range r.Root.Attributes {
		if Present(planned) && Present(later) && !core.Compatible(n, tfvalue.Child(promised, n.Name), tfvalue.Child(got, n.Name)) {
			return fmt.Sprintf(".%s was %s, and is now %s", n.Name, Show(planned.GetAttr(n.Name)), Show(later.GetAttr(n.Name)))
		}
	}
	return fmt.Sprintf("it was %s, and is now %s", Show(planned), Show(later))
}

// Write creates, updates or deletes. It returns what Terraform then stores, also beside an error.
func (r Resource) Write(ctx context.Context, prior, planned Object, config cty.Value) (Object, error) {
	resp := must(r.server().ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: r.Name, PriorState: r.encode(prior.Value), PlannedState: r.encode(planned.Value),
		Config: r.encode(config), PlannedPrivate: planned.Private,
	}))
	result, err := r.decode(resp.NewState), report(resp.Diagnostics, r.warn)
	if !result.IsWhollyKnown() {
		err = errors.Join(err, refusal("Provider returned invalid result object after apply", "%s has unknown values", Show(result)))
	}
	switch {
	case err != nil && result.IsNull():
		return prior, err
	case core.Leaked(r.Root, r.raw(result)) != nil:
		return prior, errors.Join(err, refusal("Provider produced invalid object", "%s has a write-only value", Show(result)))
	case err == nil:
		if why := r.incompatible(planned.Value, result); why != "" {
			err = refusal("Provider produced inconsistent result after apply", "%s", why)
		}
	}
	return Object{cty.UnknownAsNull(result), resp.Private}, err
}
