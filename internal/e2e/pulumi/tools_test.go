// Package pulumi tests the generated package and provider with the real Pulumi.
package pulumi

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/e2e/harness"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/pipeline"
)

// The versions name the tools' folders in the cache. The modules under testdata pin the first two.
const (
	cliVersion       = "v3.277.0"
	languagesVersion = "v3.246.0"
	nodeSDKVersion   = "3.279.0"
)

// install returns a folder in the cache of tools, which fill makes once and for all.
func install(t *testing.T, name string, fill func(dir string)) string {
	t.Helper()
	dir := filepath.Join(harness.Cache(t, "tools"), name)
	defer harness.Lock(t, dir)()
	if _, err := os.Stat(dir); err != nil {
		fill(harness.Cache(t, "tools", name+".partial"))
		check(t, os.Rename(dir+".partial", dir))
	}
	return dir
}

func cli(t *testing.T) string {
	t.Helper()
	return filepath.Join(install(t, "pulumi-"+cliVersion, func(dir string) {
		harness.Run(t, "testdata/cli", "go", "build", "-trimpath", "-buildvcs=false", "-o", dir,
			"-ldflags=-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version="+cliVersion, "tool")
	}), "pulumi")
}

// languages returns the folder of sdkgen and of the YAML host.
func languages(t *testing.T) string {
	t.Helper()
	return install(t, "pulumi-languages-"+languagesVersion, func(dir string) {
		harness.Run(t, "testdata/languages", "go", "build", "-trimpath", "-buildvcs=false", "-o", dir, "./sdkgen", "tool")
	})
}

// nodeModules returns the folder of TypeScript and of Pulumi's SDK for it.
func nodeModules(t *testing.T) string {
	t.Helper()
	return filepath.Join(install(t, "pulumi-nodejs-"+nodeSDKVersion, func(dir string) {
		harness.Run(t, dir, "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund",
			"@pulumi/pulumi@"+nodeSDKVersion, "typescript@5.9.3", "@types/node@20")
	}), "node_modules")
}

// selection is what a package is made from.
type selection struct {
	name string
	pipeline.Request
}

func bundled(t *testing.T) selection {
	t.Helper()
	return selection{"pulumi", pipeline.Request{
		Specs: harness.Root(t, "specs"), Overlays: []string{harness.Root(t, "specs/overlays/flux.yaml")},
		Selectors: []string{
			"Microsoft.ContainerService/managedClusters@2021-03-01", "Microsoft.ContainerService/openShiftManagedClusters@2019-04-30",
			"Microsoft.Kubernetes/connectedClusters@2024-01-01", "Microsoft.KubernetesConfiguration@2023-05-01",
			"Microsoft.Resources/resourceGroups@2024-11-01",
		},
	}}
}

func (s selection) generate(t *testing.T) harness.Output {
	t.Helper()
	g := harness.Generation{Name: s.name, Specs: s.Specs, Selectors: s.Selectors, Overlays: s.Overlays, Targets: []string{"pulumi"}}
	if s.All {
		g.Selectors = []string{"--all"}
	}
	return harness.Generate(t, g)
}

func (s selection) schema(t *testing.T) string {
	t.Helper()
	return filepath.Join(s.generate(t).Dir, "pulumi", "schema.json")
}

// visit loads the selection with its examples, and passes on one service at a time.
func (s selection) visit(t *testing.T, visit func(*model.Service)) diag.List {
	t.Helper()
	var mutex sync.Mutex
	s.Examples = pipeline.AllExamples
	diags := pipeline.Run(t.Context(), s.Request, func(service *model.Service) diag.List {
		mutex.Lock()
		defer mutex.Unlock()
		visit(service)
		return nil
	})
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return diags
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
