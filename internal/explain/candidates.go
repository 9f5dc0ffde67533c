package explain

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"regexp"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

type guard = func(textPair) bool

func always(textPair) bool { return true }

// both is a guard that both values match a pattern.
func both(pattern string) guard {
	shape := shapeOf(pattern)
	return func(p textPair) bool { return shape(p.wrote) && shape(p.got) }
}

// either is a guard that one of the values matches a pattern.
func either(pattern string) guard {
	shape := shapeOf(pattern)
	return func(p textPair) bool { return shape(p.wrote) || shape(p.got) }
}

// shapeLength is how much of a text a pattern sees, so that a guard is quick on any.
const shapeLength = 512

func shapeOf(pattern string) func(string) bool {
	compiled := regexp.MustCompile(pattern)
	return func(text string) bool { return compiled.MatchString(text[:min(len(text), shapeLength)]) }
}

func and(a, b guard) guard { return func(p textPair) bool { return a(p) && b(p) } }

// unquoted is a guard for rules that would also change quoted text, which is data.
func unquoted(p textPair) bool {
	return strings.Count(p.wrote, `"`) < 2 && strings.Count(p.wrote, "'") < 2
}

// recased is a guard that more than double quotes tells two values apart.
func recased(p textPair) bool {
	return strings.ReplaceAll(p.wrote, `"`, "") != strings.ReplaceAll(p.got, `"`, "")
}

func spaceCandidates() []textCandidate {
	return []textCandidate{
		{"equiv.LineEnds()", equiv.LineEnds(), "changes the line ends of", always},
		{"equiv.TrimEnd()", equiv.TrimEnd(), "ignores white space at the end of", always},
		{"equiv.Trim()", equiv.Trim(), "ignores white space around", always},
		{"equiv.TrimLines()", equiv.TrimLines(), "ignores white space after each line of", always},
	}
}

func foldCandidate() textCandidate {
	milliOrMega := both(`^[\d.]+[mM]$`) // Or minutes and months.
	guard := and(unquoted, func(p textPair) bool { return !milliOrMega(p) })
	return textCandidate{"equiv.Fold()", equiv.Fold(), "ignores letter case in", guard}
}

