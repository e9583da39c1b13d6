package engine

import (
	"slices"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// versions holds the resource or one block as it is in state, as it was last configured, as Azure
// answered then, and as Azure has it now.
type versions struct{ state, managed, answer, remote mapping.Values }

func (v versions) within(name string) versions {
	return versions{object(v.state[name]), object(v.managed[name]), object(v.answer[name]), object(v.remote[name])}
}

// refresh returns the next state.
func (p private) refresh(attributes []*mapping.Attribute, v versions) mapping.Values {
	values := mapping.Values{}
	for _, a := range attributes {
		state, managed, answer, remote := v.state[a.Name], v.managed[a.Name], v.answer[a.Name], v.remote[a.Name]
		switch {
		case a.Hidden:
		case a.Mode == mapping.Output:
			set(values, a.Name, remote)
		case a.PartlySecret && !slices.Contains(p.Rewritten, a.Wire) && contradictsText(state, remote):
			values[a.Name] = remote
		case a.Sensitive, state != nil && (a.Unreadable && remote == nil || a.Codec == mapping.InPath || a.Codec == mapping.InQuery):
			set(values, a.Name, state)
		case a.IsBlock() && state == nil && managed == nil:
		case a.IsRepeated():
			set(values, a.Name, repeated(p.refreshElements(a, list(state), list(managed), list(answer), list(remote))))
		case a.IsBlock():
			if remote != nil || a.Equivalent(answer, nil) {
				values[a.Name] = p.refresh(a.Attributes, v.within(a.Name))
			}
		case a.Shape == mapping.Map && managed != nil:
			values[a.Name] = refreshEntries(a, v.within(a.Name))
		default:
			set(values, a.Name, refreshValue(a, state, managed, answer, remote))
		}
	}
	return values
}

func refreshValue(a *mapping.Attribute, state, managed, answer, remote any) any {
	asAnswered := answer == nil && remote == nil || answer != nil && a.Equivalent(answer, asRecorded(a, remote))
	switch {
	case state != nil && a.Equivalent(state, remote):
		return state
	case managed == nil || !asAnswered && !a.Equivalent(managed, remote):
		return remote
	case state != nil && a.Equivalent(asRecorded(a, state), managed):
		return state
	}
	return managed
}

// refreshEntries treats each entry of a configured map as a value of its own. Those that Azure
// added at apply stay out.
func refreshEntries(a *mapping.Attribute, v versions) map[string]any {
	single := &mapping.Attribute{Kind: a.Kind, Equivalence: a.Equivalence}
	entries := map[string]any{}
	for _, key := range keysOf(v.state, v.managed, v.remote) {
		state, managed, answer := entry(v.state, key), entry(v.managed, key), entry(v.answer, key)
		switch {
		case mapping.IsSecretName(key):
			set(entries, key, state)
		case state != nil || managed != nil || answer == nil:
			set(entries, key, refreshValue(single, state, managed, answer, entry(v.remote, key)))
		}
	}
	return entries
}

func (p private) refreshElements(a *mapping.Attribute, state, managed, answer, remote []any) []any {
	managers := pair(a, state, managed, bySimilarity)
	// What was configured and had drifted away is looked for like the rest.
	lost, indexes := without(managed, managers)
	known, managers := slices.Concat(state, lost), slices.Concat(managers, indexes)
	answers, remotes := pair(a, known, answer, bySimilarity), pair(a, known, remote, bySimilarity)

	var elements []any
	for i := range known {
		if neverEchoed := answers[i] < 0 && managers[i] >= 0; remotes[i] >= 0 || neverEchoed {
			elements = append(elements, p.refresh(a.Attributes, versions{
				elementAt(known, i), elementAt(managed, managers[i]), elementAt(answer, answers[i]), elementAt(remote, remotes[i]),
			}))
		}
	}
	added, _ := without(answer, answers)
	others, _ := without(remote, remotes)
	foreign, _ := without(others, pair(a, added, others, bySimilarity))
	return append(elements, foreign...)
}
