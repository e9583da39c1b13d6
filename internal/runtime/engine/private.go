package engine

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

const privateVersion = 1

// private is what State.Private holds. Its bodies are in Azure's terms, so that they stay true
// when attributes are renamed or moved.
type private struct {
	Version int `json:"version"`
	// Sent is the configuration of the last apply, without secrets. It is nil until there was one.
	Sent mapping.Body `json:"sent,omitzero"`
	// Answer is the GET that followed, without secrets.
	Answer mapping.Body `json:"answer,omitzero"`
	// Rewritten locates the partly secret JSON that Azure answered otherwise than it was sent.
	Rewritten []mapping.Pointer `json:"rewritten,omitempty"`
	// DefaultTags are those of the provider's default tags that the resource has.
	DefaultTags map[string]any `json:"defaultTags,omitempty"`
	// Imported reports that others made the resource, and that it has had no PUT since.
	Imported bool `json:"imported,omitempty"`
}

func (p private) encode() []byte {
	p.Version = privateVersion
	return []byte(mapping.FormatJSON(p))
}

// history is all that is known of an existing resource.
type history struct {
	private
	id    string
	state mapping.Values
	// managed are the values of Sent.
	managed mapping.Values
	// latest is the last GET, without secrets.
	latest     mapping.Body
	unfinished bool
}

func recall(r *mapping.Resource, prior State) (history, error) {
	h := history{id: bound(r, prior.Values, mapping.ID), state: prior.Values, unfinished: prior.Unfinished}
	if h.id == "" {
		return h, fmt.Errorf("the state of this %s has no ID: remove it from state and import it", r.Type)
	}
	if len(prior.Private) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(prior.Private))
		decoder.UseNumber()
		err := decoder.Decode(&h.private)
		if h.Version > privateVersion {
			return h, fmt.Errorf("a newer provider wrote the state of %s: upgrade this one", h.id)
		} else if err != nil {
			return h, fmt.Errorf("the private state of %s is damaged (%w): remove it from state and import it", h.id, err)
		}
	}
	h.managed = mapping.DecodeObject(r.Attributes, h.Sent)
	if h.latest = parseBody(bound(r, prior.Values, mapping.Response)); h.latest == nil {
		h.latest = h.Answer
	}
	return h, nil
}

// parseBody returns nil unless the text is a JSON object.
func parseBody(text string) mapping.Body {
	value, _ := mapping.ParseJSON([]byte(text))
	return object(value)
}

// sentBy returns what private state records of a configuration.
func sentBy(r *mapping.Resource, config mapping.Values) mapping.Body {
	return r.Redact(mapping.EncodeObject(r.Attributes, shown(r.Attributes, config)))
}
