package main

import (
	"context"
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type role struct {
	OID      types.String  `tfsdk:"oid"`
	Name     types.String  `tfsdk:"name"`
	MemberOf types.Set     `tfsdk:"member_of"`
	WorkMem  types.String  `tfsdk:"work_mem"`
	JIT      tristate.Bool `tfsdk:"jit"`
	ReadOnly tristate.Bool `tfsdk:"read_only"`
}

// rolesResource is a map of roles that are members of each other.
type rolesResource struct {
	siblings.Resource[role]
	db database
}

func newRolesResource() resource.Resource {
	r := &rolesResource{}
	r.Resource = siblings.Resource[role]{
		Attribute: "roles",
		Refs:      []string{"member_of"},
		ID:        "oid",
		Name:      "name",
		API: func(context.Context, tfsdk.State) (siblings.API[role], diag.Diagnostics) {
			return rolesAPI{r.db}, nil
		},
	}
	return r
}

// PostgreSQL rounds fractions and bytes, and takes a leading zero for octal.
var wholeSize = regexp.MustCompile(`^\s*[1-9]\d* *(kB|MB|GB|TB)?\s*$`)

func (r *rolesResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"roles": schema.MapNestedAttribute{
			Required: true,
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"oid": schema.StringAttribute{Computed: true},
				"name": schema.StringAttribute{
					Required: true,
					Validators: []validator.String{ // A longer name would be cut short, and a NUL dropped.
						stringvalidator.LengthBetween(1, 63),
						stringvalidator.RegexMatches(regexp.MustCompile(`^[^\x00]*$`), "must not hold a NUL"),
					},
				},
				"member_of": schema.SetAttribute{
					Optional: true, ElementType: types.StringType, Description: "Keys of other roles in this map.",
					Validators: []validator.Set{semequal.EmptyIsNull()},
				},
				"work_mem": schema.StringAttribute{Optional: true, Validators: []validator.String{
					semequal.By(equiv.ByteSize(1024, equiv.DefaultSizeUnit("kB"))), // The unit depends on the setting.
					stringvalidator.RegexMatches(wholeSize, "must be a whole number of kB, MB, GB or TB"),
				}},
				"jit":       tristate.Attribute(schema.BoolAttribute{Description: "Unset follows the server."}),
				"read_only": tristate.Attribute(schema.BoolAttribute{Description: "Unset follows the server."}),
			}},
		},
	}}
}

func (r *rolesResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_roles"
}

func (r *rolesResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.db, _ = req.ProviderData.(database)
}
