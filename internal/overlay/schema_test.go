package overlay

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/armgen/armgen/internal/yamlfile"
)

const schemaFile = "../../docs/overlay.schema.json"

func TestJSONSchemaSaysWhatIsRead(t *testing.T) {
	want, err := yamlfile.Schema[document]("armgen overlay")
	if err == nil && flag.Lookup("update").Value.String() == "true" {
		err = os.WriteFile(schemaFile, want, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(schemaFile); !bytes.Equal(got, want) {
		t.Errorf("%s is stale: run go test -update", schemaFile)
	}
}

func TestJSONSchemaAcceptsOverlaysAndNothingElse(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	bundled, _ := filepath.Glob("../../specs/overlays/*.yaml")
	for _, file := range append(bundled, "testdata/redis.yaml") {
		content, _ := os.ReadFile(file)
		if err := validate(string(content)); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		if validate(strings.Replace(string(content), "type:", "typ:", 1)) == nil {
			t.Errorf("%s passes with a mistyped key", file)
		}
	}
}
