package mock

import (
	"net/http"
	"strings"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// builtInNamespace is ARM's own, which needs no registration.
const builtInNamespace = "Microsoft.Resources"

func (s *Server) isRegistered(provider path) bool {
	return !s.options.Quirks.has(Unregistered) || provider.is(3, builtInNamespace) || s.registered[provider.key()]
}

// registration shows and registers a subscription's resource providers.
func (s *Server) registration(c *call) *reply {
	if !c.path.is(0, "subscriptions") || !c.path.is(2, "providers") || len(c.path) < 4 {
		return nil
	}
	provider, state := c.path[:4], "NotRegistered"
	if s.isRegistered(provider) {
		state = "Registered"
	}
	switch {
	case c.method == http.MethodGet && len(c.path) == 4:
	case c.method == http.MethodPost && len(c.path) == 5 && c.path.is(4, "register"):
		if s.registered[provider.key()] = true; state != "Registered" {
			state = "Registering"
		}
	default:
		return nil
	}
	return s.later(&reply{status: http.StatusOK, body: mapping.Body{"id": provider.String(), "namespace": provider.name(), "registrationState": state}})
}

func (s *Server) checkRegistered(c *call) *reply {
	if c.method != http.MethodPut || !c.path.is(0, "subscriptions") || len(c.path) < 2 {
		return nil
	}
	namespace, _, _ := strings.Cut(c.path.armType(), "/")
	if s.isRegistered(c.path[:2].child("providers", namespace)) {
		return nil
	}
	// Clients find the namespace by these words, or by the detail's target.
	const code = "MissingSubscriptionRegistration"
	refusal := refuse(http.StatusConflict, code, "The subscription is not registered to use namespace '%s'.", namespace)
	refusal.body = mergePatch(refusal.body, mapping.Body{"error": mapping.Body{"details": []any{mapping.Body{"code": code, "target": namespace}}}})
	return refusal
}
