package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/checkpoint"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/terraform-exec/tfexec"
)

// CLIVariable names the terraform or tofu to use. terraform-plugin-testing reads
// the same variable.
const CLIVariable = "TF_ACC_TERRAFORM_PATH"

// FindCLI returns the program that [CLIVariable] names, else terraform or tofu
// from PATH, else the latest Terraform, installed once into the user's cache.
func FindCLI(ctx context.Context) (string, error) {
	if named := os.Getenv(CLIVariable); named != "" {
		found, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%s must name a terraform or tofu program: %w", CLIVariable, err)
		}
		return filepath.Abs(found)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	cache = filepath.Join(cache, "terraform-plugin-framework-extensions")
	for _, name := range []string{"terraform", "tofu", filepath.Join(cache, "terraform")} {
		if found, err := exec.LookPath(name); err == nil {
			return found, nil
		}
	}
	installed, err := install(ctx, cache)
	if err != nil {
		return "", fmt.Errorf("no terraform or tofu is on PATH, and downloading Terraform failed: %w\n"+
			"Install Terraform 1.3 or later, or OpenTofu, and put it on PATH or name it in %s", err, CLIVariable)
	}
	return installed, nil
}

func install(ctx context.Context, dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return (&checkpoint.LatestVersion{Product: product.Terraform, InstallDir: dir}).Install(ctx)
}

// CLI is the terraform or tofu under test.
type CLI struct {
	Path    string
	Version *version.Version
}

var locate = sync.OnceValues(func() (CLI, error) {
	path, err := FindCLI(context.Background())
	if err != nil {
		return CLI{}, err
	}
	tf, err := tfexec.NewTerraform(os.TempDir(), path)
	if err != nil {
		return CLI{}, err
	}
	if err := tf.SetEnv(map[string]string{"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": os.DevNull}); err != nil {
		return CLI{}, err
	}
	found, _, err := tf.Version(context.Background(), false)
	return CLI{path, found}, err
})

// Under returns the CLI under test, or fails t.
func Under(t T) CLI {
	t.Helper()
	cli, err := locate()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return cli
}

// Feature is the first version that has something, in Terraform and OpenTofu alike.
type Feature string

// Features that the oldest supported Terraform lacks.
const (
	TerraformData Feature = "1.4"
	ImportBlocks  Feature = "1.5"
	RemovedBlocks Feature = "1.7"
	Functions     Feature = "1.8"
	MovedTypes    Feature = "1.10" // Terraform has it from 1.8, OpenTofu from 1.10.
	WriteOnly     Feature = "1.11"
	Ephemeral     Feature = "1.11"
	Identity      Feature = "1.12"
	Actions       Feature = "1.14"
)

// Supports reports whether the CLI under test has the feature. The simulator follows the
// newest Terraform, whichever binary is at hand.
func Supports(t T, feature Feature) bool {
	t.Helper()
	return simulating() || Under(t).Version.Core().GreaterThanOrEqual(version.Must(version.NewVersion(string(feature))))
}

// Needs skips the test, saying why, unless the CLI under test has the feature.
func Needs(t T, feature Feature) {
	t.Helper()
	if !Supports(t, feature) {
		t.Skipf("needs version %s or later", feature)
	}
}
