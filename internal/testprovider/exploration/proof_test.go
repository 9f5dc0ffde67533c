package exploration

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var text = schema.StringAttribute{Required: true}

// bare has no ImportState, which spares three commands.
type bare struct{ resource.Resource }

func configOf(arguments ...string) string {
	return "resource \"fake_thing\" \"test\" {\nid = \"test\"\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func explore(t *testing.T, api *fakeapi.Server, e providertest.Exploration) providertest.Report {
	t.Helper()
	report, err := e.Run(t.Context())
	t.Logf("\n%s", report)
	require.NoError(t, err)
	assert.Empty(t, api.IDs("thing"))
	return report
}

// proved returns the calls that the report offers to paste, without their comments.
func proved(report providertest.Report) (calls []string) {
	for _, l := range report.Lines {
		if call, _, _ := strings.Cut(l.Go, ", //"); l.Proved {
			calls = append(calls, strings.TrimPrefix(call, `providerserver.Declare("fake_thing", `))
		}
	}
	return calls
}

func remarks(report providertest.Report) map[string]string {
	all := map[string]string{}
	for _, l := range report.Lines {
		all[l.Attribute] += l.Remark
	}
	return all
}

func number(d fakeapi.Document, name string) float64 {
	n, _ := d[name].(json.Number).Float64()
	return n
}

// Each line mends the answer that was seen, and so only a near miss can tell the wrong ones.
func TestALineThatHidesARealChangeIsNotProved(t *testing.T) {
	fraction := schema.Float64Attribute{Required: true}
	api, e := start(t, bare{thing(attributes{"email": text, "seconds": fraction, "weight": fraction})},
		configOf(`email = "jo@example.com"`, "seconds = 31536000", "weight = 0.5"))
	api.Respell("thing", func(d fakeapi.Document) {
		local, domain, _ := strings.Cut(d["email"].(string), "@")
		d["email"] = local + "@" + strings.ToLower(domain)
		d["seconds"], d["weight"] = math.Round(number(d, "seconds")), float64(float32(number(d, "weight")))
	})
	e.MaxRuns = 3
	report := explore(t, api, e)
	require.Len(t, report.Findings, 3)
	assert.Equal(t, "It hides a change that the API stores (upper case).", remarks(report)["email"])
	assert.Contains(t, proved(report), `"weight", semequal.Float32Precision())`)
	assert.NotContains(t, proved(report), `"seconds", semequal.Float32Precision())`, "it would hide 31536000 to 31536001")
	assert.NotContains(t, proved(report), `"email", semequal.By(equiv.Fold()))`)
}

func TestNoNearMissIsAppliedToWhatIsSkipped(t *testing.T) {
	api, e := start(t, bare{thing(attributes{"weight": schema.Float64Attribute{Required: true}})}, configOf("weight = 0.1"))
	sent := map[float64]bool{}
	api.Respell("thing", func(d fakeapi.Document) {
		sent[number(d, "weight")], d["weight"] = true, float64(float32(number(d, "weight")))
	})
	e.Skip = []string{"id", "weight"}
	assert.Contains(t, remarks(explore(t, api, e))["weight"], "Skip forbids")
	assert.Equal(t, map[float64]bool{0.1: true}, sent)
}

func TestTimeThatIsCutAndJSONThatGoesThroughFloats(t *testing.T) {
	api, e := start(t, bare{thing(attributes{"at": text, "doc": text})},
		configOf(`at = "2030-01-01T00:00:00Z"`, `doc = "{\"n\":1}"`))
	api.Respell("thing", func(d fakeapi.Document) {
		if at, err := time.Parse(time.RFC3339, d["at"].(string)); err == nil {
			d["at"] = at.UTC().Truncate(time.Microsecond).Format(time.RFC3339Nano)
		}
		var doc any
		if json.Unmarshal([]byte(d["doc"].(string)), &doc) == nil {
			compact, _ := json.Marshal(doc)
			d["doc"] = string(compact)
		}
	})
	e.MaxRuns = 6
	report := explore(t, api, e)
	assert.Equal(t, []string{
		`"at", semequal.By(equiv.Time(equiv.TruncateTo(time.Microsecond))))`, `"doc", semequal.By(equiv.JSON()))`,
	}, proved(report))
	mended := map[string]bool{}
	for _, f := range report.Findings {
		mended[f.Variant] = f.Proved
	}
	assert.Equal(t, map[string]bool{
		"another time zone": true, "nanoseconds": true, "indented JSON": true, "1.0 in JSON": true,
		"an integer above 2^53 in JSON": false, // The API has lost a digit.
	}, mended)
}

// doubleFaced answers a write with the name in lower case, and a read with another name.
type doubleFaced struct{ provider.Document }

func (r doubleFaced) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if r.Document.Read(ctx, req, resp); strings.Contains(req.State.Raw.String(), "JO") {
		resp.State.Raw, _ = provider.FromJSON([]byte(`{"id": "test", "name": "al"}`), req.State.Raw.Type())
	}
}

func TestALineUnderWhichTheVariantStillFailsIsNotProved(t *testing.T) {
	api, e := start(t, bare{doubleFaced{named()}}, configOf(`name = "jo"`))
	api.Respell("thing", func(d fakeapi.Document) { d["name"] = strings.ToLower(d["name"].(string)) })
	e.MaxRuns = 1
	report := explore(t, api, e)
	assert.Empty(t, proved(report))
	assert.Equal(t, `With it, the variant "name: upper case" still fails: the next plan has an update.`, remarks(report)["name"])
}

func TestALineKeepsTheRuleThatTheAttributeHas(t *testing.T) {
	api, e := start(t, bare{named()}, configOf(`name = "jo"`))
	declaring := e.Provider.(provider.Fake)
	declaring.Declared = append(declaring.Declared, providerserver.Declare("fake_thing", "name", semequal.By(equiv.Trim())))
	e.Provider = declaring
	api.Respell("thing", func(d fakeapi.Document) { d["name"] = strings.ToLower(strings.TrimSpace(d["name"].(string))) })
	e.MaxRuns = 1
	assert.Equal(t, []string{`"name", semequal.By(equiv.Chain(equiv.Trim(), equiv.Fold())))`}, proved(explore(t, api, e)))
}
