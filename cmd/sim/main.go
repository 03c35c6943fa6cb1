// Command sim runs pr-autopilot against a simulated GitHub and a scripted model. It is never linked into the product.
package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

// A command takes the arguments after its name, and returns the exit status.
type command func(ctx context.Context, args []string, stdout, stderr io.Writer) int

var commands = map[string]command{
	"bench":     runBench,
	"demo":      runDemo,
	"faults":    runFaults,
	"histories": runHistories,
	"picture":   runPicture,
	"run":       runScenarios,
}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintf(os.Stderr, "usage: sim %s [arguments]\n", strings.Join(slices.Sorted(maps.Keys(commands)), "|"))
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := commands[os.Args[1]](ctx, os.Args[2:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
