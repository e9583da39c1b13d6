// Package oracle makes the same calls through Microsoft's SDK and through the generated clients.
package oracle

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"example.com/out/runtime/arm"
)

const sub, rg = "s", "my group"

var (
	ctx   = context.Background()
	group = arm.ResourceGroupID{SubscriptionID: sub, ResourceGroupName: rg}
)

type token struct{}

func (token) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: "static", ExpiresOn: time.Now().Add(time.Hour)}, nil
}

// wire is a transport that writes down each request, and sends nothing.
type wire struct{ requests []string }

func (w *wire) Do(r *http.Request) (*http.Response, error) {
	var body any
	if r.Body != nil {
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			return nil, err
		}
	}
	sorted, _ := json.Marshal(body)
	text := fmt.Sprintln(r.Method, r.URL.Host, r.URL.EscapedPath(), r.URL.Query().Encode(), string(sorted))
	for _, name := range []string{"Authorization", "Content-Type", "If-Match", "If-None-Match"} {
		text += fmt.Sprintln(name, r.Header.Values(name))
	}
	w.requests = append(w.requests, text)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader("{}")), Request: r}, nil
}

// connect returns the options for the SDK and the connection for our clients. When the test ends,
// both must have made the same requests, as many as it says.
func connect(t *testing.T, calls int) (*azarm.ClientOptions, *arm.Client) {
	t.Helper()
	var theirs, ours wire
	t.Cleanup(func() {
		if len(theirs.requests) != calls || len(ours.requests) != calls {
			t.Fatalf("want %d requests, got %d from the SDK and %d from ours", calls, len(theirs.requests), len(ours.requests))
		}
		for i, want := range theirs.requests {
			if ours.requests[i] != want {
				t.Errorf("the SDK sent\n%sand ours\n%s", want, ours.requests[i])
			}
		}
		t.Logf("%d calls compared", calls)
	})
	var options arm.Options
	options.Transport = &ours
	return &azarm.ClientOptions{ClientOptions: policy.ClientOptions{Transport: &theirs}}, must(arm.NewClient(token{}, &options))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drain[T any](items iter.Seq2[T, error]) {
	for item, err := range items {
		must(item, err)
	}
}
