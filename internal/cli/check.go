package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

func checkCommand(t *terminal) *cobra.Command {
	var asJSON, exitStatus bool
	cmd := &cobra.Command{
		Use:   "check NUMBER",
		Short: "Say what keeps one pull request from being ready",
		Long: "Judge a pull request now, as if it were tracked: every blocker, who must act, and the next step.\n" +
			"It writes nothing, and needs no workflow, config or model key. It takes an issue too.",
		Example: "  pr-autopilot check 412\n  pr-autopilot check acme/widgets#412 --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := t.find(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			visits, err := found.judge(cmd.Context(), found.target())
			if len(visits) == 0 {
				return cmp.Or(err, fmt.Errorf("%s could not be judged; try again later", found))
			}
			if asJSON {
				err = errors.Join(err, printJSON(t.Out, standingOf(found.repo.Name, visits[0])))
			} else {
				t.printCheck(found.repo.Name, visits[0])
			}
			if err == nil && exitStatus && visits[0].Plan.Phase != pull.Ready {
				return errShown
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&exitStatus, "exit-status", false, "exit 1 unless it is ready")
	return cmd
}

func (t *terminal) printCheck(repository string, v report.Visit) {
	s := standingOf(repository, v)
	t.say("%s %s", bold(s.name()), t.oneLine(s.Title))
	state := paint(s.State, string(s.State))
	if s.Head != "" {
		state += " at " + s.Head.Short()
	}
	if len(s.Blockers) == 0 {
		state += ": " + t.oneLine(s.Summary)
	}
	t.say("%s", state)

	waitsOn := map[pull.Party]string{pull.Autopilot: "the autopilot", pull.Machine: "a machine", pull.Person: "a person"}
	for _, b := range s.Blockers {
		t.say("\n%s %s", yellow(string(b.Code)), faint("waits on "+waitsOn[b.Who]))
		t.say("%s", t.indented("  ", t.plain(b.Reason)))
		if b.Next != "" {
			t.say("%s", t.indented("  ", bold("Next: ")+t.oneLine(b.Next)))
		}
		if b.URL != "" {
			t.say("  %s", faint(t.oneLine(b.URL)))
		}
	}
	if len(s.Steps) > 0 {
		t.say("\nThe autopilot would now:")
	}
	for _, step := range s.Steps {
		t.say("  %s", t.oneLine(step))
	}
}
