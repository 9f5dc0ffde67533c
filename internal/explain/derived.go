package explain

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// This file has the rules that take a part of the value as their argument. The rule that is tried
// has that part, and the text to paste has a placeholder.

// derived returns a candidate whose rule is made of what argument finds in the pairs. The guard is
// that it finds something in one.
func derived(code, habit string, argument func(textPair) []string, build func(found []string) equiv.Rule) candidate {
	c := rule(code, equiv.Rule{}, habit, func(p textPair) bool { return len(argument(p)) > 0 })
	c.derive = func(pairs []textPair) equiv.Rule {
		var found []string
		for _, p := range pairs {
			found = append(found, argument(p)...)
		}
		return build(found)
	}
	return c
}

// foldedSegments is for an id such as /subscriptions/1/resourceGroups/a, in which an API changes
// the case of the fixed words. Those are every other segment.
func foldedSegments() candidate {
	segments := func(p textPair) (folded []string) {
		if len(p.wrote) > shapeLength || !strings.HasPrefix(p.wrote, "/") || !strings.EqualFold(p.wrote, p.got) {
			return nil
		}
		wrote, got := strings.Split(p.wrote, "/"), strings.Split(p.got, "/")
		for i := range wrote {
			if wrote[i] == got[i] {
				continue
			}
			// The first segment is empty, so the names have the even indexes. A shorter path is rather a
			// file's.
			if i%2 == 0 || len(wrote) < 5 {
				return nil
			}
			folded = append(folded, wrote[i])
		}
		return folded
	}
	build := func(found []string) equiv.Rule { return equiv.Path(equiv.FoldSegments(found...)) }
	return derived(`equiv.Path(equiv.FoldSegments("<segment>"))`, "ignores the letter case of a fixed segment in", segments, build).
		noting("If it ignores that of the names too, use equiv.Fold().")
}

// numberedName is for an API that answers projects/shop/topics/t with projects/1234/topics/t.
func numberedName() candidate {
	isNumber := shapeOf(`^\d+$`)
	collections := func(p textPair) (found []string) {
		if len(p.wrote) > shapeLength || !strings.Contains(p.wrote, "/") {
			return nil
		}
		// One may be a link and the other a relative name, so only their ends line up.
		wrote, got := strings.Split(p.wrote, "/"), strings.Split(p.got, "/")
		shared := min(len(wrote), len(got))
		wrote, got = wrote[len(wrote)-shared:], got[len(got)-shared:]
		for i := 1; i < shared; i++ {
			// A collection has a plural for its name.
			if isNumber(wrote[i]) != isNumber(got[i]) && strings.HasSuffix(wrote[i-1], "s") {
				found = append(found, wrote[i-1])
			}
		}
		return found
	}
	build := func(found []string) equiv.Rule { return equiv.ResourceName(equiv.NumberFor(found...)) }
	return derived(`equiv.ResourceName(equiv.NumberFor("<collection>"))`, "swaps a name and a number in", collections, build).lossy()
}

// placeholderMask is for an API that answers any secret with one word.
func placeholderMask() candidate {
	// One such word, as in [REDACTED] or $encrypted$, or a mask that is too short for Masked. The words
	// "secret" and "password" are values that people write, unless brackets set them off.
	isMask := shapeOf(`(?i)^(\*{1,2}|\.{3,}|[\W_]*(redacted|hidden|masked|encrypted|obfuscated|omitted|censored|sensitive|filtered)` +
		`([\W_]+\pL*){0,3}|[<\[(_*{$]+[\pL _-]*(secret|password|value|set)[>\])_*}$]+)$`)
	mask := func(p textPair) []string {
		// Anywhere but in a secret, one asterisk is a wildcard.
		if !isMask(p.got) || isMask(p.wrote) || (p.got == "*" && !isSecretName(p.name)) {
			return nil
		}
		return []string{p.got}
	}
	// If the answers have different words, this rule refuses the others, and nothing is proposed.
	build := func(found []string) equiv.Rule { return equiv.Masked(equiv.Placeholder(found[0])) }
	return derived(`equiv.Masked(equiv.Placeholder("<mask>"))`, "answers with a fixed text in place of", mask, build).lossy()
}

