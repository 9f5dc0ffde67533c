package siblings_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type role struct {
	ID       types.String `tfsdk:"id"`
	Parent   types.String `tfsdk:"parent"`
	Includes types.List   `tfsdk:"includes"`
	Peers    types.Map    `tfsdk:"peers"`
	Limits   types.Object `tfsdk:"limits"`
	Grants   types.Set    `tfsdk:"grants"`
}

var roleSchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"label": schema.StringAttribute{Optional: true, Computed: true},
	"roles": schema.MapNestedAttribute{
		Optional: true,
		NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"parent":   schema.StringAttribute{Optional: true},
			"includes": schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"peers":    schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"grants": schema.SetNestedAttribute{
				Optional: true,
				NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
					"to": schema.StringAttribute{Required: true},
				}},
			},
			"limits": schema.SingleNestedAttribute{
				Optional: true,
				Computed: true,
				Attributes: map[string]schema.Attribute{
					"max":  schema.StringAttribute{Optional: true},
					"used": schema.StringAttribute{Computed: true},
				},
			},
		}},
	},
}}

// values reads a resource from JSON, in which "?" is an unknown string and
// {"max": "??"} an unknown object.
func values(t *testing.T, text string) tfsdk.State {
	t.Helper()
	raw, err := tfprotov6.RawState{JSON: json.RawMessage(text)}.Unmarshal(roleSchema.Type().TerraformType(t.Context()))
	require.NoError(t, err)
	raw, err = tftypes.Transform(raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		inner, _ := v.ApplyTerraform5AttributePathStep(tftypes.AttributeName("max"))
		limit, _ := inner.(tftypes.Value)
		if tftypes.NewValue(tftypes.String, "?").Equal(v) || tftypes.NewValue(tftypes.String, "??").Equal(limit) {
			return tftypes.NewValue(v.Type(), tftypes.UnknownValue), nil
		}
		return v, nil
	})
	require.NoError(t, err)
	return tfsdk.State{Schema: roleSchema, Raw: raw}
}

func assertValues(t *testing.T, want string, got tftypes.Value) {
	t.Helper()
	assert.Equal(t, values(t, want).Raw.String(), got.String())
}

// roleAPI answers every call with one function.
type roleAPI func(ctx context.Context, key string, r role) (role, error)

func (f roleAPI) Create(ctx context.Context, key string, planned role, _ map[string]role) (role, error) {
	return f(ctx, key, planned)
}

func (f roleAPI) Update(ctx context.Context, key string, _, planned role, _ map[string]role) (role, error) {
	return f(ctx, key, planned)
}

func (f roleAPI) Delete(ctx context.Context, key string, prior role) error {
	_, err := f(ctx, key, prior)
	return err
}

func (f roleAPI) Read(ctx context.Context, key string, prior role, keyOf func(string) types.String) (role, error) {
	r, err := f(ctx, key, prior)
	r.Parent = keyOf(r.Parent.ValueString())
	return r, err
}

func roles(api roleAPI) siblings.Resource[role] {
	return siblings.Resource[role]{
		Attribute: "roles",
		Refs:      []string{"parent", "includes", "peers"},
		API:       func(context.Context, tfsdk.State) (siblings.API[role], diag.Diagnostics) { return api, nil },
	}
}

func validate(t *testing.T, r siblings.Resource[role], config string) diag.Diagnostics {
	var resp resource.ValidateConfigResponse
	r.ValidateConfig(t.Context(), resource.ValidateConfigRequest{Config: tfsdk.Config(values(t, config))}, &resp)
	return resp.Diagnostics
}

func create(t *testing.T, r siblings.Resource[role], config, plan string) resource.CreateResponse {
	resp := resource.CreateResponse{State: values(t, "null")}
	r.Create(t.Context(),
		resource.CreateRequest{Config: tfsdk.Config(values(t, config)), Plan: tfsdk.Plan(values(t, plan))}, &resp)
	return resp
}

