package main

import (
	"context"
	"log"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/footprint/testdata/minimal"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

func main() {
	log.Print(providerserver.Serve(context.Background(), minimal.New(semequal.By(equiv.Fold())), providerserver.ServeOpts{}))
}
