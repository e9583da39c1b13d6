package engine

import (
	"fmt"
	"slices"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

func (p *planner) block(at Path, l level, a *mapping.Attribute, config mapping.Values, was past) any {
	value := config[a.Name]
	switch {
	case value == nil:
		p.omittedBlock(at, l, a, config, was)
		return nil
	case value == unknown && l.within(a).fixed && was.knows(a):
		p.replace(at)
		return unknown
	case value == unknown:
		p.send(at)
		return unknown
	case a.IsRepeated():
		return repeated(p.elements(at, l.within(a), a, list(value), was))
	case was.state[a.Name] != nil:
	case l.fixes(a) && l.hasRival(a, was.remote):
		p.replace(at)
	default:
		p.send(at)
	}
	return p.object(at, l.changing(a, object(value), object(was.state[a.Name])), object(value), was.within(a))
}

func (p *planner) omittedBlock(at Path, l level, a *mapping.Attribute, config mapping.Values, was past) {
	managed := shownValue(a, was.managed[a.Name]) != nil
	switch {
	case was.state[a.Name] == nil:
	case l.displaces(a, config), managed && !l.fixes(a):
		p.send(at)
	default:
		p.record(at)
		p.warnOfStaying(at)
	}
}

func (p *planner) warnOfStaying(at Path) {
	p.Warnings = append(p.Warnings, Warning{
		Summary: "Block stays in Azure",
		Detail: fmt.Sprintf("%s leaves the state and stays in Azure, because this configuration never set it or "+
			"it cannot change. Updates keep it as it is.", at),
	})
}

func (p *planner) elements(at Path, l level, a *mapping.Attribute, config []any, was past) []any {
	state, managed := list(was.state[a.Name]), list(was.managed[a.Name])
	partners, managers := pair(a, config, state, byPosition), pair(a, state, managed, bySimilarity)
	remotes := remotePartners(a, config, partners, was)
	settled := mapping.IsKnown(config) || len(config) == 1 && len(state) == 1
	planned := make([]any, len(config))
	for i, partner := range partners {
		then := past{state: elementAt(state, partner), remote: remotes[i]}
		switch {
		case partner < 0 && l.fixed && then.remote == nil && was.knows(a):
			p.replace(at)
		case partner < 0:
			p.send(at.with(i))
		case !settled && kinshipOf(a, object(config[i]), then.state) != sameKey:
			// The pairs may turn out otherwise once all is known, so nothing is inherited yet.
			then = past{remote: then.state}
			p.send(at.with(i))
		default:
			then.managed = elementAt(managed, managers[partner])
		}
		if planned[i] = config[i]; config[i] != unknown {
			planned[i] = p.object(at.with(i), l, object(config[i]), then)
		}
	}
	_, removed := without(state, partners)
	p.rearranged(at, l, a, partners, removed)
	for _, i := range removed {
		switch {
		case l.fixed:
			p.warnOfStaying(at.with(i))
		case managers[i] < 0 && settled:
			p.Warnings = append(p.Warnings, Warning{
				Summary: "Element will be removed from Azure",
				Detail: fmt.Sprintf("%s of the current state was not set by this configuration, which lists other elements of "+
					"%s. To keep it, add it to the configuration, or omit %[2]s altogether.", at.with(i), a.Name),
			})
		}
	}
	return planned
}

// remotePartners returns what Azure is known to hold for each configured element.
func remotePartners(a *mapping.Attribute, config []any, partners []int, was past) []mapping.Values {
	state, remote := list(was.state[a.Name]), list(was.remote[a.Name])
	remotes := make([]mapping.Values, len(config))
	for i, index := range locate(a, config, state, remote, partners).remote {
		remotes[i] = elementAt(remote, index)
	}
	return remotes
}

// whereabouts says where elements are among Azure's.
type whereabouts struct {
	// remote has an index, or -1, for each configured element, and inState for each one in state.
	remote, inState []int
}

// locate finds the configured elements among Azure's: through their partners in state, or else
// among those that state leaves out.
func locate(a *mapping.Attribute, config, state, remote []any, partners []int) whereabouts {
	w := whereabouts{remote: slices.Repeat([]int{-1}, len(config)), inState: pair(a, state, remote, bySimilarity)}
	var fresh []any
	var places []int
	for i, partner := range partners {
		if partner >= 0 {
			w.remote[i] = w.inState[partner]
		}
		if w.remote[i] < 0 {
			fresh, places = append(fresh, config[i]), append(places, i)
		}
	}
	unlisted, indexes := without(remote, w.inState)
	for i, partner := range pair(a, fresh, unlisted, byContent) {
		if partner >= 0 {
			w.remote[places[i]] = indexes[partner]
		}
	}
	return w
}

// rearranged notes that elements are gone or in another order.
func (p *planner) rearranged(at Path, l level, a *mapping.Attribute, partners, removed []int) {
	inOrder := slices.IsSorted(slices.DeleteFunc(slices.Clone(partners), func(partner int) bool { return partner < 0 }))
	switch {
	case len(removed) == 0 && inOrder:
	case l.fixed, len(removed) == 0 && a.KeyAttribute() != nil:
		p.record(at)
	default:
		p.send(at)
	}
}
