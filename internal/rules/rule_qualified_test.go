package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// inProject has a short template, to keep the cases on one line: ps/p/ns/a.
var inProject = semequal.Qualified("ps/{p}/ns/{}")

func TestQualifiedNamesAreEqualOnceCompleted(t *testing.T) {
	const whole = "projects/p/regions/r/subnetworks/a"
	d := driveWith(t, attributes{
		"project": text(), "region": text(fold),
		"v": replacingText(semequal.Qualified("projects/{project}/regions/{region}/subnetworks/{}")),
	})
	beside := func(name string) string { return fmt.Sprintf(`{"project":"p","region":"r","v":%q}`, name) }
	same := []string{
		"a", "subnetworks/a", "r/subnetworks/a", "regions/R/subnetworks/a", "p/regions/r/subnetworks/a", whole,
		"https://compute.example.com/compute/v1/" + whole, "//compute.example.com/" + whole,
	}
	others := []string{
		"", "b", "A", "aa", "a ", "/a", "a/", "networks/a", "s/subnetworks/a", "ubnetworks/a", "regions//subnetworks/a",
		"projects/q/regions/r/subnetworks/a", "projects/P/regions/r/subnetworks/a", "projects/p/subnetworks/a",
		"folders/f/" + whole, whole + "/", whole + "/a", whole + "\n", "https://compute.example.com/a",
		"https://compute.example.com/my" + whole, "https://compute.example.com/?q=/" + whole,
		"https://compute.example.com/" + whole + "?v=2", "https://" + whole,
	}
	for _, a := range same {
		for _, b := range same {
			want := map[bool]string{true: quiet}[a != b]
			if a == b || !strings.Contains(a, "//") || !strings.Contains(b, "//") {
				d.expectPlans(t, planCase{a + " is " + b, beside(a), beside(b), want, false})
			}
			d.expectAnswers(t, answerCase{reason: a + " is " + b, wrote: beside(a), got: beside(b)})
		}
		for _, b := range others {
			d.expectPlans(t,
				planCase{a + " is not " + b, beside(a), beside(b), beside(b), true},
				planCase{b + " is not " + a, beside(b), beside(a), beside(a), true})
			d.expectAnswers(t, answerCase{a + " is not " + b, beside(a), beside(b), beside(b)})
		}
	}
}

func TestQualifiedTemplates(t *testing.T) {
	for _, c := range []struct{ template, a, same, other string }{
		{"/subs/{p}/ns/{}", "a", "https://h/subs/p/ns/a", "https://h/subs/q/ns/a"},
		{"/subs/{p}/ns/{}", "subs/p/ns/a", "/subs/p/ns/a", "x/subs/p/ns/a"},
		{"arn:aws:iam::{n}:role/{}", "a", "arn:aws:iam::12:role/a", "arn:aws:iam::120:role/a"},
		{"v1.0/{p}/{}", "a", "v1.0/p/a", "v1x0/p/a"},
		{"folders/{}", "7", "folders/7", "folder/7"},
		{"ps/{p}/ns/{}", "my net", "ps/p/ns/my net", "ps/p/ns/my  net"},
	} {
		d := driveWith(t, attributes{"p": text(), "n": number(), "v": text(semequal.Qualified(c.template))})
		beside := func(name string) string { return fmt.Sprintf(`{"p":"p","n":12,"v":%q}`, name) }
		d.expectPlans(t,
			planCase{reason: c.same, prior: beside(c.same), config: beside(c.a), planned: quiet},
			planCase{reason: c.other, prior: beside(c.other), config: beside(c.a), planned: beside(c.a)})
	}
}

