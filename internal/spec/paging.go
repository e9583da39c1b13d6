package spec

import (
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
)

// paged is an x-ms-pageable, which can be checked only when all types and operations are there.
type paged struct {
	op *model.Operation
	at node
	// next is the ID of the operation that fetches later pages, if any.
	next string
}

func (l *loader) linkPaging() {
	byID := map[string][]*model.Operation{}
	for _, op := range l.Whole.Operations {
		byID[strings.ToLower(op.ID)] = append(byID[strings.ToLower(op.ID)], op)
	}
	for _, p := range l.paged {
		l.owner = p.op
		if l.checkPage(p); p.op.Paging == nil || p.next == "" || p.op.Paging.NextLink == "" {
			continue
		}
		group, _, _ := strings.Cut(p.op.ID, "_")
		candidates := slices.Concat(byID[strings.ToLower(p.next)], byID[strings.ToLower(group+"_"+p.next)])
		if len(candidates) == 0 {
			l.report(p.at, lowered(diag.Note, failure(codePaging, "", "there is no operation %q, so later pages are fetched with GET", p.next)))
			continue
		}
		near := slices.IndexFunc(candidates, func(op *model.Operation) bool { return op.Source.File == p.op.Source.File })
		p.op.Paging.Next = candidates[max(near, 0)]
	}
}

// checkPage makes an operation's paging agree with its response, or else removes it.
func (l *loader) checkPage(p paged) {
	page, paging := p.op.Result(), p.op.Paging
	if page == nil && p.op.Polling != nil {
		page = p.op.Polling.Result
	}
	var arrays []string
	if page != nil {
		for _, f := range page.Fields {
			if f.Type.Kind == model.Array {
				arrays = append(arrays, f.Wire)
			}
			if strings.EqualFold(f.Wire, paging.NextLink) && page.Field(paging.NextLink) == nil {
				paging.NextLink = f.Wire
			}
		}
	}
	switch {
	case slices.Contains(arrays, paging.Items):
	case len(arrays) == 1:
		paging.Items = arrays[0]
	default:
		p.op.Paging = nil
		l.report(p.at, lowered(diag.Note, failure(codePaging, "", "the response has no array %q, so it is returned whole", paging.Items)))
	}
}
