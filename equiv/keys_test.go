package equiv_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite testdata/keys.golden")

// Hashes of keys are in users' state, so a changed key plans an update for each of
// them. Lines may be added to the golden file; a line may change only to
// correct a wrong key, which CHANGELOG.md must then list.
func TestKeysAreStable(t *testing.T) {
	var keys strings.Builder
	for _, s := range suites {
		fmt.Fprintf(&keys, "# %s\n", s.name)
		for _, text := range s.texts() {
			if key, err := s.rule.Key(text); err == nil {
				fmt.Fprintf(&keys, "%#q => %#q\n", text, key)
			}
		}
	}
	const golden = "testdata/keys.golden"
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(keys.String()), 0o644))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), keys.String())
}
