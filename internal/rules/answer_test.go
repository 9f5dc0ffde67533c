package rules_test

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func samePorts(_ context.Context, prior, proposed types.List) (bool, diag.Diagnostics) {
	expand := func(list types.List) map[int]bool {
		ports := map[int]bool{}
		for _, element := range list.Elements() {
			from, to, _ := strings.Cut(element.(types.String).ValueString(), "-")
			first, _ := strconv.Atoi(from)
			last, _ := strconv.Atoi(to)
			for port := first; port <= max(first, last); port++ {
				ports[port] = true
			}
		}
		return ports
	}
	return maps.Equal(expand(prior), expand(proposed)), nil
}

var foldType = semequal.StringType{SemanticEqualityFunc: semequal.Func(equiv.Fold())}

// Each case has an answer that means what was written, and a near miss.
func TestAnswerThatMeansTheSameKeepsWhatWasWritten(t *testing.T) {
	pair := attributes{"name": text(), "value": text(fold)}
	inner := types.ObjectType{AttrTypes: map[string]attr.Type{"arn": types.StringType, "on": types.BoolType}}
	each := path.MatchRelative().AtAnyListIndex()
	for name, c := range map[string]struct {
		attribute        schema.Attribute
		wrote, got, miss string
	}{
		"string":                             {text(fold), `"Tcp"`, `"TCP"`, `"UDP"`},
		"one-way string":                     {text(prefix), `"1.2"`, `"1.2.3"`, `"1.20"`},
		"list of lists":                      {listOf(types.ListType{ElemType: types.StringType}, fold), `[["a","b"]]`, `[["A","B"]]`, `[["B","A"]]`},
		"set of strings":                     {setOf(types.StringType, fold), `["a","B"]`, `["b","A"]`, `["b","C"]`},
		"map values":                         {mapOf(types.StringType, fold), `{"k":"a"}`, `{"k":"A"}`, `{"K":"A"}`},
		"dynamic":                            {dynamic(fold), `{"type":["object",{"k":["tuple",["string"]]}],"value":{"k":["a"]}}`, `{"type":["object",{"k":["tuple",["string"]]}],"value":{"k":["A"]}}`, `{"type":["object",{"k":["list","string"]}],"value":{"k":["B"]}}`},
		"dynamic null":                       {dynamic(semequal.EmptyIsNull()), `null`, `{"type":"string","value":""}`, `{"type":"bool","value":false}`},
		"blank is null":                      {text(semequal.By(equiv.Trim()), semequal.EmptyIsNull()), `" "`, `null`, `"x"`},
		"default":                            {text(fold, semequal.DefaultsTo(types.StringValue("auto"))), `null`, `"AUTO"`, `"manual"`},
		"two kinds of unset":                 {text(semequal.EmptyIsNull(), semequal.DefaultsTo(types.StringValue("auto"))), `""`, `null`, `"manual"`},
		"empty answered with the default":    {text(semequal.EmptyIsNull(), semequal.DefaultsTo(types.StringValue("auto"))), `""`, `"auto"`, `"Auto"`},
		"no mask for null":                   {text(semequal.By(equiv.AcceptOnly(equiv.New(func(string) (string, error) { return "", nil }))), semequal.EmptyIsNull()), `null`, `""`, `"****"`},
		"empty parts":                        {object(attributes{"a": text(semequal.EmptyIsNull()), "b": text()}, semequal.EmptyIsNull()), `null`, `{"a":""}`, `{"a":"","b":""}`},
		"server's keys":                      {mapOf(types.StringType, semequal.ServerAddsKeys("sys.*")), `{"a":"1"}`, `{"a":"1","sys.id":"7"}`, `{"a":"1","system":"7"}`},
		"server's keys alone":                {mapOf(types.StringType, semequal.ServerAddsKeys()), `null`, `{"id":"7"}`, `{}`},
		"a server's key that the user wrote": {mapOf(types.StringType, semequal.ServerAddsKeys()), `{"a":"1"}`, `{"a":"1","b":"2"}`, `{"b":"2"}`},
		"too large for float32":              {number(semequal.Float32Precision()), `1e39`, `1e39`, `2e39`},
		"mis-paired set":                     {objectSet(pair), `[{"name":"a","value":"tcp"},{"name":"b","value":"TCP"}]`, `[{"name":"b","value":"tcp"},{"name":"a","value":"TCP"}]`, `[{"name":"b","value":"udp"},{"name":"a","value":"TCP"}]`},
		"repeated keys":                      {objectList(pair, semequal.Unordered("name")), `[{"name":"a","value":"x"},{"name":"a","value":"y"}]`, `[{"name":"a","value":"Y"},{"name":"a","value":"X"}]`, `[{"name":"a","value":"Y"},{"name":"a","value":"Y"}]`},
		"greedy choice":                      {listOf(types.StringType, prefix, semequal.Unordered()), `["1","1.2"]`, `["1.2.3","1.3"]`, `["1.4","1.3"]`},
		"custom elements":                    {listOf(foldType, semequal.Unordered()), `["a","b"]`, `["B","A"]`, `["B","C"]`},
		"stock float32":                      {listOf(types.Float32Type, semequal.Unordered()), `[0.1,0.5]`, `[0.5,0.10000000149011612]`, `[0.5,0.25]`},
		"nested map":                         {objectMap(pair, semequal.KeysBy(equiv.Fold())), `{"k":{"value":"a"}}`, `{"K":{"value":"A"}}`, `{"K":{"name":"a"}}`},
		"inside a type": {
			listOf(inner, semequal.At(each.AtName("arn"), fold), semequal.At(each.AtName("on"), semequal.DefaultsTo(types.BoolValue(false)))),
			`[{"arn":"a"}]`, `[{"arn":"A","on":false}]`, `[{"arn":"A","on":true}]`,
		},

		// Faults that users have reported in public. The values are model-written and model-labelled.
		"list-order-strings":        {listOf(types.StringType, semequal.Unordered()), `["write","read","admin"]`, `["admin","read","write"]`, `["admin","read","read"]`},
		"list-order-objects":        {objectList(pair, semequal.Unordered("name")), `[{"name":"b","value":"1"},{"name":"a","value":"2"}]`, `[{"name":"a","value":"2"},{"name":"b","value":"1"}]`, `[{"name":"a","value":"1"},{"name":"b","value":"2"}]`},
		"list-port-ranges-merged":   {listOf(types.StringType, semequal.EqualWhen(samePorts)), `["8080","8081","8082"]`, `["8080-8082"]`, `["8080-8083"]`},
		"number-float32":            {number(semequal.Float32Precision()), `0.002`, `0.0020000000949949026`, `0.0020000003278255463`},
		"number-float64-noise":      {number(semequal.Tolerance(1e-9)), `0.9950000000000001`, `0.995`, `0.99501`},
		"empty-list-to-null":        {listOf(types.StringType, semequal.EmptyIsNull()), `[]`, `null`, `[""]`},
		"loose-empty-hides-removal": {objectList(attributes{"id": text()}, semequal.EmptyIsNull()), `[]`, `null`, `[{"id":"hook1"}]`},
		"null-to-empty-string":      {objectList(attributes{"s": text(semequal.EmptyIsNull())}), `[{}]`, `[{"s":""}]`, `[{"s":" "}]`},
		"null-to-empty-map":         {mapOf(types.StringType, semequal.EmptyIsNull()), `null`, `{}`, `{"A":""}`},
		"null-to-object-of-nulls":   {objectSet(attributes{"to": object(attributes{"host": text(), "code": number()}, semequal.EmptyIsNull())}), `[{}]`, `[{"to":{}}]`, `[{"to":{"code":301}}]`},
		"bool-false-to-null":        {flag(semequal.DefaultsTo(types.BoolValue(false))), `false`, `null`, `true`},
		"bool-null-to-false":        {flag(semequal.DefaultsTo(types.BoolValue(false))), `null`, `false`, `true`},
		"map-key-case":              {mapOf(types.StringType, semequal.KeysBy(equiv.Fold())), `{"x-mode":"a"}`, `{"X-Mode":"a"}`, `{"X-Mode":"A"}`},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			wrote, got, miss := d.v(c.wrote), d.v(c.got), d.v(c.miss)
			assert.Empty(t, d.validate(wrote))
			d.same(wrote, d.apply(d.none(), wrote, got), "after Create")
			d.same(wrote, d.apply(miss, wrote, got), "after Update")
			d.same(wrote, d.read(wrote, got), "after Read")
			assert.Empty(t, d.diags)
			assert.False(t, wrote.Equal(d.read(wrote, miss)), "the near miss is drift")
			planned, _ := d.plan(miss, wrote)
			assert.False(t, miss.Equal(planned), "the near miss is an edit")
		})
	}
}

