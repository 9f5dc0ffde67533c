package equiv_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func Example() {
	rule := equiv.Duration()
	fmt.Println(rule.Equal("90m", "1h30m0s")) // true
	fmt.Println(rule.Equal("P1M", "30d"))     // false
	// Output:
	// true
	// false
}

func ExampleRule_Accepts() {
	rule := equiv.VersionPrefix()
	fmt.Println(rule.Accepts("1.27", "1.27.3")) // true: the API completed the version
	fmt.Println(rule.Equal("1.27", "1.27.3"))   // false: the same edit by the user plans
	// Output:
	// true
	// false
}

func ExampleRule_Key() {
	fmt.Println(equiv.JSON().Key(`{"b": 1.50, "a": "\u003c"}`))
	_, err := equiv.JSON().Key(`{"password": hunter2}`)
	fmt.Println(err)
	// Output:
	// {"a":"<","b":1.5} <nil>
	// not valid JSON: line 1, column 14: unexpected character
}

func ExampleRule_Err() {
	fmt.Println(equiv.JSON(equiv.IgnorePaths("metadata.uid")).Err())
	// Output:
	// equiv.JSON: IgnorePaths: path "metadata.uid": it must start with a slash, as in "/items/*/name"
}

func ExampleJSON() {
	dashboard := equiv.JSON(
		equiv.IgnorePaths("/id"),
		equiv.DefaultAt("/panels/*/limit", "1000"),
		equiv.UnorderedArrays("/tags"),
		equiv.RuleAt("/refresh", equiv.Duration()),
	)
	wrote := `{"panels": [{}], "tags": ["web", "eu"], "refresh": "60s"}`
	fmt.Println(dashboard.Accepts(wrote, `{"id":7,"panels":[{"limit":1000}],"refresh":"1m","tags":["eu","web"]}`))
	fmt.Println(dashboard.Accepts(wrote, `{"id":7,"panels":[{"limit":5}],"refresh":"1m","tags":["eu","web"]}`))
	// Output:
	// true
	// false
}

func ExampleYAML() {
	rule := equiv.YAML()
	fmt.Println(rule.Equal("base: &b {size: 1}\nweb: {<<: *b}", "base: {size: 1}\nweb: {size: 1}"))
	fmt.Println(rule.Equal("name: !Ref Bucket", "name: Bucket"))
	// Output:
	// true
	// false
}

func ExamplePolicy() {
	fmt.Println(equiv.Policy().Equal(
		`{"Statement": {"Action": ["s3:GetObject"], "Principal": {"AWS": "123456789012"}}}`,
		`{"Statement": [{"Sid": "", "Action": "s3:GetObject", "Principal": {"AWS": "arn:aws:iam::123456789012:root"}}]}`,
	))
	// Output: true
}

func ExampleChain() {
	protocol := equiv.Chain(equiv.Fold(), equiv.Aliases(map[string]string{"6": "TCP", "17": "UDP"}))
	userData := equiv.Chain(equiv.Base64(), equiv.LineEnds())
	policy := equiv.Chain(equiv.PercentEscaped(), equiv.Policy())

	fmt.Println(protocol.Equal("6", "tcp"))
	fmt.Println(userData.Equal("YQ0K", "YQo="))
	fmt.Println(policy.Accepts(`{"Statement": []}`, "%7B%22Statement%22%3A%5B%5D%7D"))
	// Output:
	// true
	// true
	// true
}

func ExampleAcceptOnly() {
	query := equiv.AcceptOnly(equiv.CollapseSpace())
	fmt.Println(query.Accepts("select a,\n\tb", "select a, b"))
	fmt.Println(query.Equal("select 'a b'", "select 'a  b'"))
	// Output:
	// true
	// false
}

