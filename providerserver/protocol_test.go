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

var update = flag.Bool("update", false, "rewrite protocol5_gen.go")

// The two protocols have the same messages in distinct types, so one adapter is made from the other.
func TestProtocol5IsProtocol6(t *testing.T) {
	source, err := os.ReadFile("protocol6.go")
	require.NoError(t, err)
	text := regexp.MustCompile(`(?m)^.*StateStoreServer.*\n`).ReplaceAllString(string(source), "")
	text = strings.NewReplacer(
		"ValidateResourceConfig", "ValidateResourceTypeConfig",
		"ValidateDataResourceConfig", "ValidateDataSourceConfig",
		"ValidateProviderConfig", "PrepareProviderConfig",
		"52235406", "52235406", // The module's path stays.
		"6", "5",
	).Replace(text)
	want := "// Code generated from protocol6.go by go generate. DO NOT EDIT.\n\n" + text
	if *update {
		require.NoError(t, os.WriteFile("protocol5_gen.go", []byte(want), 0o644))
	}
	got, err := os.ReadFile("protocol5_gen.go")
	require.NoError(t, err)
	assert.Equal(t, want, strings.ReplaceAll(string(got), "\r\n", "\n"), "run go generate ./providerserver")
}