func TestDriftShowsBesideWhatIsKept(t *testing.T) {
	rule := attributes{"name": text(fold), "value": text(fold), "id": id}
	for name, c := range map[string]struct {
		attribute        schema.Attribute
		wrote, got, want string
	}{
		"extras come last": {listOf(types.StringType, fold, semequal.Unordered()), `["c","b","a"]`, `["0","A","C"]`, `["c","a","0"]`},
		"a key holds its place": {
			objectList(rule, semequal.Unordered("name")),
			`[{"name":"b","value":"x"},{"name":"a","value":"y"}]`, `[{"name":"A","value":"Y"},{"name":"B","value":"Z"}]`, `[{"name":"b","value":"Z"},{"name":"a","value":"y"}]`,
		},
		"a computed attribute is no identity": {
			objectList(rule, semequal.Unordered()),
			`[{"name":"b","id":"1"},{"name":"a","id":"2"}]`, `[{"name":"A","id":"3"},{"name":"B","id":"4"}]`, `[{"name":"b","id":"4"},{"name":"a","id":"3"}]`,
		},
		"a second spelling in a set": {setOf(types.StringType, fold), `["A"]`, `["a","A"]`, `["a","A"]`},
		"elements that would collapse": {
			objectSet(rule, semequal.Unordered("name")),
			`[{"name":"A","value":"1"}]`, `[{"name":"a","value":"2"},{"name":"A","value":"2"}]`, `[{"name":"a","value":"2"},{"name":"A","value":"2"}]`,
		},
		"a second spelling of a key": {mapOf(types.StringType, semequal.KeysBy(equiv.Fold())), `{"a":"1"}`, `{"a":"1","A":"2"}`, `{"a":"1","A":"2"}`},
		"rules run below a null":     {objectList(attributes{"a": text(semequal.EmptyIsNull()), "b": text()}), `null`, `[{"a":"","b":""}]`, `[{"b":""}]`},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			d.same(d.v(c.want), d.read(d.v(c.wrote), d.v(c.got)), "after Read")
		})
	}
}

