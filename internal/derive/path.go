package derive

import (
	"slices"
	"strings"
)

// path is the segments of an operation's path template.
type path []string

func splitPath(template string) path {
	return strings.FieldsFunc(template, func(r rune) bool { return r == '/' })
}

func (p path) String() string { return "/" + strings.Join(p, "/") }

// variable returns the parameter that a segment holds, or "".
func variable(segment string) string {
	_, rest, _ := strings.Cut(segment, "{")
	name, _, _ := strings.Cut(rest, "}")
	return name
}

// shape is equal for paths that differ only in case and in their parameters' names.
func (p path) shape() string {
	var shape strings.Builder
	for _, segment := range p {
		if name := variable(segment); name != "" {
			segment = strings.Replace(segment, "{"+name+"}", "{}", 1)
		}
		shape.WriteString("/" + strings.ToLower(segment))
	}
	return shape.String()
}

// ownStart returns where the scope ends and the resource's own part, /providers/…, begins.
func (p path) ownStart() int {
	for i := len(p) - 3; i >= 0; i-- {
		if strings.EqualFold(p[i], "providers") && strings.Contains(p[i+1], ".") {
			return i
		}
	}
	return 0
}

// isSubscription reports whether segment i is the subscription that the provider's settings give.
func (p path) isSubscription(i int) bool {
	return i == 1 && strings.EqualFold(p[0], "subscriptions") && variable(p[1]) != ""
}

// widened reports whether list is p's collection, under p's scope or under the first segments of
// that scope, and how many of the scope's segments it lacks.
func (p path) widened(list path) (dropped int, ok bool) {
	dropped = len(p) - 1 - len(list)
	start := p.ownStart()
	if dropped < 0 || dropped > start {
		return 0, false
	}
	return dropped, p.collection(start, dropped).shape() == list.shape()
}

// collection returns p without its last segment, and without some segments before start.
func (p path) collection(start, dropped int) path {
	return slices.Concat(p[:start-dropped], p[start:len(p)-1])
}
