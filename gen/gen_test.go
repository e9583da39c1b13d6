package gen

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armgen/armgen/internal/emit"
)

func TestOutputDependsOnNeitherCoresNorOrderNorFolder(t *testing.T) {
	selectors := []string{"Microsoft.KubernetesConfiguration", "Microsoft.ContainerService", "Microsoft.Resources"}
	generate := func(cores int) *Result {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		slices.Reverse(selectors)
		result := Generate(t.Context(), Config{Specs: "../specs", Selectors: selectors, Targets: Targets(), Examples: true, Out: t.TempDir()})
		if result.Failed() {
			t.Fatal(result.Diagnostics)
		}
		return result
	}
	one, many := generate(1), generate(8)
	if diff := cmp.Diff(one.Files, many.Files) + cmp.Diff(one.Diagnostics, many.Diagnostics); diff != "" {
		t.Error(diff)
	}
	for _, resource := range one.Resources {
		if !slices.ContainsFunc(one.Files, func(file File) bool { return file.Path == resource.Docs }) {
			t.Errorf("the page %q of %s was not generated", resource.Docs, resource.Type)
		}
	}
}

func TestInterruptedRunHasNothingToWrite(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result := Generate(ctx, Config{Specs: "../specs", All: true, KeepGoing: true, Out: filepath.Join(t.TempDir(), "out")})
	if _, err := result.Write(t.Context()); err == nil || !result.Failed() || len(result.Files) > 0 {
		t.Errorf("got %d files and the error %v", len(result.Files), err)
	}
}

func TestFilesThatCannotBeWrittenEverywhereAreErrors(t *testing.T) {
	files, diags := distinctFiles([]emit.File{{Path: "b"}, {Path: "docs/A.md"}, {Path: "docs/a.md"}, {Path: "../x"}, {Path: "a"}})
	if diff := cmp.Diff([]File{{Path: "a"}, {Path: "b"}}, files); diff != "" {
		t.Error(diff)
	}
	if len(diags) != 3 || diags[0].Code != codeFileClash || diags[2].Code != codeBadPath {
		t.Errorf("got the diagnostics %v", diags)
	}
}
