package attributerules

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

var referred = serve("referred", func(k kit) provider.Fake {
	tagged := attributes{"name": k.text(), "tags": k.listOf(types.StringType, empty)}
	vault := k.mapOf(types.StringType, semequal.KeysBy(equiv.Fold()))
	vault.Sensitive = true
	return managing(document("referred", attributes{
		"single": k.object(tagged), "list": k.objectList(tagged), "set": k.objectSet(tagged),
		"vault": vault, "note": k.text(),
	}, nil))
})

func TestConfiguredEmptyListCanBeReferredTo(t *testing.T) {
	type nesting struct{ argument, element string }
	nestings := map[string]nesting{
		"single": {"single = %s", "fake_referred.r.single"},
		"list":   {"list = [%s]", "fake_referred.r.list[0]"},
		"set":    {"set = [%s]", "one(fake_referred.r.set)"},
	}
	// A reference that fails ends the whole plan, so each nesting has a workspace.
	forEachCase(t, nestings, func(t *testing.T, _ string, n nesting) {
		referred.withAndWithout(t, func(t *testing.T, served harness.Provider) {
			w := harness.New(t, served, newAPI())
			setUp(t, w, block("referred", "r", fmt.Sprintf(n.argument, `{ name = "a" }`)))
			applied := w.Converge(block("referred", "r", fmt.Sprintf(n.argument, `{ name = "a", tags = [] }`)) +
				fmt.Sprintf(`output "tags" { value = length(%s.tags) }`, n.element))
			assert.Equal(t, actions{"fake_referred.r": update}, applied.Actions)
			outputs, err := w.Exec.Output(t.Context())
			require.NoError(t, err)
			assert.JSONEq(t, "0", string(outputs["tags"].Value))
		})
	})
}

func TestRespelledKeyOfASensitiveMapCanBeReferredTo(t *testing.T) {
	all := func(key, value string) string {
		return block("referred", "vault", fmt.Sprintf("vault = { %s = %q }", key, value)) +
			block("referred", "reader", fmt.Sprintf("note = fake_referred.vault.vault[%q]", key))
	}
	referred.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, all("db_pass", "old"))
		assert.Equal(t, actions{"fake_referred.vault": update}, w.Converge(all("DB_PASS", "old")).Actions)

		setUp(t, w, all("db_pass", "new"))
		assert.Equal(t, "new", w.API.Document("referred", "reader")["note"])
	})
}
