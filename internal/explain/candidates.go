package explain

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"html"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// This file lists the rules for strings. The first that accepts an answer is proposed, so a
// rule stands before any that accepts all it does. Each is here twice, as text to paste and as
// code to try, and a test holds the two together.

// rule returns a candidate. habit continues "If this API", and is followed by the attribute's name.
func rule(code string, made equiv.Rule, habit string, passes guard) candidate {
	return candidate{textRule: textRule{code, made, wording{habit: habit}}, guard: passes}
}

// lossy marks a rule that accepts an answer with less meaning, or more: see [Proposal.Wide].
func (c candidate) lossy() candidate {
	c.wide = true
	return c
}

// doubted marks the rule as lossy for the values that pass a guard: see doubts.go.
func (c candidate) doubted(passes guard) candidate {
	c.doubt = passes
	return c
}

// caseless lets the rule follow Fold in a Chain.
func (c candidate) caseless() candidate {
	c.afterFold = true
	return c
}

// noting adds what to say after the declaration, such as the other reading of the same answer.
func (c candidate) noting(remark string) candidate {
	c.remark = remark
	return c
}

// afterChecking adds what to say before it, where the provider's own code gives the same answer.
func (c candidate) afterChecking(first string) candidate {
	c.first = first
	return c
}

// spaceCandidates come first and need no guard: white space is the most common habit of all, as a heredoc
// ends in a newline, and no rule accepts less.
func spaceCandidates() []candidate {
	return []candidate{
		rule("equiv.LineEnds()", equiv.LineEnds(), "changes the line ends of", always),
		rule("equiv.TrimEnd()", equiv.TrimEnd(), "ignores white space at the end of", always),
		rule("equiv.Trim()", equiv.Trim(), "ignores white space around", always),
		rule("equiv.TrimLines()", equiv.TrimLines(), "ignores white space after each line of", always),
	}
}

// foldCandidate comes before the formats, although many of them ignore case too. An address in capitals
// shows no more than that the API lowers it. A second answer may show more.
func foldCandidate() candidate {
	milliOrMega := both(`^[\d.]+[mM]$`) // Or minutes and months.
	return rule("equiv.Fold()", equiv.Fold(), "ignores letter case in", and(unquoted, not(milliOrMega)))
}

// caseCandidates has the rule for some segments of a path before the one for all text.
func caseCandidates() []candidate { return []candidate{foldedSegments(), foldCandidate()} }

// htmlCandidate and the three below are steps of a Chain too. The guards of those that decode look only at
// the answer, since the rules take no escapes from the user.
func htmlCandidate() candidate {
	return rule("equiv.HTMLEscaped()", equiv.HTMLEscaped(), "escapes HTML in", answered(`&#?\w+;`))
}

func percentCandidate() candidate {
	return rule("equiv.PercentEscaped()", equiv.PercentEscaped(), "percent-encodes", answered(`%[[:xdigit:]]{2}|^\S+\+\S+$`))
}

// base64Candidate needs padding or a long line. Any word is valid base64, and two that differ in their
// last letter may decode to the same bytes.
func base64Candidate() candidate {
	return rule("equiv.Base64()", equiv.Base64(), "encodes anew the base64 in",
		and(both(`^[\w+/=\r\n-]{8,}$`), either(`=\s*$|^[\w+/]{60,}`)))
}

// encodedCandidate is for user data and certificates, which many APIs take plain and give back encoded. It
// cannot fit by chance, so its guard only saves the decoding.
func encodedCandidate() candidate {
	return rule("equiv.Encoded(equiv.Base64().Key)", equiv.Encoded(equiv.Base64().Key), "answers with the base64 of",
		answered(`^[\w+/=\r\n-]{4,}$`)).
		afterChecking("If it is the provider that encodes the value for the request, decode the answer there too.")
}

