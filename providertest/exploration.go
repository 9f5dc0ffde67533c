package providertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// An Exploration looks for ways to write one resource that do not end in an empty plan.
// It drives a real Terraform or OpenTofu, and so creates and destroys real objects: give
// it a test account.
//
// It applies Config, and then variants of it, each with one attribute changed: its letter
// case, white space, format or order, or the attribute made empty or left out. For each
// variant it replaces the resource and plans again. It also tries an import.
//
// The program is the one that TF_ACC_TERRAFORM_PATH names, or terraform or tofu on PATH.
// The provider runs in this process, on this library's server.
type Exploration struct {
	Provider provider.Provider
	// Config is HCL as in an acceptance test: the resource, all that it depends on, and the
	// provider's block if it needs one. Set as many attributes as you can, and give each
	// list two elements. State is kept in a temporary folder, whatever backend it names.
	Config string
	// Address is the resource to vary, such as "example_user.test". It is in the root
	// module, and has neither count nor for_each.
	Address string
	// ImportID is the id to import, in which a name in braces stands for that top-level
	// attribute, as in "{project}/{name}". The default is "{id}".
	ImportID string
	// Skip names attributes and blocks that must stay as they are, as a [Finding] names
	// them. List those that say where the object is made, or whether it can be deleted.
	Skip []string
	// MaxRuns limits the variants that are tried after Config itself. Zero means 100. Each
	// creates one object, and every attribute gets one run before any gets a second.
	MaxRuns int
	// Progress, if set, gets a line before each step. In [Exploration.Test] the default is t.Log.
	Progress func(line string)
}

// ErrNoAcceptance is the error of [Exploration.Run] unless the environment variable TF_ACC is set.
var ErrNoAcceptance = errors.New("exploring creates real objects: set TF_ACC=1 to allow that")

// Test fails t with the report if there is any finding, and logs the report otherwise.
// It skips t unless TF_ACC is set. It stops in time to clean up before go test's -timeout.
func (e Exploration) Test(t *testing.T) {
	t.Helper()
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	if e.Progress == nil {
		e.Progress = func(line string) { fmt.Fprintln(t.Output(), line) }
	}
	report, err := e.Run(ctx)
	switch {
	case errors.Is(err, ErrNoAcceptance):
		t.Skip(err)
	case len(report.Findings) > 0:
		t.Errorf("\n%s", report)
	case report.Tried > 0:
		t.Logf("\n%s", report)
	}
	if err != nil {
		t.Error(err)
	}
}

// Run explores, and then destroys what it has made. Findings are no error. With an
// error, the report has what was found until then.
//
// When ctx ends or nears its deadline, or the process gets Ctrl-C or SIGTERM, Run lets the
// variant under way finish, and destroys. If it cannot destroy something, the error names
// that and the folder that holds the state.
func (e Exploration) Run(ctx context.Context) (report Report, err error) {
	if os.Getenv("TF_ACC") == "" {
		return report, ErrNoAcceptance
	}
	x, err := e.prepare(ctx)
	if err != nil {
		return report, err
	}
	ctx, release := x.stopOnSignal(ctx)
	defer release()
	defer func() { // also after a panic, or a t.Fatal in Progress
		left, closeErr := x.close()
		report, err = x.report(left), errors.Join(err, x.lost, closeErr)
	}()
	x.progress("creating %s; the state is in %s", e.Address, x.dir)
	err = x.explore(ctx)
	x.progress("destroying")
	return report, err
}

var (
	addressForm = regexp.MustCompile(`^([\w-]+)\.[\w-]+$`)
	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
	// An import block would put an object that we have not made into the state that we destroy.
	unsafeConfig = regexp.MustCompile(`(?m)^\x{FEFF}?\s*import\s*\{|\bprevent_destroy\s*=\s*true`)
)

// prepare checks e, and creates nothing but a folder.
func (e Exploration) prepare(ctx context.Context) (*explorer, error) {
	parts := addressForm.FindStringSubmatch(e.Address)
	switch {
	case parts == nil:
		return nil, fmt.Errorf("the Address %q is not a type and a name, such as example_user.test", e.Address)
	case e.MaxRuns < 0:
		return nil, errors.New("MaxRuns is negative")
	case unsafeConfig.MatchString(e.Config):
		return nil, errors.New("the Config has an import block or prevent_destroy, and all that it holds will be destroyed")
	}
	s, err := findSubject(ctx, e.Provider, parts[1])
	if err != nil {
		return nil, err
	}
	x := &explorer{maxRuns: cmp.Or(e.MaxRuns, 100), importID: cmp.Or(e.ImportID, "{id}"), say: e.Progress}
	nodes := slices.Collect(s.root.All())
	for _, name := range e.Skip {
		i := slices.IndexFunc(nodes, func(n *schematree.Node) bool { return n.Name != "" && n.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("%s has no attribute %q to Skip. Write a nested one as rules[*].port", s.typeName, name)
		}
		x.skip = append(x.skip, nodes[i])
	}
	for _, name := range placeholder.FindAllString(e.ImportID, -1) {
		if s.root.Attribute(strings.Trim(name, "{}")) == nil {
			return nil, fmt.Errorf("%s has no attribute for %s in the ImportID", s.typeName, name)
		}
	}
	x.workspace, err = newWorkspace(e, s)
	return x, err
}

// stopOnSignal returns a context that the first signal ends. A second one ends the process.
func (x *explorer) stopOnSignal(parent context.Context) (ctx context.Context, release func()) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	cancel := context.AfterFunc(ctx, func() {
		if parent.Err() == nil {
			stop()
			// A test's log may be held back until it ends, which a second signal would prevent.
			fmt.Fprintf(os.Stderr, "Interrupted: finishing one variant, and then destroying. "+
				"If you interrupt again, the objects in the state in %s are left.\n", x.dir)
		}
	})
	return ctx, func() { cancel(); stop() }
}

// mustStop says why no more variants may start, if so. slowest is the longest that one has taken.
func mustStop(ctx context.Context, slowest time.Duration) error {
	if ctx.Err() != nil {
		return fmt.Errorf("stopped early: %w", context.Cause(ctx))
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < 4*slowest+5*time.Second {
		return errors.New("stopped early, to destroy before the deadline: raise go test's -timeout, or lower MaxRuns")
	}
	return nil
}
