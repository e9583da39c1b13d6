// Package yamlfile reads a YAML file strictly into a struct, and keeps the lines of its values.
//
// A field's tag "yaml" names its key, and may add ",required". "enum" lists the words that an
// At[string] may hold. Embedded structs add their fields.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"go.yaml.in/yaml/v3"

	"github.com/armgen/armgen/internal/diag"
)

// The limits count what aliases expand to.
const (
	maxBytes  = 1 << 20
	maxValues = 200_000
	maxDepth  = 64
)

// Codes are the diagnostics that one kind of file raises.
type Codes struct {
	Unreadable, UnknownKey, BadValue diag.Code
}

// At is a value with its line, which is zero if the file lacks the value.
type At[T any] struct {
	Value T
	Line  int
}

// IsSet reports whether the file has the value.
func (a At[T]) IsSet() bool { return a.Line > 0 }

// Map is a mapping whose keys the user chooses, in the file's order.
type Map[T any] []Entry[T]

// Entry is a member of a Map.
type Entry[T any] struct {
	Key   At[string]
	Value T
}

// located and keyed let reflection fill an At and a Map of any type.
type (
	located interface{ locate(line int) reflect.Value }
	keyed   interface {
		add(key At[string]) reflect.Value
	}
)

func (a *At[T]) locate(line int) reflect.Value {
	a.Line = line
	return reflect.ValueOf(&a.Value).Elem()
}

func (m *Map[T]) add(key At[string]) reflect.Value {
	*m = append(*m, Entry[T]{Key: key})
	return reflect.ValueOf(&(*m)[len(*m)-1].Value).Elem()
}

// Read fills a struct from a file and reports every fault. A list may be written as its only
// element, and a field of type any gets a JSON value with exact numbers.
func Read[T any](file string, codes Codes) (T, diag.List) {
	var content T
	d := decoder{file: file, codes: codes}
	if root, err := parse(file); err != nil {
		d.fail(codes.Unreadable, 0, err.Error(), "")
	} else {
		d.decode(root, reflect.ValueOf(&content).Elem(), "the file")
	}
	return content, d.diags.Sorted()
}

func parse(file string) (*yaml.Node, error) {
	data, err := readLimited(file)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return nil, pathErr.Err
	} else if err != nil {
		return nil, err
	}
	documents := yaml.NewDecoder(bytes.NewReader(data))
	var first, second yaml.Node
	if err := documents.Decode(&first); errors.Is(err, io.EOF) {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	} else if err != nil {
		return nil, fmt.Errorf("%w (indent with spaces, not tabs, and quote a value that holds punctuation)", err)
	}
	if err := documents.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("the file holds more than one YAML document")
	}
	return first.Content[0], nil
}

func readLimited(file string) ([]byte, error) {
	reader, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	data, err := io.ReadAll(io.LimitReader(reader, maxBytes+1))
	if len(data) > maxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxBytes>>20)
	}
	return data, err
}
