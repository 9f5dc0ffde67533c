package equiv_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// items joins n copies of format, in each of which # is the copy's number.
func items(n int, format, separator string) string {
	return strings.Join(numbered(n, format), separator)
}

func shuffled(n int, format, separator string) string {
	list := numbered(n, format)
	rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) { list[i], list[j] = list[j], list[i] })
	return strings.Join(list, separator)
}

func numbered(n int, format string) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = strings.ReplaceAll(format, "#", fmt.Sprint(1000000+i))
	}
	return list
}

// A workload makes a text of size n, and an answer that its rule accepts.
type workload struct {
	name string
	rule equiv.Rule
	n    int
	pair func(n int) (wrote, got string)
}

func repeated(name string, rule equiv.Rule, wrote, got string) workload {
	return workload{name, rule, 2000, func(n int) (string, string) { return strings.Repeat(wrote, n), strings.Repeat(got, n) }}
}

// padded is for values of a fixed length, which can grow only by white space.
func padded(name string, rule equiv.Rule, wrote, got string) workload {
	return workload{name, rule, 2000, func(n int) (string, string) { return wrote + strings.Repeat(" ", n), got }}
}

func listed(name string, rule equiv.Rule, frame, separator, wrote, got string, order func(int, string, string) string) workload {
	return workload{name, rule, 2000, func(n int) (string, string) {
		return strings.Replace(frame, "…", items(n, wrote, separator), 1), strings.Replace(frame, "…", order(n, got, separator), 1)
	}}
}

func digits(name string, rule equiv.Rule, wrote, got string) workload {
	return workload{name, rule, 90, func(n int) (string, string) {
		return strings.Replace(wrote, "#", strings.Repeat("7", n), 1), strings.Replace(got, "#", strings.Repeat("7", n), 1)
	}}
}

