package rules_test

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

const memoryKey = "semequal.server_defaults.v1"

func TestServerDefaultIsLearnedFromAWriteAndStillShowsDrift(t *testing.T) {
	d := driveOne(t, text(semequal.ServerDefault()))
	unset, auto, other := d.v(`null`), d.v(`"auto"`), d.v(`"other"`)
	d.same(auto, d.read(unset, auto), "a read teaches nothing")
	d.same(unset, d.apply(d.none(), unset, auto), "Create")
	d.same(unset, d.read(unset, auto), "the default")
	d.same(other, d.read(unset, other), "drift")
	d.same(unset, d.read(other, auto), "drift that went away")

	d.same(auto, d.apply(unset, auto, auto), "the default, set on purpose")
	d.same(auto, d.read(other, auto), "is not null")
	d.same(unset, d.apply(auto, unset, auto), "and unset again")
	d.same(unset, d.read(unset, auto), "is still known")
	assert.Empty(t, d.diags)
}

func TestValueThatAPatchKeepsIsNotLearned(t *testing.T) {
	for rule, learned := range map[*semequal.Rule]bool{ptr.To(semequal.ServerDefault()): false, ptr.To(semequal.ServerDefaultOnPut()): true} {
		d := driveOne(t, flag(*rule))
		unset, on := d.v(`null`), d.v(`true`)
		d.apply(d.none(), on, on)
		d.same(unset, d.apply(on, unset, on), "Terraform accepts only the planned value")
		if learned {
			assert.Empty(t, d.diags)
			d.same(unset, d.read(unset, on), "after a PUT")
		} else {
			assert.Contains(t, d.messages(), "WARNING Attribute May Not Have Been Unset: The update sent no value for v,")
			d.same(on, d.read(unset, on), "after what may be a PATCH")
		}
	}
}

func TestDriftThatAPatchKeepsIsNotLearned(t *testing.T) {
	d := driveOne(t, text(semequal.ServerDefault()))
	unset, drifted := d.v(`null`), d.v(`"drifted"`)
	d.apply(d.none(), unset, d.v(`"auto"`))
	d.apply(unset, unset, drifted)
	d.same(drifted, d.read(unset, drifted), "state had missed it")
	d.apply(drifted, unset, drifted)
	d.same(drifted, d.read(unset, drifted), "state had seen it")
}

func TestFirstWriteToAnAdoptedObjectLearnsAndWarns(t *testing.T) {
	d := driveOne(t, flag(semequal.ServerDefault()))
	unset, off := d.v(`null`), d.v(`false`)
	d.apply(off, unset, off)
	assert.Contains(t, d.messages(), "WARNING Remote Value Taken as the Default")
	d.same(unset, d.read(unset, off), "learned")
}

func TestFailedWriteTeachesNothing(t *testing.T) {
	d := driveOne(t, flag(semequal.ServerDefaultOnPut()))
	d.thing.fail = true
	d.same(d.v(`true`), d.apply(d.v(`true`), d.v(`null`), d.v(`true`)), "the next plan must retry")
	assert.Empty(t, d.private)
}

func TestEachElementHasItsOwnDefault(t *testing.T) {
	d := driveOne(t, objectSet(attributes{"name": text(fold), "port": number(semequal.ServerDefault())}))
	wrote, got := d.v(`[{"name":"a"},{"name":"b"}]`), d.v(`[{"name":"B","port":2},{"name":"A","port":1}]`)
	d.same(wrote, d.apply(d.none(), wrote, got), "Create")
	d.same(wrote, d.read(wrote, got), "Read")
	d.same(d.v(`[{"name":"a","port":2},{"name":"b"}]`), d.read(wrote, d.v(`[{"name":"B","port":2},{"name":"A","port":2}]`)), "another's default is drift")
}

// Users' state holds this format. It may be read for ever, so never change this test.
func TestStoredFormatVersion1(t *testing.T) {
	const stored = `{
		"$.mode": {"unset": true, "default": "pGF1dG8="},
		"$.size": {},
		"$.list.0.on": {"unset": true, "default": "ww=="},
		"$.map.\"k\".on": {"unset": true, "default": "wg=="},
		"$.set.0328075be36d2527bd27bed6-0.on": {"unset": true, "default": "ww=="},
		"$.keyed.85f73cee908b070707e6ebbd-0.on": {"unset": true, "default": "wg=="}
	}`
	leaf := attributes{"name": text(fold), "on": flag(semequal.ServerDefault())}
	s := schema.Schema{Attributes: attributes{
		"mode": text(semequal.ServerDefault()), "size": number(semequal.ServerDefault()),
		"list": objectList(leaf), "set": objectSet(leaf), "map": objectMap(leaf), "keyed": objectList(leaf, semequal.Unordered("name")),
	}}
	d := drive(t, s)
	wrote := d.object(`{"size":1,"list":[{}],"set":[{"name":"a"}],"map":{"k":{}},"keyed":[{"name":"b"}]}`)
	got := d.object(`{"size":1,"mode":"auto","list":[{"on":true}],"set":[{"name":"A","on":true}],"map":{"k":{"on":false}},"keyed":[{"name":"B","on":false}]}`)
	d.private.Set(memoryKey, []byte(stored))
	d.private.Set("the provider's own", []byte(`1`))
	d.same(wrote, d.read(wrote, got), "it is read whole")
	d.apply(wrote, wrote, got)
	assert.Empty(t, d.diags)
	assert.Nil(t, d.private.Get(memoryKey), "a write stores the current format alone")
	d.same(wrote, d.read(wrote, got), "and loses nothing")
	assert.Equal(t, "1", string(d.private.Get("the provider's own")))
}

