package planmodifier_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPatternsMatchAsInGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	tree := files{}
	for _, directory := range []string{"", "a/", "a/a/", "a/bb/a/", "build/"} {
		for name := range strings.FieldsSeq("b ab a-b ] ]x - ! !n ^n [n [ : \u00e9") {
			tree[directory+name] = ""
		}
	}
	root, repository := tree.write(t), t.TempDir()
	git := func(arguments ...string) string {
		command := exec.CommandContext(t.Context(), "git", arguments...)
		command.Dir, command.Env = root, []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_DIR=" + repository, "GIT_WORK_TREE=."}
		output, err := command.Output()
		require.NoError(t, err)
		return string(output)
	}
	git("init", "--quiet")

	patterns := []string{
		"[[!]n", "a[-]b", "[]]x", "./build", "a//b", "***", "a/***", "***/b", "**/", "/**", "a/**/", "a**/b", "a/**b",
		"/?", "??", "[b-a]", "[!]]", "[^a]b", "[--a]", "[]-b]", "[a-b-]", "[a-a-b]", " b", "b ", "b\r", "b\t", "a/./b",
	}
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields("a a b b / / / * * ** *** ? [ ] [] [! [a- ] - ! ^ n : .")
	for range 400 {
		var pattern strings.Builder
		for range 1 + random.IntN(5) {
			pattern.WriteString(pieces[random.IntN(len(pieces))])
		}
		patterns = append(patterns, pattern.String())
	}
	ignore, effective := filepath.Join(repository, "patterns"), 0
	for _, pattern := range patterns {
		if pattern == unknown {
			continue
		}
		if _, diags := planDirectory(t, root, pattern); diags.HasError() {
			assert.Equal(t, "Invalid Pattern", diags[0].Summary())
			continue
		}
		require.NoError(t, os.WriteFile(ignore, []byte(pattern+"\n"), 0o600))
		listed := git("ls-files", "-z", "--others", "--exclude-from", ignore)
		kept := strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
		assert.ElementsMatch(t, kept, walked(t, root, pattern), "%q", pattern)
		if len(kept) < len(tree) {
			effective++
		}
	}
	assert.Greater(t, effective, 50, "patterns that leave something out")
}
