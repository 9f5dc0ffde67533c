package semequal_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// refresh prints the state that a resource has after its Read has stored got. It plays
// Terraform's part, so that the example has output.
func refresh(attributes map[string]schema.Attribute, prior, got string) {
	ctx, definition := context.Background(), schema.Schema{Attributes: attributes}
	typ := definition.Type().TerraformType(ctx)
	answer := must(tfprotov6.RawState{JSON: []byte(got)}.Unmarshal(typ))
	server := providerserver.NewProtocol6(thingProvider{thing: thing{definition: definition, remote: answer}})()
	resp := must(server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
		TypeName: "example_thing", CurrentState: &tfprotov6.DynamicValue{JSON: []byte(prior)},
	}))
	fmt.Println(must(definition.Type().ValueFromTerraform(ctx, must(resp.NewState.Unmarshal(typ)))))
}

// applier returns a func that applies a configuration, has the API answer with got, and prints the
// new state. It plays Terraform's part, and keeps state and private state between its calls.
func applier(attributes map[string]schema.Attribute) func(config, got string) {
	ctx, definition := context.Background(), schema.Schema{Attributes: attributes}
	typ := definition.Type().TerraformType(ctx)
	last := &tfprotov6.ApplyResourceChangeResponse{NewState: &tfprotov6.DynamicValue{JSON: []byte("null")}}
	return func(config, got string) {
		answer := must(tfprotov6.RawState{JSON: []byte(got)}.Unmarshal(typ))
		server := providerserver.NewProtocol6(thingProvider{thing: thing{definition: definition, remote: answer}})()
		configured := &tfprotov6.DynamicValue{JSON: []byte(config)}
		planned := must(server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
			TypeName: "example_thing", Config: configured, ProposedNewState: configured,
			PriorState: last.NewState, PriorPrivate: last.Private,
		}))
		if must(planned.PlannedState.Unmarshal(typ)).Equal(must(last.NewState.Unmarshal(typ))) {
			fmt.Println("no changes")
			return
		}
		last = must(server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
			TypeName: "example_thing", Config: configured, PriorState: last.NewState,
			PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate,
		}))
		fmt.Println(must(definition.Type().ValueFromTerraform(ctx, must(last.NewState.Unmarshal(typ)))))
		for _, d := range last.Diagnostics {
			fmt.Println(d.Severity)
		}
	}
}

// thing is a resource that stores the API's answer as it is.
type thing struct {
	resource.Resource
	definition schema.Schema
	remote     tftypes.Value
}

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "example_thing"
}

func (t thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = t.definition
}

func (t thing) Create(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = t.remote
}

func (t thing) Update(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = t.remote
}

func (t thing) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = t.remote
}

type thingProvider struct {
	provider.Provider
	thing thing
}

func (thingProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}
func (thingProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (thingProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p thingProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.thing }}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleBy() {
	attributes := map[string]schema.Attribute{
		"email": schema.StringAttribute{
			Optional:   true,
			Validators: []validator.String{semequal.By(equiv.Fold()), semequal.EmptyIsNull()},
		},
	}

	refresh(attributes, `{"email": "Jo@example.com"}`, `{"email": "jo@example.com"}`)
	refresh(attributes, `{"email": null}`, `{"email": ""}`)
	refresh(attributes, `{"email": "Jo@example.com"}`, `{"email": "al@example.com"}`)
	// Output:
	// {"email":"Jo@example.com"}
	// {"email":<null>}
	// {"email":"al@example.com"}
}

// The type could as well be jsontypes.Normalized, or any other with semantic equality.
func ExampleByType() {
	jsonType := semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.JSON())}
	apply := applier(map[string]schema.Attribute{
		"body": schema.StringAttribute{Required: true, CustomType: jsonType, Validators: []validator.String{semequal.ByType()}},
	})

	apply(`{"body": "[1, 2]"}`, `{"body": "[1,2]"}`)
	apply(`{"body": "[ 1, 2 ]"}`, `{"body": "[1,2]"}`) // Without the rule, this would be an update.
	apply(`{"body": "[2, 1]"}`, `{"body": "[2,1]"}`)
	// Output:
	// {"body":"[1, 2]"}
	// no changes
	// {"body":"[2, 1]"}
}

func ExampleFloat32Precision() {
	attributes := map[string]schema.Attribute{
		"ratio": schema.NumberAttribute{Required: true, Validators: []validator.Number{semequal.Float32Precision()}},
	}

	refresh(attributes, `{"ratio": 0.1}`, `{"ratio": 0.10000000149}`)
	refresh(attributes, `{"ratio": 0.1}`, `{"ratio": 0.100001}`)
	// Output:
	// {"ratio":0.1}
	// {"ratio":0.100001}
}

