package overlay

import (
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/model"
)

// member is a field with the object that holds it.
type member struct {
	owner *model.Type
	*model.Field
}

// element returns what a type holds beneath all its arrays and maps.
func element(t *model.Type) *model.Type {
	var seen []*model.Type
	for (t.Kind == model.Array || t.Kind == model.Map) && t.Elem != nil && !slices.Contains(seen, t) {
		seen, t = append(seen, t), t.Elem
	}
	return t
}

// membersOf returns the fields that a value of any of the types may hold, in any variant.
func membersOf(types []*model.Type) []member {
	var owners []*model.Type
	for _, t := range types {
		owners = append(owners, element(t))
		if union := element(t).Union; union != nil {
			owners = append(owners, union.Variants...)
		}
	}
	var members []member
	for i, owner := range owners {
		if slices.Index(owners, owner) == i {
			for _, f := range owner.Fields {
				members = append(members, member{owner, f})
			}
		}
	}
	return members
}

// fieldsAt returns the fields at a dotted path of wire names, which may hold dots themselves.
func fieldsAt(roots []*model.Type, path string) []member {
	var found []member
	deeper := map[string][]*model.Type{}
	var steps []string
	for _, m := range membersOf(roots) {
		if m.Wire == path {
			found = append(found, m)
		} else if strings.HasPrefix(path, m.Wire+".") {
			if deeper[m.Wire] == nil {
				steps = append(steps, m.Wire)
			}
			deeper[m.Wire] = append(deeper[m.Wire], m.Type)
		}
	}
	for _, step := range steps {
		found = append(found, fieldsAt(deeper[step], path[len(step)+1:])...)
	}
	return found
}

// fields is fieldsAt, and reports a path that leads nowhere.
func (r reporter) fields(roots []*model.Type, path text, subject string) []member {
	found := fieldsAt(roots, path.Value)
	if len(found) == 0 {
		r.fail(codeNoMatch, path.Line, nearestPath(path.Value, wirePaths(roots)), "%s has no field %q", subject, path.Value)
	}
	return found
}

// maxSuggestions bounds the paths listed for a hint, since types may be recursive.
const maxSuggestions = 5000

// wirePaths lists paths below the roots, the shortest first.
func wirePaths(roots []*model.Type) []string {
	type level struct {
		prefix string
		types  []*model.Type
	}
	var paths []string
	for queue := []level{{"", roots}}; len(queue) > 0 && len(paths) < maxSuggestions; queue = queue[1:] {
		for _, m := range membersOf(queue[0].types) {
			paths = append(paths, queue[0].prefix+m.Wire)
			queue = append(queue, level{queue[0].prefix + m.Wire + ".", []*model.Type{m.Type}})
		}
	}
	return paths
}
