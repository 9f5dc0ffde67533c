package serverdefault

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTeachesDefault(t *testing.T) {
	for reason, c := range map[string]struct {
		write Write[string]
		want  bool
	}{
		"a new object has no leftovers":       {Write[string]{Echo: "a", Fresh: true}, true},
		"a replacing write has none either":   {Write[string]{Echo: "a", Prior: new("a"), Fresh: true}, true},
		"the removed value was reset":         {Write[string]{Echo: "a", Prior: new("b")}, true},
		"the removed value was kept":          {Write[string]{Echo: "b", Prior: new("b")}, false},
		"the removed value was the default":   {Write[string]{Echo: "a", Prior: new("a"), Learned: new("a")}, true},
		"drift that state saw was kept":       {Write[string]{Echo: "b", Prior: new("b"), Learned: new("a")}, false},
		"drift that state missed was kept":    {Write[string]{Echo: "b", Learned: new("a")}, false},
		"a value appeared where none was set": {Write[string]{Echo: "b"}, false},
	} {
		assert.Equal(t, c.want, c.write.TeachesDefault(), reason)
	}
}
