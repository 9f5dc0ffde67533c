package symptom

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vmihailenco/msgpack/v5"
)

func TestLastPlanFreesTheEntry(t *testing.T) {
	var r Refreshes
	key := stateKey{"x", 1}
	r.add(key, refresh{before: []byte("a")})
	r.add(key, refresh{before: []byte("b")})
	assert.Empty(t, r.take(stateKey{"y", 1}))
	assert.Len(t, r.take(key), 2)
	assert.Len(t, r.take(key), 2)
	assert.Empty(t, r.byState)
	assert.Zero(t, r.entries.Len()+r.size)
}

func TestReadsWithoutPlansAreBounded(t *testing.T) {
	for _, size := range []int{1, maxBytes / 10, maxBytes + 1} {
		var r Refreshes
		state := make([]byte, size)
		for i := range 2 * maxEntries {
			r.add(stateKey{"x", uint64(i)}, refresh{after: state})
		}
		assert.Len(t, r.byState, min(maxEntries, maxBytes/size))
		assert.Empty(t, r.take(stateKey{"x", 0}))
		assert.Equal(t, size <= maxBytes, r.take(stateKey{"x", 2*maxEntries - 1}) != nil)
	}
	var r Refreshes
	for i := range 2 * maxTwins {
		r.add(stateKey{}, refresh{before: []byte{byte(i)}})
	}
	assert.Len(t, r.take(stateKey{}), maxTwins)
}

func TestOriginsAreBounded(t *testing.T) {
	var o originsByState
	for i := range 2*maxOrigins + 1 {
		o.set(stateKey{"x", uint64(i)}, origin{})
	}
	_, oldest := o.get(stateKey{"x", 0})
	_, older := o.get(stateKey{"x", maxOrigins})
	assert.False(t, oldest)
	assert.True(t, older)
}

func TestFingerprintSurvivesTerraform(t *testing.T) {
	encode := func(v any) []byte {
		object, err := msgpack.Marshal(v)
		require.NoError(t, err)
		return object
	}
	of := func(v ...any) uint64 { return fingerprint(encode(v)) }
	assert.Equal(t, of("a", "b", true), of(true, "b", "a"))
	assert.Equal(t, of(int64(300), float32(0.5), -1), of(uint16(300), 0.5, -1.0))
	assert.Equal(t, of(nil, "a"), of([]any{}, "a"), "Terraform has an empty list for no blocks")
	for _, before := range []int{0, hashedText - 2, hashedText - 1, hashedText, 1000} {
		assert.Equal(t, of(strings.Repeat("a", before)+"é"), of(strings.Repeat("a", before)+"e\u0301"), before)
	}
	assert.NotEqual(t, of("a"), of("A"))
	assert.NotEqual(t, of(1), of(2))
	assert.NotEqual(t, of(true), of(false))

	whole := encode(map[string]any{"text": strings.Repeat("a", 300), "list": []any{1.5, nil}})
	for end := range whole {
		assert.False(t, holdsUnknown(whole[:end]), "cut after %d bytes", end)
	}
}
