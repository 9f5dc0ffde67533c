package supply_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var fromDefaults = computed.FromProvider("default_labels")

func labelled() attributes {
	return attributes{
		"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"labels_all": schema.MapAttribute{Computed: true, ElementType: types.StringType, Validators: []validator.Map{
			computed.Merged(fromDefaults, sibling("labels")), semequal.ServerAddsKeys("sys:*"),
		}},
	}
}

func defaults(entries any) object { return object{"default_labels": entries} }
func labels(entries any) object   { return object{"labels": entries} }

func (w *world) remoteLabels() object { return w.remote["labels_all"].(object) }

func TestAChangedDefaultReachesTheAPIInOneApply(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod", "team": "ops"}))
	config := labels(object{"team": "web", "empty": "", "env": nil})
	want := object{"env": "prod", "team": "web", "empty": ""}
	assert.Equal(t, want, w.converge(create, config)["labels_all"])
	w.settings = defaults(object{"env": "prod", "team": "hidden"})
	w.converge(nothing, config)
	w.settings = defaults(object{"env": "", "new": "1"})
	w.converge(update, config)
	assert.Equal(t, object{"env": "", "team": "web", "empty": "", "new": "1"}, w.remoteLabels())
	w.settings = object{}
	w.converge(update, config)
	assert.Equal(t, object{"team": "web", "empty": ""}, w.remoteLabels())
	w.converge(update, object{})
	assert.Empty(t, w.remoteLabels())
}

func TestMovingALabelCallsNoAPI(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod"}))
	w.converge(create, object{})
	assert.Equal(t, "id-1", w.converge(quiet, labels(object{"env": "prod"}))["id"])
	w.settings = object{}
	w.converge(nothing, labels(object{"env": "prod"}))
	w.settings = defaults(object{"env": "prod"})
	w.converge(quiet, labels(object{}))
	w.converge(quiet, object{})
	w.converge(update, labels(object{"env": "Prod"}))
}

func TestNoLabelsAreNullOrEmpty(t *testing.T) {
	for name, answer := range map[string]any{"null": nil, "empty": object{}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, labelled(), object{})
			w.quirk = func(sent object) bool {
				if all, _ := sent["labels_all"].(object); len(all) == 0 {
					sent["labels_all"] = answer
				}
				return true
			}
			assert.Equal(t, object{}, w.converge(create, object{})["labels_all"])
			w.settings = defaults(object{})
			w.converge(nothing, object{})
			w.converge(update, labels(object{"a": "1"}))
			w.converge(update, object{})

			w.importing(object{"labels_all": answer})
			w.converge(nothing, object{})
			assert.NotEqual(t, "?", w.converge(update, object{"note": "a"})["labels_all"])
			w.converge(quiet, object{"note": "a", "labels": object{}})
			w.converge(update, labels(object{"a": "1"}))
		})
	}
}

func TestAnUnknownLabelMapOrDefault(t *testing.T) {
	known, own := defaults(object{"env": "prod"}), labels(object{"a": "1"})
	for name, first := range map[string]struct{ settings, config object }{
		"label":    {known, labels(object{"a": "?"})},
		"map":      {known, labels("?")},
		"default":  {defaults(object{"env": "?"}), own},
		"defaults": {defaults("?"), own},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, labelled(), known)
			assert.Equal(t, "?", w.resolve(first.settings, first.config, create, own).values()["labels_all"])
			w.resolve(first.settings, first.config, nothing, own)
			config := own
			if name == "label" || name == "map" {
				config = labels(object{"a": nil})
			} else {
				w.settings = defaults(object{"env": nil})
			}
			w.resolve(first.settings, first.config, update, config)
			assert.Len(t, w.remoteLabels(), 1)
		})
	}
}

func TestAnUnknownDefaultThatIsOverriddenPlansNothing(t *testing.T) {
	w := newWorld(t, labelled(), object{})
	w.converge(create, labels(object{"env": "dev"}))
	assert.Equal(t, nothing, w.tryPlan(defaults(object{"env": "?"}), labels(object{"env": "dev"})).action)
}

func TestLabelsThatTheAPIAddsStayOut(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod"}))
	w.quirk = func(sent object) bool {
		sent["labels_all"].(object)["sys:owner"] = "api"
		return true
	}
	w.converge(create, object{})
	w.converge(update, labels(object{"a": "1"}))
	assert.Equal(t, object{"id": "id-1", "labels": object{"a": "1"}, "labels_all": object{"a": "1", "env": "prod"}}, w.stored())
}

func TestReadAfterWriteDoesNotWaitForTheUsersMap(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod"}))
	w.onResource = append(w.onResource, computed.ReadAfterWrite(time.Second), computed.UnknownAsNull())
	w.converge(create, labels(object{"a": "1"}))
	w.converge(update, labels(object{"a": "2"}))
}

