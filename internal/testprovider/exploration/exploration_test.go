package exploration

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

// start returns an API, and an exploration of fake_thing.test against it.
func start(t *testing.T, r resource.Resource, config string) (*fakeapi.Server, providertest.Exploration) {
	api := fakeapi.New()
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	t.Setenv(fakeapi.URLVariable, server.URL)
	t.Setenv(harness.CLIVariable, harness.Under(t).Path)
	t.Setenv("TF_ACC", "1")
	return api, providertest.Exploration{
		Provider: provider.Fake{Managed: []resource.Resource{r}}, Config: config, Address: "fake_thing.test",
		Skip: []string{"id"},
	}
}

func thing(attributes map[string]schema.Attribute) provider.Document {
	attributes["id"] = schema.StringAttribute{Required: true}
	return provider.Document{Kind: "thing", Definition: schema.Schema{Attributes: attributes}}
}

func named() provider.Document {
	return thing(map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}})
}

const oneName = `resource "fake_thing" "test" {
  id   = "test"
  name = "Jo"
}`

func lines(findings []providertest.Finding) (all []string) {
	for _, f := range findings {
		text := strings.TrimSpace(fmt.Sprintf("%s, %s: %s %s", f.Attribute, f.Variant, f.Outcome, strings.Join(f.Declarations, " ")))
		if f.Proved {
			text += " proved"
		}
		all = append(all, text)
	}
	return all
}

func TestFindsEachQuirkAndNothingElse(t *testing.T) {
	r := thing(map[string]schema.Attribute{
		"parent": schema.StringAttribute{Optional: true},
		"secret": schema.StringAttribute{Required: true, Sensitive: true},
		"ports":  schema.ListAttribute{Required: true, ElementType: types.Int64Type},
	})
	r.Definition.Blocks = map[string]schema.Block{"rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
		Attributes: map[string]schema.Attribute{
			"text":   schema.StringAttribute{Required: true},
			"weight": schema.Int64Attribute{Optional: true},
		},
	}}}
	const text = "${a} %{b} $${c} \"\\ \n\t😀"
	elsewhere := filepath.Join(t.TempDir(), "real.tfstate")
	api, e := start(t, r, fmt.Sprintf(`terraform {
	  required_providers {
	    fake = { source = "example.com/test/fake" }
	  }
	  backend "local" { path = %q }
	}
	resource "fake_thing" "parent" {
	  id     = "parent"
	  secret = "p"
	  ports  = [1]
	}
	resource "fake_thing" "test" {
	  id     = "test"
	  parent = fake_thing.parent.id
	  secret = "hunter2"
	  ports  = [80, 443]
	  rule {
	    text   = %q
	    weight = 5
	  }
	}`, elsewhere, strings.NewReplacer("${", "$${", "%{", "%%{").Replace(text)))
	texts := map[string]bool{}
	api.Respell("thing", func(d fakeapi.Document) {
		d["secret"] = strings.ToLower(d["secret"].(string))
		if ports, _ := d["ports"].([]any); len(ports) == 2 && fmt.Sprint(ports[0]) == "443" {
			slices.Reverse(ports)
		}
		rules, _ := d["rule"].([]any)
		for _, rule := range rules {
			texts[rule.(fakeapi.Document)["text"].(string)] = true
			if rule.(fakeapi.Document)["weight"] == nil {
				rule.(fakeapi.Document)["weight"] = 1
			}
		}
	})
	var progress []string
	e.Skip, e.Progress = []string{"id", "parent", "rule[*].text"}, func(line string) { progress = append(progress, line) }

	report, err := e.Run(t.Context())
	require.NoError(t, err)
	const rejected = "inconsistent result after apply "
	assert.Equal(t, []string{
		"ports, reverse order: " + rejected + "semequal.Unordered() proved",
		"rule[*].weight, left out: " + rejected + "semequal.DefaultsTo(types.Int64Value(<default>)) proved",
		"rule[*].weight, left out in an update: " + rejected + "semequal.DefaultsTo(types.Int64Value(<default>)) proved",
		"secret, upper case: " + rejected + "semequal.By(equiv.Fold()) proved",
	}, lines(report.Findings))
	assert.Regexp(t, `\n// Proved.\nproviderserver.Declare\("fake_thing", "secret", semequal.By\(equiv.Fold\(\)\)\), // If .*\n`+"```\n$", report.String())
	assert.Contains(t, report.String(), "(<default>))` | proved once filled in |")
	assert.Contains(t, report.String(), "\n// Fill in <default> first: it is proved with what the API has answered there.\nproviderserver")
	assert.Empty(t, report.Skipped)
	assert.Equal(t, map[string]bool{text: true}, texts, "text is written back as it was")
	assert.Contains(t, progress, fmt.Sprintf("1/%d import", report.Tried))
	assert.NotContains(t, strings.ToLower(report.String()+strings.Join(progress, "")), "hunter2")
	assert.Empty(t, api.IDs("thing"))
	assert.NoFileExists(t, elsewhere)
	assert.NoDirExists(t, regexp.MustCompile(`state is in (.*)`).FindStringSubmatch(progress[0])[1])
}

