package planmodifier_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// files maps names to contents. A content of "-> x" is a link to x, and a name that ends in "/" is a directory.
type files map[string]string

func (f files) write(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "private-name")
	require.NoError(t, os.Mkdir(root, 0o700))
	for name, content := range f {
		directory, _ := filepath.Split(name)
		require.NoError(t, os.MkdirAll(filepath.Join(root, directory), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			require.NoError(t, os.Symlink(target, filepath.Join(root, name)))
		} else if directory != name {
			require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
		}
	}
	return root
}

var site = planmodifier.Directory(path.MatchRoot("source")).ExcludingFrom(path.MatchRoot("exclude"))

func planDirectory(t testing.TB, name string, exclude ...string) (types.String, diag.Diagnostics) {
	t.Helper()
	others := attributes{
		"source": optional, "exclude": schema.ListAttribute{Optional: true, ElementType: types.StringType},
	}
	config := object{"source": name, "exclude": exclude}
	return planDigest(t, planmodifier.UpdateTriggeredBy(site), others, change{config: config})
}

func directoryDigest(t testing.TB, name string, exclude ...string) types.String {
	t.Helper()
	digest, diags := planDirectory(t, name, exclude...)
	require.Empty(t, diags)
	require.False(t, digest.IsUnknown())
	return digest
}

// The expected digest is made as the manual specifies, with nothing that depends on the system.
func TestGoldenDirectory(t *testing.T) {
	var listing []byte
	for _, name := range []string{"B", "a/z", "a.txt", "f", "\u00e9"} {
		listing = fmt.Appendf(listing, "s%d:%sf64:%x", len(name), name, sha256.Sum256([]byte("x\r\n")))
	}
	want := fmt.Sprintf("v1:files-content:%x", sha256.Sum256(fmt.Appendf(nil, "d64:%x", sha256.Sum256(listing))))
	root := files{"a.txt": "x\r\n", "a/z": "x\r\n", "B": "x\r\n", "e\u0301": "x\r\n", "f": "x\r\n"}.write(t)
	assert.Equal(t, str(want), directoryDigest(t, root))
}

func TestWhatCountsInADirectory(t *testing.T) {
	want := directoryDigest(t, files{"a": "1", "d/b": "2"}.write(t))
	for why, same := range map[string]files{
		"an empty directory":  {"a": "1", "d/b": "2", "e/": ""},
		"a link out and back": {"a": "1", "d/b": "-> ../../private-name/two.log", "two.log": "2"},
		"a link to a folder":  {"a": "1", "d": "-> e.log", "e.log/b": "2"},
		"what is left out":    {"a": "1", "d/b": "2", "d/x.log": "3", "loop.log": "-> .", "gone.log": "-> gone"},
		"a link to something": {"a": "-> one.log", "one.log": "1", "d/b": "2"},
	} {
		assert.Equal(t, want, directoryDigest(t, same.write(t), "*.log"), why)
	}
	for why, other := range map[string]files{
		"an edit":          {"a": "1", "d/b": "3"},
		"a line end":       {"a": "1\n", "d/b": "2"},
		"a rename":         {"c": "1", "d/b": "2"},
		"letter case":      {"A": "1", "d/b": "2"},
		"a move":           {"d/a": "1", "d/b": "2"},
		"a swap":           {"a": "2", "d/b": "1"},
		"an empty file":    {"a": "1", "d/b": "2", "e": ""},
		"a hidden file":    {"a": "1", "d/b": "2", "d/.e": ""},
		"a removal":        {"a": "1"},
		"a second way":     {"a": "1", "d/b": "2", "e": "-> d"},
		"nothing":          {},
		"a link elsewhere": {"a": "-> d/b", "d/b": "2"},
	} {
		assert.NotEqual(t, want, directoryDigest(t, other.write(t), "*.log"), why)
	}

	root := files{"a": "1", "d/b": "2"}.write(t)
	require.NoError(t, os.Chmod(filepath.Join(root, "a"), 0o755))
	require.NoError(t, os.Chtimes(filepath.Join(root, "a"), time.Time{}, time.Unix(1, 0)))
	t.Chdir(filepath.Join(files{"link": "-> " + root}.write(t), "link"))
	for _, name := range []string{root, root + "/", ".", "./d/..", "../private-name"} {
		assert.Equal(t, want, directoryDigest(t, name), name)
	}
}

func walked(t *testing.T, root string, exclude ...string) (names []string) {
	t.Helper()
	require.NoError(t, planmodifier.WalkDirectory(t.Context(), root, directoryDigest(t, root, exclude...), exclude,
		func(name string, _ fs.File) error {
			names = append(names, name)
			return nil
		}))
	return names
}

