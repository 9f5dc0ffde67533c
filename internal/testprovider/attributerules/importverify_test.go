package attributerules

import (
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func TestImportStateVerifyComparesMeanings(t *testing.T) {
	k, unread := ruled, semequal.NotReturned()
	p := managing(document("alarm", attributes{
		"threshold": k.text(semequal.DefaultsTo(types.StringValue("1"))), "threshold_unit": k.text(),
		"name": k.text(fold), "note": k.text(empty), "mode": k.text(semequal.ServerDefault()), "pw": k.text(unread),
		"seed": k.text(semequal.CreateOnly()), "labels": k.mapOf(types.StringType, semequal.ServerAddsKeys("sys*")),
		"network": k.text(semequal.Qualified("networks/{}")),
		"users":   k.objectList(attributes{"name": k.text(), "role": k.text(), "pw": k.text(unread)}, byName),
	}, nil))
	api := newAPI()
	api.Respell("alarm", func(d fakeapi.Document) {
		merging(`{"note":null,"mode":"auto","pw":null,"seed":null,"labels":{"a":"1","sys":"2"},"network":"networks/n"}`)(d)
		d["name"] = strings.ToLower(d["name"].(string))
		slices.Reverse(d["users"].([]any))
		for _, user := range documentsIn(d, "users") {
			delete(user, "pw")
		}
	})
	server := httptest.NewServer(api)
	defer server.Close()
	cli := harness.Under(t)
	t.Setenv(fakeapi.URLVariable, server.URL)
	t.Setenv(harness.CLIVariable, cli.Path)

	alarm := func(id string) string {
		return block("alarm", id, "threshold = 1", `threshold_unit = "s"`, `name = "Disk"`, `note = ""`, `pw = "`+id+`"`,
			`seed = "s"`, `labels = {a = 1}`, `network = "n"`, `users = [{name = "x", pw = "X"}, {name = "y", role = "dev"}]`)
	}
	type factories = map[string]func() (tfprotov6.ProviderServer, error)
	verifying := factories{"fake": providertest.ImportVerifyServer(p)}
	verify := func(served factories, drift, failure string) resource.TestStep {
		step := resource.TestStep{
			ResourceName: "fake_alarm.a", ImportState: true, ImportStateVerify: true, ProtoV6ProviderFactories: served,
			PreConfig: func() { api.Drift("alarm", "a", merging(drift)) },
		}
		if failure != "" {
			step.ExpectError = regexp.MustCompile(failure)
		}
		return step
	}
	resource.UnitTest(t, resource.TestCase{Steps: []resource.TestStep{
		{Config: alarm("a") + alarm("b"), ProtoV6ProviderFactories: verifying},
		verify(factories{"fake": providerserver.NewProtocol6WithError(p)}, `{}`, `"threshold":`),
		verify(verifying, `{}`, ""),
		verify(verifying, `{"name":"disks","threshold":"2","threshold_unit":null,"users":[{"name":"x"},{"name":"y","role":"admin"}]}`,
			`(?s)"disks".*"threshold":.*"threshold_unit":.*"admin"`),
	}})
}
