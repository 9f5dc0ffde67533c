package equiv_test

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestSSHKey(t *testing.T) { run(t, sshSuites) }

var sshSuites = declare(
	suite{
		name: "SSHKey", rule: equiv.SSHKey(),
		equal: [][]string{
			{sshKey(1) + " jo@example.com\r\n", " " + sshKey(1), sshKey(2), "no-pty " + sshKey(1), sshKey(1) + "\n" + sshKey(2), "junk\n" + sshKey(1)},
			{`from="a b",no-pty  ` + sshKey(1), `from="a b",no-pty ` + sshKey(1) + " c", `from="a c",no-pty ` + sshKey(1)},
			{sshKey(1) + "\n\n" + sshKey(2), sshKey(1) + " a\r\n" + sshKey(2), sshKey(1) + "\n" + sshKey(3)},
		},
		invalid: map[string]string{
			"": "no key", sshKey(1) + "\njunk": "line 2", sshKey(1) + " " + sshKey(2): "one key", sshKey(1) + "\r" + sshKey(2): "one key",
			strings.Replace(sshKey(1), "ssh-ed25519", "no-pty", 1): "type", strings.Replace(sshKey(1), "ssh-ed25519", `no-pty from="a"`, 1): "type",
			sshKey(1) + "\t" + strings.ReplaceAll(sshKey(2), " ", "\t"): "one key",
		},
	},
)

func sshKey(fill byte) string {
	blob := append([]byte("\x00\x00\x00\x0bssh-ed25519\x00\x00\x00\x20"), bytes.Repeat([]byte{fill}, 32)...)
	return "ssh-ed25519 " + base64.StdEncoding.EncodeToString(blob)
}
