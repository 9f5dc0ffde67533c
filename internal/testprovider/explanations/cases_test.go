package explanations

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type attributes = map[string]schema.Attribute

// A fault is a resource whose result Terraform rejects until the proposed lines are pasted.
type fault struct {
	attributes attributes
	blocks     map[string]schema.Block
	// before, if set, is applied first, so that hcl is an update.
	before, hcl string
	quirk       func(fakeapi.Document)
	lags        bool
	// want has, for each attribute that gets a warning, what that proposes.
	want map[string][]string
}

// pasted says whether a schema has the proposed lines.
type pasted bool

func when[V validator.Describer](p pasted, declarations ...V) []V {
	if !p {
		return nil
	}
	return declarations
}

func (p pasted) text(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: when(p, declarations...)}
}

func (p pasted) secret(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Sensitive: true, Validators: when(p, declarations...)}
}

func (p pasted) list(element attr.Type, declarations ...validator.List) schema.ListAttribute {
	return schema.ListAttribute{Optional: true, ElementType: element, Validators: when(p, declarations...)}
}

func (p pasted) tags(declarations ...validator.Map) schema.MapAttribute {
	return schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: when(p, declarations...)}
}

// kept is a computed value that is planned to stay: by UseStateForUnknown, or by what replaces that.
func (p pasted) kept(declaration validator.String) schema.StringAttribute {
	if p {
		return schema.StringAttribute{Computed: true, Validators: []validator.String{declaration}}
	}
	return schema.StringAttribute{
		Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
}

func setOfBlocks(parts attributes) map[string]schema.Block {
	return map[string]schema.Block{"v": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: parts}}}
}

// answering returns an API that stores these keys, whatever it is sent.
func answering(keys string) func(fakeapi.Document) {
	return func(d fakeapi.Document) {
		decoder := json.NewDecoder(strings.NewReader("{" + keys + "}"))
		decoder.UseNumber()
		if err := decoder.Decode(&d); err != nil {
			panic(err)
		}
	}
}

