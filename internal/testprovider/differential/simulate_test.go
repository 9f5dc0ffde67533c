package differential

import (
	"context"
	"encoding/json"

	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// A simulation plays one history on one side in this process, as Terraform would. It knows
// nothing of sensitive values, or of a digest's follower.
type simulation struct {
	simulator.Resource
	on       side
	history  *history
	provider provider.Fake
	api      remote
	// current is the number of the step.
	current int

	state simulator.Object
	// warnings holds those since the last take.
	warnings harness.Messages
}

func newSimulation(on side, h *history) *simulation {
	s := &simulation{on: on, history: h}
	call := func(_ context.Context, method string, body entries) (json.RawMessage, error) {
		answer, err := s.api.serve(on, h.schema, method, body)
		return must(json.Marshal(answer)), err
	}
	s.provider.Managed = []resource.Resource{on.resource("subject", h.schema, call)}
	s.provider.Declared = on.lines("subject", h.schema)
	var plain resource.SchemaResponse
	stock.resource("subject", h.schema, nil).Schema(context.Background(), resource.SchemaRequest{}, &plain)
	warn := func(message string) { s.warnings = append(s.warnings, message) }
	s.Resource = simulator.NewResource("fake_subject", schematree.Of(context.Background(), plain.Schema), s.server, warn)
	s.state = s.Absent()
	return s
}

// server returns a new one, which can remember nothing of any other.
func (s *simulation) server() tfprotov6.ProviderServer {
	if s.on == stock {
		return configure(framework.NewProtocol6(withSettings{s.provider})(), s.current)
	}
	return configure(providerserver.NewProtocol6(withSettings{s.provider})(), s.current)
}

func (s *simulation) takeWarnings() (warnings harness.Messages) {
	warnings, s.warnings = s.warnings, nil
	return warnings
}

// config returns a step's configuration, in which the places that hides matches are unknown.
func (s *simulation) config(st step, hides func(place) bool) cty.Value {
	attributes := configured(s.history.schema.at(st.config), s.Type, hides).AsValueMap()
	attributes["id"] = cty.StringVal("r")
	return cty.ObjectVal(attributes)
}

// afterIgnoring returns a step's configuration as Terraform hands it to a provider that has this state.
func (st step) afterIgnoring(root *spec, prior entries) any {
	if len(st.ignored) == 0 {
		return st.config
	}
	s := newSimulation(stock, &history{schema: root})
	return s.words(simulator.Ignoring(s.Root, st.ignored, s.config(step{config: prior}, nowhere), s.config(st, nowhere)))
}

func (s *simulation) words(v cty.Value) entries {
	return asWords(decode[entries](must(ctyjson.Marshal(v, s.Type)))).(entries)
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

// prepare does what comes before the plan of a step: drifts, an import and a refresh.
func (s *simulation) prepare(i int) (err error) {
	ctx, st := context.Background(), s.history.steps[i]
	s.current = i
	s.api.suffer(s.on, s.history.schema, st.drifts)
	if st.imports != noImport {
		s.state, err = s.Import(ctx, "r")
	}
	for _, reads := range []bool{st.imports != noImport, refreshes(i) && st.imports != importByBlock} {
		if reads && err == nil {
			s.state, err = s.Read(ctx, s.state)
			s.state = s.Stored(s.state)
		}
	}
	return err
}

func (s *simulation) apply(first simulator.Change, st step) error {
	if first.Action == "" {
		return nil
	}
	null, config := cty.NullVal(s.Type), s.config(st, nowhere)
	second, err := s.PlanAgain(context.Background(), first.Action, s.state, config, st.ignored)
	if err == nil {
		err = s.Contradiction(first, second)
	}
	if err != nil || second.Action == "" {
		return err
	}
	if first.Action == simulator.Replace {
		if err := s.write(simulator.Object{Value: null, Private: s.state.Private}, null); err != nil {
			return err
		}
	}
	return s.write(second.Object, config)
}

func (s *simulation) write(planned simulator.Object, config cty.Value) error {
	result, err := s.Write(context.Background(), s.state, planned, config)
	s.api.lagging = false
	if err == nil {
		s.state = s.Stored(result)
	}
	return err
}

// step plays a step that has been prepared, and returns the command that failed, if one did.
func (s *simulation) step(st step, r *result) (string, error) {
	ctx, config := context.Background(), s.config(st, st.hides)
	if err := s.Validate(ctx, config); err != nil {
		return "plan", err
	}
	first, err := s.Plan(ctx, s.state, config, st.ignored)
	if err != nil {
		return "plan", err
	}
	r.action, r.hasUnknowns, r.planWarnings = first.Action, !first.Value.IsWhollyKnown(), s.takeWarnings()
	err = s.apply(first, st)
	r.applyWarnings, r.remote = s.takeWarnings(), s.api
	if err != nil {
		return "apply", err
	}
	r.state = s.words(s.state.Value)

	refreshed, err := s.Read(ctx, s.state)
	if err != nil {
		return "next plan", err
	}
	next, err := s.Plan(ctx, refreshed, s.config(st, nowhere), st.ignored)
	r.next, s.warnings = next.Action, nil
	return "next plan", err
}

// simulate plays a history. It needs the clock of package synctest, where a read lags.
func (on side) simulate(h *history) (played record) {
	s := newSimulation(on, h)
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
