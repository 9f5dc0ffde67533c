package hook

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// Declaration is what a schema asks of a feature at one place.
type Declaration struct {
	Feature *Feature
	// Name is the call that made it, such as "semequal.By(Fold)", without values. It is for messages.
	Name string
	Kind Kind
	// Computed says that it is one of package computed that the rules run, such as Stable.
	Computed bool
	// Meaning says what holds, in words for an end user, such as "letter case is ignored".
	Meaning string
	// Payload is the feature's own.
	Payload any
	// Argument is the equiv.Rule of a By or a KeysBy, so that a proposal can include it.
	Argument any
	// Supersedes says that it includes the declaration of its Kind that the node has, and takes its place.
	Supersedes bool
	// Implies, if set, returns what the declaration needs of other features, if it stands on a node of a schema.
	// It is a pointer so that the public types which embed a declaration can be compared.
	Implies *func(Schema, *schematree.Node) []Site
	// Origin is the call of providerserver.Declare that has put it where it stands, if any.
	Origin string

	// fit is set while it is on trial.
	fit *Fit
}

// Declared is a [Declaration] as a validator of every attribute type, for a
// feature's public type to embed. It validates only that the server has found it.
type Declared struct{ holder }

// Declare returns d, ready to embed.
func Declare(d Declaration) Declared { return Declared{holder{d}} }

// OnResource is [Declared] for the ConfigValidators of a resource.
type OnResource struct{ holder }

// DeclareOnResource returns d, ready to embed.
func DeclareOnResource(d Declaration) OnResource { return OnResource{holder{d}} }

// ValidateResource implements [resource.ConfigValidator].
func (d OnResource) ValidateResource(
	ctx context.Context, _ resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, path.Empty()))
}

// OnProvider is [Declared] for the ConfigValidators of a provider.
type OnProvider struct{ holder }

// DeclareOnProvider returns d, ready to embed.
func DeclareOnProvider(d Declaration) OnProvider { return OnProvider{holder{d}} }

// ValidateProvider implements [provider.ConfigValidator].
func (d OnProvider) ValidateProvider(
	ctx context.Context, _ provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse,
) {
	resp.Diagnostics.Append(d.declaration.checkServed(ctx, path.Empty()))
}

// holder is what the three kinds of validator share.
type holder struct{ declaration Declaration }

func (h holder) declared() Declaration { return h.declaration }

// DeclarationOf returns the declaration that v embeds, if any.
func DeclarationOf(v validator.Describer) (Declaration, bool) {
	if holder, ok := v.(interface{ declared() Declaration }); ok {
		return holder.declared(), true
	}
	return Declaration{}, false
}

// Description implements [validator.Describer].
func (h holder) Description(ctx context.Context) string {
	if found, ok := ctx.Value(probeKey{}).(*[]Declaration); ok {
		*found = append(*found, h.declaration)
	}
	return h.declaration.Meaning
}

// MarkdownDescription implements [validator.Describer].
func (h holder) MarkdownDescription(ctx context.Context) string { return h.Description(ctx) }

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
