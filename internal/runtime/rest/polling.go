package rest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const (
	// maxMissing is how often a resource that was just written may answer 404.
	maxMissing = 10
	// maxBroken is how often a Location may answer 500 before that counts as the operation's error.
	maxBroken = 3
)

func (o *Operation) writes() bool {
	return o.state.Method == http.MethodPut || o.state.Method == http.MethodPatch
}

func (o *Operation) deletes() bool { return o.state.Method == http.MethodDelete }

func (o *Operation) succeed(result *Response) { o.done, o.result = true, result }
func (o *Operation) fail(err error)           { o.done, o.err = true, err }

// start decides from the first answer what to poll, if anything.
func (o *Operation) start(response *Response) {
	isRead := o.state.Method == http.MethodGet || o.state.Method == http.MethodHead
	if isRead && !o.state.Deferred {
		o.succeed(response)
		return
	}
	if !o.state.Deferred && len(response.Body) > 0 && o.state.Result == UsualResult {
		o.first = response
	}
	word := progressOf(response).provisioning()
	var statusErr, locationErr error
	o.state.Status, statusErr = o.link(cmp.Or(response.Header.Get("Azure-Asyncoperation"), response.Header.Get("Operation-Location")))
	if location := response.Header.Get("Location"); o.state.Deferred || o.state.Status != "" || o.isMonitor(location, word) {
		o.state.Location, locationErr = o.link(location)
	}
	switch {
	case o.state.Status != "" || o.state.Location != "":
	case statusErr != nil && (!o.state.Readable || word == ""):
		o.fail(fmt.Errorf("the operation was accepted and cannot be followed: %w", statusErr))
	case locationErr != nil && !o.state.Readable && o.state.Deferred:
		o.fail(fmt.Errorf("the operation was accepted and cannot be followed: %w", locationErr))
	case !o.state.Readable:
		o.succeed(response)
	case o.state.Deferred:
	case o.writes():
		o.judge(response)
	case !strings.EqualFold(word, "Deleting"):
		o.succeed(response)
	}
}

// link returns a header's link if it may be followed, and else "".
func (o *Operation) link(header string) (string, error) {
	if header == "" {
		return "", nil
	}
	target, err := o.connection.resolve(header)
	if err != nil {
		return "", err
	}
	return target.String(), nil
}

// isMonitor reports whether the Location of a 200 or 201 is there to be polled. Mostly it only
// names what was created.
func (o *Operation) isMonitor(location, word string) bool {
	target, err := url.Parse(location)
	return err == nil && o.writes() && phaseOf(word) <= running && target.IsAbs() && target.RawQuery != "" && !o.isResource(target.Path)
}

func (o *Operation) isResource(path string) bool {
	own, err := url.Parse(o.state.URL)
	return err == nil && strings.EqualFold(own.Path, path)
}

func (o *Operation) get(ctx context.Context, link string) (*Response, error) {
	response, err := o.connection.get(ctx, link)
	if err == nil {
		o.header, o.doubts = response.Header, 0
	}
	return response, err
}

// poll returns an error if it could not learn how the operation stands.
func (o *Operation) poll(ctx context.Context) error {
	switch {
	case o.state.Status != "":
		return o.pollStatus(ctx)
	case o.state.Location != "":
		return o.pollLocation(ctx)
	}
	return o.pollResource(ctx, nil)
}

func (o *Operation) pollStatus(ctx context.Context) error {
	response, err := o.connection.get(ctx, o.state.Status)
	if StatusOf(err) == http.StatusNotFound && o.state.Readable {
		return o.pollResource(ctx, err)
	} else if err != nil {
		return err
	}
	o.header = response.Header
	status := progressOf(response)
	word := cmp.Or(status.Status, status.provisioning(), status.Properties.Status)
	switch phase := phaseOf(word); {
	case phase == failed, phase == unstated && status.Error.Code != "":
		o.fail(failure(response, word))
	case phase == running, phase == unstated && response.Status == http.StatusAccepted:
	case phase == succeeded, len(response.Body) == 0, status.ID != "":
		return o.collect(ctx, response)
	default:
		return fmt.Errorf("the operation was accepted, but its status cannot be read: %w", failure(response, ""))
	}
	return nil
}

