package provider

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// Document is the resource "fake_<Kind>", of any schema with a configured string
// "id". Like most real resources, it sends its plan to the API and stores
// whatever comes back. Embed it to replace a method or add one.
type Document struct {
	Kind       string
	Definition schema.Schema
}

// Metadata implements [resource.Resource].
func (d Document) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "fake_" + d.Kind
}

// Schema implements [resource.Resource].
func (d Document) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = d.Definition
}

// Create implements [resource.Resource].
func (d Document) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	Report(&resp.Diagnostics, Exchange(ctx, http.MethodPut, d.Kind, req.Plan.Raw, &resp.State))
}

// Read implements [resource.Resource].
func (d Document) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	err := Exchange(ctx, http.MethodGet, d.Kind, req.State.Raw, &resp.State)
	if errors.Is(err, fakeapi.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	Report(&resp.Diagnostics, err)
}

// Update implements [resource.Resource].
func (d Document) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	Report(&resp.Diagnostics, Exchange(ctx, http.MethodPut, d.Kind, req.Plan.Raw, &resp.State))
}

// Delete implements [resource.Resource].
func (d Document) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if err := Exchange(ctx, http.MethodDelete, d.Kind, req.State.Raw, nil); !errors.Is(err, fakeapi.ErrNotFound) {
		Report(&resp.Diagnostics, err)
	}
}

// ImportState implements [resource.ResourceWithImportState].
func (Document) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

// DocumentSource is the data source "fake_<Kind>". It reads the document with the
// configured "id" and stores all that its schema has room for.
type DocumentSource struct {
	Kind       string
	Definition datasourceschema.Schema
}

// Metadata implements [datasource.DataSource].
func (d DocumentSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "fake_" + d.Kind
}

// Schema implements [datasource.DataSource].
func (d DocumentSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.Definition
}

// Read implements [datasource.DataSource].
func (d DocumentSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	Report(&resp.Diagnostics, Exchange(ctx, http.MethodGet, d.Kind, req.Config.Raw, &resp.State))
}

// Exchange calls the document that the object's "id" names, sending the object
// on PUT and PATCH, and puts the answer into state unless that is nil.
func Exchange(ctx context.Context, method, kind string, object tftypes.Value, state *tfsdk.State) error {
	declared := object.Type()
	if state != nil {
		declared = state.Schema.Type().TerraformType(ctx)
	}
	document, _ := ToJSON(object, declared).(fakeapi.Document)
	id, _ := document["id"].(string)
	var in any
	if method == http.MethodPut || method == http.MethodPatch {
		in = document
	}
	var out json.RawMessage
	if err := fakeapi.Call(ctx, method, fakeapi.DocumentPath(kind, id), in, &out); err != nil || state == nil {
		return err
	}
	raw, err := FromJSON(out, declared)
	if err == nil {
		state.Raw = raw
	}
	return err
}

// Report adds err, if there is one, to diags, and says whether it did.
func Report(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError("API call failed", err.Error())
	}
	return err != nil
}
