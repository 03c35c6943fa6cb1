package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// maxPatch is far more than the gate lets through.
const maxPatch = 64 << 20

func inspectPatchCommand(p Process) *cobra.Command {
	var allow []string
	cmd := &cobra.Command{
		Use:     "patch [--allow RULE] FILE",
		Short:   "Print the gate's rules that a unified diff breaks, as JSON",
		Long:    "Print the gate's rules that a unified diff breaks under the default config, as JSON. It exits with 1 if there are any.",
		Example: "  git diff main | pr-autopilot inspect patch -",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			allowed, err := task.ParseRules(allow)
			if err != nil {
				return fmt.Errorf("--allow %w", err)
			}
			diff, err := p.read(args[0], maxPatch)
			if err != nil {
				return err
			}
			if len(diff) > maxPatch {
				return fmt.Errorf("%s is over %d MiB; give a smaller diff", args[0], maxPatch>>20)
			}
			patch, err := gate.Parse(string(diff))
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			policy := gate.Policy{Gate: config.Default().Gate, Allowed: allowed}
			violations := orEmpty(policy.Check(patch))
			if err := printJSON(p.Out, map[string][]gate.Violation{"violations": violations}); err != nil || len(violations) == 0 {
				return err
			}
			return errShown
		},
	}
	cmd.Flags().StringSliceVar(&allow, "allow", nil, "a `rule` to waive")
	cmd.Flags().Bool("json", true, "print JSON, as it always does")
	return cmd
}