func formatCandidates() []textCandidate {
	const (
		address, network, instant = "respells the address in", "respells the network in", "respells the time in"
		span, link, amount        = "respells the duration in", "respells the URL in", "respells the amount in"
	)
	var (
		addresses = both(`^[\[\da-fA-F]*[.:]`)
		dates     = either(`^\d{4}-\d\d-\d\d`)
		durations = both(`^[-+]?(\d|P)`)
		links     = either(`^[a-zA-Z][\w+.-]*://`)
		hosts     = both(`^[^\s/:@]+\.\pL[^\s/:@]*$`)
		sizes     = and(both(`^\d`), either(`(?i)^[\d.]+ ?([kmgtp]i?b|[kgt])$`))
		// 1.10 and 1.1 may be versions, and 007 an id.
		versions = both(`^\d\.[1-3]0?$`)
		numbers  = and(both(`^[-+]?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`), func(p textPair) bool { return !versions(p) })

		printedByPostgres = shapeOf(`^-?\d+ (year|mon|day)s?\b`)
	)
	return []textCandidate{
		{"equiv.UUID()", equiv.UUID(), "respells the UUID in", either(`[[:xdigit:]]{8}-[[:xdigit:]]{4}-`)},
		{"equiv.MAC()", equiv.MAC(), address, either(`^([[:xdigit:]]{1,4}[:.-]){2}`)},
		{"equiv.IP()", equiv.IP(), address, addresses},
		{"equiv.CIDR()", equiv.CIDR(), network, addresses},
		{"equiv.CIDR(equiv.ClearHostBits())", equiv.CIDR(equiv.ClearHostBits()), "clears the host bits of", addresses},
		{"equiv.CIDR(equiv.OrSize())", equiv.CIDR(equiv.OrSize()), "picks a network of the size in", either(`^/\d+$`)},
		{"equiv.Time()", equiv.Time(), instant, dates},
		{"equiv.Time(equiv.RoundTo(time.Microsecond))", equiv.Time(equiv.RoundTo(time.Microsecond)),
			"rounds to microseconds the time in", dates},
		{"equiv.Time(equiv.TruncateTo(time.Millisecond))", equiv.Time(equiv.TruncateTo(time.Millisecond)),
			"cuts to milliseconds the time in", dates},
		{"equiv.Time(equiv.TruncateTo(time.Second))", equiv.Time(equiv.TruncateTo(time.Second)),
			"cuts to seconds the time in", dates},
		{`equiv.Time(equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly))`,
			equiv.Time(equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly)),
			"means UTC where there is no zone in", dates},
		{`equiv.Time(equiv.Layouts("15:04", time.TimeOnly))`, equiv.Time(equiv.Layouts("15:04", time.TimeOnly)),
			"respells the time of day in", both(`^\d\d?:\d\d`)},
		{"equiv.Number()", equiv.Number(), "respells the number in", numbers},
		{"equiv.Bool()", equiv.Bool(), "respells true and false in", either(`(?i)^(true|false|on|off|yes|no)$`)},
		{"equiv.PostgresInterval()", equiv.PostgresInterval(), span,
			func(p textPair) bool { return printedByPostgres(p.got) }},
		{"equiv.Duration()", equiv.Duration(), span, and(durations, either(`[a-zA-Z:]`))},
		{"equiv.Quantity()", equiv.Quantity(), amount, and(both(`^[\d.]`), either(`^[\d.]+(m|[kMGTP]|[KMGTP]i)$`))},
		{"equiv.Duration(equiv.DefaultUnit(time.Second))", equiv.Duration(equiv.DefaultUnit(time.Second)),
			"counts in seconds the duration in", and(durations, either(`[a-zA-Z:]`))},
		{"equiv.ByteSize(1024)", equiv.ByteSize(1024), "respells, in units of 1024, the size in", sizes},
		{"equiv.ByteSize(1000)", equiv.ByteSize(1000), "respells, in units of 1000, the size in", sizes},
		{`equiv.ByteSize(1024, equiv.DefaultSizeUnit("kB"))`, equiv.ByteSize(1024, equiv.DefaultSizeUnit("kB")),
			"takes a bare number for kilobytes in", sizes},
		{"equiv.DNSName()", equiv.DNSName(), "ignores letter case and the final dot in", hosts},
		{"equiv.URL()", equiv.URL(), link, either(`^([a-zA-Z][\w+.-]*://|[\w-]+(\.[\w-]+)+/$)`)},
		{"equiv.URL(equiv.OptionalTrailingSlash())", equiv.URL(equiv.OptionalTrailingSlash()),
			"ignores the final slash of", links},
		{"equiv.URL(equiv.UnorderedQuery())", equiv.URL(equiv.UnorderedQuery()), "reorders the query of", links},
		{`equiv.URL(equiv.DefaultScheme("https"))`, equiv.URL(equiv.DefaultScheme("https")),
			"assumes HTTPS where there is no scheme in", links},
		{"equiv.URL(equiv.HiddenCredentials())", equiv.URL(equiv.HiddenCredentials()), "hides the credentials in", links},
		{"equiv.URL(equiv.IgnoreFragment())", equiv.URL(equiv.IgnoreFragment()), "drops the fragment of",
			and(links, func(p textPair) bool { return !strings.Contains(p.got, "#") })},
		{"equiv.Path()", equiv.Path(), "cleans the path in", and(both(`^[^\s:]*$`), either(`/`))},
		{"equiv.SSHKey()", equiv.SSHKey(), "drops the comment of the key in", both(`(ssh|ecdsa)-`)},
		{"equiv.PEM()", equiv.PEM(), "lays out anew the PEM in", both(`-----BEGIN`)},
		{"equiv.PEM(equiv.OrStripped())", equiv.PEM(equiv.OrStripped()), "strips the PEM in", either(`-----BEGIN`)},
		{"equiv.Hex()", equiv.Hex(), "respells the hexadecimal digits in", both(`^(0x)?([[:xdigit:]]{2}:?){8,}$`)},
		{"equiv.Base64()", equiv.Base64(), "encodes anew the base64 in",
			and(both(`^[\w+/=\r\n-]{8,}$`), either(`=\s*$|^[\w+/]{60,}\r?\n`))},
	}
}

func documentCandidates() []textCandidate {
	const path = `("<path>")`
	isJSON := both(`^\x{FEFF}?\s*[\[{]`)
	candidates := []textCandidate{
		{"equiv.JSON()", equiv.JSON(), "lays out anew the JSON in", isJSON},
		{"equiv.Policy()", equiv.Policy(), "normalizes the policy in", and(isJSON, both(`"(Statement|Principal)"`))},
	}
	// A path is part of the value, so it gets a placeholder, and the option is tried everywhere.
	type option struct {
		code, condition string
		value           equiv.DocumentOption
	}
	null := option{"equiv.NullIsAbsent" + path, "adds or drops nulls in", equiv.NullIsAbsent()}
	hollow := option{"equiv.EmptyIsAbsent" + path, "adds or drops empty values in", equiv.EmptyIsAbsent()}
	order := option{"equiv.UnorderedArrays" + path, "reorders an array in", equiv.UnorderedArrays()}
	added := option{"equiv.ServerAddsKeys" + path, "adds keys of its own to", equiv.ServerAddsKeys()}
	for _, options := range [][]option{
		{null}, {hollow}, {null, hollow},
		{{"equiv.ScalarsAsStrings" + path, "turns numbers and bools into strings in", equiv.ScalarsAsStrings()}},
		{{"equiv.Float32At" + path, "keeps only float32 precision in", equiv.Float32At()}},
		{{`equiv.RuleAt("<path>", equiv.Masked())`, "masks a secret in", equiv.RuleAt("/**", equiv.Masked())}},
		{order}, {added}, {order, added},
	} {
		var codes, conditions []string
		var values []equiv.DocumentOption
		for _, o := range options {
			codes, conditions, values = append(codes, o.code), append(conditions, o.condition), append(values, o.value)
		}
		candidates = append(candidates, textCandidate{
			"equiv.JSON(" + strings.Join(codes, ", ") + ")", equiv.JSON(values...),
			strings.Join(conditions, " and ") + " the JSON of", and(isJSON, func(p textPair) bool { return len(p.wrote) > 2 }),
		})
	}
	// A first line such as #cloud-config or #!/bin/sh is no comment to its reader.
	isYAML := and(both(`(?m)^[\s{-]*["']?[\w./-]+["']?:(\s|")`), func(p textPair) bool {
		first, _, _ := strings.Cut(p.wrote, "\n")
		marked := strings.HasPrefix(first, "#") && !strings.HasPrefix(first, "# ")
		return strings.Contains(p.wrote+p.got, "\n") && (!marked || strings.HasPrefix(p.got, first))
	})
	return append(candidates,
		textCandidate{"equiv.XML()", equiv.XML(), "lays out anew the XML in", both(`^\x{FEFF}?\s*<`)},
		textCandidate{"equiv.YAML()", equiv.YAML(), "lays out anew the YAML in", isYAML},
	)
}

