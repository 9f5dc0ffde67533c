package main

import (
	"context"
	"log"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/footprint/testdata/minimal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
)

func main() {
	log.Print(providerserver.Serve(context.Background(), minimal.New(), providerserver.ServeOpts{}))
}
