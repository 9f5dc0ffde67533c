package serverdefault

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// The keys in private state. Version 1 is only read.
const (
	memoryKey   = "semequal.server_defaults.v2"
	memoryKeyV1 = "semequal.server_defaults.v1"
)

// Labels names the values under semequal.ServerDefault in one state. For each such attribute of the
// schema, as in ports[*].enabled, it has a label for each value, as in $.ports.0.enabled. They are sorted.
type Labels map[string][]string

// Lesson is what writes have shown about one value. One that has no lesson was never written by us.
type Lesson struct {
	// Unset says that the last write sent no value.
	Unset bool `json:"unset,omitempty"`
	// Refused says that the API answered it with a value that may be a leftover.
	Refused bool `json:"-"`
	// Default is the learned default, in Terraform's MessagePack encoding.
	Default []byte `json:"default,omitempty"`
}

// Memory is what semequal.ServerDefault knows of one state.
type Memory struct {
	// Lessons is by label.
	Lessons map[string]Lesson
	// Defaults has each attribute that we have written before, with the defaults learned there.
	Defaults map[string][][]byte
	// Complete says that a write has just gone over all values. Until then, a default outlasts a
	// drift that takes its element out of state.
	Complete bool
}

// chapter is the stored form of the lessons for one attribute. To be small, it has no labels.
// They follow from the state that it is stored with.
type chapter struct {
	// Places is a hash of the labels. If state has others, the lessons are void.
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

// Recall reads the lessons about a state. Where they cannot be read there are none, so
// defaults show as a difference and nothing is hidden.
func Recall(private hook.Private, labels Labels) *Memory {
	m := &Memory{Lessons: map[string]Lesson{}, Defaults: map[string][][]byte{}}
	// Version 1 goes first: if it is there, an older release has written since we did.
	if old := private.Get(memoryKeyV1); old != nil {
		m.recallV1(old, labels)
		return m
	}
	var compressed []byte
	var chapters map[string]chapter
	if json.Unmarshal(private.Get(memoryKey), &compressed) != nil ||
		json.NewDecoder(flate.NewReader(bytes.NewReader(compressed))).Decode(&chapters) != nil {
		return m
	}
	for attribute, own := range labels {
		stored, found := chapters[attribute]
		if !found {
			continue
		}
		m.Defaults[attribute] = stored.Defaults
		if stored.Places != fingerprint(own) || len(stored.Lessons) != len(own) {
			continue
		}
		for i, code := range stored.Lessons {
			l := Lesson{Unset: code&unsetFlag != 0, Refused: code&refusedFlag != 0}
			if place := code / defaultStep; 0 < place && place <= len(stored.Defaults) {
				l.Default = stored.Defaults[place-1]
			}
			if code&seenFlag != 0 {
				m.Lessons[own[i]] = l
			}
		}
	}
	return m
}

// recallV1 reads a JSON object of lessons by label. A label may be that of an element which
// has since gone, so its attribute is told by its first name and its last.
func (m *Memory) recallV1(stored []byte, labels Labels) {
	var lessons map[string]Lesson
	if json.Unmarshal(stored, &lessons) != nil {
		return
	}
	maps.Copy(m.Lessons, lessons)
	for attribute := range labels {
		names := strings.Split(strings.ReplaceAll(attribute, "[*]", ""), ".")
		for _, label := range slices.Sorted(maps.Keys(lessons)) {
			if strings.HasPrefix(label+".", "$."+names[0]+".") && strings.HasSuffix(label, "."+names[len(names)-1]) {
				m.Defaults[attribute] = append(m.Defaults[attribute], lessons[label].Default)
			}
		}
	}
}

// Store puts the lessons about a state into its private state. Those about values that
// the state lacks are forgotten.
func (m *Memory) Store(private *hook.Private, labels Labels) {
	chapters := map[string]chapter{}
	for attribute, own := range labels {
		if stored, written := m.chapter(attribute, own); written {
			chapters[attribute] = stored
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

func (m *Memory) chapter(attribute string, labels []string) (stored chapter, written bool) {
	stored = chapter{Places: fingerprint(labels), Lessons: make([]int, len(labels))}
	places := map[string]int{"": 0}
	placeOf := func(value []byte) int {
		if _, listed := places[string(value)]; !listed {
			stored.Defaults = append(stored.Defaults, value)
			places[string(value)] = len(stored.Defaults)
		}
		return places[string(value)]
	}
	earlier, written := m.Defaults[attribute]
	for i, label := range labels {
		l, seen := m.Lessons[label]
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
	if !m.Complete {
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