// looseCandidates accept much, and so come last.
func looseCandidates() []textCandidate {
	commas := and(both(`,`), unquoted)
	// Indentation is structure in YAML and in many languages, and a line end closes a statement.
	keepsLines := func(p textPair) bool { return lineShape(p.wrote) == lineShape(p.got) }
	statements := both(`(?i)^\s*(select|with|insert|update|delete|create|alter|grant)\s`)
	names := and(both(`^[\w$."]+$`), either(`"\w+"`))
	settings := both(`^\s*\w[\w ]*=[^;]*;\s*\w[\w ]*=`)
	const quotes, pairs = "adds or drops the quotes of the SQL name in", "reorders the settings in"
	return []textCandidate{
		{"equiv.SQL()", equiv.SQL(), "lays out anew the SQL in", statements},
		{`equiv.Pairs(";", "=")`, equiv.Pairs(";", "="), pairs, settings},
		{`equiv.Pairs(";", "=", equiv.FoldKeys())`, equiv.Pairs(";", "=", equiv.FoldKeys()),
			"ignores the letter case of keys and " + pairs, settings},
		{"equiv.Identifier()", equiv.Identifier(), quotes, and(names, either(`"\.|\."`))},
		{"equiv.Identifier(equiv.UnquotedUpper())", equiv.Identifier(equiv.UnquotedUpper()),
			"reads unquoted letters as capitals and " + quotes, and(names, recased)},
		{"equiv.Identifier(equiv.UnquotedLower())", equiv.Identifier(equiv.UnquotedLower()),
			"reads unquoted letters as lower case and " + quotes, and(names, recased)},
		{`equiv.Separated(",")`, equiv.Separated(","), "ignores white space around the commas in", commas},
		{`equiv.Separated(",", equiv.AnyOrder())`, equiv.Separated(",", equiv.AnyOrder()), "reorders the items in", commas},
		{"equiv.CollapseSpace()", equiv.CollapseSpace(), "ignores the amount of white space in", and(unquoted, keepsLines)},
		{"equiv.HTMLEscaped()", equiv.HTMLEscaped(), "escapes HTML in", either(`&#?\w+;`)},
		{"equiv.PercentEscaped()", equiv.PercentEscaped(), "percent-encodes", either(`%[[:xdigit:]]{2}`)},
		{"equiv.TXT()", equiv.TXT(), "adds or drops the quotes around", either(`^".*"$`)},
		{"equiv.JSONEscaped()", equiv.JSONEscaped(), "escapes as a JSON string", either(`\\`)},
		{"equiv.VersionPrefix()", equiv.VersionPrefix(), "completes the version in",
			and(both(`^v?\d+\.\d+`), either(`^v|^\d+\.\d+[.+-]`))},
		{"equiv.ResourceName()", equiv.ResourceName(), "swaps a short name and a full one in",
			either(`^(arn:|https://\S+/\S+/|/?[a-zA-Z]+s/[^/\s]+/\S+/)`)},
		{"equiv.Masked()", equiv.Masked(), "masks", either(`[*•]{3}`)},
	}
}

// hashCandidates cannot fit by chance. Their guards only save the hashing.
func hashCandidates() (candidates []textCandidate) {
	for name, newHash := range map[string]func() hash.Hash{
		"sha256.New": sha256.New, "sha512.New": sha512.New, "sha1.New": sha1.New, "md5.New": md5.New,
	} {
		size := newHash().Size() // Base64 takes 4/3 of that, and hexadecimal with colons 3 times.
		fits := func(p textPair) bool { return size < len(p.got) && len(p.got) <= 3*size }
		candidates = append(candidates, textCandidate{"equiv.Hashed(" + name + ")", equiv.Hashed(newHash), "answers with a hash of", fits})
	}
	return candidates
}

// lineShape has a character for each line that is not blank, which says whether it is indented.
func lineShape(text string) string {
	var shape strings.Builder
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
		case strings.HasPrefix(line, trimmed):
			shape.WriteByte('|')
		default:
			shape.WriteByte('>')
		}
	}
	return shape.String()
}
