package soak

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	digests "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// A vault has the declarations about computed values. One that is kept wrongly fails the
// apply, and a stable one that goes unknown plans a replacement without cause.

var vaultSchema = attributes{
	"id":       required(),
	"zone":     immutable(folded),
	"config":   required(asJSON),
	"secret":   optional(semequal.NotReturned()),
	"seed":     replacing(optional(semequal.CreateOnly())),
	"uid":      replacing(kept(computed.Stable())),
	"checksum": kept(computed.ChangesWith(path.MatchRoot("config"))),
	"summary":  kept(computed.ChangesWith(path.MatchRoot("checksum"), path.MatchRoot("keys"))),
	"backup": schema.SingleNestedAttribute{
		Optional: true, Computed: true, Validators: []validator.Object{computed.KeepWhenUnset()},
		Attributes: attributes{"schedule": required()},
	},
	"keys": schema.ListNestedAttribute{
		Optional: true, Validators: []validator.List{orEmpty, semequal.Unordered("name")},
		NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"id":     replacing(kept(computed.Stable())),
			"name":   required(folded),
			"note":   optional(orEmpty),
			"secret": optional(semequal.NotReturned()),
		}},
	},
	"revision": number,
	"digest":   fromAPI(digests.Digest(source("uid"), source("config").By(equiv.JSON()))),
}

func kept(declaration computed.Declaration) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, Validators: []validator.String{declaration}}
}

var secrets = plain(nil, "hunter2", "Hunter2").writeOnly()

var vaultFields = record{
	"zone":   names,
	"config": documents,
	"secret": secrets,
	// All seeds mean the same once the vault exists.
	"seed": spelled([]any{"grown", "small", "large"}).optional().quietly().echoing(map[any]any{nil: "grown"}),
	"keys": collection{
		of: record{"name": names, "note": notes, "secret": secrets}, order: unordered, key: "name", id: "id",
	},
}

// describeVault adds to an answer what the API derives from a stored vault.
func describeVault(stored, out object) {
	keys := vaultFields["keys"].answer(stored["keys"], 0)
	out["uid"], out["backup"] = "in "+text(stored["zone"]), object{"schedule": "daily"}
	out["checksum"], out["summary"] = text(stored["config"]), text([]any{stored["config"], keys})
}

// vaultResource stores only its plan, and its first Read after each write finds the old state.
type vaultResource struct {
	objectResource
	stale *atomic.Pointer[tftypes.Value]
}

func (vaultResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{computed.ReadAfterWrite(time.Minute)}
}

func (r vaultResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	absent := resp.State.Raw
	if r.objectResource.Create(ctx, req, resp); !resp.Diagnostics.HasError() {
		r.stale.Store(&absent)
		resp.State.Raw = req.Plan.Raw
	}
}

func (r vaultResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.objectResource.Update(ctx, req, resp); !resp.Diagnostics.HasError() {
		r.stale.Store(&req.State.Raw)
		resp.State.Raw = req.Plan.Raw
	}
}

func (r vaultResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if old := r.stale.Swap(nil); old != nil {
		resp.State.Raw = *old
		return
	}
	r.objectResource.Read(ctx, req, resp)
}

func newVaultResource() vaultResource {
	return vaultResource{newResource("vault", vaultSchema), new(atomic.Pointer[tftypes.Value])}
}
