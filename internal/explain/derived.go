package explain

import (
	"regexp"
	"slices"
	"strings"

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
	isMask := shapeOf(`(?i)^(\*{1,2}|\.{3,}|[\W_]*(redacted|hidden|masked|encrypted|obfuscated|omitted|censored|sensitive|filtered)` +
		`([\W_]+\pL*){0,3}|[<\[(_*{$]+[\pL _-]*(secret|password|value|set)[>\])_*}$]+)$`)
	mask := func(p textPair) []string {
		if !isMask(p.got) || isMask(p.wrote) {
			return nil
		}
		return []string{p.got}
	}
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
var meansNothing = regexp.MustCompile(`(?i)^(none|null|nil|default|unset|unspecified|disabled|off|never|auto|inherit|any|all|\*)$`)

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
	lines := map[string][]int{}
	for i, line := range strings.Split(synonyms, "\n") {
		for word := range strings.FieldsSeq(line) {
			lines[word] = append(lines[word], i)
		}
	}
	return aliasesCandidate(func(p textPair) []string {
		if len(p.wrote) > 20 || len(p.got) > 20 || strings.EqualFold(p.wrote, p.got) {
			return nil
		}
		ofAnswer := lines[strings.ToLower(p.got)]
		if !slices.ContainsFunc(lines[strings.ToLower(p.wrote)], func(i int) bool { return slices.Contains(ofAnswer, i) }) {
			return nil
		}
		return []string{p.wrote, p.got}
	}).caseless()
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

// inZone is for an API that completes a DNS name with its zone, or the reverse.
func inZone() candidate {
	isZone, isName := shapeOf(`^([\w-]+\.)+\pL{2,}$`), shapeOf(`^[\w*.-]+$`)
	zone := func(p textPair) []string {
		short, long := p.byLength()
		rest, completes := strings.CutPrefix(strings.TrimSuffix(long, "."), short+".")
		if short != "@" && (!completes || !isName(short)) || !isZone(rest) || strings.HasSuffix(short, rest) {
			return nil
		}
		return []string{rest}
	}
	build := func(found []string) equiv.Rule { return equiv.DNSName(equiv.InZone(found[0])) }
	return derived(`equiv.DNSName(equiv.InZone("<zone>"))`, "completes with its zone the name in", zone, build).caseless().lossy().
		noting("If the zone is another attribute, return that rule from semequal.ByFunc.")
}

// affix returns what cut leaves of the longer value, if that looks like an API's addition and not
// like an edit: it is set off by punctuation, and the rest is a value of its own.
func affix(cut func(long, short string) (string, bool), pattern string) func(textPair) []string {
	fits, isValue := shapeOf(pattern), shapeOf(`^[\pL\d]`)
	return func(p textPair) []string {
		short, long := p.byLength()
		extra, found := cut(long, short)
		if !found || !isValue(short) || len(extra) > 100 || !fits(extra) || (len(extra) > 2 && strings.Contains(short, strings.TrimSuffix(extra, "."))) {
			return nil
		}
		return []string{extra}
	}
}

func optionalPrefix() candidate {
	prefix := affix(strings.CutSuffix, `^(\S*[:/#@$+|_-]|\pL\S*\.|\*?\.|(?i:bearer|basic|token) )$`)
	build := func(found []string) equiv.Rule { return equiv.OptionalPrefix(found[0]) }
	return derived(`equiv.OptionalPrefix("<prefix>")`, "adds or drops a fixed prefix of", prefix, build).
		onlyIf(not(both(`^-?[\d.]+$`))).caseless().lossy()
}

func optionalSuffix() candidate {
	suffix := affix(strings.CutPrefix, `^([/.;:%]|[:@][\w.$*-]+|\.\pL[\w-]*|; ?charset=\S+)$`)
	build := func(found []string) equiv.Rule { return equiv.OptionalSuffix(found[0]) }
	return derived(`equiv.OptionalSuffix("<suffix>")`, "adds or drops a fixed suffix of", suffix, build).
		onlyIf(not(both(`^[[:xdigit:]:]*:[[:xdigit:]:]*$`))).caseless().lossy()
}
