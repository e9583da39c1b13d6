package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/armgen/armgen/internal/diag"
)

func TestReportCountsSurplusWarningsAndEndsWithErrors(t *testing.T) {
	diags := diag.List{
		{Severity: diag.Error, Code: "bad", File: "a", Message: "one\nline\x1b[2J"},
		{Severity: diag.Note, Code: "quiet", Message: "unseen"},
	}
	var shown []byte
	for i := range warningsPerCode + 2 {
		diags = append(diags, diag.Diagnostic{Severity: diag.Warning, Code: "odd", File: "b", Line: i + 1, Message: "text"})
		if i < warningsPerCode {
			shown = fmt.Appendf(shown, "warning: b:%d: text [odd]\n", i+1)
		}
	}
	want := string(shown) + "warning: and 2 more [odd]\nerror: a: one line [2J [bad]\n"
	var got strings.Builder
	if err := (&console{err: &got}).report(diags); !errors.Is(err, errReported) || got.String() != want {
		t.Errorf("got %v and\n%swant\n%s", err, &got, want)
	}
}

func TestReportCountsSurplusErrors(t *testing.T) {
	var diags diag.List
	for i := range errorsPerCode + 3 {
		diags = append(diags, diag.Diagnostic{Severity: diag.Error, Code: "bad", Line: i})
	}
	var got strings.Builder
	_ = (&console{err: &got}).report(diags)
	if !strings.HasSuffix(got.String(), "error: and 3 more [bad]\n") || strings.Count(got.String(), "\n") != errorsPerCode+1 {
		t.Errorf("got\n%s", &got)
	}
}

func TestProgressShowsOnlyOnATerminalAndInLongRuns(t *testing.T) {
	var got strings.Builder
	if (&console{err: &got}).progress() != nil {
		t.Error("progress would go to a pipe")
	}
	progressLine(&got, time.Now().Add(time.Hour))(1, 9)
	long := progressLine(&got, time.Time{})
	long(2, 3)
	long(3, 3)
	if want := "2 of 3 services\r               \r"; got.String() != want {
		t.Errorf("got %q, want %q", &got, want)
	}
}
