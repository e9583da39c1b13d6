package rest_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/armgen/armgen/internal/runtime/rest"
)

const (
	running   = ` {"status":"Running"}`
	succeeded = ` {"status":"Succeeded"}`
	failed    = ` {"status":"Failed","error":{"code":"Broken"}}`
	creating  = ` {"id":"/r","properties":{"provisioningState":"Creating"}}`
	created   = ` {"id":"/r","properties":{"provisioningState":"succeeded"}}`
	missing   = ` 404 {"error":{"code":"Missing"}}`
)

func TestOperationsEndAsTheResponsesSay(t *testing.T) {
	for _, c := range []struct {
		name    string
		request rest.Request
		steps   []string
		// body is the result, and code the error's.
		body, code string
		fails      bool
	}{
		{name: "at once", steps: []string{"PUT /r 200" + created}, body: created},
		{name: "by status", steps: []string{"PUT /r 201 Async=~/s" + creating, "GET /s 202" + running, "GET /s 200" + succeeded, "GET /r 200" + created}, body: created},
		{name: "by status after 200 and Succeeded", steps: []string{"PATCH /r 200 Async=~/s" + created, "GET /s 200" + failed}, code: "Broken"},
		{name: "canceled", steps: []string{"PUT /r 201 Async=~/s", `GET /s 200 {"status":"Canceled"}`}, code: "Canceled"},
		{name: "by a location that moves", steps: []string{"PUT /r 202 Location=~/a", "GET /a 202 Location=~/b", "GET /b 200" + created}, body: created},
		{name: "by a location that gives a status", steps: []string{"PUT /r 202 Location=~/a", "GET /a 200" + succeeded, "GET /r 200" + created}, body: created},
		{name: "by the location of a 201", steps: []string{"PUT /r 201 Location=~/a?v=1" + creating, "GET /a 202", "GET /a 200" + created}, body: created},
		{name: "by state alone", steps: []string{"PUT /r 200" + creating, "GET /r 200" + creating, "GET /r 200" + created}, body: created},
		{name: "by a service's own word", steps: []string{"PUT /r 201" + creating, `GET /r 200 {"provisioningState":"Ready"}`}, body: `{"provisioningState":"Ready"}`},
		{name: "failed state", steps: []string{"PUT /r 201" + creating, `GET /r 200 {"properties":{"provisioningState":"Failed"}}`}, code: "Failed"},
		{name: "a location that is no link", steps: []string{"PUT /r 201 Location=file:///r" + creating, "GET /r 200" + created}, body: created},
		{name: "404 just after create", steps: []string{"PUT /r 201 Async=~/s", "GET /s 200" + succeeded, "GET /r" + missing, "GET /s 200" + succeeded, "GET /r 200" + created}, body: created},
		{name: "404 for good", steps: []string{"PUT /r 201" + creating, "GET /r" + missing}, code: "Missing"},
		{name: "a status that has expired", steps: []string{"PUT /r 201 Async=~/s", "GET /s" + missing, "GET /r 200" + created}, body: created},
		{name: "transient errors", steps: []string{"DELETE /r 202 Async=~/s", "GET /s 503", "GET /s 429", "GET /s 200" + succeeded}, body: succeeded},
		{name: "transient errors without end", steps: []string{"DELETE /r 202 Async=~/s", `GET /s 503 {"code":"Down"}`}, code: "Down"},
		{name: "delete fails by status", steps: []string{"DELETE /r 202 Async=~/s Location=~/a" + created, "GET /s 200" + failed}, code: "Broken"},
		{name: "delete fails by location", steps: []string{"DELETE /r 202 Location=~/a", "GET /a 409" + failed}, code: "Broken"},
		{name: "delete fails by a location's 500", steps: []string{"DELETE /r 202 Location=~/a", "GET /a 500" + failed}, code: "Broken"},
		{name: "delete fails by a location's 200", steps: []string{"DELETE /r 202 Location=~/a", "GET /a 200" + failed}, code: "Broken"},
		{name: "delete without links", steps: []string{"DELETE /r 202", "GET /r 200" + created, "GET /r" + missing}},
		{name: "delete whose location never says so", steps: []string{"DELETE /r 202 Location=~/a", "GET /a 200" + running, "GET /r" + missing}},
		{name: "delete whose status is lost", steps: []string{"DELETE /r 202 Async=~/s", "GET /s" + missing, "GET /r 200" + created}, code: "Missing"},
		{name: "an action's result", steps: []string{"POST /r 202 Async=~/s Location=~/a", "GET /s 200" + succeeded, "GET /a 200 [1]"}, body: "[1]"},
		{name: "an action's early result", steps: []string{"POST /r 200 Async=~/s [1]", "GET /s 200" + succeeded}, body: "[1]"},
		{name: "a status that is none", steps: []string{"DELETE /r 202 Async=~/s", "GET /s 200 <html>"}, fails: true},
		{name: "an action's status", request: rest.Request{Result: rest.StatusResult}, steps: []string{"POST /r 202 Async=~/s Location=~/a", "GET /s 200" + succeeded}, body: succeeded},
		{name: "an action's own URL", request: rest.Request{Result: rest.OriginalResult}, steps: []string{"POST /r 202 Async=~/s", "GET /s 200" + succeeded, "GET /r 200 [1]"}, body: "[1]"},
		{name: "a PUT that has no GET", request: rest.Request{NoGet: true}, steps: []string{"PUT /r 200" + creating}, body: creating},
		{name: "a GET is no operation", steps: []string{"GET /r 200 Async=~/s" + creating}, body: creating},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.request.Method, c.request.Path = strings.Fields(c.steps[0])[0], "/r"
			operation, err := play(t, c.steps...).connect(t).Begin(t.Context(), c.request)
			if err != nil {
				t.Fatalf("the request was not accepted: %v", err)
			}
			response, err := operation.Wait(t.Context())
			if rest.CodeOf(err) != c.code || (err != nil) != (c.fails || c.code != "") {
				t.Fatalf("want the code %q, got %v", c.code, err)
			}
			if err == nil && string(response.Body) != strings.TrimSpace(c.body) {
				t.Errorf("want %s, got %s", c.body, response.Body)
			}
		})
	}
}

