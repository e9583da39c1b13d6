package mapping

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Subscription is the variable of a Template that the provider's settings fill.
const Subscription = "subscriptionId"

// Template is the form of a resource ID. {name} stands for one segment, and a leading {+name} for
// the ID of a scope or parent: {+scope}/providers/Microsoft.X/things/{name}.
type Template string

// part is a segment of a template: a variable between two constants, or one constant.
type part struct{ prefix, variable, suffix string }

func (p part) isScope() bool { return strings.HasPrefix(p.variable, "+") }
func (p part) name() string  { return strings.TrimPrefix(p.variable, "+") }

func (t Template) parts() []part {
	var parts []part
	for _, segment := range segments(string(t)) {
		prefix, rest, _ := strings.Cut(segment, "{")
		variable, suffix, _ := strings.Cut(rest, "}")
		parts = append(parts, part{prefix, variable, suffix})
	}
	return parts
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// Variables returns the template's variable names in order.
func (t Template) Variables() []string {
	var names []string
	for _, p := range t.parts() {
		if p.variable != "" {
			names = append(names, p.name())
		}
	}
	return names
}

// Expand returns the ID, unescaped. It refuses a value that would change the ID's structure.
func (t Template) Expand(variables map[string]string) (string, error) {
	var id []string
	for _, p := range t.parts() {
		value := variables[p.name()]
		pieces := []string{p.prefix + value + p.suffix}
		switch {
		case p.variable == "":
		case value == "":
			return "", fmt.Errorf("%s is empty", p.name())
		case p.isScope():
			pieces = segments(value)
		case strings.Contains(value, "/"):
			return "", fmt.Errorf("%s must not contain a slash: %q", p.name(), value)
		}
		if slices.Contains(pieces, ".") || slices.Contains(pieces, "..") {
			return "", fmt.Errorf("%s must not be a relative path: %q", p.name(), value)
		}
		id = append(id, pieces...)
	}
	return "/" + strings.Join(id, "/"), nil
}

// Match returns the variables of an ID of this form. Constants match in any case.
func (t Template) Match(id string) (map[string]string, bool) {
	parts, rest := t.parts(), segments(id)
	variables := map[string]string{}
	for i, p := range parts {
		if p.isScope() {
			length := len(rest) - len(parts[i+1:])
			if length < 0 {
				return nil, false
			}
			variables[p.name()] = strings.Join(rest[:length], "/")
			if i == 0 {
				variables[p.name()] = "/" + variables[p.name()]
			}
			rest = rest[length:]
			continue
		}
		if len(rest) == 0 {
			return nil, false
		}
		value, ok := p.match(rest[0])
		if !ok {
			return nil, false
		}
		if p.variable != "" {
			variables[p.variable] = value
		}
		rest = rest[1:]
	}
	return variables, len(rest) == 0
}

func (p part) match(segment string) (string, bool) {
	start, end := len(p.prefix), len(segment)-len(p.suffix)
	if start > end || !strings.EqualFold(segment[:start], p.prefix) || !strings.EqualFold(segment[end:], p.suffix) {
		return "", false
	}
	return segment[start:end], (start < end) == (p.variable != "")
}

// EscapeID returns an ID as the path of a URL.
func EscapeID(id string) string { return (&url.URL{Path: id}).EscapedPath() }
