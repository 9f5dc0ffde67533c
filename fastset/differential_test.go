package fastset_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

var seeds = flag.Uint64("seeds", 60, "how many random schemas the differential test tries")

// Each seed gives a random schema and a history of edits. Both servers get every request.
//
// The stock server is asked in a way that avoids its own faults, which stockfaults_test.go shows:
// it gets the configuration in the proposal's order, and with the defaults inside sets written out.
func TestServesAsTheStockServerDoes(t *testing.T) {
	counts := map[string]int{}
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newHistory(t, seed, counts)
			for step := range 8 {
				h.step(step)
			}
			h.validate(user{Rand: h.random, careless: true}.write(h.root))
		})
	}
	t.Log(counts)
	for _, event := range []string{"empty plan", "update", "replacement", "unknown", "invalid", "default", "respelled"} {
		assert.Positive(t, counts[event], "no history had this: %s", event)
	}
}

type history struct {
	*testing.T
	design        designer
	ours, stock   driver
	ourSpy, spied spy
	root          *node
	random        *rand.Rand
	api           api
	config, state tftypes.Value
	counts        map[string]int
}

func newHistory(t *testing.T, seed uint64, counts map[string]int) *history {
	h := &history{T: t, ourSpy: spy{}, spied: spy{}, random: rand.New(rand.NewPCG(seed, 1)), counts: counts}
	design := func(s spy, declaring bool) schema.Schema {
		h.design = designer{rand.New(rand.NewPCG(seed, 0)), s, declaring, seed%2 == 1, seed%3 == 1}
		return h.design.schema()
	}
	declared, plain := design(h.ourSpy, true), design(h.spied, false)
	h.root = schematree.Of(t.Context(), declared)
	h.ours, h.stock = ours(t, declared), stock(t, plain)
	h.config, h.state = user{Rand: h.random}.write(h.root), tfvalue.Null(h.root.Raw)
	return h
}

// show prints a value without its types, and only if the test fails.
func (h *history) show(v tftypes.Value) fmt.Stringer { return shown{h, v} }

type shown struct {
	*history
	value tftypes.Value
}

func (s shown) String() string {
	value, _ := s.root.Type.ValueFromTerraform(s.Context(), s.value)
	return fmt.Sprint(value)
}

func (h *history) count(event string, happened bool) {
	if happened {
		h.counts[event]++
	}
}

// sameCalls requires that validators and modifiers were shown the same on both servers.
func (h *history) sameCalls(compare bool) {
	if compare {
		only := func(a, b spy) []string {
			return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(line string) bool { return b[line] })
		}
		require.Equal(h, only(h.spied, h.ourSpy), only(h.ourSpy, h.spied), "calls that only one server made")
		h.counts["call"] += len(h.spied)
	}
	clear(h.ourSpy)
	clear(h.spied)
}

func (h *history) step(step int) {
	config := h.config
	if step%3 != 1 {
		config = user{Rand: h.random, unknowns: step%3 == 2}.revise(h.root, config)
	}
	if !h.validate(config) {
		h.config = user{Rand: h.random}.write(h.root)
		return
	}
	planned, ok := h.plan(config)
	if h.count("unknown", ok && !config.IsFullyKnown()); ok && config.IsFullyKnown() {
		h.config = config
		h.apply(planned)
	}
}

func (h *history) validate(config tftypes.Value) (valid bool) {
	want := h.stock.validate(config)
	require.Equal(h, want, h.ours.validate(config), "validation")
	h.sameCalls(true)
	invalid := slices.ContainsFunc(want.Diags, func(d string) bool { return !strings.Contains(d, "Deprecated") })
	h.count("invalid", invalid)
	return !invalid
}

func (h *history) plan(config tftypes.Value) (planned tftypes.Value, ok bool) {
	given := suggestion{config, suggest(h.root, config, h.state)}
	spelled := given.writtenOut(h.Context(), h.root, false)
	if hasDuplicates(spelled.config) || hasDuplicates(spelled.proposed) {
		return planned, false
	}
	defaulted := tfvalue.Key(spelled.config) != tfvalue.Key(config) || !tfvalue.Equal(spelled.proposed, given.proposed)
	inOrder := func(v tftypes.Value) tftypes.Value { return ordered(h.root, v, spelled.proposed) }
	want := h.stock.plan(inOrder(spelled.config), h.state, inOrder(spelled.proposed))
	got := h.ours.plan(ordered(h.root, config, config), h.state, inOrder(given.proposed))
	if require.Equal(h, want.Diags, got.Diags); len(got.Diags) > 0 { // Terraform looks no further.
		h.sameCalls(false)
		return planned, false
	}
	require.Equal(h, want.comparable(), got.comparable(), "plan of %s\nover %s\nwant %s\ngot  %s",
		h.show(config), h.show(h.state), h.show(want.value), h.show(got.value))
	h.sameCalls(!h.design.defaults && !ambiguous(h.root, given))
	h.count("default", h.design.defaults && defaulted)
	h.count("empty plan", tfvalue.Equal(got.value, h.state))
	h.count("update", !tfvalue.Equal(got.value, h.state) && !h.state.IsNull())
	h.count("replacement", len(got.Replace) > 0 && !h.state.IsNull())
	return got.value, !hasDuplicates(got.value)
}

// apply holds a write and a read to the truth, which the test knows, and to the stock server where that can be right.
func (h *history) apply(planned tftypes.Value) {
	truth := h.api.fill(h.root, planned)
	if hasDuplicates(truth) { // UseStateForUnknown has given an element its neighbour's value.
		return
	}
	answered := shouted(h.root, truth)
	h.count("respelled", h.design.customTypes && !tfvalue.Equal(answered, truth))
	for name, call := range map[string]func(driver) answer{
		"apply": func(d driver) answer { return d.apply(h.config, h.state, planned, answered) },
		"read":  func(d driver) answer { return d.read(truth, answered) },
	} {
		got := call(h.ours)
		require.True(h, tfvalue.Equal(truth, got.value), "%s after %s\nwant %s\ngot  %s",
			name, h.show(planned), h.show(truth), h.show(got.value))
		require.Empty(h, got.Diags, "%s after %s\ngot %s", name, h.show(planned), h.show(got.value))
		if want := call(h.stock); !h.design.customTypes {
			require.Equal(h, want.comparable(), got.comparable(), name)
		}
		require.Equal(h, tfvalue.Key(h.stock.thing.saw.Raw), tfvalue.Key(h.ours.thing.saw.Raw), name)
	}
	h.state = ordered(h.root, truth, truth)
}