func TestUnknownPartsTakeTheAnswer(t *testing.T) {
	settable := schema.StringAttribute{Optional: true, Computed: true}
	for name, c := range map[string]struct {
		attribute          schema.Attribute
		planned, got, want string
	}{
		"the key is unknown": {
			objectList(attributes{"id": id, "name": text(fold)}, semequal.Unordered("id")),
			`[{"id":"?","name":"b"},{"id":"?","name":"a"}]`, `[{"id":"1","name":"A"},{"id":"2","name":"B"}]`, `[{"id":"2","name":"b"},{"id":"1","name":"a"}]`,
		},
		"the first that fits is the wrong one": {
			objectList(attributes{"a": settable, "b": settable}, semequal.Unordered()),
			`[{"a":"1","b":"?"},{"a":"?","b":"2"}]`, `[{"a":"1","b":"2"},{"a":"1","b":"3"}]`, `[{"a":"1","b":"3"},{"a":"1","b":"2"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := driveOne(t, c.attribute)
			d.same(d.v(c.want), d.apply(d.none(), d.v(c.planned), d.v(c.got)), "after Create")
		})
	}
}

func TestFailedApply(t *testing.T) {
	d := drive(t, schema.Schema{Attributes: attributes{"note": text(semequal.EmptyIsNull()), "version": text(prefix), "name": text(fold)}})
	d.thing.fail = true
	d.same(d.object(`{"name":"a"}`), d.apply(d.none(), d.object(`{"name":"a"}`), d.object(`{"name":"A","note":""}`)), "the rules run on a failed Create")

	prior := d.object(`{"name":"a","version":"1.2.3","note":"x"}`)
	state := d.apply(prior, d.object(`{"name":"b","version":"1.2"}`), d.object(`{"name":"B","version":"1.2.3","note":""}`))
	d.same(d.object(`{"name":"b","version":"1.2.3"}`), state, "a value that the answer merely accepts may not have been written")
}

func TestAPIThatCollapsesElementsIsExplained(t *testing.T) {
	d := driveOne(t, setOf(types.StringType, fold))
	d.apply(d.none(), d.v(`["a","A"]`), d.v(`["a"]`))
	assert.Contains(t, d.messages(), "WARNING Elements Mean the Same: Two elements of v differ only in spelling")
	d.apply(d.none(), d.v(`["a","b"]`), d.v(`["a"]`))
	assert.Empty(t, d.diags)
}

func TestMatchingGivesUpPastItsBudget(t *testing.T) {
	var wrote, got []string
	for i := range 1500 {
		wrote, got = append(wrote, fmt.Sprintf(`"a%d"`, i)), append(got, fmt.Sprintf(`"b%d"`, i))
	}
	d := driveOne(t, listOf(types.StringType, semequal.By(equiv.AcceptOnly(equiv.Trim())), semequal.Unordered()))
	answer := d.v("[" + strings.Join(got, ",") + "]")
	d.same(answer, d.read(d.v("["+strings.Join(wrote, ",")+"]"), answer), "all differ")
	assert.Contains(t, d.messages(), "WARNING Too Many Elements to Match")
}

func TestURLsAreMatchedByKeyAlthoughTheirRuleIsOneWay(t *testing.T) {
	var wrote, got []string
	for i := range 2000 {
		wrote = append(wrote, fmt.Sprintf(`"s3://bucket/a %d"`, i))
		got = append(got, fmt.Sprintf(`"s3://bucket/a%%20%d"`, 1999-i))
	}
	list := func(elements []string) string { return "[" + strings.Join(elements, ",") + "]" }
	d := driveOne(t, listOf(types.StringType, semequal.By(equiv.URL()), semequal.Unordered()))
	d.same(d.v(list(wrote)), d.read(d.v(list(wrote)), d.v(list(got))), "the answer is accepted")
	assert.Empty(t, d.messages())

	got[0] = `"s3://other/a%201999"`
	d.same(d.v(list(append(wrote[:1999:1999], got[0]))), d.read(d.v(list(wrote)), d.v(list(got))), "another bucket")
}
