package peers

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// dashboards returns one document twice: compact, in about size bytes, and
// indented with the keys of every object in reverse.
func dashboards(size int) (compact, respelled string) {
	var forward, backward []string
	for i, total := 0, 0; total < size; i++ {
		forward = append(forward, panel(i, false))
		backward = append(backward, panel(i, true))
		total += len(forward[i])
	}
	document := func(panels []string, reverse bool) string {
		return object(reverse, `"title":"Service overview"`, `"version":12`, `"panels":[`+strings.Join(panels, ",")+`]`)
	}
	indented, err := json.MarshalIndent(json.RawMessage(document(backward, true)), "", "  ")
	if err != nil {
		panic(err)
	}
	return document(forward, false), string(indented)
}

func panel(i int, reverse bool) string {
	return object(reverse,
		fmt.Sprintf(`"id":%d`, i),
		fmt.Sprintf(`"title":"Latency of service %d"`, i),
		`"enabled":true`,
		`"description":null`,
		fmt.Sprintf(`"threshold":%d.25`, i%100),
		`"tags":["web","production","eu-west-1"]`,
		fmt.Sprintf(`"query":"rate(requests_total{job=\"api-%d\"}[5m])"`, i),
		`"position":`+object(reverse, `"x":0`, fmt.Sprintf(`"y":%d`, i*8), `"width":12`, `"height":8`),
	)
}

func object(reverse bool, members ...string) string {
	if reverse {
		slices.Reverse(members)
	}
	return "{" + strings.Join(members, ",") + "}"
}

// The target is a quarter of jsontypes' time and a twentieth of its allocations.
// "valid" is the floor: encoding/json only checking both texts.
func BenchmarkJSON(b *testing.B) {
	rule := equiv.JSON()
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1KB", 1e3}, {"100KB", 1e5}, {"10MB", 1e7}} {
		wrote, got := dashboards(size.bytes)
		wroteBytes, gotBytes := []byte(wrote), []byte(got)
		measure(b, size.name+"/equiv", func() bool { return rule.Equal(wrote, got) })
		measure(b, size.name+"/jsontypes", func() bool { return jsontypesEqual(b, wrote, got) })
		measure(b, size.name+"/valid", func() bool { return json.Valid(wroteBytes) && json.Valid(gotBytes) })
	}
}

func jsontypesEqual(b *testing.B, wrote, got string) bool {
	equal, _ := jsontypes.NewNormalizedValue(got).StringSemanticEquals(b.Context(), jsontypes.NewNormalizedValue(wrote))
	return equal
}

func measure(b *testing.B, name string, equal func() bool) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if !equal() {
				b.Fatal("the documents differ")
			}
		}
	})
}
