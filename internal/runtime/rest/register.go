package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const registrationTimeout = 10 * time.Minute

func isUnregistered(err error) bool {
	switch strings.ToLower(CodeOf(err)) {
	case "missingsubscriptionregistration", "missingregistrationforresourceprovider",
		"subscriptionnotregistered", "subscription not registered":
		return StatusOf(err) == http.StatusConflict
	}
	return false
}

// register registers the namespace that serves path with path's subscription, and waits for that.
func (c *Connection) register(ctx context.Context, path string) error {
	subscription, namespace := owners(path)
	if subscription == "" || namespace == "" {
		return fmt.Errorf("%s names no subscription and namespace to register", path)
	}
	ctx, cancel := context.WithTimeout(ctx, registrationTimeout)
	defer cancel()

	provider := "/subscriptions/" + subscription + "/providers/" + namespace
	request := Request{Method: http.MethodPost, Path: provider + "/register", Query: url.Values{"api-version": {"2021-04-01"}}}
	for polls := 0; ; polls++ {
		response, err := c.send(ctx, c.url(request), request)
		if err != nil {
			return fmt.Errorf("registering %s: %w", namespace, err)
		}
		var state struct{ RegistrationState string }
		if json.Unmarshal(response.Body, &state) == nil && strings.EqualFold(state.RegistrationState, "Registered") {
			return nil
		}
		if err := c.Pause(ctx, polls, response.Header); err != nil {
			return fmt.Errorf("registering %s: %w", namespace, err)
		}
		request.Method, request.Path = http.MethodGet, provider
	}
}

// owners returns a path's subscription and its last namespace.
func owners(path string) (subscription, namespace string) {
	segments := strings.Split(strings.Trim(path, "/"), "/")
	for i := 0; i+1 < len(segments); i += 2 {
		if i == 0 && strings.EqualFold(segments[i], "subscriptions") {
			subscription = segments[i+1]
		} else if strings.EqualFold(segments[i], "providers") {
			namespace = segments[i+1]
		}
	}
	return subscription, namespace
}
