package explain

import (
	"cmp"
	"context"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func compiled(s schema.Schema) *schematree.Node {
	root := schematree.Compile(s.Attributes, s.Blocks, s.Type)
	root.ResolveTypes(context.Background())
	return root
}

var member = map[string]schema.Attribute{
	"id":   schema.StringAttribute{Computed: true},
	"name": schema.StringAttribute{Optional: true},
	"note": schema.StringAttribute{Optional: true},
}

var everything = compiled(schema.Schema{
	Attributes: map[string]schema.Attribute{
		"etag":   schema.StringAttribute{Computed: true},
		"link":   schema.StringAttribute{Computed: true},
		"text":   schema.StringAttribute{Optional: true},
		"number": schema.Float64Attribute{Optional: true},
		"wide":   schema.NumberAttribute{Optional: true},
		"any":    schema.DynamicAttribute{Optional: true},
		"typed": schema.ListAttribute{
			Optional: true, ElementType: semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())},
		},
		"flag":    schema.BoolAttribute{Optional: true},
		"list":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"set":     schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"map":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"members": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}},
		"steps":   schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}},
		"single":  schema.SingleNestedAttribute{Optional: true, Attributes: member},
		"pairs": schema.ListAttribute{
			Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"key": types.StringType}},
		},
	},
	Blocks: map[string]schema.Block{
		"block": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: member}},
	},
})

// object reads the attributes of a JSON object, in which "?" is unknown. No text is no object.
func object(t testing.TB, root *schematree.Node, attributes string) tftypes.Value {
	t.Helper()
	if attributes == "" {
		return tftypes.Value{}
	}
	v, err := tftypes.ValueFromJSON([]byte("{"+attributes+"}"), root.Raw) //nolint:staticcheck // It has no successor.
	if err != nil {
		t.Fatal(err)
	}
	return opened(v)
}

func opened(v tftypes.Value) tftypes.Value {
	if tfvalue.String(v) == "?" {
		return tfvalue.Unknown(v.Type())
	}
	v, _ = tfvalue.Rewrite(v, func(_ tfvalue.Slot, part tftypes.Value) (tftypes.Value, bool) { return opened(part), true })
	return v
}

// summary has "attribute: declarations" for each finding.
func summary(findings []Finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, f.Node.String()+": "+cmp.Or(strings.Join(f.Declarations, ", "), "none"))
	}
	return lines
}

func adds(typ string) string {
	return "semequal.ServerAddsElements(func(e types." + typ + ") bool { return <is added> })"
}

