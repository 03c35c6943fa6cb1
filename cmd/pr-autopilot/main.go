// Command pr-autopilot drives pull requests to ready. It is both the GitHub
// Action's entry point and the command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/org/pr-autopilot/internal/cli"
	"github.com/org/pr-autopilot/internal/round/sandbox"
)

func main() { os.Exit(run()) }

func run() int {
	if len(os.Args) > 1 && os.Args[1] == sandbox.InnerCommand {
		return sandbox.Inner(os.Args[2:])
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return cli.Main(ctx, cli.Process{Args: os.Args[1:], Environ: os.Environ(), In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr})
}
