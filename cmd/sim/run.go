package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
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
	flags := flag.NewFlagSet("sim run", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: sim run [-v] [-prompts] [-binary FILE] PATH...\nPlays the .txtar scenarios in the given files and folders.")
		flags.PrintDefaults()
	}
	verbose := flags.Bool("v", false, "play one scenario at a time, and show the conversation and the logs as they happen")
	prompts := flags.Bool("prompts", false, "show what each conversation first told the model")
	binary := flags.String("binary", "", "use this pr-autopilot in place of building one")
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() == 0 {
		flags.Usage()
		return 1
	}

	score := &scoreboard{out: stdout, streamed: *verbose, prompts: *prompts}
	err := score.play(ctx, *binary, flags.Args())
	return verdict(stdout, stderr, score.passed, score.failed, err)
}

// verdict prints the closing line, and returns the exit status.
func verdict(stdout, stderr io.Writer, passed, failed int, err error) int {
	if err != nil {
		fmt.Fprintln(stderr, "sim:", err)
	}
	fmt.Fprintf(stdout, "%d passed, %d failed\n", passed, failed)
	if err != nil || failed > 0 {
		return 1
	}
	return 0
}

// A scoreboard plays scenarios and prints their results.
type scoreboard struct {
	out      io.Writer
	streamed bool
	prompts  bool

	mu             sync.Mutex
	passed, failed int
}

func (s *scoreboard) play(ctx context.Context, binary string, paths []string) error {
	files, err := scenario.Find(paths...)
	if err != nil {
		return err
	}
	product, err := world.Prepare(ctx, binary)
	if err != nil {
		return err
	}
	player := scenario.Player{Product: product}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if s.streamed {
		group.SetLimit(1)
		player.OnEntry = func(e forge.Entry) { fmt.Fprint(s.out, e) }
		player.OnJob = s.printLog
	}
	for _, file := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				started := time.Now()
				result := player.Play(ctx, file)
				s.record(file, result, time.Since(started))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (s *scoreboard) record(file string, result scenario.Result, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, request := range result.Prompts {
		if s.prompts {
			fmt.Fprintf(s.out, "  A first request of %d bytes:\n%s", request.Size(), indent(request.System+"\n\n"+request.UserText()))
		}
	}
	if result.Failure == "" {
		s.passed++
		fmt.Fprintf(s.out, "ok    %s (%.1fs)\n", file, took.Seconds())
		return
	}
	s.failed++
	fmt.Fprintf(s.out, "FAIL  %s (%.1fs)\n%s", file, took.Seconds(), indent(result.Failure))
	if s.streamed {
		return
	}
	for _, job := range result.Jobs[max(0, len(result.Jobs)-maxLogs):] {
		s.printLog(job)
	}
	var conversation strings.Builder
	for _, entry := range result.Transcript[max(0, len(result.Transcript)-maxEntries):] {
		conversation.WriteString(entry.String())
	}
	fmt.Fprintf(s.out, "  The conversation:\n%s\n", indent(conversation.String()))
}

func (s *scoreboard) printLog(job *world.Job) {
	fmt.Fprintf(s.out, "  The log of %s (exit status %d, %d ms, %d API requests):\n%s",
		job.Name, job.ExitCode, job.Took.Milliseconds(), job.APIRequests(), indent(job.Log()))
}

func indent(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return b.String()
}
