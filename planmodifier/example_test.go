package planmodifier_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// A template publishes a digest of its data. Users put that into the update_triggered_by of
// other resources, which are then updated when the data changes, but not when it is reformatted.
func ExampleDigest() {
	digest := planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("data")).By(equiv.JSON()))
	template := schema.Schema{Attributes: map[string]schema.Attribute{
		"data":   schema.StringAttribute{Required: true},
		"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{digest}},
	}}

	// That is all that a provider declares. The rest does what the framework does in a plan.
	ctx := context.Background()
	for _, data := range []string{`{"cpus":1}`, `{ "cpus": 1.0 }`, `{"cpus":2}`} {
		config := tftypes.NewValue(template.Type().TerraformType(ctx), map[string]tftypes.Value{
			"data":   tftypes.NewValue(tftypes.String, data),
			"digest": tftypes.NewValue(tftypes.String, nil),
		})
		var resp planmodifier.StringResponse
		digest.PlanModifyString(ctx, planmodifier.StringRequest{
			Path:   path.Root("digest"),
			Config: tfsdk.Config{Schema: template, Raw: config},
			Plan:   tfsdk.Plan{Schema: template, Raw: config},
		}, &resp)
		fmt.Printf("%.18s for %s\n", resp.PlanValue.ValueString(), data)
	}
	// Output:
	// v1:sha256:e0076486 for {"cpus":1}
	// v1:sha256:e0076486 for { "cpus": 1.0 }
	// v1:sha256:4d24772b for {"cpus":2}
}

func ExampleDigestOf() {
	ctx := context.Background()
	for _, text := range []string{`{"a":1}`, `{ "a": 1.0 }`, `{"a":2}`} {
		data := types.StringValue(text)
		digest, diags := planmodifier.DigestOf(ctx, planmodifier.Values(data).By(equiv.JSON()))
		fmt.Println(digest.ValueString()[:18], diags.HasError())
	}
	// Output:
	// v1:sha256:8fed11c4 false
	// v1:sha256:8fed11c4 false
	// v1:sha256:25e3a4e0 false
}

// A page is uploaded again when its file is edited, although the configuration stays the
// same. Its ModifyPlan must also call MarkComputedUnknown.
func ExampleUpdateTriggeredBy() {
	trigger := planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source")))
	page := schema.Schema{Attributes: map[string]schema.Attribute{
		"source":        schema.StringAttribute{Required: true},
		"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{trigger}},
	}}

	// That is all that a provider declares. The rest does what the framework does in a plan.
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "index.html")
	config := tftypes.NewValue(page.Type().TerraformType(ctx), map[string]tftypes.Value{
		"source":        tftypes.NewValue(tftypes.String, source),
		"source_digest": tftypes.NewValue(tftypes.String, nil),
	})
	var stored types.String
	for _, content := range []string{"hello", "hello", "goodbye"} {
		if err := os.WriteFile(source, []byte(content), 0o600); err != nil {
			fmt.Println(err)
		}
		var resp planmodifier.StringResponse
		trigger.PlanModifyString(ctx, planmodifier.StringRequest{
			Path:   path.Root("source_digest"),
			Config: tfsdk.Config{Schema: page, Raw: config},
			Plan:   tfsdk.Plan{Schema: page, Raw: config},
		}, &resp)
		fmt.Printf("%.24s for %q, upload: %t\n", resp.PlanValue.ValueString(), content, !resp.PlanValue.Equal(stored))
		stored = resp.PlanValue
	}
	// Output:
	// v1:file-content:2cf24dba for "hello", upload: true
	// v1:file-content:2cf24dba for "hello", upload: false
	// v1:file-content:82e35a63 for "goodbye", upload: true
}

