package providertest

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

// ImportVerifyServer is providerserver.NewProtocol6WithError for an acceptance test that has a step
// with ImportStateVerify. That step compares text, and an import has only the API's spelling. So it fails
// wherever a rule has kept the user's, and for a configured value under DefaultsTo, which an import reads as null.
//
// This server remembers the states that it has returned. An import gets the earlier spelling of each value
// that means the same under its rules. So no attribute with a rule needs ImportStateVerifyIgnore, and the step
// still fails for any value that the import gets wrong or leaves out. Only what no import can know is taken
// from the earlier state: values under NotReturned or CreateOnly, and those that the API ignores.
//
// A user's import has no earlier state, and can cost one quiet update. To test that plan, as with an import
// block or ImportStatePersist, use the ordinary server. This one speaks protocol 6, as any framework
// provider can in a test.
func ImportVerifyServer(p provider.Provider) func() (tfprotov6.ProviderServer, error) {
	seen, serve := &sightings{byType: map[string][]sighting{}}, providerserver.NewProtocol6(p)
	return func() (tfprotov6.ProviderServer, error) {
		return &importServer{ProviderServer: serve(), provider: p, seen: seen}, nil
	}
}

// A sighting is an object as a write or a refresh has left it.
type sighting struct {
	state   *tfprotov6.DynamicValue
	private []byte
}

// sightings outlast the servers, of which each Terraform command gets a new one.
type sightings struct {
	mutex  sync.Mutex
	byType map[string][]sighting
}

func (s *sightings) add(typeName string, seen sighting) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.byType[typeName] = append(s.byType[typeName], seen)
}

func (s *sightings) of(typeName string) []sighting {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.byType[typeName])
}

type importServer struct {
	tfprotov6.ProviderServer
	provider   provider.Provider
	seen       *sightings
	configured *tfprotov6.ConfigureProviderRequest
}

func (s *importServer) ConfigureProvider(
	ctx context.Context, req *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	s.configured = req
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func (s *importServer) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp, err := s.ProviderServer.ApplyResourceChange(ctx, req)
	if err == nil {
		s.seen.add(req.TypeName, sighting{resp.NewState, resp.Private})
	}
	return resp, err
}

func (s *importServer) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	importing := hook.Private(req.Private).Get(hook.ImportMark) != nil
	resp, err := s.ProviderServer.ReadResource(ctx, req)
	switch {
	case err != nil || failure(resp.Diagnostics) != nil:
	case importing:
		resp.NewState, err = s.respelled(ctx, req.TypeName, resp.NewState)
	default:
		s.seen.add(req.TypeName, sighting{resp.NewState, resp.Private})
	}
	return resp, err
}

// respelled returns what a refresh would make of an imported state, starting from the sighting
// that comes closest to it. Nothing else says which object it is, since a resource need have no id.
func (s *importServer) respelled(ctx context.Context, typeName string, imported *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	subject, err := findSubject(ctx, s.provider, typeName)
	if err != nil || subject.decode(imported).IsNull() {
		return imported, err
	}
	r := rehearse(ctx, s.provider, subject, nil)
	if r.api.holds = subject.decode(imported); s.configured != nil {
		r.check("configuring the provider", call(r, r.server.ConfigureProvider, s.configured).Diagnostics)
	}
	closest, fewest := imported, len(subject.root.Attributes)
	for _, earlier := range slices.Backward(s.seen.of(typeName)) {
		state := subject.decode(earlier.state)
		if state.IsNull() {
			continue
		}
		read := call(r, r.server.ReadResource, &tfprotov6.ReadResourceRequest{
			TypeName: typeName, CurrentState: earlier.state, Private: earlier.private,
		})
		r.check("comparing the import with the earlier state", read.Diagnostics)
		if count := differences(state, subject.decode(read.NewState)); count < fewest {
			closest, fewest = read.NewState, count
		}
	}
	return closest, r.err
}

// differences counts the attributes in which two objects differ.
func differences(a, b tftypes.Value) (count int) {
	for name, own := range tfvalue.Entries(a) {
		if !tfvalue.Equal(own, tfvalue.Child(b, name)) {
			count++
		}
	}
	return count
}
