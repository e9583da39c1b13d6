package pipeline

import (
	"context"
	"net/http"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/armgen/armgen/internal/derive"
	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/spec"
)

const codeInterrupted diag.Code = "interrupted"

// Run builds each selected service and calls visit with it, concurrently and in any order. A
// selector or service with an error is passed over, and the others are still visited. Run returns
// all diagnostics, visit's too, sorted.
func Run(ctx context.Context, request Request, visit func(*model.Service) diag.List) diag.List {
	units, all := spec.Select(request.Specs, request.Selectors, request.All)
	var mutex sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	done := 0
	for _, unit := range units {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			service, found := build(request, unit)
			if service != nil {
				found = append(found, visit(service)...)
			}
			mutex.Lock()
			defer mutex.Unlock()
			all, done = append(all, found...), done+1
			if request.Progress != nil {
				request.Progress(done, len(units))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		all = append(all, diag.Diagnostic{Severity: diag.Error, Code: codeInterrupted, Message: "the run was stopped: " + err.Error()})
	}
	return all.Sorted()
}

// build returns a finished service, or nil if its specs have an error or no operations.
func build(request Request, unit *spec.Unit) (*model.Service, diag.List) {
	loaded := unit.Load()
	service, found := loaded.Prune()
	if found.HasErrors() || len(service.Operations) == 0 {
		return nil, found
	}
	resources, notes := derive.Resources(service)
	service.Resources, found = resources, append(found, notes...)
	for _, op := range service.Operations {
		if request.Examples == AllExamples || request.Examples == PutExamples && op.Method == http.MethodPut {
			found = append(found, loaded.ReadExamples(op)...)
		}
	}
	return service, found
}