// stepCandidates returns the first steps of a Chain, in the order in which they are tried. White space and
// case could come in either order, and a Chain of both always has the white space first.
func stepCandidates() (steps []step) {
	for _, c := range spaceCandidates() {
		steps = append(steps, step{textRule: c.textRule, guard: c.guard})
	}
	decoding := func(c candidate, decode func(string) (string, error)) step {
		return step{textRule: c.textRule, guard: c.guard, decode: decode}
	}
	fold, base64 := foldCandidate(), decoding(base64Candidate(), nil)
	base64.habit = "decodes the base64 of"
	return append(steps, base64, decoding(encodedCandidate(), equiv.Base64().Key),
		decoding(htmlCandidate(), func(text string) (string, error) { return html.UnescapeString(text), nil }),
		decoding(percentCandidate(), url.PathUnescape),
		step{textRule: fold.textRule, guard: fold.guard, folds: true})
}

// networkCandidates are for ids, addresses, host names and URLs. Their parsers are strict, so most guards
// only save time.
func networkCandidates() []candidate {
	const address = "respells the address in"
	addresses, links := both(`^[\[\da-fA-F]*[.:]`), either(`^[a-zA-Z][\w+.-]*://`)
	// A default scheme explains nothing if both sides have one: http against https is a real change.
	schemeless := and(links, not(both(`://`)))
	return []candidate{
		rule("equiv.UUID()", equiv.UUID(), "respells the UUID in", either(`[[:xdigit:]]{8}-[[:xdigit:]]{4}-`)),
		// Without a separator, twelve digits are as likely an account's id.
		rule("equiv.MAC()", equiv.MAC(), address, either(`^([[:xdigit:]]{1,4}[:.-]){2}`)),
		// CIDR accepts all that IP does, and a /32 besides.
		withOptions(rule("equiv.IP()", equiv.IP(), address, addresses), equiv.IP, oneOf(
			optionOf("equiv.UnmapIPv4()", equiv.UnmapIPv4(), "maps to IPv6 the address in", "192.0.2.1", "::ffff:192.0.2.1"))),
		withOptions(rule("equiv.CIDR()", equiv.CIDR(), "respells the network in", or(addresses, either(`^/\d+$`))), equiv.CIDR,
			oneOf(optionOf("equiv.ClearHostBits()", equiv.ClearHostBits(), "clears the host bits of",
				"192.0.2.1/24", "192.0.2.0/24").when(clearsHostBits).lossy()),
			oneOf(optionOf("equiv.OrSize()", equiv.OrSize(), "picks a network of the size in", "/24", "192.0.2.0/24").lossy())),
		// A single label, or one that ends in a digit, may be any word with a full stop.
		rule("equiv.DNSName()", equiv.DNSName(), "ignores letter case and the final dot in", both(`^[^\s/:@]+\.\pL[^\s/:@]*$`)),
		// URL reads almost any text as a host, so one side must have a scheme, or a host and a slash.
		withOptions(rule("equiv.URL()", equiv.URL(), "respells the URL in", or(links, either(`^[\w-]+(\.[\w-]+)+/$`))), equiv.URL,
			oneOf(optionOf("equiv.OptionalTrailingSlash()", equiv.OptionalTrailingSlash(), "ignores the final slash of",
				"https://h/a/", "https://h/a").when(either(`/($|[?#])`))),
			oneOf(optionOf("equiv.UnorderedQuery()", equiv.UnorderedQuery(), "reorders the query of",
				"https://h/?b=1&a=2", "https://h/?a=2&b=1").when(either(`\?`))),
			oneOf(
				optionOf(`equiv.DefaultScheme("https")`, equiv.DefaultScheme("https"), "assumes HTTPS where there is no scheme in",
					"a.example", "https://a.example").when(schemeless),
				optionOf(`equiv.DefaultScheme("http")`, equiv.DefaultScheme("http"), "assumes HTTP where there is no scheme in",
					"a.example", "http://a.example").when(schemeless)),
			oneOf(optionOf("equiv.HiddenCredentials()", equiv.HiddenCredentials(), "hides the credentials in",
				"https://u:p@h/", "https://h/").when(either(`@`)).lossy()),
			// Another fragment is a real change. Only one that is gone shows the habit.
			oneOf(optionOf("equiv.IgnoreFragment()", equiv.IgnoreFragment(), "drops the fragment of",
				"https://h/#a", "https://h/").when(and(either(`#`), not(answered(`#`)))).lossy())),
	}
}

