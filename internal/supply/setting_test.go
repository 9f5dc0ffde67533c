package supply_test

import (
	"context"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var (
	fromRegion = computed.FromProvider("region")
	fromClient = computed.FromProviderData(func(s *settings) types.String { return s.Region })
	fold       = semequal.By(equiv.Fold())
	sibling    = path.MatchRelative().AtParent().AtName
)

func optional(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: declarations}
}

func settable(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Computed: true, Validators: declarations}
}

func readOnly(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, Validators: declarations}
}

func replacing(a schema.StringAttribute) schema.StringAttribute {
	a.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return a
}

// A shape holds some attributes somewhere below the root, in an object that also has a name.
type shape struct {
	wrap func(attributes) schema.Attribute
	// hold returns the value that has these objects, or the first if it has room for one.
	hold func(...object) any
}

func sequence(objects ...object) any {
	elements := make([]any, len(objects))
	for i, element := range objects {
		elements[i] = element
	}
	return elements
}

func elementOf(a attributes) schema.NestedAttributeObject {
	a["name"] = optional()
	return schema.NestedAttributeObject{Attributes: a}
}

var shapes = map[string]shape{
	"object": {func(a attributes) schema.Attribute {
		return schema.SingleNestedAttribute{Optional: true, Attributes: elementOf(a).Attributes}
	}, func(objects ...object) any { return objects[0] }},
	"map": {func(a attributes) schema.Attribute {
		return schema.MapNestedAttribute{Optional: true, NestedObject: elementOf(a)}
	}, func(objects ...object) any {
		entries := object{}
		for _, entry := range objects {
			entries[entry["name"].(string)] = entry
		}
		return entries
	}},
	"list": {func(a attributes) schema.Attribute {
		return schema.ListNestedAttribute{Optional: true, NestedObject: elementOf(a)}
	}, sequence},
	"unordered list": {func(a attributes) schema.Attribute {
		return schema.ListNestedAttribute{
			Optional: true, NestedObject: elementOf(a), Validators: []validator.List{semequal.Unordered("name")},
		}
	}, sequence},
	"set": {func(a attributes) schema.Attribute {
		return schema.SetNestedAttribute{Optional: true, NestedObject: elementOf(a)}
	}, sequence},
	"fast set": {func(a attributes) schema.Attribute {
		return schema.SetNestedAttribute{
			Optional: true, NestedObject: elementOf(a), Validators: []validator.Set{fastset.Linear()},
		}
	}, sequence},
}

// named returns the object with a name that is somewhere in v.
func named(v any, name string) object {
	var parts []any
	switch v := v.(type) {
	case object:
		if v["name"] == name {
			return v
		}
		for _, part := range v {
			parts = append(parts, part)
		}
	case []any:
		parts = v
	}
	for _, part := range parts {
		if found := named(part, name); found != nil {
			return found
		}
	}
	return nil
}

func eachSetting(t *testing.T, test func(*testing.T, computed.Declaration)) {
	t.Run("FromProvider", func(t *testing.T) { test(t, fromRegion) })
	t.Run("FromProviderData", func(t *testing.T) { test(t, fromClient) })
}

func TestAnUnsetValueFollowsTheProviderAndAWrittenOneWins(t *testing.T) {
	eachSetting(t, func(t *testing.T, from computed.Declaration) {
		w := newWorld(t, attributes{"region": settable(from)}, object{"region": "north"})
		assert.Equal(t, "north", w.converge(create, object{})["region"])
		assert.Equal(t, "north", w.converge(update, object{"note": "a"})["region"])
		w.converge(nothing, object{"note": "a", "region": "north"})
		w.settings["region"] = "south"
		w.converge(nothing, object{"note": "a", "region": "north"})
		assert.Equal(t, object{"id": "?", "note": "a", "region": "south"}, w.converge(update, object{"note": "a"}))
		w.remote["region"] = "west"
		assert.Equal(t, "south", w.converge(update, object{"note": "a"})["region"])
	})
}

