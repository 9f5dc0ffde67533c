// Command demo shows each fault on a real terraform or tofu, and its fix.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/attributerules"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/catalog"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/demo"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/explanations"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fastsets"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/graphs"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/lookup"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/supplied"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/triggers"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/tristates"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/wrappertypes"
)

var scenarios = slices.Concat[[]demo.Scenario](
	explanations.Scenarios(),
	wrappertypes.Scenarios(),
	attributerules.Scenarios(),
	supplied.Scenarios(),
	lookup.Scenarios(),
	triggers.Scenarios(),
	tristates.Scenarios(),
	catalog.Scenarios(),
	graphs.Scenarios(),
	fastsets.Scenarios(),
)

func main() {
	var providers []harness.Provider
	for _, scenario := range scenarios {
		providers = append(providers, scenario.Provider)
	}
	harness.ServeIfAsked(providers...)

	var run run
	cli := harness.Under(&run)
	fmt.Printf("Every result below comes from a run of %s %s.\n", filepath.Base(cli.Path), cli.Version)
	for _, scenario := range scenarios {
		scenario.Play(&run, os.Stdout)
		run.cleanUp()
	}
}

// run is the harness's T outside a test.
type run struct{ cleanups []func() }

func (*run) Helper() {}

func (r *run) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *run) TempDir() string {
	dir, err := os.MkdirTemp("", "demo")
	if err != nil {
		r.Fatalf("%v", err)
	}
	r.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (r *run) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	r.cleanUp()
	os.Exit(1)
}

func (r *run) Skipf(format string, args ...any) { r.Fatalf(format, args...) }

func (r *run) cleanUp() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	r.cleanups = nil
}
