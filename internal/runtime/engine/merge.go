package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// envelope lists the members of any resource that only Azure sets, whether or not a table has them.
var envelope = []mapping.Pointer{"/id", "/name", "/type", "/etag", "/systemData", provisioningState}

// putBody returns the body of a PUT: what is writable in current (a GET, or nil), less what the
// user removed, with the configuration over it. It works on bodies, so that it keeps whatever the
// table cannot express.
func putBody(r *mapping.Resource, h history, config mapping.Values, current mapping.Body) mapping.Body {
	carried := object(mapping.Clone(current))
	dropMasks(carried)
	assumeTags(r.Attributes, carried, h.managed)
	for _, member := range envelope {
		if !leadsTo(r.Attributes, member) {
			member.Delete(carried)
		}
	}
	body := mergeOrigin(rootOf(r), carried, Reveal(config), past{state: h.state, managed: h.managed})
	return overlay(r.Encode(nil), body)
}

// merger merges the attributes that share one origin: the resource's, or an element's.
type merger struct {
	scope         []*mapping.Attribute
	carried, sent mapping.Body
}

// mergeOrigin consumes carried.
func mergeOrigin(l level, carried mapping.Body, config mapping.Values, was past) mapping.Body {
	m := merger{scope: l.attributes, carried: carried, sent: mapping.EncodeObject(l.attributes, config)}
	was.remote = mapping.DecodeObject(l.attributes, carried)
	m.object(l, config, was)
	m.dropOutputHolders()
	return overlay(carried, m.sent)
}

// overlay puts the members of top into base, at any depth, and returns the result.
func overlay(base, top mapping.Body) mapping.Body {
	result := make(mapping.Body, len(base)+len(top))
	maps.Copy(result, base)
	for name, member := range top {
		spelling := mapping.KeyIn(base, name)
		if below, ok := base[spelling].(mapping.Body); ok && object(member) != nil {
			member = overlay(below, object(member))
		}
		if _, distinct := top[spelling]; !distinct {
			delete(result, spelling)
		}
		result[name] = member
	}
	return result
}

func (m merger) object(l level, config mapping.Values, was past) {
	for _, a := range l.attributes {
		configured := config[a.Name] != nil
		removed := !configured && !l.fixes(a) && shownValue(a, was.managed[a.Name]) != nil
		switch {
		case a.Echo, a.PartlySecret && !configured && !a.NoCarry && was.state[a.Name] == nil:
		case a.Tag != nil && !configured && was.remote[a.Name] == nil:
			// Its places may belong to the variant that is there.
		case a.Mode == mapping.Output || isSecret(l, a), !configured && !l.carries(a, config):
			m.drop(a)
		case a.IsRepeated():
			m.elements(l, a, list(config[a.Name]), was, removed)
		case a.IsBlock():
			m.block(l, a, config, was, removed)
		case a.Shape == mapping.Map && (configured || removed):
			m.entries(a, was)
		case configured || removed:
			m.drop(a)
		case a.Codec == mapping.KeySet:
			m.reduce(a, was)
		}
	}
}

// dropOutputHolders drops the flattened objects that only a GET has, whose outputs are gone by now.
func (m merger) dropOutputHolders() {
	inputs := slices.DeleteFunc(slices.Clone(m.scope), func(a *mapping.Attribute) bool { return a.Mode == mapping.Output })
	for name, member := range m.carried {
		if at := mapping.Pointer("").Child(name); object(member) != nil && !leadsTo(inputs, at) && leadsTo(m.scope, at) {
			delete(m.carried, name)
		}
	}
}

func isSecret(l level, a *mapping.Attribute) bool {
	return a.Sensitive || a.Codec == mapping.Choice && mapping.Find(l.attributes, a.Partner).Sensitive
}

func (m merger) block(l level, a *mapping.Attribute, config mapping.Values, was past, removed bool) {
	configured := config[a.Name] != nil
	switch {
	case a.Tag != nil && configured && was.remote[a.Name] == nil:
		m.switchTo(l, a, was)
		m.object(l.within(a), object(config[a.Name]), past{})
	case removed && (a.Tag != nil || a.Wire != "" && !holdsCreateOnly(a, object(was.remote[a.Name]))):
		m.drop(a)
		if none := noIdentity(a); none != nil && was.remote[a.Name] != nil {
			a.Wire.Set(m.sent, none)
		}
	case configured || was.remote[a.Name] != nil:
		if a.Reference {
			m.reduce(a, was)
		}
		m.object(l.changing(a, object(config[a.Name]), object(was.state[a.Name])), object(config[a.Name]), was.within(a))
	}
}

func holdsCreateOnly(a *mapping.Attribute, values mapping.Values) bool {
	return slices.ContainsFunc(a.Attributes, func(child *mapping.Attribute) bool {
		return values[child.Name] != nil && (child.Replace || holdsCreateOnly(child, object(values[child.Name])))
	})
}

