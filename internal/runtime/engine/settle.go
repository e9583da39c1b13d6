package engine

import (
	"fmt"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// settler makes the state that follows an apply.
type settler struct {
	warnings  []Warning
	rewritten []mapping.Pointer
}

// object fills the plan's unknowns from Azure's answer, and warns where that contradicts the configuration.
func (s *settler) object(at Path, attributes []*mapping.Attribute, config, planned, remote mapping.Values) mapping.Values {
	values := mapping.Values{}
	for _, a := range attributes {
		configured, value, answer := config[a.Name], planned[a.Name], remote[a.Name]
		switch at := at.with(a.Name); {
		case value == nil:
		case value == unknown:
			set(values, a.Name, answer)
		case a.Mode == mapping.Output:
			values[a.Name] = value
		case a.IsRepeated():
			own := list(configured)
			if own == nil {
				own = list(value) // Its changes are ignored.
			}
			var elements []any
			for i, partner := range pair(a, own, list(answer), bySimilarity) {
				elements = append(elements,
					s.object(at.with(i), a.Attributes, elementAt(list(configured), i), elementAt(list(value), i), elementAt(list(answer), partner)))
			}
			set(values, a.Name, repeated(elements))
		case a.IsBlock():
			values[a.Name] = s.object(at, a.Attributes, object(configured), object(value), object(answer))
		default:
			values[a.Name] = value
			s.compare(at, a, configured, answer)
		}
	}
	return values
}

// compare names no value, since a provider cannot know which ones the user holds sensitive.
func (s *settler) compare(at Path, a *mapping.Attribute, configured, answer any) {
	if a.PartlySecret && contradictsText(configured, answer) {
		s.rewritten = append(s.rewritten, a.Wire)
	}
	if configured == nil || a.Sensitive || a.Unreadable || a.Codec == mapping.InQuery || honours(a, configured, answer) {
		return
	}
	what := "holds another value for"
	if answer == nil {
		what = "does not report"
	}
	s.warnings = append(s.warnings, Warning{
		Path:    at,
		Summary: "Azure did not take a value as configured",
		Detail: fmt.Sprintf("Azure accepted the request, but %s %s. "+
			"The state keeps the configured value, and only a later change in Azure counts as drift.", what, at),
	})
}

// honours reports whether an answer has what was configured, whatever Azure added to it.
func honours(a *mapping.Attribute, configured, answer any) bool {
	switch {
	case a.Equivalent(configured, answer):
		return true
	case a.Kind == mapping.JSON:
		left, right := parseBody(fmt.Sprint(asRecorded(a, configured))), parseBody(fmt.Sprint(answer))
		return left != nil && mapping.SameJSON(overlay(right, left), right)
	case a.Shape == mapping.Map:
		return a.Equivalent(overlay(object(answer), object(configured)), answer)
	}
	return false
}
