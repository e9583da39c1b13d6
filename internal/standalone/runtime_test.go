package standalone

import (
	"bytes"
	"go/format"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/emit"
)

var publicPackages = []string{"arm", "mapping", "terraform", "pulumi"}

func TestCopiesAreFormattedAndStandAlone(t *testing.T) {
	// The two sort before and after every other import.
	for _, module := range []string{"a.example/out", "z.example/out"} {
		files, err := Runtime(module, publicPackages, []string{"call"})
		must(t, err)
		for _, file := range files {
			formatted, err := format.Source(file.Content)
			must(t, err)
			if !bytes.Equal(formatted, file.Content) {
				t.Errorf("%s is not formatted", file.Path)
			}
			if bytes.Contains(file.Content, []byte("github.com/armgen")) || strings.HasSuffix(file.Path, "_test.go") {
				t.Errorf("%s belongs to armgen", file.Path)
			}
			if !bytes.HasPrefix(file.Content, []byte("// "+emit.Notice+"\n\n")) {
				t.Errorf("%s lacks the notice", file.Path)
			}
		}
	}
}

func TestOnlyWhatIsNeededIsCopied(t *testing.T) {
	files, err := Runtime("example.com/out", []string{"arm"}, nil)
	must(t, err)
	has := func(folder string) bool {
		return slices.ContainsFunc(files, func(file emit.File) bool { return path.Dir(file.Path) == folder })
	}
	for folder, want := range map[string]bool{"runtime/arm": true, "internal/runtime/rest": true, "runtime/rest": false, "internal/runtime/engine": false} {
		if has(folder) != want {
			t.Errorf("%s is copied: %v", folder, !want)
		}
	}
}

func BenchmarkRuntime(b *testing.B) {
	for b.Loop() {
		_, err := Runtime("example.com/out", publicPackages, []string{"call"})
		must(b, err)
	}
}
