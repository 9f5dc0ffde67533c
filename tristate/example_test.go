package tristate_test

import (
	"context"
	"encoding/json"
	"fmt"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

func ExampleAttribute() {
	attributes := map[string]schema.Attribute{
		"enabled": tristate.Attribute(schema.BoolAttribute{Description: "Leave unset to inherit."}),
	}
	fmt.Println(attributes["enabled"].IsOptional(), attributes["enabled"].GetType())
	// Output: true tristate.BoolType
}

func ExampleBoolType() {
	attributes := map[string]datasourceschema.Attribute{
		"enabled": datasourceschema.BoolAttribute{Computed: true, CustomType: tristate.BoolType{}},
	}
	fmt.Printf("%T\n", attributes["enabled"].GetType().ValueType(context.Background()))
	// Output: tristate.Bool
}

func ExampleBool() {
	type model struct {
		Enabled tristate.Bool `tfsdk:"enabled"`
	}
	type site struct {
		Enabled *bool `json:"enabled,omitempty"`
	}
	for _, plan := range []model{{tristate.True()}, {tristate.False()}, {tristate.Unset()}} {
		var body site
		body.Enabled = plan.Enabled.Pointer()
		sent, _ := json.Marshal(body)

		answer := body // This API echoes what it is sent.
		state := model{Enabled: tristate.FromPointer(answer.Enabled)}
		fmt.Println(string(sent), state.Enabled)
	}
	// Output:
	// {"enabled":true} true
	// {"enabled":false} false
	// {} <null>
}

func ExampleBool_MarshalJSON() {
	type put struct {
		Enabled tristate.Bool `json:"enabled,omitzero"`
	}
	for _, b := range []tristate.Bool{tristate.True(), tristate.False(), tristate.Unset()} {
		data, _ := json.Marshal(put{Enabled: b})
		fmt.Println(string(data))
	}
	// Output:
	// {"enabled":true}
	// {"enabled":false}
	// {}
}

func ExampleDiff() {
	type patch struct {
		Enabled tristate.Change `json:"enabled,omitzero"`
	}
	prior := tristate.True()
	for _, planned := range []tristate.Bool{tristate.True(), tristate.False(), tristate.Unset()} {
		data, _ := json.Marshal(patch{Enabled: tristate.Diff(prior, planned)})
		fmt.Println(string(data))
	}
	// Output:
	// {}
	// {"enabled":false}
	// {"enabled":null}
}

func ExampleOmitsFalse() {
	fmt.Println(tristate.OmitsFalse(tristate.False(), nil))
	fmt.Println(tristate.OmitsFalse(tristate.Unset(), nil))
	fmt.Println(tristate.OmitsFalse(tristate.True(), nil)) // Drift.
	// Output:
	// false
	// <null>
	// false
}

func ExampleEchoesDefault() {
	const apiDefault = true
	on, off := true, false
	fmt.Println(tristate.EchoesDefault(tristate.Unset(), &on, apiDefault))
	fmt.Println(tristate.EchoesDefault(tristate.Unset(), &off, apiDefault)) // Drift.
	// Output:
	// <null>
	// false
}

func ExampleWords() {
	words := tristate.Words{True: "on", False: "off", Unset: "default"}
	fmt.Println(words.Format(tristate.Unset()))
	fmt.Println(words.Parse("OFF"))
	fmt.Println(words.Parse("auto"))
	// Output:
	// default <nil>
	// false <nil>
	// <null> unknown word "auto", expected one of ["" "default" "off" "on"]
}
