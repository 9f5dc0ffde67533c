package supply_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
)

// The rules run ResetOnRemoval. Its tests are here for the driver, and since it meets FromProvider.

var resets = computed.ResetOnRemoval()

// choosesTiers gives each named object that is sent no tier the default one, and a link that follows from it.
func choosesTiers(sent object) bool {
	for _, name := range []string{"a", "b", "c"} {
		if found := named(sent, name); found != nil {
			if found["tier"] == nil {
				found["tier"] = "standard"
			}
			found["link"] = found["tier"].(string) + "/" + name
		}
	}
	return true
}

func tiered(t *testing.T, tier schema.Attribute) *world {
	w := newWorld(t, attributes{"name": optional(), "tier": tier, "link": readOnly()}, object{})
	w.quirk = choosesTiers
	return w
}

func TestRemovingAValuePlansOneReset(t *testing.T) {
	unset, cold := object{"name": "a"}, object{"name": "a", "tier": "cold"}
	for name, tier := range map[string]schema.Attribute{
		"alone":          settable(resets),
		"before Stable":  settable(resets, computed.Stable()),
		"after Stable":   settable(computed.Stable(), resets),
		"a null setting": settable(fromRegion, resets),
	} {
		t.Run(name, func(t *testing.T) {
			w := tiered(t, tier)
			w.converge(create, unset)
			assert.Equal(t, "standard", w.converge(update, object{"name": "a", "note": "1"})["tier"])
			w.converge(update, cold)
			assert.Equal(t, object{"id": "?", "name": "a", "tier": "?", "link": "?"}, w.converge(update, unset))
			assert.Equal(t, "standard", w.remote["tier"])

			w.remote["tier"] = "drifted"
			w.converge(nothing, unset)
			w.converge(update, cold)
			w.resolve(nil, object{"name": "a", "tier": "?"}, update, unset)
			assert.Equal(t, "standard", w.remote["tier"])
		})
	}
}

func TestAFailedResetIsPlannedAgain(t *testing.T) {
	w := tiered(t, settable(resets))
	w.converge(create, object{"name": "a", "tier": "cold"})
	w.quirk = func(object) bool { return false }
	require.NotEmpty(t, w.tryApply(w.plan(object{"name": "a"}), nil))
	w.quirk = choosesTiers
	w.converge(update, object{"name": "a"})
	assert.Equal(t, "standard", w.remote["tier"])
}

func TestAnImportedValueIsResetOnceAnApplyHasSeenItConfigured(t *testing.T) {
	w := tiered(t, settable(resets))
	w.importing(object{"name": "a", "tier": "cold"})
	w.converge(nothing, object{"name": "a"})
	assert.Equal(t, "cold", w.converge(update, object{"name": "a", "note": "1"})["tier"])
	w.converge(update, object{"name": "a", "tier": "cold"})
	w.converge(update, object{"name": "a"})
	assert.Equal(t, "standard", w.remote["tier"])
}

func TestAResetReplacesOnlyUnderRequiresReplace(t *testing.T) {
	for want, modifier := range map[string]planmodifier.String{
		replace: stringplanmodifier.RequiresReplace(), update: stringplanmodifier.RequiresReplaceIfConfigured(),
	} {
		tier := settable(resets)
		tier.PlanModifiers = []planmodifier.String{modifier}
		w := tiered(t, tier)
		w.converge(create, object{"name": "a", "tier": "cold"})
		w.converge(want, object{"name": "a"})
		w.converge(update, object{"name": "a", "note": "1"})
	}
}

func TestRemovingAValueGoesBackToTheProvidersFirst(t *testing.T) {
	w := tiered(t, settable(fromRegion, resets))
	w.settings["region"] = "warm"
	w.converge(create, object{"name": "a", "tier": "cold"})
	assert.Equal(t, "warm", w.converge(update, object{"name": "a"})["tier"])
	w.settings["region"] = nil
	w.converge(update, object{"name": "a"})
	assert.Equal(t, "standard", w.remote["tier"])
}

func TestEachElementIsResetByItself(t *testing.T) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, attributes{"in": s.wrap(attributes{"tier": settable(resets), "link": readOnly()})}, object{})
			w.quirk = choosesTiers
			a, b, c := object{"name": "a", "tier": "cold"}, object{"name": "b", "tier": "hot"}, object{"name": "c"}
			w.converge(create, object{"in": s.hold(a, b, c)})
			if name == "unordered list" {
				w.converge(quiet, object{"in": s.hold(c, b, a)})
			}
			delete(a, "tier")
			planned := w.converge(update, object{"in": s.hold(a, b, c)})
			assert.Equal(t, object{"name": "a", "tier": "?", "link": "?"}, named(planned, "a"))
			if name != "object" {
				assert.Equal(t, "hot", named(planned, "b")["tier"])
				assert.Equal(t, "standard", named(planned, "c")["tier"])
			}
			assert.Equal(t, "standard", named(w.remote, "a")["tier"])
		})
	}
}

func TestANestedValueIsResetAsAWholeOrInPart(t *testing.T) {
	parent := func(declarations ...validator.Object) schema.Attribute {
		return schema.SingleNestedAttribute{Optional: true, Computed: true, Validators: declarations}
	}
	for name, own := range map[string]struct {
		parent schema.Attribute
		tier   schema.Attribute
	}{
		"the object":     {parent(resets), settable()},
		"its part":       {parent(), settable(resets)},
		"a part of kept": {parent(computed.KeepWhenUnset()), settable(resets)},
	} {
		t.Run(name, func(t *testing.T) {
			in := own.parent.(schema.SingleNestedAttribute)
			in.Attributes = attributes{"tier": own.tier}
			w := newWorld(t, attributes{"in": in}, object{})
			w.quirk = func(sent object) bool {
				if in, _ := sent["in"].(object); in["tier"] == nil {
					sent["in"] = object{"tier": "standard"}
				}
				return true
			}
			w.converge(create, object{"in": object{"tier": "cold"}})
			w.converge(update, object{})
			assert.Equal(t, object{"tier": "standard"}, w.remote["in"])
		})
	}
}

func TestMisuseOfResetOnRemoval(t *testing.T) {
	beside := func(modifier planmodifier.String) schema.Attribute {
		a := settable(resets)
		a.PlanModifiers = append(a.PlanModifiers, modifier)
		return a
	}
	for _, c := range []struct {
		tier schema.Attribute
		want string
	}{
		{optional(resets), "Optional and Computed. Set both"},
		{readOnly(resets), "Optional and Computed. Set both"},
		{settable(resets, resets), "Keep one"},
		{beside(stringplanmodifier.UseStateForUnknown()), "Remove that modifier"},
		{beside(stringplanmodifier.UseNonNullStateForUnknown()), "Remove that modifier"},
	} {
		assert.Contains(t, tiered(t, c.tier).mistakes(), c.want)
	}
}
