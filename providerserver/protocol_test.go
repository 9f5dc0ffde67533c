package providerserver

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:generate go test -run=TestProtocol5IsProtocol6 -update .

var update = flag.Bool("update", false, "rewrite the files for protocol 5")

// The two protocols have the same messages in distinct types, so one adapter is made from the other.
func TestProtocol5IsProtocol6(t *testing.T) {
	for _, name := range []string{"protocol", "beneath"} {
		checkGenerated(t, name+"6.go", name+"5_gen.go")
	}
}

func checkGenerated(t *testing.T, from, to string) {
	source, err := os.ReadFile(from)
	require.NoError(t, err)
	text := regexp.MustCompile(`(?m)^.*StateStoreServer.*\n`).ReplaceAllString(string(source), "")
	text = strings.NewReplacer(
		"ValidateResourceConfig", "ValidateResourceTypeConfig",
		"ValidateDataResourceConfig", "ValidateDataSourceConfig",
		"ValidateProviderConfig", "PrepareProviderConfig",
		"52235406", "52235406", // The module's path stays.
		"6", "5",
	).Replace(text)
	want := "// Code generated from " + from + " by go generate. DO NOT EDIT.\n\n" + text
	if *update {
		require.NoError(t, os.WriteFile(to, []byte(want), 0o644))
	}
	got, err := os.ReadFile(to)
	require.NoError(t, err)
	assert.Equal(t, want, strings.ReplaceAll(string(got), "\r\n", "\n"), "run go generate ./providerserver")
}
