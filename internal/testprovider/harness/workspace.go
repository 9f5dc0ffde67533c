package harness

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/simulator"
)

// Workspace is a Terraform working directory and the API that it manages.
// Methods named Try return Terraform's errors; all others fail the test on them.
type Workspace struct {
	API *fakeapi.Server
	Dir string
	// Exec runs the commands that have no method here, such as Output. It is nil on the simulator.
	Exec *tfexec.Terraform

	t     T
	env   map[string]string
	plans int
	// written holds the names given to WriteFile, and strays what applies elsewhere left behind.
	written map[string]bool
	strays  []string
	home    string
	// simulated is nil on a binary.
	simulated *simulator.Terraform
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
	if !inTable && os.Getenv(storiesVariable) == "skip" {
		t.Skipf("is no table, and %s is skip", storiesVariable)
	}
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	w := &Workspace{API: api, Dir: t.TempDir(), t: t, env: map[string]string{}, written: map[string]bool{}}
	if simulating() {
		w.simulated = &simulator.Terraform{Dir: w.Dir}
	} else {
		w.prepareBinary()
	}
	w.Setenv(fakeapi.URLVariable, server.URL)
	w.Use(served)
	return w
}

func (w *Workspace) prepareBinary() {
	w.t.Helper()
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); !strings.HasPrefix(name, "TF_") {
			w.env[name] = value
		}
	}
	w.env["TF_CLI_CONFIG_FILE"] = w.overrideProvider()
	w.env["CHECKPOINT_DISABLE"] = "1"
	w.env["GORACE"] = "halt_on_error=1 atexit_sleep_ms=0"
	w.env["GOGC"] = "400" // These processes are short-lived, and many.
	w.connect()
}

func (w *Workspace) connect() {
	var err error
	w.Exec, err = tfexec.NewTerraform(w.Dir, w.launcher())
	w.must(err)
	w.must(w.Exec.SetDisablePluginTLS(true)) // Making a key pair for each provider process costs more than most steps.
}

// launcher returns a script that starts the CLI under test. tfexec asks for the version in each new
// directory, so the script answers that itself, which saves one start of Terraform in five.
func (w *Workspace) launcher() string {
	cli := Under(w.t)
	script := fmt.Sprintf(`#!/bin/sh
if [ "$1" = version ]; then echo '{"terraform_version": "%s"}'; else exec '%s' "$@"; fi
`, cli.Version, strings.ReplaceAll(cli.Path, "'", `'\''`))
	path := filepath.Join(w.t.TempDir(), "launcher")
	// A process that is forked while the file is open for writing would keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	w.must(os.WriteFile(path, []byte(script), 0o700))
	return path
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
	w.t.Helper()
	if w.simulated != nil && served.create != nil {
		w.simulated.Provider, w.simulated.Server = served.create, served.server
		return
	}
	w.needsBinary("the provider " + served.Name)
	w.Setenv(providerVariable, served.Name)
}

// Setenv sets an environment variable for Terraform and the provider.
func (w *Workspace) Setenv(name, value string) {
	w.env[name] = value
	if w.simulated == nil {
		w.must(w.Exec.SetEnv(w.env))
	}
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
	w.needsBinary("Get")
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
	if w.simulated != nil {
		w.succeeded("import", w.simulate(func(ctx context.Context) (simulator.Messages, error) {
			return w.simulated.Import(ctx, address, id)
		}))
		return
	}
	w.must(w.Exec.Import(context.Background(), address, id))
}

// Refresh runs terraform refresh.
func (w *Workspace) Refresh() {
	w.t.Helper()
	if w.simulated != nil {
		w.succeeded("refresh", w.simulate(w.simulated.Refresh))
		return
	}
	w.must(w.Exec.Refresh(context.Background()))
}

// Untaint runs terraform untaint.
func (w *Workspace) Untaint(address string) {
	w.t.Helper()
	if w.simulated != nil {
		w.must(w.simulated.Untaint(address))
		return
	}
	w.must(w.Exec.Untaint(context.Background(), address))
}

// Validate runs terraform validate.
func (w *Workspace) Validate() Outcome {
	w.t.Helper()
	if w.simulated != nil {
		return w.simulate(w.simulated.Validate)
	}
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
	w.needsBinary("ProviderLog")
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
