package arm

import (
	"context"

	"github.com/armgen/armgen/internal/runtime/call"
	"github.com/armgen/armgen/internal/runtime/rest"
)

// Poller follows a long-running operation that Azure has accepted, and whose result is a T.
// It is not safe for concurrent use.
type Poller[T any] rest.Operation

// None is the result of an operation that has none.
type None = struct{}

// ResumePoller continues the operation that [Poller.ResumeToken] described, also in another process.
func ResumePoller[T any](client *Client, token string) (*Poller[T], error) {
	operation, err := (*rest.Connection)(client).Resume(token)
	return (*Poller[T])(operation), err
}

// Wait polls until the operation ends, and returns its result or its error. If the context ends
// first, the operation goes on in Azure and Wait can be called again.
func (p *Poller[T]) Wait(ctx context.Context) (T, error) {
	var result T
	err := call.Wait(ctx, (*rest.Operation)(p), &result)
	return result, err
}

// Poll asks once how the operation stands. If it returns an error and the poller is not
// [Poller.Done], only the asking failed.
func (p *Poller[T]) Poll(ctx context.Context) error { return (*rest.Operation)(p).Poll(ctx) }

// Done reports whether the operation is known to have ended, so that [Poller.Wait] returns at once.
func (p *Poller[T]) Done() bool { return (*rest.Operation)(p).Done() }

// ResumeToken returns text for [ResumePoller], or an error if the poller is [Poller.Done].
// The text holds the operation's URLs, and no credential.
func (p *Poller[T]) ResumeToken() (string, error) { return (*rest.Operation)(p).Token() }
