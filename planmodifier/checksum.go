package planmodifier

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// RefreshChecksum makes the digest of an uploaded file say what the API holds now, and not
// what was last sent. A remote overwrite then plans an upload. After an import, or when the
// digest is new to the schema, it plans none if the API already holds the file.
//
// Call it in Read, once resp.State is set and before [RefreshDigests]. The attribute at
// digest must have [UpdateTriggeredBy] with one [File] and no other source. In Update, upload
// only if the planned digest differs from the stored one.
//
// checksum is the API's SHA-256 or MD5 of the bytes that were uploaded, in hexadecimal or
// base64. It may be in quotes, as an ETag is, or follow a label such as "sha256:". If it is
// empty, the digest stays as it is. Anything else, such as the ETag of an upload in parts,
// does the same with a warning.
//
// An object without a file is compared with its string "content" or "content_base64", or with
// those that [Source.OrContent] names. While state holds none of these and no digest, the
// checksum counts only after an import. The framework's own server does not tell of one, so
// there it counts if req.State has no top-level attribute set that is Optional and not
// Computed.
//
// So leave such attributes to Read: if ImportState sets one, the import uploads once. If
// users may set none of them and no file either, the digest goes from null to the checksum at
// the first refresh. That plans nothing for this resource, but updates its followers once.
//
// To move from a checksum attribute of your own, add the digest and this call. The old
// attribute can stay or go, and no state upgrader is needed. The plan is empty, unless it is
// made with -refresh=false.
//
// Prefer SHA-256. With an MD5, Read also reads the local file, to learn which SHA-256 that
// stands for. Where it cannot, after an import or while the file is absent, state holds the
// MD5 itself until the next upload. So a file that was absent and comes back unchanged is not
// uploaded, but its followers are updated once. And two files made to share an MD5 count as
// the same.
func RefreshChecksum(
	ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse, digest path.Path, checksum string,
) {
	if resp.Diagnostics.HasError() || resp.State.Raw.IsNull() {
		return
	}
	root := rootCursor(ctx, tfvalue.Null(resp.State.Raw.Type()), resp.State, req.State.Raw)
	d, ok := fileDigestAt(ctx, root, digest)
	if !ok {
		resp.Diagnostics.Append(checksumNotUsed(digest, "that attribute must have UpdateTriggeredBy, "+
			"with one File of one string as its only source.\n\n"+reportIt))
		return
	}
	names, _ := d.strings(ctx, d.sources[0].expressions)
	remote, ok := parseChecksum(checksum)
	hasNoFile := len(names) == 0 && !looksImported(ctx, root)
	var inline []sums
	if hasNoFile {
		inline = d.inlineContent(ctx, remote.md5 != "")
	}
	if strings.TrimSpace(checksum) == "" || (hasNoFile && len(inline) == 0 && d.at.prior.IsNull()) {
		return
	}
	if !ok {
		resp.Diagnostics.Append(checksumNotUsed(digest, "it is no SHA-256 or MD5 in hexadecimal or base64. "+
			"The ETag of an upload in parts, for one, is neither.\n\n"+
			"An edit to the file is still uploaded, but a change to the remote object is not noticed. "+
			"If it may have been overwritten, apply with -replace."))
		return
	}
	if slices.ContainsFunc(inline, remote.describes) {
		if !d.at.prior.IsNull() && d.inlineOverwritten(ctx) {
			relay(d.at, &resp.Diagnostics, resp.State.SetAttribute(ctx, digest, d.ofNoSources()))
		}
		return
	}
	// The plan prints this digest, and what took the place of a string may be as secret as that.
	d.salted = d.salted || len(inline) > 0
	text, doubted, err := d.ofRemote(ctx, remote, names)
	if err != nil {
		resp.Diagnostics.Append(checksumNotUsed(digest, "PBKDF2 failed: "+err.Error()+".\n\n"+reportIt))
		return
	}
	d.noteDoubt(ctx, resp, doubted)
	relay(d.at, &resp.Diagnostics, resp.State.SetAttribute(ctx, digest, text))
}

// describes reports whether the API's checksum s is that of content.
func (s sums) describes(content sums) bool {
	return s.sha256 == content.sha256 || (s.md5 != "" && s.md5 == content.md5)
}

