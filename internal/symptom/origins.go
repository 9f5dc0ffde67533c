package symptom

import (
	"encoding/json"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A plan cannot tell an edit from a state that an import or an older version of the provider has left.
// But the commands of an acceptance test all run in one process, each with a new server. So in the author's
// mode the process remembers where each state has come from, and a test's own edits get no finding.

// An origin is where a state has come from: an upgrade, or else the apply of a configuration.
type origin struct {
	upgraded bool
	// config is a hash of that configuration. Terraform always encodes one value in the same way.
	config uint64
	// replaced has, by the name of each top-level attribute that an update has changed, a hash of its old value.
	replaced map[string]uint64
	// settled says that a plan has since found nothing to change.
	settled bool
}

func configHash(config hook.Value) uint64 { return maphash.Bytes(seed, encoded(config)) }

func valueHash(v tftypes.Value) uint64 { return maphash.String(seed, tfvalue.Key(v)) }

// appliedIn returns the origin of an apply's result.
func (w *Watcher) appliedIn(x Exchange) origin {
	from := origin{config: configHash(x.Config), replaced: map[string]uint64{}}
	if x.Prior.IsNull() {
		return from
	}
	for _, n := range w.Root.Attributes {
		old := at(x.Prior.Get(), n)
		if !tfvalue.Equal(old, at(x.Result.Get(), n)) {
			from.replaced[n.Name] = valueHash(old)
		}
	}
	return from
}

// maxOrigins bounds each half of an [originsByState]. An entry has only hashes.
const maxOrigins = 1 << 14

// originsByState forgets its older half whenever the recent one is full.
type originsByState struct {
	mu            sync.Mutex
	recent, older map[stateKey]origin
}

var origins originsByState

func (o *originsByState) set(state stateKey, from origin) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.recent == nil || len(o.recent) >= maxOrigins {
		o.older, o.recent = o.recent, map[stateKey]origin{}
	}
	o.recent[state] = from
}

func (o *originsByState) get(state stateKey) (from origin, known bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	from, known = o.recent[state]
	if !known {
		from, known = o.older[state]
	}
	return from, known
}

// inherit gives a refreshed state the origin of the one before it.
func (o *originsByState) inherit(before, after stateKey) {
	if from, known := o.get(before); known {
		o.set(after, from)
	}
}

// Upgraded notes a state that another schema has written. Terraform asks for an upgrade
// before every read, so only the stored version or a missing attribute shows a real one.
func (w *Watcher) Upgraded(version int64, stored []byte, state hook.Value) {
	if !w.forAuthor() {
		return
	}
	var attributes map[string]json.RawMessage
	_ = json.Unmarshal(stored, &attributes) // A state that is no JSON is older than any of the framework's.
	missing := func(n *schematree.Node) bool { return attributes[n.Name] == nil }
	if version != w.Version || slices.ContainsFunc(w.Root.Attributes, missing) {
		w.Moved(state)
	}
}

// Moved notes a state that another resource type has written.
func (w *Watcher) Moved(state hook.Value) {
	if w.forAuthor() {
		origins.set(w.key(encoded(state)), origin{upgraded: true})
	}
}

// writtenBySDK reports whether private state is SDKv2's. That is null or plain JSON, where the framework's has only base64.
func writtenBySDK(private hook.Private) bool {
	var entries map[string][]byte
	err := json.Unmarshal(private, &entries)
	return len(private) > 0 && (err != nil || entries == nil)
}
