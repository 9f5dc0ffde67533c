package differential

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	computedvalue "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// orderVariable holds an [order] as JSON.
const orderVariable = "DIFFERENTIAL_ORDER"

// order tells the provider's process which schemas to draw.
type order struct {
	Seed    uint64
	Numbers []int
	Can     abilities
}

func (on side) provider() harness.Provider {
	return harness.Provider{Name: string(on), Serve: func() error {
		var o order
		if err := json.Unmarshal([]byte(os.Getenv(orderVariable)), &o); err != nil {
			return err
		}
		fake := provider.Fake{Managed: []resource.Resource{
			document("tick", map[string]schema.Attribute{
				"step": schema.NumberAttribute{Required: true}, "zero": schema.NumberAttribute{Computed: true},
			}, nil),
			document("follower", map[string]schema.Attribute{"update_triggered_by": planmodifier.TriggersAttribute()}, nil),
		}}
		for _, number := range o.Numbers {
			fake.Managed = append(fake.Managed, on.resource(drawHistory(o.Seed, number, 0, o.Can)))
		}
		if on == stock {
			return fake.ServeStock()
		}
		return fake.Serve()
	}}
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
	// digests names the attributes that the API does not hold.
	digests []string
}

func (on side) resource(h *history) subject {
	attributes, blocks := on.parts(h.schema)
	s := subject{on: on, root: h.schema}
	add := func(name string, modifier planmodifier.String) {
		attribute := schema.StringAttribute{Computed: true}
		if on == declared {
			attribute.PlanModifiers = []planmodifier.String{modifier}
		}
		attributes[name], s.digests = attribute, append(s.digests, name)
	}
	if sources := digestSources(h.schema); len(sources) > 0 {
		add("digest", planmodifier.Digest(sources...))
	}
	if sources := triggerSources(h.schema, path.Expression{}); len(sources) > 0 && h.schema.has(triggered) {
		add("sent_digest", planmodifier.UpdateTriggeredBy(sources...))
	}
	s.Document = document(h.name(), attributes, blocks)
	return s
}

func digestSources(root *spec) (sources []planmodifier.Source) {
	for _, child := range root.children {
		source := planmodifier.Attributes(path.MatchRoot(child.name))
		if child.isFlat() && child.has(spelled) && child.spelling() != &qualifiedNames {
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

func (s subject) ConfigValidators(context.Context) []resource.ConfigValidator {
	if s.on == declared && s.root.has(rereads) {
		return []resource.ConfigValidator{computedvalue.ReadAfterWrite(time.Second)}
	}
	return nil
}

func (s subject) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if _, triggers := s.Definition.Attributes["sent_digest"]; triggers && s.on == declared {
		planmodifier.MarkComputedUnknown(ctx, req, resp)
	}
}

func (s subject) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(s.write(ctx, true, req.Config, req.Plan, &resp.State)...)
}

func (s subject) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(s.write(ctx, false, req.Config, req.Plan, &resp.State)...)
}

func (s subject) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if s.Document.Read(ctx, req, resp); resp.State.Raw.IsNull() {
		return
	}
	resp.Diagnostics.Append(s.keepDigests(ctx, req.State, &resp.State)...)
	if s.on == declared && s.root.has(refreshesDigests) {
		planmodifier.RefreshDigests(ctx, req, resp)
	}
}

func (s subject) write(
	ctx context.Context, creates bool, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State,
) (diags diag.Diagnostics) {
	if s.on == declared {
		diags.Append(planmodifier.FillDigests(ctx, config, &plan)...)
	}
	typ := plan.Schema.Type().TerraformType(ctx)
	body := provider.ToJSON(plan.Raw, typ).(entries)
	for _, name := range s.digests {
		delete(body, name)
	}
	body[secretsKey], body[createsKey] = s.secrets(provider.ToJSON(config.Raw, typ), body), creates
	var answer json.RawMessage
	if provider.Report(&diags, fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath(s.Kind, "r"), body, &answer)) {
		return diags
	}
	state.Raw = must(provider.FromJSON(answer, typ))
	diags.Append(s.keepDigests(ctx, tfsdk.State(plan), state)...)
	if s.on == declared {
		diags.Append(planmodifier.FillDigests(ctx, config, state)...)
	}
	return diags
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