// A certificate cannot be changed in place, so a new key replaces it.
func ExampleReplaceTriggeredBy() {
	trigger := planmodifier.ReplaceTriggeredBy(planmodifier.File(path.MatchRoot("source")))
	certificate := schema.Schema{Attributes: map[string]schema.Attribute{
		"source":        schema.StringAttribute{Required: true},
		"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{trigger}},
	}}

	// This does what the framework does in a plan.
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "key.pub")
	object := func(digest *string) tftypes.Value {
		return tftypes.NewValue(certificate.Type().TerraformType(ctx), map[string]tftypes.Value{
			"source":        tftypes.NewValue(tftypes.String, source),
			"source_digest": tftypes.NewValue(tftypes.String, digest),
		})
	}
	var stored types.String // Null, as after an import.
	for _, content := range []string{"first key", "first key", "second key"} {
		if err := os.WriteFile(source, []byte(content), 0o600); err != nil {
			fmt.Println(err)
		}
		state := object(stored.ValueStringPointer())
		resp := planmodifier.StringResponse{PlanValue: stored}
		trigger.PlanModifyString(ctx, planmodifier.StringRequest{
			Path: path.Root("source_digest"), StateValue: stored, PlanValue: stored,
			Config: tfsdk.Config{Schema: certificate, Raw: object(nil)},
			State:  tfsdk.State{Schema: certificate, Raw: state},
			Plan:   tfsdk.Plan{Schema: certificate, Raw: state},
		}, &resp)
		fmt.Printf("%s: changed %t, replaced %t\n", content, !resp.PlanValue.Equal(stored), resp.RequiresReplace)
		stored = resp.PlanValue
	}
	// Output:
	// first key: changed true, replaced false
	// first key: changed false, replaced false
	// second key: changed true, replaced true
}

// Users fill the list with the digests of other resources. It is an ordinary argument, so any change to it is an update.
func ExampleTriggersAttribute() {
	alias := schema.Schema{Attributes: map[string]schema.Attribute{"update_triggered_by": planmodifier.TriggersAttribute()}}

	triggers := alias.Attributes["update_triggered_by"]
	fmt.Println(triggers.GetType(), "optional:", triggers.IsOptional())
	// Output: types.ListType[basetypes.StringType] optional: true
}

// A site is published again when a file in its directory changes, unless a pattern leaves that out.
func ExampleDirectory() {
	trigger := planmodifier.UpdateTriggeredBy(planmodifier.Directory(path.MatchRoot("source")).Excluding("*.log"))
	site := schema.Schema{Attributes: map[string]schema.Attribute{
		"source":        schema.StringAttribute{Required: true},
		"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{trigger}},
	}}

	// This does what the framework does in a plan.
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err == nil {
		err = os.CopyFS(dir, fstest.MapFS{"index.html": {}, "docs/a.html": {}, "docs/build.log": {}})
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	config := tftypes.NewValue(site.Type().TerraformType(ctx), map[string]tftypes.Value{
		"source":        tftypes.NewValue(tftypes.String, dir),
		"source_digest": tftypes.NewValue(tftypes.String, nil),
	})
	var resp planmodifier.StringResponse
	trigger.PlanModifyString(ctx, planmodifier.StringRequest{
		Path:   path.Root("source_digest"),
		Config: tfsdk.Config{Schema: site, Raw: config},
		Plan:   tfsdk.Plan{Schema: site, Raw: config},
	}, &resp)

	// Create and Update upload the files that the planned digest counts.
	err = planmodifier.WalkDirectory(ctx, dir, resp.PlanValue, []string{"*.log"}, func(name string, _ fs.File) error {
		fmt.Println("upload", name)
		return nil
	})
	fmt.Println(err)
	// Output:
	// upload docs/a.html
	// upload index.html
	// <nil>
}

// Someone has overwritten a page. Read passes on the API's checksum, so the digest in state is no
// longer that of the local file, and the next plan uploads it.
func ExampleRefreshChecksum() {
	trigger := planmodifier.UpdateTriggeredBy(planmodifier.File(path.MatchRoot("source")))
	page := schema.Schema{Attributes: map[string]schema.Attribute{
		"source":        schema.StringAttribute{Required: true},
		"source_digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{trigger}},
	}}
	ctx := context.Background()
	const sent = "v1:file-content:2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	state := tfsdk.State{Schema: page, Raw: tftypes.NewValue(page.Type().TerraformType(ctx), map[string]tftypes.Value{
		"source":        tftypes.NewValue(tftypes.String, "index.html"),
		"source_digest": tftypes.NewValue(tftypes.String, sent),
	})}
	for _, checksum := range []string{
		"LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ=",
		"82E35A63CEBA37E9646434C5DD412EA577147F1E4A41CCDE1614253187E3DBF9",
	} {
		req, resp := resource.ReadRequest{State: state}, &resource.ReadResponse{State: state}
		planmodifier.RefreshChecksum(ctx, req, resp, path.Root("source_digest"), checksum)

		var digest string
		resp.State.GetAttribute(ctx, path.Root("source_digest"), &digest)
		fmt.Printf("%.24s, overwritten: %t\n", digest, digest != sent)
	}
	// Output:
	// v1:file-content:2cf24dba, overwritten: false
	// v1:file-content:82e35a63, overwritten: true
}
