package differential

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"net/http"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	frameworkprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	computedvalue "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// schemasVariable names a file that holds a [part] for each history, by its name.
const schemasVariable = "DIFFERENTIAL_SCHEMAS"

func (on side) provider() harness.Provider {
	return harness.Provider{Name: string(on), Serve: func() error {
		fake := provider.Fake{Managed: []resource.Resource{
			document("tick", map[string]schema.Attribute{
				"step": schema.NumberAttribute{Required: true}, "zero": schema.NumberAttribute{Computed: true},
			}, nil),
			document("follower", map[string]schema.Attribute{"update_triggered_by": planmodifier.TriggersAttribute()}, nil),
		}}
		for name, root := range decode[map[string]part](must(os.ReadFile(os.Getenv(schemasVariable)))) {
			fake.Managed = append(fake.Managed, on.resource(name, root.spec(nil), overHTTP(name)))
			fake.Declared = append(fake.Declared, on.lines(name, root.spec(nil))...)
		}
		serve := providerserver.Serve
		if on == stock {
			serve = framework.Serve
		}
		newProvider := func() frameworkprovider.Provider { return withSettings{fake} }
		return serve(context.Background(), newProvider, framework.ServeOpts{Address: provider.Address})
	}}
}

// A client calls the API about one history's object.
type client func(ctx context.Context, method string, body entries) (json.RawMessage, error)

func overHTTP(name string) client {
	return func(ctx context.Context, method string, body entries) (answer json.RawMessage, err error) {
		err = fakeapi.Call(ctx, method, "/objects/"+name, body, &answer)
		return answer, err
	}
}

func document(kind string, attributes map[string]schema.Attribute, blocks map[string]schema.Block) provider.Document {
	attributes["id"] = schema.StringAttribute{Required: true}
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: attributes, Blocks: blocks}}
}

// subject is the resource of a history. On the declared side it calls the library
// wherever the manual says to.
type subject struct {
	provider.Document
	on   side
	root *spec
	call client
	// digests names the attributes that the API does not hold.
	digests []string
	// step is the provider's data.
	step *int
}

func (on side) resource(name string, root *spec, call client) subject {
	attributes, blocks := on.parts(root)
	s := subject{on: on, root: root, call: call}
	add := func(name string, modifier planmodifier.String) {
		attribute := schema.StringAttribute{Computed: true}
		if on == declared {
			attribute.PlanModifiers = []planmodifier.String{modifier}
		}
		attributes[name], s.digests = attribute, append(s.digests, name)
	}
	if sources := digestSources(root); len(sources) > 0 {
		add("digest", planmodifier.Digest(sources...))
	}
	if sources := triggerSources(root, path.Expression{}); len(sources) > 0 && root.has(triggered) {
		add("sent_digest", planmodifier.UpdateTriggeredBy(sources...))
	}
	addReplacingDigests(root, add)
	s.Document = document(name, attributes, blocks)
	return s
}

func digestSources(root *spec) (sources []planmodifier.Source) {
	for _, child := range root.children {
		source := planmodifier.Attributes(path.MatchRoot(child.name))
		if child.has(byRule) {
			source = source.By(child.spelling().rule)
		}
		if child.has(digested) {
			sources = append(sources, source)
		}
	}
	return sources
}

func triggerSources(s *spec, at path.Expression) (sources []planmodifier.Source) {
	switch {
	case s.has(writeOnly):
		return []planmodifier.Source{planmodifier.Attributes(at)}
	case s.has(funcSource):
		read := func(ctx context.Context, req planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
			var value types.String
			diags := req.Config.GetAttribute(ctx, path.Root(s.name), &value)
			return value, diags
		}
		return []planmodifier.Source{planmodifier.Func(read)}
	case s.shape == list:
		return triggerSources(s.element, at.AtAnyListIndex())
	case s.shape == mapping:
		return triggerSources(s.element, at.AtAnyMapKey())
	}
	for _, child := range s.children {
		next := at.AtName(child.name)
		if s.isRoot() {
			next = path.MatchRoot(child.name)
		}
		sources = append(sources, triggerSources(child, next)...)
	}
	return sources
}

func (s subject) ConfigValidators(context.Context) (validators []resource.ConfigValidator) {
	if s.on == declared && s.root.has(rereads) {
		validators = append(validators, computedvalue.ReadAfterWrite(10*time.Second))
	}
	if s.on == declared && s.root.has(nullsUnknowns) {
		validators = append(validators, computedvalue.UnknownAsNull())
	}
	return validators
}