// clearsHostBits tells an answer that is the network from another address in it, which is a real change.
func clearsHostBits(p textPair) bool {
	network, _ := equiv.CIDR(equiv.ClearHostBits()).Key(p.got)
	address, _ := equiv.CIDR().Key(p.got)
	return network == address
}

// timeCandidate has two groups of options: how much of a time the API keeps, and how it writes one. An API
// may need one of each.
//
// The finest precision that fits is the narrowest. Half of all times are the same whether they are cut or
// rounded, and most APIs cut, so TruncateTo stands before RoundTo.
func timeCandidate() candidate {
	// An answer must have the precision that it is to show. Two times in one second differ otherwise.
	micro, milli := not(answered(`\.\d{6}\d*[1-9]`)), not(answered(`\.\d{3}\d*[1-9]`))
	second := not(answered(`\.\d*[1-9]`))
	minute := and(second, answered(`[T ]\d\d:\d\d(:00|$|[Z+-])`))
	day := and(second, answered(`^[\d-]{10}($|[T ]00:00(:00)?(\.0*)?(Z|\+00|$))`))
	const fine, rounds = "2030-01-02T03:04:35.987654789Z", "If it rounds instead, which one answer may not show, use RoundTo."
	// All the examples start from one time, which each option takes to another answer.
	precision := func(code string, value equiv.TimeOption, habit, got string, passes guard) option[equiv.TimeOption] {
		return optionOf(code, value, habit+" the time in", fine, "2030-01-02T"+got+"Z").when(passes).lossy()
	}
	times := either(`^\d{4}-\d\d-\d\d|^\d\d?:\d\d(:\d\d)?$|^\w{3}, \d\d \w{3} \d{4} `)
	return withOptions(rule("equiv.Time()", equiv.Time(), "respells the time in", times), equiv.Time,
		oneOf(
			precision("equiv.TruncateTo(time.Microsecond)", equiv.TruncateTo(time.Microsecond),
				"cuts to microseconds", "03:04:35.987654", micro).noting(rounds),
			precision("equiv.RoundTo(time.Microsecond)", equiv.RoundTo(time.Microsecond), "rounds to microseconds", "03:04:35.987655", micro),
			precision("equiv.TruncateTo(time.Millisecond)", equiv.TruncateTo(time.Millisecond),
				"cuts to milliseconds", "03:04:35.987", milli).noting(rounds),
			precision("equiv.RoundTo(time.Millisecond)", equiv.RoundTo(time.Millisecond), "rounds to milliseconds", "03:04:35.988", milli),
			precision("equiv.TruncateTo(time.Second)", equiv.TruncateTo(time.Second), "cuts to seconds", "03:04:35", second).noting(rounds),
			precision("equiv.RoundTo(time.Second)", equiv.RoundTo(time.Second), "rounds to seconds", "03:04:36", second),
			precision("equiv.TruncateTo(time.Minute)", equiv.TruncateTo(time.Minute), "cuts to minutes", "03:04:00", minute),
			precision("equiv.RoundTo(time.Minute)", equiv.RoundTo(time.Minute), "rounds to minutes", "03:05:00", minute),
			precision("equiv.TruncateTo(24 * time.Hour)", equiv.TruncateTo(24*time.Hour), "cuts to days", "00:00:00", day)),
		oneOf(
			optionOf(`equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly)`,
				equiv.Layouts("2006-01-02T15:04:05", time.DateTime, time.DateOnly),
				"means UTC where there is no zone in", "2030-01-02", "2030-01-02T00:00:00Z"),
			optionOf(`equiv.Layouts("15:04", time.TimeOnly)`, equiv.Layouts("15:04", time.TimeOnly),
				"respells the time of day in", "03:00", "03:00:00").when(both(`^\d\d?:`)),
			optionOf("equiv.Layouts(time.RFC1123, time.RFC1123Z)", equiv.Layouts(time.RFC1123, time.RFC1123Z),
				"writes as HTTP does the time in", "2030-01-02T00:00:00Z", "Wed, 02 Jan 2030 00:00:00 UTC").when(either(`,`)),
			// No API writes this layout. It is the provider that has printed a time.Time.
			optionOf(`equiv.Layouts("2006-01-02 15:04:05 -0700 MST")`, equiv.Layouts("2006-01-02 15:04:05 -0700 MST"),
				"writes as Go does the time in", "2030-01-02T00:00:00Z", "2030-01-02 00:00:00 +0000 UTC").
				when(printedByGo).afterChecking("The answer looks like what String makes of a time.Time. "+
				"If the provider calls that, call Format(time.RFC3339) instead."),
			optionOf("equiv.UnixTime(time.Second)", equiv.UnixTime(time.Second),
				"counts in seconds since 1970 the time in", "2030-01-02T00:00:00Z", "1893542400").when(either(`^\d+$`)),
			optionOf("equiv.UnixTime(time.Millisecond)", equiv.UnixTime(time.Millisecond),
				"counts in milliseconds since 1970 the time in", "2030-01-02T00:00:00Z", "1893542400000").when(either(`^\d+$`))))
}

