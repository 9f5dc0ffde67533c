package explanations

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

var (
	seed    = flag.Uint64("answers.seed", 1, "the seed of the random answers")
	answers = flag.Int("agreement.answers", 120, "how many random answers Terraform judges")
)

var member = attributes{
	"uid":  schema.StringAttribute{Computed: true},
	"name": schema.StringAttribute{Optional: true},
	"zone": schema.StringAttribute{Optional: true, Computed: true},
	"tags": schema.SetAttribute{Optional: true, ElementType: types.StringType},
}

var judged = serve("judged", 6, provider.Fake{Managed: []resource.Resource{document("any", attributes{
	"text":    schema.StringAttribute{Optional: true},
	"number":  schema.NumberAttribute{Optional: true},
	"dynamic": schema.DynamicAttribute{Optional: true},
	"list":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
	"set":     schema.SetAttribute{Optional: true, ElementType: types.StringType},
	"map":     schema.MapAttribute{Optional: true, ElementType: types.StringType},
	"single":  schema.SingleNestedAttribute{Optional: true, Attributes: member},
	"members": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}},
	"named":   schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: member}},
}, map[string]schema.Block{
	"in_list":   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: member}},
	"in_set":    schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: member}},
	"in_single": schema.SingleNestedBlock{Attributes: member},
})}})

var arguments = []string{
	`text = "é"`, `number = 0.1`, `number = 9007199254740993`, `list = ["a", "é"]`, `list = []`,
	`set = ["a", "b", "é"]`, `map = { "é" = "a", b = null }`, `single = { name = "a", tags = ["a", "b"] }`,
	`dynamic = { a = ["é", "b"] }`, `dynamic = toset(["a", "b"])`,
	`members = [{ name = "a" }, { name = "a", zone = "b" }, { tags = ["a", "é"] }]`, `members = [{}, { zone = "a" }]`,
	`named = { a = { name = "é" }, "é" = {} }`,
	"in_list { name = \"a\" }\nin_list { tags = [\"a\", \"b\"] }",
	"in_set { name = \"é\" }\nin_set { zone = \"a\" }\nin_set {}", "in_single { name = \"a\" }", "in_single {}",
}

// disturbed returns an answer with some random changes, of which Terraform minds only some.
func disturbed(r *rand.Rand, value any) any {
	switch value := value.(type) {
	case json.Number:
		number, _ := value.Float64()
		return []any{value, number, float64(float32(number))}[r.IntN(3)]
	case string:
		decomposed := strings.ReplaceAll(value, "é", "e\u0301")
		return []any{strings.ToUpper(value), "b", nil, value, decomposed}[min(r.IntN(30), 3+r.IntN(2))]
	case []any:
		for i := range value {
			value[i] = disturbed(r, value[i])
		}
		switch n := r.IntN(10); {
		case n < 4:
			slices.Reverse(value)
		case n == 4 && len(value) > 0:
			return value[1:]
		case n == 5 && len(value) > 0:
			return append(value, value[0])
		case n == 6 && r.IntN(2) == 0:
			return nil
		}
	case fakeapi.Document:
		return disturbedObject(r, value)
	}
	return value
}

func disturbedObject(r *rand.Rand, value fakeapi.Document) fakeapi.Document {
	if _, isDynamic := value["type"]; isDynamic {
		return fakeapi.Document{"type": value["type"], "value": disturbed(r, value["value"])}
	}
	answer := fakeapi.Document{}
	for _, key := range slices.Sorted(maps.Keys(value)) {
		answer[strings.ReplaceAll(key, "é", []string{"é", "e\u0301"}[r.IntN(2)])] = disturbed(r, value[key])
	}
	if _, isMap := value["é"]; !isMap && answer["zone"] == nil && r.IntN(2) == 0 {
		answer["zone"], answer["uid"] = []string{"a", "b"}[r.IntN(2)], fmt.Sprint(r.IntN(2))
	}
	return answer
}

// Terraform is the judge: there must be a warning exactly where it rejects the result.
func TestWarningAgreesWithTerraform(t *testing.T) {
	w := harness.New(t, judged, fakeapi.New())
	w.API.Respell("any", func(d fakeapi.Document) {
		id := d["id"]
		var number uint64
		_, _ = fmt.Sscanf(id.(string), "r%d", &number)
		answer := disturbedObject(rand.New(rand.NewPCG(*seed, number)), d)
		clear(d)
		maps.Copy(d, answer)
		d["id"] = id
	})
	var hcl strings.Builder
	for i := range *answers {
		hcl.WriteString(block("any", fmt.Sprintf("r%d_", i), arguments[i%len(arguments)]))
	}
	w.Write(hcl.String())
	applied := w.TryApply()

	counts := map[string]int{}
	for i := range *answers {
		id := fmt.Sprintf("r%d_", i)
		errors, warnings := applied.Errors.About("fake_any."+id), applied.Warnings.About("fake_any."+id)
		rejected := len(errors.About(inconsistent)) > 0
		counts[fmt.Sprintf("rejected %t, failed %t", rejected, len(errors) > 0)]++
		assert.Equal(t, rejected, len(warnings) > 0, "%s\n%v\n%s\n%s",
			arguments[i%len(arguments)], w.API.Document("any", id), errors, warnings)
	}
	t.Log(counts)
	assert.Greater(t, counts["rejected true, failed true"], *answers/5)
	assert.Greater(t, counts["rejected false, failed false"], *answers/5)
}