func (s subject) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if _, triggers := s.Definition.Attributes["sent_digest"]; triggers && s.on == declared {
		planmodifier.MarkComputedUnknown(ctx, req, resp)
	}
	if s.on == stock {
		s.planByHand(ctx, req, resp)
	}
}

func (s subject) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(s.write(ctx, tfvalue.Null(req.Plan.Raw.Type()), req.Config, req.Plan, &resp.State)...)
	s.recordByHand(ctx, req.Config.Raw, resp.Private)
}

func (s subject) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(s.write(ctx, req.State.Raw, req.Config, req.Plan, &resp.State)...)
	s.recordByHand(ctx, req.Config.Raw, resp.Private)
}

func (s subject) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	_, err := s.call(ctx, http.MethodDelete, nil)
	provider.Report(&resp.Diagnostics, err)
}

func (s subject) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	answer, err := s.call(ctx, http.MethodGet, nil)
	if errors.Is(err, fakeapi.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	if provider.Report(&resp.Diagnostics, err) {
		return
	}
	resp.State.Raw = s.parse(s.withOwnLabels(answer, req.State.Raw, true), req.State.Schema.Type().TerraformType(ctx))
	resp.Diagnostics.Append(s.keepDigests(ctx, req.State, &resp.State)...)
	if s.on == declared && s.root.has(refreshesDigests) {
		planmodifier.RefreshDigests(ctx, req, resp)
	}
}

func (s subject) write(
	ctx context.Context, prior tftypes.Value, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State,
) (diags diag.Diagnostics) {
	if s.on == declared {
		diags.Append(planmodifier.FillDigests(ctx, config, &plan)...)
	}
	typ := plan.Schema.Type().TerraformType(ctx)
	body := asWords(provider.ToJSON(plan.Raw, typ)).(entries)
	for _, name := range s.digests {
		delete(body, name)
	}
	body[secretsKey], body[createsKey] = s.secrets(asWords(provider.ToJSON(config.Raw, typ)), body), prior.IsNull()
	for _, child := range s.root.children {
		unchanged := !prior.IsNull() && tfvalue.Equal(tfvalue.Child(prior, child.name), tfvalue.Child(plan.Raw, child.name))
		if unchanged && s.root.has(sendsChanges) {
			body[child.name] = leftOut
		}
	}
	answer, err := s.call(ctx, http.MethodPut, body)
	if provider.Report(&diags, err) {
		return diags
	}
	if s.on == declared && s.root.has(storesPlan) && len(s.digests) == 0 {
		state.Raw = plan.Raw
		return diags
	}
	state.Raw = s.parse(s.withOwnLabels(answer, plan.Raw, false), typ)
	diags.Append(s.keepDigests(ctx, tfsdk.State(plan), state)...)
	if s.on == declared {
		diags.Append(planmodifier.FillDigests(ctx, config, state)...)
	}
	return diags
}

func (s subject) parse(answer json.RawMessage, typ tftypes.Type) tftypes.Value {
	value := must(provider.FromJSON(answer, typ))
	if s.on == stock || !s.root.has(parsesFloats) {
		return value
	}
	return throughFloat64(value)
}

func throughFloat64(v tftypes.Value) tftypes.Value {
	if tfvalue.Present(v) && v.Type().Is(tftypes.Number) {
		number, _ := tfvalue.Number(v).Float64()
		return tftypes.NewValue(tftypes.Number, big.NewFloat(number))
	}
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) { return throughFloat64(part), true })
	return v
}

// secrets gives each planned element the write-only values at its index or key in
// the configuration, as providers do. It returns them by identity.
func (s subject) secrets(config, plan any) entries {
	configured, secrets := entries{}, entries{}
	for _, at := range s.root.at(config).find(having(writeOnly)) {
		configured[at.address] = at.value
	}
	for _, at := range s.root.at(plan).find(having(writeOnly)) {
		if secret := configured[at.address]; secret != nil {
			secrets[at.identity] = secret
		}
	}
	return secrets
}

func (s subject) keepDigests(ctx context.Context, from tfsdk.State, to *tfsdk.State) (diags diag.Diagnostics) {
	for _, name := range s.digests {
		var digest types.String
		diags.Append(from.GetAttribute(ctx, path.Root(name), &digest)...)
		if !digest.IsUnknown() || s.on == declared {
			diags.Append(to.SetAttribute(ctx, path.Root(name), digest)...)
		}
	}
	return diags
}
