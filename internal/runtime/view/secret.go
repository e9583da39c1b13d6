package view

import "maps"

// Secret holds a value that Pulumi encrypts in state and masks on display.
type Secret struct{ Value any }

// Reveal returns a copy of the value without any Secret around its parts.
func Reveal(value any) any {
	switch v := value.(type) {
	case Secret:
		return Reveal(v.Value)
	case []any:
		list := make([]any, len(v))
		for i, element := range v {
			list[i] = Reveal(element)
		}
		return list
	case Properties:
		object := make(Properties, len(v))
		for name, member := range v {
			object[name] = Reveal(member)
		}
		return object
	}
	return value
}

// HasSecret reports whether any part of the value is a Secret.
func HasSecret(value any) bool {
	switch v := value.(type) {
	case Secret:
		return true
	case []any:
		for _, element := range v {
			if HasSecret(element) {
				return true
			}
		}
	case Properties:
		for _, member := range v {
			if HasSecret(member) {
				return true
			}
		}
	}
	return false
}

// Conceal returns the properties with all made secret that is secret in like. Azure may reorder a
// list or re-case a key, so a secret that cannot be placed with certainty conceals its container.
func Conceal(properties, like Properties) Properties {
	concealed := maps.Clone(properties)
	for name, value := range properties {
		concealed[name] = conceal(value, like[name])
	}
	return concealed
}

func conceal(value, like any) any {
	if _, isSecret := value.(Secret); isSecret || value == nil || !HasSecret(like) {
		return value
	}
	object, isObject := value.(Properties)
	model, isModel := like.(Properties)
	if !isObject || !isModel {
		return Secret{Reveal(value)}
	}
	for name, member := range model {
		if object[name] == nil && HasSecret(member) {
			return Secret{Reveal(value)}
		}
	}
	return Conceal(object, model)
}
