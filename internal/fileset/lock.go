package fileset

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockName     = ".armgen-busy"
	lockInterval = 20 * time.Millisecond
)

// lock waits until no other run writes to the folder. The system frees the lock of a killed run.
func lock(ctx context.Context, root *os.Root) (unlock func(), err error) {
	for {
		held, err := tryLock(root)
		if err != nil {
			return nil, err
		}
		if held != nil {
			return func() { release(root, held) }, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockInterval):
		}
	}
}

// tryLock returns nil if another run holds the lock, or has just removed its file.
func tryLock(root *os.Root) (*flock.Flock, error) {
	// The file is created through the root, which follows no link out of the folder.
	file, err := root.OpenFile(lockName, os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	held := flock.New(filepath.Join(root.Name(), lockName), flock.SetFlag(os.O_RDWR))
	locked, err := held.TryLock()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if !locked {
		return nil, err
	}
	opened, openedErr := held.Stat()
	named, namedErr := root.Stat(lockName)
	if openedErr != nil || namedErr != nil || !os.SameFile(opened, named) {
		return nil, held.Unlock()
	}
	return held, nil
}

func release(root *os.Root, held *flock.Flock) {
	err := root.Remove(lockName)
	_ = held.Unlock()
	if err != nil {
		// Windows removes no open file.
		_ = root.Remove(lockName)
	}
}
