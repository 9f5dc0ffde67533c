package tristate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

var onOff = tristate.Words{
	True:     "On",
	False:    "Off",
	Unset:    "default",
	Synonyms: map[string]tristate.Bool{"Enabled": on, "ON": on},
}

func TestParse(t *testing.T) {
	for word, want := range map[string]tristate.Bool{
		"On": on, "on": on, "ENABLED": on, "\t OFF \r\n": off, "Default": unset, "": unset,
	} {
		got, err := onOff.Parse(word)
		require.NoError(t, err)
		assert.Equal(t, want, got, word)
	}
}

func TestParseNamesAnUnknownWord(t *testing.T) {
	for word, want := range map[string]string{
		"of": `"of"`, "o n": `"o n"`, "true": `"true"`, "%s": `"%s"`, "\ufeffon": `"\ufeffon"`,
		strings.Repeat("x", 1000): `"` + strings.Repeat("x", 80) + `"`,
	} {
		_, err := onOff.Parse(word)
		assert.EqualError(t, err, "unknown word "+want+`, expected one of ["" "default" "enabled" "off" "on"]`)
	}
}

func TestFormatSendsWordsAsWritten(t *testing.T) {
	for b, want := range map[tristate.Bool]string{on: "On", off: "Off", unset: "default"} {
		got, err := onOff.Format(b)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := onOff.Format(unknown)
	assert.ErrorIs(t, err, tristate.ErrUnknown)
}

func TestTheEmptyStringMayMeanFalse(t *testing.T) {
	got, err := tristate.Words{True: "yes", Unset: "auto"}.Parse("")
	require.NoError(t, err)
	assert.Equal(t, off, got)
}

func TestAnAmbiguousTableIsRefused(t *testing.T) {
	for _, w := range []tristate.Words{
		{},
		{True: "on"},
		{True: "on", False: "ON"},
		{True: "on", False: "off", Synonyms: map[string]tristate.Bool{"Off": on}},
		{True: "on", False: "off", Synonyms: map[string]tristate.Bool{"maybe": unknown}},
	} {
		_, err := w.Parse("on")
		require.ErrorContains(t, err, "tristate.Words")
		_, err = w.Format(on)
		require.ErrorContains(t, err, "tristate.Words")
	}
}
