package attributerules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// contextCase is one resource, its edit, and the action that the edit plans. In the
// arguments, a semicolon ends a line, and <text> is unknown in the plan of the edit.
// Afterwards the API's document must hold sent, if that is given.
type contextCase struct{ before, after, action, sent string }

const (
	linkToA      = `"` + linkPrefix + `projects/p/networks/a"`
	caselessHCL  = "provider \"fake\" {\ncollation = \"caseless\"\n}\n"
	freeTier     = `billing = "free"; `
	paidTier     = `billing = "paid"; `
	twoInNIC     = `nic {; network = "a"; }; nic {; project = "q"; network = "a"; }`
	twoInRoute   = `route {; project = "p"; network = "a"; }; route {; project = "q"; network = "a"; }`
	tiersInRoute = `route {; project = "p"; billing = "free"; capacity = %d; }; ` +
		`route {; project = "q"; billing = "paid"; capacity = %d; }`
)

func ignoring(name string) string { return "; lifecycle {; ignore_changes = [" + name + "]; }" }

func wholeIn(hcl, project string) string {
	return strings.Replace(hcl, `network = "a"`, `network = "projects/`+project+`/networks/a"`, 1)
}

// Each case is named by its resource's address, less "fake_".
var qualifiedCases = map[string]contextCase{
	"server.link":        {`network = "a"`, `network = ` + linkToA, quiet, ""},
	"server.short":       {`network = ` + linkToA, `network = "networks/a"`, quiet, ""},
	"server.renamed":     {`network = "a"`, `network = "b"`, replace, "p/networks/b"},
	"server.elsewhere":   {`network = "a"`, `network = "projects/q/networks/a"`, replace, "q/networks/a"},
	"server.moved":       {`network = ` + linkToA, `project = "q"; network = "a"`, replace, "q/networks/a"},
	"server.left_behind": {`network = "a"`, `project = "q"; network = ` + linkToA, update, "p/networks/a"},
	"server.beside_edit": {`network = ` + linkToA, `network = "a"; note = <n>`, update, "note:n"},
	"server.sensitive":   {`secret = "hunter2"`, `secret = "projects/p/networks/hunter2"`, quiet, ""},
	"server.peers":       {`peers = ["a", "b"]`, `peers = [` + linkToA + `, "networks/b"]`, quiet, ""},
	"server.other_peer":  {`peers = ["a", "b"]`, `peers = ["projects/q/networks/a", "b"]`, update, "q/networks/a"},
	"server.list":        {twoInNIC, wholeIn(wholeIn(twoInNIC, "p"), "q"), quiet, ""},
	"server.list_edited": {twoInNIC, wholeIn(wholeIn(twoInNIC, "p"), "r"), update, "r/networks/a"},
	"server.set":         {twoInRoute, wholeIn(wholeIn(twoInRoute, "p"), "q"), quiet, ""},
	"server.set_edited":  {twoInRoute, wholeIn(wholeIn(twoInRoute, "p"), "r"), update, "r/networks/a"},
	"server.ignored_name": {`network = "a"`, `network = "b"; note = "n"` + ignoring("network"), update,
		"p/networks/a"},
	"server.ignored_place": {`network = ` + linkToA, `project = "q"; network = "a"` + ignoring("project"), quiet, ""},
	"server.unknown_place": {`network = "a"`, `project = <p>; network = ` + linkToA, update, "p/networks/a"},
	"server.unknown_move":  {`network = ` + linkToA, `project = <q>; network = "a"`, replace, "q/networks/a"},
	"server.unknown_peers": {`peers = [` + linkToA + `]`, `project = <p>; peers = ["a"]`, update, "p/networks/a"},
	"server.unknown_peer":  {`peers = [` + linkToA + `, "b"]`, `peers = ["a", <b>]`, update, "p/networks/b"},
	"server.unknown_in_list": {
		wholeIn(wholeIn(twoInNIC, "p"), "q"), strings.Replace(twoInNIC, `"q"`, "<q>", 1), update, "q/networks/a",
	},
	"server.unknown_in_set": {
		wholeIn(wholeIn(twoInRoute, "p"), "q"), strings.Replace(twoInRoute, `"q"`, "<q>", 1), update, "q/networks/a",
	},
	"defaulted.stays": {`network = ` + linkToA, `network = "a"`, quiet, ""},
	"defaulted.moves": {`project = "q"; network = "projects/q/networks/a"`, `network = "a"`, replace, "p/networks/a"},
	"sender.config":   {`network = ` + linkToA, `network = "a"; note = "n"`, update, "note:n"},
}

