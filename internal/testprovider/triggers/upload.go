package triggers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

// buildVariable is what fake_upload_stamped follows, through a func.
const buildVariable = "FAKE_BUILD"

// serveUploads gives every write a new etag.
func serveUploads(api *fakeapi.Server) {
	writes := 0
	api.Respell("upload", func(upload fakeapi.Document) {
		writes++
		upload["etag"] = fmt.Sprint("etag-", writes)
		upload["uid"] = fmt.Sprint("uid-", upload["id"])
	})
}

func plainUpload(name string) wired {
	w := newWired(name, "upload", map[string]schema.Attribute{
		"source": schema.StringAttribute{Optional: true},
		"etag":   computedString(),
		"uid":    computedString(stringplanmodifier.UseStateForUnknown()),
	})
	w.extend = func(_ context.Context, _ tfsdk.Config, _ tfsdk.Plan, document fakeapi.Document) error {
		name, ok := document["source"].(string)
		if !ok {
			return nil
		}
		body, err := os.ReadFile(name)
		document["body"] = string(body)
		return err
	}
	return w
}

func upload(name string, source planmodifier.Source) wired {
	w := plainUpload(name)
	w.Definition.Attributes["update_triggered_by"] = planmodifier.TriggersAttribute()
	w.Definition.Attributes["source_digest"] = computedString(planmodifier.UpdateTriggeredBy(source))
	w.Definition.Attributes["digest"] = computedString(planmodifier.Digest(planmodifier.Attributes(path.MatchRoot("source_digest"))))
	w.modifyPlan = planmodifier.MarkComputedUnknown
	return w
}

func uploads() []resource.Resource {
	file := planmodifier.File(path.MatchRoot("source"))

	unmarked, blunt := upload("upload_unmarked", file), upload("upload_blunt", file)
	unmarked.modifyPlan, blunt.modifyPlan = nil, markBluntly

	secret := upload("upload_secret", file.Secret())
	secret.fillsPlan, secret.extend = true, sendChecked

	// Something rewrites the file in the moment before Create or Update reads it.
	raced := upload("upload_raced", file)
	raced.extend = func(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, document fakeapi.Document) error {
		name := fmt.Sprint(document["source"])
		if err := os.Rename(name+".next", name); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return sendChecked(ctx, config, plan, document)
	}

	careful := upload("upload_careful", file)
	careful.savesEarly, careful.deferred = true, planmodifier.KeepTriggersOnError

	stamped := upload("upload_stamped", planmodifier.Func(
		func(context.Context, planmodifier.SourceRequest) (attr.Value, diag.Diagnostics) {
			return types.StringValue(os.Getenv(buildVariable)), nil
		}))

	return []resource.Resource{
		plainUpload("upload_plain"), upload("upload", file), unmarked, blunt, secret, raced, careful, stamped, localFile(),
		released("released", planmodifier.MarkComputedUnknown), released("released_unmarked", nil),
	}
}

// released forces an update in ModifyPlan, by planning the latest build for an Optional
// and Computed attribute, and then calls mark.
func released(name string, mark func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)) wired {
	w := plainUpload(name)
	w.Definition.Attributes["build"] = schema.StringAttribute{Optional: true, Computed: true}
	w.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("build"), os.Getenv(buildVariable))...)
		if mark != nil {
			mark(ctx, req, resp)
		}
	}
	return w
}

func sendChecked(ctx context.Context, _ tfsdk.Config, plan tfsdk.Plan, document fakeapi.Document) error {
	var digest types.String
	if diags := plan.GetAttribute(ctx, path.Root("source_digest"), &digest); diags.HasError() {
		return fmt.Errorf("%v", diags)
	}
	file, err := planmodifier.OpenFile(fmt.Sprint(document["source"]), digest)
	if err != nil {
		return err
	}
	defer file.Close()
	body, err := io.ReadAll(file)
	document["body"] = string(body)
	return err
}

// markBluntly is the obvious stand-in for MarkComputedUnknown: it ignores UseStateForUnknown.
func markBluntly(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() || req.Plan.Raw.Equal(req.State.Raw) {
		return
	}
	if etag, _, _ := tftypes.WalkAttributePath(req.Plan.Raw, tftypes.NewAttributePath().WithAttributeName("etag")); etag.(tftypes.Value).IsKnown() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("etag"), types.StringUnknown())...)
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("uid"), types.StringUnknown())...)
	}
}

// localFile writes its text to the file that its id names.
func localFile() wired {
	writes := newWired("file", "upload", map[string]schema.Attribute{
		"text": schema.StringAttribute{Required: true},
		"etag": computedString(),
	})
	writes.extend = func(_ context.Context, _ tfsdk.Config, _ tfsdk.Plan, document fakeapi.Document) error {
		return os.WriteFile(fmt.Sprint(document["id"]), fmt.Append(nil, document["text"]), 0o600)
	}
	return writes
}
