package providerserver_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type attributes = map[string]schema.Attribute

// checked is a provider "x". Each of its schemas that is no resource's has a string "v" with the validators in elsewhere.
type checked struct {
	provider.Provider
	resources []resource.Resource
	elsewhere []validator.String
	declared  []provider.ConfigValidator
}

func (checked) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "x"
}

func (p checked) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"v": providerschema.StringAttribute{Optional: true, Validators: p.elsewhere},
	}
}

func (p checked) ConfigValidators(context.Context) []provider.ConfigValidator { return p.declared }

func (p checked) Resources(context.Context) (factories []func() resource.Resource) {
	for _, r := range append(p.resources, thing{name: "other"}) {
		factories = append(factories, func() resource.Resource { return r })
	}
	return factories
}

func (p checked) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return otherData{v: p.elsewhere} }}
}

func (p checked) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{
		func() ephemeral.EphemeralResource { return otherEphemeral{v: p.elsewhere} },
	}
}

func (p checked) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return otherList{v: p.elsewhere} }}
}

func (p checked) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return otherAction{v: p.elsewhere} }}
}

type thing struct {
	resource.Resource
	name       string
	attributes attributes
}

func (r thing) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_" + r.name
}

func (r thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = r.attributes
}

type otherData struct {
	datasource.DataSource
	v []validator.String
}

func (otherData) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "x_other"
}

func (o otherData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"v": dataschema.StringAttribute{Optional: true, Validators: o.v},
	}
}

type otherEphemeral struct {
	ephemeral.EphemeralResource
	v []validator.String
}

func (otherEphemeral) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "x_other"
}

func (o otherEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]ephemeralschema.Attribute{
		"v": ephemeralschema.StringAttribute{Optional: true, Validators: o.v},
	}
}

type otherList struct {
	list.ListResource
	v []validator.String
}

func (otherList) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "x_other"
}

func (o otherList) ListResourceConfigSchema(
	_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse,
) {
	resp.Schema.Attributes = map[string]listschema.Attribute{
		"v": listschema.StringAttribute{Optional: true, Validators: o.v},
	}
}

type otherAction struct {
	action.Action
	v []validator.String
}

func (otherAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = "x_other"
}

func (o otherAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = map[string]actionschema.Attribute{
		"v": actionschema.StringAttribute{Optional: true, Validators: o.v},
	}
}

// all describes itself by its part, as stringvalidator.All does.
type all struct{ validator.String }

func text(validators ...validator.String) schema.Attribute {
	return schema.StringAttribute{Optional: true, Validators: validators}
}

func digest(siblings ...string) schema.Attribute {
	var sources []planmodifier.Source
	for _, name := range siblings {
		sources = append(sources, planmodifier.Attributes(path.MatchRelative().AtParent().AtName(name)))
	}
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.Digest(sources...)}}
}

func details(diags diag.Diagnostics) (lines []string) {
	for _, d := range diags {
		lines = append(lines, fmt.Sprint(d.Severity(), " ", strings.Join(strings.Fields(d.Detail()), " ")))
	}
	return lines
}

func TestCheckFindsEachMistakeInEachType(t *testing.T) {
	fold, broken := equiv.Fold(), equiv.ByteSize(7)
	wrapped := func(rule equiv.Rule) schema.Attribute {
		return schema.StringAttribute{Optional: true, CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(rule)}}
	}
	flag := tristate.Attribute(schema.BoolAttribute{})
	computedFlag := flag
	computedFlag.Computed = true
	for reason, c := range map[string]struct {
		wrong, right schema.Attribute
		want         string
	}{
		"wrong type":      {text(semequal.Unordered()), text(semequal.By(fold)), "needs a list or a set"},
		"bad option":      {text(semequal.By(broken)), text(semequal.By(fold)), "not valid"},
		"hidden":          {text(all{semequal.By(fold)}), text(all{semequal.Parses(fold)}), "inside another validator"},
		"zero":            {text(semequal.Rule{}), text(), "zero value"},
		"not computed":    {text(computed.Stable()), text(), "Computed"},
		"Parses":          {text(all{semequal.Parses(broken)}), text(semequal.Parses(fold)), "cannot be used"},
		"wrapper's rule":  {wrapped(broken), wrapped(fold), "cannot be used"},
		"no func":         {schema.StringAttribute{Optional: true, CustomType: semequal.StringType{}}, wrapped(fold), "has no"},
		"digest's source": {digest("title"), digest("name"), "matches nothing"},
		"secret source":   {digest("password"), digest("name"), "plain hash"},
		"tristate":        {tristate.Attribute(schema.BoolAttribute{Computed: true}), flag, "is Computed"},
		"tristate, later": {computedFlag, flag, "is Computed"},
	} {
		// No configuration reaches into the parent.
		under := func(name string, v schema.Attribute) resource.Resource {
			return thing{name: name, attributes: attributes{"status": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{Attributes: attributes{
					"v": v, "name": text(), "password": schema.StringAttribute{Optional: true, Sensitive: true},
				}},
			}}}
		}
		p := checked{resources: []resource.Resource{under("b", c.wrong), under("a", c.wrong), under("c", c.right)}}
		found := details(providerserver.Check(t.Context(), p))
		if assert.Len(t, found, 2, reason) {
			for i, name := range []string{"x_a", "x_b"} {
				assert.Contains(t, found[i], " resource "+name+": ", reason)
				assert.Contains(t, found[i], "status[*].v", reason)
				assert.Contains(t, found[i], c.want, reason)
			}
		}
	}
}

