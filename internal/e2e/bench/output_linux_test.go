package bench

import (
	"bytes"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/armgen/armgen/internal/e2e/harness"
)

// eachFile visits the files below a folder, one in memory at a time.
func eachFile(b *testing.B, dir string, visit func(name string, content []byte)) {
	tree := os.DirFS(dir)
	check(b, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		visit(name, content)
		return err
	}))
}

func goLines(b *testing.B, dir string) (lines int) {
	eachFile(b, dir, func(name string, content []byte) {
		if filepath.Ext(name) == ".go" {
			lines += bytes.Count(content, []byte("\n"))
		}
	})
	return lines
}

// buildTime returns the CPU time that a module takes to build once its dependencies are built.
func buildTime(b *testing.B, dir string) time.Duration {
	harness.Run(b, dir, "go", "mod", "tidy")
	dependencies := harness.Run(b, dir, "go", "list", "-deps", "-f", "{{if not (and .Module .Module.Main)}}{{.ImportPath}}{{end}}", "./...")
	harness.Run(b, dir, "go", append([]string{"build"}, strings.Fields(dependencies)...)...)
	// A new, idle flag keeps the module's own packages from coming out of the cache.
	return measure(b, dir, "go", "build", "-gcflags=-D=/"+rand.Text(), "./...").cpu
}