func TestOnlyAChangedSettingReplaces(t *testing.T) {
	eachSetting(t, func(t *testing.T, from computed.Declaration) {
		w := newWorld(t, attributes{"region": replacing(settable(from, fold))}, object{"region": "North"})
		w.quirk = func(sent object) bool {
			sent["region"] = strings.ToLower(sent["region"].(string))
			return true
		}
		w.converge(create, object{})
		w.converge(update, object{"note": "a"})
		w.settings["region"] = "NORTH"
		w.converge(nothing, object{"note": "a"})
		assert.Equal(t, "North", w.converge(update, object{"note": "b"})["region"])
		w.settings["region"] = "NORTH2"
		assert.Equal(t, "NORTH2", w.converge(replace, object{"note": "b"})["region"])
	})
}

func TestASuppliedValueCountsAsWrittenUnderAOneWayRule(t *testing.T) {
	rule := semequal.By(equiv.AcceptOnly(equiv.Fold()))
	w := newWorld(t, attributes{"region": replacing(settable(fromRegion, rule))}, object{"region": "North"})
	w.converge(create, object{})
	w.settings["region"] = "north"
	w.converge(replace, object{})
}

func TestANullSettingKeepsWhatIsStored(t *testing.T) {
	eachSetting(t, func(t *testing.T, from computed.Declaration) {
		w := newWorld(t, attributes{"region": replacing(settable(from))}, object{})
		w.quirk = func(sent object) bool {
			sent["region"] = "chosen"
			return true
		}
		assert.Equal(t, "?", w.converge(create, object{})["region"])
		assert.Equal(t, "chosen", w.converge(update, object{"note": "a"})["region"])
		w.settings["region"] = "chosen"
		w.converge(nothing, object{"note": "a"})
	})
}

func TestAnUnknownSettingPlansAnUnknown(t *testing.T) {
	eachSetting(t, func(t *testing.T, from computed.Declaration) {
		unknown := object{"region": "?"}
		w := newWorld(t, attributes{"region": settable(from, fold)}, object{"region": "north"})
		w.converge(create, object{})
		for _, then := range []struct {
			region any
			plans  string
		}{{"NORTH", nothing}, {"south", update}, {nil, nothing}} {
			w.settings["region"] = then.region
			first := w.resolve(unknown, object{}, then.plans, object{})
			assert.Equal(t, object{"id": "?", "region": "?"}, first.values())
		}
		assert.Equal(t, nothing, w.tryPlan(unknown, object{"region": "south"}).action)

		w = newWorld(t, attributes{"region": replacing(settable(from))}, object{"region": "north"})
		w.converge(create, object{})
		assert.Equal(t, replace, w.resolve(unknown, object{}, create, object{}).action)
	})
}

func TestAProviderThatMakesNoClientYetSuppliesAnUnknown(t *testing.T) {
	w := newWorld(t, attributes{"region": settable(fromClient)}, object{"region": "north"})
	first := w.resolve(object{"region": "north", "token": "?"}, object{}, create, object{})
	assert.Equal(t, "?", first.values()["region"])
	assert.Equal(t, "north", w.remote["region"])
}

func TestAnImportWithTheProvidersValuePlansNothing(t *testing.T) {
	own := attributes{"region": replacing(settable(fromRegion, fold))}
	for remote, want := range map[any]string{"north": nothing, "NORTH": nothing, "north2": replace, nil: replace} {
		w := newWorld(t, own, object{"region": "north"})
		w.importing(object{"region": remote})
		assert.Equal(t, "north", w.readWith["region"], "Read must know where to look")
		w.converge(want, object{})
	}
}

func TestAnImportDoesNotAssumeASecret(t *testing.T) {
	token := settable(computed.FromProvider("token"), semequal.NotReturned())
	token.Sensitive = true
	w := newWorld(t, attributes{"token": token}, object{"token": "hunter2"})
	w.importing(object{})
	w.converge(update, object{})
	assert.Equal(t, "hunter2", w.remote["token"])
}

func TestStateFromBeforeTheDeclarationPlansNothing(t *testing.T) {
	w := newWorld(t, attributes{"region": replacing(settable(fromRegion))}, object{"region": "north"})
	w.remote, w.state = object{"id": "id-1", "region": "north"}, typed(w.root.Raw, object{"id": "id-1"})
	w.converge(nothing, object{})
}

