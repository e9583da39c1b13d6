package main

import (
	"context"
	"os"

	"github.com/spf13/pflag"

	"github.com/armgen/armgen/internal/config"
)

// input holds the flags that say where models come from.
type input struct {
	flags             *pflag.FlagSet
	specs, configFile string
	overlays          []string
	all               bool
}

// specFlags declares --specs and --config.
func specFlags(flags *pflag.FlagSet) *input {
	in := &input{flags: flags}
	flags.StringVar(&in.specs, "specs", "", "look services up in the spec tree at `DIR`")
	flags.StringVar(&in.configFile, "config", "", "read settings from `FILE`; flags win")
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

// load returns the config under the flags and selectors. Its Request is ready for the pipeline, and
// may select nothing.
func (in *input) load(_ context.Context, ui *console, selectors []string) (config.Config, error) {
	file := in.configFile
	if _, err := os.Stat(config.FileName); file == "" && len(selectors) == 0 && err == nil {
		file = config.FileName
	}
	var c config.Config
	if file != "" {
		loaded, diags := config.Load(file)
		if err := ui.report(diags); err != nil {
			return c, err
		}
		c = loaded
	}
	override(in.flags, "specs", &c.Specs, in.specs)
	override(in.flags, "overlay", &c.Overlays, in.overlays)
	if len(selectors) > 0 || in.all {
		c.Selectors, c.All = selectors, in.all
	}
	return c, nil
}

// loadSelection is load for a command that needs something to be selected.
func (in *input) loadSelection(ctx context.Context, ui *console, selectors []string) (config.Config, error) {
	c, err := in.load(ctx, ui, selectors)
	if err == nil && len(c.Selectors) == 0 && !c.All {
		return c, usagef(`nothing is selected: give a selector, or write an %s with "armgen init"`, config.FileName)
	}
	return c, err
}

// override replaces a setting if its flag was given.
func override[T any](flags *pflag.FlagSet, name string, setting *T, value T) {
	if flags.Changed(name) {
		*setting = value
	}
}
