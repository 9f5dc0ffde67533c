package rules

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/serverdefault"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// memoryKey holds a JSON object of lessons by label. Another format takes another key.
const memoryKey = "semequal.server_defaults.v1"

// lesson is what successful writes have shown about one place.
type lesson struct {
	// Unset says that the last write sent no value.
	Unset bool `json:"unset,omitempty"`
	// Default is the learned default, in Terraform's MessagePack encoding.
	Default []byte `json:"default,omitempty"`
}

// memory is what ServerDefault knows during one call.
type memory struct {
	known map[string]lesson
	// held has the prior state's values, and next what will be known. Both are
	// nil except after a successful write.
	held map[string]tftypes.Value
	next map[string]lesson
}

func recall(private hook.Private) *memory {
	m := &memory{}
	if json.Unmarshal(private.Get(memoryKey), &m.known) != nil {
		m.known = nil // Without lessons, defaults show as a difference; nothing is hidden.
	}
	return m
}

func (m *memory) save(private hook.Private) {
	encoded, _ := json.Marshal(m.next) // Bools and bytes always encode.
	private.Set(memoryKey, encoded)
}

// beginLearning prepares for a merge after a successful write. Lessons about
// places that are gone are forgotten.
func (c comparer) beginLearning(root *node, prior, planned tftypes.Value) {
	m := c.memory
	m.held, m.next = map[string]tftypes.Value{}, map[string]lesson{}
	c.visitDefaults(placeOf(root), prior, func(label string, v tftypes.Value) { m.held[label] = v })
	c.visitDefaults(placeOf(root), planned, func(label string, v tftypes.Value) {
		m.next[label] = lesson{Unset: v.IsNull(), Default: m.known[label].Default}
	})
	c.carryDefaults(placeOf(root), prior, planned)
}

func (c comparer) visitDefaults(at *place, v tftypes.Value, visit func(label string, v tftypes.Value)) {
	if at.serverDefault {
		visit(at.label, v)
	}
	if !at.learns {
		return
	}
	for name, part := range tfvalue.Entries(v) {
		c.visitDefaults(at.atEntry(name), part, visit)
	}
	elements := tfvalue.Elements(v)
	labels := c.labels(at.node, elements)
	for i, element := range elements {
		if labels == nil {
			c.visitDefaults(at.atIndex(i), element, visit)
		} else {
			c.visitDefaults(at.atElement(i, labels), element, visit)
		}
	}
}

// labels names the elements of a set or an unordered list by their identity.
func (c comparer) labels(n *node, elements []tftypes.Value) (labels []string) {
	if len(elements) == 0 || !n.element.learns || !n.unordered && !n.Raw.Is(tftypes.Set{}) {
		return nil
	}
	// A label must be the same in the plan and in state, even if a key is computed.
	unwritten := n.element.find(func(below *node) bool { return below.serverDefault || below.Computed })
	without, seen := slices.Concat(n.element.incidental, unwritten), map[string]int{}
	for _, element := range elements {
		key := c.key(n.element, element, without)
		hash := sha256.Sum256([]byte(key))
		labels = append(labels, fmt.Sprintf("%x-%d", hash[:12], seen[key]))
		seen[key]++
	}
	return labels
}

// isServerDefault reports whether got is to be read as null. After a write that
// sent nothing it always is, since Terraform accepts no other result; what is
// not learned then shows as drift at the next read.
func (c comparer) isServerDefault(at *place, wrote, got tftypes.Value) bool {
	if !at.serverDefault || c.symmetric || at.label == "" || got.IsNull() {
		return false
	}
	known := c.memory.known[at.label]
	if c.memory.next == nil {
		learned, ok := known.decode(at.node)
		return ok && (wrote.IsNull() || known.Unset) && c.strictly().agree(at, learned, got)
	}
	if wrote.IsNull() {
		c.learn(at, got)
	}
	return wrote.IsNull()
}

func (c comparer) learn(at *place, echo tftypes.Value) {
	known, seen := c.memory.known[at.label]
	prior, existed := c.memory.held[at.label]
	write := serverdefault.Write[string]{Echo: c.key(at.node, echo, nil), Fresh: at.writesReset || !existed && !seen}
	if existed && !prior.IsNull() {
		write.Prior = new(c.key(at.node, prior, nil))
	}
	if learned, ok := known.decode(at.node); ok {
		write.Learned = new(c.key(at.node, learned, nil))
	}
	known.Unset = true
	switch {
	case write.TeachesDefault():
		known.encode(at.node, echo)
	case !seen:
		// The object was imported, or is older than the rule. Without this it could never converge.
		known.encode(at.node, echo)
		c.report.warn(at, "Remote Value Taken as the Default", "The update sent no value for %s, and the API answered with one "+
			"that it may have held before. That value is read as null from now on.\n\nIf it is not the API's default, set the attribute to the value that you want.")
	default:
		c.report.warn(at, "Attribute May Not Have Been Unset", "The update sent no value for %s, and the API answered with one "+
			"that is not known to be its default, so the next plan shows it as a difference.\n\nSet the attribute to the value that you want, or replace the resource.")
	}
	c.memory.next[at.label] = known
}

func (l lesson) decode(n *node) (tftypes.Value, bool) {
	value, err := tfprotov6.DynamicValue{MsgPack: l.Default}.Unmarshal(n.Raw)
	return value, err == nil && tfvalue.Present(value)
}

func (l *lesson) encode(n *node, value tftypes.Value) {
	encoded, _ := tfprotov6.NewDynamicValue(n.Raw, value) // It was decoded with this type.
	l.Default = encoded.MsgPack
}
