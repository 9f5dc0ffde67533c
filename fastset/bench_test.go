package fastset_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// BenchmarkSetScaling takes a declared set through a whole life at the protocol: validate,
// create, read, an empty plan, and a plan and an apply that change every other element.
// Five times the elements should take about five times the time and memory.
func BenchmarkSetScaling(b *testing.B) {
	declaring := func(a schema.StringAttribute, v validator.String) schema.StringAttribute {
		a.Validators = []validator.String{v}
		return a
	}
	modified := func(a schema.StringAttribute, m planmodifier.String) schema.StringAttribute {
		a.PlanModifiers = []planmodifier.String{m}
		return a
	}
	byFold, replacing := declaring(required, semequal.By(equiv.Fold())), stringplanmodifier.RequiresReplace()
	name := path.MatchRelative().AtParent().AtName("name")
	optional := schema.StringAttribute{Optional: true}
	for _, c := range []struct {
		name     string
		children attributes
		// respelled makes the API answer with "via" in capitals.
		respelled bool
	}{
		{"plain", nil, false},
		{"default", attributes{"other": orTCP}, false},
		{"all optional", attributes{"name": orTCP, "via": orTCP}, false},
		{"replacing", attributes{"name": modified(required, replacing)}, false},
		{"custom type", attributes{"via": anyLetter}, true},
		{"rule", attributes{"via": byFold}, true},
		{"rule and float", attributes{"via": byFold, "other": schema.Float64Attribute{Optional: true}}, true},
		{"rule and replacing", attributes{"via": modified(byFold, replacing)}, true},
		{"stable", attributes{"id": modified(declaring(fromAPI, computed.Stable()), replacing)}, false},
		{"changes with", attributes{"id": declaring(fromAPI, computed.ChangesWith(name))}, false},
		{"not returned", attributes{"via": declaring(required, semequal.NotReturned())}, false},
		{"server default", attributes{"other": declaring(optional, semequal.ServerDefault())}, false},
	} {
		children := attributes{"name": required, "via": required, "id": fromAPI}
		maps.Copy(children, c.children)
		for _, size := range []int{200, 1000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				d := ours(b, schema.Schema{Attributes: attributes{"s": setOf(children, true)}})
				d.live(b, size, c.respelled)
			})
		}
	}
}

func (d driver) live(b *testing.B, size int, respelled bool) {
	// build returns the set with a suffix on every other name, and with ids where hasID says so.
	build := func(suffix string, hasID func(int) bool) tftypes.Value {
		var elements []string
		for i := range size {
			name, id := fmt.Sprint("n", i, strings.Repeat(suffix, i%2)), "null"
			if hasID(i) {
				id = `"id-` + name + `"`
			}
			elements = append(elements, fmt.Sprintf(`{"name":%q,"via":"v%d","id":%s}`, name, i, id))
		}
		return d.set(strings.Join(elements, ","))
	}
	never, even := func(int) bool { return false }, func(i int) bool { return i%2 == 0 }
	answerTo := func(planned tftypes.Value) tftypes.Value {
		elements := slices.Clone(tfvalue.Elements(tfvalue.Child(planned, "s")))
		for i, e := range elements {
			e = tfvalue.With(e, "id", tftypes.NewValue(tftypes.String, "id-"+tfvalue.String(tfvalue.Child(e, "name"))))
			if via := tfvalue.String(tfvalue.Child(e, "via")); respelled {
				e = tfvalue.With(e, "via", tftypes.NewValue(tftypes.String, strings.ToUpper(via)))
			}
			elements[i] = e
		}
		slices.Reverse(elements)
		return tfvalue.With(planned, "s", tftypes.NewValue(tfvalue.Child(planned, "s").Type(), elements))
	}
	none, config := tfvalue.Null(d.typ), build("", never)
	edited, proposed := build("x", never), build("x", even)
	ok := func(a answer) tftypes.Value {
		require.Empty(b, a.Diags)
		return a.value
	}
	b.ReportAllocs()
	for b.Loop() {
		ok(d.validate(config))
		planned := ok(d.plan(config, none, config))
		state := ok(d.apply(config, none, planned, answerTo(planned)))
		state = ok(d.read(state, answerTo(state)))
		require.True(b, tfvalue.Equal(state, ok(d.plan(config, state, state))))
		planned = ok(d.plan(edited, state, proposed))
		ok(d.apply(edited, state, planned, answerTo(planned)))
	}
}

func BenchmarkValueFrom(b *testing.B) {
	names := make([]string, 1000)
	for i := range names {
		names[i] = fmt.Sprint("name", i)
	}
	b.Run("fastset", func(b *testing.B) {
		for b.Loop() {
			_, _ = fastset.ValueFrom(b.Context(), types.StringType, names)
		}
	})
	b.Run("framework", func(b *testing.B) {
		for b.Loop() {
			_, _ = types.SetValueFrom(b.Context(), types.StringType, names)
		}
	})
}
