package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/sim/history"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func runHistories(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("sim histories", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: sim histories [flags]\nPlays random lives of a pull request, and prints a short scenario for each that breaks the promise.")
		flags.PrintDefaults()
	}
	c := &chronicle{out: stdout}
	count := flags.Uint64("n", 100, "how many to play")
	seed := flags.Uint64("seed", 1, "the first seed; the others follow it")
	flags.IntVar(&c.parallel, "parallel", runtime.GOMAXPROCS(0), "how many to play at once")
	flags.DurationVar(&c.limit, "for", 0, "start no more after this long")
	flags.BoolVar(&c.shrink, "shrink", true, "shorten a failing history, which plays it some 30 times")
	show := flags.Bool("print", false, "print the first seed's scenario, and play nothing")
	binary := flags.String("binary", "", "use this pr-autopilot in place of building one")
	if flags.Parse(args) != nil || flags.NArg() > 0 || *count < 1 || c.parallel < 1 {
		flags.Usage()
		return 2
	}
	if *show {
		fmt.Fprint(stdout, history.New(*seed))
		return 0
	}
	err := c.run(ctx, *binary, *seed, *count)
	fmt.Fprintf(stdout, "%d jobs, %d rounds with the model\n", c.jobs, c.rounds)
	return verdict(stdout, stderr, c.passed, c.failed, err)
}

// A chronicle plays histories and keeps their score.
type chronicle struct {
	out      io.Writer
	parallel int
	limit    time.Duration
	shrink   bool
	player   scenario.Player
	dir      string

	mu                           sync.Mutex
	passed, failed, jobs, rounds int
}

func (c *chronicle) run(ctx context.Context, binary string, first, count uint64) (err error) {
	if c.player.Product, err = world.Prepare(ctx, binary); err != nil {
		return err
	}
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

	c.mu.Lock()
	defer c.mu.Unlock()
	c.jobs, c.rounds = c.jobs+len(result.Jobs), c.rounds+len(result.Prompts)
	if failure == "" {
		c.passed++
		return nil
	}
	c.failed++
	fmt.Fprintf(c.out, "FAIL  seed %d\n%s", h.Seed, indent(failure))
	if c.shrink {
		fmt.Fprintf(c.out, "  Save this as a .txtar file, and play it with `sim run`:\n%s\n", h)
	}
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