// switchTo clears the way for a variant, also of one that the table does not know.
func (m merger) switchTo(l level, a *mapping.Attribute, was past) {
	hadTag := a.Tag.Wire.Get(m.carried) != nil || l.hasRival(a, was.remote)
	m.drop(a)
	if !a.Variant || !hadTag {
		return
	}
	union := unionOf(a)
	for name := range object(union.Get(m.carried)) {
		if !leadsTo(m.scope, union.Child(name)) {
			union.Child(name).Delete(m.carried)
		}
	}
	for _, rival := range l.attributes {
		if rivals(a, rival) {
			m.drop(rival)
		}
	}
}

// reduce carries no more of an attribute than the table says: of a reference, only the ID.
func (m merger) reduce(a *mapping.Attribute, was past) {
	m.drop(a)
	if value := a.Wire.Get(mapping.EncodeObject([]*mapping.Attribute{a}, was.remote)); value != nil {
		a.Wire.Set(m.carried, value)
	}
}

// entries keeps those entries of a map that the user has not seen: Azure's own, or another writer's.
func (m merger) entries(a *mapping.Attribute, was past) {
	entries := object(a.Wire.Get(m.carried))
	for _, key := range keysOf(object(was.state[a.Name]), object(was.managed[a.Name])) {
		delete(entries, mapping.KeyIn(entries, key))
	}
	if len(entries) == 0 {
		m.drop(a)
	}
}

// drop keeps an attribute from being carried over.
func (m merger) drop(a *mapping.Attribute) {
	for _, place := range places(a) {
		place.Delete(m.carried)
	}
}

// places returns where an attribute is on the wire, with all that a single block holds.
func places(a *mapping.Attribute) []mapping.Pointer {
	var all []mapping.Pointer
	for _, part := range a.Parts {
		switch a.Codec {
		case mapping.Split:
			all = append(all, mapping.Pointer(part))
		case mapping.Choice:
			all = append(all, a.Wire.Child(part))
		default:
		}
	}
	if a.Wire != "" && a.Codec != mapping.Choice && a.Codec != mapping.Chosen {
		all = append(all, a.Wire)
	}
	if a.Tag != nil {
		all = append(all, a.Tag.Wire)
	}
	if a.Shape == mapping.One {
		for _, child := range a.Attributes {
			all = append(all, places(child)...)
		}
	}
	return all
}

// leadsTo reports whether any of the attributes is at p or below it.
func leadsTo(attributes []*mapping.Attribute, p mapping.Pointer) bool {
	prefix := strings.ToLower(string(p)) + "/"
	return slices.ContainsFunc(attributes, func(a *mapping.Attribute) bool {
		return slices.ContainsFunc(places(a), func(place mapping.Pointer) bool {
			return strings.HasPrefix(strings.ToLower(string(place))+"/", prefix)
		})
	})
}

// elements sends the configured elements, then those of Azure's that the plan does not remove.
func (m merger) elements(l level, a *mapping.Attribute, config []any, was past, removed bool) {
	bodies, remote := wireElements(a, a.Wire.Get(m.carried)), list(was.remote[a.Name])
	state, managed := list(was.state[a.Name]), list(was.managed[a.Name])
	partners, managers := pair(a, config, state, byPosition), pair(a, state, managed, bySimilarity)
	found := locate(a, config, state, remote, partners)

	var values, merged []any
	add := func(element, own mapping.Values, index int, then past) {
		carried := elementAt(bodies, index)
		if a.Reference {
			carried = mapping.EncodeObject(a.Attributes, elementAt(remote, index))
		}
		values, merged = append(values, element), append(merged, mergeOrigin(l.within(a), carried, own, then))
	}
	for i, partner := range partners {
		then := past{state: elementAt(state, partner)}
		if partner >= 0 {
			then.managed = elementAt(managed, managers[partner])
		}
		add(object(config[i]), object(config[i]), found.remote[i], then)
	}
	if len(config) == 0 && !removed || l.fixes(a) {
		found.inState = nil
	}
	_, kept := without(remote, found.remote, found.inState)
	for _, index := range kept {
		add(elementAt(remote, index), nil, index, past{})
	}
	if len(merged) > 0 || a.Mode == mapping.Required || a.MinItems == 0 && was.remote[a.Name] != nil {
		a.Wire.Set(m.sent, wireForm(a, values, merged))
	} else if was.remote[a.Name] == nil {
		return
	}
	a.Wire.Delete(m.carried)
}

// wireElements returns the objects of a repeated block, in the order in which they are decoded.
func wireElements(a *mapping.Attribute, wire any) []any {
	elements := list(wire)
	if a.KeyAttribute() != nil {
		elements = nil
		for _, key := range keysOf(object(wire)) {
			elements = append(elements, object(wire)[key])
		}
	}
	return slices.DeleteFunc(slices.Clone(elements), func(element any) bool { return object(element) == nil })
}

// wireForm returns the bodies of a block's elements as an array, or as a map by the values' keys.
func wireForm(a *mapping.Attribute, values, bodies []any) any {
	key := a.KeyAttribute()
	if key == nil {
		return append([]any{}, bodies...)
	}
	members := mapping.Body{}
	for i, body := range bodies {
		name, _ := elementAt(values, i)[key.Name].(string)
		members[name] = body
	}
	return members
}
