package footprint

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	library   = "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions"
	framework = "github.com/hashicorp/terraform-plugin-framework"
	root      = "../../.."
)

// goCommand returns what the go command prints in dir.
func goCommand(t testing.TB, dir string, args ...string) string {
	command := exec.CommandContext(t.Context(), "go", args...)
	var failure strings.Builder
	command.Dir, command.Stderr = dir, &failure
	out, err := command.Output()
	require.NoError(t, err, failure.String())
	return string(out)
}

func TestTheLibraryNeedsNoLaterGoThanTheFramework(t *testing.T) {
	goLine := func(module string) string { return goCommand(t, root, "list", "-m", "-f={{.GoVersion}}", module) }
	assert.Equal(t, goLine(framework), goLine(library))
}

func TestTheLibraryLinksOnlyTheModulesThatTheManualNames(t *testing.T) {
	modules := func(packages string) []string {
		paths := strings.Fields(goCommand(t, root, "list", "-deps", "-f={{with .Module}}{{.Path}}{{end}}", packages))
		return slices.Compact(slices.Sorted(slices.Values(paths)))
	}
	stock := modules(framework + "/providerserver")
	added := slices.DeleteFunc(modules("./..."), func(module string) bool { return slices.Contains(stock, module) })
	assert.Equal(t, []string{"github.com/go-json-experiment/json", library, "go.yaml.in/yaml/v4", "golang.org/x/crypto"}, added)
}

func TestFastSetsAreLinkedOnlyWhereTheyAreDeclared(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "provider")
	goCommand(t, ".", "build", "-ldflags=-w", "-o", binary, "./testdata/rule")
	symbols := goCommand(t, ".", "tool", "nm", binary)
	assert.True(t, strings.Contains(symbols, "/internal/linear.NewHost"), "the symbols are those of a provider on our server")
	assert.False(t, strings.Contains(symbols, "/internal/linear.newLayout"))
}

// BenchmarkSize reports the size of each provider, built as a release is.
func BenchmarkSize(b *testing.B) {
	for _, name := range []string{"stock", "server", "rule"} {
		b.Run(name, func(b *testing.B) {
			binary := filepath.Join(b.TempDir(), "provider")
			for b.Loop() {
				goCommand(b, ".", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./testdata/"+name)
			}
			built, err := os.Stat(binary)
			require.NoError(b, err)
			b.ReportMetric(float64(built.Size())/1e6, "MB")
		})
	}
}
