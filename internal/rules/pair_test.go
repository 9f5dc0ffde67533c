package rules_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestMisuseOfIdentifiedByNamesTheFix(t *testing.T) {
	unread, byName := semequal.NotReturned(), semequal.IdentifiedBy("name")
	user := attributes{"name": text(), "role": text(), "pw": text(unread), "wo": schema.StringAttribute{Optional: true, WriteOnly: true}}
	issued := attributes{"name": text(), "role": text(), "token": output(unread)}
	for _, c := range []struct {
		attribute schema.Attribute
		want      string
	}{
		{text(byName), "needs a list whose order counts"},
		{objectSet(issued, byName), "give semequal.Unordered the keys"},
		{objectMap(user, byName), "needs a list whose order counts"},
		{objectList(user, semequal.Unordered(), byName), "needs a list whose order counts"},
		{objectList(user, byName, semequal.Unordered()), "stands beside IdentifiedBy"},
		{objectList(user, byName, byName), "is the second rule of its kind"},
		{objectList(user, semequal.IdentifiedBy("login")), "Choose from: name, pw, role"},
		{objectList(user, semequal.IdentifiedBy("wo")), "is write-only"},
		{objectList(user, semequal.IdentifiedBy("pw")), "has a key under NotReturned"},
		{listOf(types.StringType, byName), "There are none"},
		{objectList(issued), `Put semequal.IdentifiedBy("KEY")`},
		{objectList(issued, semequal.Unordered()), `Put semequal.Unordered("KEY") on v`},
		{objectSet(issued), `Put semequal.Unordered("KEY") on v`},
		{objectList(attributes{"name": text(), "users": objectList(issued, byName)}), `element, on v, where`},
	} {
		d := driveOne(t, c.attribute)
		assert.Contains(t, d.validate(d.v(`null`)), c.want)
	}
}

func TestIssuedValueStaysWithAnElementThatIsEditedOrDrifts(t *testing.T) {
	unread := semequal.NotReturned()
	with := func(name, role schema.Attribute) attributes {
		return attributes{"name": name, "role": role, "token": output(unread)}
	}
	for why, attribute := range map[string]schema.Attribute{
		"a list with keys":           objectList(with(text(), text()), semequal.IdentifiedBy("name")),
		"a list by index":            objectList(with(text(), text()), semequal.IdentifiedBy()),
		"an unordered list":          objectList(with(text(), text()), semequal.Unordered("name")),
		"a set":                      objectSet(with(text(), text()), semequal.Unordered("name")),
		"a key that may be computed": objectList(with(chosenByAPI(), text()), semequal.Unordered("name")),
		"a lone key and a password":  objectList(with(text(), text(unread))),
		"a lone key in a set":        objectSet(with(text(), text(unread))),
		"a lone key and CreateOnly":  objectList(with(text(), text(semequal.CreateOnly()))),
		"a lone key and a default":   objectSet(with(text(), text(semequal.ServerDefault()))),
	} {
		const bare = `{"note":"%[1]s","v":[{"name":"a","role":"%[1]s"},{"name":"b","role":"x"}]}`
		const full = `{"note":"%[1]s","v":[{"name":"a","role":"%[1]s","token":"A"},{"name":"b","role":"x","token":"B"}]}`
		h := begin(t, attributes{"note": text(), "v": attribute}).applies(fmt.Sprintf(bare, "1"), fmt.Sprintf(full, "1"))
		h.applies(fmt.Sprintf(bare, "2"), fmt.Sprintf(bare, "2")).holds(fmt.Sprintf(full, "2"), why)
		h.refreshes(fmt.Sprintf(bare, "3"))
		h.applies(fmt.Sprintf(bare, "2"), fmt.Sprintf(bare, "2")).holds(fmt.Sprintf(full, "2"), why+", after a drift")
		h.thing.fail = true
		h.applies(fmt.Sprintf(bare, "4"), fmt.Sprintf(bare, "4"))
		assert.Regexp(t, `"A".*"B"|"B".*"A"`, h.state.String(), "%s, after a failure", why)
	}

	h := begin(t, attributes{"v": objectList(with(text(), text()), semequal.IdentifiedBy("name"))})
	h.applies(`{"v":[{"name":"a"},{"name":"b"}]}`, `{"v":[{"name":"a","token":"A"},{"name":"b","token":"B"}]}`)
	assert.Equal(t, "update", h.plans(`{"v":[{"name":"b"},{"name":"a"}]}`), "the order counts")
	const shifted = `{"v":[{"name":"c"},{"name":"a","role":"r"}]}`
	h.applies(shifted, shifted).holds(`{"v":[{"name":"c"},{"name":"a","role":"r","token":"A"}]}`, "c is new")
	h.refreshes(`{"v":[{"name":"a"},{"name":"d"}]}`).holds(`{"v":[{"name":"a","token":"A"},{"name":"d"}]}`, "a drift moves a")
}

