package tristate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// StateUpgrader returns an upgrader for state in which attributes that are now
// a [Bool] were strings. It finds them in the current schema, at any depth, and
// reads each with [Words.Parse]; those that were bools already stay as they are.
//
// Everything else must have kept its type. An attribute that the schema has
// dropped is dropped, and a new one is null.
func (w Words) StateUpgrader() resource.StateUpgrader {
	return resource.StateUpgrader{StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		if err := (upgrade{w, resp}).run(ctx, req.RawState); err != nil {
			resp.Diagnostics.AddError(upgradeFailed, fmt.Sprintf(
				"The saved state does not fit the resource's schema: %s\n\n"+
					"If it was written by Terraform 0.11 or earlier, refresh it with the previous version of the provider. "+
					"Otherwise, please report this to the provider's developers.", err))
		}
	}}
}

const upgradeFailed = "Unable to Upgrade Resource State"

type upgrade struct {
	words Words
	resp  *resource.UpgradeStateResponse
}

func (u upgrade) run(ctx context.Context, saved *tfprotov6.RawState) error {
	var state any
	decoder := json.NewDecoder(bytes.NewReader(saved.JSON))
	decoder.UseNumber() // A float64 would round large ids.
	if err := decoder.Decode(&state); err != nil {
		return err
	}
	typ := u.resp.State.Schema.Type()
	data, err := json.Marshal(u.convert(ctx, typ, tftypes.NewAttributePath(), state))
	if err != nil || u.resp.Diagnostics.HasError() {
		return err
	}
	u.resp.State.Raw, err = tftypes.ValueFromJSONWithOpts(data, typ.TerraformType(ctx),
		tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true})
	return err
}

// convert replaces the words in a decoded JSON value of type typ.
func (u upgrade) convert(ctx context.Context, typ attr.Type, at *tftypes.AttributePath, value any) any {
	child := func(step tftypes.AttributePathStep, value any) any {
		next, _ := typ.ApplyTerraform5AttributePathStep(step)
		if childType, ok := next.(attr.Type); ok {
			return u.convert(ctx, childType, tftypes.NewAttributePathWithSteps(append(at.Steps(), step)), value)
		}
		return value // Not in the schema, or dynamic.
	}
	switch value := value.(type) {
	case string:
		if (BoolType{}).Equal(typ) {
			return u.parse(ctx, at, value)
		}
	case []any:
		isSet := typ.TerraformType(ctx).Is(tftypes.Set{})
		for i := range value {
			var step tftypes.AttributePathStep = tftypes.ElementKeyInt(i)
			if isSet {
				step = tftypes.ElementKeyValue{} // All elements have the same schema.
			}
			value[i] = child(step, value[i])
		}
	case map[string]any:
		_, isObject := typ.(attr.TypeWithAttributeTypes)
		for key := range value {
			var step tftypes.AttributePathStep = tftypes.ElementKeyString(key)
			if isObject {
				step = tftypes.AttributeName(key)
			}
			value[key] = child(step, value[key])
		}
	}
	return value
}

func (u upgrade) parse(ctx context.Context, at *tftypes.AttributePath, word string) Bool {
	b, err := u.words.Parse(word)
	if err == nil {
		return b
	}
	if errors.Is(err, errUnknownWord) && u.isSensitive(ctx, at) {
		err = errUnknownWord
	}
	p := frameworkPath(at)
	u.resp.Diagnostics.AddAttributeError(p, upgradeFailed, fmt.Sprintf(
		"A value saved for %s cannot be read as true, false or unset: %s.\n\n"+
			"Change it with the previous version of the provider, or report it to the provider's developers.", schemaName(p), err))
	return b
}

func (u upgrade) isSensitive(ctx context.Context, at *tftypes.AttributePath) bool {
	for ; len(at.Steps()) > 0; at = at.WithoutLastStep() {
		if a, err := u.resp.State.Schema.AttributeAtTerraformPath(ctx, at); err == nil && a.IsSensitive() {
			return true
		}
	}
	return false
}
