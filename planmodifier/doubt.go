package planmodifier

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// While the local file is edited, nothing shows whether the API's MD5 is that of the stored
// SHA-256. The digest stays, since others follow it, and Read notes the MD5 in private state.
// If the file is put back, a plan can then tell an overwrite without another refresh.

// A doubt has a stored digest, and a digest of the MD5 that the API last reported for it.
type doubt struct {
	Stored string `json:"stored"`
	Remote string `json:"remote"`
}

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
}

// doubtKey returns the key in private state for the digest. In a collection it goes by the
// file's name, and so stays with its element wherever that moves.
func (d digest) doubtKey(ctx context.Context) string {
	names, _ := d.strings(ctx, d.sources[0].expressions)
	if !slices.ContainsFunc(d.at.lineage(), func(c cursor) bool { return c.node.Element != nil }) {
		names = nil
	}
	return fmt.Sprintf("planmodifier.remote.v1.%.8x", sha256.Sum256(fmt.Append(nil, d.at.node, names)))
}

// recallDoubt returns the digest of the API's MD5, if Read has noted one for the stored digest.
func (d digest) recallDoubt(ctx context.Context, private privateState) string {
	if !d.triggers || d.at.prior.IsNull() || !d.isOfOneFile() {
		return ""
	}
	var found doubt
	encoded, _ := private.GetKey(ctx, d.asStored().doubtKey(ctx))
	if json.Unmarshal(encoded, &found) != nil || found.Stored != d.stored().ValueString() {
		return ""
	}
	return found.Remote
}

// noteDoubt records remote for the stored digest. If it is empty, there is no doubt.
func (d digest) noteDoubt(ctx context.Context, resp *resource.ReadResponse, remote string) {
	if resp.Private == nil {
		return
	}
	var encoded []byte
	if remote != "" {
		encoded, _ = json.Marshal(doubt{d.stored().ValueString(), remote}) // Strings always encode.
	}
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, d.doubtKey(ctx), encoded)...)
}
