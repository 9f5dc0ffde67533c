// Package harness drives a real terraform or tofu against a real provider process.
//
// The provider binary is the running program itself: a workspace links to it
// through dev_overrides, and when Terraform starts it, [ServeIfAsked] turns it
// into the provider. So no second build is needed, and the race detector covers
// the provider too. Every plan and apply is a process of its own, with provider
// processes of its own.
//
// Those starts are most of a test's cost, so a test that calls [Table] gets the
// same workspace on a simulator.
package harness

import (
	"context"
	"log"
	"os"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	stock "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/slowhash"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// Provider is one way to serve the provider "fake".
type Provider struct {
	// Name tells it from the other providers of the same program.
	Name string
	// Serve speaks the plugin protocol until Terraform is done.
	Serve func() error

	// create and server are for the simulator.
	create func() framework.Provider
	server func(framework.Provider) func() tfprotov6.ProviderServer
}

// Ours returns a provider on this library's server, which the simulator can run too.
func Ours[P framework.Provider](name string, create func() P) Provider {
	p := Provider{Name: name, create: func() framework.Provider { return create() }, server: providerserver.NewProtocol6}
	p.Serve = func() error {
		return providerserver.Serve(context.Background(), p.create, providerserver.ServeOpts{Address: provider.Address})
	}
	return p
}

// OursOn5 is [Ours] on protocol 5.
func OursOn5[P framework.Provider](name string, create func() P) Provider {
	p := Ours(name, create)
	p.Serve = func() error {
		return providerserver.Serve(context.Background(), p.create, providerserver.ServeOpts{Address: provider.Address, ProtocolVersion: 5})
	}
	p.server = func(created framework.Provider) func() tfprotov6.ProviderServer {
		upgraded, err := tf5to6server.UpgradeServer(context.Background(), providerserver.NewProtocol5(created))
		if err != nil {
			panic(err)
		}
		return func() tfprotov6.ProviderServer { return upgraded }
	}
	return p
}

// Stock is [Ours] on the framework's own server.
func Stock[P framework.Provider](name string, create func() P) Provider {
	p := Provider{Name: name, create: func() framework.Provider { return create() }, server: stock.NewProtocol6}
	p.Serve = func() error {
		return stock.Serve(context.Background(), p.create, stock.ServeOpts{Address: provider.Address})
	}
	return p
}

const providerVariable = "FAKE_PROVIDER_NAME"

// ServeIfAsked returns at once unless Terraform started this process. Then it
// serves the provider that the workspace chose, and exits.
func ServeIfAsked(providers ...Provider) {
	name := os.Getenv(providerVariable)
	if name == "" {
		return
	}
	for _, served := range providers {
		if served.Name == name {
			if err := served.Serve(); err != nil {
				log.Fatal(err)
			}
			os.Exit(0)
		}
	}
	log.Fatalf("provider %q was not passed to harness.Main", name)
}

// Main is the body of TestMain in a package that uses the given providers.
func Main(m *testing.M, providers ...Provider) {
	slowhash.Iterations = 1000 // The tests in golden and planmodifier pin the real number.
	ServeIfAsked(providers...)
	os.Exit(m.Run())
}

// T is the part of [testing.TB] that the harness needs. The demo has its own.
type T interface {
	Helper()
	Cleanup(func())
	TempDir() string
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}