var ignoredCases = map[string]contextCase{
	"server.free":     {freeTier + `capacity = 1; class = "a"`, `billing = "FREE"; capacity = 2; class = "b"`, quiet, ""},
	"server.paid":     {paidTier + `capacity = 1`, paidTier + `capacity = 2`, update, "capacity:2"},
	"server.upgraded": {freeTier + `capacity = 1`, paidTier + `capacity = 2`, update, "capacity:2"},
	"server.reverted": {paidTier + `capacity = 1`, freeTier + `capacity = 2`, update, "billing:free"},
	"server.classed":  {freeTier + `class = "a"`, paidTier + `class = "b"`, replace, "class:b"},
	"server.unset":    {freeTier + `class = "a"`, freeTier, quiet, ""},
	"server.block":    {freeTier + `scaling { max = 1 }`, freeTier + `scaling { max = 2 }`, quiet, ""},
	"server.no_block": {freeTier + `scaling { max = 1 }`, freeTier, quiet, ""},
	"server.scaled":   {freeTier + `scaling { max = 1 }`, paidTier + `scaling { max = 2 }`, update, "max:2"},
	"server.tiers":    {fmt.Sprintf(tiersInRoute, 1, 1), fmt.Sprintf(tiersInRoute, 2, 1), quiet, ""},
	"server.paid_one": {fmt.Sprintf(tiersInRoute, 1, 1), fmt.Sprintf(tiersInRoute, 2, 3), update, "capacity:3"},
	"server.held":     {freeTier + `capacity = 1`, paidTier + `capacity = 2` + ignoring("billing"), quiet, ""},

	"server.stays_free":    {freeTier + `capacity = 1`, `billing = <free>; capacity = 2`, update, ""},
	"server.turns_paid":    {freeTier + `capacity = 1`, `billing = <paid>; capacity = 2`, update, "capacity:2"},
	"server.unknown_value": {freeTier + `class = "a"`, freeTier + `class = <b>`, unsent, ""},
	"server.unknown_noted": {freeTier + `class = "a"`, freeTier + `class = <b>; note = "n"`, update, "note:n"},
	"defaulted.paid":       {freeTier + `capacity = 1`, `capacity = 2`, update, "capacity:2"},
}

var pickedCases = map[string]contextCase{
	"server.json":      {`format = "json"; body = "[ 1 ]"`, `format = "json"; body = "[1 ]"`, quiet, ""},
	"server.new_json":  {`format = "json"; body = "[ 1 ]"`, `format = "json"; body = "[ 2 ]"`, update, "[2]"},
	"server.text":      {`format = "text"; body = "[ 1 ]"`, `format = "text"; body = "[1 ]"`, update, "[1 ]"},
	"server.to_text":   {`format = "json"; body = "[ 1 ]"`, `format = "text"; body = "[1 ]"`, update, "[1 ]"},
	"server.then_json": {`format = "json"; body = "[ 1 ]"`, `format = <json>; body = "[1 ]"`, update, "[1]"},
	"server.table":     {`note = "caseless"; table = "Orders"`, `note = "caseless"; table = "ORDERS"`, quiet, ""},
}

var emptyBlockCases = map[string]contextCase{
	"server.blocks":  {`note = "blocks"; extras {}`, `note = "blocks"; extras {}`, "", ""},
	"server.swapped": {`note = "blocks"; extras {}`, `note = "blocks"; options {}`, quiet, ""},
	"server.filled":  {`note = "blocks"`, `note = "blocks"; options { tier = "t" }`, replace, "tier:t"},
}

var nestedContextCases = map[string]contextCase{
	"server.limits":  {freeTier + `limits = { max = 1 }`, freeTier + `limits = { max = 2 }; note = "n"`, update, ""},
	"server.granted": {freeTier + `limits = { max = 1 }`, paidTier + `limits = { max = 1 }`, update, "granted"},
	"server.at_home": {`homed = [{ network = ` + linkToA + ` }]`, `homed = [{ network = "a" }]`, quiet, ""},
	"server.homing": {
		`homed = [{ project = "q", network = "projects/q/networks/a" }]`, `homed = [{ network = "a" }]`,
		update, "p/networks/a",
	},
}

const (
	wholeMembers = `members = [{ network = ` + linkToA + ` }, { project = "p", network = "b" }]`
	shortMembers = `members = [{ network = "a" }, { project = "p", network = "b" }]`
)

