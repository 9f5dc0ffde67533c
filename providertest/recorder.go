package providertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/explain"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/panics"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/symptom"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// A recorder is the provider's server for one command of Terraform. It notes what passes
// for the subject's type. With -target, the resource under test comes after all that it
// depends on, so the last request of the type is its own.
type recorder struct {
	tfprotov6.ProviderServer
	subject subject

	mu sync.Mutex
	record
}

type record struct {
	configured *tfprotov6.ConfigureProviderRequest
	// written is the last Create or Update. It has left private and identity beside its Result.
	written  explain.Write
	private  []byte
	identity *tfprotov6.ResourceIdentityData
	// planned is the last plan for an object that exists. Its Result is the refreshed state, and
	// plannedFrom the private state. replacing is its RequiresReplace.
	planned      explain.Write
	plannedFrom  []byte
	replacing    []*tftypes.AttributePath
	deleteFailed bool
	// panicked says where the provider did.
	panicked string
	// unsaved says that a Create has panicked, so that state lacks whatever it made.
	unsaved bool
}

func (r *recorder) note(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

// contained makes a request. The provider runs in the test's process, which must live to clean up.
// The explorer reports what it has proved, so the server must not write its guesses into the author's file.
func contained[Req, Resp any](
	ctx context.Context, r *recorder, method func(context.Context, *Req) (*Resp, error), req *Req,
) (resp *Resp, err error) {
	if site, panicked := panics.Catch(func() { resp, err = method(symptom.Rehearsal(ctx), req) }); panicked {
		r.note(func() { r.panicked = site })
		return nil, fmt.Errorf("the provider panicked in %s", site)
	}
	return resp, err
}

func (r *recorder) PlanResourceChange(
	ctx context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	resp, err := contained(ctx, r, r.ProviderServer.PlanResourceChange, req)
	if s := r.subject; err == nil && req.TypeName == s.typeName {
		// A replacement is planned a second time, with no prior state.
		if prior := s.decode(req.PriorState); !prior.IsNull() {
			write := explain.Write{Config: s.decode(req.Config), Planned: s.decode(resp.PlannedState), Result: prior}
			r.note(func() {
				write.Settings = s.settings(r.configured)
				r.planned, r.plannedFrom, r.replacing = write, req.PriorPrivate, resp.RequiresReplace
			})
		}
	}
	return resp, err
}

func (r *recorder) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp, err := contained(ctx, r, r.ProviderServer.ApplyResourceChange, req)
	s := r.subject
	if req.TypeName != s.typeName {
		return resp, err
	}
	write := explain.Write{
		Config: s.decode(req.Config), Prior: s.decode(req.PriorState), Planned: s.decode(req.PlannedState),
	}
	r.note(func() {
		switch {
		case write.Planned.IsNull():
			r.deleteFailed = r.deleteFailed || err != nil || failure(resp.Diagnostics) != nil
		case err != nil:
			r.unsaved = !tfvalue.Present(write.Prior)
		default:
			write.Result, write.Settings = s.decode(resp.NewState), s.settings(r.configured)
			r.written, r.private, r.identity = write, resp.Private, resp.NewIdentity
		}
	})
	return resp, err
}

func (r *recorder) ConfigureProvider(
	ctx context.Context, req *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	r.note(func() { r.configured = req })
	return contained(ctx, r, r.ProviderServer.ConfigureProvider, req)
}

func (r *recorder) ValidateResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return contained(ctx, r, r.ProviderServer.ValidateResourceConfig, req)
}

func (r *recorder) ReadResource(
	ctx context.Context, req *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	return contained(ctx, r, r.ProviderServer.ReadResource, req)
}

func (r *recorder) ReadDataSource(
	ctx context.Context, req *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	return contained(ctx, r, r.ProviderServer.ReadDataSource, req)
}

func (r *recorder) ImportResourceState(
	ctx context.Context, req *tfprotov6.ImportResourceStateRequest,
) (*tfprotov6.ImportResourceStateResponse, error) {
	return contained(ctx, r, r.ProviderServer.ImportResourceState, req)
}

// serve runs command while r is served in this process as the provider with that source
// address. The argument of command is Terraform's TF_REATTACH_PROVIDERS.
func (r *recorder) serve(source string, command func(reattach string)) error {
	ctx, stop := context.WithCancel(context.Background())
	started, closed := make(chan *plugin.ReattachConfig), make(chan struct{})
	go func() {
		// It fails only for a bad option.
		_ = tf6server.Serve(source, func() tfprotov6.ProviderServer { return r },
			tf6server.WithDebug(ctx, started, closed), tf6server.WithGoPluginLogger(hclog.NewNullLogger()),
			tf6server.WithLoggingSink(logName{}), tf6server.WithoutLogStderrOverride())
	}()
	defer func() { stop(); <-closed }()
	select {
	case <-closed:
		return errors.New("the provider cannot listen on a socket in the temporary folder")
	case c := <-started:
		reattach, err := json.Marshal(map[string]any{source: map[string]any{
			"Protocol": c.Protocol, "ProtocolVersion": c.ProtocolVersion, "Pid": c.Pid, "Test": c.Test,
			"Addr": map[string]string{"Network": c.Addr.Network(), "String": c.Addr.String()},
		}})
		if err == nil {
			command(string(reattach))
		}
		return err
	}
}

// logName makes the provider's logs follow TF_LOG, as in an acceptance test. Only its name is used.
type logName struct{ *testing.T }

func (logName) Name() string { return "providertest" }
