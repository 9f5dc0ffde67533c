package attributerules

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// entry is one use of the rules, on an attribute or block named "v".
type entry struct {
	attribute schema.Attribute
	block     schema.Block
	// wrote is HCL, to which the API answers with the JSON in got.
	wrote, got string
	// respelled means the same as wrote. It and an import plan nothing, unless
	// respelling or importing names an action.
	respelled, respelling, importing string
	// edited and drifted are near misses of wrote and of got.
	edited, drifted string
	// learns says that the rule needs a write, which a data source never makes.
	learns bool
}

const update = "update"

func sameWords(_ context.Context, prior, proposed types.String) (bool, diag.Diagnostics) {
	return slices.Equal(strings.Fields(prior.ValueString()), strings.Fields(proposed.ValueString())), nil
}

func withoutSignature(_ context.Context, req semequal.Request[types.String]) (types.String, diag.Diagnostics) {
	return types.StringValue(strings.TrimSuffix(req.Proposed.ValueString(), " (managed)")), nil
}

func scalarEntries(k kit) map[string]entry {
	off, auto := semequal.DefaultsTo(types.BoolValue(false)), semequal.DefaultsTo(types.StringValue("auto"))
	return map[string]entry{
		"by":     {attribute: k.fixed(fold), wrote: `"Tcp"`, got: `"TCP"`, respelled: `"tcp"`, edited: `"udp"`, drifted: `"UDP"`},
		"json":   {attribute: k.text(semequal.By(equiv.JSON())), wrote: `"{ \"a\": 1 }"`, got: `"{\"a\":1.0}"`, respelled: `jsonencode({a = 1})`, edited: `jsonencode({a = "1"})`, drifted: `"{\"a\":2}"`},
		"prefix": {attribute: k.text(semequal.By(equiv.VersionPrefix())), wrote: `"1.2"`, got: `"1.2.3"`, respelled: `"v1.2"`, importing: written, edited: `"1.2.5"`, drifted: `"1.20.3"`},
		"mask":   {attribute: k.text(semequal.By(equiv.Masked())), wrote: `"old-99"`, got: `"****99"`, importing: written, edited: `"new-99"`, drifted: `"****77"`},
		"null":   {attribute: k.fixed(empty), wrote: `null`, got: `""`, respelled: `""`, respelling: quiet, edited: `" "`, drifted: `" "`},
		"empty":  {attribute: k.fixed(empty), wrote: `""`, got: `null`, respelled: `null`, respelling: quiet, importing: quiet, edited: `" "`, drifted: `" "`},
		"off":    {attribute: k.flag(off), wrote: `null`, got: `false`, respelled: `false`, respelling: quiet, edited: `true`, drifted: `true`},
		"auto":   {attribute: k.text(fold, auto), wrote: `null`, got: `"AUTO"`, edited: `"manual"`, drifted: `"MANUAL"`},
		"required": {
			attribute: schema.BoolAttribute{Required: true, Validators: on[validator.Bool](k, off)},
			wrote:     `false`, got: `null`, edited: `true`, drifted: `true`,
		},
		"learned":   {attribute: k.number(semequal.ServerDefault()), learns: true, wrote: `null`, got: `30`, importing: written, edited: `31`, drifted: `31`},
		"float32":   {attribute: k.number(semequal.Float32Precision()), wrote: `0.1`, got: `0.10000000149011612`, respelled: `0.100000001`, edited: `0.1000001`, drifted: `0.1000001`},
		"tolerance": {attribute: k.number(semequal.Tolerance(0.01)), wrote: `0.995`, got: `1`, respelled: `0.999`, edited: `0.98`, drifted: `1.01`},
		"func":      {attribute: k.text(semequal.EqualWhen(sameWords)), wrote: `"a  b"`, got: `"a b"`, respelled: `" a b"`, edited: `"ab"`, drifted: `"b a"`},
		"reconcile": {attribute: k.text(semequal.Reconcile(withoutSignature)), wrote: `"a"`, got: `"a (managed)"`, edited: `"a (managed)"`, drifted: `"b (managed)"`},
		"dynamic": {
			attribute: k.dynamic(fold), wrote: `{ k = ["a", 1] }`, respelled: `{ k = ["A", 1] }`, respelling: quiet, importing: quiet, edited: `{ k = ["a", "1"] }`,
			got:     `{"type":["object",{"k":["tuple",["string","number"]]}],"value":{"k":["A",1]}}`,
			drifted: `{"type":["object",{"k":["tuple",["string","number"]]}],"value":{"k":["A",2]}}`,
		},
		"dynamic_null": {attribute: k.dynamic(empty), wrote: `[]`, got: `null`, importing: quiet, edited: `false`, drifted: `{"type":"number","value":0}`},
	}
}

