package main

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/jackc/pgx/v5"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// deviceResource is a row of the table in devices.sql. Only its schema uses the
// library: the rest sends what the user wrote and saves what PostgreSQL answers.
type deviceResource struct{ db database }

func newDeviceResource() resource.Resource { return &deviceResource{} }

func (r *deviceResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"name":       schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"labels":     column(equiv.PostgresJSONB()),
		"address":    column(equiv.CIDR()), // inet keeps host bits; only a cidr column has none.
		"lease":      column(equiv.PostgresInterval()),
		"expires_at": column(equiv.Time(equiv.RoundTo(time.Microsecond))),
	}}
}

// column keeps the user's spelling of a value. PostgreSQL reads more than any rule
// does, such as "tomorrow", so Parses refuses what By could not recognize later.
func column(rule equiv.Rule) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: []validator.String{semequal.By(rule), semequal.Parses(rule)}}
}

type device struct {
	Name      string  `tfsdk:"name"`
	Labels    *string `tfsdk:"labels"`
	Address   *string `tfsdk:"address"`
	Lease     *string `tfsdk:"lease"`
	ExpiresAt *string `tfsdk:"expires_at"`
}

func (d device) values() []any { return []any{d.Name, d.Labels, d.Address, d.Lease, d.ExpiresAt} }

// Values go in and out as text, so that PostgreSQL reads and prints them, not pgx.
const (
	deviceIn  = `($1, $2::text::jsonb, $3::text::inet, $4::text::interval, $5::text::timestamptz)`
	deviceOut = `name, labels::text, address::text, lease::text, expires_at::text`

	insertDevice = `INSERT INTO devices (name, labels, address, lease, expires_at) VALUES ` + deviceIn + ` RETURNING ` + deviceOut
	updateDevice = `UPDATE devices SET (name, labels, address, lease, expires_at) = ` + deviceIn + ` WHERE name = $1 RETURNING ` + deviceOut
	selectDevice = `SELECT ` + deviceOut + ` FROM devices WHERE name = $1`
	deleteDevice = `DELETE FROM devices WHERE name = $1 RETURNING ` + deviceOut
)

func (r *deviceResource) query(ctx context.Context, sql string, args ...any) (d device, err error) {
	err = r.db.transact(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, sql, args...).Scan(&d.Name, &d.Labels, &d.Address, &d.Lease, &d.ExpiresAt)
	})
	return d, err
}

func (r *deviceResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_device"
}

func (r *deviceResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.db, _ = req.ProviderData.(database)
}

func (r *deviceResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan device
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	got, err := r.query(ctx, insertDevice, plan.values()...)
	if err != nil {
		resp.Diagnostics.AddError("Unable to Create Device", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, got)...)
}

func (r *deviceResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state device
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	switch got, err := r.query(ctx, selectDevice, state.Name); {
	case errors.Is(err, pgx.ErrNoRows):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Unable to Read Device", err.Error())
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, got)...)
	}
}

func (r *deviceResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan device
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...); resp.Diagnostics.HasError() {
		return
	}
	got, err := r.query(ctx, updateDevice, plan.values()...)
	if err != nil {
		resp.Diagnostics.AddError("Unable to Update Device", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, got)...)
}

func (r *deviceResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state device
	if resp.Diagnostics.Append(req.State.Get(ctx, &state)...); resp.Diagnostics.HasError() {
		return
	}
	if _, err := r.query(ctx, deleteDevice, state.Name); err != nil && !errors.Is(err, pgx.ErrNoRows) {
		resp.Diagnostics.AddError("Unable to Delete Device", err.Error())
	}
}

func (r *deviceResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}
