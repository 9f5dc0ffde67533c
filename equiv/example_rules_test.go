package equiv_test

import (
	"crypto/sha256"
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func ExampleFold() {
	rule := equiv.Fold()
	fmt.Println(rule.Equal("Jo@Example.com", "jo@example.com"))
	fmt.Println(rule.Equal("straße", "strasse"))
	// Output:
	// true
	// false
}

func ExampleTrim() {
	rule := equiv.Trim()
	fmt.Println(rule.Equal(" a b\n", "a b"))
	fmt.Println(rule.Equal("a  b", "a b"))
	// Output:
	// true
	// false
}

func ExampleTrimEnd() {
	rule := equiv.TrimEnd()
	fmt.Println(rule.Equal("echo hi\n", "echo hi"))
	fmt.Println(rule.Equal("  echo hi", "echo hi"))
	// Output:
	// true
	// false
}

func ExampleTrimLines() {
	rule := equiv.TrimLines()
	fmt.Println(rule.Equal("a \r\nb\n", "a\nb"))
	fmt.Println(rule.Equal("a\n\nb", "a\nb"))
	// Output:
	// true
	// false
}

func ExampleLineEnds() {
	rule := equiv.LineEnds()
	fmt.Println(rule.Equal("a\r\nb\r\n", "a\nb\n"))
	fmt.Println(rule.Equal("a\nb\n", "a\nb"))
	// Output:
	// true
	// false
}

func ExampleCollapseSpace() {
	rule := equiv.CollapseSpace()
	fmt.Println(rule.Equal("a \n  b", "a b"))
	fmt.Println(rule.Equal("a b", "ab"))
	// Output:
	// true
	// false
}

func ExampleIgnoreChars() {
	rule := equiv.IgnoreChars(" -")
	fmt.Println(rule.Equal("east us", "east-us"))
	fmt.Println(rule.Equal("east us", "east_us"))
	// Output:
	// true
	// false
}

func ExampleIgnoreSuffix() {
	rule := equiv.IgnoreSuffix(".git")
	fmt.Println(rule.Equal("shop.git", "shop"))
	fmt.Println(rule.Equal("shop.git.git", "shop"))
	// Output:
	// true
	// false
}

func ExampleAliases() {
	rule := equiv.Aliases(map[string]string{"6": "TCP", "17": "UDP"})
	fmt.Println(rule.Equal("6", "TCP"))
	fmt.Println(rule.Equal("6", "UDP"))
	// Output:
	// true
	// false
}

func ExampleBool() {
	rule := equiv.Bool()
	fmt.Println(rule.Equal("Yes", "true"))
	fmt.Println(rule.Equal("", "false"))
	// Output:
	// true
	// false
}

func ExamplePath() {
	rule := equiv.Path()
	fmt.Println(rule.Equal("/a/./b/", "/a//b"))
	fmt.Println(rule.Equal("/a/b", "a/b"))
	// Output:
	// true
	// false
}

func ExampleSeparated() {
	rule := equiv.Separated(",", equiv.AnyOrder())
	fmt.Println(rule.Equal("b, a", "a,b"))
	fmt.Println(rule.Equal("a,a,b", "a,b"))
	// Output:
	// true
	// false
}

func ExampleHashed() {
	rule := equiv.Hashed(sha256.New)
	fmt.Println(rule.Accepts("hello", "LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ="))
	fmt.Println(rule.Accepts("hullo", "LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ="))
	// Output:
	// true
	// false
}

func ExampleHTMLEscaped() {
	rule := equiv.HTMLEscaped()
	fmt.Println(rule.Accepts("R & D", "R &amp; D"))
	fmt.Println(rule.Accepts("R & D", "R &amp;amp; D"))
	// Output:
	// true
	// false
}

func ExamplePercentEscaped() {
	rule := equiv.PercentEscaped()
	fmt.Println(rule.Accepts("a b", "a%20b"))
	fmt.Println(rule.Accepts("a b", "a%2520b"))
	// Output:
	// true
	// false
}

func ExampleJSONEscaped() {
	rule := equiv.JSONEscaped()
	fmt.Println(rule.Accepts("a/b", `a\/b`))
	fmt.Println(rule.Accepts("a/b", `a\\/b`))
	// Output:
	// true
	// false
}

func ExampleOptionalPrefix() {
	rule := equiv.OptionalPrefix("refs/heads/")
	fmt.Println(rule.Accepts("main", "refs/heads/main"))
	fmt.Println(rule.Accepts("main", "refs/tags/main"))
	// Output:
	// true
	// false
}

func ExampleOptionalSuffix() {
	rule := equiv.OptionalSuffix(":latest")
	fmt.Println(rule.Accepts("nginx", "nginx:latest"))
	fmt.Println(rule.Accepts("nginx", "nginx:stable"))
	// Output:
	// true
	// false
}

func ExampleResourceName() {
	rule := equiv.ResourceName()
	fmt.Println(rule.Accepts("net", "projects/p/networks/net"))
	fmt.Println(rule.Accepts("net", "projects/p/networks/subnet"))
	// Output:
	// true
	// false
}

func ExampleVersionPrefix() {
	rule := equiv.VersionPrefix()
	fmt.Println(rule.Accepts("1.27", "1.27.3-gke.100"))
	fmt.Println(rule.Accepts("1.27", "1.270"))
	// Output:
	// true
	// false
}

func ExampleTXT() {
	rule := equiv.TXT()
	fmt.Println(rule.Accepts("v=spf1 -all", `"v=spf1 -all"`))
	fmt.Println(rule.Accepts("v=spf1 -all", `"v=spf1  -all"`))
	// Output:
	// true
	// false
}

func ExampleXML() {
	rule := equiv.XML()
	fmt.Println(rule.Equal(`<a x="1" y="2"><b/></a>`, "<a y='2' x='1'>\n  <b></b>\n</a>"))
	fmt.Println(rule.Equal("<a><b/><c/></a>", "<a><c/><b/></a>"))
	// Output:
	// true
	// false
}

func ExampleNumber() {
	rule := equiv.Number()
	fmt.Println(rule.Equal("1.50", "15e-1"))
	fmt.Println(rule.Equal("9007199254740992", "9007199254740993"))
	// Output:
	// true
	// false
}

func ExampleQuantity() {
	rule := equiv.Quantity()
	fmt.Println(rule.Equal("1Gi", "1024Mi"))
	fmt.Println(rule.Equal("1Gi", "1G"))
	// Output:
	// true
	// false
}

func ExampleByteSize() {
	rule := equiv.ByteSize(1024)
	fmt.Println(rule.Equal("64MB", "65536 kB"))
	fmt.Println(rule.Equal("64MB", "64000 kB"))
	// Output:
	// true
	// false
}

func ExampleDuration() {
	rule := equiv.Duration()
	fmt.Println(rule.Equal("PT90M", "1h30m"))
	fmt.Println(rule.Equal("P1M", "30d"))
	// Output:
	// true
	// false
}

func ExampleTime() {
	rule := equiv.Time()
	fmt.Println(rule.Equal("2030-01-02T04:04:05+01:00", "2030-01-02T03:04:05Z"))
	fmt.Println(rule.Equal("2030-01-02T03:04:05.5Z", "2030-01-02T03:04:05Z"))
	// Output:
	// true
	// false
}

func ExampleIP() {
	rule := equiv.IP()
	fmt.Println(rule.Equal("2001:DB8:0::5", "2001:db8::5"))
	fmt.Println(rule.Equal("::ffff:192.0.2.1", "192.0.2.1"))
	// Output:
	// true
	// false
}

func ExampleCIDR() {
	rule := equiv.CIDR()
	fmt.Println(rule.Equal("192.0.2.0/255.255.255.0", "192.0.2.0/24"))
	fmt.Println(rule.Equal("192.0.2.1/24", "192.0.2.0/24"))
	// Output:
	// true
	// false
}

func ExampleStrictCIDR() {
	rule := equiv.StrictCIDR()
	fmt.Println(rule.Equal("2001:DB8:0::/32", "2001:db8::/32"))
	fmt.Println(rule.Equal("192.0.2.1", "192.0.2.1/32"))
	// Output:
	// true
	// false
}

func ExampleMAC() {
	rule := equiv.MAC()
	fmt.Println(rule.Equal("00-1A-2B-3C-4D-5E", "001a.2b3c.4d5e"))
	fmt.Println(rule.Equal("00-1A-2B-3C-4D-5E", "001a.2b3c.4d5f"))
	// Output:
	// true
	// false
}

func ExampleDNSName() {
	rule := equiv.DNSName()
	fmt.Println(rule.Equal("Shop.Example.com", "shop.example.com."))
	fmt.Println(rule.Equal("faß.example", "fass.example"))
	// Output:
	// true
	// false
}

func ExampleURL() {
	rule := equiv.URL()
	fmt.Println(rule.Equal("HTTPS://Example.com:443", "https://example.com/"))
	fmt.Println(rule.Equal("https://example.com/A", "https://example.com/a"))
	// Output:
	// true
	// false
}

func ExampleBase64() {
	rule := equiv.Base64()
	fmt.Println(rule.Equal("aGk/Pw==", "aGk_Pw"))
	fmt.Println(rule.Equal("aGk=", "AGk="))
	// Output:
	// true
	// false
}

func ExampleHex() {
	rule := equiv.Hex()
	fmt.Println(rule.Equal("0A:BC", "0x0abc"))
	fmt.Println(rule.Equal("000abc", "0abc"))
	// Output:
	// true
	// false
}

func ExampleUUID() {
	rule := equiv.UUID()
	fmt.Println(rule.Equal("{123E4567-E89B-12D3-A456-426614174000}", "123e4567e89b12d3a456426614174000"))
	fmt.Println(rule.Equal("123e4567-e89b-12d3-a456-426614174000", "123e4567-e89b-12d3-a456-426614174001"))
	// Output:
	// true
	// false
}

func ExamplePostgresJSONB() {
	rule := equiv.PostgresJSONB()
	fmt.Println(rule.Equal(`{"a": 1e2}`, `{"a":100}`))
	fmt.Println(rule.Equal(`{"a": 100.0}`, `{"a":100}`))
	// Output:
	// true
	// false
}

func ExamplePostgresInterval() {
	rule := equiv.PostgresInterval()
	fmt.Println(rule.Equal("90 minutes", "01:30:00"))
	fmt.Println(rule.Equal("1 day", "24 hours"))
	// Output:
	// true
	// false
}

func ExampleEncoded() {
	rule := equiv.Encoded(equiv.Base64().Key)
	fmt.Println(rule.Accepts("hi", "aGk="))
	fmt.Println(rule.Accepts("ho", "aGk="))
	// Output:
	// true
	// false
}

func ExampleAccepting() {
	rule := equiv.Accepting(func(wrote, got string) bool { return got == "team-"+wrote })
	fmt.Println(rule.Accepts("web", "team-web"))
	fmt.Println(rule.Accepts("team-web", "web"))
	// Output:
	// true
	// false
}

func ExamplePEM() {
	const begin, end = "-----BEGIN MESSAGE-----\n", "\n-----END MESSAGE-----\n"
	rule := equiv.PEM()
	fmt.Println(rule.Equal(begin+"aGVs\nbG8="+end, begin+"aGVsbG8="+end))
	fmt.Println(rule.Equal(" "+begin+"aGVsbG8="+end, begin+"aGVsbG8="+end)) // OpenSSL refuses the first.
	// Output:
	// true
	// false
}

func ExampleSSHKey() {
	const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
	rule := equiv.SSHKey()
	fmt.Println(rule.Equal(key+" jo@laptop\n", key))
	fmt.Println(rule.Equal(`from="192.0.2.1" `+key, key))
	// Output:
	// true
	// false
}