type graph struct {
	siblings.Resource[struct{}]
	thing thing
}

func (g graph) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	g.thing.Metadata(ctx, req, resp)
}

func (g graph) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	g.thing.Schema(ctx, req, resp)
}

type panicking struct{ thing }

func (panicking) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {
	panic("no")
}

func TestCheckLooksAtWholeSchemas(t *testing.T) {
	one := func(a attributes) checked {
		return checked{resources: []resource.Resource{thing{name: "a", attributes: a}}}
	}
	id := schema.StringAttribute{Computed: true}
	contact := schema.NestedAttributeObject{Attributes: attributes{"email": schema.StringAttribute{
		Optional: true, CustomType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())},
	}}}
	contacts := func(element schema.NestedAttributeObject) checked {
		return one(attributes{"contacts": schema.ListNestedAttribute{
			Optional: true, NestedObject: contact, CustomType: types.ListType{ElemType: element.Type()},
		}})
	}
	nodes := func(ref string) checked {
		return checked{resources: []resource.Resource{graph{
			siblings.Resource[struct{}]{Attribute: "nodes", Refs: []string{ref}},
			thing{name: "a", attributes: attributes{"nodes": schema.MapNestedAttribute{
				Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{"id": id, "parent": text()}},
			}}},
		}}}
	}
	follower := attributes{"id": id, "item": text(catalogsync.Follows("item"))}
	published := one(follower)
	published.resources = append(published.resources,
		thing{name: "b", attributes: attributes{"id": text(catalogsync.Publishes("item"))}})

	for reason, c := range map[string]struct {
		provider checked
		want     []string
	}{
		"unpublished kind": {one(follower), []string{`^Error resource x_a: .*"item"\) on item follows a kind that no`}},
		"published kind":   {published, nil},
		"dropped func": {
			contacts(schema.NestedAttributeObject{Attributes: attributes{"email": text()}}),
			[]string{`^Error resource x_a: .*contacts\[\*\].email loses`},
		},
		"repeated func":      {contacts(contact), nil},
		"two faulty sources": {one(attributes{"sum": digest("a", "b")}), []string{`"sum" has the source "[^"]*a"`, `"sum" has the source "[^"]*b"`}},
		"circle of digests": {
			one(attributes{"a": digest("b"), "b": digest("a"), "c": digest("a")}),
			[]string{`"a" is among the sources`, `"b" is among the sources`},
		},
		"chain of digests":  {one(attributes{"a": text(), "b": digest("a"), "c": digest("b", "a")}), nil},
		"no such reference": {nodes("owner"), []string{`^Error resource x_a: .*"owner" in Refs`}},
		"reference":         {nodes("parent"), nil},
		"wrapper without an element type": {
			one(attributes{"v": schema.ListAttribute{Optional: true, CustomType: semequal.ListType{
				SemanticEqualityFunc: func(context.Context, basetypes.ListValuable, basetypes.ListValuable) (bool, diag.Diagnostics) {
					return false, nil
				},
			}}}),
			[]string{`^Error resource x_a: .*ElemType.*Attribute: v`},
		},
		"the framework's own": {one(attributes{"count": text()}), []string{`^Error provider: .*"count" is a reserved`}},
		"outside resources": {checked{elsewhere: []validator.String{semequal.By(equiv.Fold())}}, []string{
			"^Error provider: .* on v works only", "^Error ephemeral resource x_other: .* on v works only",
			"^Error list resource x_other: .* on v works only", "^Error action x_other: .* on v works only",
		}},
		"a panic, and what comes after it": {
			checked{resources: []resource.Resource{
				panicking{thing{name: "a"}}, thing{name: "b", attributes: attributes{"v": text(semequal.Unordered())}},
			}},
			[]string{"^Error resource x_a: .*panicked in .*check_test.go", "^Error resource x_b: ", "^Error provider: .*panicked"},
		},
	} {
		found := details(providerserver.Check(t.Context(), c.provider))
		if assert.Len(t, found, len(c.want), reason) {
			for i, want := range c.want {
				assert.Regexp(t, want, found[i], reason)
			}
		}
	}
}

func TestCheckNamesDataSources(t *testing.T) {
	found := details(providerserver.Check(t.Context(), checked{elsewhere: []validator.String{semequal.Unordered()}}))
	assert.Regexp(t, "^Error data source x_other: .* on v needs a list", found[0])
}

func TestSchemas(t *testing.T) {
	for _, d := range providerserver.Check(t.Context(), New()) {
		t.Error(d.Detail())
	}
}
