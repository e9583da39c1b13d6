package spec

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// inMemory returns a selector over a tree that is not on disk.
func (f files) inMemory() *selector {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	s := newSelector("")
	s.specs = &tree{fsys, fsys, "specs"}
	return s
}

func FuzzLoad(f *testing.F) {
	for _, c := range badSpecs {
		if len(c.text) < 2000 {
			f.Add(c.text)
		}
	}
	f.Add(pens())
	f.Add(rooted(wide(2)))
	f.Add(rooted(chain(3, `{"allOf": [{"$ref": %q}], "additionalProperties": {"$ref": "b.json#/definitions/Root"}}`)))
	f.Add(property(`{"type": "array", "items": {"enum": ["a", "A", 1], "x-ms-enum": {"name": "Root", "values": [{"value": "b", "name": "a"}]}}}`))
	f.Add(swagger(`"x-ms-paths": {"/{s}/providers/Contoso.Zoo/a/{b}?c=d": {"parameters": [{"name": "b", "in": "path", "enum": [1]}], "put": {
		"parameters": [{"name": "e", "in": "body", "schema": {"type": "file"}}], "x-ms-pageable": {"nextLinkName": "n", "operationName": "Get"},
		"x-ms-examples": {"e": {"$ref": "b.json"}}, "responses": {"202": {"headers": {"h": {}}, "schema": {"properties": {"value": {"items": {}}}}}}}}}`))
	f.Fuzz(func(t *testing.T, text string) {
		tree := files{current + "a.json": text, current + "b.json": rooted(wide(1))}
		units, _ := tree.inMemory().run([]string{"Contoso.Zoo"}, false)
		for _, u := range units {
			loaded := u.Load()
			service, faults := loaded.Prune()
			if service == nil {
				if !faults.HasErrors() {
					t.Fatal("no service and no error")
				}
				continue
			}
			checkInvariants(t, service)
			for _, op := range service.Operations {
				loaded.ReadExamples(op)
			}
		}
	})
}

// FuzzScan compares the members that the scanner finds with those that encoding/json decodes.
func FuzzScan(f *testing.F) {
	f.Add(` {"a\"": "\\", "b": [{"c": "]}"}, -1e3], "\u0062": null, "": {}} `)
	f.Fuzz(func(t *testing.T, text string) {
		var want map[string]json.RawMessage
		doc, fault := readDocument(file{files{"a": text}.inMemory().specs, "a"})
		if fault != nil || json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		equal(t, len(doc.root.members), len(want))
		for key, value := range want {
			equal(t, string(doc.root.get(key).raw()), string(value))
		}
	})
}

func FuzzSelector(f *testing.F) {
	for _, seed := range []string{"Contoso.Zoo", "contoso.zoo/pens/gates@2024-01-01", "Contoso.Zoo@x", "A.B/{c}", current, current + "a.json", "zoo", "@"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Any other path would be looked for on the machine's own disk.
		if trimmed := strings.TrimSuffix(text, "/"); !fs.ValidPath(trimmed) || slices.Contains(strings.Split(trimmed, `\`), "..") {
			return
		}
		units, faults := versions.inMemory().run([]string{text}, false)
		if len(units) == 0 && !faults.HasErrors() {
			t.Fatalf("%q selects nothing, without an error", text)
		}
		for _, u := range units {
			if service, faults := u.Load().Prune(); !faults.HasErrors() && len(service.Operations) == 0 {
				t.Fatalf("%q selects no operation of %s", text, u.version)
			}
		}
	})
}
