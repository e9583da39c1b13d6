package mapping

import (
	"maps"
	"slices"
	"strings"
)

// Pointer is a JSON pointer (RFC 6901) through objects: /properties/scope.
type Pointer string

var (
	escapeStep   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeStep = strings.NewReplacer("~1", "/", "~0", "~")
)

// Child returns the pointer to a member of the object at p.
func (p Pointer) Child(name string) Pointer { return p + "/" + Pointer(escapeStep.Replace(name)) }

// Steps returns the member names along p.
func (p Pointer) Steps() []string {
	steps := strings.Split(string(p), "/")[1:]
	for i, step := range steps {
		steps[i] = unescapeStep.Replace(step)
	}
	return steps
}

// Get returns the value at p, or nil. Azure re-cases keys, so case is ignored.
func (p Pointer) Get(body Body) any {
	var value any = body
	for _, step := range p.Steps() {
		object, _ := value.(Body)
		value = object[KeyIn(object, step)]
	}
	return value
}

// Set puts a value at p, and makes the objects that lead there.
func (p Pointer) Set(body Body, value any) {
	steps := p.Steps()
	for i, step := range steps {
		if i == len(steps)-1 {
			body[step] = value
			return
		}
		next, ok := body[step].(Body)
		if !ok {
			next = Body{}
			body[step] = next
		}
		body = next
	}
}

// Delete removes the value at p, ignoring case.
func (p Pointer) Delete(body Body) {
	if cut := strings.LastIndexByte(string(p), '/'); cut >= 0 {
		object, _ := p[:cut].Get(body).(Body)
		delete(object, KeyIn(object, p[cut:].Steps()[0]))
	}
}

// KeyIn returns name as the object spells it, preferring an exact match.
func KeyIn(object Body, name string) string {
	if _, ok := object[name]; ok {
		return name
	}
	found := ""
	for key := range object {
		if strings.EqualFold(key, name) && (found == "" || key < found) {
			found = key
		}
	}
	if found == "" {
		return name
	}
	return found
}

func sortedKeys(object Body) []string { return slices.Sorted(maps.Keys(object)) }
