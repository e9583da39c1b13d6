package usage

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	zoo "example.com/out/client/contosozoo/2024-01-01"
	"example.com/out/runtime/arm"
)

func TestDeleteReportsTheErrorThatFollowsIts202(t *testing.T) {
	a := serve(t, answer{status: 202, header: "Azure-AsyncOperation: /status"},
		answer{body: `{"status":"Running"}`}, answer{body: `{"status":"Failed","error":{"code":"PenInUse"}}`})
	failure, ok := errors.AsType[*azcore.ResponseError](a.pens.Delete(t.Context(), penID))
	if !ok || failure.ErrorCode != "PenInUse" {
		t.Errorf("got %v", failure)
	}
}

func TestAPollerResumesFromItsToken(t *testing.T) {
	a := serve(t, answer{status: 201, header: "Azure-AsyncOperation: /status"}, answer{body: `{"status":"Running"}`},
		answer{body: `{"status":"Succeeded"}`}, answer{body: `{"location":"west"}`})
	poller, err := a.pens.BeginCreateOrUpdate(t.Context(), penID, &zoo.Pen{}, nil)
	check(t, err)
	check(t, poller.Poll(t.Context()))
	equal(t, poller.Done(), false)
	text, err := poller.ResumeToken()
	check(t, err)
	resumed, err := arm.ResumePoller[*zoo.Pen](a.client, text)
	check(t, err)
	pen, err := resumed.Wait(t.Context())
	check(t, err)
	equal(t, pen.Location, "west")
}

func TestAMethodWaitsEvenIfTheSpecSaysItNeedNot(t *testing.T) {
	a := serve(t, answer{body: `{"properties":{"provisioningState":"Updating"}}`}, answer{body: `{"properties":{"provisioningState":"Succeeded"}}`})
	pen, err := a.pens.Update(t.Context(), penID, &zoo.Pen{})
	check(t, err)
	equal(t, pen.Properties.ProvisioningState, "Succeeded")
}

func TestListsAreLazyAndGoOnAfterAnEmptyPage(t *testing.T) {
	a := serve(t, answer{body: `{"value":[{"id":"1"}],"nextLink":"/two"}`}, answer{body: `{"value":[],"nextLink":"a token"}`},
		answer{body: `{"value":[{"id":"2"}],"nextLink":""}`})
	pens := a.pens.List(t.Context(), group, &zoo.PensListOptions{Filter: "a eq 'b&c'", Top: new(0), Kinds: []string{"x", "y"}})
	equal(t, len(a.requests), 0)
	var ids string
	for pen, err := range pens {
		check(t, err)
		if ids += pen.ID; ids == "1" {
			equal(t, len(a.requests), 1)
		}
	}
	equal(t, ids, "12")
	equal(t, a.requests[0].URL.RawQuery, "%24filter=a%20eq%20%27b%26c%27&%24top=0&api-version=2024-01-01&kinds=x%2Cy")
	equal(t, a.requests[2].URL.Query().Get("$skipToken"), "a token")
}

func TestALongRunningListIsPagedByAnotherOperation(t *testing.T) {
	a := serve(t, answer{status: 202, header: "Location: /result"},
		answer{body: `{"animals":[{"kind":"owl"}],"@odata.nextLink":"/more"}`}, answer{body: `{"animals":[{"kind":"newt"}]}`})
	var kinds string
	for animal, err := range a.pens.Census(t.Context(), penID, &zoo.Owl{}, zoo.PensCensusOptions{Warden: "w"}) {
		check(t, err)
		kinds += animal.AnimalCommon().Kind
	}
	equal(t, kinds, "owlnewt")
	sameJSON(t, a.requests[0].body, `{"kind":"owl"}`)
	equal(t, a.requests[0].URL.Query().Get("year"), "0")
	equal(t, a.requests[2].Method+" "+a.requests[2].URL.Path, "POST /more")
}

func TestBodiesThatAreNotJSONAndResponseHeaders(t *testing.T) {
	a := serve(t, answer{}, answer{header: "ETag: 7", body: "Do not feed"}, answer{status: 404}, answer{status: 204})
	check(t, a.pens.SetSign(t.Context(), penID, []byte("Do not feed")))
	equal(t, a.requests[0].Header.Get("Content-Type")+": "+a.requests[0].body, "text/plain: Do not feed")

	var response *http.Response
	sign, err := a.pens.GetSign(policy.WithCaptureResponse(t.Context(), &response), penID)
	check(t, err)
	equal(t, string(sign)+response.Header.Get("ETag"), "Do not feed7")

	for _, want := range []bool{false, true} {
		exists, err := a.pens.Exists(t.Context(), penID)
		check(t, err)
		equal(t, exists, want)
	}
}

func TestIDsParseInAnyCaseAndPrintCanonically(t *testing.T) {
	id, err := zoo.ParsePenID("/SUBSCRIPTIONS/s/resourcegroups/g/providers/contoso.zoo/Pens/p/")
	check(t, err)
	equal(t, id, penID)
	equal(t, id.String(), penPath)
	_, err = zoo.ParsePenID(penPath + "/doors/d")
	equal(t, err != nil, true)

	keeper, err := zoo.ParseKeeperResourceID(penPath + "/providers/Contoso.Zoo/keepers/k")
	check(t, err)
	equal(t, keeper.Scope, penPath)
}

func TestNoValueChangesThePath(t *testing.T) {
	a := serve(t, answer{body: `{}`})
	id := penID
	for _, id.PenName = range []string{"", "..", "a/b"} {
		if _, err := a.pens.Get(t.Context(), id); err == nil || !strings.Contains(err.Error(), "PenName") {
			t.Errorf("%q: got %v", id.PenName, err)
		}
	}
	id.PenName = "a?b#c%2F d"
	_, err := a.pens.Get(t.Context(), id)
	check(t, err)
	equal(t, a.requests[0].RequestURI, strings.TrimSuffix(penPath, "p")+"a%3Fb%23c%252F%20d?api-version=2024-01-01")
}

func TestMissingArgumentsAreErrorsBeforeAnyRequest(t *testing.T) {
	a := serve(t)
	if _, err := a.pens.Update(t.Context(), penID, nil); err == nil {
		t.Error("a nil body was accepted")
	}
	for _, c := range []struct {
		body    zoo.Animal
		options zoo.PensCensusOptions
	}{{&zoo.Owl{}, zoo.PensCensusOptions{}}, {nil, zoo.PensCensusOptions{Warden: "w"}}} {
		for _, err := range a.pens.Census(t.Context(), penID, c.body, c.options) {
			equal(t, err != nil, true)
		}
	}
	equal(t, len(a.requests), 0)
}
