package fileset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type tree = map[string]string

func setOf(files tree) Set {
	set := Set{Files: map[string][]byte{}, Marker: "GENERATED"}
	for name, content := range files {
		set.Files[name] = []byte(content)
	}
	return set
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir string, set Set) Changes {
	t.Helper()
	changes, err := set.Write(t.Context(), dir)
	must(t, err)
	return changes
}

// put writes files as a user would.
func put(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
}

func read(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func expectFiles(t *testing.T, dir string, want tree) {
	t.Helper()
	got := read(t, dir)
	delete(got, ManifestName)
	expect(t, got, want)
}

func expectRefusal(t *testing.T, dir string, set Set, reason string) {
	t.Helper()
	before := read(t, dir)
	if _, err := set.Write(t.Context(), dir); err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got the error %v, want one with %q", err, reason)
	}
	expect(t, read(t, dir), before)
}

func TestWriteChangesOnlyWhatDiffers(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	write(t, dir, setOf(tree{"same": "1", "a/changed": "1", "a/stale": "1", "b/c/stale": "1"}))
	put(t, dir, tree{"a/mine": "mine"})
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, os.Chtimes(filepath.Join(dir, "same"), past, past))

	next := setOf(tree{"same": "1", "a/changed": "2", "d/new": "1"})
	want := Changes{Missing: []string{"d/new"}, Changed: []string{"a/changed"}, Orphaned: []string{"a/stale", "b/c/stale"}}
	before := read(t, dir)
	compared, err := next.Compare(dir)
	must(t, err)
	expect(t, compared, want)
	expect(t, read(t, dir), before)

	expect(t, write(t, dir, next), want)
	expectFiles(t, dir, tree{"same": "1", "a/changed": "2", "d/new": "1", "a/mine": "mine"})
	if _, err := os.Stat(filepath.Join(dir, "b")); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the emptied folder is still there")
	}
	must(t, os.Chtimes(filepath.Join(dir, ManifestName), past, past))
	expect(t, write(t, dir, next), Changes{})
	for _, name := range []string{"same", ManifestName} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		expect(t, info.ModTime().UTC(), past)
	}
}

func TestCompareCreatesNoFolder(t *testing.T) {
	parent := t.TempDir()
	changes, err := setOf(tree{"a": "1"}).Compare(filepath.Join(parent, "out"))
	must(t, err)
	expect(t, changes, Changes{Missing: []string{"a"}})
	entries, err := os.ReadDir(parent)
	must(t, err)
	expect(t, len(entries), 0)
}

func TestWhatIsInTheWayStopsTheWholeWrite(t *testing.T) {
	for name, mine := range map[string]tree{
		"a file":                    {"z/index": "mine"},
		"a folder":                  {"z/index/mine": "mine"},
		"a file in a folder's path": {"z": "mine"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			put(t, dir, mine)
			expectRefusal(t, dir, setOf(tree{"a": "1", "z/index": "1"}), "z/index")
		})
	}
}

func TestOutputIsRecognisedWithoutItsManifest(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"marked": "// GENERATED\n1", "equal": "1"})
	want := tree{"marked": "// GENERATED\n2", "equal": "1"}
	write(t, dir, setOf(want))
	expectFiles(t, dir, want)
}

func TestEditedOrphanBecomesTheUsers(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, setOf(tree{"a": "1"}))
	put(t, dir, tree{"a": "// GENERATED\nand mine now"})
	expect(t, write(t, dir, setOf(nil)), Changes{Edited: []string{"a"}})
	expectRefusal(t, dir, setOf(tree{"a": "1"}), "did not write")
}

func TestSeedIsWrittenOnce(t *testing.T) {
	dir := t.TempDir()
	set := Set{Seeds: map[string][]byte{"go.mod": []byte("first")}}
	write(t, dir, set)
	expectFiles(t, dir, tree{"go.mod": "first"})
	put(t, dir, tree{"go.mod": "tidied"})
	expect(t, write(t, dir, set), Changes{})
	expect(t, write(t, dir, Set{}), Changes{})
	expectFiles(t, dir, tree{"go.mod": "tidied"})
}

func TestPartialSetRemovesNothingAndForgetsNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, setOf(tree{"a": "1", "b": "1"}))
	set := setOf(tree{"a": "2"})
	set.Partial = true
	write(t, dir, set)
	expectFiles(t, dir, tree{"a": "2", "b": "1"})
	set.Partial = false
	expect(t, write(t, dir, set), Changes{Orphaned: []string{"b"}})
}

