package usage

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	zoo "example.com/out/client/contosozoo/2024-01-01"
	"example.com/out/runtime/arm"
)

const penPath = "/subscriptions/s/resourceGroups/g/providers/Contoso.Zoo/pens/p"

var (
	group = arm.ResourceGroupID{SubscriptionID: "s", ResourceGroupName: "g"}
	penID = zoo.PenID{SubscriptionID: "s", ResourceGroupName: "g", PenName: "p"}
)

type token struct{}

func (token) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: "static", ExpiresOn: time.Now().Add(time.Hour)}, nil
}

// answer has the status 200 unless it says otherwise. A header is written "Name: value".
type answer struct {
	status       int
	header, body string
}

type request struct {
	*http.Request
	body string
}

// azure gives its answers in turn.
type azure struct {
	client   *arm.Client
	pens     *zoo.PensClient
	requests []request
}

func serve(t *testing.T, answers ...answer) *azure {
	t.Helper()
	a := &azure{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if a.requests = append(a.requests, request{r, string(body)}); len(a.requests) > len(answers) {
			http.Error(w, "one request too many", http.StatusBadRequest)
			return
		}
		next := answers[len(a.requests)-1]
		if name, value, ok := strings.Cut(next.header, ": "); ok {
			w.Header().Set(name, value)
		}
		w.WriteHeader(max(next.status, http.StatusOK))
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(server.Close)
	var err error
	a.client, err = arm.NewClient(token{}, &arm.Options{Endpoint: server.URL, PollInterval: time.Microsecond})
	check(t, err)
	a.pens = zoo.NewPensClient(a.client)
	return a
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var g, w any
	check(t, json.Unmarshal([]byte(got), &g))
	check(t, json.Unmarshal([]byte(want), &w))
	if !reflect.DeepEqual(g, w) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