func TestASettingReachesEveryElement(t *testing.T) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, attributes{"in": s.wrap(attributes{"region": settable(fromRegion)})}, object{"region": "north"})
			w.converge(create, object{})
			config := object{"in": s.hold(object{"name": "a"}, object{"name": "b", "region": "west"})}
			assert.Equal(t, "north", named(w.converge(update, config), "a")["region"])
			w.settings["region"] = "zenith"
			planned := w.converge(update, config)
			assert.Equal(t, "zenith", named(planned, "a")["region"])
			if b := named(planned, "b"); name != "object" {
				assert.Equal(t, "west", b["region"])
			}
			w.settings["region"] = "east"
			w.resolve(object{"region": "?"}, config, update, config)
			w.resolve(nil, object{"in": "?"}, nothing, config)

			w.settings["region"], config["note"] = nil, "edited"
			assert.Equal(t, "east", named(w.converge(update, config), "a")["region"])
		})
	}
}

func TestElementsThatBecomeOneAreAnError(t *testing.T) {
	w := newWorld(t, attributes{"in": shapes["set"].wrap(attributes{"region": settable(fromRegion)})}, nil)
	config := object{"in": sequence(object{"name": "a"}, object{"name": "a", "region": "north"})}
	assert.Contains(t, w.tryPlan(object{"region": "north"}, config).errors, "differ only in in[*].region")
	assert.Empty(t, w.tryPlan(object{"region": "south"}, config).errors)
}

func TestAQuietUpdateKeepsASuppliedValue(t *testing.T) {
	w := newWorld(t, attributes{
		"in": shapes["unordered list"].wrap(attributes{"region": replacing(settable(fromRegion))}),
	}, object{"region": "north"})
	a, b := object{"name": "a"}, object{"name": "b", "region": "west"}
	w.converge(create, object{"in": sequence(a, b)})
	assert.Equal(t, "id-1", w.converge(quiet, object{"in": sequence(b, a)})["id"])
}

func TestOtherDeclarationsReadASuppliedValue(t *testing.T) {
	w := newWorld(t, attributes{
		"region":  settable(fromRegion),
		"network": replacing(optional(semequal.Qualified("regions/{region}/networks/{}"))),
		"url":     readOnly(computed.ChangesWith(path.MatchRoot("region"))),
	}, object{"region": "north"})
	w.quirk = func(sent object) bool {
		sent["url"] = sent["region"].(string) + ".example.com"
		if name, _ := sent["network"].(string); name != "" && !strings.Contains(name, "/") {
			sent["network"] = "regions/" + sent["region"].(string) + "/networks/" + name
		}
		return true
	}
	w.converge(create, object{})
	assert.Equal(t, "north.example.com", w.converge(update, object{"note": "a"})["url"])
	w.settings["region"] = "south"
	assert.Equal(t, "?", w.converge(update, object{"note": "a"})["url"])

	w.converge(replace, object{"network": "n"})
	w.converge(quiet, object{"network": "regions/south/networks/n"})
	w.converge(quiet, object{"network": "n"})
	w.settings["region"] = "west"
	w.converge(replace, object{"network": "n"})
	assert.Equal(t, "regions/west/networks/n", w.remote["network"])
}

func TestSuppliedFractionsAndAccentsConverge(t *testing.T) {
	number := func(d computed.Declaration) schema.Attribute {
		return schema.NumberAttribute{Optional: true, Computed: true, Validators: []validator.Number{d}}
	}
	w := newWorld(t, attributes{
		"share": number(computed.FromProvider("quota.share")),
		"rate":  number(computed.FromProviderData(func(*settings) types.Number { return types.NumberValue(big.NewFloat(0.1)) })),
		"city":  settable(computed.FromProviderData(func(*settings) types.String { return types.StringValue("Zu\u0308rich") })),
	}, object{"quota": object{"share": json.Number("0.3")}})
	want := object{"id": "?", "share": json.Number("0.3"), "rate": json.Number("0.1"), "city": "Z\u00fcrich"}
	assert.Equal(t, want, w.converge(create, object{}))
}

// lookup is a data source that answers with the region in which it was asked.
type lookup struct{ declaration validator.String }

func (lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_lookup"
}

