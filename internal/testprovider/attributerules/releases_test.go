package attributerules

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdkschema "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// This file has three releases of one provider, whose resources are replaced when "v" changes.

const updateRefused = "This resource cannot be updated"

// immutable is a resource in which nearly everything forces a replacement. If its id
// ends in "idle" its Update does nothing, and if in "refusing" it only returns an error.
type immutable struct{ provider.Document }

func (d immutable) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var id string
	switch resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...); {
	case strings.HasSuffix(id, "idle"):
	case strings.HasSuffix(id, "refusing"):
		resp.Diagnostics.AddError(updateRefused, "Every change replaces it.")
	default:
		d.Document.Update(ctx, req, resp)
	}
}

// Create reads the new object back, and so can fail after it has saved it.
func (d immutable) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	d.Document.Create(ctx, req, resp)
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodGet, d.Kind, req.Plan.Raw, &resp.State))
}

// UpgradeState renames "old" to "v".
func (d immutable) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	rename := func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		renamed := bytes.Replace(req.RawState.JSON, []byte(`"old"`), []byte(`"v"`), 1)
		raw, err := provider.FromJSON(renamed, d.Definition.Type().TerraformType(ctx))
		resp.State.Raw = raw
		provider.Report(&resp.Diagnostics, err)
	}
	return map[int64]resource.StateUpgrader{0: {StateUpgrader: rename}}
}

// MoveState takes over the state of a [formerType].
func (d immutable) MoveState(context.Context) []resource.StateMover {
	move := func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		raw, err := provider.FromJSON(req.SourceRawState.JSON, d.Definition.Type().TerraformType(ctx))
		resp.TargetState.Raw = raw
		provider.Report(&resp.Diagnostics, err)
	}
	return []resource.StateMover{{StateMover: move}}
}

// formerType manages the same documents as its kind, under another type's name.
type formerType struct{ provider.Document }

func (d formerType) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_former_" + d.Kind
}

// immutableDocument has one attribute under test. With "tier", which nobody sets, the
// library has something to keep in private state whatever that attribute is.
func (k kit) immutableDocument(kind, name string, attribute schema.Attribute) provider.Document {
	return document(kind, attributes{
		name: attribute, "note": k.text(), "tier": k.text(semequal.ServerDefault()), "etag": fromAPI,
	}, nil)
}

func (k kit) requiredBy(rule equiv.Rule) schema.Attribute {
	attribute := k.fixed(semequal.By(rule))
	attribute.Optional, attribute.Required = false, true
	return attribute
}

var presentRelease = serve("present release", func(k kit) provider.Fake {
	learned := k.fixed(semequal.ServerDefault())
	renamed := k.immutableDocument("renamed", "v", learned)
	renamed.Definition.Version = 1
	return managing(
		immutable{k.immutableDocument("network", "v", k.requiredBy(equiv.ResourceName()))},
		immutable{k.immutableDocument("cluster", "v", k.requiredBy(equiv.VersionPrefix()))},
		immutable{k.immutableDocument("mode", "v", learned)},
		immutable{k.immutableDocument("added", "v", learned)},
		immutable{renamed},
		formerType{k.immutableDocument("network", "v", plain.fixed())},
		formerType{k.immutableDocument("cluster", "v", plain.fixed())},
		formerType{k.immutableDocument("mode", "v", learned)},
		formerType{k.immutableDocument("added", "v", touchy)},
	)
})

var earlierRelease = serve("earlier release", func(k kit) provider.Fake {
	old := k.fixed(semequal.ServerDefault())
	old.Computed = k == plain
	return managing(
		k.immutableDocument("network", "v", plain.fixed()),
		k.immutableDocument("cluster", "v", plain.fixed()),
		k.immutableDocument("mode", "v", touchy),
		k.immutableDocument("added", "unrelated", k.text()),
		k.immutableDocument("renamed", "old", old),
	)
})

var (
	sdkRelease         = serveSDK("SDKv2 release", nil)
	sdkReleaseTimeouts = serveSDK("SDKv2 release with timeouts", &sdkschema.ResourceTimeout{Create: new(time.Minute)})
)

func serveSDK(name string, timeouts *sdkschema.ResourceTimeout) harness.Provider {
	build := func() *sdkschema.Provider {
		required := sdkschema.Schema{Type: sdkschema.TypeString, Required: true, ForceNew: true}
		optional := sdkschema.Schema{Type: sdkschema.TypeString, Optional: true, Computed: true, ForceNew: true}
		resources := map[string]*sdkschema.Resource{}
		for kind, v := range map[string]sdkschema.Schema{"network": required, "cluster": required, "mode": optional} {
			resources["fake_"+kind] = &sdkschema.Resource{
				Schema:        map[string]*sdkschema.Schema{"id": new(optional), "v": &v},
				Timeouts:      timeouts,
				CreateContext: sdkCreate(kind),
				ReadContext:   sdkschema.NoopContext,
				DeleteContext: sdkschema.NoopContext,
			}
		}
		return &sdkschema.Provider{ResourcesMap: resources}
	}
	served := harness.Provider{Name: name, Serve: func() error {
		plugin.Serve(&plugin.ServeOpts{ProviderAddr: provider.Address, ProviderFunc: build})
		return nil
	}}
	providers = append(providers, served)
	return served
}

// sdkCreate stores the API's spelling, which Terraform lets an SDKv2 provider do.
func sdkCreate(kind string) sdkschema.CreateContextFunc {
	return func(ctx context.Context, d *sdkschema.ResourceData, _ any) sdkdiag.Diagnostics {
		var got fakeapi.Document
		id := d.GetRawConfig().GetAttr("id").AsString()
		sent := fakeapi.Document{"v": d.Get("v")}
		err := fakeapi.Call(ctx, http.MethodPut, fakeapi.DocumentPath(kind, id), sent, &got)
		d.SetId(id)
		return sdkdiag.FromErr(errors.Join(err, d.Set("v", got["v"])))
	}
}

// immutableAPI completes a network's name and a cluster's version, and defaults the rest to "auto".
func immutableAPI() *fakeapi.Server {
	api := newAPI()
	for kind := range fixedValues {
		api.Respell(kind, func(d fakeapi.Document) {
			v, _ := d["v"].(string)
			switch {
			case v == "":
				v = "auto"
			case kind == "network" && !strings.Contains(v, "/"):
				v = "projects/p/networks/" + v
			case kind == "cluster" && strings.Count(v, ".") == 1:
				v += ".3"
			}
			d["v"], d["old"], d["etag"] = v, v, "1"
		})
	}
	return api
}
