package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/armgen/armgen/internal/runtime/mapping"
	"github.com/armgen/armgen/internal/runtime/rest"
)

const (
	// maxMerges is how often an update starts again because another writer came between.
	maxMerges = 6
	// lastLook limits the GET that tells whether an unanswered PUT made the resource.
	lastLook = 10 * time.Second
)

// ExistsError says that Create found the name taken. Its ID is the one that imports the resource.
type ExistsError struct{ ID string }

func (e *ExistsError) Error() string { return e.ID + " already exists" }

// write is one create or update.
type write struct {
	*target
	history history
	config  mapping.Values

	// accepted reports that Azure has accepted a PUT, and adopted that a create found the resource there.
	accepted, adopted bool
	defaultTags       map[string]any
	// unsent are the secrets that the last PUT left out.
	unsent []string
}

// Create makes a resource, or adopts one that is a singleton or cannot be deleted. Planned may be nil,
// and is then worked out from the configuration. Once Azure has accepted the request, the result has a state.
func (e *Engine) Create(ctx context.Context, r *mapping.Resource, config, planned mapping.Values) (Result, error) {
	p := planNew(r, config)
	id, err := e.idOf(r, p.config)
	if err != nil {
		return Result{}, err
	}
	w := &write{target: e.target(r, id, p.config), config: p.config}
	err = w.inTurn(ctx, func() error { return w.create(ctx) })
	if !w.accepted {
		return Result{}, w.explain("creating", err)
	}
	result, err := w.conclude(ctx, orPlanned(planned, p), err)
	if w.adopted && !r.Singleton {
		result.Warnings = append(result.Warnings, Warning{
			Summary: "Resource already existed",
			Detail:  fmt.Sprintf("Azure has no operation that deletes a %s, so the existing %s was taken over and updated.", r.Type, id),
		})
	}
	return result, w.explain("creating", err)
}

func orPlanned(planned mapping.Values, p *planner) mapping.Values {
	if planned == nil {
		return p.Values
	}
	return planned
}

func (w *write) create(ctx context.Context) error {
	switch err := w.findExisting(ctx); {
	case err == nil && (w.resource.Singleton || w.resource.NoDelete):
		w.adopted = true
		return w.update(ctx)
	case err == nil:
		return &ExistsError{ID: w.resource.ImportID(w.id, w.config)}
	case !errors.Is(err, ErrNotFound):
		return err
	}
	err := w.whileBusy(ctx, func() error { return w.put(ctx, document{}) })
	if status := rest.StatusOf(err); err != nil && !w.accepted && (status == 0 || status >= http.StatusInternalServerError) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
		defer cancel()
		_, missing := w.get(ctx)
		w.accepted = missing == nil
	}
	return err
}

// findExisting returns nil if the name is taken. It waits for a resource that is on its way out, since
// a GET can still show the one that a replacement has just deleted.
func (w *write) findExisting(ctx context.Context) error {
	_, replaces := w.deleted.LoadAndDelete(strings.ToLower(w.id))
	for pauses := 0; ; pauses++ {
		current, err := w.get(ctx)
		lingers := replaces && !w.resource.Singleton && pauses < maxMissing
		if err != nil || !lingers && !isBeingDeleted(current.body) {
			return err
		}
		if err := w.connection.Pause(ctx, pauses, nil); err != nil {
			return fmt.Errorf("waiting for an earlier resource of that name to be deleted: %w", err)
		}
	}
}

