package rules

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/serverdefault"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// memory is what ServerDefault knows of one state, and lesson what it knows of one value.
type (
	memory = serverdefault.Memory
	lesson = serverdefault.Lesson
)

// recall reads the memory about a state. It is nil for a schema without that rule.
func recall(root *node, private hook.Private, state hook.Value) *memory {
	if !root.needsBelow.any(learned) {
		return nil
	}
	return serverdefault.Recall(private, labelsIn(root, state))
}

// remember puts a memory into the private state of a call's result.
func remember(root *node, m *memory, call *hook.Call) {
	if m != nil {
		m.Store(&call.Private, labelsIn(root, call.Result))
	}
}

func labelsIn(root *node, state hook.Value) serverdefault.Labels {
	labels := serverdefault.Labels{}
	root.eachDefault("$", state.Get(), func(n *node, label string, _ tftypes.Value) {
		labels[n.position] = append(labels[n.position], label)
	})
	for _, n := range root.needing(learned) {
		labels[n.position] = slices.Sorted(slices.Values(labels[n.position])) // This also lists those without a value.
	}
	return labels
}

func decodeDefault(n *node, encoded []byte) (tftypes.Value, bool) {
	if encoded == nil {
		return tftypes.Value{}, false
	}
	value := hook.Received(n.Raw, &tfprotov6.DynamicValue{MsgPack: encoded}).Get()
	return value, tfvalue.Present(value)
}

func encodeDefault(n *node, value tftypes.Value) []byte {
	encoded, _ := tfprotov6.NewDynamicValue(n.Raw, value) // It was decoded with this type.
	return encoded.MsgPack
}
