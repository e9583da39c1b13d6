package yamlfile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/armgen/armgen/internal/diag"
)

type decoder struct {
	file          string
	codes         Codes
	diags         diag.List
	values, depth int
}

func (d *decoder) fail(code diag.Code, line int, message, hint string) {
	d.diags = append(d.diags, diag.Diagnostic{Severity: diag.Error, Code: code, File: d.file, Line: line, Message: message, Hint: hint})
}

// within calls visit with the node that an alias stands for, unless a limit has been passed.
func (d *decoder) within(node *yaml.Node, visit func(*yaml.Node)) {
	if d.values++; d.values > maxValues {
		return
	}
	if d.values == maxValues || d.depth == maxDepth {
		d.values = maxValues
		d.fail(d.codes.Unreadable, node.Line, fmt.Sprintf("the file expands to more than %d values or %d levels", maxValues, maxDepth),
			"look for an alias that refers to itself")
		return
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	d.depth++
	visit(node)
	d.depth--
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "a string",
	reflect.Bool:   "true or false",
	reflect.Int:    "a whole number",
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func (d *decoder) decode(node *yaml.Node, into reflect.Value, name string) {
	line := node.Line
	d.within(node, func(node *yaml.Node) {
		if at, ok := into.Addr().Interface().(located); ok {
			if isNull(node) {
				d.fail(d.codes.BadValue, line, name+" has no value", "")
				return
			}
			into = at.locate(line)
		}
		d.fill(node, into, name)
	})
}

func (d *decoder) fill(node *yaml.Node, into reflect.Value, name string) {
	entries, isMap := into.Addr().Interface().(keyed)
	switch {
	case isNull(node):
	case isMap:
		for _, m := range d.members(node, name) {
			d.decode(m.value, entries.add(m.key), strconv.Quote(m.key.Value))
		}
	case into.Kind() == reflect.Struct:
		d.fillStruct(node, into, name)
	case into.Kind() == reflect.Slice:
		items := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			items = node.Content
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(item, into.Index(i), "each item of "+name)
		}
	case into.Kind() == reflect.Interface:
		into.Set(reflect.ValueOf(d.literal(node, name)))
	case node.Kind != yaml.ScalarNode, into.Kind() == reflect.Int && node.ShortTag() != "!!int", node.Decode(into.Addr().Interface()) != nil:
		d.fail(d.codes.BadValue, node.Line, name+" must be "+kindNames[into.Kind()], "")
	}
}

// field is a struct's field with what its tags say.
type field struct {
	reflect.StructField
	key      string
	required bool
	enum     []string
}

func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if key, option, _ := strings.Cut(f.Tag.Get("yaml"), ","); key != "" {
			fields = append(fields, field{f, key, option == "required", strings.Fields(f.Tag.Get("enum"))})
		}
	}
	return fields
}

func (d *decoder) fillStruct(node *yaml.Node, into reflect.Value, name string) {
	before := len(d.diags)
	fields := fieldsOf(into.Type())
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	for _, m := range d.members(node, name) {
		if i := slices.Index(keys, m.key.Value); i >= 0 {
			d.decodeField(m, fields[i], into)
			continue
		}
		hint := diag.DidYouMean(m.key.Value, keys)
		if node.Style == yaml.FlowStyle && isNull(m.value) {
			hint = "between braces, write KEY: VALUE, and quote a value that holds a comma"
		}
		d.fail(d.codes.UnknownKey, m.key.Line, fmt.Sprintf("unknown key %q", m.key.Value), hint)
	}
	if len(d.diags) > before || d.values >= maxValues {
		return
	}
	for _, f := range fields {
		if f.required && into.FieldByIndex(f.Index).IsZero() {
			d.fail(d.codes.BadValue, node.Line, fmt.Sprintf("%s needs the key %q", name, f.key), "")
		}
	}
}

func (d *decoder) decodeField(m member, f field, into reflect.Value) {
	d.decode(m.value, into.FieldByIndex(f.Index), strconv.Quote(f.key))
	word, isText := into.FieldByIndex(f.Index).Interface().(At[string])
	if isText && word.IsSet() && len(f.enum) > 0 && !slices.Contains(f.enum, word.Value) {
		d.fail(d.codes.BadValue, word.Line, fmt.Sprintf("%q must be one of %s", f.key, strings.Join(f.enum, ", ")), "")
	}
}

type member struct {
	key   At[string]
	value *yaml.Node
}

// members returns a mapping's own members, and then those that it merges in and does not override.
func (d *decoder) members(node *yaml.Node, name string) []member {
	if node.Kind != yaml.MappingNode {
		d.fail(d.codes.BadValue, node.Line, name+" must be a mapping of keys to values", "")
		return nil
	}
	var members []member
	var merges []*yaml.Node
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		d.within(pair[0], func(key *yaml.Node) {
			switch {
			case key.ShortTag() == "!!merge" && pair[1].Kind == yaml.SequenceNode:
				merges = append(merges, pair[1].Content...)
			case key.ShortTag() == "!!merge":
				merges = append(merges, pair[1])
			case lines[key.Value] > 0:
				d.fail(d.codes.BadValue, key.Line, fmt.Sprintf("%q is already set on line %d", key.Value, lines[key.Value]), "")
			default:
				lines[key.Value] = key.Line
				members = append(members, member{At[string]{key.Value, key.Line}, pair[1]})
			}
		})
	}
	for _, merge := range merges {
		d.within(merge, func(merge *yaml.Node) {
			for _, m := range d.members(merge, `"<<"`) {
				if lines[m.key.Value] == 0 {
					lines[m.key.Value] = m.key.Line
					members = append(members, m)
				}
			}
		})
	}
	return members
}

// literal returns a node as JSON. A scalar that is no JSON number or boolean keeps its spelling.
func (d *decoder) literal(node *yaml.Node, name string) any {
	switch tag := node.ShortTag(); {
	case node.Kind == yaml.SequenceNode:
		var list []any
		d.fill(node, reflect.ValueOf(&list).Elem(), name)
		return list
	case node.Kind == yaml.MappingNode:
		object := map[string]any{}
		for _, m := range d.members(node, name) {
			var value any
			d.decode(m.value, reflect.ValueOf(&value).Elem(), name)
			object[m.key.Value] = value
		}
		return object
	case tag == "!!bool" && (node.Value == "true" || node.Value == "false"):
		return node.Value == "true"
	case (tag == "!!int" || tag == "!!float") && json.Unmarshal([]byte(node.Value), new(float64)) == nil:
		return json.Number(node.Value)
	}
	return node.Value
}
