package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/sim/scenario"
)

func runFaults(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := newFlagSet(stderr, "faults [flags] PATH...",
		"Fails each request of each story in turn, in each way, and checks that the story still ends the same.")
	t := &trials{score: score{out: stdout}}
	flags.IntVar(&t.every, "every", 1, "fail only every Nth request")
	flags.IntVar(&t.from, "from", 0, "start at this request, as when a failure has named it")
	kind := flags.String("kind", "", "fail only in the ways whose names start so: "+fmt.Sprint(scenario.Mishaps()))
	if flags.Parse(args) != nil {
		return 2
	}
	t.mishaps = slices.DeleteFunc(scenario.Mishaps(), func(m scenario.Mishap) bool { return !strings.HasPrefix(m.String(), *kind) })
	if flags.NArg() == 0 || t.every < 1 || len(t.mishaps) == 0 {
		return flags.misuse()
	}
	files, player, err := flags.prepare(ctx, flags.Args()...)
	if err == nil {
		err = t.run(ctx, player, files)
	}
	return t.conclude(stderr, err)
}

type trials struct {
	score
	every, from int
	mishaps     []scenario.Mishap
}

func (t *trials) run(ctx context.Context, player scenario.Player, files []string) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		for i, mishap := range t.mishaps {
			// Each kind starts elsewhere, so that a sample covers more requests.
			group.Go(func() error { return t.try(ctx, player, file, mishap, t.from+i%t.every) })
		}
	}
	return group.Wait()
}

// try has a mishap strike one request of a story after another, until there is none left to strike.
func (t *trials) try(ctx context.Context, player scenario.Player, file string, mishap scenario.Mishap, first int) error {
	clean := player.Rehearse(ctx, file, mishap)
	if clean.Failure != "" {
		return fmt.Errorf("the story fails with no fault: %s", clean.Failure)
	}
	for request := first; ctx.Err() == nil; request += t.every {
		result := player.Try(ctx, file, scenario.Trial{Mishap: mishap, Request: request, Repertoire: clean.Repertoire})
		if result.Struck == "" && result.Failure == "" {
			break
		}
		failure := result.Failure
		if failure == "" {
			failure = string(diff.Diff("clean", []byte(clean.Ending), "with the fault", []byte(result.Ending)))
		}
		if failure != "" {
			failure = fmt.Sprintf("FAIL  %s: %s at request %d (%s)\n%s", file, mishap, request, result.Struck, indent(failure))
		}
		t.record(failure == "", failure)
		if result.Struck == "" {
			break
		}
	}
	return ctx.Err()
}
