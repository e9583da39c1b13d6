package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/armgen/armgen/internal/config"
	"github.com/armgen/armgen/internal/fetch"
	"github.com/armgen/armgen/internal/overlay"
	"github.com/armgen/armgen/internal/spec"
)

// specsOf returns the spec tree that the config names, else the one that the lock file in dir pins,
// else "".
func specsOf(ctx context.Context, ui *console, c config.Config, dir string) (string, error) {
	if c.Specs != "" {
		return c.Specs, nil
	}
	file := filepath.Join(dir, fetch.LockName)
	pin, err := fetch.ReadLock(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	if pin != wantedPin(c, pin) {
		ui.say(`warning: %s pins %s, and the config names another repository or ref (run "armgen fetch")`, file, pin)
	}
	return pinnedSpecs(ctx, ui, pin, c)
}

// wantedPin returns the pin with the repository and the ref that the config names.
func wantedPin(c config.Config, pin fetch.Pin) fetch.Pin {
	pin.Repository, pin.Ref = cmp.Or(c.Fetch.Repository, pin.Repository), cmp.Or(c.Fetch.Ref, pin.Ref)
	return pin
}

// pinnedSpecs returns a spec tree that holds what the config selects, from the cache if it can.
func pinnedSpecs(ctx context.Context, ui *console, pin fetch.Pin, c config.Config) (string, error) {
	selection := fetch.Selection{All: c.All, Selectors: slices.DeleteFunc(slices.Clone(c.Selectors), isOnDisk), Mentioned: mentioned(c)}
	if len(selection.Selectors) == 0 && !c.All {
		// Every copy covers an empty selection, but only the whole tree is no matter of chance.
		root, _ := pin.Cached(fetch.Selection{All: true})
		return root, nil
	}
	if root, ok := pin.Cached(selection); ok {
		return root, nil
	}
	ui.say("fetching %s", pin)
	return pin.Fetch(ctx, selection)
}

// mentioned returns the types that overlays name beyond the selection, since the tree must have
// them. One without a version is looked for in the selected versions of its service, if there are any.
func mentioned(c config.Config) []string {
	overlays, _ := overlay.Load(c.Overlays) // The pipeline reports their faults.
	return slices.DeleteFunc(overlays.Selectors(), func(named string) bool {
		name, _ := spec.ParseName(named)
		return name.Version == "" && slices.ContainsFunc(c.Selectors, func(selector string) bool {
			selected, _ := spec.ParseName(selector)
			return strings.EqualFold(selected.Namespace, name.Namespace)
		})
	})
}

func isOnDisk(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
