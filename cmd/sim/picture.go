package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/picture"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func runPicture(ctx context.Context, args []string, _, stderr io.Writer) int {
	if len(args) != 1 {
		fmt.Fprintln(stderr, "usage: sim picture FILE.svg")
		return 2
	}
	return exitStatus(stderr, drawDemo(ctx, args[0]))
}

// drawDemo plays the demo's first story, and saves a picture of how it ended.
func drawDemo(ctx context.Context, file string) error {
	product, err := world.Prepare(ctx, "")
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
