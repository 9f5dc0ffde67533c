package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedFilesAreCurrent(t *testing.T) {
	want, err := generate()
	require.NoError(t, err)
	committed, err := filepath.Glob("../../semequal/*_gen.go")
	require.NoError(t, err)
	require.Len(t, committed, len(want))

	for _, name := range committed {
		got, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, string(want[filepath.Base(name)]), string(got), "%s is stale: run go generate ./semequal", name)
	}
}