func TestCheckoutWithCRLFIsUpToDate(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, setOf(tree{"a": "1\n2\n", "b": "1\n"}))
	for name, content := range read(t, dir) {
		put(t, dir, tree{name: strings.ReplaceAll(content, "\n", "\r\n")})
	}
	expect(t, write(t, dir, setOf(tree{"a": "1\n2\n"})), Changes{Orphaned: []string{"b"}})
}

func TestManifestWithMergeConflictCountsAsBothSides(t *testing.T) {
	dir := t.TempDir()
	sum := digest([]byte("1"))
	put(t, dir, tree{"ours": "1", "theirs": "1", ManifestName: "format 1\n<<<<<<< HEAD\n" + sum + " ours\n=======\n" + sum + " theirs\n>>>>>>> topic\n"})
	write(t, dir, setOf(nil))
	expect(t, read(t, dir), tree{ManifestName: string(manifest{}.bytes())})
}

func TestNewerManifestIsRefused(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{ManifestName: "format 2\n"})
	expectRefusal(t, dir, setOf(tree{"a": "1"}), "newer armgen")
}

func TestNothingOutsideTheFolderIsTouched(t *testing.T) {
	sum := digest([]byte("mine"))
	for name, c := range map[string]struct {
		files, links tree
		manifest     string
	}{
		"generated path":     {files: tree{"../outside/file": "1"}},
		"git's folder":       {files: tree{".Git/config": "1"}},
		"manifest path":      {manifest: sum + " ../outside/file"},
		"linked folder":      {files: tree{"docs/new": "1"}, links: tree{"docs": "../outside"}},
		"linked file":        {files: tree{"a": "1"}, links: tree{"a": "../outside/file"}, manifest: sum + " a"},
		"orphan behind link": {links: tree{"docs": "../outside"}, manifest: sum + " docs/file"},
		"linked lock":        {files: tree{"a": "1"}, links: tree{lockName: "../outside/new"}},
	} {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			put(t, parent, tree{"outside/file": "mine", "out/" + ManifestName: c.manifest})
			for link, target := range c.links {
				must(t, os.Symlink(target, filepath.Join(parent, "out", link)))
			}
			if _, err := setOf(c.files).Write(t.Context(), filepath.Join(parent, "out")); err == nil {
				t.Error("the write succeeded")
			}
			expect(t, read(t, filepath.Join(parent, "outside")), tree{"file": "mine"})
		})
	}
}

func TestInterruptBeforeTheFirstMoveChangesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, setOf(tree{"a": "1", "b": "1"}))
	before := read(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := setOf(tree{"a": "2"}).Write(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
	expect(t, read(t, dir), before)
}

func TestNextRunRepairsARunKilledAtAnyStep(t *testing.T) {
	killed := setOf(tree{"changed": "2", "dropped": "2", "x/new": "2"})
	want := tree{"changed": "3"}
	for done, total := 0, 1; done < total; done++ {
		dir := t.TempDir()
		write(t, dir, setOf(tree{"changed": "1", "dropped": "1", "y/stale": "1"}))
		root, err := os.OpenRoot(dir)
		must(t, err)
		p, err := killed.plan(root)
		must(t, err)
		steps := killed.steps(root, p)
		total = len(steps)
		must(t, errors.Join(apply(t.Context(), root, steps[:done]), root.Close()))
		put(t, dir, tree{stagingName + "/9": "half writ", lockName: ""})

		write(t, dir, setOf(want))
		expectFiles(t, dir, want)
	}
}

func TestRunsAtOnceLeaveOneWholeSet(t *testing.T) {
	dir := t.TempDir()
	var trees []tree
	var runs sync.WaitGroup
	for run := range 6 {
		files := tree{}
		for i := range 30 {
			files[fmt.Sprintf("%d/file", run+i)] = fmt.Sprint(run)
		}
		trees = append(trees, files)
		runs.Go(func() {
			if _, err := setOf(files).Write(t.Context(), dir); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	got := read(t, dir)
	delete(got, ManifestName)
	for _, files := range trees {
		if maps.Equal(got, files) {
			return
		}
	}
	t.Errorf("the folder holds a mixture: %v", got)
}

func BenchmarkWrite10000Files(b *testing.B) {
	files := tree{}
	for i := range 10_000 {
		files[fmt.Sprintf("client/service%d/version/file%d.go", i/20, i)] = strings.Repeat("generated\n", 1000)
	}
	set := setOf(files)
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			write(b, b.TempDir(), set)
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		dir := b.TempDir()
		write(b, dir, set)
		for b.Loop() {
			write(b, dir, set)
		}
	})
}
