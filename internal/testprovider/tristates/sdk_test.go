package tristates

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// sdk is the provider as it was before its migration, on SDKv2 and protocol 5.
// fake_put keeps "word" as a string. fake_merge has only bools, and already has
// the schema version of its successor, so no upgrader runs for it.
var sdk = harness.Provider{Name: "tristate-sdkv2", Serve: func() error {
	plugin.Serve(&plugin.ServeOpts{ProviderAddr: provider.Address, ProviderFunc: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
			"fake_put":   sdkPanel{kind: "put", flags: flagNames}.resource(0),
			"fake_merge": sdkPanel{kind: "merge", flags: []string{"omitted", "falsy", "known", "learned"}}.resource(1),
		}}
	}})
	return nil
}}

type sdkPanel struct {
	kind  string
	flags []string
}

func (p sdkPanel) flagSchemas() map[string]*schema.Schema {
	schemas := map[string]*schema.Schema{}
	for _, name := range p.flags {
		// Computed is how such providers live with an echo.
		schemas[name] = &schema.Schema{
			Type:     schema.TypeBool,
			Optional: true,
			Computed: name == "known" || name == "learned",
		}
		if name == "word" {
			schemas[name] = &schema.Schema{Type: schema.TypeString, Optional: true}
		}
	}
	return schemas
}

func (p sdkPanel) resource(version int) *schema.Resource {
	schemas := p.flagSchemas()
	schemas["name"] = &schema.Schema{Type: schema.TypeString, Required: true}
	schemas["note"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	schemas["listed"] = &schema.Schema{
		Type:     schema.TypeList,
		Optional: true,
		MaxItems: 1,
		Elem:     &schema.Resource{Schema: p.flagSchemas()},
	}
	return &schema.Resource{
		SchemaVersion: version, Schema: schemas,
		CreateContext: p.write, UpdateContext: p.write, ReadContext: p.read, DeleteContext: schema.NoopContext,
	}
}

func (p sdkPanel) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	body := p.expand(d, "")
	if d.Get("listed.#") == 1 {
		body["listed"] = p.expand(d, "listed.0.")
	}
	d.SetId(d.Get("name").(string))
	if err := fakeapi.Call(ctx, http.MethodPut, panelPath(p.kind, d.Id()), body, nil); err != nil {
		return diag.FromErr(err)
	}
	return p.read(ctx, d, meta)
}

func (p sdkPanel) expand(d *schema.ResourceData, prefix string) fakeapi.Document {
	body := fakeapi.Document{}
	for _, name := range p.flags {
		//nolint:staticcheck // Its faults are under test.
		if value, ok := d.GetOkExists(prefix + name); ok && value != "" {
			body[name] = value
		}
	}
	return body
}

func (p sdkPanel) read(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	var got fakeapi.Document
	err := fakeapi.Call(ctx, http.MethodGet, panelPath(p.kind, d.Id()), nil, &got)
	for name, value := range p.flatten(got) {
		err = errors.Join(err, d.Set(name, value))
	}
	var listed []any
	if block, ok := got["listed"].(fakeapi.Document); ok {
		listed = append(listed, p.flatten(block))
	}
	return diag.FromErr(errors.Join(err, d.Set("listed", listed)))
}

func (p sdkPanel) flatten(got fakeapi.Document) map[string]any {
	values := map[string]any{}
	for _, name := range p.flags {
		values[name] = got[name]
		if word, ok := got[name].(string); ok {
			values[name] = strings.TrimPrefix(strings.ToLower(word), "default")
		}
	}
	return values
}
