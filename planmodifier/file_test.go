package planmodifier_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

func planFile(t testing.TB, config object) (types.String, diag.Diagnostics) {
	t.Helper()
	return planDigest(t, planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source"))),
		attributes{"source": optional, "after": planmodifier.TriggersAttribute()}, change{config: config})
}

func TestFileThatMayYetBeWritten(t *testing.T) {
	name := writeFile(t, "hello")
	for _, tt := range []struct {
		config object
		want   types.String
	}{
		{object{"source": name + "-missing"}, types.StringUnknown()},
		{object{"source": unknown}, types.StringUnknown()},
		{object{"source": name, "after": []string{unknown}}, types.StringUnknown()},
		{object{"source": name, "after": []string{"known"}}, str(goldenFile)},
		{object{}, types.StringNull()},
	} {
		got, diags := planFile(t, tt.config)
		assert.Empty(t, diags)
		assert.Equal(t, tt.want, got, tt.config)
	}
}

func TestFileThatCannotBeRead(t *testing.T) {
	locked := writeFile(t, "hello")
	require.NoError(t, os.Chmod(locked, 0))
	causes := map[string]string{"": "the name is empty", filepath.Dir(locked): "it is a directory", os.DevNull: "not a regular file"}
	if _, err := os.ReadFile(locked); err != nil { // root can read anything
		causes[locked] = "permission denied"
	}
	for name, cause := range causes {
		_, diags := planFile(t, object{"source": name})
		assert.Contains(t, onlyError(t, diags), cause)
		assert.NotContains(t, onlyError(t, diags), filepath.Dir(locked))
		assert.Equal(t, path.Root("source"), diags[0].(diag.DiagnosticWithPath).Path())
	}
}

func TestOpenFileReadsWhatWasPlanned(t *testing.T) {
	for _, content := range []string{"", "hello", strings.Repeat("long", 10_000)} {
		name := writeFile(t, content)
		digest, _ := planFile(t, object{"source": name})
		file, err := planmodifier.OpenFile(name, digest)
		require.NoError(t, err)
		assert.NoError(t, iotest.TestReader(file, []byte(content)))
		assert.NoError(t, file.Close())
	}
}

func TestOpenFileWithholdsTheEndOfAnythingElse(t *testing.T) {
	for _, content := range []string{"", "hell", "hellO", "hello!"} {
		for when, name := range map[string]string{"before opening": writeFile(t, content), "after": writeFile(t, "hello")} {
			file, err := planmodifier.OpenFile(name, str(goldenFile))
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
			_, err = io.ReadAll(file)
			assert.ErrorIs(t, err, planmodifier.ErrFileChanged, "%q %s", content, when)
			assert.NoError(t, file.Close())
		}
	}
	file, err := planmodifier.OpenFile(writeFile(t, "hellO"), str(goldenFile))
	require.NoError(t, err)
	defer file.Close()
	_, err = io.ReadFull(file, make([]byte, len("hellO")))
	assert.ErrorIs(t, err, planmodifier.ErrFileChanged, "a reader that stops short of EOF")
}

func TestOpenFileRefuses(t *testing.T) {
	name := writeFile(t, "hello")
	_, err := planmodifier.OpenFile(name, types.StringUnknown())
	assert.ErrorContains(t, err, "FillDigests")
	_, err = planmodifier.OpenFile(name, str(goldenFiles))
	assert.ErrorContains(t, err, "one File source")
	_, err = planmodifier.OpenFile(name+"-missing", str(goldenFile))
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.NotContains(t, err.Error(), "private-name")
}

func BenchmarkFile(b *testing.B) {
	const size = 256 << 20
	name := writeFile(b, "")
	require.NoError(b, os.Truncate(name, size))
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		planFile(b, object{"source": name})
	}
}