func (l lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	region := dataschema.StringAttribute{Optional: true, Computed: true}
	if l.declaration != nil {
		region.Validators = append(region.Validators, l.declaration)
	}
	resp.Schema.Attributes = map[string]dataschema.Attribute{"region": region}
}

func (lookup) Read(_ context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.State.Raw = req.Config.Raw
}

func (w *world) serve(l lookup) {
	w.sources = append(w.sources, func() datasource.DataSource { return l })
}

func (w *world) lookUp(config object) any {
	var own datasource.SchemaResponse
	lookup{}.Schema(w.t.Context(), datasource.SchemaRequest{}, &own)
	typ := own.Schema.Type().TerraformType(w.t.Context())
	resp := must(w.server(w.settings).ReadDataSource(w.t.Context(),
		&tfprotov6.ReadDataSourceRequest{TypeName: "test_lookup", Config: wire(typed(typ, config))}))
	require.Empty(w.t, resp.Diagnostics)
	return plain(must(resp.State.Unmarshal(typ)), "")
}

func TestADataSourceFindsTheSettingInItsConfiguration(t *testing.T) {
	eachSetting(t, func(t *testing.T, from computed.Declaration) {
		w := newWorld(t, nil, object{"region": "north"})
		w.serve(lookup{from})
		assert.Equal(t, object{"region": "north"}, w.lookUp(object{}))
		assert.Equal(t, object{"region": "west"}, w.lookUp(object{"region": "west"}))
	})
}

func TestOneLineServesAWholeProvider(t *testing.T) {
	own := labelled()
	own["labels_all"] = schema.MapAttribute{Computed: true, ElementType: types.StringType}
	own["region"], own["host"] = replacing(settable()), readOnly()
	own["peer"] = shapes["object"].wrap(attributes{"region": optional()})
	w := newWorld(t, own, object{"region": "north", "default_labels": object{"env": "prod"}})
	w.serve(lookup{})
	w.validators = []provider.ConfigValidator{
		providerserver.Declare("*", "**.region", fromRegion),
		providerserver.Declare("*", "labels_all", computed.Merged(fromDefaults, path.MatchRoot("labels"))),
		providerserver.Declare("test_thing", "host", joining(sibling("region"))),
	}
	require.Empty(t, providerserver.Check(t.Context(), w))
	config := object{"peer": object{"name": "a"}}
	assert.Equal(t, object{
		"id": "?", "region": "north", "host": "north", "labels_all": object{"env": "prod"}, "peer": object{"name": "a"},
	}, w.converge(create, config))
	assert.Equal(t, object{"region": "north"}, w.lookUp(object{}))
	w.settings["region"] = nil
	w.converge(update, object{})

	for want, name := range map[string]string{"Choose from": "regoin", "would print a Sensitive setting": "token"} {
		w.validators = []provider.ConfigValidator{providerserver.Declare("*", "region", computed.FromProvider(name))}
		assert.Contains(t, w.mistakes(), want)
	}
}

func TestTableTestsSuppliedValues(t *testing.T) {
	type values = providertest.Values
	own := labelled()
	own["region"] = replacing(settable(fromClient, fold))
	table := providertest.Table{
		Provider: newWorld(t, own, nil), Resource: "test_thing",
		ProviderConfig: values{"region": "north", "default_labels": values{"env": "prod"}},
		Answers: []providertest.Answer{
			{Attribute: "region", Got: "NORTH", Kept: true},
			{Attribute: "region", Got: "south", Kept: false},
			{Attribute: "labels_all", Got: values{"env": "prod", "sys:owner": "api"}, Kept: true},
			{Attribute: "labels_all", Got: values{"env": "dev"}, Kept: false},
		},
		Edits: []providertest.Edit{
			{Attribute: "region", To: "north", Plans: providertest.Nothing},
			{ProviderTo: values{"region": "south"}, Plans: providertest.Replace},
			{ProviderTo: values{"default_labels": values{"env": "dev"}}, Plans: providertest.Update},
			{Attribute: "labels", To: values{"env": "prod"}, Plans: providertest.QuietUpdate},
		},
	}
	table.Test(t)
	table.Edits[1].Plans = providertest.Nothing
	assert.ErrorContains(t, table.Run(t.Context()), "the edit plans a replacement, want nothing")
	table.ProviderConfig = nil
	err := table.Run(t.Context())
	require.ErrorContains(t, err, "The same stops Answers[1], Answers[2], Answers[3], Edits[0]")
	assert.Equal(t, 1, strings.Count(err.Error(), "set ProviderConfig"))
	assert.NotContains(t, err.Error(), "bug in the provider")
}

