package equiv_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// reportRules gives the rule that cures each report. A report's twin takes the same.
var reportRules = map[string]equiv.Rule{
	"case-email":                    equiv.Fold(),
	"case-enum-upper":               equiv.Fold(),
	"case-arm-id-segment":           equiv.ResourceName(equiv.FoldSegments("resourceGroups")),
	"ws-trailing-newline-stripped":  equiv.TrimEnd(),
	"ws-trim-both-ends":             equiv.Trim(),
	"ws-crlf":                       equiv.LineEnds(),
	"ws-inner-blank-lines":          equiv.CollapseSpace(),
	"json-key-order":                equiv.JSON(),
	"json-whitespace":               equiv.JSON(),
	"json-float32":                  equiv.JSON(equiv.Float32At("/threshold")),
	"json-server-added-key":         equiv.JSON(equiv.ServerAddsKeys()),
	"json-server-defaults-in-array": equiv.JSON(equiv.DefaultAt("/queries/*/limit", "1000"), equiv.DefaultAt("/queries/*/transient", "false")),
	"json-null-added":               equiv.JSON(equiv.NullIsAbsent()),
	"json-null-vs-empty-array":      equiv.JSON(equiv.NullIsAbsent(), equiv.EmptyIsAbsent()),
	"json-array-order":              equiv.JSON(equiv.UnorderedArrays("/output/formats")),
	"json-iam-empty-sid":            equiv.Policy(),
	"json-iam-account-to-arn":       equiv.JSON(equiv.RuleAt("/Principal/AWS", equiv.Chain(equiv.OptionalPrefix("arn:aws:iam::"), equiv.OptionalSuffix(":root")))),
	"json-empties-dropped":          equiv.JSON(equiv.EmptyIsAbsent()),
	"json-bool-as-string":           equiv.JSON(equiv.ScalarsAsStrings()),
	"yaml-quoting-order":            equiv.YAML(),
	"xml-indentation":               equiv.XML(),
	"duration-go":                   equiv.Duration(),
	"duration-days":                 equiv.Duration(),
	"duration-bare-seconds":         equiv.Duration(equiv.DefaultUnit(time.Second)),
	"time-zone-dropped":             equiv.Time(equiv.Layouts("2006-01-02T15:04:05")),
	"time-fraction-dropped":         equiv.Time(equiv.TruncateTo(time.Second)),
	"time-of-day-seconds":           equiv.Time(equiv.Layouts("15:04", time.TimeOnly)),
	"html-entity-on-read":           equiv.HTMLEscaped(),
	"ip-v6-brackets":                equiv.IP(),
	"cidr-host-suffix-dropped":      equiv.CIDR(),
	"cidr-host-bits-masked":         equiv.CIDR(equiv.ClearHostBits()),
	"cidr-dotted-netmask":           equiv.CIDR(),
	"dns-dot-dropped":               equiv.DNSName(),
	"dns-dot-added":                 equiv.DNSName(),
	"url-root-slash":                equiv.URL(),
	"url-schemeless-slash":          equiv.URL(),
	"url-scheme-dropped":            equiv.URL(equiv.DefaultScheme("https")),
	"path-trailing-slash":           equiv.Path(),
	"selflink-short-name":           equiv.ResourceName(),
	"version-build-metadata":        equiv.VersionPrefix(),
	"ssh-comment-dropped":           equiv.SSHKey(),
	"pem-crlf":                      equiv.PEM(),
	"base64-url-alphabet":           equiv.Base64(),
	"quantity-milli":                equiv.Quantity(),
	"csv-order":                     equiv.Separated(",", equiv.AnyOrder()),
	"masked-whole-value":            equiv.Masked(),
	"masked-partial":                equiv.Masked(),
	"masked-inside-json":            equiv.JSON(equiv.RuleAt("/password", equiv.Masked(equiv.MaskChars("-")))),
	"alias-protocol-number":         equiv.Aliases(map[string]string{"6": "TCP", "17": "UDP"}),
	"alias-port-name":               equiv.Aliases(map[string]string{"443": "HTTPS", "80": "HTTP"}),
	"bytes-single-letter-unit":      equiv.ByteSize(1024),
	"bytes-lowercase-unit":          equiv.ByteSize(1024),

	"loose-yaml-first-document-only": equiv.YAML(),
	"loose-version-patch-ignored":    equiv.VersionPrefix(),
	"loose-bool-parse-error":         equiv.Bool(),
	"loose-mask-hides-rotation":      equiv.Masked(),
	"loose-case-whole-statement":     equiv.AcceptOnly(equiv.Fold()),
}

// These reports are of an edit hidden at plan time, where only Equal is asked.
var planTimeReports = map[string]bool{"loose-mask-hides-rotation": true, "loose-case-whole-statement": true}

// Each line of the file stands for a fault that a provider's users reported, at
// the address in "source". The values are model-written and model-labelled. A twin
// is a near miss, and a loose case is a real change that a provider hid.
func TestReports(t *testing.T) {
	data, err := os.ReadFile("testdata/reports.jsonl")
	require.NoError(t, err)
	seen := map[string]bool{}
	for line := range strings.Lines(string(data)) {
		var report struct {
			ID, Wrote, Got string
			Same           bool
		}
		require.NoError(t, json.Unmarshal([]byte(line), &report))
		name := strings.TrimSuffix(report.ID, "-twin")
		seen[name] = true
		t.Run(report.ID, func(t *testing.T) {
			rule, ok := reportRules[name]
			require.True(t, ok, "no rule")
			require.NoError(t, rule.Err())
			checkLaws(t, rule, report.Wrote, report.Got)
			assert.Equal(t, report.Same || planTimeReports[name], rule.Accepts(report.Wrote, report.Got))
			if !report.Same {
				assert.False(t, rule.Equal(report.Wrote, report.Got))
			}
		})
	}
	assert.Len(t, seen, len(reportRules))
}
