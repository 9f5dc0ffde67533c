package manual

import (
	"go/doc"
	"go/parser"
	"go/token"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pkg.go.dev shows an example as a whole program only if its own file has all that it uses.
func TestEveryExampleCanBeCopied(t *testing.T) {
	checked := 0
	for name, source := range filesEndingIn(t, ".go") {
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		require.NoError(t, err)
		for _, example := range doc.Examples(file) {
			checked++
			assert.NotNil(t, example.Play, "Example%s in %s uses a name from another file", example.Name, name)
		}
	}
	assert.NotZero(t, checked)
}
