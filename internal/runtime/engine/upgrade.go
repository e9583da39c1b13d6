package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// Upgrade fits stored values, perhaps of an older table, to this one. A single block may be stored
// as a list of one. It follows former names and leaves out what has changed its shape, which Read
// refills; but it fails rather than lose a value that Azure cannot give back.
func Upgrade(r *mapping.Resource, stored mapping.Values) (mapping.Values, error) {
	old := object(mapping.Clone(stored))
	delete(old, "timeouts")
	values := upgradeOrigin(r.Attributes, old)
	readable := normalize(bound(r, values, mapping.Response))
	if readable != "" {
		readable += normalize(bound(r, values, mapping.ID))
	}
	if lost := secretsLeft(nil, old, readable); len(lost) > 0 {
		return nil, fmt.Errorf("the state of %s holds what may be a secret in %s, and this version of the provider has no place for it: "+
			"list that name among the former names of its successor in an overlay, or remove the value with the earlier provider",
			bound(r, values, mapping.ID), strings.Join(lost, ", "))
	}
	return values, nil
}

// placed stands in old state for a value that has found its place. An entry of such a map can
// still move to an attribute of its own.
type placed struct{ value any }

// upgradeOrigin takes the values that find a place out of old, which is the root or an element.
func upgradeOrigin(attributes []*mapping.Attribute, old mapping.Values) mapping.Values {
	return upgradeObject(attributes, old, old)
}

func upgradeObject(attributes []*mapping.Attribute, origin, old mapping.Values) mapping.Values {
	values := mapping.Values{}
	for _, a := range mapping.Visible(attributes) {
		holder, name := find(a, origin, old)
		switch value := holder[name]; {
		case a.IsRepeated():
			var elements []any
			for _, element := range blocks(value) {
				elements = append(elements, upgradeOrigin(a.Attributes, object(element)))
			}
			set(values, a.Name, repeated(elements))
		case a.Kind == mapping.Object:
			if block := upgradeObject(a.Attributes, origin, single(value)); len(block) > 0 || single(value) != nil {
				values[a.Name] = block
			}
		case a.IsSecretInput() && holder[name+mapping.VersionSuffix] != nil:
			values[a.Name] = WriteOnly{Version: holder[name+mapping.VersionSuffix]}
			delete(holder, name+mapping.VersionSuffix)
		case fits(a, value):
			values[a.Name] = value
			if delete(holder, name); a.Shape == mapping.Map {
				holder[name] = placed{value}
			}
		}
	}
	return values
}

// find returns where old state has an attribute: under its name, or else under a former one.
func find(a *mapping.Attribute, origin, old mapping.Values) (holder mapping.Values, name string) {
	has := func(holder mapping.Values, name string) bool {
		elements, isList := holder[name].([]any)
		return holder[name+mapping.VersionSuffix] != nil || holder[name] != nil && (!isList || len(elements) > 0)
	}
	if has(old, a.Name) {
		return old, a.Name
	}
	for _, former := range append(slices.Clip(a.FormerNames), a.SourceName) {
		steps := strings.Split(former, ".")
		holder, name = origin, steps[len(steps)-1]
		for _, step := range steps[:len(steps)-1] {
			if taken, ok := holder[step].(placed); ok {
				holder = object(taken.value)
			} else {
				holder = single(holder[step])
			}
		}
		if has(holder, name) {
			return holder, name
		}
	}
	return old, a.Name
}

// blocks returns the objects in a stored block, whether it was single or repeated.
func blocks(value any) []any {
	if object(value) != nil {
		return []any{value}
	}
	return slices.DeleteFunc(slices.Clone(list(value)), func(element any) bool { return object(element) == nil })
}

func single(value any) mapping.Values {
	if elements := blocks(value); len(elements) == 1 {
		return object(elements[0])
	}
	return nil
}

func fits(a *mapping.Attribute, value any) bool {
	misfit := func(element any) bool { return element != nil && !fitsKind(a.Kind, element) }
	switch v := value.(type) {
	case []any:
		return a.Shape == mapping.List && !slices.ContainsFunc(v, misfit)
	case map[string]any:
		return a.Shape == mapping.Map && !slices.ContainsFunc(slices.Collect(maps.Values(v)), misfit)
	}
	return a.Shape == mapping.One && fitsKind(a.Kind, value)
}

func fitsKind(kind mapping.Kind, value any) bool {
	switch v := value.(type) {
	case string:
		return kind == mapping.String || kind == mapping.JSON && json.Valid([]byte(v))
	case json.Number:
		return kind == mapping.Float || kind == mapping.Int && mapping.Coerce(kind, v) != nil
	case bool:
		return kind == mapping.Bool
	}
	return false
}

// secretsLeft returns the paths of the texts that found no place and may be secrets. The old table
// is gone, so that goes by a secret's name, or by its absence from the last GET.
func secretsLeft(at Path, value any, readable string) []string {
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(object(value))) {
		paths = append(paths, secretsLeft(at.with(name), object(value)[name], readable)...)
	}
	for i, element := range list(value) {
		paths = append(paths, secretsLeft(at.with(i), element, readable)...)
	}
	text, _ := value.(string)
	if members := parseBody(text); members != nil {
		return secretsLeft(at, members, readable)
	}
	if text != "" && !strings.Contains(readable, normalize(strings.Trim(mapping.FormatJSON(text), `"`))) {
		if name, _ := at[len(at)-1].(string); readable != "" || mapping.IsSecretName(name) {
			paths = append(paths, at.String())
		}
	}
	return paths
}

func normalize(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
