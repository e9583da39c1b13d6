package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/armgen/armgen/internal/config"
	"github.com/armgen/armgen/internal/fetch"
)

func fetchCommand() command {
	return command{
		name:    "fetch",
		args:    "[SELECTOR...]",
		summary: "get the selected specs with git, pin them in armgen.lock, and print their folder",
		examples: `
# What armgen.yaml selects, at the locked commit; the first run pins the newest
armgen fetch

# Move the pin, and list newer API versions
armgen fetch --update

# One service from a fork
armgen fetch --repository https://example.com/specs.git --ref release Microsoft.Cache@2024-03-01`,
		setup: setupFetch,
	}
}

func repositoryFlags(flags *pflag.FlagSet, source *config.Fetch) {
	flags.StringVar(&source.Repository, "repository", "", "fetch from the git `URL` (default Azure/azure-rest-api-specs on GitHub)")
	flags.StringVar(&source.Ref, "ref", "", "pin the branch, tag or commit `REF` (default the repository's HEAD)")
}

func setupFetch(flags *pflag.FlagSet) action {
	in := configFlag(flags).withAll()
	var given config.Fetch
	repositoryFlags(flags, &given)
	update := flags.Bool("update", false, "move the pin to the newest commit, and list newer API versions")

	return func(ctx context.Context, ui *console, selectors []string) error {
		c, dir, err := in.read(ui, selectors)
		switch {
		case err != nil:
			return err
		case c.Specs != "":
			return fmt.Errorf(`the config takes its specs from %s, so there is nothing to fetch (remove its "specs" key)`, c.Specs)
		case len(c.Selectors) == 0 && !c.All:
			return in.nothingSelected()
		}
		override(flags, "repository", &c.Fetch.Repository, given.Repository)
		override(flags, "ref", &c.Fetch.Ref, given.Ref)
		return fetchAndPin(ctx, ui, c, dir, *update)
	}
}

func fetchAndPin(ctx context.Context, ui *console, c config.Config, dir string, update bool) error {
	file := filepath.Join(dir, fetch.LockName)
	locked, err := fetch.ReadLock(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	pin := wantedPin(c, locked)
	pin.Dir = dir
	if update || pin != locked {
		if pin, err = pin.Latest(ctx); err != nil {
			return err
		}
	}
	root, err := pinnedSpecs(ctx, ui, pin, c)
	if err != nil {
		return err
	}
	if pin != locked {
		if err := pin.WriteLock(file); err != nil {
			return err
		}
	}
	ui.say("%s pins %s", file, pin)
	if locked.Commit != "" && pin.Commit != locked.Commit {
		ui.say("to see what changes: armgen diff %s %s", locked.Commit, pin.Commit)
	}
	fmt.Fprintln(ui.out, root)
	if update {
		return sayNewer(ctx, ui, pin, c.Selectors)
	}
	return nil
}

func sayNewer(ctx context.Context, ui *console, pin fetch.Pin, selectors []string) error {
	newer, err := pin.Newer(ctx, selectors)
	for _, selector := range selectors {
		if len(newer[selector]) > 0 {
			ui.say("newer than %s: %s", selector, strings.Join(newer[selector], ", "))
		}
	}
	return err
}
