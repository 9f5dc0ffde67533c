package differential

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/core"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// A simulator plays one history on one side in this process, as Terraform would. It knows
// nothing of sensitive values, or of a digest's follower.
type simulator struct {
	on       side
	history  *history
	provider provider.Fake
	root     *schematree.Node
	typ      cty.Type
	api      remote
	// current is the number of the step.
	current int

	state   cty.Value
	private []byte
	// warnings holds those since the last take.
	warnings harness.Messages
}

const simulatedType = "fake_subject"

func newSimulator(on side, h *history) *simulator {
	s := &simulator{on: on, history: h}
	call := func(_ context.Context, method string, body entries) (json.RawMessage, error) {
		answer, err := s.api.serve(on, h.schema, method, body)
		return must(json.Marshal(answer)), err
	}
	s.provider.Managed = []resource.Resource{on.resource("subject", h.schema, call)}
	s.provider.Declared = on.lines("subject", h.schema)
	var plain resource.SchemaResponse
	stock.resource("subject", h.schema, nil).Schema(context.Background(), resource.SchemaRequest{}, &plain)
	s.root = schematree.Of(context.Background(), plain.Schema)
	s.typ = ctyType(s.root.Raw)
	s.state = cty.NullVal(s.typ)
	return s
}

// server returns a new one, which can remember nothing of any other.
func (s *simulator) server() tfprotov6.ProviderServer {
	if s.on == stock {
		return configure(framework.NewProtocol6(withSettings{s.provider})(), s.current)
	}
	return configure(providerserver.NewProtocol6(withSettings{s.provider})(), s.current)
}

func (s *simulator) encode(v cty.Value) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(v, s.typ))}
}

func (s *simulator) decode(v *tfprotov6.DynamicValue) cty.Value {
	return must(msgpack.Unmarshal(v.MsgPack, s.typ))
}

// raw returns an object as package core takes it.
func (s *simulator) raw(v cty.Value) tftypes.Value { return must(s.encode(v).Unmarshal(s.root.Raw)) }

// store puts a value into state, which is JSON.
func (s *simulator) store(v cty.Value, private []byte) {
	s.state, s.private = must(ctyjson.Unmarshal(must(ctyjson.Marshal(v, s.typ)), s.typ)), private
}

func (s *simulator) report(diagnostics []*tfprotov6.Diagnostic) (err error) {
	for _, d := range diagnostics {
		if message := d.Summary + ": " + d.Detail; d.Severity == tfprotov6.DiagnosticSeverityError {
			err = errors.Join(err, errors.New(message))
		} else {
			s.warnings = append(s.warnings, message)
		}
	}
	return err
}

func (s *simulator) takeWarnings() (warnings harness.Messages) {
	warnings, s.warnings = s.warnings, nil
	return warnings
}

// config returns a step's configuration, in which the places that hides matches are unknown.
func (s *simulator) config(st step, hides func(place) bool) cty.Value {
	attributes := configured(s.history.schema.at(st.config), s.typ, hides).AsValueMap()
	attributes["id"] = cty.StringVal("r")
	return cty.ObjectVal(attributes)
}

// afterIgnoring returns a step's configuration as Terraform hands it to a provider that has this state.
func (st step) afterIgnoring(root *spec, prior entries) any {
	if len(st.ignored) == 0 {
		return st.config
	}
	s := newSimulator(stock, &history{schema: root})
	return s.words(ignoring(s.root, st.ignored, s.config(step{config: prior}, nowhere), s.config(st, nowhere)))
}

func (s *simulator) words(v cty.Value) entries {
	return asWords(decode[entries](must(ctyjson.Marshal(v, s.typ)))).(entries)
}

func nowhere(place) bool { return false }

