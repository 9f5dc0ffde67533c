package attributerules

import (
	"context"
	"fmt"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// float64Client reads each number as a Go client does.
type float64Client struct{ provider.Document }

func (r float64Client) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.Document.Read(ctx, req, resp)
	narrowed, err := tftypes.Transform(resp.State.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var number big.Float
		if v.IsNull() || !v.Type().Is(tftypes.Number) {
			return v, nil
		}
		err := v.As(&number)
		small, _ := number.Float64()
		return tftypes.NewValue(tftypes.Number, small), err
	})
	if !provider.Report(&resp.Diagnostics, err) {
		resp.State.Raw = narrowed
	}
}

var otherSpellings = serve("other spellings", func(k kit) provider.Fake {
	labels := k.mapOf(types.StringType, semequal.ServerAddsKeys("sys*"))
	labels.PlanModifiers = []planmodifier.Map{mapplanmodifier.RequiresReplace()}
	zone, fixed := k.text(fold), k.text()
	zone.PlanModifiers, fixed.PlanModifiers = replaces, replaces
	return managing(
		float64Client{document("bare", attributes{"n": k.number(), "any": k.dynamic(), "rev": fromAPI}, nil)},
		float64Client{document("declared", attributes{
			"n": k.number(), "rev": fromAPI, "folded": k.dynamic(fold), "emptied": k.dynamic(empty), "labels": labels,
			"threshold": k.text(semequal.DefaultsTo(types.StringValue("1"))), "project": k.text(),
			"network": k.text(semequal.Qualified("projects/{project}/networks/{}")), "zone": zone,
			"v": k.object(attributes{"name": fixed}), "vs": k.objectList(attributes{"name": fixed}),
		}, nil)},
	)
})

// untypedAPI holds JSON, which has no lists or maps, only tuples and objects.
func untypedAPI() *fakeapi.Server {
	api := newAPI()
	api.Respell("declared", func(d fakeapi.Document) {
		if d["folded"] != nil {
			merging(`{"folded":{"type":["tuple",["string","string"]],"value":["a","b"]},
				"emptied":{"type":["object",{"k":"string"}],"value":{"k":"v"}}}`)(d)
		}
	})
	return api
}

const typedValues = "folded = tolist([\"A\", \"b\"])\nemptied = tomap({k = \"v\"})"

func TestFractionsAndDynamicTypesConvergeAndRealEditsPlan(t *testing.T) {
	harness.Table(t)
	config := func(half, host, zone, v string) string {
		return block("bare", "n", "n = 0.1") + block("bare", "any", "any = {deep = [0.1]}") + block("declared", "n", "n = 0.1") +
			block("bare", "half", "n = "+half) + block("declared", "typed", typedValues) +
			block("declared", "link", `project = "p"`, `network = "https://`+host+`.example.com/v1/projects/p/networks/a"`) +
			block("declared", "object", "zone = "+zone, "v = "+v) + block("declared", "list", "zone = "+zone, "vs = ["+v+"]")
	}
	w := harness.New(t, otherSpellings.ruled, untypedAPI())
	w.Converge(config("0.5", "staging", `"eu"`, `{name = "a"}`))

	w.Use(otherSpellings.control)
	control := w.Plan().Actions
	for _, address := range []string{"fake_bare.n", "fake_bare.any", "fake_declared.typed"} {
		assert.Equal(t, "update", control[address], "the control: %s", address)
	}

	w.Use(otherSpellings.ruled)
	w.Write(tick(1) + config("0.50000000000000000001", "prod", `"EU"`, `(fake_tick.t.blank == "" ? {name = "b"} : null)`))
	assert.Equal(t, actions{
		"fake_tick.t": "create", "fake_bare.half": "update", "fake_declared.link": "update",
		"fake_declared.object": "replace", "fake_declared.list": "replace",
	}, w.Plan().ApplyElsewhere().Actions)
	assert.Contains(t, w.API.Document("declared", "link")["network"], "prod")
}

func TestImportOfWhatIsConfiguredCostsAtMostOneUpdate(t *testing.T) {
	harness.Table(t)
	config := block("declared", "same", `labels = {a = "1", sys1 = "2"}`, "threshold = 1") + block("declared", "typed", typedValues)
	w := harness.New(t, otherSpellings.ruled, untypedAPI())
	w.API.Drift("declared", "same", merging(`{"id":"same","labels":{"a":"1","sys1":"2"},"threshold":"1"}`))
	w.API.Drift("declared", "typed", merging(`{"id":"typed","folded":{"type":["tuple",["string","string"]],"value":["a","b"]},
		"emptied":{"type":["object",{"k":"string"}],"value":{"k":"v"}}}`))
	w.Write(config)
	w.Import("fake_declared.same", "same")
	w.Import("fake_declared.typed", "typed")
	w.API.TakeRequests()
	assert.Equal(t, actions{"fake_declared.same": "update", "fake_declared.typed": "update"}, w.Converge(config).Actions)
	require.NotContains(t, fmt.Sprint(w.API.TakeWrites()), "same", "a configured default is a quiet update")
}