func TestQualifiedCompletesEachNameFromItsOwnSide(t *testing.T) {
	d := driveWith(t, attributes{"p": text(), "note": text(), "v": replacingText(inProject)})
	d.expectPlans(t, []planCase{
		{"another project", `{"p":"p","v":"ps/p/ns/a"}`, `{"p":"q","v":"a"}`, `{"p":"q","v":"a"}`, true},
		{
			"the project follows the name", `{"p":"p","v":"ps/q/ns/a"}`, `{"p":"q","v":"a"}`,
			`{"p":"q","v":"a"}`, false,
		},
		{
			"the stored spelling would move", `{"p":"p","v":"a"}`, `{"p":"q","v":"ps/p/ns/a"}`,
			`{"p":"q","v":"ps/p/ns/a"}`, false,
		},
		{"the name moves along", `{"p":"p","v":"a"}`, `{"p":"q","v":"ps/q/ns/a"}`, `{"p":"q","v":"ps/q/ns/a"}`, true},
		{"two tails", `{"p":"p","v":"a"}`, `{"p":"q","v":"ns/a"}`, `{"p":"q","v":"ns/a"}`, true},
		{"no project", `{"v":"ns/a"}`, `{"v":"a"}`, `{"v":"a"}`, true},
		{"an empty project", `{"p":"","v":"ns/a"}`, `{"p":"","v":"a"}`, `{"p":"","v":"a"}`, true},
		{"whole names need no project", `{"v":"//h/ps/p/ns/a"}`, `{"v":"ps/p/ns/a"}`, quiet, false},
		{"an unknown project", `{"p":"p","v":"ps/p/ns/a"}`, `{"p":"?","v":"a"}`, `{"p":"?","v":"a"}`, true},
		{
			"one that is not needed", `{"p":"p","v":"a"}`, `{"p":"?","v":"ps/p/ns/a"}`, `{"p":"?","v":"ps/p/ns/a"}`,
			false,
		},
		{"an unknown name", `{"p":"p","v":"a"}`, `{"p":"p","v":"?"}`, `{"p":"p","v":"?"}`, true},
	}...)
	d.expectAnswers(t, []answerCase{
		{"the name drifts", `{"p":"p","v":"a"}`, `{"p":"p","v":"ps/q/ns/a"}`, `{"p":"p","v":"ps/q/ns/a"}`},
		{"the project drifts", `{"p":"p","v":"a"}`, `{"p":"q","v":"ps/p/ns/a"}`, `{"p":"q","v":"ps/p/ns/a"}`},
		{"both drift", `{"p":"p","v":"a"}`, `{"p":"q","v":"ps/q/ns/a"}`, `{"p":"q","v":"ps/q/ns/a"}`},
		{"a whole name stays", `{"p":"p","v":"ps/q/ns/a"}`, `{"p":"q","v":"a"}`, `{"p":"q","v":"ps/q/ns/a"}`},
	}...)
}

func TestQualifiedBesideASiblingThatIsNotConfigured(t *testing.T) {
	const stored, short = `{"p":"p","v":"ps/p/ns/a"}`, `{"v":"a"}`
	d := driveWith(t, attributes{"p": chosenByAPI(), "note": text(), "v": replacingText(inProject)})
	d.expectPlans(t, []planCase{
		{"the stored project", stored, short, quiet, false},
		{"another stored project", `{"p":"q","v":"ps/p/ns/a"}`, short, `{"p":"?","v":"a"}`, true},
		{"beside an edit", stored, `{"v":"a","note":"?"}`, `{"p":"?","v":"a","note":"?"}`, false},
		{"a configured unknown", stored, `{"p":"?","v":"a"}`, `{"p":"?","v":"a"}`, true},
	}...)
	d.expectAnswers(t, []answerCase{
		{"the API's project", `{"p":"?","v":"a"}`, stored, `{"p":"p","v":"a"}`},
		{"not the API's project", `{"p":"?","v":"a"}`, `{"p":"q","v":"ps/p/ns/a"}`, `{"p":"q","v":"ps/p/ns/a"}`},
	}...)

	for reason, c := range map[string]struct{ stays, moves attributes }{
		"a Default":  {attributes{"p": chosenByDefault("P", fold)}, attributes{"p": chosenByDefault("q")}},
		"a modifier": {attributes{"p": chosenByModifier("p")}, attributes{"p": chosenByModifier("q")}},
	} {
		c.stays["v"], c.moves["v"] = replacingText(inProject), replacingText(inProject)
		const moved = `{"p":"q","v":"a"}`
		driveWith(t, c.stays).expectPlans(t, planCase{reason, stored, short, quiet, false})
		driveWith(t, c.moves).expectPlans(t, planCase{reason, stored, short, moved, true})

		in := func(element string) string { return `{"v":[` + element + "]}" }
		driveOne(t, objectList(c.stays)).expectPlans(t, planCase{reason + " in a list", in(stored), in(short), quiet,
			false})
		driveOne(t, objectList(c.moves)).expectPlans(t,
			planCase{reason + " in a list", in(stored), in(short), in(moved), true})

		// The other element has the stored project, but only because it says so.
		const other = `,{"p":"p","v":"b"}`
		driveOne(t, objectSet(c.moves)).expectPlans(t,
			planCase{reason + " in a set", in(stored + other), in(short + other), in(moved + other), true})
	}
}

