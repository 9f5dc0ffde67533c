package equiv

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// SSHKey returns the rule for public keys as authorized_keys holds them, one on a
// line. It ignores white space and each key's comment. Options such as from="..."
// count, as does the order of keys. Where the API keeps comments, use
// AcceptOnly(SSHKey()), so that a new comment plans.
func SSHKey() Rule { return Rule{name: "SSHKey", key: explained("an SSH public key", sshKeys)} }

// sshKeys goes line by line, as the library skips the lines that it cannot read.
func sshKeys(s string) (string, error) {
	var keys strings.Builder
	number := 0
	for line := range strings.Lines(source.TrimBOM(s)) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
		// The library stops at a carriage return, and takes a second key for a comment.
		if err != nil || strings.Contains(line, "\r") || strings.Contains(comment, " AAAA") {
			return "", fmt.Errorf("line %d: expected a type, one key in base64 and an optional comment", number)
		}
		// It also skips the first word unread, even if that is an option.
		if len(options) == 0 && strings.Fields(line)[0] != key.Type() {
			return "", fmt.Errorf("line %d: the type is not that of the key", number)
		}
		head := strings.TrimSpace(strings.Join(options, ",") + " " + key.Type())
		keys.WriteString(head + " " + base64.StdEncoding.EncodeToString(key.Marshal()) + "\n")
	}
	if keys.Len() == 0 {
		return "", errors.New("there is no key")
	}
	return keys.String(), nil
}