// synonyms has, on each line, words that many APIs take for one another. Any two words could be
// aliases, and then each real change would get a proposal, so only these are tried.
const synonyms = `
1 icmp
6 tcp
17 udp
47 gre
50 esp
51 ah
58 icmpv6 ipv6-icmp
132 sctp
22 ssh
53 dns domain
80 http www
443 https
* any all -1 0.0.0.0/0
* any all 0-65535 1-65535
utc etc/utc z gmt etc/gmt
true enabled enable on
false disabled disable off
asc ascending
desc descending
in inbound ingress
out outbound egress
warn warning
amd64 x86_64 x64
arm64 aarch64
ipv4 4 v4 inet
ipv6 6 v6 inet6
int integer int4
bigint int8
bool boolean
mon monday
tue tuesday
wed wednesday
thu thursday
fri friday
sat saturday
sun sunday`

// meansNothing matches a word by which users ask for no value, and which an API may store as none.
var meansNothing = regexp.MustCompile(`(?i)^(none|null|nil|default|unset|unspecified|disabled|off|never|auto|inherit|any|all|\*|0|\{\}|\[\])$`)

// aliasesCandidate returns Aliases with an entry for each two spellings that it finds.
func aliasesCandidate(spellings func(textPair) []string) candidate {
	build := func(found []string) equiv.Rule {
		table := map[string]string{}
		for pair := range slices.Chunk(found, 2) {
			table[pair[0]] = pair[1]
		}
		return equiv.Aliases(table)
	}
	return derived(`equiv.Aliases(map[string]string{"<written>": "<answered>"})`, "has two words for one value of", spellings, build)
}

// knownAliases is for two of the [synonyms].
func knownAliases() candidate {
	// A word may be on several lines: 6 is TCP, and a version of IP.
	lines := map[string][]int{}
	for i, line := range strings.Split(synonyms, "\n") {
		for word := range strings.FieldsSeq(line) {
			lines[word] = append(lines[word], i)
		}
	}
	return aliasesCandidate(func(p textPair) []string {
		// A word in another case is on the same line as itself, and is Fold's to explain.
		if len(p.wrote) > 20 || len(p.got) > 20 || strings.EqualFold(p.wrote, p.got) {
			return nil
		}
		ofAnswer := lines[strings.ToLower(p.got)]
		if !slices.ContainsFunc(lines[strings.ToLower(p.wrote)], func(i int) bool { return slices.Contains(ofAnswer, i) }) {
			return nil
		}
		return []string{p.wrote, p.got}
	}).caseless().doubted(either(`^(0\.0\.0\.0/0|1-65535)$`)) // These are less than all: they lack IPv6, and port 0.
}

// wordForNothing is for an API that answers "none" with "". NotReturned would accept that too, and
// then hide that someone has cleared a real value.
func wordForNothing() candidate {
	return aliasesCandidate(func(p textPair) []string {
		if p.got != "" || !meansNothing.MatchString(p.wrote) {
			return nil
		}
		return []string{p.wrote, p.got}
	}).lossy().noting("If it returns no value at all, whatever was sent, use semequal.NotReturned() instead.")
}

// isZone matches a domain name without its final dot.
var isZone = shapeOf(`^([\w-]+\.)+\pL{2,}$`)

// inZone is for an API that completes a DNS name with its zone, or the reverse.
func inZone() candidate {
	isName := shapeOf(`^[\w*.-]+$`)
	zone := func(p textPair) []string {
		short, long := p.byLength()
		// The name @ stands for the zone, which is then the whole of the other value.
		rest, completes := strings.CutPrefix(strings.TrimSuffix(long, "."), short+".")
		// A name that has the zone already, and gets it again, was completed by mistake.
		if short != "@" && (!completes || !isName(short)) || !isZone(rest) || strings.HasSuffix(short, rest) {
			return nil
		}
		return []string{rest}
	}
	build := func(found []string) equiv.Rule { return equiv.DNSName(equiv.InZone(found[0])) }
	return derived(`equiv.DNSName(equiv.InZone("<zone>"))`, "completes with its zone the name in", zone, build).caseless().lossy().
		noting("If the zone is not the same for every resource, return that rule from semequal.ByFunc.")
}

