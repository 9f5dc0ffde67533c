package equiv

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/crypto/ssh"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv/internal/source"
)

// SSHKey returns the rule for public keys as authorized_keys holds them, one on a
// line. It ignores white space and each key's comment. Options such as from="..."
// count, as does the order of keys. Where the API keeps comments, use
// AcceptOnly(SSHKey()), so that a new comment plans.
//
// Text that OpenSSH refuses, as for a byte-order mark, equals only itself.
//
// A line that is no key does not parse.
func SSHKey() Rule {
	return Rule{name: "SSHKey", key: explained("an SSH public key", sshKeys)}.doubting(openSSHRefuses)
}

// openSSHRefuses reports whether s has what only the library reads: other white space
// than ASCII's outside a comment, or base64 with stray bits at its end.
func openSSHRefuses(s string) bool {
	for line := range strings.Lines(s) {
		if line = strings.TrimRight(line, " \t\r\n"); line == "" {
			continue
		}
		key, err := sshKey(strings.TrimSpace(line))
		head, comment, found := strings.Cut(line, key[strings.LastIndexByte(key, ' ')+1:])
		oddHead := strings.ContainsFunc(head, func(r rune) bool { return unicode.IsSpace(r) && r != ' ' && r != '\t' })
		touches := comment != "" && comment[0] != ' ' && comment[0] != '\t'
		if err != nil || !found || oddHead || touches {
			return true
		}
	}
	return hasBOM(s)
}

// sshKeys goes line by line, as the library skips the lines that it cannot read.
func sshKeys(s string) (string, error) {
	var keys strings.Builder
	number := 0
	for line := range strings.Lines(source.TrimBOM(s)) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		key, err := sshKey(line)
		if err != nil {
			return "", fmt.Errorf("line %d: %w", number, err)
		}
		keys.WriteString(key + "\n")
	}
	if keys.Len() == 0 {
		return "", errors.New("there is no key")
	}
	return keys.String(), nil
}

// sshBlob matches the start of any key in base64.
var sshBlob = regexp.MustCompile(`AAAA[A-Za-z0-9+/]{40}`)

func sshKey(line string) (string, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	// The library stops at a carriage return, and takes a second key for a comment.
	if err != nil || strings.Contains(line, "\r") || sshBlob.MatchString(comment) {
		return "", errors.New("expected a type, one key in base64 and an optional comment")
	}
	// It also skips the word before the key unread, even if that is an option.
	head := strings.Join(options, ",")
	if words := strings.Fields(strings.TrimPrefix(line, head)); len(words) == 0 || words[0] != key.Type() {
		return "", errors.New("the type is not that of the key")
	}
	return strings.TrimSpace(head + " " + key.Type() + " " + base64.StdEncoding.EncodeToString(key.Marshal())), nil
}