func TestDriftNeitherReplacesNorHandsOnASecret(t *testing.T) {
	user := attributes{"name": text(), "role": text(), "pw": replacingText(semequal.NotReturned())}
	named := attributes{"name": chosenByAPI(), "role": text(), "pw": user["pw"]}
	for why, c := range map[string]struct {
		attribute schema.Attribute
		form      string
	}{
		"a list whose names may be computed": {objectList(named), `{"v":[%s]}`},
		"a set whose names may be computed":  {objectSet(named), `{"v":[%s]}`},
		"a list":                             {objectList(user), `{"v":[%s]}`},
		"a set":                              {objectSet(user), `{"v":[%s]}`},
		"an unordered list":                  {objectList(user, semequal.Unordered()), `{"v":[%s]}`},
		"a list in a map":                    {objectMap(attributes{"users": objectList(user)}), `{"v":{"k":{"users":[%s]}}}`},
		"a set in a list":                    {objectList(attributes{"users": objectSet(user)}), `{"v":[{"users":[%s]}]}`},
	} {
		const bob, bobsSecret = `,{"name":"bob","role":"dev"}`, `,{"name":"bob","role":"dev","pw":"B"}`
		of := func(elements string) string { return fmt.Sprintf(c.form, elements) }
		config, answer := of(`{"name":"alice","role":"dev","pw":"A"}`+bobsSecret), of(`{"name":"alice","role":"dev"}`+bob)
		for _, drifted := range []string{`{"name":"alice","role":"admin"}`, `{"name":"carol","role":"admin"}`, `{"name":"carol","role":"dev"}`} {
			h := begin(t, attributes{"v": c.attribute}).applies(config, answer).refreshes(of(drifted + bob))
			assert.NotContains(t, h.state.String(), `"A"`, "%s: %s", why, drifted)
			if assert.Equal(t, "update", h.plans(config), "%s: %s", why, drifted) {
				h.applies(config, answer).refreshes(answer).holds(config, why)
				assert.Equal(t, "replace", h.plans(of(`{"name":"alice","role":"dev","pw":"edited"}`+bobsSecret)), why)
			}
		}
	}
}

func TestSecretThatIsAddedAfterAWriteWithoutItReplaces(t *testing.T) {
	unread := semequal.NotReturned()
	computedToo := chosenByAPI(unread)
	computedToo.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplaceIfConfigured()}
	for kind, pw := range map[string]schema.Attribute{"Optional": replacingText(unread), "Computed too": computedToo} {
		user := attributes{"name": text(), "pw": pw}
		own := attributes{"note": text(), "pw": pw, "one": object(user), "map": objectMap(user), "list": objectList(user), "set": objectSet(user)}
		for _, form := range []string{
			`{"note":"%s","pw":%s}`, `{"note":"%s","one":{"name":"a","pw":%s}}`, `{"note":"%s","map":{"k":{"pw":%s}}}`,
			`{"note":"%s","list":[{"name":"a","pw":%s}]}`, `{"note":"%s","set":[{"name":"a","pw":%s}]}`,
		} {
			found, edited, given := fmt.Sprintf(form, "a", "null"), fmt.Sprintf(form, "b", "null"), fmt.Sprintf(form, "b", `"new"`)
			h := begin(t, own).imports(found)
			assert.Equal(t, quiet, h.plans(fmt.Sprintf(form, "a", `"new"`)), "%s, at once: %s", kind, form)
			assert.Contains(t, h.messages(), "Value Could Not Be Imported")
			assert.Equal(t, "replace", h.applies(edited, edited).refreshes(edited).plans(given), "%s: %s", kind, form)
			assert.Equal(t, "replace", begin(t, own).applies(edited, edited).plans(given), "%s, created: %s", kind, form)
		}
	}
}

func TestStateThatIsOlderThanNotReturnedCostsOneUpdate(t *testing.T) {
	unread := semequal.NotReturned()
	added := chosenByDefault("default", unread).(schema.StringAttribute)
	added.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	for config, pw := range map[string]schema.Attribute{`{"old":"o","pw":"given"}`: replacingText(unread), `{"old":"o"}`: added} {
		before := begin(t, attributes{"old": text(unread), "pw": text()}).applies(`{"old":"o"}`, `{}`)
		h := begin(t, attributes{"old": text(unread), "pw": pw})
		h.state, h.private = before.state, before.private
		assert.Equal(t, quiet, h.plans(config), config)
		assert.Contains(t, h.messages(), "Value Could Not Be Imported", config)
		assert.Equal(t, "nothing", h.applies(config, `{}`).refreshes(`{}`).plans(config), config)
		assert.Equal(t, "replace", h.plans(`{"old":"o","pw":"edited"}`), config)
	}
}

func TestOneEntryAnswersForTwoSpellingsOfItsKey(t *testing.T) {
	d := driveOne(t, mapOf(types.StringType, semequal.KeysBy(equiv.Fold())))
	both := d.v(`{"Q":"a","q":"a"}`)
	d.same(both, d.apply(d.v(`{"q":"a"}`), both, d.v(`{"Q":"a"}`)), "after Update")
	d.same(both, d.read(both, d.v(`{"Q":"a"}`)), "after Read")
	d.same(d.v(`{"Q":"b"}`), d.read(both, d.v(`{"Q":"b"}`)), "a drift")
	d.same(d.v(`{"Q":"a"}`), d.read(d.v(`{"Q":"a","q":"b"}`), d.v(`{"Q":"a"}`)), "the other value is lost")
}