// printedByGo is a guard that the answer has the layout of time.Time.String.
func printedByGo(p textPair) bool {
	_, err := time.Parse("2006-01-02 15:04:05 -0700 MST", p.got)
	return err == nil
}

// amountCandidates are for times, numbers, flags, durations and sizes in a string. They overlap: 500m is
// half a core and eight hours, and 1 is a number, a flag and a second. The two values mostly leave one
// reading, and otherwise the order decides.
func amountCandidates() []candidate {
	const span = "respells the duration in"
	// 1.10 and 1.1 may be versions, and 007 an id.
	numbers := and(both(`^[-+]?(0|[1-9]\d*)?(\.\d+)?([eE][-+]?\d+)?$`), or(not(both(`^\d\.[1-3]0?$`)), namedAmount))
	// So may 22.10 and 22.1, although more often they are not.
	releases := and(both(`^\d+\.[1-9]\d{0,2}$`), not(namedAmount))
	number := rule("equiv.Number()", equiv.Number(), "respells the number in", and(numbers, not(and(releases, namedVersion))))
	// A float option would also make two long ids the same, so it needs a fraction on both sides.
	fractions := both(`\.\d*[1-9]`)
	// One side must have a unit. Two bare numbers that differ are different under any.
	durations, bare := and(both(`^[-+]?(\d|P)`), either(`[a-zA-Z:]`)), either(`^[\d.]+$`)
	unit := func(code string, value equiv.DurationOption, name, hour string) option[equiv.DurationOption] {
		return optionOf(code, value, "counts in "+name+" the duration in", "1h", hour).when(bare)
	}
	return []candidate{
		timeCandidate(), localTime(),
		withOptions(number.doubted(releases), equiv.Number, oneOf(
			optionOf("equiv.Float64()", equiv.Float64(), "keeps only float64 precision in", "0.1", "0.10000000000000001").
				when(fractions).lossy(),
			optionOf("equiv.Float32()", equiv.Float32(), "keeps only float32 precision in", "0.1", "0.10000000149011612").
				when(fractions).lossy())),
		// Bool also reads t, y and 1, which alone may be anything.
		rule("equiv.Bool()", equiv.Bool(), "respells true and false in", either(`(?i)^(true|false|on|off|yes|no)$`)),
		// It keeps days apart from hours, so it is narrower than Duration where the answer is
		// PostgreSQL's.
		rule("equiv.PostgresInterval()", equiv.PostgresInterval(), span, answered(`^-?\d+ (year|mon|day)s?\b`)),
		// Kubernetes' suffixes say their own base, which ByteSize has to guess.
		rule("equiv.Quantity()", equiv.Quantity(), "respells the amount in",
			and(both(`^[\d.]`), either(`^[\d.]+(m|[kMGTP]|[KMGTP]i)$`))),
		withOptions(rule("equiv.Duration()", equiv.Duration(), span, durations).doubted(gainsAUnit), equiv.Duration,
			oneOf(
				unit("equiv.DefaultUnit(time.Second)", equiv.DefaultUnit(time.Second), "seconds", "3600"),
				unit("equiv.DefaultUnit(time.Millisecond)", equiv.DefaultUnit(time.Millisecond), "milliseconds", "3600000"),
				unit("equiv.DefaultUnit(time.Nanosecond)", equiv.DefaultUnit(time.Nanosecond), "nanoseconds", "3600000000000"),
				unit("equiv.DefaultUnit(time.Minute)", equiv.DefaultUnit(time.Minute), "minutes", "60"),
				unit("equiv.DefaultUnit(time.Hour)", equiv.DefaultUnit(time.Hour), "hours", "1"),
				optionOf("equiv.DefaultUnit(24 * time.Hour)", equiv.DefaultUnit(24*time.Hour),
					"counts in days the duration in", "48h", "2").when(bare)),
			oneOf(optionOf("equiv.HoursAndMinutes()", equiv.HoursAndMinutes(), "writes as hours and minutes the duration in",
				"90m", "01:30").when(either(`^\d+:\d\d$`))),
			oneOf(optionOf(`equiv.NamedUnit("y", 365 * 24 * time.Hour)`, equiv.NamedUnit("y", 365*24*time.Hour),
				"takes a year for 365 days in", "365d", "1y").when(either(`\dy`)))),
		// Where both bases fit, as for 1g and 1GB, the one that most APIs mean stands first.
		sizeCandidate(1024), sizeCandidate(1000),
	}
}

