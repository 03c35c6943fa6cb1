// Package cli is the command line and the action's entry point. It owns flags,
// inputs, wiring and what a terminal shows, and decides nothing about a pull
// request. It may import any package of the product but policy and state.
package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/text"
)

// errShown fails a command that has said why itself.
var errShown = errors.New("already reported")

// stopped is all that there is to say after Ctrl+C.
const stopped = "Stopped. The next run goes on from here."

// exitInterrupted is what a shell reports for a command that Ctrl+C ended.
const exitInterrupted = 130

// Main runs a command and returns its exit code.
func Main(ctx context.Context, p Process) int {
	t := &terminal{Process: p, secrets: &text.Secrets{}}
	switch err := rootCommand(t).ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errShown):
	case ctx.Err() != nil:
		t.note(stopped)
		return exitInterrupted
	default:
		t.note("%s", t.plain(err.Error()))
	}
	return 1
}

func rootCommand(t *terminal) *cobra.Command {
	root := &cobra.Command{
		Use:   "pr-autopilot",
		Short: "Drive pull requests to ready with Claude Code",
		Long: "Drive pull requests to ready with Claude Code.\n\n" +
			"The repository and the login are gh's: the current folder's or --repo, and `gh auth login` or GH_TOKEN.\n" +
			"A NUMBER may be 412, acme/widgets#412 or an address.",
		Example:       "  pr-autopilot check 412\n  pr-autopilot status",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRun: func(*cobra.Command, []string) {
			t.configPath = path.Clean(filepath.ToSlash(t.configPath))
		},
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Set up", initCommand(t), doctorCommand(t), validateCommand(t), schemaCommand(t.Process))
	group("Look", statusCommand(t), checkCommand(t), inspectCommand(t.Process))
	group("Direct", trackCommand(t), holdCommand(t), unholdCommand(t), pauseCommand(t), resumeCommand(t))
	group("Work from this machine", runCommand(t), shipCommand(t), cleanCommand(t), installCommand(t.Process))
	root.AddCommand(actionCommand(t.Process))

	t.addFlags(root.PersistentFlags())
	root.SetFlagErrorFunc(withUsage)
	for _, cmd := range root.Commands() {
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error { return withUsage(cmd, check(cmd, args)) }
		}
	}
	root.SetArgs(t.Args)
	root.SetIn(t.In)
	root.SetOut(t.Out)
	root.SetErr(t.ErrOut)
	return root
}

// withUsage adds the remedy to a complaint about flags or arguments.
func withUsage(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nUsage: %s\nSee `%s --help`", err, cmd.UseLine(), cmd.CommandPath())
}
