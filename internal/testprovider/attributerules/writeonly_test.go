package attributerules

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// accounts updates as providers do: it sends each planned user with the password that
// the configuration has at the same index.
type accounts struct{ provider.Document }

func (d accounts) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(copyPasswords(ctx, req.Config, &req.Plan)...)
	provider.Report(&resp.Diagnostics, provider.Exchange(ctx, http.MethodPut, d.Kind, req.Plan.Raw, &resp.State))
}

func copyPasswords(ctx context.Context, config tfsdk.Config, plan *tfsdk.Plan) diag.Diagnostics {
	var users types.List
	diags := plan.GetAttribute(ctx, path.Root("users"), &users)
	for i := range users.Elements() {
		var password types.String
		at := path.Root("users").AtListIndex(i).AtName("password")
		diags.Append(config.GetAttribute(ctx, at, &password)...)
		diags.Append(plan.SetAttribute(ctx, at, password)...)
	}
	return diags
}

var passwords = serve("passwords", func(k kit) provider.Fake {
	user := attributes{
		"name": k.text(), "role": k.text(), "password": schema.StringAttribute{Optional: true, WriteOnly: true},
	}
	own := attributes{"note": k.text(), "users": k.objectList(user, byName)}
	return managing(accounts{document("accounts", own, nil)})
})

func TestPasswordsStayWithTheirUsers(t *testing.T) {
	harness.Needs(t, harness.WriteOnly)
	user := func(name, role string) string {
		return fmt.Sprintf(`{ name = %q, role = %s, password = "of-%[1]s" }`, name, role)
	}
	users := func(first, second string) string { return "users = [" + first + ", " + second + "]\n" }
	const ignoring = "lifecycle { ignore_changes = [users[0].role, users[1].role] }"
	alice, bob, bobAsAdmin := user("alice", `"reader"`), user("bob", `"reader"`), user("bob", `"admin"`)
	changes := map[string]change{
		"swapped":             {users(alice, bob), users(bob, alice)},
		"edited_role":         {users(alice, bob), users(bobAsAdmin, alice)},
		"ignored_edit":        {users(alice, bob) + ignoring, users(bobAsAdmin, alice) + ignoring},
		"ignored_other_roles": {users(alice, bobAsAdmin) + ignoring, users(bobAsAdmin, alice) + ignoring},
		"unknown_role":        {users(alice, bob), users(user("bob", later("reader")), alice)},
	}
	passwords.withAndWithout(t, func(t *testing.T, served harness.Provider) {
		w := harness.New(t, served, newAPI())
		setUp(t, w, tick(1)+blocksOf("accounts", changes, beforeChange))
		r := playOut(t, w, tick(2)+blocksOf("accounts", changes, func(c change) string {
			return "note = \"new\"\n" + c.after
		}))
		forEachCase(t, changes, func(t *testing.T, name string, _ change) {
			r.converged(t, "fake_accounts."+name, update)
			held := map[any]any{}
			for _, user := range w.API.Document("accounts", name)["users"].([]any) {
				held[user.(fakeapi.Document)["name"]] = user.(fakeapi.Document)["password"]
			}
			assert.Equal(t, map[any]any{"alice": "of-alice", "bob": "of-bob"}, held)
		})
		assert.NotRegexp(t, "of-(alice|bob)", w.StateFile())
	})
}
