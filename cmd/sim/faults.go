package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

var faultKinds = []scenario.Trial{
	{Kind: hub.BadGateway},
	{Kind: hub.BadGatewayAfter},
	{Kind: hub.SecondaryLimit},
	{Kind: hub.Partial, Field: "statusCheckRollup"},
	{Kind: hub.Partial, Field: "comments"},
	{Kind: scenario.Killed},
}

func runFaults(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("sim faults", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: sim faults [-every N] [-kind KIND] [-binary FILE] PATH...\n"+
			"Fails each request of each story in turn, in each way, and checks that the story still ends the same.")
		flags.PrintDefaults()
	}
	every := flags.Int("every", 1, "fail only every Nth request")
	kind := flags.String("kind", "", "fail in only this way: 502, 502-after, secondary-limit, partial or killed")
	binary := flags.String("binary", "", "use this pr-autopilot in place of building one")
	if flags.Parse(args) != nil || flags.NArg() == 0 || *every < 1 {
		flags.Usage()
		return 2
	}
	t := &trials{out: stdout, every: *every}
	t.kinds = forge.Filter(faultKinds, func(trial scenario.Trial) bool { return *kind == "" || string(trial.Kind) == *kind })
	if len(t.kinds) == 0 {
		flags.Usage()
		return 2
	}
	err := t.run(ctx, *binary, flags.Args())
	return verdict(stdout, stderr, t.passed, t.failed, err)
}

type trials struct {
	out   io.Writer
	every int
	kinds []scenario.Trial

	mu             sync.Mutex
	passed, failed int
}

func (t *trials) run(ctx context.Context, binary string, paths []string) error {
	files, err := scenario.Find(paths...)
	if err != nil {
		return err
	}
	product, err := world.Prepare(ctx, binary)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		clean := scenario.Player{Product: product}.Play(ctx, file)
		if clean.Failure != "" {
			return fmt.Errorf("the story fails with no fault: %s", clean.Failure)
		}
		for i, trial := range t.kinds {
			// Each kind starts elsewhere, so that a sample covers more requests.
			trial.Request, trial.Repertoire = i*t.every/len(t.kinds), clean.Repertoire
			group.Go(func() error {
				for ; ctx.Err() == nil; trial.Request += t.every {
					result := scenario.Player{Product: product, Trial: &trial}.Play(ctx, file)
					if result.Struck == "" && result.Failure == "" {
						break
					}
					t.judge(file, trial, clean, result)
				}
				return ctx.Err()
			})
		}
	}
	return group.Wait()
}

func (t *trials) judge(file string, trial scenario.Trial, clean, result scenario.Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	page := func(lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }
	failure := result.Failure
	if failure == "" {
		failure = string(diff.Diff("clean", page(clean.Ending), "with the fault", page(result.Ending)))
	}
	if failure == "" {
		t.passed++
		return
	}
	t.failed++
	fmt.Fprintf(t.out, "FAIL  %s: %s %s at request %d (%s)\n%s", file, trial.Kind, trial.Field, trial.Request, result.Struck, indent(failure))
}
