package symptom_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
)

func TestFileIsNamedWithoutWhatSurroundsIt(t *testing.T) {
	for _, form := range []string{"%s\r", "%s\n", "\ufeff%s\r\n", " %s\t "} {
		findings := asAuthor(t)
		t.Setenv(symptom.Variable, fmt.Sprintf(form, os.Getenv(symptom.Variable)))
		history{v: optional, config: `"Jo"`, answer: `"jo"`}.play(t)
		assert.Contains(t, findings(), fold, "%q", form)
	}
}

func TestBlankNameIsNoAuthorsMode(t *testing.T) {
	t.Setenv(symptom.Variable, " \r")
	assert.Nil(t, symptom.Watch(symptom.Resource{}, nil))
}