// sizeCandidate returns ByteSize for one base. A lone m on both sides is left out: it may be milli or
// minutes, and ByteSize ignores the case that tells those from mega.
func sizeCandidate(base int) candidate {
	build := func(options ...equiv.SizeOption) equiv.Rule { return equiv.ByteSize(base, options...) }
	var units []option[equiv.SizeOption]
	for _, unit := range []string{"kB", "MB", "GB"} {
		code := "equiv.DefaultSizeUnit(" + strconv.Quote(unit) + ")"
		habit := "takes a bare number for " + unit + " in"
		units = append(units, optionOf(code, equiv.DefaultSizeUnit(unit), habit, "2", "2"+unit).when(either(`^\d+$`)))
	}
	sizes := and(both(`^\d`), either(`(?i)^[\d.]+ ?([kmgtp]i?b|[kmgt]i?)$`))
	number := strconv.Itoa(base)
	plain := rule("equiv.ByteSize("+number+")", build(), "respells, in units of "+number+", the size in", and(sizes, not(both(`[mM]$`))))
	return withOptions(plain.doubted(gainsAUnit), build, units)
}

// nameCandidates are for paths and versions that keep all their meaning. Those that gain or lose a part
// are among the [looseCandidates].
func nameCandidates() []candidate {
	return []candidate{
		// A colon shows a URL or an ARN, in which a slash counts. That of a drive letter does not.
		withOptions(rule("equiv.Path()", equiv.Path(), "cleans the path in", and(both(`^(\w:)?[^\s:]*$`), either(`[/\\]`))), equiv.Path,
			oneOf(optionOf("equiv.OptionalLeadingSlash()", equiv.OptionalLeadingSlash(), "ignores the leading slash of", "a", "/a")),
			oneOf(optionOf("equiv.Backslashes()", equiv.Backslashes(), "takes a backslash for a slash in", `a\b`, "a/b").
				when(and(either(`\\`), either(`/`))))),
		rule("equiv.VersionPrefix()", equiv.VersionPrefix(), "adds or drops the v of the version in",
			and(both(`^v?\d`), func(p textPair) bool { return "v"+p.wrote == p.got || p.wrote == "v"+p.got })),
	}
}

