package engine

import (
	"slices"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// dropInvalid takes out of imported values what no configuration could say, since tools write
// configuration from them. It stays in Azure like anything else that is omitted.
func dropInvalid(r *mapping.Resource, values mapping.Values) {
	dropBlanks(rootOf(r), values)
	for _, problem := range r.Validate(values) {
		if !problem.Warning {
			dropNearestOptional(problem.Path, values)
		}
	}
}

// dropBlanks removes the empty values that Azure gives for absent ones, where a rule would count them.
func dropBlanks(l level, values mapping.Values) {
	for _, a := range l.attributes {
		value := values[a.Name]
		counted := slices.ContainsFunc(l.rules, func(rule mapping.Rule) bool { return slices.Contains(rule.Names, a.Name) })
		switch {
		case value == nil || a.Mode == mapping.Output:
		case counted && a.Equivalent(value, nil):
			delete(values, a.Name)
		case a.IsRepeated():
			for _, element := range list(value) {
				dropBlanks(l.within(a), object(element))
			}
		case a.IsBlock():
			dropBlanks(l.within(a), object(value))
		}
	}
}

// dropNearestOptional reports whether the problem at the end of the path is dealt with. A missing
// secret, or a rule that one could satisfy, is left for the user to settle.
func dropNearestOptional(path []mapping.Step, values mapping.Values) bool {
	if len(path) == 0 {
		return true
	}
	a, value := path[0].Attribute, values[path[0].Attribute.Name]
	if a.IsRepeated() && path[0].Index >= 0 {
		value = elementAt(list(value), path[0].Index)
	}
	switch isLast := len(path) == 1; {
	case a.Sensitive, isLast && object(value) != nil && a.IsBlock() && holdsSecret(a):
		return true
	case !isLast && (object(value) == nil || dropNearestOptional(path[1:], object(value))):
		return true
	case a.Mode == mapping.Optional:
		delete(values, a.Name)
		return true
	}
	return false
}

func holdsSecret(a *mapping.Attribute) bool {
	return a.IsSecretInput() || slices.ContainsFunc(a.Attributes, holdsSecret)
}
