package triggers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/planmodifier"
)

var sites = harness.Stock("sites", func() provider.Fake {
	directory := planmodifier.Directory(path.MatchRoot("source")).
		Excluding(".git").ExcludingFrom(path.MatchRoot("exclude"))
	site, secret := upload("site", directory), upload("site_secret", directory.Secret())
	for _, w := range []*wired{&site, &secret} {
		w.Definition.Attributes["exclude"] = schema.SetAttribute{Optional: true, ElementType: types.StringType}
		w.fillsPlan, w.extend = true, sendDirectory
	}
	control := plainUpload("site_plain")
	control.extend = func(_ context.Context, _ tfsdk.Config, _ tfsdk.Plan, document fakeapi.Document) error {
		page, err := os.ReadFile(filepath.Join(fmt.Sprint(document["source"]), "docs", "a.html"))
		document["body"] = string(page)
		return err
	}
	return provider.Fake{Managed: []resource.Resource{site, secret, control}}
})

func sendDirectory(ctx context.Context, _ tfsdk.Config, plan tfsdk.Plan, document fakeapi.Document) error {
	var exclude []string
	if plan.GetAttribute(ctx, path.Root("exclude"), &exclude).HasError() {
		return errors.New("no patterns")
	}
	digest := text(ctx, tfsdk.State(plan), "source_digest")
	var body []byte
	err := planmodifier.WalkDirectory(ctx, fmt.Sprint(document["source"]), digest, append(exclude, ".git"),
		func(name string, file fs.File) error {
			content, err := io.ReadAll(file)
			body = fmt.Appendf(body, "%s=%s;", name, content)
			return err
		})
	document["body"] = string(body)
	return err
}

func TestDirectoryTriggersAnUpdate(t *testing.T) {
	w := harness.New(t, sites, newAPI())
	at := func(name string) string { return filepath.Join(w.Dir, name) }
	// The patterns are unknown in the first plan.
	lines := "source = \"www\"\n exclude = [fake_site_plain.control.uid == \"\" ? \"\" : \"*.log\"]"
	hcl := bucket{"site": "fake_site", "secret": "fake_site_secret"}.hcl(lines) +
		bucket{"control": "fake_site_plain"}.hcl(`source = "www"`)
	w.WriteFile("www/docs/a.html", "v1")
	w.WriteFile("www/index.html", "home")
	w.WriteFile("www/logo.log", "logo")
	require.NoError(t, os.Symlink("logo.log", at("www/logo")))
	w.Write(hcl)
	w.Plan().Apply()

	w.WriteFile("www/docs/build.log", "left out by the user")
	w.WriteFile("www/.git/HEAD", "left out by the provider")
	w.RequireEmptyPlan()

	w.WriteFile("www/docs/a.html", "v2")
	require.NoError(t, os.Rename(at("www/index.html"), at("www/start.html")))
	assert.Equal(t, updates("fake_site.site", "fake_site_secret.secret"), w.Converge(hcl).Actions)
	const want = "docs/a.html=v2;logo=logo;start.html=home;"
	for id, want := range map[string]string{"site": want, "secret": want, "control": "v1"} {
		assert.Equal(t, want, body(w, id), id)
	}

	require.NoError(t, os.Symlink("..", at("www/docs/up")))
	assert.Contains(t, w.TryPlan().Errors.About("fake_site.site").String(),
		`The directory that "source" names cannot be read: at "docs/up": it is a link to a directory that holds it`)

	w.WriteFile("private.key", "secret")
	require.NoError(t, os.Symlink("../private.key", at("www/a.png")))
	assert.Contains(t, w.TryApply().Errors.About("fake_site.site").String(),
		`at "a.png": it is a link that leads out of the directory`)
	assert.Equal(t, want, body(w, "site"))
}

func TestDirectoryThatHoldsTheConfiguration(t *testing.T) {
	w := harness.New(t, sites, newAPI())
	hcl := bucket{"root": "fake_site"}.hcl("source = path.root\n exclude = [\"*.tf\"]")
	w.WriteFile(".terraform/cache", "not content")
	for _, content := range []string{"v1", "v2"} {
		w.WriteFile("index.html", content)
		w.Converge(hcl)
		assert.Equal(t, "index.html="+content+";", body(w, "root"))
		// A state and a saved plan may have any name.
		w.WriteFile("copy", w.StateFile())
		plans, _ := filepath.Glob(filepath.Join(w.Dir, "*.tfplan"))
		require.NotEmpty(t, plans)
		require.NoError(t, os.Rename(plans[0], filepath.Join(w.Dir, "saved")))
	}
}
