package friend_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
)

type internals struct{}

func (internals) String() string { return "found" }

type friends = friend.Via[internals]

type public struct{ friends }

// providers is a type of a provider's that embeds a public one.
type providers struct{ public }

var _ friend.Type = providers{}.friends

func TestOfFindsTheMethodsThroughAnEmbedding(t *testing.T) {
	for _, value := range []any{public{}, &public{}, providers{}, &providers{}} {
		if methods, ok := friend.Of[fmt.Stringer](value); assert.True(t, ok, "%T", value) {
			assert.Equal(t, "found", methods.String())
		}
	}
	assert.Equal(t, "found", friend.OfType[fmt.Stringer, public]().String())
}

func TestOfFindsNothingElse(t *testing.T) {
	for _, value := range []any{nil, internals{}, struct{ named public }{}} {
		_, ok := friend.Of[fmt.Stringer](value)
		assert.False(t, ok, "%T embeds no Via", value)
	}
	_, ok := friend.Of[error](public{})
	assert.False(t, ok, "the methods are those of another interface")
}
