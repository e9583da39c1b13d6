// Package fetch pins a git repository of specs to a commit, and keeps sparse copies of it in the
// user's cache.
package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// LockName is the file beside the config that holds the pin.
	LockName = "armgen.lock"

	defaultRepository = "https://github.com/Azure/azure-rest-api-specs"
	lockVersion       = 1
	lockComment       = "# The specs that armgen generates from. Commit this file; \"armgen fetch --update\" moves the pin.\n"
)

// Pin is one commit of a repository.
type Pin struct {
	Repository string `yaml:"repository"`
	// Ref is what the commit was taken from. It is empty for the default branch.
	Ref    string `yaml:"ref,omitempty"`
	Commit string `yaml:"commit"`
	// Dir is where a Repository that is a relative path starts.
	Dir string `yaml:"-"`
}

func (p Pin) String() string {
	if p.Ref != "" && p.Ref != p.Commit {
		return fmt.Sprintf("%s at %.12s (%s)", p.Repository, p.Commit, p.Ref)
	}
	return fmt.Sprintf("%s at %.12s", p.Repository, p.Commit)
}

type lockFile struct {
	Version int `yaml:"version"`
	Pin     `yaml:",inline"`
}

var commitPattern = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// IsCommit reports whether text is a whole commit hash.
func IsCommit(text string) bool { return commitPattern.MatchString(text) }

// ReadLock returns the pin in a lock file.
func ReadLock(file string) (Pin, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return Pin{}, err
	}
	var lock lockFile
	err = yaml.Unmarshal(data, &lock)
	if lock.Version > lockVersion {
		return Pin{}, fmt.Errorf("%s has version %d, which needs a newer armgen", file, lock.Version)
	}
	switch {
	case bytes.Contains(data, []byte("\n=======")):
		return Pin{}, fmt.Errorf(`%s has a merge conflict (keep one side, and run "armgen generate")`, file)
	case err != nil:
		err = errors.New(strings.Join(strings.Fields(err.Error()), " "))
	case lock.Repository == "":
		err = errors.New(`it names no "repository"`)
	case !IsCommit(lock.Commit):
		err = errors.New(`its "commit" is no whole hash`)
	}
	if err != nil {
		return Pin{}, fmt.Errorf(`%s is damaged: %w (restore it, or remove it and run "armgen fetch")`, file, err)
	}
	lock.Dir = filepath.Dir(file)
	return lock.Pin, CheckRepository(lock.Repository)
}

// WriteLock stores the pin in a lock file, wholly or not at all.
func (p Pin) WriteLock(file string) error {
	data, err := yaml.Marshal(lockFile{Version: lockVersion, Pin: p})
	if err != nil {
		return err
	}
	partial := fmt.Sprintf("%s.%d", file, os.Getpid())
	defer os.Remove(partial)
	if err := os.WriteFile(partial, append([]byte(lockComment), data...), 0o666); err != nil {
		return err
	}
	return os.Rename(partial, file)
}

// CheckRepository refuses a URL with a password, which would end up in files and messages.
func CheckRepository(repository string) error {
	if parsed, err := url.Parse(repository); err == nil {
		if _, has := parsed.User.Password(); has {
			return fmt.Errorf("the repository URL of %s holds a password (give it to git's credential helper instead)", parsed.Host)
		}
	}
	return nil
}

// Latest returns the pin at the commit that its ref has now.
func (p Pin) Latest(ctx context.Context) (Pin, error) {
	p.Repository = cmp.Or(p.Repository, defaultRepository)
	if err := CheckRepository(p.Repository); err != nil {
		return p, err
	}
	if IsCommit(p.Ref) {
		p.Commit = p.Ref
		return p, nil
	}
	ref := cmp.Or(p.Ref, "HEAD")
	listing, err := git(ctx, "", "ls-remote", "--", p.location(), ref, ref+"^{}")
	if err != nil {
		return p, err
	}
	commits := map[string]string{}
	for line := range strings.Lines(listing) {
		commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		commits[name] = commit
	}
	// An annotated tag's commit is listed with the suffix.
	p.Commit = cmp.Or(commits[ref+"^{}"], commits[ref], commits["refs/tags/"+ref+"^{}"], commits["refs/tags/"+ref], commits["refs/heads/"+ref])
	if p.Commit == "" {
		return p, fmt.Errorf("%s has no branch or tag %q (a commit needs its whole hash)", p.Repository, ref)
	}
	return p, nil
}

// location returns the repository as git needs it from any working folder.
func (p Pin) location() string {
	local, err := filepath.Abs(filepath.Join(p.Dir, p.Repository))
	if _, missing := os.Stat(local); err != nil || missing != nil || filepath.IsAbs(p.Repository) {
		return p.Repository
	}
	return local
}
