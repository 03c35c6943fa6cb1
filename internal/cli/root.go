// Package cli is the command line and the action's entry point: flags, inputs
// and wiring, and no logic of its own. It may import any package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

// Process is all that a command may know of its surroundings.
type Process struct {
	Args        []string
	Environ     []string
	In          io.Reader
	Out, ErrOut io.Writer
}

// Getenv reads a variable of the environment.
func (p Process) Getenv(name string) string {
	for _, entry := range p.Environ {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// errShown fails a command that has said why itself.
var errShown = errors.New("already reported")

// Main runs a command and returns its exit code.
func Main(ctx context.Context, p Process) int {
	root := &cobra.Command{
		Use:           "pr-autopilot",
		Short:         "Drive pull requests to ready with Claude Code",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(actionCommand(p), installCommand(p), validateCommand(p), schemaCommand(p), inspectCommand(p))
	root.SetArgs(p.Args)
	root.SetIn(p.In)
	root.SetOut(p.Out)
	root.SetErr(p.ErrOut)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errShown) {
		_, _ = fmt.Fprintln(p.ErrOut, err)
	}
	return 1
}
