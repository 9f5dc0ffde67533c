package symptom_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// allocations counts those of a refresh and its plan.
func (d *driver) allocations(state, answer, config string) float64 {
	return testing.AllocsPerRun(1, func() { d.plan(d.refresh(state, answer), config) })
}

// document returns a JSON string that holds an object with many keys.
func document(keys int, value string) string {
	var entries []string
	for i := range keys {
		entries = append(entries, fmt.Sprintf(`"key-%d":%q`, i, value))
	}
	return fmt.Sprintf("%q", "{"+strings.Join(entries, ",")+"}")
}

func TestDriftInAShortStringIsCheap(t *testing.T) {
	const state = `"v":"api.example.com:8443/users/{id}"`
	assert.Less(t, drive(t, schemaOf(optional)).allocations(state, `"v":"api.example.com:8443/people/{id}"`, state), 5000.0)
}

func TestEditBesideDriftIsNotSearched(t *testing.T) {
	d, old, edited := drive(t, schemaOf(optional)), `"v":`+document(300, "A"), `"v":`+document(300, "a")
	extra := d.allocations(old+`,"w":"a"`, old+`,"w":"b"`, edited+`,"w":"a"`) - d.allocations(old+`,"w":"a"`, old+`,"w":"b"`, old+`,"w":"a"`)
	assert.Less(t, extra, 300.0)
}

func TestOnlyAnAuthorOrAFailedApplyWaitsForALongSearch(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	state, answer := `"v":"A`+long+`"`, `"v":"a`+long+`"`
	d := drive(t, schemaOf(optional))
	d.plan(d.refresh(state, answer), state)
	assert.Empty(t, d.summaries)

	d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = d.object(answer)
	}
	d.apply("null", state)
	asAuthor(t)
	d.plan(d.refresh(state, answer), state)
	assert.Equal(t, []string{"Unexpected Value of v: " + fold, "Lasting Diff of v: " + fold}, d.summaries)
}

// recorded is a Default that notes each call.
type recorded struct {
	calls *[]string
}

func (recorded) Description(context.Context) string         { return "" }
func (recorded) MarkdownDescription(context.Context) string { return "" }

func (r recorded) DefaultString(ctx context.Context, req defaults.StringRequest, resp *defaults.StringResponse) {
	*r.calls = append(*r.calls, fmt.Sprint(req.Path, " can be cancelled: ", ctx.Done() != nil))
	resp.PlanValue = types.StringValue("x")
}

func TestDefaultIsAskedOnceAndOnlyInASuspect(t *testing.T) {
	const stored, config = `"v":[{"name":"%s","mode":"x"},{"name":"b","mode":"x"}],"w":"%s"`, `"v":[{"name":"%s"},{"name":"b"}],"w":"A"`
	for why, c := range map[string]struct {
		name, w, configured string
		extra               []string
	}{
		"drift elsewhere":        {"A", "a", "A", nil},
		"an edit beside drift":   {"A", "a", "C", nil},
		"drift in the attribute": {"a", "A", "A", []string{"v[0].mode can be cancelled: true"}},
	} {
		var calls []string
		s := schemaOf(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"name": optional, "mode": schema.StringAttribute{Optional: true, Computed: true, Default: recorded{calls: &calls}},
		}}})
		play := func(d *driver) []string {
			prior := d.refresh(fmt.Sprintf(stored, "A", "A"), fmt.Sprintf(stored, c.name, c.w))
			calls = nil
			d.plan(prior, fmt.Sprintf(config, c.configured))
			return calls
		}
		watched := drive(t, s)
		assert.Equal(t, append(play(drive(t, s, providerserver.NoExplanations())), c.extra...), play(watched), why)
		assert.Len(t, watched.summaries, 1, why)
	}
}
