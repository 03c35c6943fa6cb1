package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/cilog"
)

func inspectLogCommand(p Process) *cobra.Command {
	var budget int
	cmd := &cobra.Command{
		Use:     "log [--budget BYTES] FILE",
		Short:   "Print the excerpt of a CI log that the agent would get",
		Example: "  gh run view 1234 --log-failed | pr-autopilot inspect log -",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if budget < 1 {
				return fmt.Errorf("--budget cannot be %d; give a number of bytes, such as %d", budget, cilog.Budget)
			}
			file, err := p.open(args[0])
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }()
			digest, err := cilog.Read(file, budget)
			if err == nil {
				_, err = fmt.Fprint(p.Out, digest.Excerpt)
			}
			return err
		},
	}
	cmd.Flags().IntVar(&budget, "budget", cilog.Budget, "the most bytes to print")
	return cmd
}