func TestQualifiedBesideASiblingThatFollowsAnother(t *testing.T) {
	d := driveWith(t, attributes{
		"zone": text(), "note": text(), "v": replacingText(inProject),
		"p": chosenByAPI(computed.ChangesWith(path.MatchRoot("zone"))),
	})
	const stored = `{"zone":"1","p":"p","v":"ps/p/ns/a"}`
	d.expectPlans(t, []planCase{
		{
			"it stays", stored, `{"zone":"1","v":"a","note":"n"}`, `{"zone":"1","p":"p","v":"a","note":"n"}`,
			false,
		},
		{"it changes", stored, `{"zone":"2","v":"a"}`, `{"zone":"2","p":"?","v":"a"}`, true},
	}...)
}

func TestQualifiedReadsASiblingUnderItsOwnRules(t *testing.T) {
	for _, c := range []struct {
		rule semequal.Rule
		answerCase
	}{
		{semequal.NotReturned(), answerCase{"not returned", `{"p":"p","v":"a"}`, `{"v":"ps/p/ns/a"}`, ""}},
		{
			semequal.NotReturned(), answerCase{"drift", `{"p":"p","v":"a"}`, `{"v":"ps/q/ns/a"}`,
				`{"p":"p","v":"ps/q/ns/a"}`},
		},
		{
			semequal.DefaultsTo(types.StringValue("p")), answerCase{"a default", `{"v":"a"}`,
				`{"p":"p","v":"ps/p/ns/a"}`, ""},
		},
		{
			semequal.DefaultsTo(types.StringValue("p")), answerCase{"drift", `{"v":"a"}`, `{"v":"ps/q/ns/a"}`,
				`{"v":"ps/q/ns/a"}`},
		},
		{semequal.ServerDefault(), answerCase{"a learned default", `{"v":"a"}`, `{"p":"p","v":"ps/p/ns/a"}`, ""}},
		{semequal.CreateOnly(), answerCase{"create only", `{"p":"p","v":"a"}`, `{"p":"q","v":"ps/p/ns/a"}`, ""}},
		{semequal.CreateOnly(), answerCase{"edited since", `{"p":"q","v":"a"}`, `{"p":"p","v":"ps/p/ns/a"}`, ""}},
	} {
		driveWith(t, attributes{"p": text(c.rule), "v": text(inProject)}).expectAnswers(t, c.answerCase)
	}
	driveWith(t, attributes{"p": text(semequal.CreateOnly()), "v": text(inProject)}).expectPlans(t, []planCase{
		{"the API keeps the project", `{"p":"p","v":"a"}`, `{"p":"q","v":"a"}`, quiet, false},
		{"so state cannot complete a name", `{"p":"q","v":"ps/q/ns/a"}`, `{"p":"q","v":"a"}`, `{"p":"q","v":"a"}`, false},
	}...)
}

