//go:build unix

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

var exploreAll = flag.Bool("explore.all", false, "try every variant, and not only the first of each attribute")

// The tests start their own servers, so they may always create objects.
func TestMain(m *testing.M) {
	_ = os.Setenv("TF_ACC", "1")
	m.Run()
}

func TestSchemas(t *testing.T) {
	for _, d := range providerserver.Check(t.Context(), postgresProvider{}) {
		t.Error(d.Detail())
	}
}

// Each Got is an answer of PostgreSQL.
func TestDeviceTable(t *testing.T) {
	providertest.Table{
		Provider: postgresProvider{},
		Resource: "postgresql_device",
		Base:     providertest.Values{"name": "printer"},
		Answers: []providertest.Answer{
			{Attribute: "labels", Wrote: `{"b":1e2,"a":1}`, Got: `{"a": 1, "b": 100}`, Kept: true},
			{Attribute: "labels", Wrote: `{"b":100}`, Got: `{"b": 100.0}`, Kept: false},
			{Attribute: "lease", Wrote: "P1DT90M", Got: "1 day 01:30:00", Kept: true},
			{Attribute: "lease", Wrote: "P1D", Got: "24:00:00", Kept: false},
		},
		Edits: []providertest.Edit{
			{Attribute: "address", From: "192.0.2.1", To: "192.0.2.1/32", Plans: providertest.Nothing},
			{Attribute: "address", From: "192.0.2.1/24", To: "192.0.2.0/24", Plans: providertest.Update},
			{Attribute: "name", From: "printer", To: "Printer", Plans: providertest.Replace},
		},
	}.Test(t)
}

// asAnswered has each text as PostgreSQL answers it, so only a variant can show that it needs a rule.
const asAnswered = `
resource "postgresql_device" "test" {
  name       = "printer"
  labels     = "{\"id\": 1, \"area\": \"east\"}"
  address    = "2001:db8::7/128"
  lease      = "1 day 01:30:00"
  expires_at = "2030-01-01 05:30:00+05:30"
}

resource "postgresql_roles" "test" {
  roles = {
    analyst = { name = "analyst", member_of = ["staff"], work_mem = "64MB", jit = true }
    staff   = { name = "staff", read_only = true }
  }
}`

func (s server) config() string {
	return asAnswered + fmt.Sprintf("\nprovider \"postgresql\" { url = %q }", s.url)
}

// maxRuns is enough for the first variant of each attribute, or with -explore.all for every variant.
func maxRuns() int {
	if *exploreAll {
		return 0
	}
	return 6
}

func TestExploreDevice(t *testing.T) {
	t.Parallel()
	config := startServer(t).config()
	providertest.Exploration{
		Provider: postgresProvider{},
		Config:   config,
		Address:  "postgresql_device.test",
		ImportID: "{name}",
		MaxRuns:  maxRuns(),
	}.Test(t)
}

func TestExploreRoles(t *testing.T) {
	t.Parallel()
	providertest.Exploration{
		Provider: postgresProvider{},
		Config:   startServer(t).config(),
		Address:  "postgresql_roles.test",
		MaxRuns:  maxRuns(),
	}.Test(t)
}

func TestExploreWithoutTheRules(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	found := map[string]bool{}
	for address, importID := range map[string]string{"postgresql_device.test": "{name}", "postgresql_roles.test": ""} {
		report, err := providertest.Exploration{
			Provider: ruleless{}, Config: db.config(), Address: address, ImportID: importID, MaxRuns: maxRuns(),
		}.Run(t.Context())
		t.Logf("\n%s", report)
		must(t, err)
		for _, finding := range report.Findings {
			found[finding.Attribute] = found[finding.Attribute] || finding.Proved
		}
	}
	want := map[string]bool{
		"address": true, "expires_at": true, "labels": true, "lease": true, "roles[*].member_of": true, "roles[*].work_mem": true,
	}
	if diff := cmp.Diff(want, found); diff != "" {
		t.Errorf("what the explorer blames, and whether it has proved a line (-want +got):\n%s", diff)
	}
	must(t, db.holds(everything)(nil))
}

// ruleless is the provider with its attribute rules taken out.
type ruleless struct{ postgresProvider }

func (ruleless) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return &plainDevice{} },
		func() resource.Resource { return rulelessRoles{newRolesResource().(*rolesResource)} },
	}
}

type rulelessRoles struct{ *rolesResource }

func (r rulelessRoles) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.rolesResource.Schema(ctx, req, resp)
	attributes := resp.Schema.Attributes["roles"].(schema.MapNestedAttribute).NestedObject.Attributes
	memberOf, workMem := attributes["member_of"].(schema.SetAttribute), attributes["work_mem"].(schema.StringAttribute)
	memberOf.Validators, workMem.Validators = nil, nil
	attributes["member_of"], attributes["work_mem"] = memberOf, workMem
}
