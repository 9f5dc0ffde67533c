package harness

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachTableIsInExactlyOneShare(t *testing.T) {
	sizes := map[string]int{}
	for i := range 30 {
		var shares []string
		for _, share := range []string{"1/3", "2/3", "3/3"} {
			chosen, err := inShare(fmt.Sprint("TestTable", i), share)
			require.NoError(t, err)
			if chosen {
				shares = append(shares, share)
			}
		}
		require.Len(t, shares, 1)
		sizes[shares[0]]++
	}
	assert.Len(t, sizes, 3)
}

// Any of these would otherwise skip every table, and pass.
func TestShareThatDoesNotExistIsRefused(t *testing.T) {
	for _, share := range []string{"0/3", "4/3", "1/0", "all", "2"} {
		_, err := inShare("TestTable", share)
		assert.ErrorContains(t, err, "must be a share such as 2/3", share)
	}
}

func TestRunsShareNoSeed(t *testing.T) {
	for run, first := range map[string]uint64{"": 1, "1": 1, "2": 3, "3": 5} {
		t.Setenv(seedVariable, run)
		assert.Equal(t, first, FirstSeed(2), run)
	}
}
