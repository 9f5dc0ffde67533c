package harness

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

// Workspace is a Terraform working directory and the API that it manages.
// Methods named Try return Terraform's errors; all others fail the test on them.
type Workspace struct {
	API *fakeapi.Server
	Dir string
	// Exec runs the commands that have no method here, such as Taint.
	Exec *tfexec.Terraform

	t     T
	env   map[string]string
	plans int
	// written holds the names given to WriteFile, and strays what applies elsewhere left behind.
	written map[string]bool
	strays  []string
	home    string
}

const requiredProviders = `terraform {
  required_providers {
    fake = { source = "` + provider.Address + `" }
  }
}
`

// New starts api on loopback and returns an empty workspace that uses it.
func New(t T, served Provider, api *fakeapi.Server) *Workspace {
	t.Helper()
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	w := &Workspace{API: api, Dir: t.TempDir(), t: t, env: map[string]string{}, written: map[string]bool{}}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); !strings.HasPrefix(name, "TF_") {
			w.env[name] = value
		}
	}
	w.env[fakeapi.URLVariable] = server.URL
	w.env["TF_CLI_CONFIG_FILE"] = w.overrideProvider()
	w.env["CHECKPOINT_DISABLE"] = "1"
	w.env["GORACE"] = "halt_on_error=1 atexit_sleep_ms=0"
	w.env["GOGC"] = "400" // These processes are short-lived, and many.
	w.connect()
	w.Use(served)
	return w
}

func (w *Workspace) connect() {
	var err error
	w.Exec, err = tfexec.NewTerraform(w.Dir, Under(w.t).Path)
	w.must(err)
	w.must(w.Exec.SetDisablePluginTLS(true)) // Making a key pair for each provider process costs more than most steps.
}

// overrideProvider returns a CLI configuration under which this program is the provider.
func (w *Workspace) overrideProvider() string {
	self, err := os.Executable()
	w.must(err)
	dir := w.t.TempDir()
	w.must(os.Symlink(self, filepath.Join(dir, "terraform-provider-fake")))
	config := filepath.Join(dir, "cli.tfrc")
	overrides := fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", provider.Address, dir)
	w.must(os.WriteFile(config, []byte(overrides), 0o600))
	return config
}

// Use switches to another provider and keeps the state, as an upgrade does.
func (w *Workspace) Use(served Provider) {
	w.Setenv(providerVariable, served.Name)
}

// Setenv sets an environment variable for Terraform and the provider.
func (w *Workspace) Setenv(name, value string) {
	w.env[name] = value
	w.must(w.Exec.SetEnv(w.env))
}

// Write replaces the root module's configuration.
func (w *Workspace) Write(hcl string) {
	w.WriteFile("main.tf", requiredProviders+hcl)
}

// WriteModule replaces the module in the folder name. After the first Write that
// calls it, run [Workspace.Get].
func (w *Workspace) WriteModule(name, hcl string) {
	w.WriteFile(filepath.Join(name, "main.tf"), requiredProviders+hcl)
}

// Get installs the modules that the configuration calls.
func (w *Workspace) Get() {
	w.t.Helper()
	w.must(w.Exec.Get(context.Background()))
}

// WriteFile writes a file below the working directory.
func (w *Workspace) WriteFile(name, content string) {
	w.written[filepath.Clean(name)] = true
	name = filepath.Join(w.Dir, name)
	w.must(os.MkdirAll(filepath.Dir(name), 0o755))
	w.must(os.WriteFile(name, []byte(content), 0o600))
}

// Import runs terraform import.
func (w *Workspace) Import(address, id string) {
	w.t.Helper()
	w.must(w.Exec.Import(context.Background(), address, id))
}

// Validate runs terraform validate.
func (w *Workspace) Validate() Outcome {
	w.t.Helper()
	out, err := w.Exec.Validate(context.Background())
	w.must(err)
	var outcome Outcome
	for _, d := range out.Diagnostics {
		outcome.add(diagnostic{Diagnostic: d})
	}
	return outcome
}

// ProviderLog returns what the provider logs, down to debug level, during run.
func (w *Workspace) ProviderLog(run func()) string {
	w.t.Helper()
	name := filepath.Join(w.t.TempDir(), "log")
	w.must(w.Exec.SetLog("DEBUG"))
	w.must(w.Exec.SetLogPath(name))
	run()
	w.must(w.Exec.SetLogPath(""))
	log, err := os.ReadFile(name)
	w.must(err)
	var lines strings.Builder
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, "provider.terraform-provider-fake") {
			lines.WriteString(line)
		}
	}
	return lines.String()
}

func (w *Workspace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}
