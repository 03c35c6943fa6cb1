package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/reviewer"
)

// maxReview is several times the longest comment that GitHub takes.
const maxReview = 2 << 20

func inspectReviewCommand(p Process) *cobra.Command {
	surfaces := []string{string(reviewer.Review), string(reviewer.Comment), string(reviewer.Thread), string(reviewer.Description)}
	var author, surface string
	cmd := &cobra.Command{
		Use:     "review --author LOGIN --surface SURFACE FILE",
		Short:   "Print the verdict, score, commit and findings in a review bot's text, as JSON",
		Example: "  pr-autopilot inspect review --author 'coderabbitai[bot]' --surface comment summary.md",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if !slices.Contains(surfaces, surface) {
				return fmt.Errorf("--surface cannot be %q; use one of: %s", surface, strings.Join(surfaces, ", "))
			}
			body, err := p.read(args[0], maxReview)
			if err != nil {
				return err
			}
			if len(body) > maxReview {
				return fmt.Errorf("%s is larger than any comment on GitHub; give the text of one comment", args[0])
			}
			bot, known := reviewer.ByLogin(author)
			if !known {
				_, _ = fmt.Fprintf(p.ErrOut, "%s is no review bot that pr-autopilot knows, so its text is not read.\n", author)
				return printJSON(p.Out, reviewer.Reading{State: reviewer.Unknown, Findings: []reviewer.Finding{}})
			}
			return printJSON(p.Out, bot.Read(reviewer.Message{Surface: reviewer.Surface(surface), Body: string(body)}))
		},
	}
	cmd.Flags().StringVar(&author, "author", "", "the bot's login")
	cmd.Flags().StringVar(&surface, "surface", "", "where the text stands: "+strings.Join(surfaces, ", "))
	cmd.Flags().Bool("json", true, "print JSON, as it always does")
	_ = cmd.MarkFlagRequired("author")
	_ = cmd.MarkFlagRequired("surface")
	return cmd
}
