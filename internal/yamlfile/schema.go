package yamlfile

import (
	"encoding/json"
	"reflect"
)

// schema is the part of JSON Schema that describes what Read accepts.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Others is false or a schema.
	Others      any         `json:"additionalProperties,omitempty"`
	Definitions definitions `json:"definitions,omitempty"`
}

type definitions map[string]*schema

// Schema returns the JSON Schema of the files that fill a T, for editors. A field's tag "doc"
// describes it.
func Schema[T any](title string) ([]byte, error) {
	defined := definitions{}
	root := defined.object(reflect.TypeFor[T]())
	root.Dialect, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", title, defined
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

var jsonTypes = map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer"}

func (d definitions) of(t reflect.Type) *schema {
	switch value := reflect.New(t).Interface().(type) {
	case located:
		return d.of(value.locate(0).Type())
	case keyed:
		return &schema{Type: "object", Others: d.of(value.add(At[string]{}).Type())}
	}
	switch t.Kind() {
	case reflect.Struct:
		if _, begun := d[t.Name()]; !begun {
			d[t.Name()] = nil
			d[t.Name()] = d.object(t)
		}
		return &schema{Ref: "#/definitions/" + t.Name()}
	case reflect.Slice:
		item := d.of(t.Elem())
		if item.Type == "string" {
			// Read takes any scalar as its text, and lists of values often hold numbers.
			item = &schema{AnyOf: []*schema{item, {Type: "number"}, {Type: "boolean"}}}
		}
		return &schema{AnyOf: []*schema{{Type: "array", Items: item}, item}}
	default:
		return &schema{Type: jsonTypes[t.Kind()]}
	}
}

func (d definitions) object(t reflect.Type) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}, Others: false}
	for _, f := range fieldsOf(t) {
		property := d.of(f.Type)
		property.Description, property.Enum = f.Tag.Get("doc"), f.enum
		object.Properties[f.key] = property
		if f.required {
			object.Required = append(object.Required, f.key)
		}
	}
	return object
}
