package equiv

import (
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/document"
)

// YAML returns the rule for YAML streams, and so for JSON written as YAML. It
// ignores style, comments and the order of keys, expands aliases and merges, and
// compares every document in order. Tags such as !Ref count. Options apply to each
// document.
//
// Scalars are read by YAML 1.2's core schema. Many parsers follow YAML 1.1, which
// reads some of them otherwise: yes, no, on, off, y, n, =, 22:22, dates, 0644,
// 0o644, 1_000, 0b11, 089, 1e3 and -.5. Such a value equals only the same spelling, so
// quoting it plans an update. From the API, the rule accepts such a string with or
// without quotes, and such a number in decimal. A number that YAML 1.1 reads as text
// is also accepted with quotes added or dropped.
//
// A number that may be a version, such as 3.10, also equals only the same spelling.
// So does a comment that a program reads: a first line such as "#cloud-config", and
// ytt's "#@". The API may still shorten the number, or drop the comment.
//
// As a key, a word such as yes or on does equal its quoted form. A raw U+2028 or
// U+2029 ends a line only in YAML 1.1, so where that matters the text equals only
// itself. A top-level block scalar with no indentation runs to the end of the
// stream.
//
// These do not parse: unknown directives, a raw U+0085, JSON's surrogate pairs such
// as \ud83d\ude00, "%YAML 1.2" after the first document, and anchor names that end
// in a colon or are not ASCII.
func YAML(options ...DocumentOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("YAML", err)
	}
	return config.rule(yamlRule)
}

func yamlRule(options *document.Options) Rule {
	asSent := format{parse: document.ParseYAML, options: options, doubt: document.YAMLDoubt}
	asSaved := asSent
	asSaved.parse = parseYAMLFile
	asSaved.otherwise = func(wrote, got string) bool {
		unfinished := !strings.HasSuffix(wrote, "\n") || !strings.HasSuffix(got, "\n")
		return unfinished && asSent.accepts(wrote, got)
	}
	return asSaved.rule("YAML")
}

// parseYAMLFile ends the last line, so that a final newline never matters. Many
// parsers do not, and so return a closing block scalar one newline short.
func parseYAMLFile(s string) ([]document.Node, error) {
	if !strings.HasSuffix(s, "\n") {
		s += "\n"
	}
	return document.ParseYAML(s)
}
