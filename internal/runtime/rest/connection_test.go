package rest_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"

	"github.com/armgen/armgen/internal/runtime/rest"
)

var read = rest.Request{Method: http.MethodGet, Path: "/r"}

func collect(t *testing.T, connection *rest.Connection) (items string, err error) {
	t.Helper()
	for item, failure := range connection.Items(t.Context(), read, rest.Paging{}) {
		items, err = items+string(item), failure
	}
	return items, err
}

func TestTheTokenFollowsNoLinkToAnotherHost(t *testing.T) {
	var visits, tokens atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		visits.Add(1)
		tokens.Add(int32(len(r.Header.Values("Authorization"))))
	}))
	defer other.Close()

	if _, err := collect(t, play(t, `GET /r 200 {"nextLink":"`+other.URL+`"}`).connect(t)); err == nil {
		t.Error("a list ended quietly at a link that was not followed")
	}
	for _, header := range []string{"Async", "Location"} {
		connection := play(t, "POST /r 202 "+header+"="+other.URL).connect(t)
		if _, err := connection.Do(t.Context(), rest.Request{Method: http.MethodPost, Path: "/r"}); err == nil {
			t.Errorf("an operation ended quietly at a %s that was not followed", header)
		}
	}
	if _, err := play(t, "GET /r 307 Location="+other.URL).connect(t).Send(t.Context(), read); err != nil {
		t.Error(err)
	}
	if visits.Load() != 1 || tokens.Load() != 0 {
		t.Errorf("want one visit, by the redirect, and no token; got %d and %d", visits.Load(), tokens.Load())
	}
}

func TestPlainHTTPIsForLoopbackAlone(t *testing.T) {
	for endpoint, valid := range map[string]bool{
		"https://example.com/": true, "http://localhost:1": true, "http://[::1]:1": true,
		"http://example.com": false, "http://localhost.example.com": false, "example.com": false, "ftp://localhost": false,
	} {
		if _, err := rest.Connect(token{}, rest.Options{Endpoint: endpoint}); (err == nil) != valid {
			t.Errorf("%s: got %v", endpoint, err)
		}
	}
}

// spy is a transport that sends nothing.
type spy struct{ request *http.Request }

func (s *spy) Do(request *http.Request) (*http.Response, error) {
	s.request = request
	return nil, errors.New("not sent")
}

func TestASovereignCloudGivesEndpointAndAudience(t *testing.T) {
	var transport spy
	var options rest.Options
	options.Cloud, options.Transport, options.Retry.MaxRetries = cloud.AzureChina, &transport, -1
	_, _ = connect(t, options).Send(t.Context(), read)
	if got := transport.request; got.URL.String() != "https://management.chinacloudapi.cn/r" || !strings.Contains(got.Header.Get("Authorization"), "chinacloudapi.cn") {
		t.Errorf("got %s with %s", got.URL, got.Header.Get("Authorization"))
	}
}

func TestThrottledRequestsAreRetried(t *testing.T) {
	s := play(t, "GET /r 429 Retry-After-Ms=1", "GET /r 200")
	if _, err := connect(t, rest.Options{Endpoint: s.url}).Send(t.Context(), read); err != nil {
		t.Error(err)
	}
}

func TestANamespaceIsRegisteredOnDemand(t *testing.T) {
	const (
		path         = "/subscriptions/s/providers/A.B/things/providers/providers/C.D/others/o"
		unregistered = "PUT " + path + ` 409 {"error":{"code":"MissingSubscriptionRegistration"}}`
	)
	request := rest.Request{Method: http.MethodPut, Path: path}
	s := play(t, unregistered, `POST /subscriptions/s/providers/C.D/register 200 {"registrationState":"Registering"}`,
		`GET /subscriptions/s/providers/C.D 200 {"registrationState":"Registered"}`, "PUT "+path+" 200")
	if _, err := s.connect(t).Send(t.Context(), request); err != nil {
		t.Error(err)
	}
	options := rest.Options{Endpoint: play(t, unregistered).url, PollInterval: time.Microsecond}
	options.DisableRPRegistration = true
	if _, err := connect(t, options).Send(t.Context(), request); rest.StatusOf(err) != http.StatusConflict || strings.Contains(err.Error(), "registering") {
		t.Errorf("got %v", err)
	}
}

func TestListsFollowTheirLinks(t *testing.T) {
	for _, c := range []struct {
		name, items string
		steps       []string
		fails       bool
	}{
		{"past an empty page, to an empty link", "12", []string{`GET /r 200 {"value":[1],"nextLink":"~/a"}`, `GET /a 200 {"nextLink":"/b"}`, `GET /b 200 {"Value":[2,null],"nextLink":""}`}, false},
		{"to a query", "1", []string{`GET /r 200 {"nextLink":"?page=2"}`, `GET /r 200 {"value":[1],"nextLink":null}`}, false},
		{"a bare array", "12", []string{`GET /r 200 [1,2]`}, false},
		{"no body", "", []string{`GET /r 204`}, false},
		{"to an error", "1", []string{`GET /r 200 {"value":[1],"nextLink":"/a"}`, `GET /a 403`}, true},
		{"not in a circle", "", []string{`GET /r 200 {"nextLink":"/r"}`}, true},
	} {
		if items, err := collect(t, play(t, c.steps...).connect(t)); items != c.items || (err != nil) != c.fails {
			t.Errorf("%s: got %q and %v", c.name, items, err)
		}
	}
}