var deletion = rest.Request{Method: http.MethodDelete, Path: "/r"}

func TestTransientErrorsAreRetriedUntilTheDeadline(t *testing.T) {
	steps := slices.Concat([]string{"DELETE /r 202 Async=~/s"}, slices.Repeat([]string{"GET /s 500"}, 30), []string{"GET /s 200" + succeeded})
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	if _, err := play(t, steps...).connect(t).Do(ctx, deletion); err != nil {
		t.Error(err)
	}
}

func TestAnInterruptedWaitResumes(t *testing.T) {
	connection := play(t, "DELETE /r 202 Async=~/s", "GET /s 200"+failed).connect(t)
	operation, err := connection.Begin(t.Context(), deletion)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := operation.Wait(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	token, _ := operation.Token()
	if _, err := connect(t, rest.Options{}).Resume(token); err == nil {
		t.Error("another endpoint took the token")
	}
	if _, err := connection.Resume(token[1:]); err == nil {
		t.Error("a damaged token was taken")
	}
	if operation, err = connection.Resume(token); err != nil {
		t.Fatal(err)
	}
	if _, err := operation.Wait(t.Context()); rest.CodeOf(err) != "Broken" {
		t.Errorf("got %v", err)
	}
}

func TestPausesFollowRetryAfter(t *testing.T) {
	connection := connect(t, rest.Options{})
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			earlier     int
			name, value string
			want        time.Duration
		}{
			{0, "Retry-After", "17", 17 * time.Second},
			{0, "Retry-After", time.Now().Add(time.Minute).UTC().Format(http.TimeFormat), 43 * time.Second},
			{0, "Retry-After-Ms", "40", 40 * time.Millisecond},
			{1, "Retry-After", "soon", 500 * time.Millisecond},
			{99, "Other", "", 10 * time.Second},
		} {
			start := time.Now()
			if err := connection.Pause(t.Context(), c.earlier, http.Header{c.name: {c.value}}); err != nil || time.Since(start) != c.want {
				t.Errorf("%+v: paused for %v: %v", c, time.Since(start), err)
			}
		}
	})
}
