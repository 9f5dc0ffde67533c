package symptom_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

type withRegion struct{ oneResource }

func (withRegion) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"region": providerschema.StringAttribute{Optional: true}}
}

func TestSettingOfTheProviderIsNamedForEachSymptom(t *testing.T) {
	file := asAuthor(t)
	d := drive(t, schemaOf(optional))
	p := withRegion{oneResource{thing: d.thing}}
	d.server = providerserver.NewProtocol6(p)()
	_, err := d.server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{
		Config: &tfprotov6.DynamicValue{JSON: []byte(`{"region":"hunter"}`)},
	})
	require.NoError(t, err)
	const answer, advice = `"id":"1","v":"hunter"`, `computed.FromProvider("region")`

	d.plan(d.refresh(`"id":"1"`, answer), "")
	d.plan(d.importing(answer), "")
	d.write = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = d.object(answer)
	}
	d.apply("null", "")
	const verdict = " of v: Use computed.FromProvider"
	assert.Equal(t, []string{"Lasting Diff" + verdict, "Diff After Import" + verdict, "Unexpected Value" + verdict}, d.summaries)
	assert.Contains(t, file(), advice)
	assert.NotContains(t, file()+d.text, "hunter")
	assert.NotContains(t, file(), "Declare(")

	table := providertest.Table{
		Provider: p, Resource: d.name, ProviderConfig: providertest.Values{"region": "hunter"},
		Answers: []providertest.Answer{{Attribute: "v", Got: "hunter", Kept: true}},
	}
	assert.ErrorContains(t, table.Run(t.Context()), advice)
}