// byteCandidates are for keys, certificates, encodings and hashes.
func byteCandidates() []candidate {
	// A hash cannot fit by chance, so this guard only saves the hashing. Base64 takes 4/3 of
	// its size, and hexadecimal with colons 3 times.
	hash := func(size int) guard {
		return func(p textPair) bool { return size < len(p.got) && len(p.got) <= 3*size }
	}
	const hashed = "answers with a hash of"
	keys := both(`(ssh|ecdsa)-`)
	commented := both(`AAAA\S+[ \t]+\S`)
	return []candidate{
		rule("equiv.SSHKey()", equiv.SSHKey(), "drops the comment of the key in", and(keys, not(commented))),
		// Someone may have edited a comment, whereas only an API drops one.
		rule("equiv.SSHKey()", equiv.SSHKey(), "sets the comment of the key in", keys).lossy(),
		withOptions(rule("equiv.PEM()", equiv.PEM(), "lays out anew the PEM in", either(`-----BEGIN`)), equiv.PEM, oneOf(
			optionOf("equiv.OrStripped()", equiv.OrStripped(), "strips the PEM in", "-----BEGIN A-----\nYWJj\n-----END A-----\n", "YWJj"))),
		// Short words such as "cafe" and "de-ad" are hexadecimal too. Beside 0x10, a short 10 may be decimal.
		rule("equiv.Hex()", equiv.Hex(), "respells the hexadecimal digits in",
			or(both(`^(0x)?([[:xdigit:]]{2}[: -]?){8,}$`), either(`^0x[[:xdigit:]]+$`))).doubted(either(`^\d{1,8}$`)),
		base64Candidate(), encodedCandidate(),
		rule("equiv.Hashed(sha256.New)", equiv.Hashed(sha256.New), hashed, hash(sha256.Size)),
		rule("equiv.Hashed(sha512.New)", equiv.Hashed(sha512.New), hashed, hash(sha512.Size)),
		rule("equiv.Hashed(sha1.New)", equiv.Hashed(sha1.New), hashed, hash(sha1.Size)),
		rule("equiv.Hashed(md5.New)", equiv.Hashed(md5.New), hashed, hash(md5.Size)),
	}
}

// listCandidates are for statements, settings and lists in one string.
func listCandidates() []candidate {
	// SQL reads any text, and ignores layout that counts in other languages.
	statements := both(`(?i)^\s*\(?(select|with|insert|update|delete|create|alter|grant|begin|copy|merge|call)\s`)
	names := and(both(`^[\w$."]+$`), either(`"\w+"`))
	const quotes = "adds or drops the quotes of the SQL name in"
	candidates := []candidate{
		withOptions(rule("equiv.SQL()", equiv.SQL(), "lays out anew the SQL in", statements), equiv.SQL, oneOf(
			optionOf("equiv.FoldUnquoted()", equiv.FoldUnquoted(), "ignores letter case outside quotes in", "select 1", "SELECT 1"))),
		// Quotes around a single name may be TXT's, or the provider's own mistake. A dot beside one shows
		// SQL.
		rule("equiv.Identifier()", equiv.Identifier(), quotes, and(names, either(`"\.|\."`))),
		rule("equiv.Identifier(equiv.UnquotedUpper())", equiv.Identifier(equiv.UnquotedUpper()),
			"reads unquoted letters as capitals and "+quotes, and(names, recased)),
		rule("equiv.Identifier(equiv.UnquotedLower())", equiv.Identifier(equiv.UnquotedLower()),
			"reads unquoted letters as lower case and "+quotes, and(names, recased)),
	}
	// Pairs is narrower than Separated with AnyOrder, since it refuses a key that is there twice.
	for _, separator := range []string{";", "&", ",", " ", "\n"} {
		candidates = append(candidates, pairsCandidate(separator))
	}
	return append(candidates,
		separatedCandidate(",", either(`,`)), separatedCandidate(";", and(either(`;`), not(either(`\n`)))),
		separatedCandidate("|", both(`^[^\n]*\|[^\n]*$`)),
		rule("equiv.CollapseSpace()", equiv.CollapseSpace(), "ignores the amount of white space in", and(keepsQuoted, keepsLines)).caseless(),
		// A sentence is no list, and nor is a script: their items have punctuation or spaces of their own.
		separatedCandidate(" ", both(`^[\w:./*@-]+( +[\w:./*@-]+)+$`)),
		separatedCandidate("\n", both(`^\S+(\r?\n\S+)+\s*$`)))
}

