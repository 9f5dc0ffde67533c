package serverdefault

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/ptr"
)

func TestTeachesDefault(t *testing.T) {
	for reason, c := range map[string]struct {
		write Write[string]
		want  bool
	}{
		"a new object has no leftovers":       {Write[string]{Echo: "a", Fresh: true}, true},
		"a replacing write has none either":   {Write[string]{Echo: "a", Prior: ptr.To("a"), Fresh: true}, true},
		"the removed value was reset":         {Write[string]{Echo: "a", Prior: ptr.To("b")}, true},
		"the removed value was kept":          {Write[string]{Echo: "b", Prior: ptr.To("b")}, false},
		"the removed value was the default":   {Write[string]{Echo: "a", Prior: ptr.To("a"), Learned: ptr.To("a")}, true},
		"drift that state saw was kept":       {Write[string]{Echo: "b", Prior: ptr.To("b"), Learned: ptr.To("a")}, false},
		"drift that state missed was kept":    {Write[string]{Echo: "b", Learned: ptr.To("a")}, false},
		"a value appeared where none was set": {Write[string]{Echo: "b"}, false},
	} {
		assert.Equal(t, c.want, c.write.TeachesDefault(), reason)
	}
}