func TestAFuncThatCannotServeFailsThePlan(t *testing.T) {
	for want, declaration := range map[string]computed.Declaration{
		"takes string, but the provider's Configure has set ResourceData to *supply_test.settings": computed.
			FromProviderData(func(string) types.String { return types.StringNull() }),
		"panicked in": computed.FromProviderData(func(*settings) types.String { panic("hunter2") }),
	} {
		errors := newWorld(t, attributes{"a": settable(declaration)}, nil).tryPlan(object{}, object{}).errors
		assert.Contains(t, errors, want)
		assert.NotContains(t, errors, "hunter2")
	}
}

func TestMisuseFailsValidationAndCheck(t *testing.T) {
	defaulted, secret := settable(fromRegion), optional()
	defaulted.Default, secret.Sensitive = stringdefault.StaticString("north"), true
	merging := func(own schema.Attribute, defaults computed.Declaration, at path.Expression) attributes {
		all := schema.MapAttribute{Computed: true, ElementType: types.StringType}
		all.Validators = []validator.Map{computed.Merged(defaults, at)}
		return attributes{"labels": own, "labels_all": all}
	}
	labels, root := schema.MapAttribute{Optional: true, ElementType: types.StringType}, path.MatchRoot
	computedLabels, secretLabels := labels, labels
	computedLabels.Computed, secretLabels.Sensitive = true, true
	for want, own := range map[string]attributes{
		"Set Computed: true":                      {"a": optional(fromRegion)},
		"stands beside a Default":                 {"a": defaulted},
		"second declaration there that supplies":  {"a": settable(fromRegion, fromClient)},
		"Choose from: default_labels, quota":      {"a": settable(computed.FromProvider("regoin"))},
		"Choose from: share":                      {"a": settable(computed.FromProvider("quota.x"))},
		"Give both one type, or convert it":       {"a": settable(fromDefaults)},
		"would print a Sensitive setting":         {"a": settable(computed.FromProvider("token"))},
		"has no func":                             {"a": settable(computed.FromProviderData[*settings, types.String](nil))},
		"returns basetypes.MapValue":              {"a": settable(computed.FromProviderData(func(s *settings) types.Map { return s.Labels }))},
		"needs a MapAttribute":                    {"a": readOnly(computed.Merged(fromDefaults, root("note")))},
		"FromProviderData as its defaults":        merging(labels, computed.Stable(), root("labels")),
		"matches nothing in the schema":           merging(labels, fromDefaults, root("tags")),
		"and labels has basetypes.StringType":     merging(optional(), fromDefaults, root("labels")),
		"which is Computed":                       merging(computedLabels, fromDefaults, root("labels")),
		"makes of labels, which is or holds a":    merging(secretLabels, fromDefaults, root("labels")),
		"is no attribute beside it":               merging(shapes["object"].wrap(attributes{"x": labels}), fromDefaults, root("labels").AtName("x")),
		"names no source":                         {"a": readOnly(joining())},
		"holds the attribute itself":              {"a": readOnly(joining(root("a")))},
		"derived from each other":                 {"a": readOnly(joining(root("b"))), "b": readOnly(joining(root("a")))},
		"makes of b, which is or holds a":         {"a": readOnly(joining(root("b"))), "b": secret},
		"Follow it with planmodifier.UpdateTrigg": {"a": readOnly(joining(root("b"))), "b": schema.StringAttribute{Optional: true, WriteOnly: true}},
		"Name the whole collection":               {"a": readOnly(joining(root("b").AtAnyMapKey())), "b": labels},
	} {
		mistakes := newWorld(t, own, nil).mistakes()
		assert.Contains(t, mistakes, want)
		assert.NotContains(t, mistakes, "computed.Stable on", "an implied declaration must stay out of messages")
	}
	assert.Empty(t, newWorld(t, attributes{"a": settable(computed.Stable(), fromRegion)}, nil).mistakes())
}