func collectionEntries(k kit) map[string]entry {
	texts, keysBy, whole := types.StringType, semequal.KeysBy(equiv.Fold()), semequal.Unordered()
	inner, each := types.ObjectType{AttrTypes: map[string]attr.Type{"arn": texts, "note": texts}}, path.MatchRelative().AtAnyListIndex()
	return map[string]entry{
		"list":      {attribute: k.listOf(texts, fold), wrote: `["a", "b"]`, got: `["A","B"]`, respelled: `["A", "b"]`, respelling: quiet, importing: quiet, edited: `["b", "a"]`, drifted: `["B","A"]`},
		"no_list":   {attribute: k.listOf(texts, empty), wrote: `null`, got: `[]`, respelled: `[]`, respelling: quiet, edited: `[""]`, drifted: `[""]`},
		"set":       {attribute: k.setOf(texts, fold), wrote: `["a", "B"]`, got: `["b","A"]`, respelled: `["A", "b"]`, respelling: quiet, importing: quiet, edited: `["a", "A", "B"]`, drifted: `["b","A","B"]`},
		"unordered": {attribute: k.listOf(texts, whole), wrote: `["b", "a", "b"]`, got: `["a","b","b"]`, respelled: `["b", "b", "a"]`, respelling: quiet, importing: quiet, edited: `["b", "a", "a"]`, drifted: `["a","a","b"]`},
		"keys":      {attribute: k.mapOf(texts, keysBy), wrote: `{ ab = "x" }`, got: `{"AB":"x"}`, respelled: `{ Ab = "x" }`, respelling: quiet, importing: quiet, edited: `{ ab = "X" }`, drifted: `{"AB":"X"}`},
		"added":     {attribute: k.mapOf(texts, semequal.ServerAddsKeys("sys*")), wrote: `{ a = "1", b = "2" }`, got: `{"a":"1","b":"2","sys.id":"7"}`, importing: written, edited: `{ a = "1" }`, drifted: `{"a":"1","b":"2","c":"3"}`},
		"at": {
			attribute: k.listOf(inner, semequal.At(each.AtName("arn"), fold), semequal.At(each.AtName("note"), empty)),
			wrote:     `[{ arn = "a", note = null }]`, got: `[{"arn":"A","note":""}]`, respelled: `[{ arn = "A", note = "" }]`, respelling: quiet, importing: quiet,
			edited: `[{ arn = "a", note = "n" }]`, drifted: `[{"arn":"B","note":""}]`,
		},
	}
}

