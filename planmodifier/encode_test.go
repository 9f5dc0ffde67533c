package planmodifier_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

var str = types.StringValue

func strs(texts ...string) (values []attr.Value) {
	for _, text := range texts {
		values = append(values, str(text))
	}
	return values
}

func list(texts ...string) attr.Value { return types.ListValueMust(types.StringType, strs(texts...)) }
func set(texts ...string) attr.Value  { return types.SetValueMust(types.StringType, strs(texts...)) }

// number parses text as Terraform does.
func number(text string) attr.Value {
	value, _, _ := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	return types.NumberValue(value)
}

func plainDigest(encoding string) string {
	return fmt.Sprintf("v1:sha256:%x", sha256.Sum256([]byte(encoding)))
}

// These encodings are in users' state. None may ever change.
func TestGoldenEncoding(t *testing.T) {
	members := map[string]attr.Value{"b": str("x"), "aa": str("y"), "c": types.StringNull()}
	record := types.ObjectValueMust(map[string]attr.Type{"b": types.StringType, "aa": types.StringType, "c": types.StringType}, members)
	values := planmodifier.Values
	for _, tt := range []struct {
		source planmodifier.Source
		want   string
	}{
		{values(types.StringNull()), "~"},
		{values(types.ListNull(types.StringType)), "~"},
		{values(types.DynamicValue(types.BoolNull())), "~"},
		{values(str("")), "s0:"},
		{values(str("\u00e9")), "s2:\u00e9"},
		{values(str("e\u0301")), "s2:\u00e9"},
		{values(str("a"), str("b")), "s1:as1:b"},
		{values(str("1")), "s1:1"},
		{values(types.BoolValue(true), types.BoolValue(false)), "b4:trueb5:false"},
		{values(types.Int32Value(1), types.Int64Value(1), types.Float32Value(1), number("1.0")), "n1:1n1:1n1:1n1:1"},
		{values(types.Float64Value(0.1), number("0.1")), "n3:0.1n3:0.1"},
		{values(types.Float64Value(math.Copysign(0, -1)), number("-2.50")), "n1:0n4:-2.5"},
		{values(number("0.10000000000000000000001")), "n25:0.10000000000000000000001"},
		{values(number("9007199254740993")), "n16:9007199254740993"},
		{values(number("18446744073709551617")), "n20:18446744073709551617"},
		{values(types.Float64Value(1e23), number("1e23")), "n24:100000000000000000000000n24:100000000000000000000000"},
		{values(list()), "[]"},
		{values(list("b", "a")), "[s1:bs1:a]"},
		{values(types.TupleValueMust([]attr.Type{types.StringType, types.NumberType}, []attr.Value{str("a"), number("1")})), "[s1:an1:1]"},
		{values(set()), "<>"},
		{values(set("b", "a")), "<s1:as1:b>"},
		{values(types.MapValueMust(types.StringType, members)), "{s1:bs1:xs1:c~s2:aas1:y}"},
		{values(record), "{s1:bs1:xs2:aas1:y}"},
		{values(types.DynamicValue(record)), "{s1:bs1:xs1:c~s2:aas1:y}"},
		{values(set(" b", "a ")).By(equiv.Trim()), "<k1:ak1:b>"},
		{values(types.MapValueMust(types.StringType, map[string]attr.Value{" a": str(" b")})).By(equiv.Trim()), "{s2: ak1:b}"},
		{values(str("{not json")).By(equiv.JSON()), "s9:{not json"},
	} {
		assert.Equal(t, plainDigest(tt.want), digestOf(t, tt.source), tt.want)
	}
}

func TestRuleIgnoresSpellingOnly(t *testing.T) {
	of := func(text string) string { return digestOf(t, planmodifier.Values(str(text)).By(equiv.JSON())) }
	assert.Equal(t, of(`{"a":1,"b":2}`), of("{\r\n \"b\": 2, \"a\": 1.0 }\n"))
	assert.NotEqual(t, of(`{"a":1,"b":2}`), of(`{"a":2,"b":1}`))
	assert.NotEqual(t, of(`9007199254740992`), of(`9007199254740993`))
}

