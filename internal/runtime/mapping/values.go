package mapping

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
)

// Values holds attribute values by name; an attribute without a value has no entry. A value is a
// string, json.Number or bool, a []any or map[string]any of those, Values for a single block, a
// []any of Values for a repeated one, or Unknown in place of any of them.
type Values = map[string]any

// Body is a JSON object as Azure sends or takes it, with numbers as json.Number.
type Body = map[string]any

// Unknown stands for a value that only an apply will tell.
type Unknown struct{}

// IsKnown reports whether no part of the value is Unknown.
func IsKnown(value any) bool {
	switch v := value.(type) {
	case Unknown:
		return false
	case []any:
		for _, element := range v {
			if !IsKnown(element) {
				return false
			}
		}
	case map[string]any:
		for _, member := range v {
			if !IsKnown(member) {
				return false
			}
		}
	}
	return true
}

// ParseJSON decodes one JSON value and keeps its numbers exact.
func ParseJSON(text []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return value, nil
}

// FormatJSON prints a value that came from ParseJSON: compact, with sorted keys.
func FormatJSON(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "null"
	}
	return string(bytes.TrimSpace(text.Bytes()))
}

// Clone returns a deep copy of a value or body.
func Clone(value any) any {
	switch v := value.(type) {
	case []any:
		elements := make([]any, len(v))
		for i, element := range v {
			elements[i] = Clone(element)
		}
		return elements
	case map[string]any:
		members := make(map[string]any, len(v))
		for name, member := range v {
			members[name] = Clone(member)
		}
		return members
	}
	return value
}

// withoutNulls returns a shallow copy of a list or map without its null elements, which users write
// to mean none: { owner = var.shared ? null : "web" }.
func withoutNulls(value any) any {
	switch v := value.(type) {
	case []any:
		return slices.DeleteFunc(slices.Clone(v), func(element any) bool { return element == nil })
	case map[string]any:
		v = maps.Clone(v)
		maps.DeleteFunc(v, func(_ string, entry any) bool { return entry == nil })
		return v
	}
	return value
}

func asString(value any) string {
	text, _ := scalarText(value)
	return text
}

func asList(value any) []any {
	list, _ := value.([]any)
	return list
}

func asObject(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}
