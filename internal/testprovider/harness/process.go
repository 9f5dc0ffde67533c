// Package harness drives a real terraform or tofu against a real provider process.
//
// The provider binary is the running program itself: a workspace links to it
// through dev_overrides, and when Terraform starts it, [ServeIfAsked] turns it
// into the provider. So no second build is needed, and the race detector covers
// the provider too. Every plan and apply is a process of its own, with provider
// processes of its own.
package harness

import (
	"log"
	"os"
	"testing"
)

// Provider is one way to serve the provider "fake".
type Provider struct {
	// Name tells it from the other providers of the same program.
	Name string
	// Serve speaks the plugin protocol until Terraform is done.
	Serve func() error
}

const providerVariable = "FAKE_PROVIDER_NAME"

// ServeIfAsked returns at once unless Terraform started this process. Then it
// serves the provider that the workspace chose, and exits.
func ServeIfAsked(providers ...Provider) {
	name := os.Getenv(providerVariable)
	if name == "" {
		return
	}
	for _, provider := range providers {
		if provider.Name == name {
			if err := provider.Serve(); err != nil {
				log.Fatal(err)
			}
			os.Exit(0)
		}
	}
	log.Fatalf("provider %q was not passed to harness.Main", name)
}

// Main is the body of TestMain in a package that uses the given providers.
func Main(m *testing.M, providers ...Provider) {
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
