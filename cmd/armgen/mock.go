package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/mock"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/pipeline"
)

func mockCommand() command {
	return command{
		name:    "mock",
		args:    "[SELECTOR...]",
		summary: "serve a local Azure Resource Manager on loopback, and print its URL",
		examples: `
# What armgen.yaml selects, on a fixed port
armgen mock --port 8080

# As odd and unreliable as Azure on a bad day
armgen mock Microsoft.Network --specs specification --quirks all --throttle 0.05 --fail 0.05`,
		setup: setupMock,
	}
}

func setupMock(flags *pflag.FlagSet) action {
	in := specFlags(flags).withOverlays().withAll()
	var options mock.Options
	port := flags.Uint16("port", 0, "listen on this `PORT` of 127.0.0.1, and not on any free one")
	quirks := flags.StringSlice("quirks", nil, "show Azure's habits in the `LIST`: "+strings.Join(mock.QuirkNames, ", "))
	flags.Float64Var(&options.Throttle, "throttle", 0, "answer this `SHARE` of requests, from 0 to 1, with 429")
	flags.Float64Var(&options.Fail, "fail", 0, "answer this `SHARE` of requests, from 0 to 1, with 500 or 503")
	flags.Uint64Var(&options.Seed, "seed", 0, "choose by this `NUMBER` where quirks show and which requests fail")
	flags.DurationVar(&options.Delay, "delay", 50*time.Millisecond, "tell clients to wait this `DURATION` before they poll or retry")
	flags.IntVar(&options.PageSize, "page-size", mock.DefaultPageSize, "put this `NUMBER` of resources on a page")
	flags.BoolVar(&options.AssumeParents, "assume-parents", false, "let resources exist without their resource group and parents")
	quiet := flags.Bool("quiet", false, "do not log requests")

	return func(ctx context.Context, ui *console, selectors []string) (err error) {
		if options.Quirks, err = mock.ParseQuirks(*quirks); err != nil {
			return usagef("--quirks: %w", err)
		}
		if err := checkMockOptions(options); err != nil {
			return err
		}
		options.Log = func(r mock.Request) {
			if !*quiet {
				ui.say("%s", strings.TrimSpace(fmt.Sprint(r.Status, " ", r.Method, " ", r.Path, " ", r.Code)))
			}
		}
		c, err := in.loadSelection(ctx, ui, selectors)
		if err != nil {
			return err
		}
		server, request := mock.New(options), c.Request()
		request.Examples, request.Progress = pipeline.AllExamples, ui.progress()
		if err := ui.report(pipeline.Run(ctx, request, func(service *model.Service) diag.List {
			server.Add(service)
			return nil
		})); err != nil {
			return err
		}
		return server.Serve(ctx, *port, func(endpoint string) { fmt.Fprintln(ui.out, endpoint) })
	}
}

func checkMockOptions(o mock.Options) error {
	switch areShares := o.Throttle >= 0 && o.Fail >= 0 && o.Throttle+o.Fail <= 1; {
	case !areShares:
		return usagef("--throttle and --fail are shares of all requests: give 0.1 for one in ten, and at most 1 together")
	case o.PageSize < 1:
		return usagef("--page-size must be at least 1")
	case o.Delay < 0:
		return usagef("--delay must not be negative")
	}
	return nil
}
