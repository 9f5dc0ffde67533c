package rules_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestTimeoutKeepsWhatTheWriteHasIssued(t *testing.T) {
	unread := semequal.NotReturned()
	user := attributes{"name": text(), "role": text(), "token": chosenByAPI(unread)}
	own := attributes{
		"v": text(), "token": output(unread), "one": object(user), "map": objectMap(user),
		"set": objectSet(user, semequal.Unordered("name")), "list": objectList(user, semequal.IdentifiedBy("name")),
	}
	for shape, form := range map[string]string{
		"top level": `{"v":"%s"%s}`, "object": `{"v":"%s","one":{"name":"a"%s}}`, "map": `{"v":"%s","map":{"k":{"name":"a"%s}}}`,
		"set": `{"set":[{"name":"a","role":"%s"%s}]}`, "list": `{"list":[{"name":"a","role":"%s"%s}]}`,
	} {
		at := func(version, token string) string {
			if token != "" {
				token = `,"token":"` + token + `"`
			}
			return fmt.Sprintf(form, version, token)
		}
		for lag, read := range map[string]string{"stale": at("1", ""), "not found": `null`, "failing": "fail"} {
			synctest.Test(t, func(t *testing.T) {
				why := shape + ", " + lag
				h := begin(t, own, time.Minute).applies(at("1", ""), at("1", "old"), at("1", ""))
				h.applies(at("2", ""), at("2", "new"), read)
				assert.Contains(t, h.messages(), "ERROR Write Not Confirmed", why)
				h.refreshes(at("2", "")).holds(at("2", "new"), why)

				h.applies(at("3", ""), at("3", ""), read)
				h.refreshes(at("3", "")).holds(at("3", "new"), why+": a write that issues none")

				h = begin(t, own, time.Minute).applies(at("2", ""), at("2", "first"), read)
				h.refreshes(at("2", "")).holds(at("2", "first"), why+": a create")
			})
		}
	}

	synctest.Test(t, func(t *testing.T) {
		const users = `{"v":"%s","list":[{"name":"a","token":%s},{"name":"b","token":%s}]}`
		read := fmt.Sprintf(users, "1", "null", "null")
		h := begin(t, own, time.Minute).applies(fmt.Sprintf(users, "1", `"mine"`, "null"), fmt.Sprintf(users, "1", "null", `"old"`), read)
		h.applies(fmt.Sprintf(users, "2", `"edited"`, "null"), fmt.Sprintf(users, "2", "null", `"new"`), read)
		h.refreshes(fmt.Sprintf(users, "2", "null", "null"))
		h.holds(fmt.Sprintf(users, "2", `"mine"`, `"new"`), "one token is to be sent again, and the other was issued")
	})
}

func TestStaleReadDoesNotReplaceTheWritesOwnAnswer(t *testing.T) {
	unread := semequal.NotReturned()
	user := attributes{"name": text(), "pw": text(unread), "rev": output()}
	own := attributes{
		"pw": text(unread), "rev": output(), "users": objectSet(user, semequal.Unordered("name")),
		"wo": schema.StringAttribute{Optional: true, WriteOnly: true}, "version": text(), "note": text(), "etag": output(),
	}
	for why, c := range map[string]struct {
		before, stored, config, answer string
		reads                          []string
		want                           string
	}{
		"a password": {
			`{"pw":"a"}`, `{"rev":"1"}`, `{"pw":"b"}`, `{"rev":"2"}`, []string{`{"rev":"1"}`}, `{"pw":"b","rev":"2"}`,
		},
		"a password in a set": {
			`{"users":[{"name":"a","pw":"a"}]}`, `{"users":[{"name":"a","rev":"1"}]}`,
			`{"users":[{"name":"a","pw":"b"}]}`, `{"users":[{"name":"a","rev":"2"}]}`,
			[]string{`{"users":[{"name":"a","rev":"1"}]}`}, `{"users":[{"name":"a","pw":"b","rev":"2"}]}`,
		},
		"a write-only value with a version that Read leaves alone": {
			`{"wo":"a","version":"1"}`, `{"version":"1","rev":"1"}`, `{"wo":"b","version":"2"}`, `{"version":"2","rev":"2"}`,
			[]string{`{"rev":"1"}`}, `{"version":"2","rev":"2"}`,
		},
		"what only a read gives is waited for": {
			`{"pw":"a"}`, `{"rev":"1","etag":"x"}`, `{"pw":"b"}`, `{"rev":"2"}`,
			[]string{`{"rev":"1","etag":"x"}`, `{"rev":"2","etag":"y"}`}, `{"pw":"b","rev":"2","etag":"y"}`,
		},
		"a read that shows the edit is newer than the answer": {
			`{"note":"a"}`, `{"note":"a","rev":"ready"}`, `{"note":"b"}`, `{"note":"b","rev":"busy"}`,
			[]string{`{"note":"b","rev":"ready"}`}, `{"note":"b","rev":"ready"}`,
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			h, began := begin(t, own, time.Minute), time.Now()
			h.api.carries = []string{"version"}
			h.applies(c.before, c.stored).applies(c.config, c.answer, c.reads...).holds(c.want, why)
			assert.Empty(t, h.diags, why)
			assert.Less(t, time.Since(began), time.Second, why)
		})
	}
}

