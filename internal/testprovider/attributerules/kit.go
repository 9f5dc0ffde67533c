// Package attributerules tries semequal's attribute rules on a real terraform or tofu.
package attributerules

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

// kit builds a schema with its rules or, for a control, without them.
type kit bool

const (
	ruled kit = true
	plain kit = false
)

// on returns rules as the validators of one attribute type.
func on[V validator.Describer](k kit, rules ...semequal.Rule) (validators []V) {
	for _, rule := range rules {
		if k == ruled {
			validators = append(validators, validator.Describer(rule).(V))
		}
	}
	return validators
}

func (k kit) text(rules ...semequal.Rule) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Validators: on[validator.String](k, rules...)}
}

func (k kit) objectList(children attributes, rules ...semequal.Rule) schema.ListNestedAttribute {
	return schema.ListNestedAttribute{
		Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: children}, Validators: on[validator.List](k, rules...),
	}
}

var fromAPI = schema.StringAttribute{Computed: true}

// document is a resource with an id and the given attributes and blocks.
func document(kind string, own attributes, ownBlocks blocks) provider.Document {
	all := attributes{"id": schema.StringAttribute{Required: true}}
	maps.Copy(all, own)
	return provider.Document{Kind: kind, Definition: schema.Schema{Attributes: all, Blocks: ownBlocks}}
}

func managing(resources ...resource.Resource) provider.Fake { return provider.Fake{Managed: resources} }
