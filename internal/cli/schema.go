package cli

import (
	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
)

func schemaCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the config's JSON Schema, for editors",
		Example: "  pr-autopilot schema > pr-autopilot.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := p.Out.Write(config.Schema())
			return err
		},
	}
}