// Every value and map key that must stay out of the warnings holds "hunter".
func (p pasted) faults() map[string]fault {
	const foldText, emptyText = "semequal.By(equiv.Fold())", "semequal.EmptyIsNull()"
	fold, empty := semequal.By(equiv.Fold()), semequal.EmptyIsNull()
	only := func(lines ...string) map[string][]string { return map[string][]string{"v": lines} }
	return map[string]fault{
		"sensitive": {
			attributes: attributes{"v": p.secret(fold)},
			hcl:        `v = "Hunter"`, quirk: answering(`"v":"hunter"`), want: only(foldText),
		},
		"two_causes": {
			attributes: attributes{"v": p.text(semequal.By(equiv.Chain(equiv.TrimEnd(), equiv.Fold())))},
			hcl:        `v = "Hunter\n"`, quirk: answering(`"v":"hunter"`),
			want: only("semequal.By(equiv.Chain(equiv.TrimEnd(), equiv.Fold()))"),
		},
		"json": {
			attributes: attributes{"v": p.text(semequal.By(equiv.JSON(equiv.UnorderedArrays("/hunter"))))},
			hcl:        `v = jsonencode({ hunter = [2, 1] })`, quirk: answering(`"v":"{\"hunter\": [1, 2]}"`),
			want: only(`semequal.By(equiv.JSON(equiv.UnorderedArrays("<path>")))`),
		},
		"empty": {
			attributes: attributes{"v": p.list(types.StringType, empty), "w": p.text(empty)},
			hcl:        `v = []`, quirk: answering(`"v":null,"w":""`),
			want: map[string][]string{"v": {emptyText}, "w": {emptyText}},
		},
		"empty_block": {
			blocks: map[string]schema.Block{"v": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{Attributes: attributes{"name": p.text()}},
				Validators:   when[validator.List](p, empty),
			}},
			quirk: answering(`"v":[{"name":""}]`), want: only(emptyText),
		},
		"default": {
			attributes: attributes{"v": p.text(semequal.DefaultsTo(types.StringValue("hunter")))},
			quirk:      answering(`"v":"hunter"`), want: only("semequal.DefaultsTo(types.StringValue(<default>))"),
		},
		"defaults": {
			blocks: setOfBlocks(attributes{"name": p.text(), "zone": p.text(semequal.ServerDefault())}),
			hcl:    `v { name = "a" }` + "\n" + `v { name = "b" }`,
			quirk:  answering(`"v":[{"name":"a","zone":"hunter1"},{"name":"b","zone":"hunter2"}]`),
			want:   map[string][]string{"v[*].zone": {"semequal.ServerDefault()"}},
		},
		"order_and_case": {
			attributes: attributes{"v": p.list(types.StringType, semequal.Unordered(), fold)},
			hcl:        `v = ["Hunter2", "Hunter1"]`, quirk: answering(`"v":["hunter1","hunter2"]`),
			want: only("semequal.Unordered()", foldText),
		},
		"keys": {
			attributes: attributes{"v": p.tags(semequal.KeysBy(equiv.Fold()), semequal.ServerAddsKeys("hunter.*"))},
			hcl:        `v = { Hunter = "a" }`, quirk: answering(`"v":{"hunter":"a","hunter.id":"7"}`),
			want: only("semequal.KeysBy(equiv.Fold())", `semequal.ServerAddsKeys("<key pattern>")`),
		},
		"precision": {
			attributes: attributes{"v": schema.Float64Attribute{
				Optional: true, Validators: when[validator.Float64](p, semequal.Float32Precision()),
			}},
			hcl: `v = 0.1`, quirk: answering(`"v":0.10000000149011612`), want: only("semequal.Float32Precision()"),
		},
		"in_a_set": {
			blocks: setOfBlocks(attributes{
				"uid": schema.StringAttribute{Computed: true}, "name": p.text(fold), "note": p.text(empty),
				"password": p.secret(semequal.NotReturned()),
			}),
			hcl:   "v {\nname = \"Hunter A\"\npassword = \"hunter\"\n}\n" + `v { name = "Hunter B" }`,
			quirk: answering(`"v":[{"uid":"2","name":"hunter b","note":""},{"uid":"1","name":"hunter a"}]`),
			want: map[string][]string{
				"v[*].name": {foldText}, "v[*].note": {emptyText}, "v[*].password": {"semequal.NotReturned()"},
			},
		},
		// The rules that are there already are not proposed again.
		"beside_rules": {
			blocks: map[string]schema.Block{"v": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{Attributes: attributes{
					"name": pasted(true).text(fold), "note": p.text(semequal.By(equiv.Trim())),
				}},
				Validators: []validator.List{semequal.Unordered()},
			}},
			hcl:   "v {\nname = \"B\"\nnote = \" hunter\"\n}\n" + `v { name = "A" }`,
			quirk: answering(`"v":[{"name":"a"},{"name":"b","note":"hunter"}]`),
			want:  map[string][]string{"v[*].note": {"semequal.By(equiv.Trim())"}},
		},
		"in_a_type": {
			attributes: attributes{"v": p.list(
				types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType}},
				semequal.At(path.MatchRelative().AtAnyListIndex().AtName("name"), fold),
			)},
			hcl: `v = [{ name = "Hunter" }]`, quirk: answering(`"v":[{"name":"hunter"}]`),
			want: only(`semequal.At(path.MatchRelative().AtAnyListIndex().AtName("name"), ` + foldText + ")"),
		},
		"recomputed": {
			attributes: attributes{"name": p.text(), "v": p.kept(computed.ChangesWith(path.MatchRoot("name")))},
			before:     `name = "hunter1"`, hcl: `name = "hunter2"`,
			quirk: func(d fakeapi.Document) { d["v"] = "/" + d["name"].(string) },
			want:  only(`computed.ChangesWith(path.MatchRoot("name"))`),
		},
		"moved": {
			blocks: map[string]schema.Block{"v": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: attributes{"name": p.text(), "uid": p.kept(computed.Stable())},
			}}},
			before: `v { name = "a" }` + "\n" + `v { name = "b" }`, hcl: `v { name = "b" }`,
			quirk: func(d fakeapi.Document) {
				for _, element := range d["v"].([]any) {
					element.(fakeapi.Document)["uid"] = "hunter-" + element.(fakeapi.Document)["name"].(string)
				}
			},
			want: map[string][]string{"v[*].uid": {"computed.Stable()"}},
		},
		"lagging": {
			attributes: attributes{"v": p.text()}, lags: true,
			before: `v = "hunter1"`, hcl: `v = "hunter2"`, want: only("computed.ReadAfterWrite(time.Minute)"),
		},
	}
}

func (p pasted) resources() (resources []resource.Resource) {
	for name, f := range p.faults() {
		if d := document(name, f.attributes, f.blocks); f.lags {
			patience := when[resource.ConfigValidator](p, computed.ReadAfterWrite(time.Minute))
			resources = append(resources, lagging{configured{d, patience}})
		} else {
			resources = append(resources, d)
		}
	}
	return resources
}

func document(kind string, own attributes, blocks map[string]schema.Block) provider.Document {
	all := attributes{"id": schema.StringAttribute{Required: true}}
	maps.Copy(all, own)
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: all, Blocks: blocks}}
}

// configured is a resource with ConfigValidators.
type configured struct {
	provider.Document
	validators []resource.ConfigValidator
}

func (c configured) ConfigValidators(context.Context) []resource.ConfigValidator { return c.validators }

// lagging makes an update, and answers with the object from before it.
type lagging struct{ configured }

func (l lagging) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, l.Kind, req.Plan.Raw, nil))
}
