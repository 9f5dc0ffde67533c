package tristate_test

import (
	"flag"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

var (
	flagOnly   = map[string]schema.Attribute{"flag": tristate.Attribute(schema.BoolAttribute{})}
	flagObject = schema.NestedAttributeObject{Attributes: flagOnly}
	testSchema = schema.Schema{Attributes: map[string]schema.Attribute{
		"flag":   flagOnly["flag"],
		"plain":  schema.BoolAttribute{Optional: true},
		"serial": schema.Int64Attribute{Optional: true},
		"name":   schema.StringAttribute{Optional: true},
		"extra":  schema.DynamicAttribute{Optional: true},
		"single": schema.SingleNestedAttribute{Optional: true, Attributes: flagOnly},
		"list":   schema.ListNestedAttribute{Optional: true, NestedObject: flagObject},
		"named": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"flag": flagOnly["flag"], "name": schema.StringAttribute{Optional: true}},
		}},
		"map":    schema.MapNestedAttribute{Optional: true, NestedObject: flagObject},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: flagObject},
		"secret": schema.SetNestedAttribute{Optional: true, Sensitive: true, NestedObject: flagObject},
	}}
	nestedFlag = path.Root("single").AtName("flag")
)

func stateFrom(t *testing.T, text string) tfsdk.State {
	t.Helper()
	raw, err := tftypes.ValueFromJSONWithOpts([]byte(text), testSchema.Type().TerraformType(t.Context()),
		tftypes.ValueFromJSONOpts{})
	require.NoError(t, err)
	return tfsdk.State{Schema: testSchema, Raw: raw}
}

// nested returns a state that has b at nestedFlag.
func nested(t *testing.T, b tristate.Bool) tfsdk.State {
	data, err := b.MarshalJSON()
	require.NoError(t, err)
	return stateFrom(t, `{"single":{"flag":`+string(data)+`}}`)
}

// newResponse returns a response with empty private state, whose type cannot be named.
func newResponse() *resource.UpdateResponse {
	resp := &resource.UpdateResponse{}
	resp.Private = alloc(resp.Private)
	return resp
}

func alloc[T any](*T) *T { return new(T) }

type afterUpdate = func(resource.UpdateRequest, *resource.UpdateResponse) tristate.Learner

// instance carries private state from call to call, as Terraform does.
type instance struct {
	t    *testing.T
	resp *resource.UpdateResponse
}

func (i instance) create(plan tfsdk.State, at path.Path, got tristate.Bool) (tristate.Bool, diag.Diagnostics) {
	resp := &resource.CreateResponse{Private: i.resp.Private}
	b := tristate.AfterCreate(resource.CreateRequest{Plan: tfsdk.Plan(plan)}, resp).
		Bool(i.t.Context(), at, got.Pointer())
	return b, resp.Diagnostics
}

func (i instance) update(after afterUpdate, prior, plan tfsdk.State, got tristate.Bool) (b tristate.Bool, failed bool) {
	i.resp.Diagnostics = nil
	b = after(resource.UpdateRequest{State: prior, Plan: tfsdk.Plan(plan)},
		i.resp).Bool(i.t.Context(), nestedFlag, got.Pointer())
	return b, i.resp.Diagnostics.HasError()
}

func (i instance) read(prior tfsdk.State, got tristate.Bool) tristate.Bool {
	resp := &resource.ReadResponse{Private: i.resp.Private}
	b := tristate.AfterRead(resource.ReadRequest{State: prior}, resp).Bool(i.t.Context(), nestedFlag, got.Pointer())
	require.Empty(i.t, resp.Diagnostics)
	return b
}

// learned returns the answer that Read takes for unset, or unset if there is none.
func (i instance) learned() tristate.Bool {
	for _, b := range []tristate.Bool{on, off} {
		if i.read(nested(i.t, unset), b) == unset {
			return b
		}
	}
	return unset
}

func TestWhatAnUpdateThatLeavesTheFlagUnsetTeaches(t *testing.T) {
	put, trusted, patch := tristate.AfterPut, tristate.AfterTrustedPatch, tristate.AfterPatch
	noBlock := stateFrom(t, `{}`)
	for reason, c := range map[string]struct {
		after               afterUpdate
		prior               tfsdk.State
		before, got, taught tristate.Bool
		fails               bool
	}{
		"a PUT resets":                            {put, nested(t, on), unset, on, on, false},
		"a PUT shows a changed default":           {put, nested(t, on), off, on, on, false},
		"a null resets":                           {trusted, nested(t, on), unset, on, on, false},
		"a null was plainly ignored":              {trusted, nested(t, on), off, on, off, true},
		"a trusted patch left drift alone":        {trusted, nested(t, unset), off, on, off, false},
		"a trusted patch met an unexplained flag": {trusted, nested(t, unset), unset, on, unset, false},
		"a patch may have kept it":                {patch, nested(t, on), unset, on, unset, true},
		"a patch did keep it":                     {patch, nested(t, on), off, on, off, true},
		"a patch removed the default":             {patch, nested(t, on), on, on, on, false},
		"a patch visibly reset it":                {patch, nested(t, on), unset, off, off, false},
		"a patch made the block":                  {patch, noBlock, unset, on, on, false},
		"a block came back with a leftover":       {patch, noBlock, off, on, off, false},
		"the API stopped echoing":                 {patch, nested(t, off), on, unset, unset, false},
	} {
		i := instance{t, newResponse()}
		i.create(nested(t, unset), nestedFlag, c.before)
		require.Equal(t, c.before, i.learned(), reason)

		b, failed := i.update(c.after, c.prior, nested(t, unset), c.got)
		assert.Equal(t, c.fails, failed, reason)
		assert.Equal(t, map[bool]tristate.Bool{true: c.got, false: unset}[c.fails], b, reason)
		assert.Equal(t, c.taught, i.learned(), reason)
	}
}

