package tristate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// StateUpgrader returns an upgrader for state in which attributes that are now
// a [Bool] were strings. It finds them in the current schema, at any depth, and
// reads each with [Words.Parse]; those that were bools already stay as they are.
//
// Everything else must have kept its type. An attribute that the schema has
// dropped is dropped, and a new one is null.
func (w Words) StateUpgrader() resource.StateUpgrader {
	return resource.StateUpgrader{StateUpgrader: w.upgradeState}
}

func (w Words) upgradeState(
	ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse,
) {
	if err := (upgrade{w, schematree.Of(ctx, resp.State.Schema), resp}).run(req.RawState); err != nil {
		resp.Diagnostics.AddError(upgradeFailed, fmt.Sprintf(
			"The saved state does not fit the resource's schema: %s\n\n"+
				"If it was written by Terraform 0.11 or earlier, refresh it with the previous version "+
				"of the provider. Otherwise, please report this to the provider's developers.", err))
	}
}

const upgradeFailed = "Unable to Upgrade Resource State"

type upgrade struct {
	words Words
	root  *schematree.Node
	resp  *resource.UpgradeStateResponse
}

func (u upgrade) run(saved *tfprotov6.RawState) error {
	var state any
	decoder := json.NewDecoder(bytes.NewReader(saved.JSON))
	decoder.UseNumber() // A float64 would round large ids.
	if err := decoder.Decode(&state); err != nil {
		return err
	}
	data, err := json.Marshal(u.convert(u.root, path.Empty(), state))
	if err != nil || u.resp.Diagnostics.HasError() {
		return err
	}
	lenient := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
	u.resp.State.Raw, err = tfprotov6.RawState{JSON: data}.UnmarshalWithOpts(u.root.Raw, lenient)
	return err
}

// convert replaces the words in the decoded JSON value at n and p.
func (u upgrade) convert(n *schematree.Node, p path.Path, value any) any {
	part := func(slot tfvalue.Slot, value any) any {
		if child, at := descend(n, p, slot); child != nil {
			return u.convert(child, at, value)
		}
		return value // Not in the schema, or dynamic.
	}
	switch value := value.(type) {
	case string:
		if isTristate(n) {
			return u.parse(n, p, value)
		}
	case []any:
		for i := range value {
			value[i] = part(tfvalue.Nth(i), value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = part(tfvalue.Named(key), value[key])
		}
	}
	return value
}

func (u upgrade) parse(n *schematree.Node, p path.Path, word string) Bool {
	b, err := u.words.Parse(word)
	if err == nil {
		return b
	}
	if errors.Is(err, errUnknownWord) && n.Touches(func(n *schematree.Node) bool { return n.Sensitive }) {
		err = errUnknownWord
	}
	// No path is attached, since the fault is in state and not in the configuration.
	u.resp.Diagnostics.AddError(upgradeFailed, fmt.Sprintf(
		"A value saved for %s cannot be read as true, false or unset: %s.\n\n"+
			"Change it with the previous version of the provider, or report it to the provider's developers.",
		tfvalue.Describe(p), err))
	return b
}
