package explain

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	seed   = flag.Uint64("explain.seed", 1, "the seed of the random respellings")
	rounds = flag.Int("explain.rounds", 12, "how many values each habit gets")
)

// secret is in the values wherever a format has room for it. No finding may print it.
const secret = "hunter"

func word(r *rand.Rand) string { return fmt.Sprintf("%s%c%d", secret, 'g'+r.IntN(20), r.IntN(1000)) }

// A habit makes a random text, and what an API answers to it.
type habit func(r *rand.Rand) (wrote, got string)

// formats is a habit for two formats that take the same two random words.
func formats(wrote, got string) habit {
	return func(r *rand.Rand) (string, string) {
		words := strings.NewReplacer("$1", word(r), "$2", "z"+word(r))
		return words.Replace(wrote), words.Replace(got)
	}
}

// numbers is a habit for two formats that take a random number, and that number times a factor.
func numbers(wrote, got string, factor int) habit {
	return func(r *rand.Rand) (string, string) {
		n := 11 + 2*r.IntN(20)
		return fmt.Sprintf(wrote, n), fmt.Sprintf(got, n*factor)
	}
}

func answering(f func(string) string) habit {
	return func(r *rand.Rand) (string, string) {
		wrote := word(r) + " & " + word(r)
		return wrote, f(wrote)
	}
}

func cutTo(precision time.Duration) habit {
	return func(r *rand.Rand) (string, string) {
		at := time.Unix(60*(3e7+r.Int64N(1e6))+1+r.Int64N(59), 0).UTC().
			Add(time.Duration(1+r.IntN(999))*time.Millisecond + time.Duration(1+r.IntN(999))*time.Microsecond + time.Duration(1+r.IntN(999)))
		return at.Format(time.RFC3339Nano), at.Truncate(precision).Format(time.RFC3339Nano)
	}
}

// habits has, for the narrowest rule, a habit that needs it.
var habits = map[string]habit{
	"Fold()":            answering(strings.ToUpper),
	"TrimEnd()":         formats("$1\n", "$1"),
	"Trim()":            formats(" $1 ", "$1"),
	"LineEnds()":        formats("$1\r\n$2", "$1\n$2"),
	"TrimLines()":       formats("$1 \n$2", "$1\n$2"),
	"CollapseSpace()":   formats("$1  $2", "$1 $2"),
	"HTMLEscaped()":     answering(html.EscapeString),
	"DNSName()":         formats("$1.example", "$1.example."),
	"URL()":             formats("https://$1.example:443/$2", "https://$1.example/$2"),
	"Path()":            formats("/$1//$2/", "/$1/$2"),
	"ResourceName()":    formats("$1", "projects/$2/networks/$1"),
	"Masked()":          formats("$1-$2", "$1***"),
	"JSON()":            formats(`{"$2": 1.0, "$1": []}`, `{"$1":[],"$2":1}`),
	"YAML()":            formats("$1: ['$2']\n", "$1:\n- $2\n"),
	"XML()":             formats("<$1 b='1' a='2'/>", `<$1 a="2" b="1"></$1>`),
	"SQL()":             formats("select $1 ,\n  $2;", "select $1, $2"),
	"IP()":              numbers("2001:db8:0:0:0:0:0:%d", "2001:db8::%d", 1),
	"CIDR()":            numbers("192.0.2.%d", "192.0.2.%d/32", 1),
	"MAC()":             numbers("00-00-5e-00-53-%d", "00:00:5e:00:53:%d", 1),
	"Number()":          numbers("%d.50", "%d.5", 1),
	"Duration()":        numbers("%dh", "%ds", 3600),
	"Quantity()":        numbers("%dGi", "%dMi", 1024),
	"ByteSize(1024)":    numbers("%dGB", "%dMB", 1024),
	"VersionPrefix()":   numbers("1.%d", "1.%d.3-gke.1", 1),
	"Time()":            numbers("2030-01-01T01:%d:00+01:00", "2030-01-01T00:%d:00Z", 1),
	`Separated(",")`:    formats("$1, $2", "$1,$2"),
	`Pairs(";", "=")`:   formats("$2=1;$1=2", "$1=2;$2=1"),
	`IgnoreChars("-_")`: formats("$1-$2", "$1_$2"),

	"Encoded(equiv.Base64().Key)":                              answering(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }),
	"Time(equiv.TruncateTo(time.Microsecond))":                 cutTo(time.Microsecond),
	"Time(equiv.TruncateTo(time.Millisecond))":                 cutTo(time.Millisecond),
	"Time(equiv.TruncateTo(time.Second))":                      cutTo(time.Second),
	"Time(equiv.TruncateTo(time.Minute))":                      cutTo(time.Minute),
	"Duration(equiv.DefaultUnit(time.Second))":                 numbers("%dh", "%d", 3600),
	"CIDR(equiv.ClearHostBits())":                              numbers("10.%d.0.7/24", "10.%d.0.0/24", 1),
	"URL(equiv.HiddenCredentials())":                           formats("https://u:$2@$1.example/", "https://$1.example/"),
	`Separated(",", equiv.AnyOrder())`:                         formats("$2,$1", "$1,$2"),
	`OptionalPrefix("<prefix>")`:                               formats("$1", "hunter:$1"),
	`OptionalSuffix("<suffix>")`:                               formats("$1", "$1@hunter"),
	`DNSName(equiv.InZone("<zone>"))`:                          formats("$1", "$1.hunter.example."),
	`JSON(equiv.ServerAddsKeys("<path>"))`:                     formats(`{"$1":1}`, `{"$1":1,"$2":2}`),
	`JSON(equiv.RuleAt("<path>", equiv.Fold()))`:               formats(`{"$1":"A"}`, `{"$1":"a"}`),
	"Chain(equiv.TrimEnd(), equiv.Fold())":                     formats("A$1\n", "a$1"),
	`Chain(equiv.TrimEnd(), equiv.OptionalPrefix("<prefix>"))`: formats("$1\n", "hunter:$1"),
	`Chain(equiv.Fold(), equiv.Separated(","))`:                formats("A$1, $2", "a$1,$2"),
}

