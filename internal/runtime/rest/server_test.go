package rest_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/armgen/armgen/internal/runtime/rest"
)

type token struct{}

// GetToken returns the scope as the token, so that tests can see it.
func (token) GetToken(_ context.Context, options policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: options.Scopes[0], ExpiresOn: time.Now().Add(time.Hour)}, nil
}

// script is a server that expects its steps in turn, and repeats the last. A step is written
// "METHOD PATH STATUS [HEADER=VALUE]... [BODY]", where ~ stands for the server's own URL.
type script struct {
	url string

	mutex    sync.Mutex
	requests []*http.Request
}

func play(t *testing.T, steps ...string) *script {
	t.Helper()
	s := &script{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		step := steps[min(len(s.requests), len(steps)-1)]
		s.requests = append(s.requests, r)
		words := strings.Fields(strings.ReplaceAll(step, "~", "http://"+r.Host))
		if r.Method != words[0] || r.URL.Path != words[1] {
			http.Error(w, fmt.Sprintf("unexpected %s %s", r.Method, r.URL.Path), http.StatusTeapot)
			return
		}
		body := ""
		for _, word := range words[3:] {
			if name, value, ok := strings.Cut(word, "="); ok && word[0] != '{' {
				w.Header().Set(strings.Replace(name, "Async", "Azure-AsyncOperation", 1), value)
			} else {
				body = word
			}
		}
		status, _ := strconv.Atoi(words[2])
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(func() {
		server.Close()
		if s.count() < len(steps) {
			t.Errorf("never asked: %s", steps[s.count()])
		}
	})
	s.url = server.URL
	return s
}

func (s *script) count() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.requests)
}

// connect turns azcore's retries off, so that a step is one poll.
func (s *script) connect(t *testing.T) *rest.Connection {
	t.Helper()
	options := rest.Options{Endpoint: s.url, PollInterval: time.Microsecond}
	options.Retry.MaxRetries = -1
	return connect(t, options)
}

func connect(t *testing.T, options rest.Options) *rest.Connection {
	t.Helper()
	connection, err := rest.Connect(token{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return connection
}
