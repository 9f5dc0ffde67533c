package explain

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encoded(t *testing.T, attributes string) []byte {
	wire, err := tfprotov6.NewDynamicValue(everything.Raw, object(t, everything, attributes))
	require.NoError(t, err)
	return wire.MsgPack
}

func TestAcceptedEncoded(t *testing.T) {
	planned := `"etag":"?","text":"` + strings.Repeat("x", 300) + `","number":0.5,"flag":true,"list":["k","l"],` +
		`"map":{"a":"1","b":"2","c":"3","d":"?"},"members":[{"id":"?","name":"m"}],` + many("set", `"s%d"`, 20, false)
	filled := strings.ReplaceAll(planned, "?", "made")
	for range 10 { // The order of the map's entries varies.
		assert.True(t, AcceptedEncoded(everything, encoded(t, planned), encoded(t, filled)))
	}
	reordered := strings.Replace(filled, `"s0","s1"`, `"s1","s0"`, 1)
	assert.True(t, AcceptedEncoded(everything, encoded(t, planned), encoded(t, reordered)))
	for _, edit := range [][2]string{
		{`x"`, `y"`}, {"0.5", "0.25"}, {"true", "false"}, {"true", "null"}, {`"k","l"`, `"l","k"`}, {`"k","l"`, `"k"`},
		{`"a":"1","b":"2"`, `"a":"2","b":"1"`}, {`"d":`, `"e":`}, {`"a":"1",`, ""}, {`"m"`, `"M"`}, {"s19", "s20"},
	} {
		edited := strings.Replace(filled, edit[0], edit[1], 1)
		assert.False(t, AcceptedEncoded(everything, encoded(t, planned), encoded(t, edited)), edit)
	}
	whole := encoded(t, filled)
	for length := range whole {
		assert.False(t, AcceptedEncoded(everything, encoded(t, planned), whole[:length]), "cut to %d bytes", length)
	}
}