var workloads = []workload{
	repeated("Fold", equiv.Fold(), "Élan ", "éLAN "),
	padded("Trim", equiv.Trim(), "a", "a"),
	padded("TrimEnd", equiv.TrimEnd(), "a", "a"),
	repeated("TrimLines", equiv.TrimLines(), "line \n", "line\n"),
	repeated("LineEnds", equiv.LineEnds(), "line\r\n", "line\n"),
	repeated("CollapseSpace", equiv.CollapseSpace(), "word \t", "word "),
	repeated("IgnoreChars", equiv.IgnoreChars("-"), "a-b", "ab"),
	repeated("Chain,Aliases", equiv.Chain(equiv.Fold(), equiv.Aliases(map[string]string{"a": "b"})), "Word ", "word "),
	repeated("HTMLEscaped", equiv.HTMLEscaped(), "a&b", "a&amp;b"),
	repeated("PercentEscaped", equiv.PercentEscaped(), "a b", "a%20b"),
	repeated("JSONEscaped", equiv.JSONEscaped(), "a\n", `a\n`),
	repeated("Masked", equiv.Masked(), "1234-", "****-"),
	repeated("Path", equiv.Path(), "a/./", "a/"),
	repeated("Base64", equiv.Base64(), "+/+/\n", "-_-_"),
	repeated("Hex", equiv.Hex(), "AB:", "ab"),
	repeated("TXT", equiv.TXT(), "abc", `"abc" `),
	repeated("PEM", equiv.PEM(), block("A", base64.StdEncoding.EncodeToString(make([]byte, 48))), block("A", strings.Repeat("AAAA\n", 16))),
	repeated("SSHKey", equiv.SSHKey(), sshKey(1)+" jo\n", sshKey(1)+"\n"),
	digits("OptionalPrefix", equiv.OptionalPrefix("a/"), "#", "a/#"),
	digits("OptionalSuffix", equiv.OptionalSuffix("/a"), "#", "#/a"),
	digits("VersionPrefix", equiv.VersionPrefix(), "1.#", "1.#.3"),
	digits("Number", equiv.Number(), "#.0", "#"),
	digits("Quantity", equiv.Quantity(), "#k", "#000"),
	digits("ByteSize", equiv.ByteSize(1000), "#kB", "#000"),
	digits("Time", equiv.Time(), "2030-01-01T01:00:00.#+01:00", "2030-01-01T00:00:00.#Z"),
	{"Duration", equiv.Duration(), 20, func(n int) (string, string) { return strings.Repeat("60m", n), strings.Repeat("1h", n) }},
	{"DNSName", equiv.DNSName(), 2, func(n int) (string, string) { return strings.Repeat("É.", n), strings.Repeat("é.", n) }},
	padded("Bool", equiv.Bool(), "on", "true"),
	padded("IP", equiv.IP(), "0::1", "::1"),
	padded("CIDR", equiv.CIDR(), "::1", "::1/128"),
	padded("MAC", equiv.MAC(), "0:1:2:3:4:5", "0001.0203.0405"),
	padded("UUID", equiv.UUID(), strings.Repeat("A", 32), strings.Repeat("a", 32)),
	listed("ResourceName", equiv.ResourceName(), "…", "/", "#", "#", func(n int, f, s string) string { return "p/" + items(n, f, s) }),
	listed("URL", equiv.URL(equiv.UnorderedQuery()), "https://h/?…", "&", "k#=a+b", "k#=a%20b", shuffled),
	listed("Separated", equiv.Separated(",", equiv.AnyOrder()), "…", ",", "eth#", " eth#", shuffled),
	listed("Pairs", equiv.Pairs(";", "=", equiv.HiddenValues("p")), "…", ";", "k#='a;b'", " k# = 'a;b'", shuffled),
	repeated("SQL", equiv.SQL(), "SELECT a,\n  'b' -- c\nFROM [t] WHERE d=$$e$$; ", "SELECT a, 'b' -- c\nFROM [t] WHERE d = $$e$$;"),
	{"Identifier", equiv.Identifier(), 20, func(n int) (string, string) {
		return strings.Repeat("a.", n) + "b", strings.Repeat(`"a".`, n) + "b"
	}},
	digits("IgnorePrefix", equiv.IgnorePrefix("a/"), "#", "a/#"),
	digits("IgnoreSuffix", equiv.IgnoreSuffix("/a"), "#", "#/a"),
	digits("ResourceName/number", equiv.ResourceName(equiv.NumberFor("p")), "p/a/k/#", "p/1/k/#"),
	digits("URL/fragment", equiv.URL(equiv.IgnoreFragment()), "https://h/##top", "https://h/#"),
	padded("CIDR/size", equiv.CIDR(equiv.OrSize()), "/24", "192.0.2.0/24"),
	listed("JSON/dotted", equiv.JSON(equiv.DottedKeys()), "{…}", ",", `"a.k#.b":1`, `"a.k#":{"b":1}`, shuffled),
	listed("JSON/array", equiv.JSON(), "[…]", ",", `{"a":#,"b":"x"}`, `{"b":"x","a":#}`, items),
	listed("PostgresJSONB", equiv.PostgresJSONB(), "[…]", ",", `{"a":#,"b":"x"}`, `{"b":"x","a":#}`, items),
	padded("PostgresInterval", equiv.PostgresInterval(), "90 minutes", "01:30:00"),
	repeated("Encoded", equiv.Encoded(equiv.Base64().Key), "abc", "YWJj"),
	repeated("AcceptOnly", equiv.AcceptOnly(equiv.Fold()), "Word ", "word "),
	listed("JSON/object", equiv.JSON(), "{…}", ",", `"k#":1`, `"k#":1.0`, shuffled),
	listed("JSON/unordered", equiv.JSON(equiv.UnorderedArrays()), "[…]", ",", `{"a":#,"b":"x"}`, `{"b":"x","a":#}`, shuffled),
	listed("JSON/unordered,added", equiv.JSON(equiv.UnorderedArrays(), equiv.ServerAddsKeys()), "[…]", ",", `{"n":#,"t":1}`, `{"id":"#","n":#,"t":1}`, shuffled),
	listed("JSON/unordered,ignored", equiv.JSON(equiv.UnorderedArrays(), equiv.IgnorePaths("/*/id")), "[…]", ",", `{"t":1}`, `{"id":#,"t":1}`, shuffled),
	{"JSON/nested", equiv.JSON(equiv.UnorderedArrays(), equiv.ServerAddsKeys()), 45, func(n int) (string, string) {
		return strings.Repeat(`[1,{"a":`, n) + "1" + strings.Repeat("}]", n), strings.Repeat(`[{"b":2,"a":`, n) + "1" + strings.Repeat("},1]", n)
	}},
	listed("Policy", equiv.Policy(), `{"Statement":[…]}`, ",", `{"Action":["a","b"],"Resource":"#"}`, `{"Action":["b","a"],"Resource":["#"]}`, shuffled),
	listed("YAML/mapping", equiv.YAML(), "…\n", "\n", "k#: [a, 1]", "k#: ['a', 1]", shuffled),
	listed("YAML/merges", equiv.YAML(), "- &a {b: 1}\n…\n", "\n", "- {<<: *a, c: #}", "- {b: 1, c: #}", items),
	listed("YAML/documents", equiv.YAML(), "…\n", "\n---\n", "a: #", "{a: #}", items),
	listed("XML", equiv.XML(equiv.UnorderedChildren("a")), `<a xmlns="u">…</a>`, "\n", `<b x="1" y="2">#</b>`, `<b y="2" x="1">#</b>`, shuffled),
}

// BenchmarkScaling reports how time and memory grow when the input grows tenfold.
// The target for both is at most 15. The two sizes take turns, and the best time of
// each counts, so that other work on the machine does not skew the ratio.
func BenchmarkScaling(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			small, large := w.meter(b, w.n, 10), w.meter(b, 10*w.n, 1)
			for b.Loop() {
				small.run()
				large.run()
			}
			b.ReportMetric(10*float64(large.best)/float64(small.best), "time-growth")
			b.ReportMetric(10*float64(large.bytes+1)/float64(small.bytes+1), "memory-growth")
		})
	}
}

// A meter keeps the least time and memory that a piece of work has taken.
type meter struct {
	work  func()
	best  time.Duration
	bytes uint64
}

func (w workload) meter(b *testing.B, n, times int) *meter {
	wrote, got := w.pair(n)
	return &meter{best: time.Hour, bytes: 1 << 62, work: func() {
		for range times {
			if wrote == got || !w.rule.Accepts(wrote, got) {
				b.Fatal("the answer is not a respelling")
			}
		}
	}}
}

func (m *meter) run() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	m.work()
	m.best = min(m.best, time.Since(start))
	runtime.ReadMemStats(&after)
	m.bytes = min(m.bytes, after.TotalAlloc-before.TotalAlloc)
}
