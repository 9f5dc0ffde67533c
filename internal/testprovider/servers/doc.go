// Package servers holds providerserver to the framework's own server: on both
// protocols, under mux, and with every kind of thing that a provider can serve.
package servers