func TestDiagnosticsPointAtTheReference(t *testing.T) {
	var paths []string
	for _, d := range validate(t, roles(nil), `{"roles": {
		"a": {"parent": "?", "includes": ["?", "b"]},
		"b": {"parent": "a"},
		"c": {"parent": "a", "peers": {"x": "nobody"}},
		"d": {"includes": [null]}
	}}`) {
		paths = append(paths, d.(diag.DiagnosticWithPath).Path().String()+" "+d.Summary())
	}
	assert.Equal(t, []string{
		`roles["d"].includes Empty reference`,
		`roles["c"].peers Reference to a missing key`,
		`roles["a"].includes Reference cycle`,
	}, paths)
}

func TestResourceIsCheckedAgainstTheSchema(t *testing.T) {
	type res = siblings.Resource[role]
	for want, sabotage := range map[string]func(*res){
		`Attribute "label" is not`: func(r *res) { r.Attribute = "label" },
		`ID "limits" is not`:       func(r *res) { r.ID = "limits" },
		`Name "name" is not`:       func(r *res) { r.Name = "name" },
		`"parnet" in Refs is not`:  func(r *res) { r.Refs = []string{"parnet"} },
		`"limits" in Refs is not`:  func(r *res) { r.Refs = []string{"limits"} },
		`"id" in Refs is Computed`: func(r *res) { r.Refs = []string{"id"} },
		`"kind" in Replace is not`: func(r *res) { r.Replace = []string{"kind"} },
	} {
		r := roles(nil)
		sabotage(&r)
		diags := validate(t, r, `{}`)
		require.Len(t, diags, 1, want)
		assert.Contains(t, diags[0].Detail(), want)
	}
}

func TestCreateSavesWhatExists(t *testing.T) {
	const config, plan = `{"roles": {"a": {}}}`, `{"label": "?", "roles": {"a": {"id": "?", "limits": {"max": "??"}}}}`
	id := types.StringValue("1")
	for name, tc := range map[string]struct {
		api           roleAPI
		state, detail string
	}{
		"nothing": {
			func(context.Context, string, role) (role, error) { return role{ID: id}, errInjected },
			`null`, "injected",
		},
		"a record with unknowns": {
			func(ctx context.Context, _ string, r role) (role, error) {
				r.ID = id
				siblings.Record(ctx, r)
				return role{}, errInjected
			},
			`{"roles": {"a": {"id": "1"}}}`, "injected",
		},
		"a record of only the id": {
			func(ctx context.Context, _ string, _ role) (role, error) {
				siblings.Record(ctx, role{ID: id})
				panic("later")
			},
			`{"roles": {"a": {"id": "1"}}}`, "panic",
		},
		"a result with no id": {
			func(_ context.Context, _ string, r role) (role, error) { return r, nil },
			`{"roles": {"a": {}}}`, `has no "id"`,
		},
		"a result that does not convert": {
			func(context.Context, string, role) (role, error) { return role{ID: id}, nil },
			`{"roles": {"a": {"id": "1"}}}`, "may lack its type",
		},
	} {
		t.Run(name, func(t *testing.T) {
			resp := create(t, roles(tc.api), config, plan)
			assertValues(t, tc.state, resp.State.Raw)
			require.Len(t, resp.Diagnostics, 1)
			assert.Contains(t, resp.Diagnostics[0].Detail(), tc.detail)
			assert.Equal(t, path.Root("roles").AtMapKey("a"), resp.Diagnostics[0].(diag.DiagnosticWithPath).Path())
		})
	}
}

func TestNullAndEmptyMapsStayApart(t *testing.T) {
	for _, text := range []string{`{}`, `{"roles": {}}`} {
		resp := create(t, roles(nil), text, text)
		require.Empty(t, resp.Diagnostics)
		assertValues(t, text, resp.State.Raw)
	}
}

func TestPanicWhileConnecting(t *testing.T) {
	r := roles(nil)
	r.API = func(context.Context, tfsdk.State) (siblings.API[role], diag.Diagnostics) { panic("secret") }
	resp := create(t, r, `{}`, `{}`)
	require.Len(t, resp.Diagnostics, 1)
	assert.Contains(t, resp.Diagnostics[0].Detail(), "panic (string) at resource_test.go")
}

