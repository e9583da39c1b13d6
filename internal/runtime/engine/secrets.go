package engine

import (
	"fmt"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// unsentSecrets returns the secrets that Azure may hold and an update cannot send: those that it
// shows, masked or not, those that a block needs, and any of a resource that others made.
func unsentSecrets(r *mapping.Resource, h history, config, remote mapping.Values) []string {
	var paths []string
	var visit func(at Path, l level, config, state, remote mapping.Values)
	visit = func(at Path, l level, config, state, remote mapping.Values) {
		for _, a := range l.attributes {
			configured, prior, held := config[a.Name], state[a.Name], remote[a.Name]
			switch {
			case a.Mode == mapping.Output || l.fixes(a) || configured == unknown:
			case configured == nil && (prior != nil && !h.Imported || l.displaces(a, config)):
			case a.Sensitive:
				if configured == nil && (h.Imported || a.Mode == mapping.Required || !a.Equivalent(held, nil)) {
					paths = append(paths, at.with(a.Name).String())
				}
			case a.IsRepeated():
				for i, partner := range pair(a, list(held), list(configured), bySimilarity) {
					if partner >= 0 || configured == nil {
						visit(at.with(a.Name).with(i), l.within(a), elementAt(list(configured), partner), nil, elementAt(list(held), i))
					}
				}
			case a.IsBlock() && held != nil:
				visit(at.with(a.Name), l.within(a), object(configured), object(prior), object(held))
			}
		}
	}
	visit(nil, rootOf(r), config, h.state, remote)
	return paths
}

func omissions(paths []string) []Warning {
	if len(paths) == 0 {
		return nil
	}
	return []Warning{{
		Summary: "Update leaves out secrets",
		Detail: fmt.Sprintf("Azure does not give secrets back, so the update is sent without %s. "+
			"If the resource has such a secret, Azure may clear it: set it in the configuration to keep it.", strings.Join(paths, ", ")),
	}}
}

// secretsIn returns the texts of a configuration's secrets.
func secretsIn(attributes []*mapping.Attribute, config mapping.Values) []string {
	var texts []string
	for _, a := range attributes {
		switch value := config[a.Name]; {
		case a.Sensitive:
			texts = appendTexts(texts, revealed(value))
		case a.IsRepeated():
			for _, element := range list(value) {
				texts = append(texts, secretsIn(a.Attributes, object(element))...)
			}
		case a.IsBlock() && value != nil:
			texts = append(texts, secretsIn(a.Attributes, object(value))...)
		}
	}
	return texts
}

func appendTexts(texts []string, value any) []string {
	if text, ok := value.(string); ok {
		return appendTexts(append(texts, text), parseBody(text))
	}
	for _, element := range list(value) {
		texts = appendTexts(texts, element)
	}
	for _, member := range object(value) {
		texts = appendTexts(texts, member)
	}
	return texts
}

// shortestMask keeps a wildcard from being taken for a mask.
const shortestMask = 3

func isMask(text string) bool { return len(text) >= shortestMask && strings.Trim(text, "*") == "" }

// dropMasks removes what Azure shows in place of secrets that the table does not mark, and nulls.
func dropMasks(value any) {
	members := object(value)
	for name, member := range members {
		text, isText := member.(string)
		masked := isText && (isMask(text) || strings.Trim(text, "*") == "" && mapping.IsSecretName(name))
		if masked || member == nil {
			delete(members, name)
		}
		dropMasks(member)
	}
	for _, element := range list(value) {
		dropMasks(element)
	}
}

// asRecorded returns a value as private state would hold it: free-form JSON loses its secrets.
func asRecorded(a *mapping.Attribute, value any) any {
	text, isText := value.(string)
	if a.Kind != mapping.JSON || !isText {
		return value
	}
	parsed, err := mapping.ParseJSON([]byte(text))
	if err != nil {
		return value
	}
	return mapping.FormatJSON(new(mapping.Resource).Redact(mapping.Body{"value": parsed})["value"])
}
