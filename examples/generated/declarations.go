package main

import (
	"context"
	"crypto/sha256"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/fastset"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// ConfigValidators has all that the provider declares, so the schemas can be generated again at any time.
func (directoryProvider) ConfigValidators(context.Context) []provider.ConfigValidator {
	return []provider.ConfigValidator{
		providerserver.Declare("*", "**", semequal.ByType(), fastset.Linear()),
		providerserver.Declare("*", "id", computed.Stable()),
		providerserver.Declare("*", "**.email", semequal.By(equiv.Fold())),
		providerserver.Declare("directory_user", "aliases", semequal.Unordered(), semequal.EmptyIsNull()),
		providerserver.Declare("directory_user", "password", semequal.By(equiv.Hashed(sha256.New))),
		providerserver.Declare("directory_user", "groups", semequal.ServerAddsElements(isEveryone)),
	}
}

func isEveryone(group types.String) bool { return group.ValueString() == "everyone" }
