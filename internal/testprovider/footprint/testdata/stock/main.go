package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/footprint/testdata/minimal"
)

func main() {
	log.Print(providerserver.Serve(context.Background(), minimal.New(), providerserver.ServeOpts{}))
}
