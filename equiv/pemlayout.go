package equiv

import (
	"regexp"
	"strings"
)

// pemLoads reports whether the programs that usually read a file would load it.
// parsePEM forgives more than they do. Go's encoding/pem skips a block that a
// byte-order mark stands before.
func pemLoads(s string) bool {
	file, err := parsePEM(s)
	if err != nil {
		return false
	}
	if file.blocks[0].label == openSSHLabel {
		return openSSHLoads(s)
	}
	for _, block := range file.blocks {
		_, rest, begins := cutMarkerLine(s, pemBegin+block.label+pemDashes)
		body, rest, ends := cutMarkerLine(rest, pemEnd+block.label+pemDashes)
		if !begins || !ends || block.label == openSSHLabel || !openSSLLoads(block, body) {
			return false
		}
		s = rest
	}
	return true
}

const (
	openSSHLabel = "OPENSSH PRIVATE KEY"
	// pemWidth is the length of a full line of base64.
	pemWidth = 64
)

// cutMarkerLine cuts s around marker's line, and reports whether marker starts
// that line and is alone on it.
func cutMarkerLine(s, marker string) (before, after string, alone bool) {
	before, after, found := strings.Cut(s, marker)
	tail, after, _ := strings.Cut(after, "\n")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	return before, after, found && startsLine && trimPEMLine(tail) == ""
}

func trimPEMLine(line string) string { return strings.TrimRight(line, " \t\r\n") }

// OpenSSH wants BEGIN at the first byte, and a bare line feed after both markers.
func openSSHLoads(s string) bool {
	rest, begins := strings.CutPrefix(s, pemBegin+openSSHLabel+pemDashes+"\n")
	body, _, ends := strings.Cut(rest, "\n"+pemEnd+openSSHLabel+pemDashes+"\n")
	return begins && ends && isPaddedBase64(body)
}

// OpenSSL takes a blank line for the end of the headers. It refuses a second one,
// and after the first it wants full lines with no indentation.
func openSSLLoads(block pemBlock, body string) bool {
	var lines []string
	for line := range strings.Lines(body) {
		lines = append(lines, trimPEMLine(line))
	}
	headers := strings.Count(block.headers, "\n")
	if headers > len(lines) {
		return false
	}
	for _, line := range lines[:headers] {
		if line == "" || line != strings.TrimSpace(line) {
			return false
		}
	}
	lines = lines[headers:]
	afterBlank := len(lines) > 1 && lines[0] == ""
	if afterBlank {
		lines = lines[1:]
	} else if headers > 0 {
		return false
	}
	// PGP's armor always has the blank line, and OpenSSL is not its reader.
	fullLines := afterBlank && !strings.HasPrefix(block.label, "PGP ")
	for i, line := range lines {
		tooShort := len(line) < pemWidth && i < len(lines)-1
		ragged := tooShort || len(line) > pemWidth || strings.ContainsAny(line, " \t")
		if line == "" || strings.Contains(line, "\r") || (fullLines && ragged) {
			return false
		}
	}
	return isPaddedBase64(strings.Join(lines, ""))
}

var standardBase64 = regexp.MustCompile(`^[A-Za-z0-9+/= \t\r\n]*$`)

func isPaddedBase64(s string) bool {
	return standardBase64.MatchString(s) && len(strings.Join(strings.Fields(s), ""))%4 == 0
}