func nestedEntries(k kit) map[string]entry {
	rule := attributes{"name": k.fixed(fold), "note": k.text(empty), "uid": stableID}
	pair := func(value schema.Attribute) attributes {
		return attributes{"name": k.text(), "val": value, "uid": fromAPI}
	}
	custom := schema.StringAttribute{Optional: true, CustomType: foldType}
	const (
		rules, respelled = `[{ name = "b" }, { name = "a" }]`, `[{ name = "A" }, { name = "b" }]`
		answer, drifted  = `[{"name":"A","note":"","uid":"1"},{"name":"B","note":"","uid":"2"}]`, `[{"name":"A","note":"n","uid":"1"},{"name":"B","uid":"2"}]`
		edited           = `[{ name = "b", note = "n" }, { name = "a" }]`

		pairs, swapped = `[{ name = "a", val = "tcp" }, { name = "b", val = "TCP" }]`, `[{"name":"a","val":"TCP","uid":"1"},{"name":"b","val":"tcp","uid":"2"}]`
		echoed         = `[{"name":"a","val":"tcp","uid":"1"},{"name":"b","val":"TCP","uid":"2"}]`
		otherPairs     = `[{ name = "a", val = "udp" }, { name = "b", val = "TCP" }]`
		driftedPairs   = `[{"name":"a","val":"tcp","uid":"1"},{"name":"b","val":"udp","uid":"2"}]`
	)
	return map[string]entry{
		"object":      {attribute: k.object(rule), wrote: `{ name = "a" }`, got: `{"name":"A","note":"","uid":"1"}`, respelled: `{ name = "A" }`, edited: `{ name = "b" }`, drifted: `{"name":"A","note":"n","uid":"1"}`},
		"object_list": {attribute: k.objectList(rule, byName), wrote: rules, got: answer, respelled: respelled, respelling: quiet, importing: quiet, edited: edited, drifted: drifted},
		"object_set":  {attribute: k.objectSet(rule), wrote: rules, got: answer, respelled: respelled, respelling: quiet, importing: quiet, edited: edited, drifted: drifted},
		"object_map": {
			attribute: k.objectMap(rule), wrote: `{ k = { name = "a" } }`, got: `{"k":{"name":"A","note":"","uid":"1"}}`,
			respelled: `{ k = { name = "A" } }`, edited: `{ K = { name = "a" } }`, drifted: `{"K":{"name":"A","uid":"1"}}`,
		},
		"nulls_out_of_line": {
			attribute: k.objectList(pair(k.text()), byName), wrote: `[{ name = "b", val = "x" }, { name = "a" }]`, got: `[{"name":"a","uid":"1"},{"name":"b","val":"x","uid":"2"}]`,
			respelled: `[{ name = "a" }, { name = "b", val = "x" }]`, respelling: quiet, importing: quiet,
			edited: `[{ name = "b" }, { name = "a", val = "x" }]`, drifted: `[{"name":"a","val":"x","uid":"1"},{"name":"b","uid":"2"}]`,
		},
		"plain_pairs": {attribute: k.objectSet(pair(k.text(fold))), wrote: pairs, got: swapped, respelled: strings.ToLower(pairs), respelling: quiet, importing: quiet, edited: otherPairs, drifted: driftedPairs},
		// The control fails although the API echoes the plan.
		"custom_pairs": {attribute: k.objectSet(pair(custom), semequal.Unordered()), wrote: pairs, got: echoed, edited: otherPairs, drifted: driftedPairs},
		"inner_set": {
			attribute: k.objectSet(attributes{"tags": k.setOf(types.StringType, fold)}), wrote: `[{ tags = ["a", "b"] }]`, got: `[{"tags":["A","B"]}]`,
			respelled: `[{ tags = ["B", "a"] }]`, respelling: quiet, importing: quiet, edited: `[{ tags = ["a", "A", "b"] }]`, drifted: `[{"tags":["a","A","B"]}]`,
		},
		"blocks": {
			block: k.blockList(attributes{"name": k.text(fold), "uid": fromAPI}, blocks{
				"w": k.blockSet(attributes{"on": k.flag(semequal.DefaultsTo(types.BoolValue(true)))}, blocks{"x": k.blockOne(attributes{"s": k.fixed(fold)}, nil)}),
			}, byName),
			wrote: nestedBlocks("b", "p") + nestedBlocks("a", "q"), respelled: nestedBlocks("A", "Q") + nestedBlocks("b", "P"), respelling: quiet, importing: quiet, edited: nestedBlocks("b", "q") + nestedBlocks("a", "p"),
			got:     `[{"name":"A","uid":"1","w":[{"on":true,"x":{"s":"Q"}}]},{"name":"B","uid":"2","w":[{"on":true,"x":{"s":"P"}}]}]`,
			drifted: `[{"name":"A","uid":"1","w":[{"on":false,"x":{"s":"Q"}}]},{"name":"B","uid":"2","w":[{"on":true,"x":{"s":"P"}}]}]`,
		},
	}
}

func nestedBlocks(name, s string) string {
	return "v {\nname = \"" + name + "\"\nw {\nx { s = \"" + s + "\" }\n}\n}\n"
}
