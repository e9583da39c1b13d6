package call

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"

	"github.com/armgen/armgen/internal/runtime/codec"
	"github.com/armgen/armgen/internal/runtime/rest"
)

// Begin sends the request and returns the operation that it starts.
func Begin(ctx context.Context, connection *rest.Connection, r *Request) (*rest.Operation, error) {
	request, err := r.prepare(connection)
	if err != nil {
		return nil, err
	}
	return connection.Begin(ctx, request)
}

func (r *Request) prepare(connection *rest.Connection) (rest.Request, error) {
	if connection == nil {
		return rest.Request{}, errors.New("the client has no connection: pass one from arm.NewClient to its constructor")
	}
	return r.build()
}

// Do sends the request, waits for any operation that it starts, and fills result as [Wait] does.
func Do(ctx context.Context, connection *rest.Connection, r *Request, result any) error {
	operation, err := Begin(ctx, connection, r)
	if err != nil {
		return err
	}
	return Wait(ctx, operation, result)
}

// Exists sends a HEAD request, to which 404 is an answer.
func Exists(ctx context.Context, connection *rest.Connection, r *Request) (bool, error) {
	err := Do(ctx, connection, r, nil)
	if rest.StatusOf(err) == http.StatusNotFound {
		return false, nil
	}
	return err == nil, err
}

// Wait waits for the operation and decodes its result into what result points to, unless result
// is nil or there is no body.
func Wait(ctx context.Context, operation *rest.Operation, result any) error {
	response, err := operation.Wait(ctx)
	if err != nil {
		return err
	}
	switch target := result.(type) {
	case nil, *struct{}:
		return nil
	case *[]byte:
		*target = response.Body
		return nil
	case *string:
		if json.Unmarshal(response.Body, target) != nil {
			*target = string(response.Body)
		}
		return nil
	}
	// Some services answer with an empty JSON string where they mean no body.
	if body := bytes.TrimSpace(response.Body); len(body) == 0 || string(body) == `""` {
		return nil
	}
	if err := codec.Unmarshal(response.Body, result); err != nil {
		return fmt.Errorf("the request succeeded with status %d, but its answer cannot be read: %w", response.Status, err)
	}
	return nil
}

// List returns the items of all pages. Its arguments are read now, and nothing is sent before the
// loop starts.
func List[T any](ctx context.Context, connection *rest.Connection, r *Request) iter.Seq2[T, error] {
	items := r.items(ctx, connection)
	return func(yield func(T, error) bool) {
		items(func(text json.RawMessage, err error) bool {
			var item T
			if err == nil {
				err = codec.Unmarshal(text, &item)
			}
			return yield(item, err) && err == nil
		})
	}
}

func (r *Request) items(ctx context.Context, connection *rest.Connection) iter.Seq2[json.RawMessage, error] {
	request, err := r.prepare(connection)
	if err != nil {
		return func(yield func(json.RawMessage, error) bool) { yield(nil, err) }
	}
	paging := rest.Paging{
		Items: r.Items, NextLink: r.NextLink, TokenParameter: r.TokenParameter,
		Next: rest.Request{Method: r.NextMethod, Header: request.Header},
	}
	if r.NextBody {
		paging.Next.Body = request.Body
	}
	return connection.Items(ctx, request, paging)
}
