package engine

import (
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

var unknown = mapping.Unknown{}

func object(value any) map[string]any {
	members, _ := value.(map[string]any)
	return members
}

func list(value any) []any {
	elements, _ := value.([]any)
	return elements
}

// elementAt returns an element of a repeated block, or nil if there is none at that index.
func elementAt(elements []any, index int) mapping.Values {
	if index < 0 || index >= len(elements) {
		return nil
	}
	return object(elements[index])
}

// entry returns a map's value for a key in any case.
func entry(entries map[string]any, key string) any { return entries[mapping.KeyIn(entries, key)] }

// set stores a value, unless it is nil.
func set(values mapping.Values, name string, value any) {
	if value != nil {
		values[name] = value
	}
}

// repeated returns the value of a repeated block, which is nil if it has no elements.
func repeated(elements []any) any {
	if len(elements) == 0 {
		return nil
	}
	return elements
}

// lookup follows a dotted path through single blocks, and returns the attribute and its value.
func lookup(attributes []*mapping.Attribute, values mapping.Values, dotted string) (*mapping.Attribute, any) {
	name, rest, nested := strings.Cut(dotted, ".")
	a := mapping.Find(attributes, name)
	if a == nil || !nested {
		return a, values[name]
	}
	return lookup(a.Attributes, object(values[name]), rest)
}

// bound returns the value of the resource's attribute with the given codec, as text.
func bound(r *mapping.Resource, values mapping.Values, codec mapping.Codec) string {
	for _, a := range r.Attributes {
		if text, ok := values[a.Name].(string); ok && a.Codec == codec {
			return text
		}
	}
	return ""
}

// shown returns what state takes of decoded values: nothing hidden, and no secret that users pass.
func shown(attributes []*mapping.Attribute, decoded mapping.Values) mapping.Values {
	values := mapping.Values{}
	for _, a := range attributes {
		set(values, a.Name, shownValue(a, decoded[a.Name]))
	}
	return values
}

// decodeAs returns what state takes of a GET of a resource that was configured with the given values.
func decodeAs(r *mapping.Resource, id string, body mapping.Body, configured mapping.Values) mapping.Values {
	tagged := object(mapping.Clone(body))
	assumeTags(r.Attributes, tagged, configured)
	values := r.Decode(id, tagged)
	for _, a := range r.Attributes {
		if a.Codec == mapping.Response {
			values[a.Name] = mapping.FormatJSON(r.Redact(body))
		}
	}
	taken := shown(r.Attributes, values)
	restorePartlySecret(r.Attributes, taken, values)
	return taken
}

// assumeTags gives a body the tags of the configured variants, where Azure returns a union without one.
func assumeTags(attributes []*mapping.Attribute, body mapping.Body, configured mapping.Values) {
	for _, a := range attributes {
		if block := object(configured[a.Name]); block != nil && a.IsBlock() {
			if a.Variant && a.Tag.Wire.Get(body) == nil && len(object(unionOf(a).Get(body))) > 0 {
				a.Tag.Wire.Set(body, a.Tag.Value)
			}
			assumeTags(a.Attributes, body, block)
		}
	}
}

// unionOf returns where the object is that holds a variant's tag.
func unionOf(a *mapping.Attribute) mapping.Pointer {
	return a.Tag.Wire[:strings.LastIndexByte(string(a.Tag.Wire), '/')]
}

func shownValue(a *mapping.Attribute, decoded any) any {
	switch {
	case decoded == nil || a.Hidden || a.IsSecretInput():
		return nil
	case a.IsRepeated():
		var elements []any
		for _, element := range list(decoded) {
			elements = append(elements, shown(a.Attributes, object(element)))
		}
		return repeated(elements)
	case a.Kind == mapping.Object:
		return shown(a.Attributes, object(decoded))
	}
	return decoded
}

// createOnly reports whether only a new resource can change the attribute.
func createOnly(a *mapping.Attribute) bool { return a.Replace || a.Codec == mapping.InPath }

// binding reports whether a block makes all that it holds create-only. One with a tag fixes
// the choice alone.
func binding(a *mapping.Attribute) bool { return a.Replace && a.Tag == nil }

// rivals reports whether two blocks are alternatives for one tag.
func rivals(a, b *mapping.Attribute) bool {
	return a != b && a.Tag != nil && b.Tag != nil && a.Tag.Wire == b.Tag.Wire
}

// level is the attributes of the resource or of one block, with the rules among them.
type level struct {
	attributes []*mapping.Attribute
	rules      []mapping.Rule
	// fixed reports that an enclosing block is create-only.
	fixed bool
	// outdated reports that the block's unconfigured values no longer hold.
	outdated bool
}

func rootOf(r *mapping.Resource) level { return level{attributes: r.Attributes, rules: r.Rules} }

func (l level) within(a *mapping.Attribute) level {
	return level{attributes: a.Attributes, rules: a.Rules, fixed: l.fixed || binding(a)}
}

// changing is within for a single block whose values go from prior to config.
func (l level) changing(a *mapping.Attribute, config, prior mapping.Values) level {
	inner := l.within(a)
	inner.outdated = renamesSKU(a, config, prior)
	return inner
}

// carries reports whether an update keeps Azure's value of an attribute that is not configured.
func (l level) carries(a *mapping.Attribute, config mapping.Values) bool {
	return !a.NoCarry && !l.displaces(a, config) && (!l.outdated || l.fixes(a))
}

func (l level) fixes(a *mapping.Attribute) bool { return l.fixed || createOnly(a) }

// hasRival reports whether the values hold an alternative to the block.
func (l level) hasRival(a *mapping.Attribute, values mapping.Values) bool {
	return a.Tag != nil && slices.ContainsFunc(l.attributes, func(b *mapping.Attribute) bool {
		return rivals(a, b) && values[b.Name] != nil
	})
}

// displaces reports whether the configuration sets something that cannot stand beside the attribute.
func (l level) displaces(a *mapping.Attribute, config mapping.Values) bool {
	isSet := func(name string) bool {
		_, value := lookup(l.attributes, config, name)
		return name != a.Name && value != nil
	}
	for _, rule := range l.rules {
		others, position := rule.Names, slices.Index(rule.Names, a.Name)
		if rule.Kind == mapping.Conflicts && position > 0 {
			others = others[:1]
		}
		if position >= 0 && rule.Kind != mapping.Requires && slices.ContainsFunc(others, isSet) {
			return true
		}
	}
	return l.hasRival(a, config)
}
