package catalogsync

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A quiet update keeps computed values known, and a sync makes them unknown. Terraform plans
// the update again in the apply, where the record may say otherwise, and fails if a value
// goes from known to unknown. So state alone, which both plans get, decides what a quiet
// follower's plan looks like, and the record decides what the apply does:
//
//	state                       the plan shows   with news   without
//	flag true, or a sync owed   a sync           a sync      a sync
//	a sync expected             a sync           a sync      quiet
//	none of these               a quiet update   a sync      quiet
//
// Read leaves the marks. News without one means that Read was skipped, or came before the publisher.

// insteadKey holds the plan that the apply is to follow, where Terraform is shown another. It
// travels in private state from the plan to the apply, which takes it out.
const insteadKey = "catalogsync.instead"

type instead struct {
	// Plan is in MessagePack.
	Plan  []byte `json:"plan"`
	Quiet bool   `json:"quiet"`
}

// respelled reports whether a plan that edits nothing still differs from state, and whether it
// must reach Update even so: no comparison shows that a write-only value in it is the old one.
func (p *syncPlan) respelled() (differs, mustSend bool) {
	for _, attribute := range p.root.Attributes {
		if tfvalue.Equal(p.stored(attribute), tfvalue.Child(p.unsynced, attribute.Name)) {
			continue
		}
		differs = true
		mustSend = mustSend || attribute.Holds(func(n *schematree.Node) bool {
			return n.WriteOnly && holds(n, p.config, func(v tftypes.Value) bool { return !v.IsNull() })
		})
	}
	return differs, mustSend
}

// applyInstead has the apply follow another plan than the call's result.
func (p *syncPlan) applyInstead(plan hook.Value, quiet bool) {
	wire, err := plan.Wire()
	if err != nil {
		panic(err) // The framework has made this plan. The server reports a panic.
	}
	text, _ := json.Marshal(instead{wire.MsgPack, quiet}) // Bytes and a bool always encode.
	p.call.Private.Set(insteadKey, text)
	p.applies = &plan
}

// followInstead gives the apply the plan that applyInstead has left, if any. It returns
// what is to run last.
func (f follower) followInstead(call *hook.Call) (last func()) {
	var other instead
	if json.Unmarshal(call.PriorPrivate.Take(insteadKey), &other) != nil || call.Prior.IsNull() || call.Planned.IsNull() {
		return func() {}
	}
	shown := call.Planned
	call.Planned = hook.Received(f.root.Raw, &tfprotov6.DynamicValue{MsgPack: other.Plan})
	if call.Skip = other.Quiet; call.Skip {
		call.Prior = call.Planned
		return func() {}
	}
	return func() { f.withhold(call, shown.Get()) }
}

// withhold keeps from state what a sync has changed although Terraform was shown it as known.
// The sync stays owed until Read has brought those values, since some come only from a write.
func (f follower) withhold(call *hook.Call, shown tftypes.Value) {
	if call.Failed || call.Result.IsNull() {
		return
	}
	mark, flags := owed{Version: 1, Withheld: map[string]string{}}, flagsOf(f.follows)
	for _, attribute := range f.root.Attributes {
		of := func(v tftypes.Value) tftypes.Value { return tfvalue.Child(v, attribute.Name) }
		got := of(call.Result.Get())
		if of(call.Planned.Get()).IsFullyKnown() || tfvalue.Equal(got, of(shown)) {
			continue
		}
		call.Result.Set(tfvalue.With(call.Result.Get(), attribute.Name, of(shown)))
		if !slices.Contains(flags, attribute) {
			mark.Withheld[attribute.Name] = fingerprint(got)
		}
	}
	if len(mark.Withheld) > 0 {
		text, _ := json.Marshal(mark) // Strings and a number always encode.
		call.Private.Set(owedKey, text)
	}
}

// owed is the value under owedKey.
type owed struct {
	Version int `json:"version"`
	// Withheld has a fingerprint of each top-level value that state has yet to get.
	Withheld map[string]string `json:"withheld"`
}

// arrived reports whether a resource has every value that was withheld.
func (o owed) arrived(resource tftypes.Value) bool {
	values := tfvalue.Entries(resource)
	for name, want := range o.Withheld {
		if value, exists := values[name]; exists && fingerprint(value) != want {
			return false
		}
	}
	return true
}

func fingerprint(v tftypes.Value) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(tfvalue.Key(v))))
}