func ExampleNew() {
	// The domain of an address ignores case; the part before it need not.
	email := equiv.New(func(s string) (string, error) {
		at := strings.LastIndex(s, "@") + 1
		return s[:at] + strings.ToLower(s[at:]), nil
	})
	fmt.Println(email.Equal("Jo@Example.com", "Jo@example.com"), email.Equal("Jo@example.com", "jo@example.com"))
	// Output: true false
}

func ExampleMasked() {
	rule := equiv.Masked()
	fmt.Println(rule.Accepts("sk-live-4242", "sk-****4242"), rule.Accepts("sk-live-4242", "sk-****1111"))
	// Output: true false
}

// These rules follow PostgreSQL's interval, timestamptz and memory settings.
func Example_postgreSQL() {
	interval := equiv.PostgresInterval()
	timestamp := equiv.Time(equiv.RoundTo(time.Microsecond))
	memory := equiv.ByteSize(1024, equiv.DefaultSizeUnit("kB"))

	fmt.Println(interval.Equal("90 minutes", "01:30:00"), interval.Equal("P1DT2H", "1 day 02:00:00"))
	fmt.Println(timestamp.Equal("2030-01-02T04:04:05.750+01:00", "2030-01-02 03:04:05.75+00"))
	fmt.Println(memory.Equal("64MB", "65536"))
	// Output:
	// true true
	// true
	// true
}

func ExampleIdentifier() {
	rule := equiv.Identifier(equiv.UnquotedUpper())
	fmt.Println(rule.Equal("sales.orders", `"SALES"."ORDERS"`))
	fmt.Println(rule.Equal("sales.orders", `"SALES"."orders"`))
	// Output:
	// true
	// false
}

func ExampleSQL() {
	rule := equiv.SQL()
	fmt.Println(rule.Equal("SELECT a,\n  b\nFROM t;\n", "SELECT a, b FROM t")) // true
	fmt.Println(rule.Equal("SELECT 'a  b'", "SELECT 'a b'"))                   // false
	// Output:
	// true
	// false
}

func ExamplePairs() {
	rule := equiv.Pairs(";", "=", equiv.FoldKeys(), equiv.HiddenValues("Password"))
	fmt.Println(rule.Accepts("Host=db;Password=hunter2", "password=****;host=db")) // true
	fmt.Println(rule.Equal("Host=db;Password=hunter2", "Host=db;Password=new"))    // false: a new password plans
	// Output:
	// true
	// false
}

func ExampleNumberFor() {
	rule := equiv.ResourceName(equiv.NumberFor("projects"))
	fmt.Println(rule.Accepts("projects/shop/topics/t", "projects/1234/topics/t"))
	fmt.Println(rule.Accepts("projects/shop/topics/t", "projects/mall/topics/t"))
	// Output:
	// true
	// false
}

func ExampleOrSize() {
	rule := equiv.CIDR(equiv.OrSize())
	fmt.Println(rule.Accepts("/24", "10.1.2.0/24"), rule.Accepts("/24", "10.1.0.0/16"))
	// Output: true false
}

func ExampleIgnoreFragment() {
	rule := equiv.URL(equiv.IgnoreFragment())
	wrote, got := "https://example.com/a#top", "https://example.com/a"
	fmt.Println(rule.Accepts(wrote, got), rule.Equal(wrote, got))
	// Output: true false
}

func ExampleIgnorePrefix() {
	fmt.Println(equiv.IgnorePrefix("folders/").Equal("12", "folders/12"))
	fmt.Println(equiv.OptionalPrefix("folders/").Equal("12", "folders/12"))
	// Output:
	// true
	// false
}

func ExampleDottedKeys() {
	settings := equiv.JSON(equiv.DottedKeys(), equiv.ScalarsAsStrings())
	fmt.Println(settings.Equal(`{"index.number_of_shards": 3}`, `{"index": {"number_of_shards": "3"}}`))
	// Output: true
}

func ExampleStrictIP() {
	_, err := equiv.StrictIP().Key("[2001:db8::5]")
	fmt.Println(err)
	// Output: not an IP address: expected no zone, brackets or white space
}
