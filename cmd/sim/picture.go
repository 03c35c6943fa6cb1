package main

import (
	"context"
	"io"
	"os"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/picture"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func runPicture(ctx context.Context, args []string, _, stderr io.Writer) int {
	flags := newFlagSet(stderr, "picture [flags] FILE.svg", "Draws how the demo's first story ends.")
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() != 1 {
		return flags.misuse()
	}
	return exitStatus(stderr, drawDemo(ctx, flags.binary, flags.Arg(0)))
}

// drawDemo plays the demo's first story, and saves a picture of how it ended.
func drawDemo(ctx context.Context, binary, file string) error {
	product, err := world.Prepare(ctx, binary)
	if err != nil {
		return err
	}
	result, err := stories[0].play(ctx, scenario.Player{Product: product})
	if err != nil {
		return err
	}
	var seen []forge.Entry
	for _, e := range result.Transcript {
		if shown, worth := forPeople(e); worth {
			seen = append(seen, shown)
		}
	}
	image, err := picture.Draw(seen)
	if err != nil {
		return err
	}
	return os.WriteFile(file, []byte(image), 0o644)
}
