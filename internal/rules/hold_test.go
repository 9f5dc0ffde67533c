package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	fwserver "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func output(declarations ...validator.String) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, Validators: declarations}
}

func TestMisuseOfComputedDeclarationsNamesTheFix(t *testing.T) {
	stable, unread, once := computed.Stable(), semequal.NotReturned(), semequal.CreateOnly()
	follows := func(source path.Expression) schema.Attribute { return output(computed.ChangesWith(source)) }
	input := func(declaration validator.String) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Validators: []validator.String{declaration}}
	}
	defaulted := output(stable)
	defaulted.Default = stringdefault.StaticString("")
	secret := func(declarations ...validator.String) schema.Attribute {
		return schema.StringAttribute{Optional: true, WriteOnly: true, Validators: declarations}
	}
	elements := schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{
		Attributes: attributes{"id": id}, Validators: []validator.Object{stable},
	}}
	up, w := path.MatchRelative().AtParent(), path.MatchRoot("w")
	keyed := objectList(attributes{"key": text(unread)}, semequal.Unordered("key"))
	digest := output(stable)
	digest.PlanModifiers = []planmodifier.String{planmodifier.UpdateTriggeredBy(planmodifier.Attributes(w))}
	for want, attribute := range map[string]schema.Attribute{
		"computed.Stable on v needs an attribute that is Computed. Set Computed": input(stable),
		"that a Default replaces in every plan. Remove one of the two":           defaulted,
		"is the second declaration there":                                        output(stable, stable),
		"Put it on the Computed attributes inside":                               elements,
		"KeepWhenUnset on v needs an attribute that is Optional and Computed":    output(computed.KeepWhenUnset()),
		"names no source. Give it a path expression, or use computed.Stable":     output(computed.ChangesWith()),
		"has the path nope, which matches nothing in the schema":                 follows(path.MatchRoot("nope")),
		"from the step [*] on":                                               follows(w.AtAnyListIndex()),
		"Name an attribute, or check its AtParent steps":                     follows(up.AtParent().AtName("w")),
		"which matches nothing in the schema. Name an attribute":             follows(up),
		"which is the attribute itself":                                      follows(path.MatchRoot("v")),
		"which is write-only and so never in state. Name the attribute that": follows(w),
		"on v is a zero value":                                               output(computed.Declaration{}),
		"NotReturned on v stands on a write-only attribute":                  secret(unread),
		"CreateOnly on v stands on a write-only attribute":                   secret(once),
		"For one that is only Computed, use computed.Stable":                 output(once),
		"has a key under NotReturned or CreateOnly":                          keyed,
		"stands on a trigger, which plans its own value":                     digest,
	} {
		d := drive(t, schema.Schema{Attributes: attributes{"v": attribute, "w": secret()}})
		assert.Contains(t, d.validate(d.v(`null`)), want)
		assert.Contains(t, d.messages(), "ERROR Invalid Schema Declaration")
	}

	d := driveOn(t, schema.Schema{Attributes: attributes{"v": output(stable)}}, fwserver.NewProtocol6)
	assert.Contains(t, d.validate(d.v(`null`)), "has no effect on the framework's own provider server. Import")
}

// Terraform proposes the ids of the set that had the same index.
func TestStableValuesInASetFollowTheListElementAroundIt(t *testing.T) {
	inner := objectSet(attributes{"name": text(), "id": output(computed.Stable())})
	d := driveOne(t, objectList(attributes{"name": text(), "in": inner}))
	group := func(name, id string) string { return `{"name":"` + name + `","in":[{"name":"x","id":` + id + `}]}` }
	list := func(groups ...string) tftypes.Value { return d.v("[" + strings.Join(groups, ",") + "]") }
	prior := d.wire(list(group("a", `"1"`), group("b", `"2"`)))
	resp, err := d.server.PlanResourceChange(d.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "x_thing", PriorState: prior,
		Config:           d.wire(list(group("new", "null"), group("a", "null"))),
		ProposedNewState: d.wire(list(group("new", `"1"`), group("a", `"2"`))),
	})
	require.NoError(t, err)
	d.same(list(group("new", `"?"`), group("a", `"1"`)), d.result(resp.PlannedState, resp.Diagnostics), "the plan")
}
