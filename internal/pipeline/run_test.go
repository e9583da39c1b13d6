package pipeline_test

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/pipeline"
)

const (
	bundled = "../../specs"
	groups  = "Microsoft.Resources/resourceGroups"
	flux    = "Microsoft.KubernetesConfiguration/fluxConfigurations"
)

func TestBadSelectorLeavesTheOthers(t *testing.T) {
	var mutex sync.Mutex
	var types []string
	var progress [][2]int
	request := pipeline.Request{
		Specs: bundled, Selectors: []string{groups, "Microsoft.Absent", flux},
		Progress: func(done, total int) { progress = append(progress, [2]int{done, total}) },
	}
	diags := pipeline.Run(t.Context(), request, func(service *model.Service) diag.List {
		mutex.Lock()
		defer mutex.Unlock()
		for _, r := range service.Resources {
			types = append(types, r.Type)
		}
		return diag.List{{Severity: diag.Note, Code: "visited"}}
	})
	if slices.Sort(types); !slices.Equal(types, []string{flux, groups}) {
		t.Errorf("visited %v", types)
	}
	if !slices.Equal(progress, [][2]int{{1, 2}, {2, 2}}) {
		t.Errorf("progress was %v", progress)
	}
	if !has(diags, "unknown-namespace") || !has(diags, "visited") {
		t.Errorf("got %v", diags)
	}
}

func has(diags diag.List, code diag.Code) bool {
	return slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Code == code })
}

func TestExamplesAreReadOnRequest(t *testing.T) {
	for _, choice := range []pipeline.Examples{pipeline.NoExamples, pipeline.PutExamples, pipeline.AllExamples} {
		var puts, others int
		pipeline.Run(t.Context(), pipeline.Request{Specs: bundled, Selectors: []string{flux}, Examples: choice}, func(service *model.Service) diag.List {
			for _, op := range service.Operations {
				if op.Method == http.MethodPut {
					puts += len(op.Examples)
				} else {
					others += len(op.Examples)
				}
			}
			return nil
		})
		if (puts > 0) != (choice != pipeline.NoExamples) || (others > 0) != (choice == pipeline.AllExamples) {
			t.Errorf("choice %d gave %d examples of PUT and %d others", choice, puts, others)
		}
	}
}

func TestCanceledRunVisitsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	diags := pipeline.Run(ctx, pipeline.Request{Specs: bundled, All: true}, func(*model.Service) diag.List {
		t.Error("a service was visited")
		return nil
	})
	if !has(diags, pipeline.CodeInterrupted) {
		t.Errorf("got %v", diags)
	}
}
