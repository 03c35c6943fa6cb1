package cli

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
)

// pausedVariable is the one that the workflow feeds to the `paused` input.
const pausedVariable = "PR_AUTOPILOT_PAUSED"

func pauseCommand(t *terminal) *cobra.Command {
	return &cobra.Command{
		Use:     "pause",
		Short:   "Stop rounds and merges in the whole repository",
		Long:    "Set the repository variable " + pausedVariable + " to true. The workflow and `run` both read it.",
		Example: "  pr-autopilot pause",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return t.setPaused(cmd.Context(), true, "Paused %s. No round starts and nothing is merged until `pr-autopilot resume`.")
		},
	}
}

func resumeCommand(t *terminal) *cobra.Command {
	return &cobra.Command{
		Use:     "resume",
		Short:   "End a pause",
		Long:    "Set the repository variable " + pausedVariable + " to false. The workflow and `run` both read it.",
		Example: "  pr-autopilot resume",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return t.setPaused(cmd.Context(), false, "Resumed %s. The next event or sweep goes on.")
		},
	}
}

func (t *terminal) setPaused(ctx context.Context, paused bool, success string) error {
	r, err := t.connect(ctx, "")
	if err != nil {
		return err
	}
	err = r.client.SetVariable(ctx, pausedVariable, strconv.FormatBool(paused))
	if github.Is(err, github.Refused, github.NotFound) {
		return fmt.Errorf("%w; it takes write access, and a token that may write variables", err)
	}
	return t.done(err, success, r.repo.Name)
}

// paused reads the pause as it is now.
func (r *remote) paused(ctx context.Context, log *slog.Logger) (bool, error) {
	value, err := r.client.Variable(ctx, pausedVariable)
	if !github.Is(err, github.Refused) {
		return isOn(value), err
	}
	if !r.toldOfUnseenPause {
		log.Log(ctx, pilot.LevelNotice, fmt.Sprintf("`%s` may not read the repository's variables, so a pause is not seen.", r.client.Token().Name))
	}
	r.toldOfUnseenPause = true
	return false, nil
}
