package fastsets

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

var (
	required = schema.StringAttribute{Required: true}
	fromAPI  = schema.StringAttribute{Computed: true}

	stockNetwork = harness.Provider{Name: "stock", Serve: networks(false).ServeStock}
	fastNetwork  = harness.Provider{Name: "protocol 6", Serve: networks(true).Serve}
	fastNetwork5 = harness.Provider{Name: "protocol 5", Serve: func() error {
		return providerserver.Serve(context.Background(), networks(true).New,
			providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: 5})
	}}
	fastPolicy  = harness.Provider{Name: "fast policy", Serve: managing(policy(true), listener(true)).Serve}
	slowPolicy  = harness.Provider{Name: "slow policy", Serve: managing(policy(false), listener(false)).Serve}
	stockPolicy = harness.Provider{Name: "stock listener", Serve: managing(listener(false)).ServeStock}
)

func TestMain(m *testing.M) {
	harness.Main(m, demoed, fastFirewall, stockFirewall, ruledUsers, stockUsers,
		stockNetwork, fastNetwork, fastNetwork5, fastPolicy, slowPolicy, stockPolicy)
}

// when returns the validator in a list, or for a control none.
func when[V validator.Describer](declaring bool, v V) []V {
	if !declaring {
		return nil
	}
	return []V{v}
}

func linear(declaring bool) []validator.Set { return when[validator.Set](declaring, fastset.Linear()) }

type anyCase struct{}

func (anyCase) Rule() equiv.Rule { return equiv.Fold() }

// network has sets of blocks within one another, which both protocols can carry.
type network struct{ provider.Document }

func networks(declaring bool) provider.Fake {
	route := schema.SetNestedBlock{Validators: linear(declaring), NestedObject: schema.NestedBlockObject{
		Attributes: attributes{"to": schema.StringAttribute{
			Required: true, Validators: []validator.String{stringvalidator.LengthAtLeast(2)},
		}},
	}}
	definition := schema.Schema{
		Attributes: attributes{
			"id": required, "serial": fromAPI,
			"zone": schema.StringAttribute{
				Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			},
			"admins": schema.SetAttribute{
				Optional: true, ElementType: semequal.StringTypeOf[anyCase]{},
				Validators: append(linear(declaring), setvalidator.SizeAtMost(3)),
			},
		},
		Blocks: blocks{"subnet": schema.SetNestedBlock{Validators: linear(declaring), NestedObject: schema.NestedBlockObject{
			Attributes: attributes{"name": required, "id": fromAPI, "pool": schema.StringAttribute{
				Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			}},
			Blocks: blocks{"route": route},
		}}},
	}
	old := provider.Document{Kind: "old_network", Definition: definition}
	definition.Version = 1
	source := provider.DocumentSource{Kind: "network", Definition: dataschema.Schema{
		Attributes: map[string]dataschema.Attribute{
			"id":     dataschema.StringAttribute{Required: true},
			"admins": dataschema.SetAttribute{Computed: true, ElementType: types.StringType, Validators: linear(declaring)},
		},
	}}
	return provider.Fake{
		Managed: []resource.Resource{network{provider.Document{Kind: "network", Definition: definition}}, old},
		Data:    []datasource.DataSource{source},
	}
}

func (n network) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	tflog.Debug(ctx, "the provider's own line")
	n.Document.Read(ctx, req, resp)
}

func (n network) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgrade := func(_ context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		resp.State.Raw = req.State.Raw
	}
	return map[int64]resource.StateUpgrader{0: {PriorSchema: &n.Definition, StateUpgrader: upgrade}}
}

func (n network) MoveState(context.Context) []resource.StateMover {
	move := func(_ context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		resp.TargetState.Raw = req.SourceState.Raw
	}
	return []resource.StateMover{{SourceSchema: &n.Definition, StateMover: move}}
}

// policy has the library's other declarations on and inside its set.
func policy(declaring bool) provider.Document {
	return provider.Document{Kind: "policy", Definition: schema.Schema{Attributes: attributes{
		"id": required, "note": schema.StringAttribute{Optional: true},
		"grants": schema.SetNestedAttribute{
			Optional: true, Validators: append(linear(declaring), semequal.EmptyIsNull()),
			NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"role":  schema.StringAttribute{Required: true, Validators: []validator.String{semequal.By(equiv.Fold())}},
				"token": schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.NotReturned()}},
				"id":    schema.StringAttribute{Computed: true, Validators: []validator.String{computed.Stable()}},
				"sum": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
					planmodifier.Digest(planmodifier.Attributes(path.MatchRelative().AtParent().AtName("token"))),
				}},
			}},
		},
	}}}
}

// listener has a default and a computed value in one element, which the stock server cannot plan.
func listener(declaring bool) provider.Document {
	return provider.Document{Kind: "listener", Definition: schema.Schema{Attributes: attributes{
		"id": required,
		"ports": schema.SetNestedAttribute{
			Required: true, Validators: linear(declaring),
			NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"name": required, "id": fromAPI,
				"via": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
			}},
		},
	}}}
}

func quirkyAPI() *fakeapi.Server {
	api := fakeapi.New()
	api.Respell("network", func(d fakeapi.Document) {
		d["serial"] = "1"
		admins, _ := d["admins"].([]any)
		for i, admin := range admins {
			admins[i] = strings.ToUpper(admin.(string))
		}
		for _, subnet := range objects(d, "subnet") {
			subnet["id"] = fmt.Sprint("subnet-", subnet["name"])
		}
	})
	api.Respell("policy", func(d fakeapi.Document) {
		for _, grant := range objects(d, "grants") {
			grant["role"] = strings.ToUpper(grant["role"].(string))
			grant["id"] = fmt.Sprint("grant-", grant["role"])
			delete(grant, "token")
		}
	})
	api.Respell("listener", func(d fakeapi.Document) {
		for _, port := range objects(d, "ports") {
			port["id"] = fmt.Sprint(port["via"], "-", port["name"])
		}
	})
	return api
}
