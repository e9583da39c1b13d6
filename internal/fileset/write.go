package fileset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
)

// stagingName is the folder in which files are written before they are moved into place.
const stagingName = ".armgen-staging"

// Write makes dir hold the set and returns how it differed. Every file is complete before the first
// is moved into place, and the manifest names a file before it appears, so that a run that ends at
// any point leaves whole files only, all known to the next run.
func (s Set) Write(ctx context.Context, dir string) (Changes, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Changes{}, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Changes{}, err
	}
	defer root.Close()
	unlock, err := lock(ctx, root)
	if err != nil {
		return Changes{}, err
	}
	defer unlock()

	p, err := s.plan(root)
	if err != nil {
		return Changes{}, err
	}
	if err := root.RemoveAll(stagingName); err != nil {
		return Changes{}, err
	}
	err = apply(ctx, root, s.steps(root, p))
	return p.Changes, errors.Join(err, root.RemoveAll(stagingName))
}

// step puts content at a path, or removes the file there.
type step struct {
	name    string
	content []byte
	remove  bool
}

func (s Set) steps(root *os.Root, p plan) []step {
	var steps []step
	for _, name := range p.Orphaned {
		steps = append(steps, step{name: name, remove: true})
	}
	for _, name := range slices.Concat(p.Missing, p.Changed) {
		steps = append(steps, step{name: name, content: s.Files[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Seeds)) {
		if _, err := root.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			steps = append(steps, step{name: name, content: s.Seeds[name]})
		}
	}
	final := p.after.bytes()
	if len(steps) == 0 && bytes.Equal(final, p.before.bytes()) {
		return nil
	}
	both := manifest{}
	maps.Copy(both, p.before)
	for name, sums := range p.after {
		both.add(name, sums[0])
	}
	return slices.Concat([]step{{name: ManifestName, content: both.bytes()}}, steps, []step{{name: ManifestName, content: final}})
}

func apply(ctx context.Context, root *os.Root, steps []step) error {
	// Each core stages in a folder of its own, since a folder takes one new file at a time.
	shares := min(runtime.GOMAXPROCS(0), len(steps))
	var group errgroup.Group
	for share := range shares {
		group.Go(func() error { return stage(ctx, root, steps, share, shares) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, s := range steps {
		if err := s.commit(root, path.Join(stagingName, strconv.Itoa(i%shares), strconv.Itoa(i))); err != nil {
			return err
		}
	}
	return nil
}

// stage writes one share of the steps' files, each under its index.
func stage(ctx context.Context, root *os.Root, steps []step, share, shares int) error {
	dir := path.Join(stagingName, strconv.Itoa(share))
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := root.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer staging.Close()
	for i := share; i < len(steps); i += shares {
		if err := ctx.Err(); err != nil {
			return err
		}
		if steps[i].remove {
			continue
		}
		if err := staging.WriteFile(strconv.Itoa(i), steps[i].content, 0o666); err != nil {
			return fmt.Errorf("%s: %w", steps[i].name, err)
		}
	}
	return nil
}

func (s step) commit(root *os.Root, staged string) error {
	if s.remove {
		return removeWithEmptyFolders(root, s.name)
	}
	err := root.Rename(staged, s.name)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := root.MkdirAll(path.Dir(s.name), 0o777); err != nil {
		return err
	}
	return root.Rename(staged, s.name)
}

func removeWithEmptyFolders(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := root.Lstat(dir); err != nil || !info.IsDir() || root.Remove(dir) != nil {
			break
		}
	}
	return nil
}
