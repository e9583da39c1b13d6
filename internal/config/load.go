package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/armgen/armgen/internal/diag"
)

const (
	codeUnreadable diag.Code = "config-unreadable"
	codeUnknownKey diag.Code = "config-unknown-key"
	codeBadValue   diag.Code = "config-bad-value"
)

// formatVersion is the newest format that this armgen reads. A file that names none has format 1.
const formatVersion = 1

// Load reads a config strictly, and makes its paths relative to the working folder.
func Load(file string) (Config, diag.List) {
	d := decoder{file: file}
	var c Config
	root, err := parse(file)
	if err != nil {
		d.fail(codeUnreadable, 0, err.Error(), "")
		return c, d.diags
	}
	d.decode(root, reflect.ValueOf(&c).Elem(), "the file")
	if c.Version > formatVersion {
		d.diags = nil
		d.fail(codeBadValue, 0, fmt.Sprintf("the file has version %d, and this armgen reads version %d", c.Version, formatVersion), "use a newer armgen")
	}
	if c.Specs != "" && c.Fetch != (Fetch{}) {
		d.fail(codeBadValue, 0, `"specs" and "fetch" both say where the specs are`, "remove one of them")
	}
	c.rebase(filepath.Dir(file))
	return c, d.diags
}

func parse(file string) (*yaml.Node, error) {
	data, err := os.ReadFile(file)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return nil, pathErr.Err
	}
	documents := yaml.NewDecoder(bytes.NewReader(data))
	var first, second yaml.Node
	if err := documents.Decode(&first); errors.Is(err, io.EOF) {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	} else if err != nil {
		return nil, err
	}
	if err := documents.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("the file holds more than one YAML document")
	}
	return first.Content[0], nil
}

// decoder fills a struct from YAML and reports every fault, each with its line.
type decoder struct {
	file  string
	diags diag.List
}

func (d *decoder) fail(code diag.Code, line int, message, hint string) {
	d.diags = append(d.diags, diag.Diagnostic{Severity: diag.Error, Code: code, File: d.file, Line: line, Message: message, Hint: hint})
}

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "a mapping of keys to values",
	reflect.Slice:  "a list of strings",
	reflect.String: "a string",
	reflect.Bool:   "true or false",
	reflect.Int:    "a whole number",
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value, name string) {
	if into.Kind() == reflect.Struct && node.Kind == yaml.MappingNode {
		d.decodeMapping(node, into)
	} else if err := node.Decode(into.Addr().Interface()); err != nil {
		d.fail(codeBadValue, node.Line, name+" must be "+kindNames[into.Kind()], "")
	}
}

func (d *decoder) decodeMapping(node *yaml.Node, into reflect.Value) {
	var keys []string
	for field := range into.Type().Fields() {
		keys = append(keys, field.Tag.Get("yaml"))
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		switch index := slices.Index(keys, key.Value); {
		case index < 0:
			d.fail(codeUnknownKey, key.Line, fmt.Sprintf("unknown key %q", key.Value), diag.DidYouMean(key.Value, keys))
		case lines[key.Value] > 0:
			d.fail(codeBadValue, key.Line, fmt.Sprintf("%q is already set on line %d", key.Value, lines[key.Value]), "")
		default:
			lines[key.Value] = key.Line
			d.decode(pair[1], into.Field(index), fmt.Sprintf("%q", key.Value))
		}
	}
}

func (c *Config) rebase(dir string) {
	from := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
	if c.Out == "" {
		c.Out = DefaultOut
	}
	c.Specs, c.Out, c.Templates, c.Report = from(c.Specs), from(c.Out), from(c.Templates), from(c.Report)
	for i, overlay := range c.Overlays {
		c.Overlays[i] = from(overlay)
	}
	for i, selector := range c.Selectors {
		if _, err := os.Stat(from(selector)); err == nil {
			c.Selectors[i] = from(selector)
		}
	}
}