// pairsCandidate is for settings such as a connection string's. It needs two of them on one side, or any
// text with an equals sign would do.
func pairsCandidate(separator string) candidate {
	build := func(options ...equiv.PairsOption) equiv.Rule { return equiv.Pairs(separator, "=", options...) }
	two := func(a, b string) string { return a + separator + b }
	settings := and(both(`^\s*\w[\w .-]*=`), either(`=[^`+separator+`]*`+separator+`\s*\w[\w .-]*=`))
	// The names that drivers use for a secret. The line has a placeholder, as the name is a part of the
	// value.
	secrets := []string{"password", "Password", "pwd", "Pwd", "PWD", "AccountKey", "SharedAccessKey", "secret", "token"}
	return withOptions(rule("equiv.Pairs("+strconv.Quote(separator)+`, "=")`, build(), "reorders the settings in", settings), build,
		oneOf(optionOf("equiv.FoldKeys()", equiv.FoldKeys(), "ignores the letter case of keys and reorders the settings in",
			two("a=1", "b=2"), two("A=1", "b=2"))),
		oneOf(optionOf(`equiv.HiddenValues("<key>")`, equiv.HiddenValues(secrets...), "hides a secret among the settings in",
			two("a=1", "pwd=2"), "a=1").lossy()))
}

// separatedCandidate is for a list in one string. The separator is printed, as it is ours and one of a
// few. Quoted text is left alone, since APIs disagree on whether a separator counts inside it.
func separatedCandidate(separator string, passes guard) candidate {
	build := func(options ...equiv.SeparatedOption) equiv.Rule { return equiv.Separated(separator, options...) }
	items := func(items ...string) string { return strings.Join(items, separator) }
	plain := rule("equiv.Separated("+strconv.Quote(separator)+")", build(), "ignores white space around the items in", and(passes, unquoted))
	// In a schedule, and in a number with its thousands set off, each item means something by its place.
	isList := not(or(both(`^\s*([\d*?/,#LW-]+\s+){3}(\S+\s+){1,3}\S+\s*$`), both(`^\d{1,3}(,\d{3})+$`)))
	return withOptions(plain.caseless().doubted(orderMayCount(separator)), build,
		oneOf(
			optionOf("equiv.AnyOrder()", equiv.AnyOrder(), "reorders the items in", items("b", "a"), items("a", "b")).when(isList),
			optionOf("equiv.AsSet()", equiv.AsSet(), "drops empty and repeated items in", items("a", "b", "a"), items("a", "b")).
				when(and(isList, answersEachOnce(separator)))),
		oneOf(optionOf("equiv.EachItem(equiv.CIDR())", equiv.EachItem(equiv.CIDR()), "respells each network in",
			items("192.0.2.1", "::1"), items("192.0.2.1/32", "::1")).when(either(`[\d:]/\d`))))
}

// looseCandidates accept much, and so come after the formats.
func looseCandidates() []candidate {
	const stringMethod = "Check first that the provider calls ValueString on the attribute, and not String, which adds quotes."
	// The framework's values print with quotes, and a provider that sends what String returns gets them
	// back.
	quoted := func(p textPair) bool { return p.got == strconv.Quote(p.wrote) }
	// 1 against 1.5 is a number that has changed. It takes a v, a third part or the attribute's name to
	// make it a version.
	versions := or(and(both(`^v?\d+\.\d+`), either(`^v|^\d+\.\d+[.+-]`)), and(both(`^v?\d`), or(namedVersion, either(`^v?\d+\.\d+\.\d+`))))
	// Other characters than asterisks occur in plain text too, so the run must be longer.
	masks := func(char string) candidate {
		return rule(`equiv.Masked(equiv.MaskChars("<mask>"))`, equiv.Masked(equiv.MaskChars(char)), "masks", answered("["+char+"]{4}|\\.{3}")).lossy()
	}
	return []candidate{
		htmlCandidate(), percentCandidate(),
		rule("equiv.TXT()", equiv.TXT(), "adds or drops the quotes around", quoted).afterChecking(stringMethod),
		// DNS splits long records, and a pattern does not see where those end.
		rule("equiv.TXT()", equiv.TXT(), "adds or drops the quotes around", either(`^".*("$|.{500})`)),
		rule("equiv.JSONEscaped()", equiv.JSONEscaped(), "escapes as a JSON string", answered(`\\`)),
		// Two sides with four parts are addresses.
		withOptions(rule("equiv.VersionPrefix()", equiv.VersionPrefix(), "completes the version in",
			and(versions, not(both(`^\d+(\.\d+){3}\b`)))).lossy(), equiv.VersionPrefix, oneOf(
			optionOf("equiv.OrShortened()", equiv.OrShortened(), "shortens the version in", "6.0.5", "6.0"))),
		// An ARN, a link or a name with collections in it. Nobody edits one into its own last segment, so
		// this is not wide. A git ref looks the same, and has a prefix that is fixed.
		rule("equiv.ResourceName()", equiv.ResourceName(), swapsNames,
			either(`^(arn:|https://\S+/\S+/|/?[a-zA-Z]+s/[^/\s]+/\S+/)`)).caseless().onlyIf(not(either(`^refs/`))).
			noting("If other attributes say what the full name must be, semequal.Qualified is narrower."),
		numberedName(),
		rule("equiv.Masked()", equiv.Masked(), "masks", answered(`[*•]{3}`)).lossy(),
		masks("x"), masks("X"), masks("#"), masks("●"), masks("-"),
		masks(".").onlyIf(answered(`^\S*\.{3}\w+$`)),
		placeholderMask(), knownAliases(), wordForNothing(), inZone(),
	}
}