func (o *Operation) pollLocation(ctx context.Context) error {
	response, err := o.connection.get(ctx, o.state.Location)
	if err != nil {
		return o.locationFailed(ctx, err)
	}
	o.header, o.doubts = response.Header, 0
	if response.Status == http.StatusAccepted {
		if next, _ := o.link(response.Header.Get("Location")); next != "" {
			o.state.Location = next
		}
		return nil
	}
	body := progressOf(response)
	switch {
	case o.writes() && o.isResource(body.ID):
		o.judge(response)
	case phaseOf(body.Status) == failed:
		o.fail(failure(response, body.Status))
	case o.state.Readable && o.deletes() && (phaseOf(body.Status) == running || o.isResource(body.ID) && phaseOf(body.provisioning()) != succeeded):
		return o.pollResource(ctx, nil)
	case o.state.Readable && o.writes() && phaseOf(body.Status) == running:
		return o.pollResource(ctx, nil)
	case o.state.Readable && o.writes() && (body.Status != "" || body.ID == ""):
		o.state.Location = ""
		return o.pollResource(ctx, nil)
	case o.writes():
		o.judge(response)
	default:
		o.succeed(response)
	}
	return nil
}

// locationFailed sorts out an error from a Location, which reports its operation's error as its own.
func (o *Operation) locationFailed(ctx context.Context, err error) error {
	switch status := StatusOf(err); {
	case status == http.StatusNotFound && o.state.Readable:
		return o.pollResource(ctx, err)
	case status == http.StatusInternalServerError:
		if o.doubts++; o.doubts >= maxBroken {
			o.fail(err)
		}
	case status != 0 && status != http.StatusUnauthorized && !isTransient(err):
		o.fail(err)
	}
	return err
}

// pollResource reads the operation's state from the resource. If that is because a link answered
// 404, lost is that error, and it stands unless the resource shows the outcome.
func (o *Operation) pollResource(ctx context.Context, lost error) error {
	response, err := o.get(ctx, o.state.URL)
	if StatusOf(err) == http.StatusNotFound && o.deletes() {
		o.succeed(&Response{Status: http.StatusNoContent})
		return nil
	} else if err != nil {
		return o.tolerateMissing(err, lost)
	}
	word := progressOf(response).provisioning()
	switch phase := phaseOf(word); {
	case response.Status == http.StatusAccepted:
	case o.deletes() && (response.Status == http.StatusNoContent || strings.EqualFold(word, "Deleted")):
		o.succeed(response)
	case lost != nil && phase != running && (o.deletes() || phase == unstated && o.state.Deferred):
		return lost
	case o.writes() || phase == failed:
		o.judge(response)
	}
	return nil
}

// tolerateMissing hides a 404 for a while: a new resource takes time to reach every replica.
func (o *Operation) tolerateMissing(err, lost error) error {
	if StatusOf(err) != http.StatusNotFound {
		return err
	}
	if o.doubts++; o.doubts < maxMissing {
		return nil
	}
	return cmp.Or(lost, err)
}

// judge ends the operation if the resource in the response is no longer being provisioned.
func (o *Operation) judge(response *Response) {
	switch word := progressOf(response).provisioning(); phaseOf(word) {
	case failed:
		o.fail(failure(response, word))
	case succeeded, unstated:
		o.succeed(response)
	case running:
	}
}

// collect fetches the result of an operation whose status says that it has succeeded.
func (o *Operation) collect(ctx context.Context, status *Response) error {
	link, isResource := "", false
	switch {
	case o.state.Result == NoResult, o.state.Result == StatusResult, o.deletes():
	case o.state.Readable, o.state.Result == OriginalResult:
		link, isResource = o.state.URL, true
	default:
		link = cmp.Or(o.state.Location, progressOf(status).ResourceLocation)
	}
	if link == "" {
		o.succeed(cmp.Or(o.first, status))
		return nil
	}
	result, err := o.get(ctx, link)
	switch {
	case err != nil && isResource:
		return o.tolerateMissing(err, nil)
	case StatusOf(err) == http.StatusNotFound, err == nil && isEmpty(result) && !isResource:
		o.succeed(cmp.Or(o.first, status))
	case err != nil:
		return err
	case result.Status != http.StatusAccepted:
		o.succeed(result)
	}
	return nil
}

func isEmpty(response *Response) bool {
	return len(response.Body) == 0 && response.Status != http.StatusAccepted
}
