package planmodifier

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// An object may get its bytes from a string in place of a file. The plan shows an edit to
// that, so the digest stays null while the API holds the string. After an overwrite, Read
// stores a digest of what the API holds, and the plan's way back to null is the upload.

// contentAttributes returns the strings that may stand in for the digest's one file.
func (d digest) contentAttributes() []path.Expression {
	source := d.sources[0]
	if source.hasContent {
		return source.content
	}
	var found []path.Expression
	for _, name := range []string{"content", "content_base64"} {
		expression := path.MatchRelative().AtParent().AtName(name)
		if n, _, err := d.at.node.Resolve(expression); err == nil && n.Optional && isStoredString(n) {
			found = append(found, expression)
		}
	}
	return found
}

func isStoredString(n *node) bool { return n.Raw.Is(tftypes.String) && !n.Touches(isWriteOnly) }

// inlineContent returns the sums of the bytes that the object may have been given in place
// of a file: of each such string, and of what it stands for in base64.
func (d digest) inlineContent(ctx context.Context, withMD5 bool) (candidates []sums) {
	texts, _ := d.strings(ctx, d.contentAttributes())
	for _, text := range texts {
		candidates = append(candidates, sumsOf([]byte(text), withMD5))
		if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
			candidates = append(candidates, sumsOf(decoded, withMD5))
		}
	}
	return candidates
}

// inlineOverwritten reports whether the stored digest is of other bytes than the object's string.
func (d digest) inlineOverwritten(ctx context.Context) bool {
	stored := d.stored().ValueString()
	candidates := d.inlineContent(ctx, isMD5(stored))
	isStored := func(content sums) bool { return content.reading().matches(stored) }
	return len(candidates) > 0 && !slices.ContainsFunc(candidates, isStored)
}

func sumsOf(content []byte, withMD5 bool) sums {
	sum := sha256.Sum256(content)
	s := sums{sha256: hex.EncodeToString(sum[:])}
	if withMD5 {
		// Where Go refuses MD5, Write fails and md5.Sum would panic.
		hash := md5.New()
		if _, err := hash.Write(content); err == nil {
			s.md5 = hex.EncodeToString(hash.Sum(nil))
		}
	}
	return s
}
