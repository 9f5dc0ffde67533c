package fastset_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	plan "github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A spy is a validator and plan modifier of every type. It notes what it is shown.
type spy map[string]bool

func (spy) Description(context.Context) string         { return "" }
func (spy) MarkdownDescription(context.Context) string { return "" }

// digest keeps a line short enough to read.
func digest(v tftypes.Value) string { return fmt.Sprint(crc32.ChecksumIEEE([]byte(tfvalue.Key(v)))) }

func (s spy) note(ctx context.Context, req any) {
	var line strings.Builder
	fmt.Fprintf(&line, "%T", req)
	for _, field := range reflect.VisibleFields(reflect.TypeOf(req)) {
		value := reflect.ValueOf(req).FieldByIndex(field.Index)
		switch v := value.Interface().(type) {
		case attr.Value:
			raw, _ := v.ToTerraformValue(ctx)
			fmt.Fprintf(&line, " %s=%s:%s", field.Name, v.Type(ctx), tfvalue.Key(raw))
		case path.Path:
			line.WriteString(" " + v.String())
		}
		if value.Kind() == reflect.Struct && value.FieldByName("Raw").IsValid() {
			fmt.Fprintf(&line, " %s=%s", field.Name, digest(value.FieldByName("Raw").Interface().(tftypes.Value)))
		}
	}
	s[line.String()] = true
}

func (s spy) ValidateBool(ctx context.Context, req validator.BoolRequest, _ *validator.BoolResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateDynamic(ctx context.Context, req validator.DynamicRequest, _ *validator.DynamicResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateFloat32(ctx context.Context, req validator.Float32Request, _ *validator.Float32Response) {
	s.note(ctx, req)
}

func (s spy) ValidateFloat64(ctx context.Context, req validator.Float64Request, _ *validator.Float64Response) {
	s.note(ctx, req)
}

func (s spy) ValidateInt32(ctx context.Context, req validator.Int32Request, _ *validator.Int32Response) {
	s.note(ctx, req)
}

func (s spy) ValidateInt64(ctx context.Context, req validator.Int64Request, _ *validator.Int64Response) {
	s.note(ctx, req)
}

func (s spy) ValidateList(ctx context.Context, req validator.ListRequest, _ *validator.ListResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateMap(ctx context.Context, req validator.MapRequest, _ *validator.MapResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateNumber(ctx context.Context, req validator.NumberRequest, _ *validator.NumberResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateObject(ctx context.Context, req validator.ObjectRequest, _ *validator.ObjectResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateSet(ctx context.Context, req validator.SetRequest, _ *validator.SetResponse) {
	s.note(ctx, req)
}

func (s spy) ValidateString(ctx context.Context, req validator.StringRequest, _ *validator.StringResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyBool(ctx context.Context, req plan.BoolRequest, _ *plan.BoolResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyDynamic(ctx context.Context, req plan.DynamicRequest, _ *plan.DynamicResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyFloat32(ctx context.Context, req plan.Float32Request, _ *plan.Float32Response) {
	s.note(ctx, req)
}

func (s spy) PlanModifyFloat64(ctx context.Context, req plan.Float64Request, _ *plan.Float64Response) {
	s.note(ctx, req)
}

func (s spy) PlanModifyInt32(ctx context.Context, req plan.Int32Request, _ *plan.Int32Response) {
	s.note(ctx, req)
}

func (s spy) PlanModifyInt64(ctx context.Context, req plan.Int64Request, _ *plan.Int64Response) {
	s.note(ctx, req)
}

func (s spy) PlanModifyList(ctx context.Context, req plan.ListRequest, _ *plan.ListResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyMap(ctx context.Context, req plan.MapRequest, _ *plan.MapResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyNumber(ctx context.Context, req plan.NumberRequest, _ *plan.NumberResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyObject(ctx context.Context, req plan.ObjectRequest, _ *plan.ObjectResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifySet(ctx context.Context, req plan.SetRequest, _ *plan.SetResponse) {
	s.note(ctx, req)
}

func (s spy) PlanModifyString(ctx context.Context, req plan.StringRequest, _ *plan.StringResponse) {
	s.note(ctx, req)
}
