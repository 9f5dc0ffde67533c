package tristate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type readCase struct {
	wrote, got, want tristate.Bool
	reason           string
}

func TestOmitsFalse(t *testing.T) {
	for _, c := range []readCase{
		{off, unset, off, "false is left out: https://github.com/bpg/terraform-provider-proxmox/issues/3053"},
		{off, on, on, "its near miss: the flag is on"},
		{off, off, off, "false is spelled out after all"},
		{unset, unset, unset, "unset is left out too"},
		{unset, off, unset, "a client with plain bools decodes the gap as false"},
		{unset, on, on, "someone turned it on"},
		{on, on, on, "true is answered"},
		{on, unset, off, "someone turned it off"},
		{on, off, off, "likewise, with plain bools"},
	} {
		assert.Equal(t, c.want, tristate.OmitsFalse(c.wrote, c.got.Pointer()), c.reason)
	}
}

func TestEchoesDefault(t *testing.T) {
	not := map[tristate.Bool]tristate.Bool{on: off, off: on, unset: unset}
	for _, c := range []readCase{
		{unset, off, unset, "the default is echoed: https://github.com/nobl9/terraform-provider-nobl9/pull/617"},
		{unset, on, on, "its near miss: the flag is on, which is drift"},
		{unset, unset, unset, "there is no echo"},
		{off, off, off, "the user spelled out the default"},
		{off, on, on, "drift away from the default"},
		{off, unset, unset, "this API would have answered false"},
		{on, on, on, "the other value is answered"},
		{on, off, off, "drift to the default"},
		{on, unset, unset, "the value is gone"},
	} {
		assert.Equal(t, c.want, tristate.EchoesDefault(c.wrote, c.got.Pointer(), false), c.reason)
		assert.Equal(t, not[c.want], tristate.EchoesDefault(not[c.wrote], not[c.got].Pointer(), true), "mirrored: %s",
			c.reason)
	}
}
