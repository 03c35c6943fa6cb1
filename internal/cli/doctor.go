package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/cli/scratch"
	"github.com/org/pr-autopilot/internal/setup/doctor"
)

func doctorCommand(t *terminal) *cobra.Command {
	var asJSON, rehearse bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation, and say how to mend it",
		Long: "Check the workflow, the config, the secrets' names, the label, the branch rules, the reviewers\n" +
			"and the sandbox. It changes nothing, and exits 1 if something would keep the autopilot from working.",
		Example: "  pr-autopilot doctor\n  pr-autopilot doctor --qa --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			findings, err := t.examine(cmd.Context(), rehearse)
			switch {
			case err != nil:
				return err
			case asJSON:
				err = printJSON(t.Out, findings)
			default:
				t.printFindings(findings)
			}
			if err == nil && slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Result == doctor.Failure }) {
				return errShown
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&rehearse, "qa", false, "also run setup and QA on the default branch, in the sandbox")
	return cmd
}

func (t *terminal) examine(ctx context.Context, rehearse bool) ([]doctor.Finding, error) {
	r, err := t.connect(ctx, "")
	if err != nil {
		return nil, err
	}
	folder, err := scratch.Make(os.TempDir())
	if err != nil {
		return nil, err
	}
	var checkout fs.FS
	if len(t.repos) == 0 {
		checkout = os.DirFS(t.checkoutRoot(ctx))
	}
	progress := t.startProgress()
	defer progress.stop()
	progress.show("Checking " + r.repo.Name)
	findings := doctor.Examine(ctx, doctor.Patient{
		GitHub: r.client, Repository: r.repo, Workflows: r.workflows, ConfigPath: t.configPath, Checkout: checkout,
		Round: t.roundEnv(folder, t.logger()), Rehearse: rehearse,
	})
	return findings, errors.Join(ctx.Err(), folder.Remove())
}

func (t *terminal) printFindings(findings []doctor.Finding) {
	marks := map[doctor.Result]string{
		doctor.OK: green("ok     "), doctor.Warning: yellow("warning"), doctor.Failure: red("FAILURE"), doctor.Unseen: faint("unseen "),
	}
	const margin = "         "
	count := map[doctor.Result]int{}
	for _, f := range findings {
		count[f.Result]++
		t.say("%s  %s", marks[f.Result], strings.TrimPrefix(t.indented(margin, bold(f.Check)+": "+t.plain(f.Detail)), margin))
		if f.Fix != "" {
			t.say("%s", t.indented(margin, "Fix: "+t.plain(f.Fix)))
		}
		if f.Command != "" {
			t.printCommand(margin, f.Command)
		}
	}
	t.say("\nFailures: %d. Warnings: %d. Not seen from here: %d.", count[doctor.Failure], count[doctor.Warning], count[doctor.Unseen])
}