func TestWhatReadCarriesOverIsNoSignThatARemovalHasArrived(t *testing.T) {
	own := attributes{"tier": text(semequal.ServerDefault()), "version": text()}
	const before, after = `{"tier":"gold","version":"1"}`, `{"version":"2"}`
	synctest.Test(t, func(t *testing.T) {
		h := begin(t, own, time.Minute)
		h.api.carries = []string{"version"}
		h.applies(before, before).applies(after, after, before, before, before, `{"tier":"basic"}`)
		assert.Empty(t, h.diags)
		assert.Equal(t, "nothing", h.refreshes(`{"tier":"basic"}`).plans(after))

		h, began := begin(t, own, time.Minute), time.Now()
		h.applies(before, before).applies(after, after, `{"tier":"gold","version":"2"}`)
		assert.Contains(t, h.messages(), "May Not Have Been Unset")
		assert.Zero(t, time.Since(began), "a version that the API returns is such a sign")
	})
}

func TestDriftInWhatTheWriteLeftAloneIsNotWaitedFor(t *testing.T) {
	pool := attributes{"name": text(), "note": text(), "size": number()}
	own := attributes{
		"note": text(), "size": number(), "one": object(pool), "map": objectMap(pool), "list": objectList(pool),
		"set": objectSet(pool, semequal.Unordered("name")), "keyless": objectSet(pool), "tags": mapOf(types.StringType),
	}
	for _, form := range []string{
		`{"note":"%s","size":%s}`, `{"one":{"note":"%s","size":%s}}`, `{"map":{"k":{"note":"%s","size":%s}}}`,
		`{"list":[{"note":"%s"},{"size":%s}]}`, `{"set":[{"name":"a","note":"%s","size":%s}]}`,
		`{"note":"%s","keyless":[{"name":"a","size":%s}]}`, `{"tags":{"note":"%s","size":"%s"}}`,
		`{"tags":{"note":"%s","key%s":"x"}}`,
	} {
		for _, drift := range []string{"9", "null"} {
			synctest.Test(t, func(t *testing.T) {
				before, after := fmt.Sprintf(form, "a", "1"), fmt.Sprintf(form, "b", "1")
				stale, fresh := fmt.Sprintf(form, "a", drift), fmt.Sprintf(form, "b", drift)
				h, began := begin(t, own, time.Minute).applies(before, before), time.Now()
				h.applies(after, after, stale, fresh).holds(after, fresh)
				assert.Equal(t, 100*time.Millisecond, time.Since(began), "only the edit is waited for: %s", fresh)
				assert.Equal(t, "update", h.refreshes(fresh).plans(after), "the next refresh shows the drift: %s", fresh)

				edited := fmt.Sprintf(form, "c", "2")
				h.applies(edited, edited, fmt.Sprintf(form, "c", drift))
				assert.Contains(t, h.messages(), "ERROR Write Not Confirmed", "now the write has set it: %s", edited)
			})
		}
	}
}
