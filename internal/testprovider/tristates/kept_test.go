package tristates

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func TestAValueThatTheAPIKeepsIsReportedOnEveryApply(t *testing.T) {
	harness.Table(t)
	w, _ := start(t, framework)
	cases := []struct{ name, before, after, attribute string }{
		{"omitted", "omitted = false", "", "omitted"},
		{"falsy", "falsy = true", "", "falsy"},
		{"known", "known = false", "", "known"},
		{"word", "word = false", "", "word"},
		{"learned", "learned = false", "", "learned"},
		{"single", "single { learned = true }", "single {}", "single.learned"},
		{"listed", "listed { omitted = true }", "listed {}", "listed[0].omitted"},
	}
	var before, after string
	for _, c := range cases {
		before += panelHCL("keeps", c.name, c.before)
		after += panelHCL("keeps", c.name, c.after)
	}
	w.Write(before)
	w.Plan().Apply()

	w.Write(after)
	for range 2 {
		errors := w.Plan().TryApply().Errors
		assert.Len(t, errors, len(cases), errors)
		for _, c := range cases {
			assert.Contains(t, errors.About("fake_keeps."+c.name+":").String(),
				"Attribute Was Not Unset: The configuration leaves "+c.attribute+" unset")
		}
	}
	learned := w.State()["fake_keeps.learned"]
	assert.Equal(t, false, learned.Attributes["learned"])
	assert.Empty(t, learned.Status)
	assert.Empty(t, learnedKeys(t, learned))

	w.Write(before)
	w.RequireEmptyPlan()
}

// Here the API does reset the flag, but the provider does not count on it.
func TestAResetThatCannotBeSeenIsReportedWithAWayOut(t *testing.T) {
	harness.Table(t)
	w, api := start(t, framework)
	apply := func(body string) string {
		w.Write(panelHCL("wary", "a", body))
		return w.Plan().TryApply().Errors.String()
	}
	api.Do(func() { api.panels["wary/a"] = absent.stored() })
	w.Write(absent.hcl("wary", "a"))
	w.Import("fake_wary.a", "a")
	assert.Contains(t, apply(""), "apply the opposite value once")
	assert.Empty(t, apply("learned = false"))
	w.Converge(panelHCL("wary", "a", "single {}"))

	assert.Empty(t, apply("learned = true"))
	w.Converge(panelHCL("wary", "a", "")) // The default is known by now.
}
