package explain

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rightForReports has, for each declaration, the reports that it mends with no more than they need.
var rightForReports = map[string]string{
	by("Fold()"):                "case-email case-enum-upper",
	by("TrimEnd()"):             "ws-trailing-newline-stripped",
	by("Trim()"):                "ws-trim-both-ends",
	by("LineEnds()"):            "ws-crlf pem-crlf",
	by("SQL()"):                 "ws-inner-blank-lines",
	by("JSON()"):                "json-key-order json-whitespace",
	jsonAt("Float32At"):         "json-float32",
	jsonAt("ServerAddsKeys"):    "json-server-added-key",
	jsonAt("NullIsAbsent"):      "json-null-added",
	jsonAt("EmptyIsAbsent"):     "json-empties-dropped",
	jsonAt("UnorderedArrays"):   "json-array-order",
	jsonAt("ScalarsAsStrings"):  "json-bool-as-string",
	by("Policy()"):              "json-iam-empty-sid",
	by("YAML()"):                "yaml-quoting-order",
	by("XML()"):                 "xml-indentation",
	by("Duration()"):            "duration-go duration-days",
	by("HTMLEscaped()"):         "html-entity-on-read",
	by("IP()"):                  "ip-v6-brackets",
	by("CIDR()"):                "cidr-host-suffix-dropped cidr-dotted-netmask",
	by("DNSName()"):             "dns-dot-dropped dns-dot-added",
	by("URL()"):                 "url-root-slash url-schemeless-slash",
	by("Path()"):                "path-trailing-slash",
	by("ResourceName()"):        "selflink-short-name",
	by("VersionPrefix()"):       "version-build-metadata",
	by("SSHKey()"):              "ssh-comment-dropped",
	by("Base64()"):              "base64-url-alphabet",
	by("Quantity()"):            "quantity-milli",
	by("Masked()"):              "masked-whole-value masked-partial",
	by("ByteSize(1024)"):        "bytes-single-letter-unit bytes-lowercase-unit",
	"semequal.Unordered()":      "list-order-strings list-order-objects",
	"semequal.Tolerance(1e-12)": "number-float64-noise",

	by("CIDR(equiv.ClearHostBits())"):                 "cidr-host-bits-masked",
	by(`URL(equiv.DefaultScheme("https"))`):           "url-scheme-dropped",
	by(`Separated(",", equiv.AnyOrder())`):            "csv-order",
	by("Duration(equiv.DefaultUnit(time.Second))"):    "duration-bare-seconds",
	by("Time(equiv.TruncateTo(time.Second))"):         "time-fraction-dropped",
	by(`Time(equiv.Layouts("15:04", time.TimeOnly))`): "time-of-day-seconds",
	"semequal.Float32Precision()":                     "number-float32",
	"semequal.KeysBy(equiv.Fold())":                   "map-key-case",
	"semequal.DefaultsTo(types.BoolValue(<default>))": "bool-false-to-null bool-null-to-false",

	by(`Path(equiv.FoldSegments("<segment>"))`):                                 "case-arm-id-segment",
	by(`Aliases(map[string]string{"<written>": "<answered>"})`):                 "alias-protocol-number alias-port-name",
	by(`JSON(equiv.RuleAt("<path>", equiv.Masked(equiv.MaskChars("<mask>"))))`): "masked-inside-json",

	"semequal.EmptyIsNull()": "empty-list-to-null null-to-empty-string null-to-empty-map null-to-object-of-nulls",

	by(`JSON(equiv.NullIsAbsent("<path>"), equiv.EmptyIsAbsent("<path>"))`):        "json-null-vs-empty-array",
	by(`Time(equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly))`): "time-zone-dropped",
}

