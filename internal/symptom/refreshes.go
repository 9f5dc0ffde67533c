package symptom

import (
	"bytes"
	"container/list"
	"slices"
	"sync"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
)

// Terraform plans a resource right after it has read it, so there are about as many entries as its
// -parallelism. But no plan follows the reads of -refresh-only, and the oldest entries then have to go.
const (
	maxEntries = 512
	maxBytes   = 32 << 20
	// maxTwins bounds the reads of one entry.
	maxTwins = 16
)

// Refreshes has one server's reads whose plans are still to come. The zero value is ready for use.
type Refreshes struct {
	mu      sync.Mutex
	byState map[stateKey]*list.Element
	// entries has the oldest first, and size counts their bytes.
	entries list.List
	size    int
	// command counts the times that the provider was configured.
	command int
}

type stateKey struct {
	typeName    string
	fingerprint uint64
}

func (w *Watcher) key(state []byte) stateKey { return stateKey{w.TypeName, fingerprint(state)} }

// A refresh is one read, with its states still encoded.
type refresh struct {
	before, after []byte
	// imported says that it has followed an import, and fromSDK that SDKv2 has written the state.
	imported, fromSDK bool
}

func (r refresh) size() int { return len(r.before) + len(r.after) }

// An entry has the reads whose results share a key. Nothing tells which plan belongs to which
// of them, so each plan gets them all, and the last one frees them.
type entry struct {
	key     stateKey
	reads   []refresh
	waiting int
	command int
}

// NextCommand is called when the provider is configured. It forgets nothing: under terraform-plugin-testing
// aliases share a server, so one may be configured between another's read and plan.
func (r *Refreshes) NextCommand() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.command++
}

func (r *Refreshes) add(key stateKey, read refresh) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// What an earlier command has left, such as an import, says nothing about a state that is read again.
	if old := r.byState[key]; old != nil && entryIn(old).command != r.command {
		r.remove(old)
	}
	if r.byState == nil {
		r.byState = map[stateKey]*list.Element{}
	}
	if r.byState[key] == nil {
		r.byState[key] = r.entries.PushBack(&entry{key: key, command: r.command})
	}
	e := entryIn(r.byState[key])
	e.waiting++
	repeated := slices.ContainsFunc(e.reads, func(other refresh) bool { return bytes.Equal(other.before, read.before) })
	if !repeated && len(e.reads) < maxTwins {
		e.reads = append(e.reads, read)
		r.size += read.size()
	}
	for r.entries.Len() > maxEntries || r.size > maxBytes {
		r.remove(r.entries.Front())
	}
}

// take returns the reads that may have given a plan's prior state.
func (r *Refreshes) take(key stateKey) []refresh {
	r.mu.Lock()
	defer r.mu.Unlock()
	found := r.byState[key]
	if found == nil {
		return nil
	}
	e := entryIn(found)
	e.waiting--
	if e.waiting == 0 {
		r.remove(found)
	}
	return slices.Clone(e.reads)
}

func (r *Refreshes) remove(element *list.Element) {
	e := entryIn(element)
	r.entries.Remove(element)
	delete(r.byState, e.key)
	for _, read := range e.reads {
		r.size -= read.size()
	}
}

func entryIn(element *list.Element) *entry { return element.Value.(*entry) }

// Read remembers a read for its plan. private is what Terraform has sent, and answer what it gets back.
func (w *Watcher) Read(state hook.Value, private hook.Private, answer hook.Response) {
	if answer.Failed || answer.Deferred || answer.Result.IsNull() {
		return
	}
	read := refresh{before: encoded(state), after: encoded(answer.Result), imported: private.Get(hook.ImportMark) != nil}
	key := w.key(read.after)
	if w.forAuthor() {
		read.fromSDK = writtenBySDK(private)
		origins.inherit(w.key(read.before), key)
	}
	w.refreshes.add(key, read)
}
