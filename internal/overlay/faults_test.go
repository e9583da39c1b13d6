package overlay_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/armgen/armgen/internal/pipeline"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const faultsFile = "testdata/faults.txtar"

// faultCases returns the sections of the faults file. Each holds overlays on one line each, or
// entries for kilns if it is named after a section of an overlay. A line "  ! " holds a message.
func faultCases(t testing.TB) *txtar.Archive {
	t.Helper()
	return txtar.Parse([]byte(read(t, faultsFile)))
}

func overlayOf(section, line string) string {
	line = strings.ReplaceAll(strings.TrimSpace(line), "; ", "\n")
	if section == "file" {
		return line
	}
	return "version: 1\n" + onKilns(section, line)
}

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	archive := faultCases(t)
	for i, section := range archive.Files {
		var got strings.Builder
		for line := range strings.Lines(string(section.Data)) {
			if strings.HasPrefix(line, "  ! ") {
				continue
			}
			file := save(t, overlayOf(section.Name, line))
			r := run(t, pipeline.Request{Specs: fixtureSpecs, Selectors: []string{oldKilns}, Overlays: []string{file}})
			if !r.diags.HasErrors() || len(r.services) > 0 {
				t.Errorf("accepted: %s", line)
			}
			got.WriteString(line + "  ! " + strings.NewReplacer("\n", "\n  ! ", file, "FILE").Replace(r.faults()) + "\n")
		}
		if !*update {
			expect(t, section.Name, string(section.Data), got.String())
		}
		archive.Files[i].Data = []byte(got.String())
	}
	if *update {
		if err := os.WriteFile(faultsFile, txtar.Format(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFileThatIsTooMuchIsRefused(t *testing.T) {
	bomb := []string{"attributes:", "  a: &a {required: true}"}
	for name := 'b'; name <= 'z'; name++ {
		bomb = append(bomb, fmt.Sprintf("  %c: &%[1]c {attributes: {x: *%[2]c, y: *%[2]c, z: *%[2]c}}", name, name-1))
	}
	for overlay, want := range map[string]string{
		onKilns("resources", strings.Join(bomb, "\n")): "expands to more than 200000 values",
		"resources: &a {attributes: {x: *a}}":          "or 64 levels",
		"resources: &a {<<: *a}":                       "or 64 levels",
		strings.Repeat("#", 1<<20):                     "larger than the limit of 1 MiB",
	} {
		if got := apply(t, overlay).faults(); !strings.Contains(got, want) {
			t.Errorf("got %.200q, want %q", got, want)
		}
	}
}
