package hook

import (
	"bytes"
	"encoding/json"
)

// Private is a resource's private state, as the framework stores it: each key's
// JSON is wrapped in base64, inside one JSON object. If any entry is not, the
// framework drops them all without a word.
type Private []byte

// Get returns the JSON under key, or nil.
func (p Private) Get(key string) []byte {
	if !bytes.Contains(p, []byte(key)) {
		return nil // Our keys need no escapes, so this spares most calls the parsing.
	}
	return p.entries()[key]
}

// Set stores JSON under key and keeps the other entries.
func (p *Private) Set(key string, value []byte) {
	entries := p.entries()
	entries[key] = value
	*p, _ = json.Marshal(entries) // A map of bytes always encodes.
}

// Take removes key, keeps the other entries, and returns what [Private.Get] would have.
func (p *Private) Take(key string) []byte {
	value := p.Get(key)
	if value != nil {
		entries := p.entries()
		delete(entries, key)
		*p, _ = json.Marshal(entries)
	}
	return value
}

func (p Private) entries() map[string][]byte {
	var entries map[string][]byte
	if json.Unmarshal(p, &entries) != nil || entries == nil {
		return map[string][]byte{} // It is empty, or SDKv2's, which the framework drops too.
	}
	return entries
}

// ImportMark is what the framework keeps in private state between an import and the read that follows it.
const ImportMark = ".import_before_read"
