package rules_test

import (
	"math"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestMisuseFailsValidationAndNamesTheFix(t *testing.T) {
	named := attributes{"name": text(), "secret": schema.StringAttribute{Optional: true, WriteOnly: true}}
	here := path.MatchRelative()
	for want, attribute := range map[string]schema.Attribute{
		"semequal.By(Fold) on v needs a string or a collection of strings":                   objectList(named, fold),
		"By(Trim) on v is the second rule of its kind there. Keep one, or join them":         text(fold, semequal.By(equiv.Trim())),
		"has a rule that is not valid: equiv.New: the key function is nil":                   text(semequal.By(equiv.New(nil))),
		"needs a number or a collection of numbers":                                          text(semequal.Float32Precision()),
		"needs a finite tolerance":                                                           number(semequal.Tolerance(math.NaN())),
		"For false or 0, use semequal.DefaultsTo":                                            flag(semequal.EmptyIsNull()),
		"needs a known value of type basetypes.BoolType":                                     flag(semequal.DefaultsTo(types.StringValue("no"))),
		"needs a value that is not null":                                                     flag(semequal.DefaultsTo(nil)),
		"needs an attribute that is Optional and not Computed":                               schema.BoolAttribute{Optional: true, Computed: true, Validators: []validator.Bool{semequal.ServerDefault()}},
		"semequal.Unordered on v needs a list or a set":                                      text(semequal.Unordered()),
		`has the key "nope", which is no attribute of the elements. Choose from: name, se`:   objectList(named, semequal.Unordered("nope")),
		"There are none: leave the name out":                                                 listOf(types.StringType, semequal.Unordered("name")),
		"which is write-only":                                                                objectList(named, semequal.Unordered("secret")),
		"KeysBy(Fold) on v needs a map":                                                      text(semequal.KeysBy(equiv.Fold())),
		"ServerAddsKeys on v needs a map":                                                    text(semequal.ServerAddsKeys()),
		"[0], which picks one element. Rules hold for all":                                   objectList(named, semequal.At(here.AtListIndex(0), fold)),
		"holds semequal.Unordered, which at v[*].name needs a list":                          objectList(named, semequal.At(here.AtAnyListIndex().AtName("name"), semequal.Unordered())),
		"has a func for basetypes.ListValue, but the values there are basetypes.StringValue": text(semequal.EqualWhen(samePorts)),
		"needs a func that is not nil":                                                       text(semequal.Reconcile[types.String](nil)),
		"on v is a zero value":                                                               text(semequal.Rule{}),
		"on v[*].name needs a map":                                                           objectList(attributes{"name": text(semequal.ServerAddsKeys())}),
	} {
		d := driveOne(t, attribute)
		assert.Contains(t, d.validate(d.v(`null`)), want)
		assert.Contains(t, d.messages(), "ERROR Invalid Schema Declaration")
	}
}
