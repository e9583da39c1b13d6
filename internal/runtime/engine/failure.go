package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

const (
	// shortestSecret keeps a trivial secret from garbling a message.
	shortestSecret = 4
	// longestExcerpt limits what a message quotes of an answer that is not JSON.
	longestExcerpt = 500
)

// failure is an error with a message fit for users. That of its cause may hold a whole body.
type failure struct {
	message string
	cause   error
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.cause }

// explain says what failed, with Azure's code, message and request ID, and without secrets.
func (t *target) explain(doing string, err error) error {
	if _, exists := errors.AsType[*ExistsError](err); err == nil || exists {
		return err
	}
	message := err.Error()
	for _, refusal := range refusals(err) {
		message = strings.Replace(message, refusal.Error(), describe(refusal), 1)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		message += "\nThe timeout has passed, and Azure may still be at work."
	}
	for _, secret := range slices.SortedFunc(slices.Values(t.secrets), func(x, y string) int { return len(y) - len(x) }) {
		if len(secret) >= shortestSecret {
			escaped := strings.Trim(mapping.FormatJSON(secret), `"`)
			message = strings.NewReplacer(secret, "(secret)", escaped, "(secret)").Replace(message)
		}
	}
	return &failure{fmt.Sprintf("%s %s: %s", doing, t.id, message), err}
}

// refusals returns all of Azure's answers in an error's tree.
func refusals(err error) []*azcore.ResponseError {
	switch e := err.(type) { //nolint:errorlint // errors.As stops at the first
	case *azcore.ResponseError:
		return []*azcore.ResponseError{e}
	case interface{ Unwrap() error }:
		return refusals(e.Unwrap())
	case interface{ Unwrap() []error }:
		var all []*azcore.ResponseError
		for _, inner := range e.Unwrap() {
			all = append(all, refusals(inner)...)
		}
		return all
	}
	return nil
}

// detail is an error as Azure writes it, in any of the places where services put one.
type detail struct {
	Code, Message, Target string
	Details               []detail
	Error, Properties     *detail
}

func (d *detail) lines() []string {
	if d == nil {
		return nil
	}
	var lines []string
	if parts := slices.DeleteFunc([]string{d.Code, d.Target, d.Message}, func(part string) bool { return part == "" }); d.Message != "" {
		lines = append(lines, strings.Join(parts, ": "))
	}
	for _, inner := range d.Details {
		lines = append(lines, inner.lines()...)
	}
	return slices.Concat(lines, d.Error.lines(), d.Properties.lines())
}

func reasons(refusal *azcore.ResponseError) []string {
	if refusal.RawResponse == nil {
		return nil
	}
	body, _ := runtime.Payload(refusal.RawResponse)
	if !json.Valid(body) {
		return strings.FieldsFunc(fmt.Sprintf("%.*s", longestExcerpt, body), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	var d detail
	// A member of another shape says nothing, and the others are still read.
	if json.Unmarshal(body, &d.Message) != nil {
		_ = json.Unmarshal(body, &d)
	}
	return d.lines()
}

func describe(refusal *azcore.ResponseError) string {
	summary := fmt.Sprintf("Azure answered %d %s", refusal.StatusCode, cmp.Or(refusal.ErrorCode, http.StatusText(refusal.StatusCode)))
	if refusal.StatusCode < http.StatusBadRequest {
		summary = "the operation ended with " + refusal.ErrorCode
	}
	lines := append([]string{summary}, reasons(refusal)...)
	for _, id := range [][2]string{{"Request ID: ", "X-Ms-Request-Id"}, {"Correlation ID: ", "X-Ms-Correlation-Request-Id"}} {
		if value := headerOf(refusal).Get(id[1]); value != "" {
			lines = append(lines, id[0]+value)
		}
	}
	return strings.Join(lines, "\n")
}

func headerOf(err error) http.Header {
	if refusal, ok := errors.AsType[*azcore.ResponseError](err); ok && refusal.RawResponse != nil {
		return refusal.RawResponse.Header
	}
	return nil
}

// busyWords are how services say that a request only came at a bad time, in lower case and
// without spaces, so that they match codes and messages alike.
var busyWords = []string{"anotheroperation", "operationinprogress", "retryableerror"}

// isBusy reports whether another operation stood in the way of a request, or of what it started.
func isBusy(err error) bool {
	refusal, ok := errors.AsType[*azcore.ResponseError](err)
	if !ok || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return false
	}
	said := refusal.ErrorCode
	if refusal.StatusCode == http.StatusConflict {
		said += strings.Join(reasons(refusal), "\n")
	}
	said = strings.ToLower(strings.ReplaceAll(said, " ", ""))
	return !strings.HasPrefix(said, "nonretryable") &&
		(slices.ContainsFunc(busyWords, func(word string) bool { return strings.Contains(said, word) }) ||
			refusal.StatusCode == http.StatusConflict && strings.Contains(said, "inprogress"))
}
