package providerserver

import (
	"context"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/stretchr/testify/assert"
)

// When this fails after an upgrade of the framework, add the new service to optional6.
func TestEveryMethodOfTheFrameworksServerIsForwarded(t *testing.T) {
	p := &testProvider{}
	for theirs, ours := range map[reflect.Type]reflect.Type{
		reflect.TypeOf(framework.NewProtocol5(p)()): reflect.TypeOf(NewProtocol5(p)()),
		reflect.TypeOf(framework.NewProtocol6(p)()): reflect.TypeOf(NewProtocol6(p)()),
	} {
		assert.Positive(t, theirs.NumMethod())
		for i := range theirs.NumMethod() {
			method := theirs.Method(i)
			_, forwarded := ours.MethodByName(method.Name)
			assert.True(t, forwarded, "%s lacks %s", ours, method.Name)
		}
	}
}

func TestFunctionsHaveTheFrameworksSignatures(t *testing.T) {
	assert.IsType(t, framework.NewProtocol5, NewProtocol5)
	assert.IsType(t, framework.NewProtocol5WithError, NewProtocol5WithError)
	assert.IsType(t, framework.NewProtocol6, NewProtocol6)
	assert.IsType(t, framework.NewProtocol6WithError, NewProtocol6WithError)
	assert.IsType(t, framework.Serve, Serve)
}

func TestServeRefusesTheOptionsThatTheFrameworkRefuses(t *testing.T) {
	factory := func() provider.Provider { return &testProvider{} }
	for opts, want := range map[ServeOpts]string{
		{}:                                     "hostname/namespace/type",
		{Address: "test/x"}:                    "hostname/namespace/type",
		{Address: "example.com//x"}:            "hostname/namespace/type",
		{Address: "a/b/c", ProtocolVersion: 4}: "5 or 6",
	} {
		assert.Error(t, framework.Serve(context.Background(), factory, opts))
		assert.ErrorContains(t, Serve(context.Background(), factory, opts), want)
	}
}
