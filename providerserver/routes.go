package providerserver

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/linear"
)

// routes chooses the framework server, of either protocol, that answers for a type. One
// that declares fastset.Linear gets a server of its own, and all others share the first.
type routes[Server any] struct {
	engine    *engine
	first     Server
	newServer func(provider.Provider) func() Server
	// host is nil on a version of the framework that we cannot read. All types then stay with the first server.
	host *linear.Host

	mu     sync.Mutex
	second map[*entry]route[Server]
}

// newHost is a variable so that a test can play a later framework.
var newHost = linear.NewHost

func servesFastSets(p provider.Provider) bool { return newHost(p, framework.NewProtocol6(p)()) != nil }

// noFastSets is a warning at validation, since a user can still apply as on the framework alone.
// [Check] makes it an error.
var noFastSets = diag.NewWarningDiagnostic("Fast Sets Are Off",
	"fastset.Linear() cannot work with this version of terraform-plugin-framework. Its sets are served by the "+
		"framework, which is slower, and may plan an element otherwise. Upgrade "+
		"terraform-plugin-framework-extensions, or go back to the earlier framework.\n\n"+
		"This is a bug in the provider: please report it to the provider's developers.")

type route[Server any] struct {
	*linear.Type
	server Server
}

func newRoutes[Server any](e *engine, newServer func(provider.Provider) func() Server) *routes[Server] {
	first := newServer(e.provider)()
	e.host = newHost(e.provider, first)
	return &routes[Server]{engine: e, first: first, newServer: newServer, host: e.host, second: map[*entry]route[Server]{}}
}

// resource returns the server for one request, and the context to call it with. If that is
// a second server, the exchange has the objects to send. Otherwise it is nil.
func (r *routes[Server]) resource(
	ctx context.Context, typeName string, objects linear.Objects,
) (context.Context, Server, *linear.Exchange) {
	r.engine.list(ctx)
	return r.begin(quiet(ctx), r.engine.resources[typeName], objects)
}

func (r *routes[Server]) dataSource(
	ctx context.Context, typeName string, objects linear.Objects,
) (context.Context, Server, *linear.Exchange) {
	r.engine.list(ctx)
	return r.begin(quiet(ctx), r.engine.dataSources[typeName], objects)
}

func (r *routes[Server]) begin(
	ctx context.Context, e *entry, objects linear.Objects,
) (context.Context, Server, *linear.Exchange) {
	if e == nil || r.host == nil || r.host.Deferring() {
		return ctx, r.first, nil
	}
	if e.bind(ctx, r.engine).mistakes.HasError() || !linear.Declared(e.schema.Sites) {
		return ctx, r.first, nil
	}
	second := r.routeOf(ctx, e)
	ctx, exchange := second.Begin(ctx, objects)
	if exchange == nil { // The first server says what is wrong with the request.
		return ctx, r.first, nil
	}
	return ctx, second.server, exchange
}

func (r *routes[Server]) routeOf(ctx context.Context, e *entry) route[Server] {
	r.mu.Lock()
	defer r.mu.Unlock()
	found, known := r.second[e]
	if !known {
		prepare := linear.PreparerOf(e.schema.Sites)
		if e.schema.DataSource {
			found.Type = prepare.DataSource(ctx, r.host, e.schema.Root, e.newDataSource)
		} else {
			found.Type = prepare.Resource(ctx, r.host, e.schema.Root, e.newResource)
		}
		found.server = r.newServer(found.Provider())()
		r.second[e] = found
	}
	return found
}

// started returns the routes to the second servers so far.
func (r *routes[Server]) started() []route[Server] {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.second))
}
