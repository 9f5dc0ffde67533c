package fastsets

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// demoed has the declared firewall and the plain one side by side.
var demoed = metered("fastsets", provider.Fake{
	Managed: []resource.Resource{newFirewall("firewall", false), newFirewall("plain_firewall", true)},
}.Serve)

// Scenarios returns the demo of a set of a hundred objects.
func Scenarios() []demo.Scenario {
	play := func(resourceType string, tell func(s *demo.Stage, format string, args ...any)) func(*demo.Stage) {
		return func(s *demo.Stage) {
			s.Write(firewallOf(resourceType, 1))
			s.Apply()
			spent, err := measure(s.Workspace, func() { s.ExpectEmptyPlan() })
			if err != nil {
				s.Fault("%v", err)
				return
			}
			tell(s, "That plan took the provider %.2f seconds of CPU time and %.0f MB.", spent.Provider, spent.Bytes/1e6)
		}
	}
	return []demo.Scenario{{
		Title: "A large set makes every plan slow",
		Fix: `Validators: []validator.Set{fastset.Linear()},
model.Rules, diags = fastset.ValueFrom(ctx, ruleType, answer.Rules)`,
		Provider: demoed,
		API:      newAPI,
		Without:  play("fake_plain_firewall", (*demo.Stage).Fault),
		With:     play("fake_firewall", (*demo.Stage).Say),
	}}
}