// Terraform 1.3 never settles on a set whose elements are partly Optional and Computed.
var computedInSetCases = map[string]contextCase{
	"server.members":      {wholeMembers, shortMembers, quiet, ""},
	"server.member_gone":  {wholeMembers, `members = [{ network = "a" }]`, update, "p/networks/a"},
	"server.member_moves": {wholeMembers, strings.Replace(shortMembers, `"p"`, "<q>", 1), update, "q/networks/b"},
}

func joined(groups ...map[string]contextCase) map[string]contextCase {
	all := map[string]contextCase{}
	for _, group := range groups {
		maps.Copy(all, group)
	}
	return all
}

var spellOut = strings.NewReplacer(";", "\n", "<", `"${fake_tick.t.blank}`, ">", `"`)

// contextHCL is the configuration before the edit, or after it.
func contextHCL(cases map[string]contextCase, edited bool) string {
	hcl := []string{caselessHCL, tick(0)}
	if edited {
		hcl[1] = tick(1)
	}
	for address, c := range cases {
		arguments := c.before
		if edited {
			arguments = c.after
		}
		kind, name, _ := strings.Cut(address, ".")
		hcl = append(hcl, block(kind, name, spellOut.Replace(arguments)))
	}
	return strings.Join(hcl, "")
}

func TestRulesInContextTellEditsFromRespellings(t *testing.T) {
	flat := joined(qualifiedCases, ignoredCases, pickedCases, emptyBlockCases)
	story := func(t *testing.T, served harness.Provider, cases map[string]contextCase) {
		w := harness.New(t, served, contextAPI())
		setUp(t, w, contextHCL(cases, false))
		w.RequireEmptyPlan()

		r := playOut(t, w, contextHCL(cases, true))
		assert.Empty(t, slices.Concat(r.planned.Warnings, r.applied.Warnings))
		forEachCase(t, cases, func(t *testing.T, address string, c contextCase) {
			r.converged(t, "fake_"+address, c.action)
			kind, name, _ := strings.Cut(address, ".")
			assert.Contains(t, fmt.Sprint(w.API.Document(kind, name)), c.sent)
		})
		assert.Contains(t, fmt.Sprint(r.writesTo("fake_sender.config")), `"network":"a"`, "Config has the plan's spelling")
	}
	all := joined(flat, nestedContextCases)
	if harness.Supports(t, harness.TerraformData) {
		maps.Copy(all, computedInSetCases)
	}
	t.Run("protocol_6", func(t *testing.T) {
		harness.Table(t)
		story(t, inContext.ruled, all)
	})
	t.Run("protocol_5", func(t *testing.T) {
		harness.Table(t)
		story(t, inContextOn5, flat)
	})
}

// unedited has one resource for each rule and shape, all of which the API answers otherwise.
var unedited = map[string]contextCase{
	"server.name":    {before: `network = "a"`},
	"server.secret":  {before: `secret = "hunter2"`},
	"server.peers":   {before: `peers = ["a", "projects/q/networks/a"]`},
	"server.list":    {before: twoInNIC},
	"server.set":     {before: twoInRoute},
	"server.free":    {before: freeTier + `capacity = 1; class = "a"`},
	"server.tiers":   {before: fmt.Sprintf(tiersInRoute, 1, 1)},
	"server.json":    {before: `format = "json"; body = "[ 1 ]"`},
	"server.table":   {before: `note = "caseless"; table = "Orders"`},
	"server.blocks":  {before: `note = "blocks"`},
	"defaulted.name": {before: `network = "a"`},
}

func TestRulesInContextAfterAnImport(t *testing.T) {
	api := contextAPI()
	control := harness.New(t, inContext.control, api)
	control.Write(contextHCL(unedited, false))
	failures := control.TryApply().Errors
	for address := range unedited {
		assert.Contains(t, concerning(failures, "fake_"+address), "inconsistent result", "the control of %s", address)
	}

	assert.Contains(t, concerning(failures, "fake_server.blocks"), "block count changed from 0 to 1")

	w := harness.New(t, inContext.ruled, api)
	hcl, checked := contextHCL(unedited, false), unedited
	if harness.Supports(t, harness.ImportBlocks) {
		for address := range unedited {
			kind, name, _ := strings.Cut(address, ".")
			hcl += importBlock(kind, name)
		}
	} else {
		checked = map[string]contextCase{"server.name": {}, "server.free": {}, "server.blocks": {}}
		w.Write(hcl)
		for address := range checked {
			w.Import("fake_"+address, strings.TrimPrefix(address, "server."))
		}
	}
	var r round
	log := w.ProviderLog(func() { r = playOut(t, w, hcl) })
	assert.True(t, logged(log, "secret", "Qualified") || len(checked) < len(unedited))
	assert.NotContains(t, log+w.Plan().Text(), "hunter2")
	w.Use(inContext.control)
	stock := w.Plan().Actions
	for address := range checked {
		action := quiet
		// The import has left the empty block out of state.
		if address == "server.blocks" {
			action = ""
		}
		r.converged(t, "fake_"+address, action)
		assert.NotEmpty(t, stock["fake_"+address], "the control of %s", address)
	}
}

