package main

import (
	"context"
	"flag"
	"fmt"
	"io"

	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// flagSet is a command's flags, with the one that every command has.
type flagSet struct {
	*flag.FlagSet
	binary string
}

func newFlagSet(stderr io.Writer, usage, purpose string) *flagSet {
	flags := &flagSet{FlagSet: flag.NewFlagSet("sim", flag.ContinueOnError)}
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprintf(stderr, "usage: sim %s\n%s\n", usage, purpose)
		flags.PrintDefaults()
	}
	flags.StringVar(&flags.binary, "binary", "", "use this pr-autopilot in place of building one")
	return flags
}

// misuse prints the usage, and returns the exit status for it.
func (f *flagSet) misuse() int {
	f.Usage()
	return 2
}

// prepare finds the scenarios in some files and folders, and a player for them.
func (f *flagSet) prepare(ctx context.Context, paths ...string) (files []string, player scenario.Player, err error) {
	if files, err = scenario.Find(paths...); err == nil {
		player.Product, err = world.Prepare(ctx, f.binary)
	}
	return files, player, err
}