func TestExplain(t *testing.T) {
	const fold = "semequal.By(equiv.Fold())"
	for name, c := range map[string]struct{ prior, config, planned, got, want string }{
		"the same":      {planned: `"text":"a"`, got: `"text":"a"`},
		"an unknown":    {planned: `"etag":"?"`, got: `"etag":"1"`},
		"no blocks":     {planned: `"block":[]`, got: `"block":null`},
		"a set's order": {planned: `"set":["a","b"]`, got: `"set":["b","a"]`},
		"a set's order, with unknown ids": {
			planned: `"members":[{"id":"?","name":"a"},{"id":"?","name":"b"}]`,
			got:     `"members":[{"id":"2","name":"b"},{"id":"1","name":"a"}]`,
		},
		"case":          {planned: `"text":"Ab"`, got: `"text":"ab"`, want: "text: " + fold},
		"other text":    {planned: `"text":"Ab"`, got: `"text":"ac"`, want: "text: none"},
		"case in a set": {planned: `"set":["A","B"]`, got: `"set":["b","a"]`, want: "set: " + fold},
		"another set":   {planned: `"set":["A","B"]`, got: `"set":["c","a"]`, want: "set: none"},
		"case and space": {
			planned: `"text":"Ab\n"`, got: `"text":"ab"`, want: "text: semequal.By(equiv.Chain(equiv.TrimEnd(), equiv.Fold()))",
		},
		"case in a set of objects": {
			planned: `"members":[{"id":"?","name":"A"},{"id":"?","name":"B"}]`,
			got:     `"members":[{"id":"2","name":"b"},{"id":"1","name":"a","note":""}]`,
			want:    "members[*].name: " + fold + "; members[*].note: semequal.EmptyIsNull()",
		},
		"values swapped in a set of objects": {
			planned: `"members":[{"name":"a","note":"x"},{"name":"b","note":"y"}]`,
			got:     `"members":[{"name":"a","note":"y"},{"name":"b","note":"x"}]`, want: "members: none",
		},
		"inside a type": {
			planned: `"pairs":[{"key":"A"}]`, got: `"pairs":[{"key":"a"}]`,
			want: `pairs: semequal.At(path.MatchRelative().AtAnyListIndex().AtName("key"), ` + fold + ")",
		},
		"empty":       {planned: `"list":[]`, got: `"list":null`, want: "list: semequal.EmptyIsNull()"},
		"empty block": {planned: `"block":[]`, got: `"block":[{}]`, want: "block: semequal.EmptyIsNull()"},
		"a default": {
			planned: `"flag":null`, got: `"flag":false`, want: "flag: semequal.DefaultsTo(types.BoolValue(<default>))",
		},
		"another bool": {planned: `"flag":true`, got: `"flag":false`, want: "flag: none"},
		"not returned": {planned: `"text":"a"`, got: `"text":null`, want: "text: semequal.NotReturned()"},
		"order":        {planned: `"list":["b","a"]`, got: `"list":["a","b"]`, want: "list: semequal.Unordered()"},
		"order and case": {
			planned: `"list":["B","A"]`, got: `"list":["a","b"]`, want: "list: semequal.Unordered(), " + fold,
		},
		"an element lost": {planned: `"list":["b","a"]`, got: `"list":["a"]`, want: "list: none"},
		"keys":            {planned: `"map":{"K":"v"}`, got: `"map":{"k":"v"}`, want: "map: semequal.KeysBy(equiv.Fold())"},
		"another key":     {planned: `"map":{"K":"v"}`, got: `"map":{"l":"v"}`, want: "map: none"},
		"keys added": {
			planned: `"map":{"k":"v"}`, got: `"map":{"k":"v","l":"w"}`, want: `map: semequal.ServerAddsKeys("<key pattern>")`,
		},
		"float32": {
			planned: `"number":0.1`, got: `"number":0.10000000149011612`, want: "number: semequal.Float32Precision()",
		},
		"float64": {
			planned: `"wide":0.333333333333333333333333333333`, got: `"wide":0.3333333333333333`, want: "wide: semequal.Float64Precision()",
		},
		"a hash": {
			planned: `"text":"abc"`, got: `"text":"900150983cd24fb0d6963f7d28e17f72"`, want: "text: semequal.By(equiv.Hashed(md5.New))",
		},
		"another's hash": {planned: `"text":"abd"`, got: `"text":"900150983cd24fb0d6963f7d28e17f72"`, want: "text: none"},
		"elements added": {planned: `"list":["A","b"]`, got: `"list":["x","a","","b"]`, want: "list: " + adds("String") + ", " + fold},
		"elements added and moved": {
			planned: `"list":["b","a"]`, got: `"list":["a","b","c"]`, want: "list: semequal.Unordered(), " + adds("String"),
		},
		"objects added": {
			planned: `"members":[{"id":"?","name":"a"}]`, got: `"members":[{"id":"1","name":"stock"},{"id":"2","name":"a"}]`,
			want: "members: " + adds("Object"),
		},
		"elements added, and one lost": {planned: `"set":["a"]`, got: `"set":["b","c"]`, want: "set: none"},
		"a removal that is not made": {
			prior: `"set":["a","b"]`, planned: `"set":["a"]`, got: `"set":["a","b"]`, want: "set: computed.ReadAfterWrite(time.Minute)",
		},
		"a block that was not written": {planned: `"block":[]`, got: `"block":[{"name":"a"}]`, want: "block: semequal.OnlyConfigured()"},
		"unset parts of a type": {
			planned: `"pairs":[{},{}]`, got: `"pairs":[{"key":"a"},{"key":"b"}]`,
			want: `pairs: semequal.At(path.MatchRelative().AtAnyListIndex().AtName("key"), semequal.OnlyConfigured())`,
		},
		"keys of a dynamic value": {
			planned: `"any":{"type":["object",{"a":"bool"}],"value":{"a":true}}`,
			got:     `"any":{"type":["object",{"a":"bool","b":"bool"}],"value":{"a":true,"b":true}}`, want: "any: semequal.OnlyConfigured()",
		},
		"other keys of a dynamic value": {
			planned: `"any":{"type":["object",{"c":"bool"}],"value":{"c":true}}`,
			got:     `"any":{"type":["object",{"a":"bool","b":"bool"}],"value":{"a":true,"b":true}}`, want: "any: none",
		},
		"a null entry":      {planned: `"map":{"k":"v","l":null}`, got: `"map":{"k":"v"}`, want: "map: semequal.EmptyIsNull()"},
		"only null entries": {planned: `"map":{"l":null}`, got: `"map":null`, want: "map: semequal.EmptyIsNull()"},
		"a name in the region": {
			planned: `"text":"eu","steps":[{"name":"a"}]`, got: `"text":"eu","steps":[{"name":"eu/a"}]`,
			want: `steps[*].name: semequal.Qualified("{/text}/{}")`,
		},
		"a name elsewhere": {
			planned: `"text":"eu","steps":[{"name":"a"}]`, got: `"text":"eu","steps":[{"name":"us/a"}]`,
			want: "steps[*].name: semequal.By(equiv.ResourceName())",
		},
		"moved past its custom type": {
			planned: `"typed":["B","A"]`, got: `"typed":["a","b"]`, want: "typed: semequal.Unordered(), semequal.ByType()",
		},
		"another number": {planned: `"number":0.1`, got: `"number":0.2`, want: "number: none"},
		"a computed value that changes": {
			prior: `"text":"a","link":"x"`, config: `"text":"b"`, planned: `"text":"b","link":"x"`, got: `"text":"b","link":"y"`,
			want: `link: computed.ChangesWith(path.MatchRoot("text"))`,
		},
		"a computed value that holds one of two edits": {
			prior: `"text":"old","flag":true,"link":"/old"`, config: `"text":"new"`, planned: `"text":"new","link":"/old"`,
			got: `"text":"new","link":"/new"`, want: `link: computed.ChangesWith(path.MatchRoot("text"))`,
		},
		"an old answer beside a new one": {
			prior: `"single":{"name":"a","note":"x"}`, planned: `"single":{"name":"b","note":"y"}`, got: `"single":{"name":"a","note":"y"}`,
			want: "single.name: computed.ReadAfterWrite(time.Minute)",
		},
		"an id from the neighbour, and a new one": {
			prior: `"steps":[{"id":"1","name":"a"}]`, config: `"steps":[{"name":"z"},{"name":"a"}]`,
			planned: `"steps":[{"id":"1","name":"z"},{"name":"a"}]`, got: `"steps":[{"id":"2","name":"z"},{"id":"1","name":"a"}]`,
			want: "steps[*].id: computed.Stable()",
		},
		"a computed value that was null": {prior: `"text":"a"`, planned: `"text":"b"`, got: `"text":"b","link":"x"`, want: "link: none"},
		"a computed value in a list that is not returned": {
			prior: `"steps":[{"id":"1","name":"a"},{"id":"2","name":"b"}]`, config: `"steps":[{"name":"a"},{"name":"b"}]`,
			planned: `"steps":[{"id":"1","name":"a"},{"id":"2","name":"b"}]`, got: `"steps":[{"name":"a"},{"name":"b"}]`,
			want: `steps: semequal.IdentifiedBy("name"); steps[*].id: semequal.NotReturned()`,
		},
		"the same in another order": {
			prior: `"steps":[{"id":"1","name":"b"},{"id":"2","name":"a"}]`, config: `"steps":[{"name":"b"},{"name":"a"}]`,
			planned: `"steps":[{"id":"1","name":"b"},{"id":"2","name":"a"}]`, got: `"steps":[{"name":"a"},{"name":"b"}]`,
			want: `steps: semequal.Unordered("name"); steps[*].id: semequal.NotReturned()`,
		},
		"an object that says nothing": {planned: `"single":{"note":"none"}`, got: `"single":null`, want: "single: semequal.DefaultsTo(<default>)"},
		"elements added to none":      {planned: `"set":[]`, got: `"set":["stock"]`, want: "set: " + adds("String")},
		"a default for an empty string": {
			planned: `"text":""`, got: `"text":"main"`, want: "text: semequal.EmptyIsNull(), semequal.DefaultsTo(types.StringValue(<default>))",
		},
		"a default that is left out": {
			planned: `"text":"default"`, got: `"text":null`, want: "text: semequal.DefaultsTo(types.StringValue(<default>))",
		},
		"an id for an unset value": {
			planned: `"text":null`, got: `"text":"123e4567-e89b-12d3-a456-426614174000"`, want: "text: semequal.ServerDefault()",
		},
		"a dynamic value that is not returned": {
			planned: `"any":{"type":"string","value":"a"}`, got: `"any":null`, want: "any: semequal.NotReturned()",
		},
		"a whole number as a float64": {
			planned: `"wide":9007199254740993`, got: `"wide":9007199254740992`, want: "wide: semequal.Float64Precision()",
		},
		"another whole number": {planned: `"wide":16777217`, got: `"wide":16777216`, want: "wide: none"},
		"decimals cut":         {planned: `"number":0.129`, got: `"number":0.12`, want: "number: semequal.Tolerance(<the largest error>)"},
		"an id from the neighbour": {
			prior: `"steps":[{"id":"1","name":"a"},{"id":"2","name":"b"}]`, config: `"steps":[{"name":"b"}]`,
			planned: `"steps":[{"id":"1","name":"b"}]`, got: `"steps":[{"id":"2","name":"b"}]`,
			want: "steps[*].id: computed.Stable()",
		},
		"the answer from before the update": {
			prior: `"text":"a"`, planned: `"text":"b"`, got: `"text":"a"`, want: "text: computed.ReadAfterWrite(time.Minute)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			write := Write{
				Prior: object(t, everything, c.prior), Config: object(t, everything, cmp.Or(c.config, c.planned)),
				Planned: object(t, everything, c.planned), Result: object(t, everything, c.got),
			}
			if got := strings.Join(summary(Explain(everything, write)), "; "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if accepted := Accepted(everything, write.Planned, write.Result); accepted != (c.want == "") {
				t.Errorf("accepted is %t", accepted)
			}
		})
	}
}

