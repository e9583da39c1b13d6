package spec

import (
	"cmp"
	"slices"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
)

// Prune returns the selected part of the service, and the faults in that part. After an error there
// is no service, unless files that it refers to are all that it lacks.
func (l *Loaded) Prune() (*model.Service, diag.List) {
	service := *l.Whole
	service.Whole, service.Operations = l.Whole, nil
	for _, op := range l.Whole.Operations {
		if l.selected[op] && op.Paging != nil && op.Paging.Next != nil {
			l.selected[op.Paging.Next] = true
		}
	}
	faults := slices.Clone(l.general)
	for _, op := range l.Whole.Operations {
		if l.selected[op] {
			service.Operations = append(service.Operations, op)
			faults = append(faults, l.faults[op]...)
		}
	}
	reached := reach(service.Operations)
	service.Types = namedAmong(reached)
	faults = oncePerMissingFile(append(faults, l.faultsOf(reached)...).Sorted())
	if slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Code != codeMissingFile }) {
		return nil, faults
	}
	return &service, faults
}

// oncePerMissingFile keeps the first of the many references that lead to a missing file.
func oncePerMissingFile(faults diag.List) diag.List {
	seen := map[string]bool{}
	return slices.DeleteFunc(faults, func(d diag.Diagnostic) bool {
		repeated := d.Code == codeMissingFile && seen[d.Message]
		seen[d.Message] = true
		return repeated
	})
}

// faultsOf returns the faults of some types and of their bases.
func (l *Loaded) faultsOf(types []*model.Type) diag.List {
	var faults diag.List
	seen := map[*model.Type]bool{}
	for ; len(types) > 0 && len(l.faults) > 0; types = types[1:] {
		if t := types[0]; !seen[t] {
			seen[t] = true
			faults, types = append(faults, l.faults[t]...), append(types, t.Bases...)
		}
	}
	return faults
}

// reach returns every type that operations lead to. A base is not reached through its subtype.
func reach(operations []*model.Operation) []*model.Type {
	var types []*model.Type
	seen := map[*model.Type]bool{}
	visit := func(slot **model.Type) {
		if t := *slot; t != nil && !seen[t] {
			seen[t], types = true, append(types, t)
		}
	}
	for _, op := range operations {
		eachType(op, visit)
	}
	for i := 0; i < len(types); i++ { //nolint:intrange // The slice grows.
		eachChild(types[i], visit)
	}
	return types
}

func namedAmong(types []*model.Type) []*model.Type {
	named := slices.DeleteFunc(slices.Clone(types), func(t *model.Type) bool { return t.Name == "" })
	slices.SortFunc(named, func(a, b *model.Type) int { return cmp.Compare(a.Name, b.Name) })
	return named
}

// eachType visits the places where an operation holds a type, which may be nil.
func eachType(op *model.Operation, visit func(**model.Type)) {
	for _, p := range op.Parameters {
		visit(&p.Type)
	}
	if op.Body != nil {
		visit(&op.Body.Type)
	}
	for _, response := range op.Responses {
		visit(&response.Type)
		for _, header := range response.Headers {
			visit(&header.Type)
		}
	}
	if op.Polling != nil {
		visit(&op.Polling.Result)
	}
}

// eachChild visits the places where a type holds a field's, an element's or a variant's.
func eachChild(t *model.Type, visit func(**model.Type)) {
	visit(&t.Elem)
	for _, f := range t.Fields {
		visit(&f.Type)
	}
	if t.Union != nil {
		for i := range t.Union.Variants {
			visit(&t.Union.Variants[i])
		}
	}
}