// Update changes a resource. Planned wins over the configuration; if it is nil, it is worked out
// from that. If the update fails, the prior state stands unless the result has one.
func (e *Engine) Update(ctx context.Context, r *mapping.Resource, prior State, config, planned mapping.Values) (Result, error) {
	h, err := recall(r, prior)
	if err != nil {
		return Result{}, err
	}
	p := e.planChange(r, h, config)
	if planned != nil && !reflect.DeepEqual(planned, p.Values) {
		p = e.planChange(r, h, asPlanned(r.Attributes, config, planned, h.managed))
	}
	switch {
	case len(p.Replace) > 0:
		return Result{}, fmt.Errorf("updating %s: %s can only change by replacing the resource: plan again", h.id, p.Replace[0])
	case !p.sends:
		// The plan found the configuration true of the last GET, so that is its answer.
		h.Sent, h.Answer = sentBy(r, p.config), h.latest
		values := new(settler).object(nil, r.Attributes, p.config, orPlanned(planned, p), p.Values)
		return Result{State: &State{Values: values, Private: h.encode()}}, nil
	}
	w := &write{target: e.target(r, h.id, p.config), history: h, config: p.config}
	if err := w.inTurn(ctx, func() error { return w.update(ctx) }); err != nil {
		return Result{}, w.explain("updating", err)
	}
	result, err := w.conclude(ctx, orPlanned(planned, p), nil)
	foreseen := unsentSecrets(r, h, p.config, decodeAs(r, h.id, h.latest, h.managed))
	unforeseen := slices.DeleteFunc(w.unsent, func(path string) bool { return slices.Contains(foreseen, path) })
	result.Warnings = append(result.Warnings, omissions(unforeseen)...)
	return result, w.explain("updating", err)
}

func (w *write) update(ctx context.Context) error {
	for merges := 1; ; merges++ {
		err := w.whileBusy(ctx, func() error {
			current, err := w.get(ctx)
			// A failed create often leaves nothing behind.
			if err != nil && (!w.history.unfinished || !errors.Is(err, ErrNotFound)) {
				return err
			}
			w.unsent = unsentSecrets(w.resource, w.history, w.config, mapping.DecodeObject(w.resource.Attributes, current.body))
			return w.put(ctx, current)
		})
		if rest.StatusOf(err) != http.StatusPreconditionFailed || merges == maxMerges {
			return err
		}
	}
}

func (w *write) put(ctx context.Context, current document) error {
	request := w.request(http.MethodPut, current.etag)
	if !w.resource.NoBody {
		body := putBody(w.resource, w.history, w.config, current.body)
		w.defaultTags = w.sendTags(w.resource, w.history, w.config, current.body, body)
		request.Body = []byte(mapping.FormatJSON(body))
	}
	operation, err := w.begin(ctx, request)
	if err != nil {
		return err
	}
	w.accepted = true
	_, err = operation.Wait(ctx)
	return err
}

// conclude reads what Azure made of the request, unless that failed, and returns the state.
func (w *write) conclude(ctx context.Context, planned mapping.Values, err error) (Result, error) {
	r := w.resource
	next := history{private: private{Sent: sentBy(r, w.config), DefaultTags: w.defaultTags}}
	var answer document
	if err == nil {
		answer, err = w.getWritten(ctx)
	}
	remote := decodeAs(r, w.id, answer.body, w.config)
	if err == nil {
		next.Answer = r.Redact(answer.body)
	}
	next.managed = mapping.DecodeObject(r.Attributes, next.Sent)
	w.readTags(r, next, remote)

	var s settler
	values := s.object(nil, r.Attributes, w.config, planned, remote)
	next.Rewritten = s.rewritten
	state := &State{Values: values, Private: next.encode()}
	if err != nil {
		return Result{State: state}, err
	}
	return Result{State: state, Warnings: s.warnings}, nil
}

// Delete removes a resource, or forgets one that Azure cannot delete.
func (e *Engine) Delete(ctx context.Context, r *mapping.Resource, prior State) ([]Warning, error) {
	h, err := recall(r, State{Values: prior.Values})
	if err != nil {
		return nil, err
	}
	if r.NoDelete {
		return []Warning{{
			Summary: "Resource stays in Azure",
			Detail:  fmt.Sprintf("Azure has no operation that deletes a %s, so %s was only removed from the state.", r.Type, h.id),
		}}, nil
	}
	t := e.target(r, h.id, prior.Values)
	request := t.request(http.MethodDelete, "")
	if r.DeleteIfMatch {
		request = t.request(http.MethodDelete, "*")
	}
	attempt := func() error {
		operation, err := t.begin(ctx, request)
		if t.isGone(err) {
			return nil
		} else if err != nil {
			return err
		}
		if _, err = operation.Wait(ctx); err == nil {
			e.deleted.Store(strings.ToLower(h.id), true)
		}
		return err
	}
	return nil, t.explain("deleting", t.inTurn(ctx, func() error { return t.whileBusy(ctx, attempt) }))
}
