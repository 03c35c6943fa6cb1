package cli

import "github.com/spf13/cobra"

func inspectCommand(p Process) *cobra.Command {
	cmd := &cobra.Command{Use: "inspect", Short: "Show how a review, a log or a patch is read", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(inspectReviewCommand(p), inspectLogCommand(p), inspectPatchCommand(p))
	return cmd
}
