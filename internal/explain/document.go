package explain

import (
	"encoding/json"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// documentCandidates are for JSON, XML and YAML. Each format is tried plain before it is tried with
// options, and Policy before JSON with options: it accepts more than JSON, but only what IAM defines.
func documentCandidates() []candidate {
	// A byte-order mark may come first, as in a file saved on Windows.
	isJSON := both(`^\x{FEFF}?\s*[\[{]`)
	isPolicy := and(isJSON, both(`"(Statement|Principal)"`))
	// A first line such as #cloud-config or #!/bin/sh is no comment to its reader.
	isYAML := and(both(`(?m)^[\s\[{-]*["']?[\w./-]+["']?:(\s|["\d\[{tf])`), func(p textPair) bool {
		first, _, _ := strings.Cut(p.wrote, "\n")
		marked := strings.HasPrefix(first, "#") && !strings.HasPrefix(first, "# ")
		return strings.ContainsAny(p.wrote+p.got, "\n{") && (!marked || strings.HasPrefix(p.got, first))
	})
	plainJSON := rule("equiv.JSON()", equiv.JSON(), "lays out anew the JSON in", isJSON)
	policy := rule("equiv.Policy()", equiv.Policy(), "normalizes the policy in", isPolicy)
	yaml := rule("equiv.YAML()", equiv.YAML(), "lays out anew the YAML in", and(isYAML, not(validJSON))).
		doubted(newComment(`(?m)(^|\s)#.*`))
	xml := withOptions(rule("equiv.XML()", equiv.XML(), "lays out anew the XML in", both(`^\x{FEFF}?\s*<`)), equiv.XML, oneOf(
		optionOf("equiv.TrimText()", equiv.TrimText(), "trims the text in the XML of", "<a> b </a>", "<a>b</a>"))).
		doubted(newComment(`(?s)<!--.*?-->`))
	return []candidate{
		plainJSON, policy, withPaths(policy, equiv.Policy, "policy"), withPaths(plainJSON.onlyIf(not(isPolicy)), equiv.JSON, "JSON"),
		xml, unorderedChildren().onlyIf(xml.guard), yaml, withPaths(yaml, equiv.YAML, "YAML"),
	}
}

// validJSON is a guard against calling JSON by the name of YAML, which it also is.
func validJSON(p textPair) bool { return json.Valid([]byte(p.wrote)) && json.Valid([]byte(p.got)) }

// xmlParent matches an element whose content starts with another, and captures its local name.
var xmlParent = regexp.MustCompile(`<(?:\w+:)?([\w.-]+)[^<>]*>\s*<\w`)

// unorderedChildren is wide, since in XML the order of elements mostly counts. In memory it names every
// element that has children.
func unorderedChildren() candidate {
	parents := func(p textPair) (names []string) {
		if !strings.Contains(p.wrote[:min(len(p.wrote), shapeLength)], "<") {
			return nil
		}
		for rest := p.wrote; ; {
			at := xmlParent.FindStringSubmatchIndex(rest)
			if at == nil {
				return names
			}
			// The match ends in the first child, which may be a parent itself.
			names, rest = append(names, rest[at[2]:at[3]]), rest[at[3]:]
		}
	}
	build := func(found []string) equiv.Rule { return equiv.XML(equiv.UnorderedChildren(found...)) }
	return derived(`equiv.XML(equiv.UnorderedChildren("<element>"))`, "reorders elements in the XML of", parents, build).lossy()
}

// A quirk is one thing that an API does inside a document. Each has an option, narrowest first.
type quirk int

const (
	dottedKeys quirk = iota
	nullAbsent
	emptyAbsent
	scalarsAsStrings
	listOfOne
	keysFolded
	arraysReordered
	arraysAsSets
	float64At
	float32At
	stringRespelled
	defaultDropped
	keysAddedAt
	keysDropped
)

// quirks words each. A path is part of the value, so it gets a placeholder.
var quirks = map[quirk]struct {
	code, habit string
	wide        bool
}{
	dottedKeys:       {`equiv.DottedKeys("<path>")`, "nests or flattens dotted keys", false},
	nullAbsent:       {`equiv.NullIsAbsent("<path>")`, "adds or drops nulls", false},
	emptyAbsent:      {`equiv.EmptyIsAbsent("<path>")`, "adds or drops empty values", false},
	scalarsAsStrings: {`equiv.ScalarsAsStrings("<path>")`, "turns numbers and bools into strings", false},
	listOfOne:        {`equiv.ListOfOne("<path>")`, "swaps a value and an array of one", false},
	keysFolded:       {`equiv.KeysAt("<path>", equiv.Fold())`, "ignores the letter case of keys", false},
	arraysReordered:  {`equiv.UnorderedArrays("<path>")`, "reorders an array", false},
	arraysAsSets:     {`equiv.ArraysAsSets("<path>")`, "drops the repeats of an array", false},
	float64At:        {`equiv.Float64At("<path>")`, "keeps only float64 precision", true},
	float32At:        {`equiv.Float32At("<path>")`, "keeps only float32 precision", true},
	defaultDropped:   {`equiv.DefaultAt("<path>", "<default>")`, "leaves out a default", true},
	keysAddedAt:      {`equiv.ServerAddsKeys("<path>")`, "adds keys of its own", true},
	keysDropped:      {`equiv.IgnorePaths("<path>")`, "takes but never returns a key", true},
}

// A sighting is a quirk at one place in a document.
type sighting struct {
	quirk quirk
	// path is as the options take it, with * for each index.
	path string
	// value is the JSON of a dropped default, and pair the two spellings of a string.
	value string
	pair  textPair
}

// maxDepth is how many documents deep the search goes. A string in a document may be another document,
// and each level multiplies the formats and the steps to try.
const maxDepth = 3

// withPaths returns a candidate that compares two documents part by part, and gives each
// difference the option for it. Trying options in turn could not find the paths, nor more than a few together.
func withPaths(c candidate, build func(...equiv.DocumentOption) equiv.Rule, format string) candidate {
	plain := c.textRule
	c.variants = func(s *search, pairs []textPair) iter.Seq[textRule] {
		var none iter.Seq[textRule] = func(func(textRule) bool) {}
		if s.depth == maxDepth {
			return none
		}
		s.depth++
		defer func() { s.depth-- }()
		// One rule must serve all the pairs, so it gets the options of each.
		var seen []sighting
		for _, p := range pairs {
			found, explained := s.inDocuments(plain.rule, p)
			if !explained {
				return none
			}
			seen = append(seen, found...)
		}
		// What a policy loses is a permission or a limit, and never a matter of spelling.
		lost := func(one sighting) bool { return one.quirk == keysDropped || one.quirk == defaultDropped }
		if len(seen) == 0 || (format == "policy" && slices.ContainsFunc(seen, lost)) {
			return none
		}
		found, options := s.documentOptions(plain.code, seen)
		found.habit += " in the " + format + " of"
		found.rule = build(options...)
		return slices.Values([]textRule{found})
	}
	return c
}

// documentOptions returns the options for what was seen, and a call that has one of each kind.
func (s *search) documentOptions(code string, seen []sighting) (found textRule, options []equiv.DocumentOption) {
	found.code = code
	for _, alike := range byPlace(seen) {
		// Each option has a path to parse. Without them all, the rule refuses the answer.
		if !s.spend(8) {
			break
		}
		one := alike[0]
		worded, option := quirks[one.quirk], one.option()
		if one.quirk == stringRespelled {
			// One path can have one rule, which must fit all its strings together.
			var pairs []textPair
			for _, other := range alike {
				pairs = append(pairs, other.pair)
			}
			inner := s.textRule(pairs...)
			if inner == nil {
				continue // The whole rule then refuses the answer.
			}
			option = equiv.RuleAt(one.path, inner.rule)
			worded.code, worded.habit, worded.wide = `equiv.RuleAt("<path>", `+inner.code+")", inner.habit+" a string", inner.wide
			// Most strings in a document are names and ids, in which another case is a real change.
			worded.wide = worded.wide || strings.Contains(inner.code, "equiv.Fold()")
		}
		if one.quirk == arraysReordered || one.quirk == arraysAsSets {
			found.wide = found.wide || isSequenceName(path.Base(one.path))
		}
		options = append(options, option)
		// With a placeholder for the path, two options of one kind would read the same.
		if !strings.Contains(found.code, worded.code) {
			found.code = withArgument(found.code, worded.code)
			found.wording = found.and(wording{habit: worded.habit, wide: worded.wide})
		}
		if one.quirk == keysDropped {
			found.first = "Check first that the provider sends the whole document, and reads all of it back: " +
				"a Go struct in between drops the keys that it lacks."
		}
	}
	return found, options
}

// byPlace groups the sightings of one quirk at one path. The elements of an array share a path, and one
// option covers them all.
func byPlace(seen []sighting) (groups [][]sighting) {
	// The same habits then give the same line, wherever in the document they show.
	slices.SortStableFunc(seen, func(a, b sighting) int { return int(a.quirk - b.quirk) })
	indexOf := map[sighting]int{}
	for _, one := range seen {
		place := sighting{quirk: one.quirk, path: one.path}
		i, known := indexOf[place]
		if !known {
			i = len(groups)
			indexOf[place], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], one)
	}
	return groups
}

