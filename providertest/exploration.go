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
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
)

// An Exploration looks for ways to write one resource that do not end in an empty plan.
// It drives a real Terraform or OpenTofu, and so creates and destroys real objects: give
// it a test account.
//
// It applies Config, and then variants of it, each with one attribute changed. For each
// variant it replaces the resource and plans again. It also tries an import. Then it
// proposes a [Line] for each attribute that has failed, and tries to prove it.
//
// The program is the one that TF_ACC_TERRAFORM_PATH names, or terraform or tofu on PATH.
// The provider runs in this process, on this library's server. Other providers in Config
// are installed by terraform init.
//
// # Variants
//
// Any string is tried in upper and lower case, with spaces around it, a doubled space, a final
// newline and CRLF. One in a format that it recognises is also respelled: JSON, YAML, an IP or MAC
// address, a time, a duration, a URL, a host name, a size or a number. The first number inside JSON is
// written as 1.0, and as an integer above 2^53. A number gets more digits and such an integer, where its
// type can hold them. A list is reversed, and a map gets keys in upper and in lower case. An attribute or
// block is left out, empty, false or zero, as far as the schema allows.
//
// A variant that takes a value away is also applied as an update, since an API may keep the old
// value. In a collection, one element stands for all. Write-only attributes are not varied.
//
// No variant adds a control character, such as a newline, to an attribute that replaces the object or
// may name it. That is one that is called key, ends in id, name or slug, is in the ImportID or the
// resource's identity, or has a value that is a part of id.
//
// A variant that validation, the plan or the API refuses is skipped, and is no finding. If the last one
// is refused, Config is created once more, and it is an error if the API now refuses that too. A panic
// in the provider is a finding. A quiet update after an import is none.
//
// # A Config that does not end in an empty plan
//
// That is a finding, of the variant "as written". The explorer goes on with the API's answers in place of
// the faulty values. Where that does not help, it blames no variant for what is wrong without it.
// It stops only if Config leaves no object that a plan can read.
type Exploration struct {
	Provider provider.Provider
	// Mux is for a provider that terraform-plugin-mux joins with others. It gets the server of
	// Provider, and returns the joined one, as tf6muxserver.NewMuxServer does. It is called for each
	// command. Give it a server of protocol 5 through tf5to6server. Address must be a resource of Provider.
	Mux func(framework func() tfprotov6.ProviderServer) (tfprotov6.ProviderServer, error)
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
	// creates one object, and every attribute gets one run before any gets a second. Proofs come
	// on top: one run for each finding, and one for each near miss that does not plan.
	MaxRuns int
	// MaxLag is how long to read again when Read does not find a new object, or an update is
	// answered with the old value. Only what shows by then is blamed on lag. Zero means 10 seconds.
	MaxLag time.Duration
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
	var release func()
	x.ctx, release = x.stopOnSignal(ctx)
	defer release()
	defer func() { // also after a panic, or a t.Fatal in Progress
		left, closeErr := x.close()
		report, err = x.report(left), errors.Join(err, x.lost, closeErr)
	}()
	x.progress("creating %s; the state is in %s", e.Address, x.dir)
	err = x.explore()
	x.progress("destroying")
	return report, err
}

var (
	addressForm  = regexp.MustCompile(`^([\w-]+)\.[\w-]+$`)
	nameInBraces = regexp.MustCompile(`\{[^{}]*\}`)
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
	case e.MaxLag < 0:
		return nil, errors.New("MaxLag is negative")
	case unsafeConfig.MatchString(e.Config):
		return nil, errors.New("the Config has an import block or prevent_destroy, and all that it holds will be destroyed")
	}
	s, err := findSubject(ctx, e.Provider, parts[1])
	if err != nil {
		return nil, err
	}
	x := &explorer{
		maxRuns: cmp.Or(e.MaxRuns, 100), maxLag: cmp.Or(e.MaxLag, 10*time.Second),
		importID: cmp.Or(e.ImportID, "{id}"), say: e.Progress,
	}
	nodes := slices.Collect(s.root.All())
	for _, name := range e.Skip {
		i := slices.IndexFunc(nodes, func(n *schematree.Node) bool { return n.Name != "" && n.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("%s has no attribute %q to Skip. Write a nested one as rules[*].port", s.typeName, name)
		}
		x.skip = append(x.skip, nodes[i])
	}
	for _, name := range nameInBraces.FindAllString(e.ImportID, -1) {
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
