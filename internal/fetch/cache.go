package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	// keysName is the file in a copy that lists its keys.
	keysName = "keys"
	// treeName is the folder in a copy that holds the repository's files.
	treeName = "tree"
	// specsFolder is where upstream keeps the spec tree.
	specsFolder = "specification"
)

// Cached returns the root of a spec tree that holds the selection, if one was fetched before.
func (p Pin) Cached(s Selection) (root string, ok bool) {
	home, err := p.home()
	if err != nil {
		return "", false
	}
	copies, _ := os.ReadDir(home)
	for _, entry := range copies {
		held, err := os.ReadFile(filepath.Join(home, entry.Name(), keysName))
		if err == nil && !strings.HasPrefix(entry.Name(), ".") && covers(strings.Split(string(held), "\n"), s.keys()) {
			return specRoot(filepath.Join(home, entry.Name())), true
		}
	}
	return "", false
}

// Fetch copies the selection and what it refers to into the cache, and returns the spec tree's
// root. A copy appears whole or not at all and never changes, so runs can share it without a lock.
func (p Pin) Fetch(ctx context.Context, s Selection) (root string, err error) {
	home, err := p.home()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(home, 0o777); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(home, ".partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := p.download(ctx, filepath.Join(partial, treeName), s); err != nil {
		return "", fmt.Errorf("%s: %w", p, err)
	}
	keys := []byte(strings.Join(s.keys(), "\n"))
	whole := filepath.Join(home, fmt.Sprintf("%.4x", sha256.Sum256(keys)))
	if err := os.WriteFile(filepath.Join(partial, keysName), keys, 0o666); err != nil {
		return "", err
	}
	// Renaming fails if another run has just made the same copy.
	err = os.Rename(partial, whole)
	if root, ok := p.Cached(s); ok {
		return root, nil
	}
	return "", errors.Join(fmt.Errorf("%s is damaged: remove it", whole), err)
}

// home returns the folder of the commit's copies. A commit has the same files in any repository.
func (p Pin) home() (string, error) {
	if cache := os.Getenv("ARMGEN_CACHE"); cache != "" {
		return filepath.Abs(filepath.Join(cache, "specs", p.Commit))
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set ARMGEN_CACHE", err)
	}
	return filepath.Join(cache, "armgen", "specs", p.Commit), nil
}

func specRoot(dir string) string {
	root := filepath.Join(dir, treeName, specsFolder)
	if _, err := os.Stat(root); err != nil {
		return filepath.Dir(root)
	}
	return root
}
