package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/armgen/armgen/gen"
	"github.com/armgen/armgen/internal/config"
	"github.com/armgen/armgen/internal/diag"
)

// input holds the flags that say where models come from.
type input struct {
	flags             *pflag.FlagSet
	specs, configFile string
	overlays          []string
	all               bool
}

// configFlag declares --config.
func configFlag(flags *pflag.FlagSet) *input {
	in := &input{flags: flags}
	flags.StringVar(&in.configFile, "config", "", "read settings from `FILE`; flags win")
	return in
}

// specFlags declares --config and --specs.
func specFlags(flags *pflag.FlagSet) *input {
	in := configFlag(flags)
	flags.StringVar(&in.specs, "specs", "", "look services up in the spec tree at `DIR`")
	return in
}

// withOverlays declares --overlay.
func (in *input) withOverlays() *input {
	in.flags.StringArrayVar(&in.overlays, "overlay", nil, "apply the overlay `FILE`; may be repeated")
	return in
}

// withAll declares --all.
func (in *input) withAll() *input {
	in.flags.BoolVar(&in.all, "all", false, "select every resource type at its newest version")
	return in
}

// read returns the config under the flags and selectors, and the folder of its file.
func (in *input) read(ui *console, selectors []string) (c config.Config, dir string, err error) {
	file := in.configFile
	if _, err := os.Stat(config.FileName); file == "" && len(selectors) == 0 && err == nil {
		file = config.FileName
	}
	if file != "" {
		var diags diag.List
		c, diags = config.Load(file, gen.Targets())
		err = ui.report(diags)
	}
	override(in.flags, "specs", &c.Specs, in.specs)
	override(in.flags, "overlay", &c.Overlays, in.overlays)
	if len(selectors) > 0 || in.all {
		c.Selectors, c.All = selectors, in.all
	}
	return c, filepath.Dir(file), err
}

// load is read, with the locked specs where none are named. The config's Request is ready for the
// pipeline, and may select nothing.
func (in *input) load(ctx context.Context, ui *console, selectors []string) (config.Config, error) {
	c, dir, err := in.read(ui, selectors)
	if err == nil && c.Specs == "" {
		c.Specs, err = lockedSpecs(ctx, ui, c, dir)
	}
	return c, err
}

var errNoSelection = usagef(`nothing is selected: give a selector, or write an %s with "armgen init"`, config.FileName)

// loadSelection is load for a command that needs something to be selected.
func (in *input) loadSelection(ctx context.Context, ui *console, selectors []string) (config.Config, error) {
	c, err := in.load(ctx, ui, selectors)
	if err == nil && len(c.Selectors) == 0 && !c.All {
		return c, errNoSelection
	}
	return c, err
}

// override replaces a setting if its flag was given.
func override[T any](flags *pflag.FlagSet, name string, setting *T, value T) {
	if flags.Changed(name) {
		*setting = value
	}
}
