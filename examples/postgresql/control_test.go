//go:build unix

package main

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
)

// The same calls to PostgreSQL, without the library and on the framework's server.
func TestWithoutTheLibrary(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	inconsistent := func(config, attribute string) resource.TestStep {
		return resource.TestStep{Config: config, ExpectError: message("inconsistent result after apply", "."+attribute+": was")}
	}
	device := func(column, value string) resource.TestStep {
		return inconsistent(fmt.Sprintf("resource \"postgresql_device\" \"a\" {\n name = \"a\"\n %s = %q\n}", column, value), column)
	}
	role := func(line string) string {
		return "resource \"postgresql_role\" \"a\" {\n name = \"a\"\n" + line + "\n}"
	}

	db.runOn(providerserver.NewProtocol6WithError(plainProvider{}),
		resource.TestStep{
			Config: `resource "postgresql_role" "all" {
			  for_each = { staff = null, readers = "staff" }
			  name     = each.key
			  in_role  = each.value == null ? null : postgresql_role.all[each.value].name
			}`,
			ExpectError: message("Cycle"),
		},
		device("labels", `{"a":1}`),
		device("address", "192.0.2.1"),
		device("lease", "P1D"),
		device("expires_at", "2030-01-01T00:00:00Z"),
		inconsistent(role(`work_mem = "65536"`), "work_mem"),
		resource.TestStep{Config: role("jit = true")},
		resource.TestStep{ // Removing the flag plans nothing, and it stays on.
			Config:           role(""),
			ConfigPlanChecks: plans(changes(0)),
			Check:            db.holds(rolesAndGrants, "a: jit=on"),
		},
	)
}

type plainProvider struct{ postgresProvider }

func (plainProvider) Resources(context.Context) []func() framework.Resource {
	return []func() framework.Resource{
		func() framework.Resource { return &plainDevice{} },
		func() framework.Resource { return &plainRole{} },
	}
}

type plainDevice struct{ deviceResource }

func (r *plainDevice) Schema(ctx context.Context, req framework.SchemaRequest, resp *framework.SchemaResponse) {
	r.deviceResource.Schema(ctx, req, resp)
	for name, attribute := range resp.Schema.Attributes {
		plain := attribute.(schema.StringAttribute)
		plain.Validators = nil
		resp.Schema.Attributes[name] = plain
	}
}

// plainRole is one role, as providers usually model it.
type plainRole struct{ api rolesAPI }

type plainRoleModel struct {
	OID     types.String `tfsdk:"oid"`
	Name    types.String `tfsdk:"name"`
	InRole  types.String `tfsdk:"in_role"`
	WorkMem types.String `tfsdk:"work_mem"`
	JIT     types.Bool   `tfsdk:"jit"`
}

func (*plainRole) Metadata(_ context.Context, _ framework.MetadataRequest, resp *framework.MetadataResponse) {
	resp.TypeName = "postgresql_role"
}

func (*plainRole) Schema(_ context.Context, _ framework.SchemaRequest, resp *framework.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"oid":      schema.StringAttribute{Computed: true},
		"name":     schema.StringAttribute{Required: true},
		"in_role":  schema.StringAttribute{Optional: true},
		"work_mem": schema.StringAttribute{Optional: true},
		"jit":      schema.BoolAttribute{Optional: true, Computed: true},
	}}
}

func (r *plainRole) Configure(_ context.Context, req framework.ConfigureRequest, _ *framework.ConfigureResponse) {
	r.api.db, _ = req.ProviderData.(database)
}

func (r *plainRole) Create(ctx context.Context, req framework.CreateRequest, resp *framework.CreateResponse) {
	var m plainRoleModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	planned := role{Name: m.Name, WorkMem: m.WorkMem}
	if !m.JIT.IsUnknown() {
		planned.JIT.BoolValue = m.JIT
	}
	got, err := r.api.Create(ctx, "", planned, nil)
	if err != nil {
		resp.Diagnostics.AddError("Unable to Create Role", err.Error())
		return
	}
	m.OID, m.WorkMem, m.JIT = got.OID, got.WorkMem, got.JIT.BoolValue
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (*plainRole) Read(context.Context, framework.ReadRequest, *framework.ReadResponse) {}

func (*plainRole) Update(_ context.Context, _ framework.UpdateRequest, resp *framework.UpdateResponse) {
	resp.Diagnostics.AddError("Unexpected Update", "No step of the test should plan one.")
}

func (r *plainRole) Delete(ctx context.Context, req framework.DeleteRequest, resp *framework.DeleteResponse) {
	var m plainRoleModel
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	if err := r.api.Delete(ctx, "", role{OID: m.OID}); err != nil {
		resp.Diagnostics.AddError("Unable to Delete Role", err.Error())
	}
}
