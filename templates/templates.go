// Package templates holds the text templates of all targets, a folder for each.
package templates

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/armgen/armgen/internal/diag"
)

const (
	codeUnreadable diag.Code = "templates-unreadable"
	codeUnknown    diag.Code = "template-unknown"
)

//go:embed *
var builtIn embed.FS

// BuiltIn returns the templates that armgen comes with.
func BuiltIn() fs.FS { return builtIn }

// Override returns the built-in templates, with each file in dir replacing the one at its path.
func Override(dir string) (fs.FS, diag.List) {
	merged := fstest.MapFS{}
	var diags diag.List
	err := errors.Join(
		eachFile(builtIn, func(name string, text []byte) {
			if path.Ext(name) != ".go" {
				merged[name] = &fstest.MapFile{Data: text}
			}
		}),
		eachFile(os.DirFS(dir), func(name string, text []byte) {
			if merged[name] != nil {
				merged[name].Data = text
				return
			}
			diags = append(diags, diag.Diagnostic{
				Severity: diag.Warning, Code: codeUnknown, File: filepath.Join(dir, name),
				Message: "no built-in template has this path, so the file is not used",
				Hint:    diag.DidYouMean(name, slices.Collect(maps.Keys(merged))),
			})
		}),
	)
	if err != nil {
		diags = append(diags, diag.Diagnostic{
			Severity: diag.Error, Code: codeUnreadable, File: dir,
			Message: fmt.Sprintf("cannot read the templates: %v", err),
		})
	}
	return merged, diags
}

// eachFile visits all files but hidden ones, as UTF-8 with Unix line ends.
func eachFile(files fs.FS, visit func(name string, text []byte)) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() {
			return nil
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		visit(name, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		return err
	})
}
