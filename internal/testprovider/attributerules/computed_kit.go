package attributerules

import (
	"context"
	"maps"
	"net/http"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// with returns declarations of any package as the validators of one attribute type.
func with[V validator.Describer](k kit, declarations ...validator.Describer) (validators []V) {
	for _, declaration := range declarations {
		if k == ruled {
			validators = append(validators, declaration.(V))
		}
	}
	return validators
}

// output is a string that only the API sets.
func (k kit) output(declarations ...validator.Describer) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, Validators: with[validator.String](k, declarations...)}
}

// lagging is a resource whose writes store only the plan, and leave the rest to Read. The
// control reads once itself, as providers do.
type lagging struct {
	provider.Document
	kit     kit
	timeout time.Duration
}

func (l lagging) ConfigValidators(context.Context) []resource.ConfigValidator {
	if l.kit == plain {
		return nil
	}
	return []resource.ConfigValidator{computed.ReadAfterWrite(l.timeout)}
}

func (l lagging) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	provider.Report(&resp.Diagnostics, l.write(ctx, req.Plan, &resp.State))
}

func (l lagging) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	provider.Report(&resp.Diagnostics, l.write(ctx, req.Plan, &resp.State))
}

// Read gets the document "<id>" of the kind "<Kind>_replica", to which a test copies each write in its own time.
func (l lagging) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	l.Kind += "_replica"
	l.Document.Read(ctx, req, resp)
}

func (l lagging) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) error {
	if err := provider.Exchange(ctx, http.MethodPut, l.Kind, plan.Raw, nil); err != nil {
		return err
	}
	if state.Raw = plan.Raw; l.kit == ruled {
		return nil
	}
	return provider.Exchange(ctx, http.MethodGet, l.Kind+"_replica", plan.Raw, state)
}

// lagBy makes each write to a kind show in its replica only at the given read after it.
// Until then the replica is as it was. edit may change the document that is stored.
func lagBy(api *fakeapi.Server, kind string, reads func(id string) int, edit func(fakeapi.Document)) {
	written, shown, left := map[string]fakeapi.Document{}, map[string]fakeapi.Document{}, map[string]int{}
	api.Respell(kind, func(d fakeapi.Document) {
		id := d["id"].(string)
		written[id], left[id] = maps.Clone(d), reads(id)
		edit(written[id])
	})
	api.Handle("GET /documents/"+kind+"_replica/{id}", func(r *http.Request, _ fakeapi.Request) (any, error) {
		id := r.PathValue("id")
		if left[id]--; left[id] <= 0 {
			shown[id] = written[id]
		}
		if shown[id] == nil {
			return nil, fakeapi.ErrNotFound
		}
		return shown[id], nil
	})
}