// swapsNames is the habit of ResourceName, which is both a loose candidate and a guess.
const swapsNames = "swaps a short name and a full one in"

// onlyIf adds a guard to the one that the candidate has.
func (c candidate) onlyIf(passes guard) candidate {
	c.guard = and(c.guard, passes)
	return c
}

// guessCandidates fit no format, only the way in which two texts differ. An edit may differ in the same way.
func guessCandidates() []candidate {
	// Among digits alone, a separator is a sign or a range: 1-2 is not 12.
	words := and(both(`^[\pL\d _-]+$`), both(`\pL`))
	phones := and(both(`^\+?[\d ()-]{9,}$`), either(`^\+|\(`))
	// These make "East US" of eastus, and KeywordList of keyword_list, together with Fold.
	drops := func(code string, made equiv.Rule, what string, passes guard) candidate {
		return rule(code, made, "ignores "+what+" in", passes).caseless().lossy()
	}
	const stillPlans = "AcceptOnly lets an edit of the white space still plan."
	// An API that parses an expression often prints it on one line, or breaks a long one. A line that is
	// only indented otherwise is left out: in many languages that is a real change.
	oneLine := func(p textPair) bool { return len(lineShape(p.wrote)) == 1 || len(lineShape(p.got)) == 1 }
	return []candidate{
		drops(`equiv.IgnoreChars(" ")`, equiv.IgnoreChars(" "), "spaces", words),
		drops(`equiv.IgnoreChars("_")`, equiv.IgnoreChars("_"), "underscores", words),
		drops(`equiv.IgnoreChars("-")`, equiv.IgnoreChars("-"), "hyphens", words),
		drops(`equiv.IgnoreChars("-_")`, equiv.IgnoreChars("-_"), "hyphens and underscores", words),
		drops(`equiv.IgnoreChars(" -_")`, equiv.IgnoreChars(" -_"), "what separates the words", words),
		drops(`equiv.IgnoreChars(" ()-")`, equiv.IgnoreChars(" ()-"), "the layout of the phone number", phones),
		rule("equiv.AcceptOnly(equiv.CollapseSpace())", equiv.AcceptOnly(equiv.CollapseSpace()), "joins or breaks the lines of",
			and(keepsQuoted, oneLine)).lossy().noting(stillPlans),
		rule(`equiv.AcceptOnly(equiv.IgnoreChars(" \t\r\n"))`, equiv.AcceptOnly(equiv.IgnoreChars(" \t\r\n")),
			"lays out anew the expression in", and(both(`[=<>(){}]`), and(keepsQuoted, keepsWords))).lossy().noting(stillPlans),
		// Any prefix that ends in a slash, as in north-1/3f2b. The length of a network is no short name.
		rule("equiv.ResourceName()", equiv.ResourceName(), swapsNames, and(dropsSegments, not(either(`\s|^refs/|^[\d.:]+/\d+$|://`)))).
			caseless().lossy().noting("If the text before the short name is always the same, equiv.OptionalPrefix is narrower."),
		// Number would read 0644 as another number than 644.
		rule(`equiv.OptionalPrefix("0")`, equiv.OptionalPrefix("0"), "adds or drops the leading zero of the file mode in",
			both(`^0?[1-7][0-7]{2}$`)),
		optionalPrefix(), optionalSuffix(), optionalEnds(),
	}
}
