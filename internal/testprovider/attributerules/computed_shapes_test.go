package attributerules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// everyType has a Computed attribute of each type, with the same declaration.
func (k kit) everyType(d validator.Describer) attributes {
	text, parts := types.StringType, attributes{"a": fromAPI, "none": fromAPI}
	object, element := map[string]attr.Type{"a": text}, schema.NestedAttributeObject{Attributes: parts}
	lists, sets, maps := with[validator.List](k, d), with[validator.Set](k, d), with[validator.Map](k, d)
	objects := with[validator.Object](k, d)
	return attributes{
		"string":  k.output(d),
		"null":    k.output(d),
		"custom":  schema.StringAttribute{Computed: true, CustomType: foldType, Validators: k.output(d).Validators},
		"bool":    schema.BoolAttribute{Computed: true, Validators: with[validator.Bool](k, d)},
		"int32":   schema.Int32Attribute{Computed: true, Validators: with[validator.Int32](k, d)},
		"int64":   schema.Int64Attribute{Computed: true, Validators: with[validator.Int64](k, d)},
		"float32": schema.Float32Attribute{Computed: true, Validators: with[validator.Float32](k, d)},
		"float64": schema.Float64Attribute{Computed: true, Validators: with[validator.Float64](k, d)},
		"number":  schema.NumberAttribute{Computed: true, Validators: with[validator.Number](k, d)},
		"dynamic": schema.DynamicAttribute{Computed: true, Validators: with[validator.Dynamic](k, d)},
		"list":    schema.ListAttribute{Computed: true, ElementType: text, Validators: lists},
		"set":     schema.SetAttribute{Computed: true, ElementType: text, Validators: sets},
		"map":     schema.MapAttribute{Computed: true, ElementType: text, Validators: maps},
		"object":  schema.ObjectAttribute{Computed: true, AttributeTypes: object, Validators: objects},
		"single":  schema.SingleNestedAttribute{Computed: true, Attributes: parts, Validators: objects},
		"lists":   schema.ListNestedAttribute{Computed: true, NestedObject: element, Validators: lists},
		"sets":    schema.SetNestedAttribute{Computed: true, NestedObject: element, Validators: sets},
		"maps":    schema.MapNestedAttribute{Computed: true, NestedObject: element, Validators: maps},
	}
}

const everyValue = `{"string":"s","custom":"C","bool":false,"int32":1,"int64":2,"float32":0.5,"float64":0.1,
	"number":1e40,"dynamic":{"type":["list","string"],"value":["d"]},"list":["l"],"set":["s"],"map":{"k":"m"},
	"object":{"a":"o"},"single":{"a":"1"},"lists":[{"a":"1"},{"a":"2"}],"sets":[{"a":"1"},{"a":"2"}],
	"maps":{"k":{"a":"1"}}}`

var shapes = serve("computed shapes", func(k kit) provider.Fake {
	withInputs := func(own attributes) attributes {
		own["note"], own["release"] = k.text(), k.text()
		return own
	}
	follows := computed.ChangesWith(path.MatchRoot("release"))
	inside := func(own attributes) attributes {
		own["etag"] = fromAPI
		return attributes{"status": schema.SingleNestedAttribute{Computed: true, Attributes: own}}
	}
	zone := schema.StringAttribute{
		Optional: true, Computed: true, PlanModifiers: replaces, Validators: with[validator.String](k, stable),
	}
	options := schema.SingleNestedAttribute{
		Optional: true, Computed: true, Validators: with[validator.Object](k, computed.KeepWhenUnset()),
		Attributes: attributes{"tier": k.text()},
	}
	node := inside(attributes{
		"uid": k.output(stable), "sum": k.output(computed.ChangesWith(sibling.AtParent().AtName("size"))),
	})
	node["size"] = k.text()
	pool := attributes{"name": k.text(), "options": options, "nodes": k.objectMap(node)}
	token := schema.NestedAttributeObject{Attributes: attributes{"name": fromAPI, "secret": k.output(notReturned)}}
	return managing(
		document("stable", withInputs(k.everyType(stable)), nil),
		document("follows", withInputs(k.everyType(follows)), nil),
		document("inside", withInputs(inside(k.everyType(stable))), nil),
		document("unread", withInputs(k.everyType(notReturned)), nil),
		document("deep", attributes{}, blocks{"spec": k.blockOne(nil, blocks{"pool": k.blockList(pool, nil, byName)})}),
		document("disks", attributes{"v": k.objectList(attributes{"size": k.text(), "uid": k.output(stable)})}, nil),
		document("zones", attributes{
			"v": k.objectSet(attributes{"name": k.text(), "size": k.text(), "zone": zone}, byName),
		}, nil),
		document("total", attributes{
			"v":   k.objectSet(attributes{"size": k.text(semequal.EmptyIsNull()), "note": k.text(), "uid": fromAPI}),
			"sum": k.output(computed.ChangesWith(path.MatchRoot("v").AtAnySetValue().AtName("size"))),
		}, nil),
		document("tokens", attributes{
			"note": k.text(), "v": schema.ListNestedAttribute{Computed: true, NestedObject: token},
		}, nil),
	)
})

// eachElement calls edit for each object of a list or map in a document.
func eachElement(collection any, edit func(fakeapi.Document)) {
	switch collection := collection.(type) {
	case []any:
		for _, element := range collection {
			edit(element.(fakeapi.Document))
		}
	case fakeapi.Document:
		for _, element := range collection {
			edit(element.(fakeapi.Document))
		}
	}
}

