// Package standalone makes generated code independent of armgen: it copies the runtime, and finds
// or writes the Go module.
package standalone

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/armgen/armgen/internal/emit"
	"github.com/armgen/armgen/internal/runtime"
)

const runtimePrefix = "github.com/armgen/armgen/internal/runtime/"

// Runtime copies the public packages to runtime/, and the private ones and whatever else is needed
// to internal/runtime/, where all generated code can import them and no other code can.
func Runtime(module string, public, private []string) ([]emit.File, error) {
	c := copier{module: module, public: public}
	for _, name := range slices.Concat(public, private) {
		c.need(name)
	}
	var files []emit.File
	for len(c.waiting) > 0 {
		name := c.waiting[0]
		c.waiting = c.waiting[1:]
		copied, err := c.copyPackage(name)
		if err != nil {
			return nil, fmt.Errorf("copy the runtime package %s: %w", name, err)
		}
		files = append(files, copied...)
	}
	return files, nil
}

type copier struct {
	module string
	public []string
	// needed are all packages found so far, and waiting those of them not yet copied.
	needed, waiting []string
}

func (c *copier) need(name string) {
	if !slices.Contains(c.needed, name) {
		c.needed, c.waiting = append(c.needed, name), append(c.waiting, name)
	}
}

func (c *copier) folder(name string) string {
	if slices.Contains(c.public, name) {
		return path.Join("runtime", name)
	}
	return path.Join("internal/runtime", name)
}

func (c *copier) copyPackage(name string) ([]emit.File, error) {
	entries, err := fs.ReadDir(runtime.Source, name)
	if err != nil {
		return nil, err
	}
	var files []emit.File
	for _, entry := range entries {
		if entry.IsDir() || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		source, err := runtime.Source.ReadFile(path.Join(name, entry.Name()))
		if err != nil {
			return nil, err
		}
		content, err := c.rewrite(source)
		if err != nil {
			return nil, err
		}
		files = append(files, emit.File{Path: path.Join(c.folder(name), entry.Name()), Content: content})
	}
	return files, nil
}

// rewrite points a file's imports at the copies. For speed it parses and formats only the imports.
func (c *copier) rewrite(source []byte) ([]byte, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	notice := []byte("// " + emit.Notice + "\n\n")
	if len(file.Imports) == 0 {
		return slices.Concat(notice, source), nil
	}
	start, end := file.Decls[0].Pos()-file.FileStart, file.End()-file.FileStart
	imports := source[start:end]
	for _, spec := range file.Imports {
		if name, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), runtimePrefix); ok {
			c.need(name)
			moved := strconv.Quote(path.Join(c.module, c.folder(name)))
			imports = bytes.Replace(imports, []byte(spec.Path.Value), []byte(moved), 1)
		}
	}
	// Only a whole file has its imports sorted.
	const clause = "package p\n\n"
	sorted, err := format.Source(slices.Concat([]byte(clause), imports))
	if err != nil {
		return nil, err
	}
	return slices.Concat(notice, source[:start], bytes.TrimSpace(sorted[len(clause):]), source[end:]), nil
}
