package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/pilot"
)

// maxRequest is past the pilot's own limit, which words the refusal.
const maxRequest = 1 << 20

func shipCommand(t *terminal) *cobra.Command {
	var flags driveFlags
	cmd := &cobra.Command{
		Use:   "ship REQUEST",
		Short: "Make a ready pull request of a request in words",
		Long: "File the request as an issue, work on it, open a pull request, and drive that until it is\n" +
			"ready or needs a person. The same request again goes on with the same issue.\n" +
			"A REQUEST of - is read from standard input.\n\n" + driveHelp,
		Example: "  pr-autopilot ship --dry-run 'Greet people by name'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return t.ship(cmd.Context(), strings.Join(args, " "), flags)
		},
	}
	flags.addTo(cmd.Flags())
	return cmd
}

func (t *terminal) ship(ctx context.Context, request string, flags driveFlags) error {
	if request == "-" {
		piped, err := t.read(request, maxRequest)
		if err != nil {
			return err
		}
		request = string(piped)
	}
	if request = strings.TrimSpace(request); request == "" {
		return errors.New(`the request is empty; say what to do, as in: pr-autopilot ship "Add a --quiet flag"`)
	}
	r, err := t.connect(ctx, "")
	if err != nil {
		return err
	}
	return r.drive(ctx, flags, func(d *driver) error { return d.follow(ctx, pilot.Target{Task: request, Dispatcher: r.repo.Viewer}) })
}