func TestDigestsAgreeExactlyWhenValuesDo(t *testing.T) {
	// The alphabet is the encoding's own, to provoke a collision.
	texts := rapid.SliceOfNDistinct(rapid.StringOfN(rapid.RuneFrom([]rune("s1:]>~")), 0, 5, -1), 0, 3, rapid.ID)
	rapid.Check(t, func(r *rapid.T) {
		a, b := texts.Draw(r, "a"), texts.Draw(r, "b")
		of := func(values ...attr.Value) string { return digestOf(t, planmodifier.Values(values...)) }
		require.Equal(r, slices.Equal(a, b), of(list(a...)) == of(list(b...)))
		require.Equal(r, slices.Equal(a, b), of(list(a...), list(b...)) == of(list(b...), list(a...)))
		require.Equal(r, of(set(a...)), of(set(rapid.Permutation(a).Draw(r, "shuffled")...)))
		require.Equal(r, set(a...).Equal(set(b...)), of(set(a...)) == of(set(b...)))
	})
}

func TestExpressionsSelect(t *testing.T) {
	rule := schema.NestedAttributeObject{Attributes: attributes{"port": optional, "note": optional}}
	others := attributes{
		"list":   schema.ListNestedAttribute{Optional: true, NestedObject: rule},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: rule},
		"map":    schema.MapNestedAttribute{Optional: true, NestedObject: rule},
		"absent": schema.SingleNestedAttribute{Optional: true, Attributes: rule.Attributes},
		"tags":   schema.SetAttribute{Optional: true, ElementType: types.StringType},
	}
	rules := []object{{"port": "b", "note": unknown}, {"port": "a"}}
	config := object{"list": rules, "set": rules, "map": object{"k": rules[0]}, "tags": []string{"x"}}
	for want, expression := range map[string]path.Expression{
		"[s1:bs1:a]":     path.MatchRoot("list").AtAnyListIndex().AtName("port"),
		"<s1:as1:b>":     path.MatchRoot("set").AtAnySetValue().AtName("port"),
		"{s1:ks1:b}":     path.MatchRoot("map").AtAnyMapKey().AtName("port"),
		"s1:b":           path.MatchRoot("map").AtMapKey("k").AtName("port"),
		"{s4:ports1:a}":  path.MatchRoot("list").AtListIndex(1),
		"s1:x":           path.MatchRoot("tags").AtSetValue(str("x")),
		"~ past the end": path.MatchRoot("list").AtListIndex(2).AtName("port"),
		"~ no parent":    path.MatchRoot("absent").AtName("port"),
		"~ not in set":   path.MatchRoot("tags").AtSetValue(str("y")),
	} {
		got, diags := planDigest(t, planmodifier.Digest(planmodifier.Attributes(expression)), others, change{config: config})
		require.Empty(t, diags)
		if want[0] == '~' {
			want = "~"
		}
		assert.Equal(t, plainDigest(want), got.ValueString(), expression)
	}
	got, _ := planDigest(t, planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("list"))), others, change{config: config})
	assert.True(t, got.IsUnknown(), "an unknown at any depth")
}

func TestNoBlocksIsNull(t *testing.T) {
	modifier := planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("rule")))
	s := schema.Schema{
		Attributes: attributes{"digest": computed(modifier)},
		Blocks:     map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{"a": optional}}}},
	}
	got, _ := planAt(t, modifier, s, path.Root("digest"), change{config: object{"rule": []object{}}})
	assert.Equal(t, plainDigest("~"), got.ValueString())
}

func BenchmarkDigestOfList(b *testing.B) {
	for _, size := range []int{1_000, 10_000} {
		texts := make([]string, size)
		for i := range texts {
			texts[i] = fmt.Sprint("element-", i)
		}
		source := planmodifier.Values(list(texts...))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				digestOf(b, source)
			}
		})
	}
}