func TestRulesInContextShowRealDrift(t *testing.T) {
	w := harness.New(t, inContext.ruled, contextAPI())
	const source = "data \"fake_server\" %q {\nid = fake_server.%s.id\n%s\n}\n"
	sources := fmt.Sprintf(source, "same", "name", `network = "a"`) +
		fmt.Sprintf(source, "other", "name", `network = "projects/q/networks/a"`) +
		fmt.Sprintf(source, "free", "free", `class = "asked"`) + fmt.Sprintf(source, "json", "json", `body = "[1 ]"`)
	setUp(t, w, contextHCL(unedited, false)+sources)
	state := w.State()
	assert.Equal(t, "a", state["data.fake_server.same"].Attributes["network"])
	assertJSON(t, linkToA, state["data.fake_server.other"].Attributes["network"])
	assert.Equal(t, "asked", state["data.fake_server.free"].Attributes["class"])
	assert.Equal(t, "[1 ]", state["data.fake_server.json"].Attributes["body"])

	const linkInQ = `"` + linkPrefix + `projects/q/networks/a"`
	for name, drift := range map[string]string{
		"name": `{"network":` + linkInQ + `}`, "peers": `{"peers":[` + linkInQ + `]}`, "json": `{"body":"[2]"}`,
		"free":   `{"capacity":9,"class":"z","scaling":[{"max":"9"}]}`,
		"table":  `{"table":"ORDERS"}`,
		"blocks": `{"options":[{"label":"x"}]}`,
		"tiers": `{"route":[{"project":"p","billing":"free","capacity":9},` +
			`{"project":"q","billing":"paid","capacity":9}]}`,
	} {
		w.API.Drift("server", name, merging(drift))
	}
	r := playOut(t, w, contextHCL(unedited, false))
	assert.Equal(t, actions{
		"fake_server.name": replace, "fake_server.peers": update, "fake_server.json": update,
		"fake_server.blocks": update, "fake_server.tiers": update,
	}, r.planned.Actions)
	assert.Empty(t, r.applied.Errors)
	assert.Empty(t, r.left)
}

func TestRuleFromTheProvidersConfiguration(t *testing.T) {
	hcl := func(table string, n int) string {
		aliased := func(alias, collation string) string {
			return fmt.Sprintf("provider \"fake\" {\nalias = %q\ncollation = %s\n}\n", alias, collation) +
				block("server", alias, "provider = fake."+alias, fmt.Sprintf("table = %q", table))
		}
		return tick(n) + aliased("caseless", `"caseless"`) + aliased("exact", "null") +
			aliased("late", later("caseless"))
	}
	w := harness.New(t, inContext.ruled, contextAPI())
	setUp(t, w, hcl("orders", 1))
	r := playOut(t, w, hcl("Orders", 2))
	r.converged(t, "fake_server.caseless", quiet)
	r.converged(t, "fake_server.exact", written)
	r.converged(t, "fake_server.late", unsent)
}

var misusedInContext = serve("misused in context", func(k kit) provider.Fake {
	return managing(document("misused", attributes{
		"network": k.text(aNetwork), "capacity": k.number(whenFree), "size": k.number(byFormat),
	}, nil))
})

func TestMisusedRulesInContextFailValidation(t *testing.T) {
	harness.Table(t)
	w := harness.New(t, misusedInContext.ruled, newAPI())
	w.Write(block("misused", "a"))
	found := w.Validate().Errors
	require.Len(t, found, 3)
	assert.Regexp(t, `network.*names "project", which is no attribute beside it`, found.About("semequal.Qualified"))
	assert.Regexp(t, `capacity.*billing`, found.About("semequal.IgnoredWhen"))
	assert.Regexp(t, `size.*needs a string`, found.About("semequal.ByFunc"))
}
