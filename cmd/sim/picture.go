package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/org/pr-autopilot/internal/sim/cache"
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
	if err := drawDemo(ctx, args[0]); err != nil {
		fmt.Fprintln(stderr, "sim:", err)
		return 1
	}
	return 0
}

// drawDemo plays the demo's first story, and saves a picture of how it ended.
func drawDemo(ctx context.Context, file string) error {
	root, err := cache.ModuleRoot()
	if err != nil {
		return err
	}
	product, err := world.Prepare(ctx, "")
	if err != nil {
		return err
	}
	result := scenario.Player{Product: product}.Play(ctx, filepath.Join(root, "testdata", "scenarios", stories[0].file))
	if result.Failure != "" {
		return fmt.Errorf("the story went another way:\n%s", result.Failure)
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