func TestPatterns(t *testing.T) {
	for _, tt := range []struct{ pattern, excluded, kept string }{
		{"*.log", "a/b/x.log", "a/x.logs"},
		{"*.log", ".log", "x.LOG"},
		{"tmp", "a/tmp/b/c", "a/tmp2"},
		{"/tmp", "tmp", "a/tmp"},
		{"[[!]n", "!n", "^n"},
		{"a[-]b", "a-b", "a_b"},
		{"[]]x", "]x", "x"},
		{"a/***/z", "a/b/c/z", "b/z"},
		{"a/tmp", "a/tmp", "b/a/tmp"},
		{"tmp/", "a/tmp/b", "tmp"},
		{"a/*.go", "a/x.go", "a/b/x.go"},
		{"a/**/z", "a/z", "b/z"},
		{"a/**/z", "a/b/c/z", "a/b/zz"},
		{"**/a/b", "a/a/b", "a/c/b"},
		{"**/a/**", "b/a/c/d", "a"},
		{"?[0-9]", "a1", "ab1"},
		{"[!a]", "b", "a"},
		{"[*][{]", "*{", "a{"},
		{"\uFEFFa b \r", "a b", "a"},
		{"e\u0301", "\u00e9", "e"},
		{"\u00e9", "e\u0301", "e"},
		{strings.Repeat("**/a/", 20) + "z", strings.Repeat("a/", 40) + "z", strings.Repeat("a/", 40) + "y"},
	} {
		root := files{tt.excluded: "", tt.kept: "", "#x": ""}.write(t)
		assert.Equal(t, []string{"#x", tt.kept}, walked(t, root, "", "#x", tt.pattern), tt.pattern)
	}
}

func TestFaultyPatternIsNamedByItsPosition(t *testing.T) {
	root := files{}.write(t)
	for pattern, cause := range map[string]string{
		"!private": "bring a file back", `private\x`: "backslash", "private.{a,b}": "brace",
		"private[": "no valid set", "../private": "nothing inside", "/": "nothing inside",
		"private\n*.log\n": "several lines", "# A comment\r\nprivate": "several lines",
		"private[[:digit:]]": "named class", "./private": "matches nothing", "private//b": "matches nothing",
		" private": "white space", "private\t": "white space", "private**/b": "end of a name", "private[é]": "not ASCII",
	} {
		_, diags := planDirectory(t, root, "fine", pattern)
		assert.Regexp(t, `In "exclude", pattern 2 of 2 .*`+cause, onlyError(t, diags))
		assert.NotContains(t, onlyError(t, diags), "private")
	}
}

func TestDirectoryThatMayYetBeWritten(t *testing.T) {
	root := files{"loop": "-> ."}.write(t)
	for _, given := range [][]string{{root + "-missing"}, {unknown}, {root, "a", unknown}} {
		digest, diags := planDirectory(t, given[0], given[1:]...)
		assert.Empty(t, diags)
		assert.True(t, digest.IsUnknown(), given)
	}
}

func TestDirectoryThatCannotBeRead(t *testing.T) {
	doubling := files{"40/": ""}
	for i := range 40 {
		next := fmt.Sprint("-> ../", i+1)
		doubling[fmt.Sprint(i, "/a")], doubling[fmt.Sprint(i, "/b")] = next, next
	}
	causes := map[string]string{
		"":                                      "the name is empty",
		writeFile(t, ""):                        "it is not a directory",
		files{"a/b/up": "-> .."}.write(t):       `at "a/b/up": .* loop`,
		files{"here": "-> ."}.write(t):          `at "here": .* loop`,
		files{"a/out": "-> ../../.."}.write(t):  `at "a/out": .* loop`,
		files{"self": "-> self"}.write(t):       `at "self": too many`,
		files{"a/gone": "-> nowhere"}.write(t):  `at "a/gone": it is a link to nothing`,
		files{"n": "-> " + os.DevNull}.write(t): `at "n": it is not a regular file`,
		doubling.write(t):                       "more than 1000 times",

		files{"a/to-b": "-> ../b", "b/to-a": "-> ../a"}.write(t): `at "a/to-b/to-a": .* loop`,
	}
	if runtime.GOOS == "linux" {
		causes[files{"\u00e9": "1", "e\u0301": "2"}.write(t)] = "Unicode form"
	}
	for name, cause := range causes {
		_, diags := planDirectory(t, name)
		assert.Regexp(t, cause, onlyError(t, diags))
		assert.NotContains(t, onlyError(t, diags), "private-name")
	}
}

func TestWalkDirectory(t *testing.T) {
	root := files{"a": "one", "d/b": "-> ../a", "x.log": ""}.write(t)
	exclude, got := []string{"*.log"}, files{}
	digest := directoryDigest(t, root, exclude...)
	start := func(name string, file fs.File) error {
		info, err := file.Stat()
		require.NoError(t, err)
		content, err := io.ReadAll(io.LimitReader(file, 2))
		got[name] = fmt.Sprintf("%s of %d", content, info.Size())
		return err
	}
	walk := func(digest types.String, visit func(string, fs.File) error) error {
		return planmodifier.WalkDirectory(t.Context(), root, digest, exclude, visit)
	}
	require.NoError(t, walk(digest, start))
	assert.Equal(t, files{"a": "on of 3", "d/b": "on of 3"}, got)

	refused := errors.New("refused")
	assert.Equal(t, refused, walk(digest, func(string, fs.File) error { return refused }))
	assert.ErrorContains(t, walk(types.StringUnknown(), start), "FillDigests")
	assert.ErrorContains(t, walk(str(goldenFile), start), "one Directory source")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, planmodifier.WalkDirectory(cancelled, root, digest, exclude, start), context.Canceled)

	require.NoError(t, os.WriteFile(filepath.Join(root, "a"), []byte("onE"), 0o600))
	assert.ErrorIs(t, walk(digest, start), planmodifier.ErrFileChanged, "what visit leaves unread counts too")
}

