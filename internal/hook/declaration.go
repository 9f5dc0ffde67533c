package hook

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// Declaration is what a schema asks of a feature at one place.
type Declaration struct {
	Feature *Feature
	// Name is the call that made it, such as "semequal.By(Fold)", without values.
	Name string
	// Meaning is its description, for generated documentation.
	Meaning string
	// Payload is the feature's own.
	Payload any
}

// Declared is a [Declaration] as a validator of every attribute type, for a
// feature's public type to embed. It validates only that the server has found it.
type Declared struct{ declaration Declaration }

// Declare returns d, ready to embed.
func Declare(d Declaration) Declared { return Declared{d} }

func (d Declared) declared() Declaration { return d.declaration }

// DeclarationOf returns the declaration that v embeds, if any.
func DeclarationOf(v validator.Describer) (Declaration, bool) {
	if holder, ok := v.(interface{ declared() Declaration }); ok {
		return holder.declared(), true
	}
	return Declaration{}, false
}

// Description implements [validator.Describer].
func (d Declared) Description(ctx context.Context) string {
	if found, ok := ctx.Value(probeKey{}).(*[]Declaration); ok {
		*found = append(*found, d.declaration)
	}
	return d.declaration.Meaning
}

// MarkdownDescription implements [validator.Describer].
func (d Declared) MarkdownDescription(ctx context.Context) string { return d.Description(ctx) }

// ValidateString implements [validator.String].
func (d Declared) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateBool implements [validator.Bool].
func (d Declared) ValidateBool(ctx context.Context, req validator.BoolRequest, resp *validator.BoolResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateInt32 implements [validator.Int32].
func (d Declared) ValidateInt32(ctx context.Context, req validator.Int32Request, resp *validator.Int32Response) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateInt64 implements [validator.Int64].
func (d Declared) ValidateInt64(ctx context.Context, req validator.Int64Request, resp *validator.Int64Response) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateFloat32 implements [validator.Float32].
func (d Declared) ValidateFloat32(ctx context.Context, req validator.Float32Request, resp *validator.Float32Response) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateFloat64 implements [validator.Float64].
func (d Declared) ValidateFloat64(ctx context.Context, req validator.Float64Request, resp *validator.Float64Response) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateNumber implements [validator.Number].
func (d Declared) ValidateNumber(ctx context.Context, req validator.NumberRequest, resp *validator.NumberResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateDynamic implements [validator.Dynamic].
func (d Declared) ValidateDynamic(ctx context.Context, req validator.DynamicRequest, resp *validator.DynamicResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateList implements [validator.List].
func (d Declared) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateSet implements [validator.Set].
func (d Declared) ValidateSet(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateMap implements [validator.Map].
func (d Declared) ValidateMap(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}

// ValidateObject implements [validator.Object].
func (d Declared) ValidateObject(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, req.Path))
}
