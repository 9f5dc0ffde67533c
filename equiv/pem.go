package equiv

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A PEMOption refines [PEM].
type PEMOption func(*pemConfig) error

type pemConfig struct{ stripped bool }

// PEM returns the rule for certificates, keys and other PEM blocks. It ignores line
// ends and how the lines are wrapped. Each block's type, headers and bytes count, as
// do the order of blocks and the words around them. PGP armor with a checksum does
// not parse.
//
// Text that OpenSSL 3.0, OpenSSH 9.2 or Go refuses equals only itself, so the edit
// that repairs it plans. The API may still answer such text with a clean copy, or
// the reverse. That is text in which:
//
//   - A BEGIN or END marker is indented or shares its line with other text or a
//     byte-order mark, or lines end with a bare CR.
//   - The base64 lacks its padding, uses the URL-safe alphabet, or has a blank line
//     in it or after it.
//   - Headers are indented or have no blank line after them, or the lines after that
//     blank line are not 64 wide.
//   - An OpenSSH private key has CRLF, no final newline, or anything before BEGIN.
func PEM(options ...PEMOption) Rule {
	config, err := configure(options)
	if err != nil {
		return badRule("PEM", err)
	}
	rule := Rule{name: "PEM", key: explained("PEM", pemKey)}
	if config.stripped {
		rule.oneWay = stripsPEM
	}
	return rule.doubting(func(s string) bool { return !pemLoads(s) })
}

// OrStripped also accepts, one way, that the API drops the words around the
// blocks, or drops or adds the BEGIN and END lines of a single block.
func OrStripped() PEMOption { return setting(func(c *pemConfig) { c.stripped = true }) }

const (
	pemDashes = "-----"
	pemBegin  = pemDashes + "BEGIN "
	pemEnd    = pemDashes + "END "
)

type pemBlock struct{ label, headers, data string }

// A pemFile has one more text than blocks: those before, between and after them.
type pemFile struct {
	blocks []pemBlock
	texts  []string
}

// parsePEM does not use encoding/pem, which skips a damaged block in silence and
// needs each marker at the start of a line.
func parsePEM(s string) (file pemFile, err error) {
	for s = trim(s); ; {
		text, rest, found := strings.Cut(s, pemBegin)
		file.texts = append(file.texts, strings.Join(strings.Fields(text), " "))
		if strings.Contains(text, pemEnd) {
			return file, fmt.Errorf("block %d has no BEGIN line", len(file.blocks)+1)
		}
		if !found {
			break
		}
		var block pemBlock
		if block, s, err = cutPEMBlock(rest); err != nil {
			return file, fmt.Errorf("block %d: %w", len(file.blocks)+1, err)
		}
		file.blocks = append(file.blocks, block)
	}
	if len(file.blocks) == 0 {
		return file, errors.New("there is no BEGIN line")
	}
	return file, nil
}

func cutPEMBlock(s string) (block pemBlock, rest string, err error) {
	block.label, s, _ = strings.Cut(s, pemDashes)
	body, rest, closed := strings.Cut(s, pemEnd+block.label+pemDashes)
	if !closed {
		return block, "", errors.New("it has no matching END line")
	}
	var headers strings.Builder
	for {
		line, after, _ := strings.Cut(strings.TrimSpace(body), "\n")
		if !strings.Contains(line, ":") {
			break
		}
		headers.WriteString(strings.TrimSpace(line) + "\n")
		body = after
	}
	block.headers = headers.String()
	block.data, err = decodeBase64(body)
	return block, rest, err
}

func pemKey(s string) (string, error) {
	file, err := parsePEM(s)
	if err != nil {
		return "", err
	}
	var key strings.Builder
	key.Grow(len(s))
	for i, block := range file.blocks {
		fmt.Fprintf(&key, "%s%s%s%s\n%s%s\n%s%s%s\n", file.texts[i], pemBegin, block.label, pemDashes,
			block.headers, base64.StdEncoding.EncodeToString([]byte(block.data)), pemEnd, block.label, pemDashes)
	}
	key.WriteString(file.texts[len(file.blocks)])
	return key.String(), nil
}

func stripsPEM(wrote, got string) bool {
	w, errWrote := parsePEM(wrote)
	g, errGot := parsePEM(got)
	switch {
	case errWrote == nil && errGot == nil:
		return slices.Equal(w.blocks, g.blocks) && strings.Join(g.texts, "") == ""
	case errWrote == nil:
		return w.hasOnly(got)
	}
	return errGot == nil && g.hasOnly(wrote)
}

// hasOnly reports whether the file is one block, with that body.
func (f pemFile) hasOnly(body string) bool {
	data, err := decodeBase64(body)
	return err == nil && len(f.blocks) == 1 && f.blocks[0].headers == "" && f.blocks[0].data == data
}