// fileDigestAt returns the digest at a path, if it is a trigger of one file.
func fileDigestAt(ctx context.Context, root cursor, at path.Path) (digest, bool) {
	if n := schematree.At(root.node, at.Steps()); n == nil || !isTrigger(n) {
		return digest{}, false
	}
	c, err := root.locate(ctx, at)
	if err != nil {
		return digest{}, false
	}
	d, problem := declaredAt(c)
	return d, problem == nil && d.isOfOneFile()
}

// isOfOneFile reports whether the digest's only source is a file that one string names.
func (d digest) isOfOneFile() bool {
	source := d.sources[0]
	if len(d.sources) > 1 || !source.file || source.directory {
		return false
	}
	target, _, _ := d.at.node.Resolve(source.expressions[0])
	_, steps := d.at.towards(source.expressions[0])
	return target.Raw.Is(tftypes.String) && !slices.ContainsFunc(steps, func(step path.ExpressionStep) bool {
		switch step.(type) {
		case path.ExpressionStepElementKeyIntAny, path.ExpressionStepElementKeyStringAny,
			path.ExpressionStepElementKeyValueAny:
			return true
		}
		return false
	})
}

// looksImported reports whether Read follows an import. The framework's own server does
// not tell, so there it goes by whether the prior state lacks all that only a user can have set.
func looksImported(ctx context.Context, root cursor) bool {
	if call := hook.CallIn(ctx); call != nil {
		return call.Importing
	}
	return !slices.ContainsFunc(root.node.Attributes, func(n *node) bool {
		return n.Kind != schematree.Block && n.Optional && !n.Computed && !tfvalue.Child(root.prior, n.Name).IsNull()
	})
}

// ofRemote returns the digest of the content that the API holds. That is the stored one
// wherever it fits, since other resources may follow it. names has the file's name, if state does.
// If nothing shows whether the stored one fits, it stays, and doubted is that of the API's MD5.
func (d digest) ofRemote(ctx context.Context, remote sums, names []string) (text, doubted string, err error) {
	stored := d.stored().ValueString()
	holds := func(content sums) bool { return d.salted == isSalted(stored) && content.reading().matches(stored) }
	if isMD5(stored) == (remote.md5 != "") && holds(remote) {
		return stored, "", nil
	}
	if remote.md5 != "" && len(names) > 0 {
		// Only the file can show which SHA-256 an MD5 stands for.
		switch local, err := hashFile(ctx, names[0], true); {
		case err != nil: // The plan reports it, or waits for the file and compares its MD5.
		case local.md5 == remote.md5:
			return d.ofRemote(ctx, sums{sha256: local.sha256}, nil)
		case isOurs(stored) && !isMD5(stored) && !holds(local):
			doubted, err = d.ofChecksum(remote)
			return stored, doubted, err
		}
	}
	text, err = d.ofChecksum(remote)
	return text, "", err
}

// ofChecksum returns a new digest of the content that has the API's checksum.
func (d digest) ofChecksum(remote sums) (string, error) {
	plain := remote.reading().plain()
	if remote.md5 != "" {
		plain = md5Prefix + remote.md5
	}
	if !d.salted {
		return plain, nil
	}
	s, err := stretch(plain)
	s.ofMD5 = remote.md5 != ""
	return formatSalted(s), err
}

// parseChecksum tells the algorithm and the encoding by the length, in which all four differ.
func parseChecksum(text string) (sums, bool) {
	text = strings.Trim(strings.TrimSpace(text), `"`)
	labelled := 0
	for label, size := range map[string]int{"md5": md5.Size, "sha256": sha256.Size, "sha-256": sha256.Size} {
		if n := len(label); strings.IndexAny(text, ":=") == n && strings.EqualFold(text[:n], label) {
			text, labelled = text[n+1:], size
			break
		}
	}
	var sum []byte
	var err error
	if len(text) == 2*md5.Size || len(text) == 2*sha256.Size {
		sum, err = hex.DecodeString(text)
	} else {
		standard := strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(text, "="))
		sum, err = base64.RawStdEncoding.Strict().DecodeString(standard)
	}
	switch {
	case err != nil, labelled != 0 && labelled != len(sum):
		return sums{}, false
	case len(sum) == md5.Size:
		return sums{md5: hex.EncodeToString(sum)}, true
	}
	return sums{sha256: hex.EncodeToString(sum)}, len(sum) == sha256.Size
}
