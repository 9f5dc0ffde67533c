package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Users' state holds this format. It may be read for ever, so never change this test.
func TestAnsweredFormatVersion1(t *testing.T) {
	h := begin(t, attributes{"f": text(), "v": text(byFormat)}).applies(`{"f":"json","v":"[ 1 ]"}`, `{"f":"json","v":"[1]"}`)
	assert.JSONEq(t, `{"v":"4e5a1204ff7731aeed5831d4"}`, string(h.private.Get("semequal.answered.v1")))

	h.thing.fail = true
	h.applies(`{"f":"json","v":"[ 2 ]"}`, `{"f":"json","v":"[1]"}`)
	assert.Nil(t, h.private.Get("semequal.answered.v1"), "a failed write may not have asked the API")
}