func ExampleFloat64Precision() {
	attributes := map[string]schema.Attribute{
		"share": schema.NumberAttribute{Required: true, Validators: []validator.Number{semequal.Float64Precision()}},
	}
	apply := applier(attributes)

	apply(`{"share": 0.33333333333333333333}`, `{"share": 0.3333333333333333}`)
	apply(`{"share": 0.3333333333333333}`, `{"share": 0.3333333333333333}`)
	apply(`{"share": 0.33333333}`, `{"share": 0.33333333}`)
	// Output:
	// {"share":0.3333333333}
	// no changes
	// {"share":0.33333333}
}

func ExampleTolerance() {
	attributes := map[string]schema.Attribute{
		"latitude": schema.NumberAttribute{Required: true, Validators: []validator.Number{semequal.Tolerance(0.001)}},
	}

	refresh(attributes, `{"latitude": 52.5163}`, `{"latitude": 52.516}`)
	refresh(attributes, `{"latitude": 52.5163}`, `{"latitude": 52.515}`)
	// Output:
	// {"latitude":52.5163}
	// {"latitude":52.515}
}

func ExampleEmptyIsNull() {
	attributes := map[string]schema.Attribute{
		"tags": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{semequal.EmptyIsNull()}},
	}

	refresh(attributes, `{"tags": null}`, `{"tags": []}`)
	refresh(attributes, `{"tags": []}`, `{"tags": null}`)
	refresh(attributes, `{"tags": null}`, `{"tags": ["new"]}`)
	// Output:
	// {"tags":<null>}
	// {"tags":[]}
	// {"tags":["new"]}
}

func ExampleDefaultsTo() {
	attributes := map[string]schema.Attribute{
		"port": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{semequal.DefaultsTo(types.Int64Value(443))}},
	}

	refresh(attributes, `{"port": null}`, `{"port": 443}`)
	refresh(attributes, `{"port": null}`, `{"port": 8443}`)
	// Output:
	// {"port":<null>}
	// {"port":8443}
}

func ExampleServerDefault() {
	apply := applier(map[string]schema.Attribute{
		"tier": schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.ServerDefault()}},
	})

	apply(`{}`, `{"tier": "standard"}`) // This teaches the default.
	apply(`{"tier": "premium"}`, `{"tier": "premium"}`)
	apply(`{}`, `{"tier": "premium"}`) // The API has kept the value that the user removed.
	// Output:
	// {"tier":<null>}
	// {"tier":"premium"}
	// {"tier":<null>}
	// WARNING
}

// The user spells out the default and later removes it. ServerDefault would warn, since an API
// that had kept the value would give the same answer.
func ExampleServerDefaultOnPut() {
	apply := applier(map[string]schema.Attribute{
		"tier": schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.ServerDefaultOnPut()}},
	})

	apply(`{"tier": "standard"}`, `{"tier": "standard"}`)
	apply(`{}`, `{"tier": "standard"}`)
	// Output:
	// {"tier":"standard"}
	// {"tier":<null>}
}

func ExampleIdentifiedBy() {
	attributes := map[string]schema.Attribute{
		"hops": schema.ListNestedAttribute{
			Required:   true,
			Validators: []validator.List{semequal.IdentifiedBy("host")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"host": schema.StringAttribute{Required: true},
				"port": schema.Int64Attribute{Required: true},
				"key":  schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.NotReturned()}},
			}},
		},
	}

	// Someone has put a hop in front, and changed the port of the other. That still has its key.
	refresh(attributes,
		`{"hops": [{"host": "b", "port": 22, "key": "example"}]}`,
		`{"hops": [{"host": "a", "port": 22}, {"host": "b", "port": 23}]}`)
	// Output: {"hops":[{"host":"a","key":<null>,"port":22},{"host":"b","key":"example","port":23}]}
}

func ExampleKeysBy() {
	attributes := map[string]schema.Attribute{
		"headers": schema.MapAttribute{Required: true, ElementType: types.StringType, Validators: []validator.Map{semequal.KeysBy(equiv.Fold())}},
	}

	refresh(attributes, `{"headers": {"X-Team": "a"}}`, `{"headers": {"x-team": "a"}}`)
	refresh(attributes, `{"headers": {"X-Team": "a"}}`, `{"headers": {"x-teams": "a"}}`)
	// Output:
	// {"headers":{"X-Team":"a"}}
	// {"headers":{"x-teams":"a"}}
}

