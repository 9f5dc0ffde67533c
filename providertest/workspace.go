package providertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
)

// A workspace is a temporary folder in which Terraform runs against the provider.
type workspace struct {
	provider provider.Provider
	mux      muxFunc
	subject  subject
	// assumed has the calls of Declare without which the Config cannot be applied, and declared those on trial.
	assumed, declared []provider.ConfigValidator
	// address is the resource under test, and source is the provider's address.
	address, source string
	program, dir    string
}

const (
	stateFile    = "terraform.tfstate"
	importedFile = "imported.tfstate"
	// Terraform merges a file with such a name into the configuration, argument by argument.
	variantFile = "variant_override.tf"
	backendFile = "backend_override.tf"
)

func newWorkspace(e Exploration, s subject) (w workspace, err error) {
	// The framework's part of a muxed provider may have no name. Terraform goes by that of the type.
	name, _, _ := strings.Cut(s.typeName, "_")
	name = cmp.Or(s.providerName, name)
	w = workspace{provider: e.Provider, mux: e.Mux, subject: s, address: e.Address, source: "hashicorp/" + name}
	required := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\s*=\s*\{[^}]*\bsource\s*=\s*"([^"]+)"`)
	if found := required.FindStringSubmatch(e.Config); found != nil {
		w.source = found[1]
	}
	if w.program, err = findProgram(); err != nil {
		return w, err
	}
	if w.dir, err = os.MkdirTemp("", "providertest"); err != nil {
		return w, err
	}
	// A backend in the configuration may hold real objects, which must not be destroyed.
	err = errors.Join(w.write("main.tf", e.Config), w.write(backendFile, "terraform {\n  backend \"local\" {}\n}\n"))
	if err == nil {
		err = w.run("init", "-no-color").err
	}
	if err != nil {
		err = errors.Join(err, os.RemoveAll(w.dir))
	}
	return w, err
}

func findProgram() (string, error) {
	names := []string{"terraform", "tofu"}
	if named := os.Getenv("TF_ACC_TERRAFORM_PATH"); named != "" {
		names = []string{named}
	}
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return filepath.Abs(found)
		}
	}
	return "", fmt.Errorf("there is no program %s: put terraform or tofu on PATH, or name it in TF_ACC_TERRAFORM_PATH",
		strings.Join(names, " or "))
}

func (w *workspace) write(name, content string) error {
	return os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600)
}

// An outcome is what one command did.
type outcome struct {
	record
	// err is nil if the command succeeded.
	err error
	// summaries are those of its errors.
	summaries []string
	// action is what it planned for the resource under test, or "".
	action string
	// reached says that it began to create or update that resource.
	reached bool
	stdout  string
}

// run runs one command to its end, with a new server as Terraform would start one.
func (w *workspace) run(args ...string) (out outcome) {
	var stdout, stderr bytes.Buffer
	command := exec.Command(w.program, args...)
	command.Dir, command.Stdout, command.Stderr, command.SysProcAttr = w.dir, &stdout, &stderr, apart()
	// These would change the commands, or lead them to another state.
	command.Env = slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^TF_(CLI_ARGS|WORKSPACE=|DATA_DIR=)`).MatchString)

	r, err := w.newServer(w.provider, w.declared)
	if err != nil {
		return outcome{err: err}
	}
	var exit error
	err = r.serve(w.source, func(reattach string) {
		command.Env = append(command.Env, "TF_REATTACH_PROVIDERS="+reattach, "TF_INPUT=0", "CHECKPOINT_DISABLE=1")
		exit = command.Run()
	})
	r.note(func() { out.record = r.record })
	out.stdout = stdout.String()
	if messages := out.parse(w.address); cmp.Or(err, exit) != nil {
		out.err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(w.program), args[0], cmp.Or(err, exit),
			strings.TrimSpace(cmp.Or(messages, stderr.String())))
	}
	return out
}

// parse reads the output of -json, and returns its errors without the lines of HCL that they quote.
func (out *outcome) parse(address string) (messages string) {
	type change struct {
		Resource struct{ Addr string }
		Action   string
	}
	for line := range strings.Lines(out.stdout) {
		var m struct {
			Type         string
			Change, Hook change
			Diagnostic   struct{ Severity, Summary, Detail string }
		}
		switch {
		case json.Unmarshal([]byte(line), &m) != nil:
		case m.Type == "planned_change" && m.Change.Resource.Addr == address:
			out.action = m.Change.Action
		case m.Type == "apply_start" && m.Hook.Resource.Addr == address && m.Hook.Action != "delete":
			out.reached = true
		case m.Diagnostic.Severity == "error":
			out.summaries = append(out.summaries, m.Diagnostic.Summary)
			messages += m.Diagnostic.Summary + ": " + m.Diagnostic.Detail + "\n"
		}
	}
	return messages
}

// deleting runs a command that deletes, first with no refresh: a Read that fails, or that
// wrongly finds nothing, must not keep Delete from being called.
func (w *workspace) deleting(args ...string) outcome {
	out := w.run(append(args, "-refresh=false")...)
	if out.deleteFailed || (args[0] == "destroy" && out.err != nil) {
		return w.run(args...)
	}
	return out
}

// create makes the resource under test anew, and whatever it depends on if that is missing.
func (w *workspace) create() outcome {
	return w.deleting("apply", "-json", "-auto-approve", "-target="+w.address, "-replace="+w.address)
}

func (w *workspace) update() outcome {
	return w.run("apply", "-json", "-auto-approve", "-target="+w.address)
}

func (w *workspace) untaint() outcome { return w.run("untaint", "-no-color", w.address) }

func (w *workspace) plan(state string) outcome {
	return w.run("plan", "-json", "-target="+w.address, "-state="+state)
}

// reimport imports the resource under test into a copy of the state, so that a failure loses nothing.
func (w *workspace) reimport(id string) outcome {
	saved, err := os.ReadFile(filepath.Join(w.dir, stateFile))
	if err = cmp.Or(err, w.write(importedFile, string(saved))); err != nil {
		return outcome{err: err}
	}
	if out := w.run("state", "rm", "-no-color", "-state="+importedFile, w.address); out.err != nil {
		return out
	}
	return w.run("import", "-no-color", "-state="+importedFile, "--", w.address, id)
}

// close destroys everything and removes the folder. If it cannot, it keeps the folder and
// returns the addresses that are left in state.
func (w *workspace) close() (left []string, err error) {
	_ = os.Remove(filepath.Join(w.dir, variantFile)) // The last variant may be invalid. There may be none.
	if _, err = os.Stat(filepath.Join(w.dir, stateFile)); errors.Is(err, os.ErrNotExist) {
		return nil, os.RemoveAll(w.dir)
	}
	destroyed := w.deleting("destroy", "-json", "-auto-approve")
	if destroyed.err == nil {
		return nil, os.RemoveAll(w.dir)
	}
	listed := w.run("state", "list")
	for line := range strings.Lines(listed.stdout) {
		if !regexp.MustCompile(`(^|\.)data\.\w+\.`).MatchString(line) {
			left = append(left, strings.TrimSpace(line))
		}
	}
	if listed.err == nil && left == nil {
		return nil, os.RemoveAll(w.dir)
	}
	return left, fmt.Errorf("could not destroy %s. Delete what is left by hand, and then the folder %s, "+
		"which holds the configuration and the state: %w",
		cmp.Or(strings.Join(left, ", "), "everything"), w.dir, destroyed.err)
}
