package gen_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/armgen/armgen/gen"
)

func Example() {
	out, err := os.MkdirTemp("", "azure")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	ctx := context.Background()
	result := gen.Generate(ctx, gen.Config{
		Specs:     "../specs",
		Selectors: []string{"Microsoft.Resources/resourceGroups"},
		Targets:   []string{"client", "terraform"},
		Out:       out,
		Module:    "example.com/azure",
	})
	if _, err := result.Write(ctx); err != nil {
		fmt.Println(err, result.Diagnostics)
	}
	for _, resource := range result.Resources {
		fmt.Println(resource.Terraform, resource.APIVersion)
	}
	// Output: azure_resources_resource_group 2024-11-01
}