func ExampleServerAddsElements() {
	builtIn := semequal.ServerAddsElements(func(group types.String) bool { return group.ValueString() == "everyone" })
	attributes := map[string]schema.Attribute{
		"groups": schema.ListAttribute{Required: true, ElementType: types.StringType, Validators: []validator.List{builtIn}},
	}

	refresh(attributes, `{"groups": ["dev"]}`, `{"groups": ["everyone", "dev"]}`)
	refresh(attributes, `{"groups": ["dev"]}`, `{"groups": ["everyone", "dev", "admin"]}`)
	// Output:
	// {"groups":["dev"]}
	// {"groups":["dev","admin"]}
}

func ExampleOnlyConfigured() {
	attributes := map[string]schema.Attribute{
		"limits": schema.SingleNestedAttribute{
			Optional:   true,
			Validators: []validator.Object{semequal.OnlyConfigured()},
			Attributes: map[string]schema.Attribute{
				"cpus":   schema.Int64Attribute{Optional: true},
				"memory": schema.Int64Attribute{Optional: true},
			},
		},
	}

	refresh(attributes, `{"limits": {"cpus": 2}}`, `{"limits": {"cpus": 2, "memory": 512}}`)
	refresh(attributes, `{"limits": {"cpus": 2}}`, `{"limits": {"cpus": 4, "memory": 512}}`)
	// Output:
	// {"limits":{"cpus":2,"memory":<null>}}
	// {"limits":{"cpus":4,"memory":<null>}}
}

func ExampleParses() {
	for _, text := range []string{"90m", "soon"} {
		req := validator.StringRequest{Path: path.Root("timeout"), ConfigValue: types.StringValue(text)}
		var resp validator.StringResponse
		semequal.Parses(equiv.Duration()).ValidateString(context.Background(), req, &resp)
		fmt.Println(text, "is refused:", resp.Diagnostics.HasError())
	}
	// Output:
	// 90m is refused: false
	// soon is refused: true
}

func ExampleUnordered() {
	attributes := map[string]schema.Attribute{
		"ports": schema.ListNestedAttribute{
			Optional:   true,
			Validators: []validator.List{semequal.Unordered("name")},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name":     schema.StringAttribute{Required: true},
				"protocol": schema.StringAttribute{Required: true, Validators: []validator.String{semequal.By(equiv.Fold())}},
			}},
		},
	}

	// The API sorts and respells, and someone has changed "dns".
	refresh(attributes,
		`{"ports": [{"name": "web", "protocol": "tcp"}, {"name": "dns", "protocol": "udp"}]}`,
		`{"ports": [{"name": "dns", "protocol": "TCP"}, {"name": "web", "protocol": "TCP"}]}`)
	// Output: {"ports":[{"name":"web","protocol":"tcp"},{"name":"dns","protocol":"TCP"}]}
}

func ExampleNotReturned() {
	attributes := map[string]schema.Attribute{
		"password": schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.NotReturned()}},
	}

	refresh(attributes, `{"password": "example"}`, `{"password": null}`)
	refresh(attributes, `{"password": "example"}`, `{"password": ""}`)
	refresh(attributes, `{"password": "example"}`, `{"password": "other"}`)
	// Output:
	// {"password":"example"}
	// {"password":"example"}
	// {"password":"other"}
}

func ExampleCreateOnly() {
	attributes := map[string]schema.Attribute{
		"initial_nodes": schema.Int64Attribute{Required: true, Validators: []validator.Int64{semequal.CreateOnly()}},
	}

	// The pool has grown since it was made.
	refresh(attributes, `{"initial_nodes": 3}`, `{"initial_nodes": 12}`)
	// Output: {"initial_nodes":3}
}

func ExampleServerAddsKeys() {
	attributes := map[string]schema.Attribute{
		"labels": schema.MapAttribute{
			Optional:    true,
			ElementType: types.StringType,
			Validators:  []validator.Map{semequal.KeysBy(equiv.Fold()), semequal.ServerAddsKeys("system/*")},
		},
	}

	refresh(attributes, `{"labels": {"Team": "a"}}`, `{"labels": {"team": "a", "system/id": "7", "by-hand": "x"}}`)
	// Output: {"labels":{"Team":"a","by-hand":"x"}}
}

func ExampleAt() {
	target := path.MatchRelative().AtAnyListIndex()
	targets := schema.ListAttribute{
		Optional:    true,
		ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"queue": types.StringType, "fifo": types.BoolType}},
		Validators: []validator.List{
			semequal.At(target.AtName("queue"), semequal.By(equiv.OptionalPrefix("queues/"))),
			semequal.At(target.AtName("fifo"), semequal.DefaultsTo(types.BoolValue(false))),
		},
	}

	refresh(map[string]schema.Attribute{"targets": targets},
		`{"targets": [{"queue": "jobs"}]}`, `{"targets": [{"queue": "queues/jobs", "fifo": false}]}`)
	// Output: {"targets":[{"fifo":<null>,"queue":"jobs"}]}
}

