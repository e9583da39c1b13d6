package tf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Stack is one Terraform module in the making. Declarations return no errors: the stack keeps
// them for [Stack.JSON]. A stack is not safe for concurrent use.
type Stack struct {
	builder   builder
	root      map[string]any
	addresses map[string]bool
	overrides []any
}

// NewStack returns an empty stack.
func NewStack() *Stack { return &Stack{root: map[string]any{}, addresses: map[string]bool{}} }

// JSON returns the configuration, or else every mistake in it, each with its path.
func (s *Stack) JSON() ([]byte, error) {
	if problems := s.builder.problems; len(problems) > 0 {
		return nil, errors.Join(slices.SortedFunc(slices.Values(problems), func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })...)
	}
	root := raw(s.root)
	for _, override := range s.overrides {
		root = merge(root, override)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(root)
	return text.Bytes(), err
}

// WriteFile writes [Stack.JSON] to a file whose name ends in .tf.json, and makes its folder. After
// a mistake it writes nothing. A new file is for its owner alone, since it may hold secrets.
func (s *Stack) WriteFile(name string) error {
	if !strings.HasSuffix(name, ".tf.json") && !strings.HasSuffix(name, ".tofu.json") {
		return fmt.Errorf("%s: Terraform would ignore this file: end its name in .tf.json", name)
	}
	text, err := s.JSON()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o600)
}

// Override lays raw Terraform JSON over the finished configuration, for whatever the bindings
// lack. Objects merge, nil removes, and all else replaces. Strings are templates, in which ${…}
// is evaluated, and references may stand anywhere.
func (s *Stack) Override(override map[string]any) {
	s.overrides = append(s.overrides, raw(s.builder.tree(reflect.ValueOf(override), "override")))
}

// Backend says where the state is kept. Terraform allows no references in its settings.
func (s *Stack) Backend(kind string, settings map[string]any) {
	s.claim("backend", kind)
	s.set(s.constant(settings, "backend"), "terraform", "backend", kind)
}

// Import adopts an existing resource at the next apply.
type Import struct {
	To Declared      `tf:"to,required,bare"`
	ID Value[string] `tf:"id,required"`
}

// Import adds an import block.
func (s *Stack) Import(block Import) {
	at := "import"
	if !isNil(block.To) {
		at = "import of " + block.To.expr().code
		s.claim(at, "import")
	}
	s.add("import", s.body(block, at))
}

// Moved says that a resource had another address, such as "azure_resources_resource_group.old".
func (s *Stack) Moved(from string, to Declared) {
	at := "move from " + from
	s.claim(at, "moved")
	s.add("moved", s.body(move{from, to}, at))
}

type move struct {
	From string   `tf:"from,required"`
	To   Declared `tf:"to,required,bare"`
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

// claim reserves an address, which ends in a name of the user's.
func (s *Stack) claim(address, name string) {
	if !identifier.MatchString(name) {
		s.builder.report(address, "%q is no valid name: begin with a letter or _, and go on with letters, digits, _ and -", name)
	}
	if s.addresses[address] {
		s.builder.report(address, "is declared twice")
	}
	s.addresses[address] = true
}

// body returns a struct as a finished block, with the extras laid over it.
func (s *Stack) body(config any, at string, extras ...any) any {
	body := templates(s.builder.body(reflect.ValueOf(config), at))
	for _, extra := range extras {
		if extra != nil {
			body = merge(body, extra)
		}
	}
	s.builder.require(reflect.TypeOf(config), body, at)
	return body
}

// constant returns a value for a place where Terraform evaluates nothing.
func (s *Stack) constant(value any, at string) any {
	return transform(s.builder.tree(reflect.ValueOf(value), at), unchanged, func(leaf any) any {
		if _, ok := leaf.(expression); ok {
			s.builder.report(at, "takes literals only")
		}
		return leaf
	})
}

// object returns the object at a path from the root, and makes it if need be.
func (s *Stack) object(path ...string) map[string]any {
	object := s.root
	for _, key := range path {
		next, ok := object[key].(map[string]any)
		if !ok {
			next = map[string]any{}
			object[key] = next
		}
		object = next
	}
	return object
}

func (s *Stack) set(value any, path ...string) {
	s.object(path[:len(path)-1]...)[path[len(path)-1]] = value
}

// add appends to a list of blocks.
func (s *Stack) add(key string, block any, path ...string) {
	object := s.object(path...)
	blocks, _ := object[key].([]any)
	object[key] = append(blocks, block)
}
