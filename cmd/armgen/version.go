package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/pflag"
)

// version is set by the linker in release builds.
var version string

func versionCommand() command {
	return command{
		name:     "version",
		summary:  "print armgen's version",
		examples: "armgen version",
		setup: func(*pflag.FlagSet) action {
			return func(_ context.Context, ui *console, _ []string) error {
				built := ""
				if info, ok := debug.ReadBuildInfo(); ok {
					built = info.Main.Version
				}
				_, err := fmt.Fprintf(ui.out, "armgen %s %s %s/%s\n", cmp.Or(version, built, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
				return err
			}
		},
	}
}
