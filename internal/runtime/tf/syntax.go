package tf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

var templateEscapes = strings.NewReplacer("${", "$${", "%{", "%%{")

// escapeTemplate keeps a text literal in a JSON string that Terraform reads as a template.
func escapeTemplate(text string) string {
	// After a carriage return that ends no line, Terraform reads neither escapes nor interpolations.
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") {
		return "${" + native(text) + "}"
	}
	return templateEscapes.Replace(text)
}

// escapeQuoted keeps a text literal between the quotes of Terraform's own syntax.
func escapeQuoted(text string) string {
	var out strings.Builder
	for _, r := range templateEscapes.Replace(text) {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// native prints a tree in Terraform's own syntax.
func native(tree any) string {
	var parts []string
	switch v := tree.(type) {
	case nil:
		return "null"
	case expression:
		return v.code
	case string:
		return `"` + escapeQuoted(v) + `"`
	case verbatim:
		return native(string(v))
	case []any:
		for _, element := range v {
			parts = append(parts, native(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, native(key)+" = "+native(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(tree)
}

// operand prints a tree so that the operators around it cannot take it apart.
func operand(tree any) string {
	if e, ok := tree.(expression); ok && e.loose {
		return "(" + e.code + ")"
	}
	return native(tree)
}

// templates returns a tree as JSON whose strings Terraform reads as templates.
func templates(tree any) any { return withStrings(tree, escapeTemplate) }

// raw returns a tree as JSON with its strings as they are.
func raw(tree any) any { return withStrings(tree, unchanged) }

func unchanged(text string) string { return text }

func withStrings(tree any, escape func(string) string) any {
	return transform(tree, escape, func(leaf any) any {
		switch v := leaf.(type) {
		case string:
			return escape(v)
		case expression:
			if v.template != "" {
				return v.template
			}
			return "${" + v.code + "}"
		}
		return leaf
	})
}

// transform copies a tree, and changes its keys and leaves on the way.
func transform(tree any, key func(string) string, leaf func(any) any) any {
	switch v := tree.(type) {
	case []any:
		list := make([]any, len(v))
		for i, element := range v {
			list[i] = transform(element, key, leaf)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for name, member := range v {
			object[key(name)] = transform(member, key, leaf)
		}
		return object
	}
	return leaf(tree)
}

// merge lays an override over JSON, which it may change: objects merge, and null removes.
func merge(base, override any) any {
	changes, isObject := override.(map[string]any)
	if !isObject {
		return override
	}
	merged, isObject := base.(map[string]any)
	if !isObject {
		merged = map[string]any{}
	}
	for key, change := range changes {
		if merged[key] = merge(merged[key], change); change == nil {
			delete(merged, key)
		}
	}
	return merged
}