func configured(at place, typ cty.Type, hides func(place) bool) cty.Value {
	switch {
	case hides(at):
		return cty.UnknownVal(typ)
	case at.value == nil && (!at.block || at.element == nil):
		return cty.NullVal(typ)
	case typ == cty.Number:
		return cty.MustParseNumberVal(at.value.(string))
	case typ == cty.String:
		return cty.StringVal(at.value.(string))
	case typ.IsObjectType():
		attributes := map[string]cty.Value{}
		for name, inner := range typ.AttributeTypes() {
			attributes[name] = cty.NullVal(inner)
		}
		for _, child := range at.children {
			attributes[child.name] = configured(at.child(child), typ.AttributeType(child.name), hides)
		}
		return cty.ObjectVal(attributes)
	}
	var elements []cty.Value
	for _, member := range at.members() {
		elements = append(elements, configured(member, typ.ElementType(), hides))
	}
	collection := cty.TupleVal(elements)
	if keyed, ok := at.value.(entries); ok {
		byKey := map[string]cty.Value{}
		for i, key := range sortedKeys(keyed) {
			byKey[key] = elements[i]
		}
		collection = cty.ObjectVal(byKey)
	}
	return must(convert.Convert(collection, typ))
}

func (s *simulator) validate(config cty.Value) error {
	return s.report(must(s.server().ValidateResourceConfig(context.Background(), &tfprotov6.ValidateResourceConfigRequest{
		TypeName: simulatedType, Config: s.encode(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})).Diagnostics)
}

// refreshed returns the state that a plan starts from.
func (s *simulator) refreshed(state cty.Value, private []byte) (cty.Value, []byte, error) {
	if state.IsNull() {
		return state, nil, nil
	}
	resp := must(s.server().ReadResource(context.Background(), &tfprotov6.ReadResourceRequest{
		TypeName: simulatedType, CurrentState: s.encode(state), Private: private,
	}))
	if err := s.report(resp.Diagnostics); err != nil {
		return state, private, err
	}
	return s.decode(resp.NewState), resp.Private, nil
}

// prepare does what comes before the plan of a step: drifts, an import and a refresh.
func (s *simulator) prepare(i int) error {
	st := s.history.steps[i]
	s.current = i
	s.api.suffer(s.on, s.history.schema, st.drifts)
	if st.imports != noImport {
		resp := must(s.server().ImportResourceState(context.Background(), &tfprotov6.ImportResourceStateRequest{
			TypeName: simulatedType, ID: "r",
		}))
		if err := s.report(resp.Diagnostics); err != nil {
			return err
		}
		s.state, s.private = s.decode(resp.ImportedResources[0].State), resp.ImportedResources[0].Private
	}
	for _, reads := range []bool{st.imports != noImport, refreshes(i) && st.imports != importByBlock} {
		if reads {
			state, private, err := s.refreshed(s.state, s.private)
			if err != nil {
				return err
			}
			s.store(state, private)
		}
	}
	return nil
}

// A change is a plan for the resource.
type change struct {
	action  string
	planned cty.Value
	private []byte
}

// plan plans from any state. A replacement is planned again, as a new object.
func (s *simulator) plan(prior cty.Value, private []byte, config cty.Value, ignored []string) (change, error) {
	effective := ignoring(s.root, ignored, prior, config)
	stored, configured := s.raw(prior), s.raw(effective)
	proposed := must(tfprotov6.NewDynamicValue(s.root.Raw, core.Sorted(core.Proposed(s.root, stored, configured))))
	resp := must(s.server().PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: simulatedType, PriorState: s.encode(prior), PriorPrivate: private, Config: s.encode(effective),
		ProposedNewState: &proposed,
	}))
	if err := s.report(resp.Diagnostics); err != nil {
		return change{}, err
	}
	c := change{"update", s.decode(resp.PlannedState), resp.PlannedPrivate}
	planned := s.raw(c.planned)
	if at := cmp.Or(core.Invalid(s.root, stored, configured, planned), core.Leaked(s.root, planned)); at != nil {
		return c, fmt.Errorf("Provider produced invalid plan: at %s, %s is planned as %s", at, show(effective), show(c.planned))
	}
	if prior.IsNull() {
		c.action = "create"
		return c, nil
	}
	for _, path := range resp.RequiresReplace {
		if core.LeadsNowhere(stored, planned, path) {
			return c, fmt.Errorf("Provider produced invalid plan: %s forces a replacement, and is in neither state nor plan", path)
		}
	}
	if core.Replaces(s.root, stored, planned, resp.RequiresReplace) {
		c, err := s.plan(cty.NullVal(s.typ), c.private, config, nil)
		c.action = "replace"
		return c, err
	}
	if surelyEqual(prior, c.planned) {
		c.action = ""
	}
	return c, nil
}