func TestQualifiedInCollections(t *testing.T) {
	element := attributes{"p": text(), "v": text(inProject)}
	d := driveWith(t, attributes{
		"p": text(), "list": listOf(types.StringType, inProject), "set": setOf(types.StringType, inProject),
		"map": mapOf(types.StringType, inProject), "folded": setOf(types.StringType, inProject, fold),
		"objects": objectList(element, semequal.Unordered()), "members": objectSet(element),
	})
	for _, c := range []struct{ name, a, same, other string }{
		{"list", `["a","ps/q/ns/a"]`, `["ps/p/ns/a","//h/ps/q/ns/a"]`, `["ps/q/ns/a","ps/p/ns/a"]`},
		{"set", `["a","ps/q/ns/a"]`, `["//h/ps/q/ns/a","ps/p/ns/a"]`, `["ps/r/ns/a","ps/p/ns/a"]`},
		{"map", `{"k":"a"}`, `{"k":"ps/p/ns/a"}`, `{"k":"ps/q/ns/a"}`},
		{"folded", `["A","b"]`, `["ps/p/ns/B","ps/p/ns/a"]`, `["ps/q/ns/B","ps/p/ns/a"]`},
		{
			"objects", `[{"p":"x","v":"a"},{"p":"y","v":"a"}]`,
			`[{"p":"y","v":"ps/y/ns/a"},{"p":"x","v":"ps/x/ns/a"}]`,
			`[{"p":"y","v":"ps/x/ns/a"},{"p":"x","v":"ps/y/ns/a"}]`,
		},
		{
			"members", `[{"p":"x","v":"a"},{"p":"y","v":"a"}]`,
			`[{"p":"y","v":"ps/y/ns/a"},{"p":"x","v":"ps/x/ns/a"}]`,
			`[{"p":"y","v":"ps/p/ns/a"},{"p":"x","v":"ps/p/ns/a"}]`,
		},
	} {
		with := func(value string) string { return fmt.Sprintf(`{"p":"p",%q:%s}`, c.name, value) }
		d.expectPlans(t, planCase{reason: c.name, prior: with(c.same), config: with(c.a), planned: quiet})
		d.expectAnswers(t, answerCase{reason: c.name, wrote: with(c.a), got: with(c.same)})

		wrote, other := d.object(with(c.a)), d.object(with(c.other))
		planned, _ := d.plan(other, wrote)
		assert.NotEqual(t, tfvalue.Key(other), tfvalue.Key(planned), "the edit of %s", c.name)
		assert.NotEqual(t, tfvalue.Key(wrote), tfvalue.Key(d.read(wrote, other)), "the drift of %s", c.name)
	}
}

func TestQualifiedByATopLevelAttribute(t *testing.T) {
	// The sibling of the same name must not be mistaken for it.
	peer := attributes{"region": text(), "name": replacingText(semequal.Qualified("{/region}/{}"))}
	d := driveWith(t, attributes{"region": text(fold), "list": objectList(peer), "set": objectSet(peer)})
	d.expectAnswers(t,
		answerCase{"in a list", `{"region":"EU","list":[{"name":"a"}]}`, `{"region":"eu","list":[{"name":"eu/a"}]}`, ""},
		answerCase{"in a set", `{"region":"eu","set":[{"name":"a"},{"name":"b"}]}`, `{"region":"eu","set":[{"name":"eu/b"},{"name":"eu/a"}]}`, ""},
		answerCase{"from the API's region", `{"region":"?","list":[{"name":"a"}]}`, `{"region":"eu","list":[{"name":"eu/a"}]}`, `{"region":"eu","list":[{"name":"a"}]}`},
		answerCase{
			"another region", `{"region":"eu","list":[{"name":"a","region":"us"}]}`,
			`{"region":"eu","list":[{"name":"us/a","region":"us"}]}`, `{"region":"eu","list":[{"name":"us/a","region":"us"}]}`,
		},
	)
	const whole, moved = `{"region":"eu","set":[{"name":"eu/a"}]}`, `{"region":"us","set":[{"name":"a"}]}`
	d.same(d.object(whole), d.imported(d.object(whole)), "an import")
	d.expectPlans(t,
		planCase{"after it, as in older state", whole, `{"region":"eu","set":[{"name":"a"}]}`, quiet, false},
		planCase{"in another region", whole, moved, moved, true},
		planCase{"it comes to count", `{"region":"eu","set":[{"name":"a"}]}`, moved, moved, true},
		planCase{"an unknown region", whole, `{"region":"?","set":[{"name":"a"}]}`, `{"region":"?","set":[{"name":"a"}]}`, true},
	)

	d = driveOne(t, object(attributes{"zone": text(), "name": text(semequal.Qualified("{/zone}/{}"))}))
	assert.Contains(t, d.validate(d.object("{}")), `names "zone", which is no top-level attribute. Choose from: v`)
}
