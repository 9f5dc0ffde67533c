package soak

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/catalogsync"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	digests "github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type attributes = map[string]schema.Attribute

var (
	folded    = semequal.By(equiv.Fold())
	trimmed   = semequal.By(equiv.Trim())
	asJSON    = semequal.By(equiv.JSON())
	duration  = semequal.By(equiv.Duration())
	orEmpty   = semequal.EmptyIsNull()
	roleNames = equiv.Aliases(map[string]string{"roles/owner": "OWNER", "roles/editor": "WRITER"})

	tierAttribute = optional(folded, semequal.ServerDefaultOnPut())
	flagAttribute = tristate.Attribute(schema.BoolAttribute{})
	number        = schema.Int64Attribute{Computed: true}
)

func required(rules ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Required: true, Validators: rules}
}

func optional(rules ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: rules}
}

func immutable(rules ...validator.String) schema.StringAttribute {
	return replacing(required(rules...))
}

func replacing(attribute schema.StringAttribute) schema.StringAttribute {
	attribute.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return attribute
}

func fromAPI(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: modifiers}
}

func stringList(rules ...validator.List) schema.ListAttribute {
	return schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: rules}
}

func wrapper(rule equiv.Rule) schema.StringAttribute {
	custom := semequal.StringType{SemanticEqualityFunc: semequal.Func(rule)}
	return schema.StringAttribute{Optional: true, CustomType: custom}
}

func source(name string) digests.Source { return digests.Attributes(path.MatchRoot(name)) }

var serviceSchema = attributes{
	"id":       required(),
	"region":   immutable(folded),
	"config":   required(asJSON),
	"timeout":  required(duration),
	"manifest": optional(semequal.By(equiv.YAML())),
	"memory":   optional(semequal.By(equiv.Quantity())),
	"expires":  optional(semequal.By(equiv.Time())),
	"endpoint": optional(semequal.By(equiv.URL())),
	"version":  required(semequal.By(equiv.VersionPrefix())),
	"password": optional(semequal.By(equiv.Masked())),
	"note":     optional(orEmpty),
	"tier":     tierAttribute,
	"public":   flagAttribute,
	"policy":   wrapper(equiv.Policy()),
	"path":     stringList(folded, orEmpty),
	"zones":    stringList(folded, orEmpty, semequal.Unordered()),
	"labels": schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Map{
		duration, orEmpty, semequal.KeysBy(equiv.Fold()), semequal.ServerAddsKeys("sys:*"),
	}},
	"rules": schema.ListNestedAttribute{
		Optional: true, Validators: []validator.List{orEmpty, semequal.Unordered("name")},
		NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"id":      fromAPI(),
			"name":    required(folded),
			"network": required(semequal.By(equiv.CIDR())),
			"port": schema.Int64Attribute{
				Optional: true, Validators: []validator.Int64{semequal.DefaultsTo(types.Int64Value(443))},
			},
			"note": optional(orEmpty),
			"tier": tierAttribute,
		}},
	},
	"backends": schema.SetNestedAttribute{
		Optional: true, Validators: []validator.Set{orEmpty},
		NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"host": required(semequal.By(equiv.DNSName())),
			"pool": required(folded),
			"tier": tierAttribute,
		}},
	},
	"revision": number,
	"digest":   fromAPI(digests.Digest(source("config").By(equiv.JSON()), source("timeout").By(equiv.Duration()))),
}

var panelSchema = attributes{
	"id":       required(),
	"cache":    flagAttribute,
	"debug":    flagAttribute,
	"compress": flagAttribute,
	"http3":    flagAttribute,
	"motd":     optional(trimmed),
	"home":     wrapper(equiv.DNSName()),
}

var grantSchema = attributes{
	"id":     required(),
	"member": immutable(folded),
	"role":   immutable(semequal.By(roleNames)),
}

var itemSchema = attributes{
	"id":       required(catalogsync.Publishes("item", path.MatchRoot("data"))),
	"data":     required(asJSON),
	"label":    required(folded),
	"revision": number,
	"digest":   fromAPI(digests.Digest(source("data").By(equiv.JSON()))),
}

var copySchema = attributes{
	"id":           required(),
	"blueprint_id": required(catalogsync.Publishes("blueprint")),
	"catalog_id": required(catalogsync.Follows("item",
		catalogsync.When(path.Root("sync")), catalogsync.StaleWhen(path.Root("stale")))),
	"sync":     flagAttribute,
	"note":     required(trimmed),
	"stale":    schema.BoolAttribute{Computed: true},
	"data":     fromAPI(),
	"revision": number,
}

var commitSchema = attributes{
	"id":          required(catalogsync.Follows("blueprint", catalogsync.StaleWhen(path.Root("uncommitted")))),
	"message":     required(trimmed),
	"uncommitted": schema.BoolAttribute{Computed: true},
	"revision":    number,
}

var jobSchema = attributes{
	"id":                  required(),
	"command":             required(trimmed),
	"queue":               immutable(folded),
	"file":                required(),
	"file_digest":         fromAPI(digests.UpdateTriggeredBy(digests.File(path.MatchRoot("file")))),
	"token_wo":            schema.StringAttribute{Optional: true, WriteOnly: true},
	"token_digest":        fromAPI(digests.UpdateTriggeredBy(source("token_wo"))),
	"update_triggered_by": digests.TriggersAttribute(),
	"revision":            number,
	"digest": fromAPI(digests.Digest(
		source("command").By(equiv.Trim()), source("file_digest"), source("update_triggered_by"),
	)),
}

// A clock's zero is unknown in any plan that changes its tick.
var clockSchema = attributes{"id": required(), "tick": required(), "zero": number}

var teamsSchema = attributes{
	"teams": schema.MapNestedAttribute{
		Required: true, NestedObject: schema.NestedAttributeObject{Attributes: teamSchema},
	},
}

var teamSchema = attributes{
	"id":       fromAPI(),
	"name":     required(),
	"parent":   optional(),
	"kind":     required(folded),
	"timeout":  optional(duration),
	"note":     optional(orEmpty),
	"tier":     tierAttribute,
	"visible":  flagAttribute,
	"sites":    stringList(folded, orEmpty, semequal.Unordered()),
	"members":  stringList(folded, orEmpty, semequal.Unordered()),
	"revision": number,
}
