package providerserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

// ServeOpts is the framework's: Address, Debug and ProtocolVersion.
type ServeOpts = framework.ServeOpts

// NewProtocol5 returns a factory of protocol 5 servers, for mux or tf5server.
func NewProtocol5(p provider.Provider) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer {
		e := newEngine(p)
		return newServer5(newBeneath5(e), e)
	}
}

// NewProtocol5WithError is [NewProtocol5] as terraform-plugin-testing wants it.
func NewProtocol5WithError(p provider.Provider) func() (tfprotov5.ProviderServer, error) {
	return func() (tfprotov5.ProviderServer, error) { return NewProtocol5(p)(), nil }
}

// NewProtocol6 returns a factory of protocol 6 servers, for mux or tf6server.
func NewProtocol6(p provider.Provider) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer {
		e := newEngine(p)
		return newServer6(newBeneath6(e), e)
	}
}

// NewProtocol6WithError is [NewProtocol6] as terraform-plugin-testing wants it.
func NewProtocol6WithError(p provider.Provider) func() (tfprotov6.ProviderServer, error) {
	return func() (tfprotov6.ProviderServer, error) { return NewProtocol6(p)(), nil }
}

// Serve serves a provider until Terraform is done with it.
func Serve(_ context.Context, providerFunc func() provider.Provider, opts ServeOpts) error {
	if err := validate(opts); err != nil {
		return fmt.Errorf("unable to validate ServeOpts: %w", err)
	}
	if opts.ProtocolVersion == 5 {
		factory := func() tfprotov5.ProviderServer { return NewProtocol5(providerFunc())() }
		return tf5server.Serve(opts.Address, factory, onlyIf(opts.Debug, tf5server.WithManagedDebug())...)
	}
	factory := func() tfprotov6.ProviderServer { return NewProtocol6(providerFunc())() }
	return tf6server.Serve(opts.Address, factory, onlyIf(opts.Debug, tf6server.WithManagedDebug())...)
}

func validate(opts ServeOpts) error {
	if parts := strings.Split(opts.Address, "/"); len(parts) != 3 || slices.Contains(parts, "") {
		return fmt.Errorf("the Address must be hostname/namespace/type, and is %q", opts.Address)
	}
	if !slices.Contains([]int{0, 5, 6}, opts.ProtocolVersion) {
		return errors.New("the ProtocolVersion, if set, must be 5 or 6")
	}
	return nil
}

func onlyIf[T any](condition bool, option T) []T {
	if condition {
		return []T{option}
	}
	return nil
}
