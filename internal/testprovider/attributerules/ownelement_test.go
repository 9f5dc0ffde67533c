package attributerules

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var secretHolders = serve("secret holders", func(k kit) provider.Fake {
	unread := semequal.NotReturned()
	pw := k.text(unread)
	pw.PlanModifiers = replaces
	user := attributes{"name": k.text(), "role": k.text(), "pw": pw}
	bot := attributes{"name": k.text(), "role": k.text(), "token": k.output(unread)}
	upgraded := attributes{"pw": pw, "note": k.text()}
	if k == ruled {
		upgraded["added"] = schema.StringAttribute{
			Optional: true, Computed: true, Default: stringdefault.StaticString("d"), PlanModifiers: replaces,
			Validators: on[validator.String](k, unread),
		}
	}
	return managing(document("vault", upgraded, nil), document("team", attributes{
		"pw": pw, "note": k.text(), "users": k.objectList(user), "members": k.objectSet(user),
		"bots": k.objectList(bot, semequal.IdentifiedBy("name")), "crew": k.objectSet(bot, byName),
		"logins": k.objectSet(attributes{"name": k.text(), "pw": k.text(unread), "token": k.output(unread)}),
	}, blocks{"agent": k.blockList(bot, nil, semequal.IdentifiedBy())}))
})

// secretsAPI returns no password, and a token only while *issuing.
func secretsAPI(issuing *bool) *fakeapi.Server {
	api := newAPI()
	forget := func(d fakeapi.Document) {
		delete(d, "pw")
		delete(d, "added")
		for _, part := range d {
			elements, _ := part.([]any)
			for _, element := range elements {
				e := element.(fakeapi.Document)
				delete(e, "pw")
				if delete(e, "token"); *issuing {
					e["token"] = fmt.Sprint("for ", e["name"])
				}
			}
		}
	}
	api.Respell("team", forget)
	api.Respell("vault", forget)
	return api
}

func TestWhatOnlyStateKnowsStaysWithItsOwnElement(t *testing.T) {
	harness.Table(t)
	config := func(role, front string) string {
		const users = `[{name = "alice", role = "dev", pw = "A"}, {name = "bob", role = "dev", pw = "B"}]`
		bots := fmt.Sprintf(`[%s {name = "a", role = %s}, {name = "b"}]`, front, role)
		return block("team", "edited", "bots = "+bots, "crew = "+bots, `logins = [{name = "a", pw = `+role+`}]`,
			"agent {\nname = \"a\"\nrole = "+role+"\n}") + block("team", "drifted", "users = "+users, "members = "+users)
	}
	issuing := true
	w := harness.New(t, secretHolders.ruled, secretsAPI(&issuing))
	w.Write(config(`"1"`, ""))
	require.Empty(t, w.TryApply().Errors)
	w.API.Do(func() { issuing = false })
	w.API.Drift("team", "edited", merging(`{"bots":[{"name":"a","role":"x"},{"name":"b"}],"crew":[{"name":"a","role":"x"},{"name":"b"}],
		"logins":[{"name":"a"}],"agent":[{"name":"a","role":"x"}]}`))
	w.API.Drift("team", "drifted", merging(`{"users":[{"name":"carol","role":"admin"},{"name":"bob","role":"dev"}],
		"members":[{"name":"alice","role":"admin"},{"name":"bob","role":"dev"}]}`))

	w.Write(tick(1) + config(later("2"), `{name = "new"},`))
	plan := w.Plan()
	assert.Equal(t, actions{"fake_tick.t": "create", "fake_team.edited": "update", "fake_team.drifted": "update"}, plan.Actions)
	assertJSON(t, `[{"name":"carol","role":"admin","pw":null},{"name":"bob","role":"dev","pw":"B"}]`,
		plan.Change("fake_team.drifted").Before.(map[string]any)["users"])
	w.API.TakeRequests()
	plan.ApplyElsewhere()
	assert.Contains(t, fmt.Sprint(w.API.TakeWrites()), `{"name":"alice","pw":"A","role":"dev"}`)
	w.RequireEmptyPlan()

	edited := w.State()["fake_team.edited"].Attributes
	const a, b = `{"name":"a","role":"2","token":"for a"}`, `{"name":"b","role":null,"token":"for b"}`
	const added = `{"name":"new","role":null,"token":null}`
	assertJSON(t, "["+added+","+a+","+b+"]", edited["bots"])
	assertJSON(t, "["+a+","+b+","+added+"]", edited["crew"])
	assertJSON(t, "["+a+"]", edited["agent"])
	assertJSON(t, `[{"name":"a","pw":"2","token":"for a"}]`, edited["logins"])

	w.Use(secretHolders.control)
	assert.Equal(t, "replace", w.Plan().Actions["fake_team.drifted"], "the control's refresh loses the passwords")
}

func TestSecretThatStateLacksReplacesOnlyAfterAWriteWithoutIt(t *testing.T) {
	harness.Table(t)
	config := func(old, late string) string {
		return block("vault", "old", "pw = "+old) + block("team", "late", `note = "edited"`, "pw = "+late)
	}
	w := harness.New(t, secretHolders.control, secretsAPI(new(false)))
	w.API.Drift("vault", "old", merging(`{"id":"old"}`))
	w.API.Drift("team", "late", merging(`{"id":"late"}`))
	w.Write(config(`"1"`, "null"))
	w.Import("fake_vault.old", "old")
	assert.Equal(t, "replace", w.Plan().Actions["fake_vault.old"], "the control")

	w.Use(secretHolders.ruled)
	w.Import("fake_team.late", "late")
	applied := w.Converge(config(`"1"`, "null"))
	assert.Equal(t, actions{"fake_vault.old": "update", "fake_team.late": "update"}, applied.Actions)

	w.Write(config(`"2"`, `"new"`))
	assert.Equal(t, actions{"fake_vault.old": "replace", "fake_team.late": "replace"}, w.Plan().Actions)
}
