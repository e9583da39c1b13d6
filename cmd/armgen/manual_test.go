package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/armgen/armgen/gen"
)

func readManual(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(checkout, "docs", name))
	must(t, err)
	return string(data)
}

func TestHelpHasExamplesThatParse(t *testing.T) {
	for _, c := range commands() {
		help, status := armgen(t, c.name, "--help")
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		if status != 0 || !strings.Contains(examples, "armgen "+c.name) {
			t.Errorf("the help of %s has no example:\n%s", c.name, help)
		}
		for line := range strings.Lines(examples) {
			if _, args, found := strings.Cut(line, "armgen "+c.name+" "); found {
				flags, _ := c.flags()
				args, _, _ = strings.Cut(args, "| ")
				if err := flags.Parse(strings.Fields(args)); err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}

// The flags of a command that has a page of its own are described there.
func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	must(t, err)
	var manual strings.Builder
	for _, page := range pages {
		manual.WriteString(readManual(t, filepath.Base(page)))
	}
	for _, c := range commands() {
		if !strings.Contains(readManual(t, "configuration.md"), "`armgen "+c.name) {
			t.Errorf("docs/configuration.md lacks the command %s", c.name)
		}
		flags, _ := c.flags()
		for _, name := range flagNames(flags) {
			if !strings.Contains(manual.String(), name) {
				t.Errorf("no page has the flag %s of %s", name, c.name)
			}
		}
	}
}

func TestJSONSchemaListsTheTargets(t *testing.T) {
	var schema struct {
		Properties struct {
			Targets struct{ Items struct{ Enum []string } }
		}
	}
	must(t, json.Unmarshal([]byte(readManual(t, "armgen.schema.json")), &schema))
	if got := schema.Properties.Targets.Items.Enum; !slices.Equal(got, gen.Targets()) {
		t.Errorf("the schema has %v, and armgen %v", got, gen.Targets())
	}
}
