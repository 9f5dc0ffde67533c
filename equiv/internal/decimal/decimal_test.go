package decimal

import (
	"errors"
	"math/big"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

var number = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func FuzzCanonical(f *testing.F) {
	for _, s := range []string{"0", "-0.0", "+.50", "1200", "1e20", "1e21", "12.5E-30", "0.001", "007.", "1e", "1_0", "", "1e2000000000"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		canonical, err := Canonical(s)
		require.Equal(t, !number.MatchString(s), errors.Is(err, ErrSyntax))
		if err != nil {
			return
		}
		again, err := Parse(canonical)
		require.NoError(t, err)
		require.Equal(t, canonical, again.String())
		if got, err := ParseRat(s); err == nil && got.Sign() != 0 {
			want, _ := new(big.Rat).SetString(s)
			require.Zero(t, want.Cmp(got))
		}
	})
}
