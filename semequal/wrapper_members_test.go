package semequal_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var caselessType = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}

func TestCollectionFuncComesBeforeItsElements(t *testing.T) {
	var calls []string
	element := semequal.StringType{SemanticEqualityFunc: func(ctx context.Context, prior, proposed basetypes.StringValuable) (bool, diag.Diagnostics) {
		calls = append(calls, "element")
		return caselessType.SemanticEqualityFunc(ctx, prior, proposed)
	}}
	for _, c := range []struct {
		reason string
		answer bool
		want   string
		calls  []string
	}{
		{"equal keeps all of prior and asks no element", true, `["A","B"]`, []string{"list"}},
		{"not equal leaves each element to its own func", false, `["A","c"]`, []string{"list", "element", "element"}},
	} {
		calls = nil
		list := semequal.ListType{ElemType: element, SemanticEqualityFunc: func(context.Context, basetypes.ListValuable, basetypes.ListValuable) (bool, diag.Diagnostics) {
			calls = append(calls, "list")
			return c.answer, nil
		}}
		requireRefreshed(t, list, `["A","B"]`, `["a","c"]`, c.want)
		assert.Equal(t, c.calls, calls, c.reason)
	}
}

func TestWrapperContainersWithoutAFuncLeaveItToTheirMembers(t *testing.T) {
	requireRefreshed(t, semequal.ListType{ElemType: caselessType}, `["A","B"]`, `["a","c"]`, `["A","c"]`)
	requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["A","B"]`, `["a","c"]`, `["A","c"]`)
	requireRefreshed(t, semequal.MapType{ElemType: caselessType}, `{"x":"A","y":"B"}`, `{"x":"a","y":"c"}`, `{"x":"A","y":"c"}`)
	object := semequal.ObjectType{AttrTypes: map[string]attr.Type{"x": caselessType, "y": caselessType}}
	requireRefreshed(t, object, `{"x":"A","y":"B"}`, `{"x":"a","y":"c"}`, `{"x":"A","y":"c"}`)
}

func TestEqualNeverKeepsANestedUnknown(t *testing.T) {
	ctx := t.Context()
	list := semequal.ListType{ElemType: types.StringType, SemanticEqualityFunc: alwaysEqual[basetypes.ListValuable]}
	proposed := wrapperFromJSON(t, list, `["a"]`).(semequal.List)
	for member, want := range map[attr.Value]bool{types.StringUnknown(): false, types.StringNull(): true} {
		equal, _ := proposed.ListSemanticEquals(ctx, semequal.NewListValueMust(types.StringType, []attr.Value{member}))
		assert.Equal(t, want, equal, member)
	}

	dynamic := semequal.DynamicType{SemanticEqualityFunc: alwaysEqual[basetypes.DynamicValuable]}
	known := wrapperFromJSON(t, dynamic, `{"type":"string","value":"a"}`).(semequal.Dynamic)
	for _, underlying := range []attr.Value{
		types.StringNull(),
		types.StringUnknown(),
		types.TupleValueMust([]attr.Type{types.StringType}, []attr.Value{types.StringUnknown()}),
	} {
		equal, _ := known.DynamicSemanticEquals(ctx, semequal.NewDynamicValue(underlying))
		assert.False(t, equal, underlying)
	}
}

func TestSetWrapperPairsWholeElements(t *testing.T) {
	port := types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType, "val": caselessType}}
	set := semequal.SetType{ElemType: port}
	const wrote = `[{"name":"a","val":"tcp"},{"name":"b","val":"TCP"}]`

	t.Run("the framework's set swaps spellings on an echo", func(t *testing.T) {
		requireRefreshed(t, types.SetType{ElemType: port}, wrote, wrote, `[{"name":"a","val":"TCP"},{"name":"b","val":"tcp"}]`)
	})
	t.Run("an echo", func(t *testing.T) { requireRefreshed(t, set, wrote, wrote, wrote) })
	t.Run("respelled and reordered", func(t *testing.T) {
		requireRefreshed(t, set, wrote, `[{"name":"b","val":"Tcp"},{"name":"a","val":"Tcp"}]`, wrote)
	})
	t.Run("a real change stays", func(t *testing.T) {
		const changed = `[{"name":"a","val":"udp"},{"name":"b","val":"sctp"}]`
		requireRefreshed(t, set, wrote, changed, changed)
	})
	t.Run("an added spelling is an added element", func(t *testing.T) {
		requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["a"]`, `["a","A"]`, `["a","A"]`)
	})
	t.Run("one element cannot stand for two", func(t *testing.T) {
		requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["a","A"]`, `["b","a"]`, `["b","A"]`)
	})
}

func TestSetWrapperComparesThroughNestedContainers(t *testing.T) {
	set := semequal.SetType{ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{
		"list": types.ListType{ElemType: caselessType},
		"map":  types.MapType{ElemType: caselessType},
		"set":  types.SetType{ElemType: caselessType},
		"ours": semequal.SetType{ElemType: caselessType},
	}}}
	const wrote = `[{"list":["A","B"],"map":{"k":"C"},"set":["D","E"],"ours":["F","G"]}]`
	const got = `[{"list":["a","b"],"map":{"k":"c"},"set":["e","d"],"ours":["g","f"]}]`
	assert.True(t, setsSemanticallyEqual(t, set, wrote, got))
	for from, to := range map[string]string{
		`["a","b"]`: `["b","a"]`, `"k"`: `"K"`, `"c"`: `null`, `["e","d"]`: `["e"]`, `"f"`: `"h"`, `{"k":"c"}`: `null`,
	} {
		assert.False(t, setsSemanticallyEqual(t, set, wrote, strings.Replace(got, from, to, 1)), "%s became %s", from, to)
	}
}

func setsSemanticallyEqual(t *testing.T, typ semequal.SetType, prior, proposed string) bool {
	t.Helper()
	equal, diags := wrapperFromJSON(t, typ, proposed).(semequal.Set).SetSemanticEquals(t.Context(), wrapperFromJSON(t, typ, prior).(semequal.Set))
	require.Empty(t, diags)
	return equal
}

// The relation is one-way and overlapping, so taking the first fit goes wrong.
// Trying every pairing is the reference.
func TestSetPairingAgreesWithTryingEveryPairing(t *testing.T) {
	element := semequal.StringType{SemanticEqualityFunc: func(_ context.Context, prior, proposed basetypes.StringValuable) (bool, diag.Diagnostics) {
		return strings.HasPrefix(proposed.(semequal.String).ValueString(), prior.(semequal.String).ValueString()), nil
	}}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(n int, words ...string) ([]string, string) {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		text, err := json.Marshal(words[:n])
		require.NoError(t, err)
		return words[:n], string(text)
	}
	outcomes := map[bool]int{}
	for range 400 {
		n := 1 + random.IntN(5)
		wrote, prior := draw(n, "", "a", "b", "aa", "ab", "ba")
		got, proposed := draw(n, "a", "b", "aa", "ab", "ba", "aab", "abb", "c")
		want := somePairingExtends(wrote, got)
		outcomes[want]++
		require.Equal(t, want, setsSemanticallyEqual(t, semequal.SetType{ElemType: element}, prior, proposed), "%s %s", prior, proposed)

		// The framework's own pass may borrow spellings, but must not restore prior.
		if state, diags := stockRefresh(t, semequal.SetType{ElemType: element}, prior, proposed); len(diags) == 0 {
			require.Equal(t, want, state.Equal(rawFromJSON(t, types.SetType{ElemType: element}, prior)), "%s %s", prior, proposed)
		}
	}
	assert.Greater(t, min(outcomes[true], outcomes[false]), 50)
}

func somePairingExtends(wrote, got []string) bool {
	for i, candidate := range got {
		if strings.HasPrefix(candidate, wrote[0]) && somePairingExtends(wrote[1:], slices.Delete(slices.Clone(got), i, i+1)) {
			return true
		}
	}
	return len(got) == 0
}

func TestWithElementTypeKeepsTheFunc(t *testing.T) {
	list := semequal.ListType{SemanticEqualityFunc: alwaysEqual[basetypes.ListValuable]}
	requireRefreshed(t, list.WithElementType(types.BoolType), `[true]`, `[false]`, `[true]`)
	object := semequal.ObjectType{SemanticEqualityFunc: alwaysEqual[basetypes.ObjectValuable]}
	requireRefreshed(t, object.WithAttributeTypes(map[string]attr.Type{"k": types.BoolType}), `{"k":true}`, `{"k":false}`, `{"k":true}`)
	assert.False(t, list.WithElementType(types.BoolType).Equal(list.WithElementType(types.StringType)))
}

func TestMissingElemTypeNamesTheField(t *testing.T) {
	for _, typ := range []attr.Type{semequal.ListType{}, semequal.SetType{}, semequal.MapType{}} {
		_, err := typ.ValueFromTerraform(t.Context(), tftypes.Value{})
		assert.ErrorContains(t, err, "needs its own ElemType")
	}
}
