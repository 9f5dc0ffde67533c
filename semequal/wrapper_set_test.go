package semequal_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestSetWrapperPairsWholeElements(t *testing.T) {
	port := types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType, "val": caselessType}}
	set := semequal.SetType{ElemType: port}
	const wrote = `[{"name":"a","val":"tcp"},{"name":"b","val":"TCP"}]`

	t.Run("the framework's set swaps spellings on an echo", func(t *testing.T) {
		requireRefreshed(t, types.SetType{ElemType: port}, wrote, wrote,
			`[{"name":"a","val":"TCP"},{"name":"b","val":"tcp"}]`)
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
	t.Run("even where the framework merges it into another", func(t *testing.T) {
		requireRefreshed(t, types.SetType{ElemType: caselessType}, `["a","b"]`, `["a","A","B"]`, `["a","a","b"]`)
		requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["a","b"]`, `["a","A","B"]`, `["a","A","B"]`)
	})
	t.Run("one element cannot stand for two", func(t *testing.T) {
		requireRefreshed(t, semequal.SetType{ElemType: caselessType}, `["a","A"]`, `["b","a"]`, `["b","A"]`)
	})
}

func TestUnknownSetElementsAreNotDuplicates(t *testing.T) {
	unknowns := types.SetValueMust(caselessType, []attr.Value{semequal.NewStringUnknown(), semequal.NewStringUnknown()})
	typ := wrapperFromJSON(t, semequal.SetType{ElemType: caselessType}, `["a","b"]`).Type(t.Context())
	rebuilt, diags := typ.(semequal.SetType).ValueFromSet(t.Context(), unknowns)
	assert.Empty(t, diags)
	assert.Equal(t, "[<unknown>,<unknown>]", rebuilt.String())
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
		assert.False(t, setsSemanticallyEqual(t, set, wrote, strings.Replace(got, from, to, 1)), "%s became %s", from,
			to)
	}
}

func setsSemanticallyEqual(t *testing.T, typ semequal.SetType, prior, proposed string) bool {
	t.Helper()
	equal, diags := wrapperFromJSON(t, typ, proposed).(semequal.Set).SetSemanticEquals(t.Context(),
		wrapperFromJSON(t, typ, prior).(semequal.Set))
	require.Empty(t, diags)
	return equal
}

// The relation is one-way and overlapping, so taking the first fit goes wrong.
// Trying every pairing is the reference.
func TestSetPairingAgreesWithTryingEveryPairing(t *testing.T) {
	element := semequal.StringType{
		SemanticEqualityFunc: func(
			_ context.Context, prior, proposed basetypes.StringValuable,
		) (bool, diag.Diagnostics) {
			return strings.HasPrefix(proposed.(semequal.String).ValueString(),
				prior.(semequal.String).ValueString()), nil
		},
	}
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
		require.Equal(t, want, setsSemanticallyEqual(t, semequal.SetType{ElemType: element}, prior, proposed), "%s %s",
			prior, proposed)

		// The framework's own pass may borrow spellings, but must neither merge
		// elements nor restore prior.
		state, diags := stockRefresh(t, semequal.SetType{ElemType: element}, prior, proposed)
		require.Empty(t, diags)
		refreshed, err := semequal.SetType{ElemType: element}.ValueFromTerraform(t.Context(), state)
		require.NoError(t, err)
		require.Empty(t, validateWrapper(t, refreshed), "elements were merged: %s %s", prior, proposed)
		require.Equal(t, want, state.Equal(rawFromJSON(t, types.SetType{ElemType: element}, prior)), "%s %s", prior,
			proposed)
	}
	assert.Greater(t, min(outcomes[true], outcomes[false]), 50)
}

func somePairingExtends(wrote, got []string) bool {
	for i, candidate := range got {
		if strings.HasPrefix(candidate, wrote[0]) &&
			somePairingExtends(wrote[1:], slices.Delete(slices.Clone(got), i, i+1)) {
			return true
		}
	}
	return len(got) == 0
}

func BenchmarkSetWrapperRefresh(b *testing.B) {
	const size = 300
	var wrote, got []string
	for i := range size {
		wrote, got = append(wrote, fmt.Sprintf(`"Host%d"`, i)), append(got, fmt.Sprintf(`"host%d"`, size-1-i))
	}
	list := func(elements ...string) string { return "[" + strings.Join(elements, ",") + "]" }
	for change, remote := range map[string]string{
		"respelled": list(got...), "drifted": list(append(got[1:], `"other"`)...),
	} {
		for name, typ := range map[string]attr.Type{
			"types.SetType":    types.SetType{ElemType: caselessType},
			"semequal.SetType": semequal.SetType{ElemType: caselessType},
		} {
			b.Run(change+"/"+name, func(b *testing.B) {
				for b.Loop() {
					stockRefresh(b, typ, list(wrote...), remote)
				}
			})
		}
	}
}
