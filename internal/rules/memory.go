package rules

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The keys in private state. Version 1 is only read.
const (
	memoryKey   = "semequal.server_defaults.v2"
	memoryKeyV1 = "semequal.server_defaults.v1"
)

// lesson is what writes have shown about one place under ServerDefault. A place that
// has none was never written by us.
type lesson struct {
	// Unset says that the last write sent no value.
	Unset bool `json:"unset,omitempty"`
	// Refused says that the API answered it with a value that may be a leftover.
	Refused bool `json:"-"`
	// Default is the learned default, in Terraform's MessagePack encoding.
	Default []byte `json:"default,omitempty"`
}

// memory is what ServerDefault knows of one state. It is nil for a schema without that rule.
type memory struct {
	// lessons is by label.
	lessons map[string]lesson
	// defaults has each position that we have written before, with the defaults learned there.
	defaults map[*node][][]byte
	// complete says that a write has just gone over all places. Until then, a default outlasts a
	// drift that takes its element out of state.
	complete bool
}

// chapter is the stored form of the lessons at one position in the schema. To be small,
// it names no place. The labels follow from the state that it is stored with.
type chapter struct {
	// Places is a hash of the sorted labels. If state has others, the lessons are void.
	Places   string   `json:"places"`
	Defaults [][]byte `json:"defaults,omitempty"`
	// Lessons has a code for each label: the sum of the flags below, and of defaultStep
	// times the default's place in Defaults, counted from 1.
	Lessons []int `json:"lessons"`
}

const (
	seenFlag = 1 << iota
	unsetFlag
	refusedFlag
	defaultStep
)

// recall reads the lessons about a state. Where they cannot be read there are none, so
// defaults show as a difference and nothing is hidden.
func recall(root *node, private hook.Private, state hook.Value) *memory {
	if !root.needsBelow.any(learned) {
		return nil
	}
	m := &memory{lessons: map[string]lesson{}, defaults: map[*node][][]byte{}}
	// Version 1 goes first: if it is there, an older release has written since we did.
	if old := private.Get(memoryKeyV1); old != nil {
		m.recallV1(root, old)
		return m
	}
	var compressed []byte
	var chapters map[string]chapter
	if json.Unmarshal(private.Get(memoryKey), &compressed) != nil ||
		json.NewDecoder(flate.NewReader(bytes.NewReader(compressed))).Decode(&chapters) != nil {
		return m
	}
	labels := sortedLabels(root, state)
	for _, n := range root.needing(learned) {
		stored, found := chapters[n.position]
		if !found {
			continue
		}
		m.defaults[n] = stored.Defaults
		if stored.Places != fingerprint(labels[n]) || len(stored.Lessons) != len(labels[n]) {
			continue
		}
		for i, code := range stored.Lessons {
			l := lesson{Unset: code&unsetFlag != 0, Refused: code&refusedFlag != 0}
			if place := code / defaultStep; 0 < place && place <= len(stored.Defaults) {
				l.Default = stored.Defaults[place-1]
			}
			if code&seenFlag != 0 {
				m.lessons[labels[n][i]] = l
			}
		}
	}
	return m
}

// recallV1 reads a JSON object of lessons by label.
func (m *memory) recallV1(root *node, stored []byte) {
	var lessons map[string]lesson
	if json.Unmarshal(stored, &lessons) != nil {
		return
	}
	maps.Copy(m.lessons, lessons)
	for _, n := range root.needing(learned) {
		prefix, suffix := "$."+n.topName(), "."+n.Name
		for _, label := range slices.Sorted(maps.Keys(lessons)) {
			if strings.HasPrefix(label+".", prefix+".") && strings.HasSuffix(label, suffix) {
				m.defaults[n] = append(m.defaults[n], lessons[label].Default)
			}
		}
	}
}

// store puts the lessons about a state into its private state. Those about places that
// the state lacks are forgotten.
func (m *memory) store(root *node, private *hook.Private, state hook.Value) {
	if m == nil {
		return
	}
	chapters, labels := map[string]chapter{}, sortedLabels(root, state)
	for _, n := range root.needing(learned) {
		if stored, written := m.chapter(n, labels[n]); written {
			chapters[n.position] = stored
		}
	}
	if len(chapters) == 0 {
		return
	}
	// None of this can fail: the level is valid, the writer is a buffer, and the data is plain.
	var compressed bytes.Buffer
	writer, _ := flate.NewWriter(&compressed, flate.DefaultCompression)
	_ = json.NewEncoder(writer).Encode(chapters)
	_ = writer.Close()
	encoded, _ := json.Marshal(compressed.Bytes())
	private.Take(memoryKeyV1)
	private.Set(memoryKey, encoded)
}

func (m *memory) chapter(n *node, labels []string) (stored chapter, written bool) {
	stored = chapter{Places: fingerprint(labels), Lessons: make([]int, len(labels))}
	places := map[string]int{"": 0}
	placeOf := func(value []byte) int {
		if _, listed := places[string(value)]; !listed {
			stored.Defaults = append(stored.Defaults, value)
			places[string(value)] = len(stored.Defaults)
		}
		return places[string(value)]
	}
	earlier, written := m.defaults[n]
	for i, label := range labels {
		l, seen := m.lessons[label]
		if !seen {
			continue
		}
		stored.Lessons[i], written = seenFlag+defaultStep*placeOf(l.Default), true
		if l.Unset {
			stored.Lessons[i] += unsetFlag
		}
		if l.Refused {
			stored.Lessons[i] += refusedFlag
		}
	}
	if !m.complete {
		for _, value := range earlier {
			placeOf(value)
		}
	}
	return stored, written
}

func fingerprint(labels []string) string {
	sum := sha256.Sum256([]byte(tfvalue.Join(labels...)))
	return hex.EncodeToString(sum[:8])
}

func sortedLabels(root *node, state hook.Value) map[*node][]string {
	labels := map[*node][]string{}
	root.eachDefault("$", state.Get(), func(n *node, label string, _ tftypes.Value) { labels[n] = append(labels[n], label) })
	for _, each := range labels {
		slices.Sort(each)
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