// BenchmarkDirectory times the digest in turns with a loop that only reads and hashes the same
// files, whose names it already has, through one buffer.
func BenchmarkDirectory(b *testing.B) {
	for _, tt := range []struct{ count, size int }{{10_000, 100}, {10_000, 10_000}, {4, 100}, {4, 64 << 20}} {
		b.Run(fmt.Sprint(tt.count, "x", tt.size), func(b *testing.B) {
			tree, content := files{}, strings.Repeat("x", tt.size)
			for i := range tt.count {
				tree[fmt.Sprintf("part-%d/chapter-%d/page-%d.html", i/1000, i/20, i)] = content
			}
			root, buffer := tree.write(b), make([]byte, 32<<10)
			var plain time.Duration
			b.ReportAllocs()
			for b.Loop() {
				directoryDigest(b, root, ".git", "*.log", "/build/**/*.map")
				b.StopTimer()
				start := time.Now()
				for name := range tree {
					file, err := os.Open(root + "/" + name)
					if err != nil {
						b.Fatal(err)
					}
					sum := sha256.New()
					_, err = io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer)
					if sum.Sum(nil); errors.Join(err, file.Close()) != nil {
						b.Fatal(err)
					}
				}
				plain += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(plain), "times-plain")
		})
	}
}

func TestLinkOutOfTheDirectory(t *testing.T) {
	for name, link := range map[string]files{
		"logo.png": {"site/logo.png": "-> ../keys/key"},
		"d/folder": {"site/d/folder": "-> ../../keys"},
		"chain":    {"site/chain": "-> hop.log", "site/hop.log": "-> ../keys/key"},
		"through":  {"site/through": "-> hop.log/key", "site/hop.log": "-> ../keys"},
		"prefix":   {"site/prefix": "-> ../site2/key", "site2/key": "secret"},
	} {
		link["keys/key"] = "secret"
		root, exclude := filepath.Join(link.write(t), "site"), []string{"*.log"}
		_, diags := planDirectory(t, root, exclude...)
		assert.Contains(t, onlyError(t, diags), fmt.Sprintf("at %q: it is a link that leads out", name))

		var sent []byte
		walk := func(digest types.String) error {
			return planmodifier.WalkDirectory(t.Context(), root, digest, exclude, func(_ string, file fs.File) (err error) {
				sent, err = io.ReadAll(file)
				return err
			})
		}
		err := walk(directoryDigest(t, root, "*.log", name))
		assert.ErrorIs(t, err, planmodifier.ErrFileChanged, "the link is newer than the plan")
		assert.ErrorContains(t, err, name)
		assert.Empty(t, sent, name)

		allowed := planmodifier.Directory(path.MatchRoot("source")).Excluding(exclude...).FollowingOutsideLinks()
		digest, diags := planDigest(t, planmodifier.UpdateTriggeredBy(allowed), attributes{"source": optional},
			change{config: object{"source": root}})
		require.Empty(t, diags)
		require.NoError(t, walk(digest))
		assert.Equal(t, "secret", string(sent), name)
	}
}

func TestTerraformsOwnFilesAreLeftOut(t *testing.T) {
	const state = "{\n  \"version\": 4,\n  \"terraform_version\": \"1.3.9\",\n  \"serial\": 1,"
	root := files{
		"live/main.tf": "", "live/.terraform.lock.hcl": "", "live/tfstate.md": "", "live/data.txt": "",
		"live/package.json": `{"version": 4, "terraform_version": "1.3.9"}`, "sample/terraform.tfstate": state,

		"live/terraform.tfstate": "", "live/terraform.tfstate.backup": "", "live/terraform.tfstate.17.backup": "",
		"live/.terraform.tfstate.lock.info": "", "live/terraform.tfstate.d/dev/x": "", "live/.terraform/x": "",
		"live/errored.tfstate": "", "live/states/dev.json": state, "live/dev.tfplan": "",
		"prod.json": "", "prod.json.backup": "", ".prod.json.lock.info": "", "data/x": "", "run.log": "",
	}.write(t)
	t.Setenv("TF_DATA_DIR", filepath.Join(root, "data"))
	t.Setenv("TF_LOG_PATH", filepath.Join(root, "run.log"))
	assert.Equal(t, []string{
		"live/.terraform.lock.hcl", "live/data.txt", "live/main.tf", "live/package.json", "live/tfstate.md",
		"sample/terraform.tfstate",
	}, walked(t, root))
}