// planAgain returns the plan that Terraform makes during an apply, when all is known.
// A replacement has by then lost its state.
func (s *simulator) planAgain(action string, config cty.Value, ignored []string) (change, error) {
	if action == "update" {
		return s.plan(s.state, s.private, config, ignored)
	}
	return s.plan(cty.NullVal(s.typ), nil, config, nil)
}

// incompatible says in which attribute a later object does not keep what a plan has promised, or nothing.
func (s *simulator) incompatible(planned, later cty.Value) string {
	promised, got := s.raw(planned), s.raw(later)
	if core.Compatible(s.root, promised, got) {
		return ""
	}
	for _, n := range s.root.Attributes {
		if present(planned) && present(later) && !core.Compatible(n, tfvalue.Child(promised, n.Name), tfvalue.Child(got, n.Name)) {
			return fmt.Sprintf(".%s was %s, and is now %s", n.Name, show(planned.GetAttr(n.Name)), show(later.GetAttr(n.Name)))
		}
	}
	return fmt.Sprintf("it was %s, and is now %s", show(planned), show(later))
}

func (s *simulator) contradiction(first, second change) error {
	why := s.incompatible(first.planned, second.planned)
	if first.action == "update" && second.action == "replace" {
		why = "an update has become a replacement"
	}
	if why != "" {
		return errors.New("Provider produced inconsistent final plan: " + why)
	}
	return nil
}

func (s *simulator) apply(first change, st step) error {
	if first.action == "" {
		return nil
	}
	null, config := cty.NullVal(s.typ), s.config(st, nowhere)
	second, err := s.planAgain(first.action, config, st.ignored)
	if err == nil {
		err = s.contradiction(first, second)
	}
	if err != nil || second.action == "" {
		return err
	}
	if first.action == "replace" {
		if err := s.write(change{planned: null, private: s.private}, null); err != nil {
			return err
		}
	}
	return s.write(second, config)
}

func (s *simulator) write(c change, config cty.Value) error {
	resp := must(s.server().ApplyResourceChange(context.Background(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: simulatedType, PriorState: s.encode(s.state), PlannedState: s.encode(c.planned),
		Config: s.encode(config), PlannedPrivate: c.private,
	}))
	s.api.lagging = false
	if err := s.report(resp.Diagnostics); err != nil {
		return err
	}
	result := s.decode(resp.NewState)
	why := s.incompatible(c.planned, result)
	if !result.IsWhollyKnown() {
		why = "it has unknown values"
	}
	if why != "" {
		return errors.New("Provider produced inconsistent result after apply: " + why)
	}
	s.store(result, resp.Private)
	return nil
}

// step plays a step that has been prepared, and returns the command that failed, if one did.
func (s *simulator) step(st step, r *result) (string, error) {
	config := s.config(st, st.hides)
	if err := s.validate(config); err != nil {
		return "plan", err
	}
	first, err := s.plan(s.state, s.private, config, st.ignored)
	if err != nil {
		return "plan", err
	}
	r.action, r.hasUnknowns, r.planWarnings = first.action, !first.planned.IsWhollyKnown(), s.takeWarnings()
	err = s.apply(first, st)
	r.applyWarnings, r.remote = s.takeWarnings(), s.api
	if err != nil {
		return "apply", err
	}
	r.state = s.words(s.state)

	state, private, err := s.refreshed(s.state, s.private)
	if err != nil {
		return "next plan", err
	}
	next, err := s.plan(state, private, s.config(st, nowhere), st.ignored)
	r.next, s.warnings = next.action, nil
	return "next plan", err
}

// simulate plays a history. It needs the clock of package synctest, where a read lags.
func (on side) simulate(h *history) (played record) {
	s := newSimulator(on, h)
	for i, st := range h.steps {
		command, err := "plan", s.prepare(i)
		r := result{before: s.api}
		if err == nil {
			command, err = s.step(st, &r)
		}
		if err != nil {
			r.errors, r.failedIn = harness.Messages{err.Error()}, command
			return append(played, r)
		}
		played = append(played, r)
	}
	return played
}