// localTime is for an API that reads a time without a zone in its own zone, and answers with the offset.
func localTime() candidate {
	const layout = "2006-01-02T15:04:05"
	answer := func(p textPair) []string {
		_, wroteErr := time.Parse(layout, p.wrote)
		_, gotErr := time.Parse(time.RFC3339, p.got)
		if wroteErr != nil || gotErr != nil {
			return nil
		}
		return []string{p.got}
	}
	build := func(found []string) equiv.Rule {
		// An offset names no zone. It serves for the answers that were seen, if no change of the clocks
		// lies between.
		at, _ := time.Parse(time.RFC3339, found[0])
		_, offset := at.Zone()
		return equiv.Time(equiv.Layouts(layout), equiv.Location(time.FixedZone("", offset)))
	}
	code := `equiv.Time(equiv.Layouts("` + layout + `"), equiv.Location(<location>))`
	return derived(code, "means its own zone where there is none in", answer, build).onlyIf(both(`^\d{4}-`))
}

// What an API adds to a value is set off by punctuation, as in refs/heads/, STATUS_ or :latest.
// A word or a number at the end, as in web-2, is what people add, and so is a real change.
var (
	isPrefix = shapeOf(`^(\S*[:/#@$+|_-]|\pL\S*\.|\*?\.|(?i:bearer|basic|token) )$`)
	isSuffix = shapeOf(`^([/.;:%]|[:@][\w.$*-]+|\.\pL[\w-]*|; ?charset=\S+)$`)
	isValue  = shapeOf(`^[\pL\d]`)
	// People also add a stage, or a country or region of two letters.
	isRenaming = shapeOf(`(?i)^[.:@]?(old|new|bak|backup|copy|tmp|temp|test|dev|staging|prod)[._-]?$|^\.(us|eu|uk|de|fr|ca|au|jp|cn|in)$`)
)

// affixes returns what the longer value has before and after the shorter. It reports false
// unless each is empty or looks like an API's addition.
func affixes(p textPair) (prefix, suffix string, found bool) {
	short, long := p.byLength()
	if len(long)-len(short) > 100 || !isValue(short) {
		return "", "", false
	}
	// The value may also occur inside its prefix, so the end is tried first.
	prefix, found = strings.CutSuffix(long, short)
	if !found {
		prefix, suffix, found = strings.Cut(long, short)
	}
	// A value that has the addition already, and gets it again, was completed by mistake.
	fits := func(extra string, is func(string) bool) bool {
		return extra == "" || (is(extra) && !isRenaming(extra) && (len(extra) <= 2 || !strings.Contains(short, extra)))
	}
	// One more label before a whole domain name makes it another host.
	subdomain := isValue(prefix) && isZone(strings.TrimSuffix(short, ".")) && isZone(prefix+"tld")
	return prefix, suffix, found && !subdomain && fits(prefix, isPrefix) && fits(suffix, isSuffix)
}

// affixed returns the candidate for an addition before the value, after it, or both.
func affixed(code, what string, before, after bool, build func(prefix, suffix string) equiv.Rule) candidate {
	argument := func(p textPair) []string {
		prefix, suffix, found := affixes(p)
		if !found || (prefix != "") != before || (suffix != "") != after {
			return nil
		}
		return []string{prefix, suffix}
	}
	ofFirst := func(found []string) equiv.Rule { return build(found[0], found[1]) }
	// A minus changes a number, and a group of digits an IPv6 address.
	numeric := or(both(`^-?[\d.]+$`), both(`^[[:xdigit:]:]*:[[:xdigit:]:]*$`))
	return derived(code, "adds or drops a fixed "+what+" of", argument, ofFirst).onlyIf(not(numeric)).caseless().lossy()
}

// optionalPrefix is one-way, and so narrower than IgnorePrefix, which accepts the same answers.
func optionalPrefix() candidate {
	build := func(prefix, _ string) equiv.Rule { return equiv.OptionalPrefix(prefix) }
	return affixed(`equiv.OptionalPrefix("<prefix>")`, "prefix", true, false, build)
}

// optionalSuffix is [optionalPrefix] for the end of a value.
func optionalSuffix() candidate {
	build := func(_, suffix string) equiv.Rule { return equiv.OptionalSuffix(suffix) }
	return affixed(`equiv.OptionalSuffix("<suffix>")`, "suffix", false, true, build)
}

// optionalEnds is for an API that completes an image's name with both its registry and its tag.
func optionalEnds() candidate {
	build := func(prefix, suffix string) equiv.Rule {
		return equiv.Chain(equiv.OptionalPrefix(prefix), equiv.OptionalSuffix(suffix))
	}
	return affixed(`equiv.Chain(equiv.OptionalPrefix("<prefix>"), equiv.OptionalSuffix("<suffix>"))`, "prefix and suffix", true, true, build).
		onlyIf(either(`/`))
}
