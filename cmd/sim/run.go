package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// A failure shows no more than the end of a long story.
const (
	maxLogs    = 8
	maxEntries = 60
)

func runScenarios(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := newFlagSet(stderr, "run [flags] PATH...", "Plays the .txtar scenarios in the given files and folders.")
	s := &suite{score: score{out: stdout}}
	flags.BoolVar(&s.streamed, "v", false, "play one scenario at a time, and show the conversation and the logs as they happen")
	flags.BoolVar(&s.prompts, "prompts", false, "show what each conversation first told the model")
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() == 0 {
		return flags.misuse()
	}
	files, player, err := flags.prepare(ctx, flags.Args()...)
	if err == nil {
		err = s.play(ctx, player, files)
	}
	return s.conclude(stderr, err)
}

// A suite plays scenarios and prints their results.
type suite struct {
	score
	streamed, prompts bool
}

func (s *suite) play(ctx context.Context, player scenario.Player, files []string) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if s.streamed {
		group.SetLimit(1)
		player.OnEntry = func(e forge.Entry) { fmt.Fprint(s.out, e) }
		player.OnJob = func(job *world.Job) { fmt.Fprint(s.out, logOf(job)) }
	}
	for _, file := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				started := time.Now()
				result := player.Play(ctx, file)
				s.record(result.Failure == "", s.report(file, result, time.Since(started)))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (s *suite) report(file string, result scenario.Result, took time.Duration) string {
	var b strings.Builder
	if s.prompts {
		for _, request := range result.Prompts {
			fmt.Fprintf(&b, "  A first request of %d bytes:\n%s", request.Size(), indent(request.System+"\n\n"+request.UserText()))
		}
	}
	if result.Failure == "" {
		fmt.Fprintf(&b, "ok    %s (%.1fs)\n", file, took.Seconds())
		return b.String()
	}
	fmt.Fprintf(&b, "FAIL  %s (%.1fs)\n%s", file, took.Seconds(), indent(result.Failure))
	if s.streamed {
		return b.String()
	}
	for _, job := range result.Jobs[max(0, len(result.Jobs)-maxLogs):] {
		b.WriteString(logOf(job))
	}
	b.WriteString("  The conversation:\n")
	for _, entry := range result.Transcript[max(0, len(result.Transcript)-maxEntries):] {
		b.WriteString(indent(entry.String()))
	}
	return b.String() + "\n"
}

func logOf(job *world.Job) string {
	return fmt.Sprintf("  The log of %s (exit status %d, %d ms, %d API requests):\n%s",
		job.Name, job.ExitCode, job.Took.Milliseconds(), job.APIRequests(), indent(job.Log()))
}
