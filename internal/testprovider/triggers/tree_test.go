package triggers

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

const treeHCL = `
resource "fake_tree" "t" {
  id     = "t"
  name   = "root"
  file   = "top"
  zone   = %s
  single = { name = "single" }
  list   = [{ name = "l0", map = { k = { name = "in-map", tier = "gold" } } }, { name = "l1", map = { k = { name = "other" } } }]
  set    = [{ name = "s0" }, { name = "s1", file = "in-set" }, { name = "s2" }]
  single_block { name = "single-block" }
  set_block {
    name = "b0"
    list_block {
      name = "deep"
      file = "deep"
    }
  }
  set_block { name = "b1" }
}`

// objects returns every object with a name in value, by that name.
func objects(value any, found map[any]map[string]any) map[any]map[string]any {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			objects(element, found)
		}
	case map[string]any:
		if name, ok := value["name"]; ok {
			found[name] = value
		}
		for _, member := range value {
			objects(member, found)
		}
	}
	return found
}

func TestForcedUpdateAtEveryDepthAndOfEveryType(t *testing.T) {
	harness.Table(t)
	w := start(t)
	files := []string{"top", "in-set", "deep"}
	for _, name := range files {
		w.WriteFile(name, "v1")
	}
	w.Converge(fmt.Sprintf(treeHCL, "null"))
	before := objects(w.State()["fake_tree.t"].Attributes, map[any]map[string]any{})
	assert.Len(t, before, 13)

	for _, name := range files {
		w.WriteFile(name, "v2")
		plan := w.Plan()
		assert.Equal(t, updates("fake_tree.t"), plan.Actions, "zone requires replacement only if it changes")
		after := objects(plan.Change("fake_tree.t").After, map[any]map[string]any{})
		for name, prior := range before {
			assert.NotContains(t, after[name], "revision", name)
			for _, kept := range []string{"uid", "tier", "name_digest"} {
				assert.Equal(t, prior[kept], after[name][kept], "%s of %s", kept, name)
			}
		}
		plan.Apply()
	}
	w.RequireEmptyPlan()

	// So is an ordinary update, in which the framework leaves the values in sets known.
	hcl := strings.Replace(fmt.Sprintf(treeHCL, `"north"`), `"gold"`, `"silver"`, 1)
	assert.Equal(t, updates("fake_tree.t"), w.Converge(hcl).Actions)
}