func TestDriftOfEachKind(t *testing.T) {
	config := labels(object{"a": "1", "both": "x"})
	for name, c := range map[string]struct {
		key   string
		value any
		// shown is the user's map after the refresh, and ignored what ignore_changes then plans.
		shown   object
		ignored string
	}{
		"added":           {"b", "2", object{"a": "1", "both": "x", "b": "2"}, nothing},
		"edited":          {"a", "2", object{"a": "2", "both": "x"}, nothing},
		"removed":         {"a", nil, object{"both": "x"}, nothing},
		"default edited":  {"env", "dev", object{"a": "1", "both": "x", "env": "dev"}, nothing},
		"default removed": {"env", nil, object{"a": "1", "both": "x"}, update},
		"both removed":    {"both", nil, object{"a": "1"}, update},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, labelled(), defaults(object{"env": "prod", "both": "x"}))
			w.converge(create, config)
			before := maps.Clone(w.remoteLabels())
			if w.remoteLabels()[c.key] = c.value; c.value == nil {
				delete(w.remoteLabels(), c.key)
			}
			w.refresh()
			require.Equal(t, c.shown, w.stored()["labels"])
			assert.Equal(t, c.ignored, w.plan(labels(c.shown)).action)
			w.converge(update, config)
			assert.Equal(t, before, w.remoteLabels())
		})
	}
}

func TestAChangedDefaultKeepsIgnoredLabels(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod"}))
	written := labels(object{"a": "1"})
	w.converge(create, written)
	w.remoteLabels()["b"], w.settings = "2", defaults(object{"env": "dev"})
	w.refresh()
	require.Empty(t, w.tryApply(w.plan(labels(w.stored()["labels"])), written))
	assert.Equal(t, object{"a": "1", "b": "2", "env": "dev"}, w.remoteLabels())
	w.converge(nothing, labels(w.stored()["labels"]))
}

func TestAnImportSortsLabelsByWhereTheyComeFrom(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod", "team": "ops"}))
	imported := func() {
		w.importing(object{"labels_all": object{"env": "prod", "team": "web", "a": "1", "sys:owner": "api"}})
	}
	imported()
	own := object{"team": "web", "a": "1"}
	assert.Equal(t, own, w.stored()["labels"])
	w.converge(nothing, labels(own))
	w.converge(quiet, labels(object{"team": "web", "a": "1", "env": "prod"}))
	imported()
	w.converge(update, labels(object{"team": "web"}))
}

func TestAnImportShowsWhatItMayRemoveIfAnyKeyMayBeTheAPIs(t *testing.T) {
	own := labelled()
	own["labels_all"].(schema.MapAttribute).Validators[1] = semequal.ServerAddsKeys()
	w := newWorld(t, own, object{})
	w.importing(object{"labels_all": object{"a": "1", "b": "2"}})
	assert.Len(t, w.stored()["labels_all"], 2)
	w.converge(update, labels(object{"a": "1"}))
}

func TestStateFromBeforeTheMergedMapPlansNothing(t *testing.T) {
	w := newWorld(t, labelled(), defaults(object{"env": "prod"}))
	w.state = typed(w.root.Raw, object{"id": "id-1", "labels": object{"a": "1"}})
	w.remote = object{"id": "id-1", "labels_all": object{"a": "1", "env": "prod", "sys:owner": "api"}}
	w.converge(nothing, labels(object{"a": "1"}))
}

func TestLabelsStayWithAnElementThatTheAPIRespells(t *testing.T) {
	in := shapes["map"].wrap(labelled()).(schema.MapNestedAttribute)
	in.Validators = append(in.Validators, semequal.KeysBy(equiv.Fold()))
	w := newWorld(t, attributes{"in": in}, object{})
	w.quirk = func(sent object) bool {
		sent["in"] = object{"A": sent["in"].(object)["a"]}
		return true
	}
	w.converge(create, object{"in": object{"a": labels(object{"x": "1"})}})
}

func TestIgnoringOneElementHidesNoEditOfAnother(t *testing.T) {
	w := newWorld(t, attributes{"in": shapes["unordered list"].wrap(labelled())}, defaults(object{"env": "prod"}))
	a, b := object{"name": "a"}, object{"name": "b"}
	w.converge(create, object{"in": sequence(a, b)})
	b["labels"] = object{"x": "1"}
	planned := w.plan(object{"in": sequence(named(w.stored(), "a"), b)}).values()
	assert.Equal(t, object{"env": "prod", "x": "1"}, named(planned, "b")["labels_all"])
}

func TestLabelsInEveryElement(t *testing.T) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, attributes{"in": s.wrap(labelled())}, defaults(object{"env": "prod"}))
			a, b := object{"name": "a", "labels": object{"x": "9"}}, object{"name": "b", "labels": object{"x": "1"}}
			config := object{"in": s.hold(a, b, object{"name": "c"})}
			w.converge(create, config)
			w.settings = defaults(object{"env": "dev"})
			assert.Equal(t, object{"x": "9", "env": "dev"}, named(w.converge(update, config), "a")["labels_all"])

			named(w.remote, "a")["labels_all"].(object)["y"] = "2"
			w.refresh()
			assert.Equal(t, object{"x": "9", "y": "2"}, named(w.stored(), "a")["labels"])
			w.converge(update, config)
			a["labels"] = object{"x": "9", "env": "dev"}
			w.converge(map[bool]string{false: quiet, true: update}[strings.HasSuffix(name, "set")], config)

			w.settings, a["labels"] = object{}, nil
			w.resolve(defaults("?"), config, update, config)
			w.importing(w.remote)
			w.converge(nothing, config)
			w.converge(update, object{"in": s.hold(object{"name": "d"}, b, a)})
		})
	}
}
