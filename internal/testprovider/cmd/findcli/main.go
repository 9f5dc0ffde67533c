// Command findcli prints the path of the terraform or tofu that the tests will
// use, installing Terraform if there is none.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
)

func main() {
	path, err := harness.FindCLI(context.Background())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(path)
}
