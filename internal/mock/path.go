package mock

import (
	"slices"
	"strings"
)

// path is a resource ID or the path of a request, as unescaped segments.
type path []string

func parsePath(text string) path {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '/' })
}

func (p path) String() string { return "/" + strings.Join(p, "/") }

// key is equal for paths that ARM takes as equal.
func (p path) key() string { return strings.ToLower(p.String()) }

func (p path) name() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

func (p path) child(segments ...string) path { return slices.Concat(p, segments) }

// holds reports whether other lies beneath p.
func (p path) holds(other path) bool {
	return len(other) > len(p) && slices.EqualFunc(p, other[:len(p)], strings.EqualFold)
}

// is reports whether the segment at an index is the given word.
func (p path) is(index int, word string) bool {
	return index >= 0 && index < len(p) && strings.EqualFold(p[index], word)
}

// parent returns the resource, group or subscription that holds a resource.
func (p path) parent() path {
	if p.is(len(p)-4, "providers") {
		return p[:len(p)-4]
	}
	return p[:max(len(p)-2, 0)]
}

// isContainer reports whether p is the tenant, a subscription or a resource group.
func (p path) isContainer() bool { return len(p) == 0 || len(p) <= 4 && p.is(0, "subscriptions") }

// armType returns the type of a resource or collection: Microsoft.X/parents/children.
func (p path) armType() string {
	parts := []string{builtInNamespace}
	for i := 0; i < len(p); i += 2 {
		switch {
		case p.is(i, "providers") && i+1 < len(p):
			parts = []string{p[i+1]}
		case i > 0 || !p.is(0, "subscriptions"):
			parts = append(parts, p[i])
		}
	}
	return strings.Join(parts, "/")
}
