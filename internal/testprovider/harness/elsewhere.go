package harness

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"
)

const stateFile = "terraform.tfstate"

// TryApplyElsewhere applies the plan as most CI does: on a fresh checkout, with a home and a
// temporary directory of its own. Only the plan, the state and the files of [Workspace.WriteFile]
// go there, and only the state comes back. The outcome's Actions are the plan's.
func (p *Plan) TryApplyElsewhere(options ...tfexec.ApplyOption) Outcome {
	w := p.w
	w.t.Helper()
	if p.simulated != nil {
		return p.TryApply(options...)
	}
	there := &Workspace{API: w.API, Dir: w.t.TempDir(), t: w.t, env: maps.Clone(w.env), written: map[string]bool{}}
	there.connect()
	there.Confine()
	for name := range w.written {
		w.copyTo(there, name)
	}
	w.copyTo(there, stateFile)
	w.copyTo(there, p.file)

	outcome := (&Plan{Outcome: p.Outcome, w: there, file: p.file}).TryApply(options...)
	there.copyTo(w, stateFile)
	w.strays = append(w.strays, there.StrayFiles()...)
	w.must(os.RemoveAll(there.Dir)) // A long test makes many.
	return outcome
}

// ApplyElsewhere is [Plan.TryApplyElsewhere] for a plan that must succeed.
func (p *Plan) ApplyElsewhere(options ...tfexec.ApplyOption) Outcome {
	p.w.t.Helper()
	outcome := p.TryApplyElsewhere(options...)
	p.w.succeeded("apply", outcome)
	return outcome
}

// copyTo copies a file, if there is one, into another workspace.
func (w *Workspace) copyTo(other *Workspace, name string) {
	content, err := os.ReadFile(filepath.Join(w.Dir, name))
	if !os.IsNotExist(err) {
		w.must(err)
		other.WriteFile(name, string(content))
	}
}

// Confine gives later commands an empty home and temporary directory, so that
// [Workspace.StrayFiles] sees what is written there too.
func (w *Workspace) Confine() {
	w.needsBinary("Confine")
	w.home = w.t.TempDir()
	for _, name := range []string{
		"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR",
	} {
		w.Setenv(name, w.home)
	}
	w.Setenv("PLUGIN_UNIX_SOCKET_DIR", os.TempDir()) // A socket's path must be short.
}

// terraformsOwn includes the lock file, which stays if Terraform crashes.
var terraformsOwn = regexp.MustCompile(
	`^(terraform\.tfstate(\.\d+)?(\.backup)?|\.terraform\.tfstate\.lock\.info|\d+\.tfplan|\.terraform/modules/modules\.json)$`)

// StrayFiles returns the files that neither the test nor Terraform wrote: those in the working
// directory, in the home of [Workspace.Confine], and wherever a plan was applied.
func (w *Workspace) StrayFiles() []string {
	w.t.Helper()
	w.needsBinary("StrayFiles")
	strays := slices.Clone(w.strays)
	for _, name := range w.filesIn(w.Dir) {
		if !w.written[name] && !terraformsOwn.MatchString(filepath.ToSlash(name)) {
			strays = append(strays, name)
		}
	}
	if w.home != "" {
		for _, name := range w.filesIn(w.home) {
			strays = append(strays, filepath.Join("~", name))
		}
	}
	return strays
}

func (w *Workspace) filesIn(dir string) (names []string) {
	w.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.FromSlash(name))
		}
		return err
	}))
	return names
}
