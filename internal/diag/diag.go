// Package diag describes what is wrong with the input, where, and what to do about it.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a run can succeed in spite of a diagnostic.
type Severity string

// An Error fails the run, a Warning says that something was left out, and a Note that something
// is represented less well than the spec describes it.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Code is the stable name of a kind of diagnostic. docs/diagnostics.md explains each.
type Code string

// Diagnostic is one finding. Its position is as exact as its source allows.
type Diagnostic struct {
	Severity Severity
	Code     Code
	File     string
	Line     int
	Pointer  string
	Message  string
	Hint     string
}

// Error returns the diagnostic as one line: position, message and hint.
func (d Diagnostic) Error() string {
	var parts []string
	if d.File != "" && d.Line > 0 {
		parts = append(parts, fmt.Sprintf("%s:%d", d.File, d.Line))
	} else if d.File != "" {
		parts = append(parts, d.File)
	}
	if d.Pointer != "" {
		parts = append(parts, "#"+d.Pointer)
	}
	text := strings.Join(append(parts, d.Message), ": ")
	if d.Hint != "" {
		text += " (" + d.Hint + ")"
	}
	return text
}

// List collects diagnostics.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an Error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sorted returns the diagnostics by position, without repeats.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedFunc(slices.Values(l), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Pointer, b.Pointer),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Hint, b.Hint))
	}))
}
