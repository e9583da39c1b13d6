package fileset

import (
	"errors"
	"strings"
	"syscall"
	"testing"
)

// A limit on file size makes a write fail halfway, as a full disk does.
func TestFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, setOf(tree{"a": "1", "large": "1", "stale": "1"}))
	before := read(t, dir)

	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	_, err := setOf(tree{"a": "2", "large": strings.Repeat("2", 2<<20)}).Write(t.Context(), dir)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got the error %v", err)
	}
	expect(t, read(t, dir), before)
}
