package engine

// WriteOnly stands in the place of a secret that must reach Azure and no state. A configuration
// has it with both fields; planned values and state have it with Version alone, or not at all if
// that is nil.
type WriteOnly struct {
	// Value is the secret, or mapping.Unknown.
	Value any
	// Version is nil, a scalar or mapping.Unknown. Changing it sends the secret again.
	Version any
}