func TestLeavesOutBlocks(t *testing.T) {
	r, flag := thing(map[string]schema.Attribute{}), map[string]schema.Attribute{"on": schema.BoolAttribute{Required: true}}
	r.Definition.Blocks = map[string]schema.Block{
		"many": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: flag}},
		"one":  schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{"more": schema.DynamicAttribute{Optional: true}}},
	}
	api, e := start(t, r, `resource "fake_thing" "test" {
	  id = "test"
	  many { on = false }
	  one {}
	}`)
	seen := map[string]bool{}
	api.Respell("thing", func(d fakeapi.Document) { seen[fmt.Sprint(d["many"] != nil, d["one"] != nil)] = true })
	e.MaxRuns = 3
	report, err := e.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, providertest.Report{Address: e.Address, Tried: 3, Untried: 2}, report)
	assert.Equal(t, map[string]bool{"true true": true, "false true": true, "true false": true}, seen)
}

// echoing stores its plan, so that only a read shows what the API has made of it.
type echoing struct{ provider.Document }

func (r echoing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	switch name := req.Plan.Raw.String(); {
	case strings.Contains(name, `" jo "`):
		resp.Diagnostics.AddError("Bad Name", "no spaces")
	case strings.Contains(name, "jo\n"), strings.Contains(name, `jo\n`):
		panic("newline")
	default:
		r.Document.Create(ctx, req, resp)
		resp.State.Raw = req.Plan.Raw
	}
}

func TestGoesOnAfterAFaultyConfigARefusalAndAPanic(t *testing.T) {
	titled := thing(attributes{"title": schema.StringAttribute{Required: true}})
	api, e := start(t, echoing{titled}, strings.Replace(oneName, "name", "title", 1))
	api.Respell("thing", func(d fakeapi.Document) { d["title"] = strings.ToLower(d["title"].(string)) })
	e.ImportID = "no-{id}"
	report, err := e.Run(t.Context())
	assert.ErrorContains(t, err, "a Create of fake_thing.test panicked")
	assert.Equal(t, []string{"fake_thing.test"}, report.Left)
	const planned = "the next plan has an update semequal.By(equiv.Fold()) proved"
	if found := lines(report.Findings); assert.Len(t, found, 3) {
		assert.Equal(t, []string{"title, as written: " + planned, "title, upper case: " + planned}, found[:2])
		assert.Regexp(t, `^title, a final newline: the provider panics in .*echoing.Create`, found[2])
	}
	assert.Equal(t, []string{", import: the import fails: check ImportID", "title, spaces around it: the API refuses it"},
		lines(report.Skipped))
	assert.Empty(t, api.IDs("thing"))
}

func TestImportThatLosesAValue(t *testing.T) {
	api, e := start(t, named(), oneName)
	e.MaxRuns, e.Progress = 1, func(line string) {
		if strings.HasSuffix(line, "import") {
			api.Drift("thing", "test", func(d fakeapi.Document) { delete(d, "name") })
		}
	}
	report, err := e.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"name, import: the next plan has an update semequal.NotReturned()"}, lines(report.Findings))
	assert.Contains(t, report.String(), "// Not proved. No read can show that the API has got the value.\n// providerserver.Declare(")
	assert.Empty(t, api.IDs("thing"))
}

func TestDestroysWhatAFailedConfigHasMade(t *testing.T) {
	api, e := start(t, named(), strings.Replace(oneName, `"Jo"`, "fake_thing.parent.id", 1)+`
	resource "fake_thing" "parent" {
	  id   = "parent"
	  name = "a"
	}`)
	api.FailNext("PUT", fakeapi.DocumentPath("thing", "test"))
	_, err := e.Run(t.Context())
	assert.ErrorContains(t, err, "injected failure")
	assert.Len(t, api.TakeWrites(), 3, "two creates and a delete")
	assert.Empty(t, api.IDs("thing"))

	e.Address = "fake_thing.other"
	_, err = e.Run(t.Context())
	assert.ErrorContains(t, err, "no resource fake_thing.other")
}

func TestAPIThatRefusesEverythingIsNoPass(t *testing.T) {
	api, e := start(t, named(), oneName)
	e.MaxRuns, e.Progress = 2, func(line string) {
		if !strings.HasPrefix(line, "creating") {
			api.FailNext("PUT", fakeapi.DocumentPath("thing", "test"))
		}
	}
	_, err := e.Run(t.Context())
	assert.ErrorContains(t, err, "variants may have been skipped in error")
}

func TestSaysWhatIsLeft(t *testing.T) {
	api, e := start(t, named(), oneName)
	for range 10 {
		api.FailNext("DELETE", fakeapi.DocumentPath("thing", "test"))
	}
	report, err := e.Run(t.Context())
	require.ErrorContains(t, err, "could not destroy fake_thing.test")
	assert.Equal(t, []string{"fake_thing.test"}, report.Left)
	assert.Equal(t, []string{"test"}, api.IDs("thing"))
	dir := regexp.MustCompile(`the folder (\S+),`).FindStringSubmatch(err.Error())[1]
	assert.FileExists(t, filepath.Join(dir, "terraform.tfstate"))
	assert.NoError(t, os.RemoveAll(dir))
}

func TestDestroysAfterAnInterruptOrBeforeADeadline(t *testing.T) {
	api, e := start(t, named(), oneName)
	api.Respell("thing", func(d fakeapi.Document) {
		if d["name"] == "JO" { // in the middle of a Create
			self, _ := os.FindProcess(os.Getpid())
			assert.NoError(t, self.Signal(os.Interrupt))
		}
	})
	report, err := e.Run(t.Context())
	assert.ErrorContains(t, err, "stopped early: interrupt")
	assert.Equal(t, providertest.Report{Address: e.Address, Tried: 2, Untried: 2}, report)
	assert.Empty(t, api.IDs("thing"))

	api.TakeRequests()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	_, err = e.Run(ctx)
	assert.ErrorContains(t, err, "stopped early")
	assert.Empty(t, api.TakeRequests())
}