// The spelling "(gone)" is saved in state.
func TestStateAfterAFailedUpdate(t *testing.T) {
	const planned = `{"label": "new", "roles": {"a": {"id": "?"},
		"b": {"id": "2", "parent": "a", "includes": ["c", "a"], "peers": {"x": "a"}}, "c": {"id": "3"}}}`
	const state = `{"label": "old", "roles": {
		"b": {"id": "2", "parent": "a", "includes": ["c", "a"], "peers": {"x": "a"}}, "c": {"id": "3"}}}`
	resp := update(t, roles(func(_ context.Context, key string, r role) (role, error) {
		r.ID = types.StringValue("1")
		return r, failing("b")(key)
	}), state, planned, planned)
	require.Len(t, resp.Diagnostics, 1)
	assertValues(t, `{"label": "old", "roles": {"a": {"id": "1"},
		"b": {"id": "2", "parent": "a (gone)", "includes": ["c", "a (gone)"], "peers": {"x": "a (gone)"}},
		"c": {"id": "3"}}}`, resp.State.Raw)
}

// The spelling "(unmanaged)" is saved in state.
func TestRead(t *testing.T) {
	const state = `{"roles": {"a": {"id": "1"}, "b": {"id": "2"}, "c": {"id": "3", "parent": "a"},
		"gone": {"id": "4"}}}`
	read := func(api roleAPI) resource.ReadResponse {
		resp := resource.ReadResponse{State: values(t, state)}
		roles(api).Read(t.Context(), resource.ReadRequest{State: resp.State}, &resp)
		return resp
	}

	resp := read(func(_ context.Context, key string, r role) (role, error) {
		if key == "gone" {
			return r, siblings.ErrNotFound
		}
		r.ID = types.StringNull()                                                // must not cost the node its id
		r.Parent = types.StringValue(map[string]string{"b": "1", "c": "a"}[key]) // "a" is an outsider's id
		return r, nil
	})
	require.Empty(t, resp.Diagnostics)
	assertValues(t,
		`{"roles": {"a": {"id": "1"}, "b": {"id": "2", "parent": "a"}, "c": {"id": "3", "parent": "a (unmanaged)"}}}`,
		resp.State.Raw)

	resp = read(func(_ context.Context, key string, r role) (role, error) {
		if key == "b" {
			panic("secret")
		}
		return r, siblings.ErrNotFound
	})
	require.Len(t, resp.Diagnostics, 1)
	assertValues(t, state, resp.State.Raw)
}

func TestReadTakesTheErrorOfFindAsGone(t *testing.T) {
	const state = `{"roles": {"a": {"id": "1"}}}`
	for want, candidates := range map[string][]int{`{"roles": {}}`: nil, state: {1, 2}} {
		resp := resource.ReadResponse{State: values(t, state)}
		roles(func(_ context.Context, _ string, r role) (role, error) {
			_, err := semequal.Find(candidates, func(int) bool { return true })
			return r, fmt.Errorf("listing: %w", err)
		}).Read(t.Context(), resource.ReadRequest{State: resp.State}, &resp)
		assertValues(t, want, resp.State.Raw)
		assert.Equal(t, candidates != nil, resp.Diagnostics.HasError(), "an ambiguous item is not gone")
	}
}

func TestReadKnowsAnIDInDecomposedUnicode(t *testing.T) {
	const state = `{"roles": {"a": {"id": "\u00e9"}, "b": {"id": "2", "parent": "a"}}}`
	resp := resource.ReadResponse{State: values(t, state)}
	roles(func(_ context.Context, key string, r role) (role, error) {
		r.Parent = types.StringValue(map[string]string{"b": "e\u0301"}[key])
		return r, nil
	}).Read(t.Context(), resource.ReadRequest{State: resp.State}, &resp)
	assertValues(t, state, resp.State.Raw)
}

func TestMarkOfAnOutsiderAvoidsEveryKey(t *testing.T) {
	resp := resource.ReadResponse{
		State: values(t, `{"roles": {"9 (unmanaged)": {"id": "1"}, "b": {"id": "2", "parent": "9"}}}`),
	}
	roles(func(_ context.Context, _ string, r role) (role, error) { return r, nil }).
		Read(t.Context(), resource.ReadRequest{State: resp.State}, &resp)
	assertValues(t,
		`{"roles": {"9 (unmanaged)": {"id": "1"}, "b": {"id": "2", "parent": "9 (unmanaged) (unmanaged)"}}}`,
		resp.State.Raw)
}
