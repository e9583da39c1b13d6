package engine

import "github.com/armgen/armgen/internal/runtime/mapping"

// WriteOnly stands in the place of a secret that must reach Azure and no state. A configuration
// has it with both fields; planned values and state have it with Version alone, or not at all if
// that is nil.
type WriteOnly struct {
	// Value is the secret, or mapping.Unknown.
	Value any
	// Version is nil, a scalar or mapping.Unknown. Changing it sends the secret again.
	Version any
}

// Reveal returns a copy of a configuration with each WriteOnly replaced by its value.
func Reveal(config mapping.Values) mapping.Values { return object(revealed(config)) }

func revealed(value any) any {
	switch v := value.(type) {
	case WriteOnly:
		return v.Value
	case []any:
		elements := make([]any, len(v))
		for i, element := range v {
			elements[i] = revealed(element)
		}
		return elements
	case mapping.Values:
		members := make(mapping.Values, len(v))
		for name, member := range v {
			set(members, name, revealed(member))
		}
		return members
	}
	return value
}

// stored returns what state may hold of a configured secret.
func stored(secret any) any {
	twin, ok := secret.(WriteOnly)
	switch {
	case !ok:
		return secret
	case twin.Version == nil:
		return nil
	}
	return WriteOnly{Version: twin.Version}
}

func isWriteOnly(value any) bool {
	_, ok := value.(WriteOnly)
	return ok
}
