package spec

import (
	"encoding/json"
	"strconv"
	"strings"
)

// memo holds what kin-openapi made of each text. Its values are shared, and must not be changed.
type memo[T any] map[string]*T

// isWalked reports whether the loader reads a member itself: those that hold other schemas, which
// are decoded only if reached; prose; and values whose numbers must stay exact.
func isWalked(key []byte) bool {
	switch string(key) {
	case "$ref", "properties", "additionalProperties", "items", "allOf", "schema", "parameters", "responses", "required",
		"description", "summary", "title", "tags", "externalDocs", "example", "examples", "x-ms-examples", "operationId",
		"default", "enum", "x-ms-enum":
		return true
	}
	return false
}

// keywords decodes the rest of an object with kin-openapi. Without its children and prose most
// objects read the same, so few are decoded.
func keywords[T any](l *loader, known memo[T], o object) *T {
	text := append(make([]byte, 0, 256), '{')
	for _, m := range o.members {
		if !isWalked(m.key) {
			text = appendMember(text, o, m)
		}
	}
	text = append(text, '}')
	if value, ok := known[string(text)]; ok {
		return value
	}
	key, value := string(text), new(T)
	if json.Unmarshal([]byte(key), value) != nil {
		reportKeywords[T](l, o)
		return new(T)
	}
	known[key] = value
	return value
}

func appendMember(text []byte, o object, m member) []byte {
	if len(text) > 1 {
		text = append(text, ',')
	}
	text = append(text, '"')
	for _, c := range m.key {
		// No keyword holds a character that needs an escape.
		if c < ' ' || c == '"' || c == '\\' {
			c = '_'
		}
		text = append(text, c)
	}
	return append(append(text, '"', ':'), o.doc.data[m.start:m.end]...)
}

// reportKeywords finds the members that kin-openapi refuses, by trying each alone.
func reportKeywords[T any](l *loader, o object) {
	for _, m := range o.members {
		if isWalked(m.key) || json.Unmarshal(append(appendMember([]byte{'{'}, o, m), '}'), new(T)) == nil {
			continue
		}
		value, hint := o.get(string(m.key)), ""
		if text := value.text(); value.isString() && json.Valid([]byte(text)) {
			hint = "write it without quotes"
		}
		l.report(value, failure(codeInvalid, hint, "%s is no valid value for %s", excerpt(value), strconv.Quote(string(m.key))))
	}
}

// excerpt returns the beginning of a value, for a message.
func excerpt(n node) string {
	const length = 40
	text := string(n.compact())
	if len(text) > length {
		return strings.ToValidUTF8(text[:length], "") + "…"
	}
	return text
}

// expect reports a member that is there but is not of the kind that begins with open.
func (l *loader) expect(n node, open byte) node {
	if !n.exists() || n.startsWith(open) {
		return n
	}
	if !n.isNull() {
		kind := map[byte]string{'{': "an object", '[': "an array", '"': "a string"}[open]
		l.report(n, failure(codeInvalid, "", "%s stands where %s belongs", excerpt(n), kind))
	}
	return node{}
}

// extensions are the x- members of an object.
type extensions map[string]any

func (e extensions) text(key string) string {
	text, _ := e[key].(string)
	return text
}

// flag returns a boolean, which specs also write as a string, or else the fallback.
func (e extensions) flag(key string, fallback bool) bool {
	switch value := e[key].(type) {
	case bool:
		return value
	case string:
		return strings.EqualFold(value, "true")
	}
	return fallback
}

func (e extensions) object(key string) extensions {
	members, _ := e[key].(map[string]any)
	return members
}

// list returns an array of strings, and whether there is one.
func (e extensions) list(key string) ([]string, bool) {
	values, ok := e[key].([]any)
	var list []string
	for _, value := range values {
		if text, ok := value.(string); ok {
			list = append(list, text)
		}
	}
	return list, ok
}