func TestDefaultIsFoundAgainUnderAComputedKey(t *testing.T) {
	d := driveOne(t, objectList(attributes{"id": id, "port": number(semequal.ServerDefault())}, semequal.Unordered("id")))
	got, want := d.v(`[{"id":"1","port":80}]`), d.v(`[{"id":"1"}]`)
	d.same(want, d.apply(d.none(), d.v(`[{"id":"?"}]`), got), "Create")
	d.same(want, d.read(want, got), "Read")
}

func TestLessonsTakeLessRoomThanTheirAttributes(t *testing.T) {
	for name, echo := range map[string]string{"one default": "auto%.0s", "a default for each element": "auto-%s"} {
		d := driveOne(t, objectList(attributes{
			"name": text(), "a": text(semequal.ServerDefault()), "b": text(semequal.ServerDefault()),
		}, semequal.Unordered("name")))
		var wrote, got []string
		for i := range 1000 {
			name := fmt.Sprint("n", i)
			wrote = append(wrote, fmt.Sprintf(`{"a":null,"b":null,"name":%q}`, name))
			got = append(got, fmt.Sprintf(`{"a":%[1]q,"b":%[1]q,"name":%[2]q}`, fmt.Sprintf(echo, name), name))
		}
		state := "[" + strings.Join(wrote, ",") + "]"
		answer := d.v("[" + strings.Join(got, ",") + "]")
		d.apply(d.none(), d.v(state), answer)
		t.Logf("%s: %d bytes of private state for %d of attributes", name, len(d.private), len(state))
		assert.Less(t, len(d.private), len(state), name)
		d.same(d.v(state), d.read(d.v(state), answer), name)
	}
}

func TestLearnedDefaultOutlastsADriftOfItsElement(t *testing.T) {
	for access, learned := range map[string]bool{"private": true, "public": false} {
		d := driveOne(t, objectSet(attributes{"port": number(), "access": text(semequal.ServerDefault())}))
		wrote := d.v(`[{"port":1}]`)
		d.apply(d.none(), wrote, d.v(`[{"port":1,"access":"private"}]`))
		drifted := d.read(wrote, d.v(`[{"port":2,"access":"`+access+`"}]`))
		patched := d.v(`[{"port":1,"access":"` + access + `"}]`)
		d.apply(drifted, wrote, patched)
		assert.Equal(t, learned, d.messages() == "", d.messages())
		assert.Equal(t, learned, d.read(wrote, patched).Equal(wrote), access)
	}
}

func TestRemovedValueIsNotLearnedAfterAnEditWithoutRefresh(t *testing.T) {
	d := driveOne(t, objectSet(attributes{"port": number(), "access": text(semequal.ServerDefault())}))
	set, unset, edited := d.v(`[{"port":1,"access":"public"}]`), d.v(`[{"port":1}]`), d.v(`[{"port":2}]`)
	d.apply(d.none(), set, set)
	d.apply(set, unset, set)
	kept := d.v(`[{"port":2,"access":"public"}]`)
	d.apply(unset, edited, kept)
	d.same(kept, d.read(edited, kept), "the API has kept it")
}

// Users' state holds this format. It may be read for ever, so never change this test.
func TestStoredFormatVersion2(t *testing.T) {
	const chapters = `{
		"mode": {"places": "770c67d280e8e18d", "defaults": ["pGF1dG8="], "lessons": [11]},
		"set[*].on": {"places": "e8f64cdccb9815ca", "defaults": ["ww=="], "lessons": [11, 1]}
	}`
	leaf := attributes{"name": text(fold), "on": flag(semequal.ServerDefault())}
	s := schema.Schema{Attributes: attributes{"mode": text(semequal.ServerDefault()), "set": objectSet(leaf)}}
	d := drive(t, s)
	wrote := d.object(`{"set":[{"name":"a"},{"name":"b","on":false}]}`)
	got := d.object(`{"mode":"auto","set":[{"name":"B","on":false},{"name":"A","on":true}]}`)
	d.apply(d.none(), wrote, got)
	var compressed []byte
	require.NoError(t, json.Unmarshal(d.private.Get("semequal.server_defaults.v2"), &compressed))
	stored, err := io.ReadAll(flate.NewReader(bytes.NewReader(compressed)))
	require.NoError(t, err)
	assert.JSONEq(t, chapters, string(stored))
	d.same(wrote, d.read(wrote, got), "it is read whole")

	other := d.object(`{"set":[{"name":"c"},{"name":"b","on":false}]}`)
	got = d.object(`{"set":[{"name":"c","on":true},{"name":"b","on":false}]}`)
	d.same(got, d.read(other, got), "lessons about other elements are void")
}
