package attributerules

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var twinDisks = serve("twin disks", func(k kit) provider.Fake {
	disk := attributes{"size": k.text(), "image": k.text(createOnly), "uid": k.output(stable)}
	return managing(
		document("list", attributes{"v": k.objectList(disk)}, nil),
		document("set", attributes{"v": k.objectSet(disk)}, nil),
	)
})

func TestElementsThatDifferOnlyUnderCreateOnly(t *testing.T) {
	// Each case has the images before and after the edit, and the disks that the API then has.
	// There a disk is named for the image that it was made from, in capitals if it is old. <text> is unknown in the plan.
	cases := map[string]struct{ before, after, list, set string }{
		"edited":          {"a b", "b c", "A B", "A B"},
		"first_removed":   {"a b", "b", "B", "B"},
		"last_removed":    {"a b", "a", "A", "A"},
		"put_in_front":    {"b", "a b", "a B", "a B"},
		"edited_and_more": {"a", "y z", "A z", "y z"},
		"unknown_is_left": {"a b", "<b>", "B", "B"},
		"unknown_is_new":  {"b", "<a> b", "a B", "a B"},
	}
	disks := func(images string) string {
		var elements []string
		for image := range strings.FieldsSeq(images) {
			if !strings.HasPrefix(image, "<") {
				image = `"` + image + `"`
			}
			elements = append(elements, "{ size = 1, image = "+spellOut.Replace(image)+" }")
		}
		return "v = [" + strings.Join(elements, ", ") + "]"
	}
	api, before, after := newAPI(), tick(0), tick(1)
	age := "old"
	for _, kind := range []string{"list", "set"} {
		api.Respell(kind, func(d fakeapi.Document) {
			eachElement(d["v"], func(e fakeapi.Document) { e["uid"] = cmp.Or(e["uid"], any(fmt.Sprint(age, e["image"]))) })
		})
		for name, c := range cases {
			before, after = before+block(kind, name, disks(c.before)), after+block(kind, name, disks(c.after))
		}
	}
	w := harness.New(t, twinDisks.ruled, api)
	setUp(t, w, before)
	age = "new"
	w.Converge(after)
	for name, c := range cases {
		for kind, want := range map[string]string{"list": c.list, "set": c.set} {
			var got []string
			eachElement(api.Document(kind, name)["v"], func(e fakeapi.Document) {
				image, old := strings.CutPrefix(e["uid"].(string), "old")
				if old {
					image = strings.ToUpper(image)
				}
				got = append(got, strings.TrimPrefix(image, "new"))
			})
			assert.ElementsMatch(t, strings.Fields(want), got, "%s.%s", kind, name)
		}
	}
}

func TestAnEditUnderCreateOnlyInAnElementThatIsNotYetKnown(t *testing.T) {
	harness.Table(t)
	disk := func(size, image string) string { return fmt.Sprintf("v = [{ size = %s, image = %q }]", size, image) }
	cases := map[string]outlook{
		"list.same":    {disk("1", "a"), disk(later("1"), "b"), update, "v.0.size v.0.uid"},
		"list.resized": {disk("1", "a"), disk(later("2"), "b"), update, "v.0.size v.0.uid"},
		"set.same":     {disk("1", "a"), disk(later("1"), "b"), update, "v.0.size v.0.uid"},
	}
	w := harness.New(t, twinDisks.ruled, newAPI())
	before, after := beforeAndAfter(cases)
	setUp(t, w, before)
	w.Write(after)
	applyAsPlanned(t, w, cases)
}