// places has attributes that hold two strings, each with the JSON of its value and what wraps the proposal.
var places = []struct {
	v                schema.Attribute
	wrote, got, want string
}{
	{text(), "%[1]s", "%[1]s", "v: %s"},
	{schema.SetAttribute{Optional: true, ElementType: types.StringType}, "[%s,%s]", "[%[2]s,%[1]s]", "v: %s"},
	{schema.MapAttribute{Optional: true, ElementType: types.StringType}, `{"hunter":%s,"b":%s}`, `{"hunter":%s,"b":%s}`, "v: %s"},
	{schema.DynamicAttribute{Optional: true}, `{"type":"string","value":%[1]s}`, `{"type":"string","value":%[1]s}`, "v: %s"},
	{modes, `[{"name":"a","mode":%s},{"name":"b","mode":%s}]`, `[{"name":"b","mode":%[2]s},{"name":"a","mode":%[1]s}]`, "v[*].mode: %s"},
	{
		schema.ListAttribute{Optional: true, ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{"k": types.StringType}}},
		`[{"k":%s},{"k":%s}]`, `[{"k":%s},{"k":%s}]`, `v: semequal.At(path.MatchRelative().AtAnyListIndex().AtName("k"), %s)`,
	},
}

// Whatever the values, and wherever they stand, a habit gets its narrowest rule, and no value is printed.
func TestNarrowestRuleIsFoundForRandomRespellings(t *testing.T) {
	quoted := func(text string) string {
		encoded, err := json.Marshal(text)
		require.NoError(t, err)
		return string(encoded)
	}
	for want, respell := range habits {
		for round := range *rounds {
			r := rand.New(rand.NewPCG(*seed, uint64(round)))
			wrote1, got1 := respell(r)
			wrote2, got2 := respell(r)
			if got1 == got2 {
				continue // A set would hold them once.
			}
			place := places[round%len(places)]
			seen := respelling(place.v, fmt.Sprintf(place.wrote, quoted(wrote1), quoted(wrote2)), fmt.Sprintf(place.got, quoted(got1), quoted(got2)))
			f := seen.finding(t)
			if !assert.Equal(t, []string{fmt.Sprintf(place.want, by(want))}, summary([]Finding{f}), "%s\n%s", seen.planned, seen.got) {
				break
			}
			assert.True(t, accepts(t, f, seen), want)
			warning := f.Warning("x_y", LastingDiff)
			assert.NotContains(t, strings.ToLower(f.Line("x_y")+warning.Summary()+warning.Detail()), secret)
		}
	}
}
