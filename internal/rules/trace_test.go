package rules_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestLearnedDefaultFollowsAnEntryToItsNewKey(t *testing.T) {
	for id, follows := range map[string]bool{`"1"`: true, `"2"`: false} {
		d := driveOne(t, schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}, "tier": text(semequal.ServerDefault())},
		}})
		old := d.v(`{"old": {"id": "1", "tier": null}}`)
		d.apply(d.none(), old, d.v(`{"old": {"id": "1", "tier": "auto"}}`))
		moved := d.v(`{"new": {"id": ` + id + `, "tier": null}}`)
		d.apply(old, moved, moved)

		echo, drift := d.v(`{"new": {"id": `+id+`, "tier": "auto"}}`), d.v(`{"new": {"id": `+id+`, "tier": "gold"}}`)
		d.same(drift, d.read(moved, drift), "drift")
		if follows {
			d.same(moved, d.read(moved, echo), "the same object")
		} else {
			d.same(echo, d.read(moved, echo), "another object")
		}
	}
}

func TestRemovedValueIsNotLearnedInTheAPIsSpelling(t *testing.T) {
	for answer, learned := range map[string]bool{`"1.27.3"`: false, `"1.28.3"`: true} {
		d := driveOne(t, text(semequal.By(equiv.VersionPrefix()), semequal.ServerDefault()))
		set, unset, echo := d.v(`"1.27"`), d.v(`null`), d.v(answer)
		d.apply(d.none(), set, d.v(`"1.27.3"`))
		d.apply(set, unset, echo)
		if learned {
			d.same(unset, d.read(unset, echo), "another value is the default")
		} else {
			d.same(echo, d.read(unset, echo), "the leftover shows")
		}
	}
}