func TestOneDeclarationCoversSeveralWrites(t *testing.T) {
	var writes []Write
	for _, wrote := range []string{`"text":"Ab"`, `"text":" ab"`} {
		planned := object(t, everything, wrote)
		writes = append(writes, Write{Config: planned, Planned: planned, Result: object(t, everything, `"text":"ab"`)})
	}
	want := []string{"text: semequal.By(equiv.Chain(equiv.Trim(), equiv.Fold()))"}
	if diff := gocmp.Diff(want, summary(Explain(everything, writes...))); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func TestDuplicatesInANestedSetAreAccepted(t *testing.T) {
	sets := schema.SetAttribute{Optional: true, ElementType: types.SetType{ElemType: types.StringType}}
	root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"v": sets}})
	for got, want := range map[string]bool{
		`"v":[["c"],["a","b","a"]]`: true, `"v":[["c","c"],["c"],["a","b"]]`: true, `"v":[["c"],["a","a"]]`: false,
	} {
		if Accepted(root, object(t, root, `"v":[["a","b"],["c"]]`), object(t, root, got)) != want {
			t.Errorf("%s: want %t", got, want)
		}
	}
}

func TestReorderedElementsThatLookAlikeAreAccepted(t *testing.T) {
	lists := schema.SetAttribute{Optional: true, ElementType: types.ListType{ElemType: types.StringType}}
	root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"v": lists}})
	for got, want := range map[string]bool{
		`"v":[["b","a"],["a","b"],[],null]`: true, `"v":[["b","a"],["a","b"],[]]`: false, `"v":[["a","b"],[],null]`: false,
	} {
		if Accepted(root, object(t, root, `"v":[null,[],["a","b"],["b","a"]]`), object(t, root, got)) != want {
			t.Errorf("%s: want %t", got, want)
		}
	}
}
