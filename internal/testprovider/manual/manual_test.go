package manual

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	repository = os.DirFS("../../..")
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	link       = regexp.MustCompile(`\]\(([^):\s#]*)(?:#([^)\s]+))?\)`)
	code       = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9_ -]`)
)

// filesEndingIn returns the text of files by their path.
func filesEndingIn(t *testing.T, extension string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		skipped := strings.HasPrefix(path.Base(name), ".") || path.Base(name) == "testdata"
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && skipped:
			return fs.SkipDir
		case path.Ext(name) != extension:
			return nil
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

// flatten drops blank lines and the spacing that gofmt decides.
func flatten(source string) string {
	var out strings.Builder
	for line := range strings.Lines(source) {
		if words := strings.Fields(line); len(words) > 0 {
			out.WriteString("\n" + strings.Join(words, " ") + "\n")
		}
	}
	return out.String()
}

// holds reports whether source has the snippet's lines in a row, where the line
// "// ..." stands for any number of lines.
func holds(source, snippet string) bool {
	for part := range strings.SplitSeq(snippet, "\n// ...\n") {
		var found bool
		if _, source, found = strings.Cut(source, part); !found {
			return false
		}
	}
	return true
}

// Every Go file is compiled by make test, so a snippet that is part of one compiles.
func TestEverySnippetIsPartOfCompiledCode(t *testing.T) {
	var sources []string
	for _, source := range filesEndingIn(t, ".go") {
		sources = append(sources, flatten(source))
	}
	for page, text := range filesEndingIn(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			snippet := flatten(block[1])
			found := slices.ContainsFunc(sources, func(source string) bool { return holds(source, snippet) })
			assert.True(t, found, "%s has a snippet that no Go file has:\n%s", page, block[1])
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := filesEndingIn(t, ".md")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			_, err := fs.Stat(repository, target)
			if assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchors(pages[target]), anchor, "%s links into %s", page, target)
			}
		}
	}
}

func anchors(page string) (slugs []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return slugs
}

func TestEveryTestThatAPageNamesExists(t *testing.T) {
	sources := strings.Join(slices.Collect(maps.Values(filesEndingIn(t, ".go"))), "")
	for page, text := range filesEndingIn(t, ".md") {
		for _, match := range regexp.MustCompile("`(Test[A-Z]\\w+)`").FindAllStringSubmatch(text, -1) {
			assert.True(t, strings.Contains(sources, "func "+match[1]+"("), "%s names %s", page, match[1])
		}
	}
}

// Corner cases belong in doc comments, so that the manual can be read in one evening.
func TestTheManualStaysShort(t *testing.T) {
	pages, words := 0, 0
	for page, text := range filesEndingIn(t, ".md") {
		if path.Dir(page) == "docs" {
			pages++
			words += len(strings.Fields(text))
		}
	}
	assert.LessOrEqual(t, pages, 17)
	assert.LessOrEqual(t, words, 30000)
}
