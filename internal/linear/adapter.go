package linear

import (
	"context"

	plan "github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// An adapter is a validator or plan modifier that the framework runs, on an attribute
// that it keeps. The author's code must see the whole resource, and not the stand-in.
type adapter struct{ validator.Describer }

func (a adapter) ValidateBool(ctx context.Context, req validator.BoolRequest, resp *validator.BoolResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Bool).ValidateBool(ctx, req, resp)
}

func (a adapter) ValidateDynamic(ctx context.Context, req validator.DynamicRequest, resp *validator.DynamicResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Dynamic).ValidateDynamic(ctx, req, resp)
}

func (a adapter) ValidateFloat32(ctx context.Context, req validator.Float32Request, resp *validator.Float32Response) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Float32).ValidateFloat32(ctx, req, resp)
}

func (a adapter) ValidateFloat64(ctx context.Context, req validator.Float64Request, resp *validator.Float64Response) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Float64).ValidateFloat64(ctx, req, resp)
}

func (a adapter) ValidateInt32(ctx context.Context, req validator.Int32Request, resp *validator.Int32Response) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Int32).ValidateInt32(ctx, req, resp)
}

func (a adapter) ValidateInt64(ctx context.Context, req validator.Int64Request, resp *validator.Int64Response) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Int64).ValidateInt64(ctx, req, resp)
}

func (a adapter) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.List).ValidateList(ctx, req, resp)
}

func (a adapter) ValidateMap(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Map).ValidateMap(ctx, req, resp)
}

func (a adapter) ValidateNumber(ctx context.Context, req validator.NumberRequest, resp *validator.NumberResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Number).ValidateNumber(ctx, req, resp)
}

func (a adapter) ValidateObject(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Object).ValidateObject(ctx, req, resp)
}

func (a adapter) ValidateSet(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.Set).ValidateSet(ctx, req, resp)
}

func (a adapter) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	req.Config = exchangeOf(ctx).config(req.Config)
	a.Describer.(validator.String).ValidateString(ctx, req, resp)
}

func (a adapter) PlanModifyBool(ctx context.Context, req plan.BoolRequest, resp *plan.BoolResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Bool).PlanModifyBool(ctx, req, resp)
}

func (a adapter) PlanModifyDynamic(ctx context.Context, req plan.DynamicRequest, resp *plan.DynamicResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Dynamic).PlanModifyDynamic(ctx, req, resp)
}

func (a adapter) PlanModifyFloat32(ctx context.Context, req plan.Float32Request, resp *plan.Float32Response) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Float32).PlanModifyFloat32(ctx, req, resp)
}

func (a adapter) PlanModifyFloat64(ctx context.Context, req plan.Float64Request, resp *plan.Float64Response) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Float64).PlanModifyFloat64(ctx, req, resp)
}

func (a adapter) PlanModifyInt32(ctx context.Context, req plan.Int32Request, resp *plan.Int32Response) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Int32).PlanModifyInt32(ctx, req, resp)
}

func (a adapter) PlanModifyInt64(ctx context.Context, req plan.Int64Request, resp *plan.Int64Response) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Int64).PlanModifyInt64(ctx, req, resp)
}

func (a adapter) PlanModifyList(ctx context.Context, req plan.ListRequest, resp *plan.ListResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.List).PlanModifyList(ctx, req, resp)
}

func (a adapter) PlanModifyMap(ctx context.Context, req plan.MapRequest, resp *plan.MapResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Map).PlanModifyMap(ctx, req, resp)
}

func (a adapter) PlanModifyNumber(ctx context.Context, req plan.NumberRequest, resp *plan.NumberResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Number).PlanModifyNumber(ctx, req, resp)
}

func (a adapter) PlanModifyObject(ctx context.Context, req plan.ObjectRequest, resp *plan.ObjectResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Object).PlanModifyObject(ctx, req, resp)
}

func (a adapter) PlanModifySet(ctx context.Context, req plan.SetRequest, resp *plan.SetResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.Set).PlanModifySet(ctx, req, resp)
}

func (a adapter) PlanModifyString(ctx context.Context, req plan.StringRequest, resp *plan.StringResponse) {
	exchangeOf(ctx).reveal(&req.Config, &req.State, &req.Plan)
	a.Describer.(plan.String).PlanModifyString(ctx, req, resp)
}