func ExampleEqualWhen() {
	sameMinute := func(_ context.Context, prior, proposed types.Int64) (bool, diag.Diagnostics) {
		return prior.ValueInt64()/60 == proposed.ValueInt64()/60, nil
	}
	seconds := schema.Int64Attribute{Required: true, Validators: []validator.Int64{semequal.EqualWhen(sameMinute)}}

	refresh(map[string]schema.Attribute{"seconds": seconds}, `{"seconds": 90}`, `{"seconds": 60}`)
	refresh(map[string]schema.Attribute{"seconds": seconds}, `{"seconds": 90}`, `{"seconds": 120}`)
	// Output:
	// {"seconds":90}
	// {"seconds":120}
}

func ExampleReconcile() {
	// The API adds the steps Retry1 to RetryN, where N is the attribute "retries".
	dropAddedSteps := func(ctx context.Context, req semequal.Request[types.List]) (types.List, diag.Diagnostics) {
		retries := req.ProposedObject.Attributes()["retries"].(types.Int64).ValueInt64()
		steps := slices.DeleteFunc(req.Proposed.Elements(), func(step attr.Value) bool {
			digits, isRetry := strings.CutPrefix(step.(types.String).ValueString(), "Retry")
			n, err := strconv.ParseInt(digits, 10, 64)
			return isRetry && err == nil && 1 <= n && n <= retries && !slices.ContainsFunc(req.Prior.Elements(), step.Equal)
		})
		return types.ListValue(req.Proposed.ElementType(ctx), steps)
	}
	attributes := map[string]schema.Attribute{
		"retries": schema.Int64Attribute{Required: true},
		"steps":   schema.ListAttribute{Required: true, ElementType: types.StringType, Validators: []validator.List{semequal.Reconcile(dropAddedSteps)}},
	}

	refresh(attributes, `{"retries": 2, "steps": ["Ask"]}`, `{"retries": 2, "steps": ["Ask", "Retry1", "Retry2", "Retry3"]}`)
	// Output: {"retries":2,"steps":["Ask","Retry3"]}
}

func ExampleQualified() {
	attributes := map[string]schema.Attribute{
		"project": schema.StringAttribute{Optional: true, Computed: true},
		"network": schema.StringAttribute{
			Required:   true,
			Validators: []validator.String{semequal.Qualified("projects/{project}/networks/{}")},
		},
	}

	const stored = `{"project": "p", "network": "a"}`
	refresh(attributes, stored, `{"project": "p", "network": "https://api.example.com/v1/projects/p/networks/a"}`)
	refresh(attributes, stored, `{"project": "p", "network": "projects/q/networks/a"}`)
	// Output:
	// {"network":"a","project":"p"}
	// {"network":"projects/q/networks/a","project":"p"}
}

func ExampleIgnoredWhen() {
	onDemand := semequal.IgnoredWhen(path.MatchRoot("billing"), types.StringValue("on-demand"))
	attributes := map[string]schema.Attribute{
		"billing":  schema.StringAttribute{Required: true},
		"capacity": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{onDemand}},
	}

	refresh(attributes, `{"billing": "on-demand", "capacity": 5}`, `{"billing": "on-demand", "capacity": 0}`)
	refresh(attributes, `{"billing": "reserved", "capacity": 5}`, `{"billing": "reserved", "capacity": 0}`)
	// Output:
	// {"billing":"on-demand","capacity":5}
	// {"billing":"reserved","capacity":0}
}

func ExampleByFunc() {
	byFormat := semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		if semequal.Sibling[types.String](around, "format").ValueString() == "json" {
			return equiv.JSON()
		}
		return equiv.Rule{}
	})
	attributes := map[string]schema.Attribute{
		"format": schema.StringAttribute{Required: true},
		"body":   schema.StringAttribute{Required: true, Validators: []validator.String{byFormat}},
	}

	refresh(attributes, `{"format": "json", "body": "[1, 2]"}`, `{"format": "json", "body": "[1,2]"}`)
	refresh(attributes, `{"format": "text", "body": "[1, 2]"}`, `{"format": "text", "body": "[1,2]"}`)
	// Output:
	// {"body":"[1, 2]","format":"json"}
	// {"body":"[1,2]","format":"text"}
}
