package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestRemovingAnEmptyValueInsideASetReplacesNothing(t *testing.T) {
	const without = `{"v":[{"note":"edited"}]}`
	element := attributes{"zone": replacingText(semequal.EmptyIsNull()), "note": text()}
	block := schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: element}}
	drive(t, schema.Schema{Blocks: map[string]schema.Block{"v": block}}).expectPlans(t,
		planCase{"an empty zone", `{"v":[{"zone":"","note":"1"}]}`, without, without, false},
		planCase{"a real one", `{"v":[{"zone":"a","note":"1"}]}`, without, without, true},
	)
}

// An edited element has no partner in state, so RequiresReplace sees the one at its index.
func TestAnEditedElementIsNotReplacedForAStoredSpelling(t *testing.T) {
	element := attributes{"zone": replacingText(fold), "note": text()}
	for name, v := range map[string]schema.Attribute{
		"set":            objectSet(element),
		"unordered list": objectList(element, semequal.Unordered()),
		"with a key":     objectList(element, semequal.Unordered("note")),
	} {
		t.Run(name, func(t *testing.T) {
			const prior = `{"v":[{"zone":"A","note":"1"},{"zone":"b","note":"2"}]}`
			edit := func(reason, first string, replaces bool) planCase {
				config := `{"v":[` + first + `,{"zone":"b","note":"2"}]}`
				planned := config
				if name != "set" {
					planned = strings.Replace(config, `"zone":"a"`, `"zone":"A"`, 1)
				}
				return planCase{reason, prior, config, planned, replaces}
			}
			const bothEdited = `{"v":[{"zone":"b","note":"3"},{"zone":"a","note":"4"}]}`
			driveOne(t, v).expectPlans(t,
				planCase{"another order", prior, bothEdited, bothEdited, false},
				edit("another spelling", `{"zone":"a","note":"3"}`, false),
				edit("another zone", `{"zone":"c","note":"3"}`, true),
				edit("an unknown note", `{"zone":"a","note":"?"}`, false),
				edit("an unknown zone", `{"zone":"?","note":"3"}`, true),
			)
		})
	}
}

func TestImportedDefaultBesideAKeyThatTheAPICompletesReplacesNothing(t *testing.T) {
	element := attributes{"name": text(semequal.By(equiv.VersionPrefix())), "mode": replacingText(semequal.ServerDefault())}
	d := driveOne(t, objectSet(element, semequal.Unordered("name")))
	imported := d.v(`[{"name":"1.27.3","mode":"auto"}]`)
	_, replace := d.plan(imported, d.v(`[{"name":"1.27"}]`))
	assert.Empty(t, replace)
	_, replace = d.plan(imported, d.v(`[{"name":"1.27","mode":"manual"}]`))
	assert.NotEmpty(t, replace)
}
