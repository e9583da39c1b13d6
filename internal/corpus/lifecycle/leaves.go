package lifecycle

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

// leaves are the writable, non-empty scalars of a body by path, read by the spec's types and by no
// table. A path names an element by its name, or else by its index.
type leaves map[string]leaf

type leaf struct {
	// text is equal for equivalent values.
	text string
	flags
	// change alters the value in its body. It is nil for what is no value, such as an element's position.
	change func()
}

// flags pass from a field to all that it holds.
type flags struct {
	secret, createOnly bool
	// reference is the path of the enclosing object that has the ID of another resource.
	reference string
}

// reader collects the leaves of one resource's body.
type reader struct {
	id     string
	leaves leaves
}

func leavesOf(t *model.Type, body mapping.Body, id string) leaves {
	r := reader{id: strings.ToLower(id), leaves: leaves{}}
	if t != nil {
		r.read("", t, body, flags{}, nil)
	}
	// These repeat the URL.
	for _, address := range []string{"/id", "/name"} {
		delete(r.leaves, address)
	}
	return r.leaves
}

var freeForm = &model.Type{}

func (r reader) read(at string, t *model.Type, value any, f flags, put func(any)) {
	switch v := value.(type) {
	case nil:
	case mapping.Body:
		r.members(at, variant(t, v), v, f)
	case []any:
		r.elements(at, t, v, f)
	default:
		if v != "" {
			r.leaves[at] = leaf{canonical(t, v), f, func() { put(other(t, v)) }}
		}
	}
}

func (r reader) members(at string, t *model.Type, object mapping.Body, f flags) {
	if id, ok := object["id"].(string); ok && at != "" && f.reference == "" && !strings.HasPrefix(strings.ToLower(id), r.id+"/") {
		f.reference = at
	}
	for name, member := range object {
		put, inner := func(value any) { object[name] = value }, f
		switch field := t.FieldFold(name); {
		case field != nil && field.ReadOnly:
		case field != nil:
			inner.secret, inner.createOnly = f.secret || field.Secret, f.createOnly || field.CreateOnly
			r.read(at+"/"+field.Wire, field.Type, member, inner, put)
		case t.Kind != model.Object || t.Elem != nil:
			inner.secret = f.secret || mapping.IsSecretName(name)
			if _, isObject := member.(mapping.Body); isObject && t.Kind == model.Map {
				r.leaves[at+"/"+name] = leaf{text: "present", flags: inner}
			}
			r.read(at+"/"+name, elem(t), member, inner, put)
		}
	}
}

func (r reader) elements(at string, t *model.Type, list []any, f flags) {
	for i, element := range list {
		path := fmt.Sprintf("%s[%d]", at, i)
		object, _ := element.(mapping.Body)
		if name, ok := object["name"].(string); ok && elem(t).Field("name") != nil && !elem(t).Field("name").ReadOnly {
			if named := fmt.Sprintf("%s[%s]", at, name); r.leaves[named].text == "" {
				path, r.leaves[named] = named, leaf{text: fmt.Sprint("at ", i), flags: f}
			}
		}
		r.read(path, elem(t), element, f, func(value any) { list[i] = value })
	}
}

func elem(t *model.Type) *model.Type {
	if t.Elem == nil {
		return freeForm
	}
	return t.Elem
}

func variant(t *model.Type, object mapping.Body) *model.Type {
	if t.Union != nil {
		tag := fmt.Sprint(object[mapping.KeyIn(object, t.Union.Discriminator)])
		for _, v := range t.Union.Variants {
			if strings.EqualFold(v.Tag, tag) {
				return v
			}
		}
	}
	return t
}

func canonical(t *model.Type, value any) string {
	text := fmt.Sprint(value)
	_, isNumber := value.(json.Number)
	if isNumber && t.Kind == model.Any || t.Kind == model.Integer || t.Kind == model.Number {
		if number, ok := new(big.Rat).SetString(text); ok {
			return number.RatString()
		}
	}
	if instant, ok := mapping.ParseTime(text); ok && t.Format == "date-time" {
		return instant.UTC().Format(time.RFC3339Nano)
	}
	switch {
	case t.Enum != nil, t.Kind == model.Boolean:
		return strings.ToLower(text)
	case t.Kind == model.Any:
		return mapping.FormatJSON(value)
	}
	return text
}

// other returns a different value of the same type.
func other(t *model.Type, value any) any {
	switch v := value.(type) {
	case bool:
		return !v
	case json.Number:
		if v == "7" {
			return json.Number("8")
		}
		return json.Number("7")
	}
	text := fmt.Sprint(value)
	if t.Kind == model.Boolean {
		return !strings.EqualFold(text, "true")
	}
	return text + "7"
}

func (l leaves) paths(keep func(path string, value leaf) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l)), func(path string) bool { return !keep(path, l[path]) })
}

// missingFrom returns the paths whose values the other body lacks. Of a reference, the ID is enough.
func (l leaves) missingFrom(body leaves) []string {
	return l.paths(func(path string, value leaf) bool {
		return body[path].text != value.text && (path == value.reference+"/id" || !body.isBareReference(value.reference))
	})
}

func (l leaves) isBareReference(at string) bool {
	return at != "" && slices.Equal(l.paths(func(path string, _ leaf) bool { return strings.HasPrefix(path, at+"/") }), []string{at + "/id"})
}

// keptIn returns the paths that next has no more, and whose values were sent all the same.
func (l leaves) keptIn(sent, next leaves) []string {
	return l.paths(func(path string, value leaf) bool {
		return next[path].text == "" && sent[path].text == value.text && !value.createOnly
	})
}

// echoedIn returns the paths of the values that an answer repeats, but for secrets and for what
// comes with a reference.
func (l leaves) echoedIn(answer leaves) []string {
	return l.paths(func(path string, value leaf) bool {
		aside := value.secret || value.reference != "" && path != value.reference+"/id"
		return value.change != nil && !aside && answer[path].text == value.text
	})
}