// option returns the option for a sighting, unless that is a string's, which needs a search.
func (one sighting) option() equiv.DocumentOption {
	switch one.quirk {
	case keysFolded:
		return equiv.KeysAt(one.path, equiv.Fold())
	case defaultDropped:
		return equiv.DefaultAt(one.path, one.value)
	case stringRespelled:
		return nil
	}
	return map[quirk]func(...string) equiv.DocumentOption{
		dottedKeys: equiv.DottedKeys, nullAbsent: equiv.NullIsAbsent, emptyAbsent: equiv.EmptyIsAbsent,
		scalarsAsStrings: equiv.ScalarsAsStrings, listOfOne: equiv.ListOfOne, arraysReordered: equiv.UnorderedArrays,
		arraysAsSets: equiv.ArraysAsSets, float64At: equiv.Float64At, float32At: equiv.Float32At,
		keysAddedAt: equiv.ServerAddsKeys, keysDropped: equiv.IgnorePaths,
	}[one.quirk](one.path)
}

// doubtMark is how YAML's key marks a scalar that parsers read differently. Without it, the key is JSON.
var doubtMark = regexp.MustCompile(`([\[,:])="`)

// inDocuments returns the quirks that turn one document into the other. It reads their keys
// under plain, so that the rule's own parser decides what each holds, and its limits apply.
func (s *search) inDocuments(plain equiv.Rule, p textPair) (seen []sighting, explained bool) {
	var sides [2][]any
	for i, text := range []string{p.wrote, p.got} {
		if !s.afford(p) {
			return nil, false
		}
		key, err := plain.Key(text)
		if err != nil {
			return nil, false
		}
		// The key of a YAML stream has each document on a line. Options apply to each.
		for document := range strings.SplitSeq(doubtMark.ReplaceAllString(key, `$1"`), "\n---\n") {
			decoder := json.NewDecoder(strings.NewReader(document))
			// A float64 would hide that two long numbers differ.
			decoder.UseNumber()
			var tree any
			err = decoder.Decode(&tree)
			// To YAML almost any text is a document of one string. To search that string is to start again.
			_, onlyText := tree.(string)
			if err != nil || onlyText {
				return nil, false
			}
			sides[i] = append(sides[i], tree)
		}
	}
	if len(sides[0]) != len(sides[1]) {
		return nil, false
	}
	d := differ{search: s}
	for i := range sides[0] {
		if !d.values("", sides[0][i], sides[1][i]) {
			return nil, false
		}
	}
	// An answer that has nothing of what was sent shows no habit.
	lostAll := hollow(sides[1][0]) && slices.ContainsFunc(d.seen, func(one sighting) bool { return one.quirk == keysDropped })
	return d.seen, !lostAll && !movesAKey(d.seen)
}

// movesAKey reports whether a key is lost in one place and added in another, which is an edit.
func movesAKey(seen []sighting) bool {
	keyOf := func(one sighting) string { return one.path[strings.LastIndex(one.path, "/")+1:] }
	added := map[string]bool{}
	for _, one := range seen {
		added[keyOf(one)] = added[keyOf(one)] || one.quirk == keysAddedAt
	}
	return slices.ContainsFunc(seen, func(one sighting) bool { return one.quirk == keysDropped && added[keyOf(one)] })
}
