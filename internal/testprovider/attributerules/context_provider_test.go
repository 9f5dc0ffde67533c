package attributerules

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	aNetwork = semequal.Qualified("projects/{project}/networks/{}")
	whenFree = semequal.IgnoredWhen(path.MatchRelative().AtParent().AtName("billing"), types.StringValue("free"))
	byFormat = semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		format := semequal.Sibling[types.String](around, "format")
		return map[string]equiv.Rule{"json": equiv.JSON()}[format.ValueString()]
	})
	byCollation = semequal.ByFunc(func(_ context.Context, around semequal.Surroundings) equiv.Rule {
		if semequal.ProviderAttribute[types.String](around, "collation").ValueString() == "caseless" {
			return equiv.Fold()
		}
		return equiv.Rule{}
	})
)

var (
	inContext = subject{
		ruled:   serveInContext("in context", ruled, 6),
		control: serveInContext("in context control", plain, 6),
	}
	inContextOn5 = serveInContext("in context on protocol 5", ruled, 5)
)

func serveInContext(name string, k kit, protocol int) harness.Provider {
	return serveCollating(name, k, protocol, func() provider.Fake { return k.inContext(protocol) })
}

func serveCollating(name string, k kit, protocol int, fake func() provider.Fake) harness.Provider {
	build := func() framework.Provider { return collating{withTick(fake())} }
	served := harness.Ours(name, build)
	switch {
	case k == plain:
		served = harness.Stock(name, build)
	case protocol == 5:
		served = harness.OursOn5(name, build)
	}
	providers = append(providers, served)
	return served
}

// collating is a provider with one setting.
type collating struct{ provider.Fake }

func (collating) Schema(_ context.Context, _ framework.SchemaRequest, resp *framework.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"collation": providerschema.StringAttribute{Optional: true},
	}
}

// homeProject plans the provider's own project where none is configured.
type homeProject struct{ planmodifier.String }

func (homeProject) PlanModifyString(
	_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse,
) {
	if req.ConfigValue.IsNull() {
		resp.PlanValue = types.StringValue("p")
	}
}

func (k kit) inContext(protocol int) provider.Fake {
	chosen := schema.StringAttribute{Optional: true, Computed: true}
	home, secret := chosen, k.fixed(aNetwork)
	home.PlanModifiers = []planmodifier.String{homeProject{stringplanmodifier.UseStateForUnknown()}}
	secret.Sensitive = true
	element := func(project schema.Attribute) attributes {
		return attributes{
			"project": project, "network": k.text(aNetwork), "billing": k.text(), "capacity": k.number(whenFree),
		}
	}
	options := attributes{"label": k.text(), "tier": k.fixed()}
	own := attributes{
		"note": k.text(), "project": chosen, "network": k.fixed(aNetwork), "secret": secret,
		"peers":   k.setOf(types.StringType, aNetwork),
		"billing": k.text(fold), "capacity": k.number(whenFree), "class": k.fixed(whenFree),
		"format": k.text(), "body": k.text(byFormat), "table": k.text(byCollation),
	}
	if protocol == 6 { // Protocol 5 has no nested attributes.
		own["limits"] = k.object(attributes{"max": k.text(), "quota": fromAPI}, whenFree)
		own["homed"] = k.objectList(element(home))
		own["members"] = k.objectSet(element(chosen))
	}
	return provider.Fake{
		Managed: managing(
			document("server", own, blocks{
				"nic": k.blockList(element(chosen), nil), "route": k.blockSet(element(k.text()), nil),
				"scaling": k.blockList(attributes{"max": k.text()}, nil, whenFree),
				"options": k.blockList(options, nil, empty), "extras": k.blockSet(options, nil, empty),
			}),
			document("defaulted", attributes{
				"project": withDefault(k.text(), "p"), "network": k.fixed(aNetwork),
				"billing": withDefault(k.text(), "paid"), "capacity": k.number(whenFree),
			}, nil),
			fromConfig{document("sender", attributes{"note": k.text(), "project": chosen, "network": k.text(aNetwork)},
				nil)},
		).Managed,
		Data: []datasource.DataSource{provider.DocumentSource{Kind: "server", Definition: datasourceschema.Schema{
			Attributes: map[string]datasourceschema.Attribute{
				"id":      datasourceschema.StringAttribute{Required: true},
				"project": datasourceschema.StringAttribute{Computed: true},
				"billing": datasourceschema.StringAttribute{Computed: true},
				"format":  datasourceschema.StringAttribute{Computed: true},
				"network": datasourceschema.StringAttribute{Optional: true, Validators: on[validator.String](k,
					aNetwork)},
				"class": datasourceschema.StringAttribute{Optional: true, Validators: on[validator.String](k,
					whenFree)},
				"body": datasourceschema.StringAttribute{Optional: true, Validators: on[validator.String](k,
					byFormat)},
			},
		}}},
	}
}

const linkPrefix = "https://api.example.com/v1/"

// contextAPI answers as [answerInContext] says.
func contextAPI() *fakeapi.Server {
	api := newAPI()
	for _, kind := range []string{"server", "defaulted", "sender"} {
		api.Respell(kind, answerInContext)
	}
	return api
}

// answerInContext makes each name a link, discards what the free tier has no use for,
// compacts JSON, and answers a list of empty options for none, and no extras for empty ones.
func answerInContext(d fakeapi.Document) {
	answerObject(d)
	for _, name := range []string{"nic", "route", "homed", "members"} {
		elements, _ := d[name].([]any)
		for _, element := range elements {
			answerObject(element.(fakeapi.Document))
		}
	}
	if body, ok := d["body"].(string); ok && d["format"] == "json" {
		d["body"] = strings.ReplaceAll(body, " ", "")
	}
	if table, ok := d["table"].(string); ok && d["note"] == "caseless" {
		d["table"] = strings.ToLower(table)
	}
	if limits, ok := d["limits"].(fakeapi.Document); ok {
		limits["quota"] = "granted"
	}
	if d["note"] == "blocks" {
		if options, _ := d["options"].([]any); len(options) == 0 {
			d["options"] = []any{fakeapi.Document{"label": ""}}
		}
		if extras, _ := d["extras"].([]any); len(extras) == 1 && len(extras[0].(fakeapi.Document)) == 0 {
			delete(d, "extras")
		}
	}
}

func answerObject(d fakeapi.Document) {
	project, _ := d["project"].(string)
	project = cmp.Or(project, "p")
	d["project"] = project
	link := func(name any) any {
		_, relative, whole := strings.Cut(name.(string), "projects/")
		if !whole {
			relative = project + "/networks/" + strings.TrimPrefix(name.(string), "networks/")
		}
		return linkPrefix + "projects/" + relative
	}
	for _, name := range []string{"network", "secret"} {
		if d[name] != nil {
			d[name] = link(d[name])
		}
	}
	peers, _ := d["peers"].([]any)
	for i, peer := range peers {
		peers[i] = link(peer)
	}
	if billing, _ := d["billing"].(string); strings.EqualFold(billing, "free") {
		d["capacity"], d["class"], d["scaling"], d["limits"] = json.Number("0"), "none", nil, nil
	}
}
