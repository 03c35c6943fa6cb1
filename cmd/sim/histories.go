package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/sim/history"
	"github.com/org/pr-autopilot/internal/sim/scenario"
)

func runHistories(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := newFlagSet(stderr, "histories [flags]",
		"Plays random lives of pull requests and issues, and prints a short scenario for each that breaks the promise.")
	c := &chronicle{score: score{out: stdout}}
	count := flags.Uint64("n", 100, "how many to play")
	seed := flags.Uint64("seed", 1, "the first seed; the others follow it")
	flags.IntVar(&c.parallel, "parallel", runtime.GOMAXPROCS(0), "how many to play at once")
	flags.DurationVar(&c.limit, "for", 0, "start no more after this long")
	flags.BoolVar(&c.shrink, "shrink", true, "shorten a failing history, which plays it some 30 times")
	show := flags.Bool("print", false, "print the first seed's scenario, and play nothing")
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() > 0 || *count < 1 || c.parallel < 1 {
		return flags.misuse()
	}
	if *show {
		fmt.Fprint(stdout, history.New(*seed))
		return 0
	}
	var err error
	if _, c.player, err = flags.prepare(ctx); err == nil {
		err = c.run(ctx, *seed, *count)
	}
	fmt.Fprintf(stdout, "%d jobs, %d rounds with the model\n", c.jobs.Load(), c.rounds.Load())
	return c.conclude(stderr, err)
}

// A chronicle plays histories and keeps their score.
type chronicle struct {
	score
	parallel int
	limit    time.Duration
	shrink   bool
	player   scenario.Player
	dir      string

	jobs, rounds atomic.Int64
}

func (c *chronicle) run(ctx context.Context, first, count uint64) (err error) {
	if c.dir, err = os.MkdirTemp("", "histories-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(c.dir) }()

	var group errgroup.Group
	group.SetLimit(c.parallel)
	started := time.Now()
	for seed := first; seed-first < count && ctx.Err() == nil && (c.limit == 0 || time.Since(started) < c.limit); seed++ {
		group.Go(func() error { return c.judge(ctx, history.New(seed)) })
	}
	return group.Wait()
}

func (c *chronicle) play(ctx context.Context, h history.History) scenario.Result {
	file := filepath.Join(c.dir, fmt.Sprintf("seed-%d.txtar", h.Seed))
	if err := os.WriteFile(file, []byte(h.String()), 0o644); err != nil {
		return scenario.Result{Failure: err.Error()}
	}
	return c.player.Play(ctx, file)
}

func (c *chronicle) judge(ctx context.Context, h history.History) error {
	result := c.play(ctx, h)
	failure := result.Failure
	if failure != "" && c.shrink {
		h = h.Shrink(func(shorter history.History) bool {
			again := c.play(ctx, shorter).Failure
			if gist(again) != gist(failure) {
				return false
			}
			failure = again
			return true
		})
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	c.jobs.Add(int64(len(result.Jobs)))
	c.rounds.Add(int64(len(result.Prompts)))
	var report string
	if failure != "" {
		report = fmt.Sprintf("FAIL  seed %d\n%s", h.Seed, indent(failure))
		if c.shrink {
			report += fmt.Sprintf("  Save this as a .txtar file, and play it with `sim run`:\n%s\n", h)
		}
	}
	c.record(failure == "", report)
	return nil
}

var (
	complaint = regexp.MustCompile(`FAIL: \S+ (.*)`)
	detail    = regexp.MustCompile(`[0-9a-f]{7}|\d+|".*"`)
)

// gist is what stays the same in a failure as its history gets shorter.
func gist(failure string) string {
	if match := complaint.FindStringSubmatch(failure); match != nil {
		failure = match[1]
	}
	return detail.ReplaceAllString(failure, "")
}