// The reports that get a wider rule than they need, and the real changes that get a proposal.
var (
	tooWide = map[string]string{
		"json-server-defaults-in-array": jsonAt("ServerAddsKeys"),
	}
	misleading = map[string]string{
		"ws-trailing-newline-stripped-twin":  by("AcceptOnly(equiv.CollapseSpace())"),
		"yaml-quoting-order-twin":            by(`YAML(equiv.ScalarsAsStrings("<path>"))`),
		"xml-indentation-twin":               by(`XML(equiv.UnorderedChildren("<element>"))`),
		"time-fraction-dropped-twin":         by("Time(equiv.RoundTo(time.Second))"),
		"empty-list-to-null-twin":            adds("String"),
		"loose-empty-hides-removal":          adds("Object"),
		"ws-crlf-twin":                       by("YAML()"),
		"json-server-defaults-in-array-twin": jsonAt("ServerAddsKeys"),
		"json-null-added-twin":               jsonAt("ServerAddsKeys"),
		"json-array-order-twin":              jsonAt("UnorderedArrays"),
		"bytes-lowercase-unit-twin":          by("ByteSize(1000)"),
		"loose-mask-hides-rotation":          by("Masked()"),
		"null-to-empty-string-twin":          "semequal.DefaultsTo(types.StringValue(<default>))",
		"null-to-empty-map-twin":             `semequal.ServerAddsKeys("<key pattern>")`,
		"null-to-object-of-nulls-twin":       "semequal.DefaultsTo(<default>)",
		"map-key-case-twin":                  "semequal.KeysBy(equiv.Fold()), " + by("Fold()"),
		"bool-null-to-false-twin":            "semequal.DefaultsTo(types.BoolValue(<default>))",
	}
)

func by(rule string) string { return "semequal.By(equiv." + rule + ")" }

func jsonAt(option string) string { return by("JSON(equiv." + option + `("<path>"))`) }

// attributeFor returns the attribute that a provider would have for a report.
func attributeFor(id string) schema.Attribute {
	text := schema.StringAttribute{Optional: true}
	switch is := func(prefix string) bool { return strings.HasPrefix(id, prefix) }; {
	case is("list-order-objects"), is("loose-empty"):
		parts := map[string]schema.Attribute{"id": text, "name": text, "value": text}
		return schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: parts}}
	case is("null-to-object"):
		parts := map[string]schema.Attribute{"host": text, "code": schema.Int64Attribute{Optional: true}}
		return schema.SingleNestedAttribute{Optional: true, Attributes: parts}
	case is("list-"), is("empty-list"):
		return schema.ListAttribute{Optional: true, ElementType: types.StringType}
	case is("map-"), is("null-to-empty-map"):
		return schema.MapAttribute{Optional: true, ElementType: types.StringType}
	case is("number-"):
		return schema.Float64Attribute{Optional: true}
	case is("bool-"):
		return schema.BoolAttribute{Optional: true}
	}
	return text
}

// Each line of the two files stands for a fault that a provider's users reported, at the
// address in "source", or for a real change. The values are model-written, and they and
// the tables above are model-labelled. With -v this prints the figures of the manual.
func TestProposalsForReports(t *testing.T) {
	right := map[string]string{}
	for declaration, ids := range rightForReports {
		for id := range strings.FieldsSeq(ids) {
			right[id] = declaration
		}
	}
	counts := map[string]int{}
	for _, file := range []string{"../../equiv/testdata/reports.jsonl", "testdata/reports.jsonl"} {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			var report struct {
				ID         string
				Wrote, Got json.RawMessage
				Same       bool
			}
			require.NoError(t, json.Unmarshal([]byte(line), &report))
			root := compiled(schema.Schema{Attributes: map[string]schema.Attribute{"v": attributeFor(report.ID)}})
			wrote, got := object(t, root, `"v":`+string(report.Wrote)), object(t, root, `"v":`+string(report.Got))
			findings := Explain(root, Write{Config: wrote, Planned: wrote, Result: got})
			require.Len(t, findings, 1, report.ID)
			proposed := strings.Join(findings[0].Declarations, ", ")
			assert.Equal(t, right[report.ID]+tooWide[report.ID]+misleading[report.ID], proposed, report.ID)
			counts[grade(report.Same, proposed, right[report.ID])]++
			if !report.Same && proposed != "" && !findings[0].Wide() {
				counts["real change, a proposal that is not wide"]++
			}
		}
	}
	t.Log(counts)
}

func grade(same bool, proposed, right string) string {
	switch {
	case !same && proposed == "":
		return "real change, no rule"
	case !same:
		return "real change, a proposal"
	case proposed == "":
		return "fault, no rule"
	case proposed == right:
		return "fault, right"
	}
	return "fault, too wide"
}
