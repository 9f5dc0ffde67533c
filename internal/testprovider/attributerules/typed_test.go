package attributerules

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type slotModel struct {
	ID         types.String     `tfsdk:"id"`
	MaxRetries types.Int64      `tfsdk:"max_retries"`
	Attempts   objects[attempt] `tfsdk:"attempt"`
	Targets    objects[target]  `tfsdk:"targets"`
}

type attempt struct {
	Name    types.String `tfsdk:"name"`
	Timeout types.Int64  `tfsdk:"timeout"`
}

func (attempt) attributeTypes() map[string]attr.Type {
	return map[string]attr.Type{"name": types.StringType, "timeout": types.Int64Type}
}

type target struct {
	Model   types.String `tfsdk:"model"`
	Preview types.Bool   `tfsdk:"preview"`
}

func (target) attributeTypes() map[string]attr.Type {
	return map[string]attr.Type{"model": types.StringType, "preview": types.BoolType}
}

// withoutDefaultAttempts drops Initial and Retry1 to RetryN, if the server added
// them and they are as it made them.
func withoutDefaultAttempts(ctx context.Context, req semequal.Request[objects[attempt]]) (objects[attempt], diag.Diagnostics) {
	wrote, diags := req.Prior.slice(ctx)
	got, more := req.Proposed.slice(ctx)
	retries := req.ProposedObject.Attributes()["max_retries"].(types.Int64).ValueInt64()
	kept, most := objectsOf(ctx, slices.DeleteFunc(got, func(a attempt) bool {
		written := slices.ContainsFunc(wrote, func(w attempt) bool { return w.Name.Equal(a.Name) })
		return !written && a.Timeout.ValueInt64() == 4000 && slices.Contains(attemptNames(retries), a.Name.ValueString())
	}))
	return kept, slices.Concat(diags, more, most)
}

func attemptNames(retries int64) []string {
	names := []string{"Initial"}
	for i := range retries {
		names = append(names, fmt.Sprint("Retry", i+1))
	}
	return names
}

// slot passes each result of Create through its typed model.
type slot struct{ provider.Document }

func (s slot) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	s.Document.Create(ctx, req, resp)
	var state slotModel
	if resp.Diagnostics.Append(resp.State.Get(ctx, &state)...); !resp.Diagnostics.HasError() {
		resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
	}
}

var typed = serve("typed", func(k kit) provider.Fake {
	each := path.MatchRelative().AtAnyListIndex()
	return managing(slot{document("slot", attributes{
		"max_retries": schema.Int64Attribute{Optional: true},
		"targets": schema.ListAttribute{
			Optional: true, CustomType: objectsTypeOf[target](),
			Validators: on[validator.List](k,
				semequal.At(each.AtName("model"), semequal.By(equiv.OptionalPrefix("arn:model/"))),
				semequal.At(each.AtName("preview"), semequal.DefaultsTo(types.BoolValue(false))),
			),
		},
	}, blocks{"attempt": schema.ListNestedBlock{
		CustomType:   objectsTypeOf[attempt](),
		NestedObject: schema.NestedBlockObject{Attributes: attributes{"name": k.text(), "timeout": schema.Int64Attribute{Required: true}}},
		Validators:   on[validator.List](k, semequal.Unordered("name"), semequal.Reconcile(withoutDefaultAttempts)),
	}})})
})

func slotAPI() *fakeapi.Server {
	api := newAPI()
	api.Respell("slot", func(d fakeapi.Document) {
		written, _ := d["attempt"].([]any)
		if retries, err := strconv.ParseInt(fmt.Sprint(d["max_retries"]), 10, 64); err == nil {
			var all []any
			for _, name := range attemptNames(retries) {
				i := slices.IndexFunc(written, func(a any) bool { return a.(entries)["name"] == name })
				if all = append(all, entries{"name": name, "timeout": 4000}); i >= 0 {
					all[len(all)-1] = written[i]
				}
			}
			d["attempt"] = all
		}
		targets, _ := d["targets"].([]any)
		for _, target := range targets {
			target := target.(entries)
			target["model"] = "arn:model/" + strings.TrimPrefix(target["model"].(string), "arn:model/")
			target["preview"] = target["preview"] == true
		}
	})
	return api
}

func TestGenericCustomListTypeStaysInPlace(t *testing.T) {
	const written = "attempt {\nname = \"Retry2\"\ntimeout = 4000\n}\nattempt {\nname = \"Initial\"\ntimeout = 9\n}"
	all := func(retries, model string) string {
		return block("slot", "none", retries) + block("slot", "some", retries, written) +
			block("slot", "targets", `targets = [{ model = "`+model+`", preview = null }, { model = "arn:model/b", preview = true }]`)
	}
	control := harness.New(t, typed.control, slotAPI())
	control.Write(all("max_retries = 2", "a"))
	errors := control.Plan().TryApply().Errors
	assert.Contains(t, errors.About("fake_slot.none").String(), "block count changed from 0 to 3")
	assert.Contains(t, errors.About("fake_slot.some").String(), "block count changed from 2 to 3")
	assert.Contains(t, errors.About("fake_slot.targets").String(), "was null, but now cty.False")

	w := harness.New(t, typed.ruled, slotAPI())
	assert.Empty(t, w.Converge(all("max_retries = 2", "a")).Warnings)
	assert.Len(t, w.Converge(all("max_retries = 3", "c")).Actions, 3)

	w.API.Drift("slot", "imported", merging(`{"max_retries":0,"attempt":[{"name":"Initial","timeout":4000}]}`))
	w.Write(all("max_retries = 3", "c") + block("slot", "imported", "max_retries = 0"))
	w.Import("fake_slot.imported", "imported")
	w.API.Drift("slot", "none", func(d fakeapi.Document) { d["attempt"].([]any)[1].(entries)["timeout"] = 1 })
	w.API.Drift("slot", "some", func(d fakeapi.Document) {
		d["attempt"] = append(d["attempt"].([]any), entries{"name": "Retry4", "timeout": 4000})
	})
	w.API.Drift("slot", "targets", func(d fakeapi.Document) { d["targets"].([]any)[0].(entries)["preview"] = true })
	assert.Equal(t, actions{"fake_slot.none": update, "fake_slot.some": update, "fake_slot.targets": update}, w.Plan().Actions)
}