// shapesAPI keeps a computed value that it is sent, and issues a new one for any other.
func shapesAPI() *fakeapi.Server {
	api, serial := newAPI(), 0
	issue := func(d fakeapi.Document, names ...string) {
		for _, name := range names {
			if serial++; d[name] == nil {
				d[name] = fmt.Sprint(serial)
			}
		}
	}
	api.Respell("stable", merging(everyValue))
	api.Respell("follows", merging(everyValue))
	api.Respell("inside", merging(`{"status":`+everyValue+`}`))
	once := func(answer string) func(fakeapi.Document) {
		return func(d fakeapi.Document) {
			if d["note"] == nil {
				merging(answer)(d)
			}
		}
	}
	api.Respell("unread", once(everyValue))
	api.Respell("tokens", func(d fakeapi.Document) {
		merging(`{"v":[{"name":"b"},{"name":"a"}]}`)(d)
		once(`{"v":[{"name":"a","secret":"1"},{"name":"b","secret":"2"}]}`)(d)
	})
	api.Respell("deep", func(d fakeapi.Document) {
		eachElement(d["spec"].(fakeapi.Document)["pool"], func(pool fakeapi.Document) {
			if pool["options"] == nil {
				pool["options"] = fakeapi.Document{"tier": pool["name"]}
			}
			eachElement(pool["nodes"], func(node fakeapi.Document) {
				if node["status"] == nil {
					node["status"] = fakeapi.Document{}
				}
				issue(node["status"].(fakeapi.Document), "uid", "sum", "etag")
			})
		})
	})
	for _, kind := range []string{"disks", "zones", "total"} {
		api.Respell(kind, func(d fakeapi.Document) {
			issue(d, "sum")
			eachElement(d["v"], func(element fakeapi.Document) { issue(element, "uid", "zone") })
		})
	}
	return api
}

func TestComputedDeclarationsOnEveryTypeAndDepth(t *testing.T) {
	const all = "bool custom dynamic float32 float64 int32 int64 list lists map maps null number object set sets " +
		"single string"
	allAndRelease := strings.Replace(all, "object", "object release", 1)
	pools := func(pools ...string) string {
		return "spec {\npool {\n" + strings.Join(pools, "\n}\npool {\n") + "\n}\n}"
	}
	pool := func(name, size string) string {
		return fmt.Sprintf("name = %q\nnodes = { n = { size = %q } }", name, size)
	}
	sizes := func(sizes ...string) string { return "v = [{ size = " + strings.Join(sizes, " }, { size = ") + " }]" }
	zones := func(zone, size string) string {
		return fmt.Sprintf(`v = [{ name = "a", zone = %q }, { name = "b", size = %q }]`, zone, size)
	}
	const noted, ignoring = `note = "x"`, "\nlifecycle { ignore_changes = [release] }"
	const status = "spec.pool.%d.nodes.n.status."
	cases := map[string]outlook{
		"stable.noted":     {"", noted, update, ""},
		"follows.noted":    {"", noted, update, ""},
		"follows.released": {"", `release = "2"`, update, all},
		"follows.same":     {`release = "1"`, "release = " + later("1"), update, allAndRelease},
		"follows.ignored":  {`release = "1"` + ignoring, noted + "\nrelease = " + later("2") + ignoring, update, ""},
		"inside.noted":     {"", noted, update, "status.etag"},
		"unread.noted":     {"", noted, update, all},
		"tokens.noted":     {"", noted, update, "v"},
		"deep.moved": {
			pools(pool("a", "1"), pool("b", "1")), pools(pool("b", "2"), pool("a", "1")), update,
			fmt.Sprintf(status+"etag "+status+"sum "+status+"etag", 0, 0, 1),
		},
		"disks.twin_edited":  {sizes(`"1"`, `"1"`), sizes(`"2"`, `"1"`), update, "v.0.uid"},
		"disks.twin_unknown": {sizes(`"1"`, `"1"`), sizes(later("1"), `"1"`), update, "v.0.size v.0.uid"},
		"disks.twin_added":   {sizes(`"1"`), sizes(later("1"), `"1"`), update, "v.0.size v.0.uid v.1.uid"},
		"disks.appended":     {sizes(`"1"`), sizes(`"1"`, later("1")), update, "v.1.size v.1.uid"},
		"zones.resized":      {zones("x", "1"), zones("x", "2"), update, ""},
		"zones.rezoned":      {zones("x", "1"), zones("y", "1"), replace, "v.1.zone"},
		"total.noted":        {sizes(`"1"`), sizes(`"1", note = "x"`), update, "v.0.uid"},
		"total.resized":      {sizes(`"1"`), sizes(`"2"`), update, "sum v.0.uid"},
	}
	before, after := beforeAndAfter(cases)
	w := harness.New(t, shapes.ruled, shapesAPI())
	setUp(t, w, before)
	old := w.State()
	w.Write(after)
	control := shapes.controlPlan(w)
	assert.Equal(t, all, unknownPaths(control, "fake_stable.noted"), "the control")
	assert.Equal(t, replace, control.Actions["fake_zones.resized"], "the control")

	applyAsPlanned(t, w, cases)

	state := w.State()
	state["fake_unread.noted"].Attributes["note"] = nil
	assert.Equal(t, old["fake_unread.noted"].Attributes, state["fake_unread.noted"].Attributes)
	assertJSON(t, `[{"name":"b","secret":"2"},{"name":"a","secret":"1"}]`, state["fake_tokens.noted"].Attributes["v"])
	second := func(of map[string]harness.Instance) any {
		return of["fake_disks.twin_edited"].Attributes["v"].([]any)[1]
	}
	assert.Equal(t, second(old), second(state), "the twin that was not edited keeps its own uid")
}