func TestAPatchIsJudgedByTheElementsOwnPast(t *testing.T) {
	const a, aOn, aOff = `{"name":"a"}`, `{"name":"a","flag":true}`, `{"name":"a","flag":false}`
	const b, bOn, bOff = `{"name":"b"}`, `{"name":"b","flag":true}`, `{"name":"b","flag":false}`
	// The API answers true for the element at the index, whose flag is unset.
	for reason, c := range map[string]struct {
		prior, plan string
		index       int
		mayBeKept   bool
	}{
		"it moves up, and had true":       {aOff + "," + bOn, b, 0, true},
		"it moves up, and had false":      {aOn + "," + bOff, b, 0, false},
		"it moves up, and was unset":      {aOn + "," + b, b, 0, false},
		"it moves down, and had true":     {bOn, a + "," + b, 1, true},
		"it is new, in front":             {bOn, a + "," + bOn, 0, false},
		"it swaps places, and had true":   {aOff + "," + bOn, b + "," + aOff, 0, true},
		"it moves, renamed, and had true": {aOff + "," + bOn, `{"name":"c"},` + aOff, 0, true},
		"it stays, renamed, and was off":  {bOff + "," + aOn, `{"name":"c"},` + aOn, 0, false},
	} {
		resp := newResponse()
		got := tristate.AfterPatch(resource.UpdateRequest{
			State: stateFrom(t, `{"named":[`+c.prior+`]}`), Plan: tfsdk.Plan(stateFrom(t, `{"named":[`+c.plan+`]}`)),
		}, resp).Bool(t.Context(), path.Root("named").AtListIndex(c.index).AtName("flag"), ptr.To(true))
		assert.Equal(t, c.mayBeKept, resp.Diagnostics.HasError(), reason)
		assert.Equal(t, c.mayBeKept, got == on, reason)
	}
}

func TestASetValueIsNeitherLearnedNorHidden(t *testing.T) {
	i := instance{t, newResponse()}
	b, _ := i.create(nested(t, on), nestedFlag, on)
	assert.Equal(t, on, b)
	assert.Equal(t, unset, i.learned())

	i.create(nested(t, unset), nestedFlag, on)
	for _, got := range known {
		assert.Equal(t, got, i.read(nested(t, on), got))
		assert.Equal(t, got, i.read(nested(t, off), got))
	}
}

func TestPathsThatCannotBeLearnedAreReportedAndStillRead(t *testing.T) {
	for want, at := range map[string]path.Path{
		"set[*].flag, because it is inside a set":       path.Root("set").AtSetValue(types.StringNull()).AtName("flag"),
		"plain, because it is not a tristate attribute": path.Root("plain"),
		"flga, because it is not a tristate attribute":  path.Root("flga"),
	} {
		b, diags := instance{t, newResponse()}.create(stateFrom(t, `{}`), at, on)
		assert.Equal(t, on, b)
		require.Len(t, diags.Errors(), 1)
		assert.Contains(t, diags[0].Detail(), want)
	}
}

// Over any history of edits and drift, an empty plan means that the API does
// what the configuration asks, and an apply without error gives an empty plan.
func TestAnEmptyPlanNeverHidesADifference(t *testing.T) {
	apis := []struct {
		after afterUpdate
		keeps bool
	}{
		{tristate.AfterPut, false}, {tristate.AfterTrustedPatch, false},
		{tristate.AfterPatch, false}, {tristate.AfterPatch, true},
	}
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	rapid.Check(t, func(r *rapid.T) {
		pick := func(label string) tristate.Bool { return rapid.SampledFrom(known).Draw(r, label) }
		kind := rapid.IntRange(0, len(apis)-1).Draw(r, "api")
		apiDefault := tristate.FromPointer(ptr.To(rapid.Bool().Draw(r, "default")))
		effective := func(b tristate.Bool) tristate.Bool {
			return map[tristate.Bool]tristate.Bool{on: on, off: off, unset: apiDefault}[b]
		}
		i, remote, state := instance{t, newResponse()}, pick("remote"), unset
		if imported := rapid.Bool().Draw(r, "imported"); !imported {
			state, _ = i.create(nested(t, remote), nestedFlag, effective(remote))
		}
		for range 8 {
			if rapid.Bool().Draw(r, "drifts") {
				remote = pick("drift")
			}
			config := pick("config")
			if state = i.read(nested(t, state), effective(remote)); state != config {
				if config != unset || !apis[kind].keeps {
					remote = config
				}
				var failed bool
				if state, failed = i.update(apis[kind].after, nested(t, state), nested(t, config),
					effective(remote)); failed {
					require.GreaterOrEqual(r, kind, 2, "only AfterPatch may be in doubt")
					require.NotEqual(r, config, state)
					continue
				}
			}
			require.Equal(r, config, i.read(nested(t, state), effective(remote)))
			require.Equal(r, effective(config), effective(remote))
		}
	})
}
