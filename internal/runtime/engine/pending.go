package engine

import (
	"context"
	"errors"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// Engine runs the steps of any resource. It is safe for concurrent use.
type Engine struct{ options Options }

// New returns an engine. Without a connection (*arm.Connection) it can only plan.
func New(connection any, options Options) *Engine { return &Engine{options} }

// Plan is what an apply would do.
type Plan struct {
	// Values are the state to come, with Unknown for what only Azure can tell.
	Values mapping.Values
	// Changes lead to the inputs that differ from the prior state. Without any, Values are the prior ones.
	Changes []Path
	// Replace lists those of the changes that only a new resource can make.
	Replace  []Path
	Warnings []Warning
}

// ErrNotFound is wrapped by the error of an Import or Lookup of what does not exist.
var ErrNotFound = errors.New("the resource does not exist")

// ExistsError says that Create found the name taken.
type ExistsError struct{ ID string }

func (e *ExistsError) Error() string { return e.ID + " already exists" }

// Plan compares a configuration with the prior state, which is nil for a new resource.
func (e *Engine) Plan(r *mapping.Resource, prior *State, config mapping.Values) (Plan, error) {
	return Plan{}, errors.ErrUnsupported
}

// Create makes a resource. Planned may be nil, and is then worked out from the configuration.
func (e *Engine) Create(ctx context.Context, r *mapping.Resource, config, planned mapping.Values) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Update changes a resource. Planned may be nil, and is then worked out from the configuration.
func (e *Engine) Update(ctx context.Context, r *mapping.Resource, prior State, config, planned mapping.Values) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Read returns the refreshed state, or nil if the resource is gone.
func (e *Engine) Read(ctx context.Context, r *mapping.Resource, prior State) (*State, error) {
	return nil, errors.ErrUnsupported
}

// Delete removes a resource.
func (e *Engine) Delete(ctx context.Context, r *mapping.Resource, prior State) ([]Warning, error) {
	return nil, errors.ErrUnsupported
}

// Import returns the whole state of an existing resource.
func (e *Engine) Import(ctx context.Context, r *mapping.Resource, id string) (*State, error) {
	return nil, errors.ErrUnsupported
}

// Lookup reads the resource that the path's attributes name, for a data source.
func (e *Engine) Lookup(ctx context.Context, r *mapping.Resource, arguments mapping.Values) (mapping.Values, error) {
	return nil, errors.ErrUnsupported
}

// List reads the narrowest of the resource's collections that the given path attributes name.
func (e *Engine) List(ctx context.Context, r *mapping.Resource, arguments mapping.Values) ([]mapping.Values, error) {
	return nil, errors.ErrUnsupported
}

// Upgrade fits the raw values of an older table to this one.
func Upgrade(r *mapping.Resource, old mapping.Values) (mapping.Values, error) {
	return nil, errors.ErrUnsupported
}

// Reveal returns a configuration with each WriteOnly replaced by its value, for validation.
func Reveal(config mapping.Values) mapping.Values { return config }
